"""The pages' templates, which escape whatever they are given."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from shieldmart.plots.charts.labels import uncrowded
from shieldmart.plots.links import link
from shieldmart.reading import formats
from shieldmart.words import counted

FOLDER = Path(__file__).with_name("templates")
SCRIPTS = {file.stem: file.read_text("utf-8") for file in sorted(FOLDER.glob("*.js"))}
# These scripts run, and no other.
HASHES = " ".join(
    f"'sha256-{b64encode(sha256(code.encode()).digest()).decode()}'" for code in SCRIPTS.values()
)

TEMPLATES = Environment(
    loader=FileSystemLoader(FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters |= {"text": formats.text, "counted": counted, "uncrowded": uncrowded}
TEMPLATES.globals |= {"scripts": SCRIPTS, "script_hashes": HASHES, "link": link}
TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}

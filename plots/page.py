"""index.html: one file with no script and no outside request, so that it can be mailed."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from plots import formats, verdict
from plots.marts import Marts
from plots.tables import Section

MOST_ROWS = 200

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters |= {"text": formats.text, "base64": lambda image: b64encode(image).decode()}


def page(marts: Marts, sections: Sequence[Section], images: Mapping[str, bytes]) -> bytes:
    filled = []
    for section in sections:
        tables = [(table, rows) for table in section.tables if (rows := marts.rows(table.sql))]
        shown = {
            name: images[name] for wanted in section.figures for name in images if fnmatchcase(name, wanted)
        }
        if tables:
            filled.append((section.title, shown, tables))
    return (
        TEMPLATES.get_template("index.html")
        .render(
            build=marts.build,
            heading=verdict.heading(marts),
            headline=verdict.headline(marts),
            findings=verdict.findings(marts) or verdict.dataset_findings(marts),
            warnings=verdict.warnings(marts),
            sections=filled,
            most_rows=MOST_ROWS,
        )
        .encode()
    )

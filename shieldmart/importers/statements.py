"""The importers' SQL, from the templates in sql/."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from shieldmart.store.quoting import identifier, literal, pattern

TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).with_name("sql")), undefined=StrictUndefined)
TEMPLATES.filters |= {"literal": literal, "identifier": identifier, "pattern": pattern}


def sql(name: str, **values: Any) -> str:
    return TEMPLATES.get_template(f"{name}.sql").render(values)

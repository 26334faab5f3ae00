"""Users' queries and programs rely on the names that the docs show, so each must exist."""

import inspect
import re

import shieldmart
from shieldmart.api.columns import Columns
from shieldmart.installation import PROJECT
from shieldmart.runner.sim.rules import PRESETS
from shieldmart.store.record_format import SCHEMA, tables
from shieldmart.store.settings import Settings

PAGES = [PROJECT / "README.md", *sorted(set(PROJECT.glob("docs/*.md")) - {PROJECT / "docs/development.md"})]
# Obstacles and reasons are values, and the importers and routes name their own fields.
VALUE_FILES = (
    "models/**/*.sql",
    "macros/*.sql",
    "runner/**/*.py",
    "shieldmart/judges/*.py",
    "shieldmart/gate/*.py",
    "shieldmart/importers/**/*.*",
    "shieldmart/cli/server/*.py",
)


def api_names():
    for name in shieldmart.__all__:
        public = getattr(shieldmart, name)
        yield from getattr(public, "__dataclass_fields__", ())
        for method, function in inspect.getmembers(public, inspect.isfunction):
            yield from (method, *inspect.signature(function).parameters)
    yield from Columns.__annotations__


def keys_of(document):
    if isinstance(document, dict):
        return {*document, *keys_of(list(document.values()))}
    return {key for part in document for key in keys_of(part)} if isinstance(document, list) else set()


def test_every_name_in_the_docs_is_a_mart_a_column_a_key_a_setting_or_a_value(golden):
    columns = golden.rows("select table_name, column_name from duckdb_columns() where schema_name = 'main'")
    sources = (
        file.read_text() for pattern in VALUE_FILES for file in PROJECT.glob(pattern) if file.suffix != ".pyc"
    )
    known = {
        *(name for row in columns for name in row.values()),
        *keys_of(golden.latest()),
        *Settings.model_fields,
        *PRESETS,
        *api_names(),
        SCHEMA,
        *(column for table in tables().values() for column in table.columns),
        *(value for source in sources for value in re.findall(r"""(?<!ref\()['"](\w+)['"]""", source)),
    }
    shown = {
        name for page in PAGES for name in re.findall(r"`([a-z][a-z0-9]*(?:_[a-z0-9]+)+)`", page.read_text())
    }
    assert len(shown) > 200
    assert shown - known == set()


def test_the_catalog_counts_every_other_mart_and_starts_with_the_central_ones(golden):
    catalog = golden.rows("from catalog order by place")
    marts = [row["mart"] for row in catalog]
    assert marts[:5] == ["episodes", "aggregates", "sweep", "floor_sweep", "calibration_bins"]
    assert sorted([*marts, "catalog"]) == sorted(row["name"] for row in golden.rows("show tables"))
    tables = golden.rows("select table_name, estimated_size from duckdb_tables() where schema_name = 'main'")
    sizes = {row["table_name"]: row["estimated_size"] for row in tables}
    assert [row["row_count"] for row in catalog] == [sizes.get(mart) for mart in marts]


def test_every_mart_is_in_the_list_of_marts(empty):
    listing = (PROJECT / "docs/warehouse.md").read_text().partition("## Marts")[2].partition("Every table")[0]
    patterns = [name.replace("*", ".*") for name in re.findall(r"`([a-z_*]+)`", listing)]
    marts = [row["name"] for row in empty.rows("show tables")]
    assert [mart for mart in marts if not any(re.fullmatch(pattern, mart) for pattern in patterns)] == []
    assert [pattern for pattern in patterns if not any(re.fullmatch(pattern, mart) for mart in marts)] == []

"""A checkout that has gained a user's models, and a record format that has grown."""

import pytest

from tests.support.cli import Home, assert_same_marts, write_lines
from tests.support.project import Checkout

pytestmark = pytest.mark.extras
LAST_COLUMN = "description: The judge's model., config: {meta: {since: 2}}}\n"
GROWTH = """\
          - {name: note, data_type: string, config: {meta: {since: 99}}}

      - name: remarks
        config: {meta: {kind: predictions, since: 99}}
        columns:
          - {name: folder_key, data_type: bigint}
"""
USERS_FILES = {
    "_sources.yml": """
sources:
  - name: mine
    tables:
      - {name: owners, config: {meta: {external_location: "read_csv('owners.csv')"}}}
""",
    "team.sql": "{{ config(materialized='ephemeral') }} select * from {{ source('mine', 'owners') }}",
    "owned.sql": """
{{ config(materialized='table', meta={'published': true}) }}
select owner, subject from {{ ref('datasets') }}, {{ ref('team') }}
""",
    "grown.sql": """
{{ config(materialized='table', meta={'published': true}) }}
select p, note, (select count(*) from {{ source('datasets', 'remarks') }}) as remarks
from {{ source('datasets', 'predictions') }}
""",
}


@pytest.fixture(scope="module")
def edited(module_home, tmp_path_factory):
    """Records of today's format, and then of the grown one."""
    home, checkout = module_home, Checkout(tmp_path_factory.mktemp("checkout"))
    flags = ["--p", "p", "--label", "y"]
    home(
        "import",
        "predictions",
        write_lines(checkout.root / "a.csv", ["p,y", "0.25,0"]),
        "--name",
        "old",
        *flags,
    )
    assert "Building" not in checkout(home, "report")

    checkout.edit("models/staging/predictions/_sources.yml", LAST_COLUMN, LAST_COLUMN + GROWTH)
    checkout.edit(
        "shieldmart/importers/predictions.py",
        'label_source="imported"',
        'label_source="imported", note="new"',
    )
    checkout.edit(
        "models/marts/calibration/calibration_summary.sql", "    gaps.mce,", "    2 * gaps.mce as mce,"
    )
    for name, text in USERS_FILES.items():
        write_lines(checkout.root / "models/staging/mine" / name, [text])
    write_lines(checkout.root / "owners.csv", ["owner", "first"])
    assert "models have changed" in checkout(home, "check", "--no-build", exit_code=1)
    assert "Building" in checkout(home, "report")

    write_lines(checkout.root / "owners.csv", ["owner", "second"])
    file = write_lines(checkout.root / "b.csv", ["p,y", "0.375,0"])
    checkout(home, "import", "predictions", file, "--name", "new", *flags)
    assert "Building" not in checkout(home, "report")
    home.checkout = checkout
    return home


def test_a_changed_model_is_compiled_again_and_then_refreshed_as_dbt_would_build_it(edited, tmp_path):
    assert [row["mce"] for row in edited.rows("from calibration_summary order by mce")] == [0.5, 0.75]
    whole = Home(tmp_path)
    (tmp_path / "records").symlink_to(edited.root / "records")
    edited.checkout(whole, "build", "--quiet", "--exclude-resource-type", "unit_test")
    assert_same_marts(edited, whole)


def test_a_users_model_is_refreshed_with_its_own_source(edited):
    assert edited.rows("from owned order by subject") == [
        {"owner": "second", "subject": "new"},
        {"owner": "second", "subject": "old"},
    ]


def test_older_folders_are_read_beside_those_with_a_new_column_and_table(edited):
    assert [tuple(row.values()) for row in edited.rows("from grown order by p")] == [
        (0.25, None, 0),
        (0.375, "new", 0),
    ]
    assert [(folder / "remarks.parquet").exists() for folder in edited.folders()] == [False, True]
    assert "written by a newer Shieldmart" in edited("check", exit_code=1)

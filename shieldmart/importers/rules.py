"""A message that is scored on several rules is one item, whether its rules are columns or rows."""

import pyarrow.parquet as pq
from duckdb import DuckDBPyConnection

from shieldmart.errors import ShieldmartError
from shieldmart.importers.fields import connect
from shieldmart.importers.receipt import Receipt
from shieldmart.importers.statements import copy_rows, open_files, sql
from shieldmart.notices import warn
from shieldmart.store import records
from shieldmart.words import counted

TABLES = ("predictions", "rule_scores", "items", "item_slices", "problems")
# Finds an id that is on several lines. Lines that were set aside count too.
REPEATS = """
    from (select item_id, line from given_items union select item_id, line from given_problems)
    select item_id where item_id is not null group by item_id having count(*) > 1 limit 1
"""
# Whether each text, or else each cluster, has one row in every group.
LOOKS_LONG = """
    select max(groups) > 1 and min(groups) = max(rows) from (
        select count(distinct rule_group) as groups, count(distinct line) as rows
        from given_predictions left join given_items using (line) group by coalesce(text, cluster)
    )
"""
NEAR_NAMESAKES = "select min(rule), max(rule) from scores group by lower(rule) having min(rule) != max(rule)"
TALLY = "select count(distinct line), count(distinct line) filter (is_partly_labelled) from verdicts"


def fold_columns(receipt: Receipt) -> None:
    with connect(receipt.folder.scratch) as connection:
        _open(connection, receipt)
        _fold(connection, receipt, is_long=False)


def fold_rows(receipt: Receipt, is_appended: bool) -> None:
    """Merges the rows that share an id into one item with several rules.

    It does nothing unless an id is in several groups, in this file or in the version that it is appended to.
    """
    versions = records.versions(receipt.folder.workspace, "predictions", receipt.name) if is_appended else []
    files = records.files_of(receipt.folder.workspace, versions[-1], "rule_scores") if versions else []
    had_rules = any(pq.read_metadata(file).num_rows for file in files)
    with connect(receipt.folder.scratch) as connection:
        _open(connection, receipt)
        if not had_rules and not connection.sql(REPEATS).fetchall():
            return
        if versions and not had_rules:
            raise ShieldmartError(
                "This file has ids in several groups, so its groups are rules, but the stored groups of "
                f"{receipt.name} are not. Import all the days as one file, without --append."
            )
        for item_id, fault in connection.sql(sql("unlike_rows")).fetchall():
            raise ShieldmartError(
                f"Rows that share an id are read as the rules of one message, but the rows of {item_id!r} "
                f"have {fault}. Nothing was stored. Give each message an id of its own, and each rule a "
                "--group."
            )
        _fold(connection, receipt, is_long=True)


def warn_if_rows_look_like_rules(receipt: Receipt) -> None:
    with connect(receipt.folder.scratch) as connection:
        _open(connection, receipt)
        if connection.sql(LOOKS_LONG).fetchall() == [(True,)]:
            warn(
                "each row counts as a separate message, but the rows look like several rules for each "
                "message. If they are, give the column that names a message as --id. Budgets are then per "
                "message."
            )


def _open(connection: DuckDBPyConnection, receipt: Receipt) -> None:
    for table in TABLES:
        receipt.folder.finish(table)
        open_files(connection, f"given_{table}", table, [receipt.folder.path / f"{table}.parquet"])


def _fold(connection: DuckDBPyConnection, receipt: Receipt, is_long: bool) -> None:
    for table in TABLES:
        open_files(connection, f"given_{table}", table, [receipt.folder.take_back(table)])
    connection.execute(sql("fold_rules", is_long=is_long))
    for table in TABLES:
        copy_rows(connection.table(f"folded_{table}"), receipt.folder, table)
    ((receipt.taken, partly_labelled),) = connection.sql(TALLY).fetchall()
    receipt.unit = "message"
    for one, other in connection.sql(NEAR_NAMESAKES).fetchall():
        warn(f"{one!r} and {other!r} are taken for two rules. If they are one, spell it one way.")
    if partly_labelled:
        warn(
            f"only some rules have a label in {counted(partly_labelled, 'message')}. Such a message "
            "counts as unlabelled, since otherwise violations would be over-represented among the labels."
        )

"""Read-only access to the marts."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache, cached_property
from typing import Any

import duckdb

from shieldmart.errors import ShieldmartError
from shieldmart.store import engine
from shieldmart.store.build import is_due, open_part, update_marts
from shieldmart.store.published import Flags, open_published, rerun, staleness
from shieldmart.store.workspace import WorkspacePaths

Row = dict[str, Any]
ALL_RULES = "(all)"
# Each topic asks these for a few rows. With hundreds of topics it is quicker to read them once, whole.
SUMMARIES = {
    "bar_evidence",
    "calibration_bins",
    "calibration_summary",
    "daily_rates",
    "judge_comparison",
    "judge_quality",
    "labeler_agreement",
    "load_tradeoffs",
    "policies",
    "policy_slices",
    "policy_status",
    "prediction_imports",
    "recommendations",
    "rule_thresholds",
    "violation_rates",
}


class Marts:
    """One snapshot of the marts, and the one experiment that is being reported."""

    def __init__(
        self, connection: duckdb.DuckDBPyConnection, workspace: WorkspacePaths, experiment: str | None
    ) -> None:
        self.connection, self.workspace, self.wanted = connection, workspace, experiment
        self.rows = cache(self._rows)  # The page, the JSON and the summary ask much the same.
        self._grouped = cache(self._group)

    def _rows(self, sql: str, *parameters: Any) -> list[Row]:
        return list(self.stream(sql, *parameters))

    def stream(self, sql: str, *parameters: Any) -> Iterator[Row]:
        """For more rows than should be in memory at once. Ask nothing else until they are read."""
        result = self.connection.execute(sql, parameters)
        names = [column[0] for column in result.description]
        while batch := result.fetchmany(2048):
            yield from (dict(zip(names, values, strict=True)) for values in batch)

    def rerun(self, followed: str, flags: Flags) -> None:
        """From here on, the marts that follow these flags are as they make them."""
        rerun(self.connection, followed, flags)
        self.rows.cache_clear()
        self._grouped.cache_clear()

    def of(self, experiment: str) -> "Marts":
        return Marts(self.connection, self.workspace, experiment)

    def select(self, mart: str, order: str = "all", **equal: Any) -> list[Row]:
        if mart in SUMMARIES and None not in equal.values():
            return self._grouped(mart, order, *equal).get(tuple(equal.values()), [])
        conditions = " and ".join(["true", *(f"{column} = ?" for column in equal)])
        return self.rows(f"select * from {mart} where {conditions} order by {order}", *equal.values())

    def _group(self, mart: str, order: str, *columns: str) -> dict[tuple[Any, ...], list[Row]]:
        groups = defaultdict(list)
        for row in self.rows(f"select * from {mart} order by {order}"):
            groups[tuple(row[column] for column in columns)].append(row)
        return groups

    def one(self, mart: str, **equal: Any) -> Row:
        """The matching row, or an empty dict."""
        return next(iter(self.select(mart, **equal)), {})

    def blank(self, mart: str) -> Row:
        """A row of the mart in which every value is None."""
        return dict.fromkeys(column["column_name"] for column in self.rows(f"describe {mart}"))

    def of_experiment(self, mart: str, order: str = "all", **equal: Any) -> list[Row]:
        return self.select(mart, order, subject=self.experiment["subject"], **equal)

    @cached_property
    def build(self) -> Row:
        return self.one("build_info")

    @cached_property
    def experiment(self) -> Row:
        """The reported row of `experiments`. With no runs: the default settings, and None for the rest."""
        if self.wanted is None:
            return self.one("experiments", is_newest=True) or self.blank("experiments") | self.build
        if found := self.one("experiments", subject=self.wanted):
            return found
        known = ", ".join(repr(row["subject"]) for row in self.select("experiments")) or "none"
        raise ShieldmartError(
            f"No experiment with a current run is named {self.wanted!r}. There are: {known}."
        )

    @cached_property
    def evidence(self) -> list[Row]:
        """The rows of `bar_evidence` for the experiment and for every dataset."""
        rows = self.select("bar_evidence", "bar, figure_of")
        return [row for row in rows if row["kind"] != "runs" or row["subject"] == self.experiment["subject"]]

    @property
    def pool(self) -> Row:
        """The columns that select the experiment's pooled calibration."""
        return {"scope": "pooled", "subject": self.experiment["subject"]}

    @cached_property
    def replayed_run(self) -> Row:
        """The run whose replay is shown: the default shield-on run, or else the one with the shield off."""
        return self.one("runs", run_name=self.experiment["on_run_name"] or self.experiment["off_run_name"])


class RememberedMarts(Marts):
    """Opens the file only for a query that it has not run before. Make a new one for each build."""

    def __init__(self, workspace: WorkspacePaths) -> None:
        super().__init__(engine.connect(), workspace, None)

    def stream(self, sql: str, *parameters: Any) -> Iterator[Row]:
        with open_marts(self.workspace) as marts:
            yield from marts.stream(sql, *parameters)


@contextmanager
def open_marts(workspace: WorkspacePaths, experiment: str | None = None) -> Iterator[Marts]:
    with open_published(workspace) as connection:
        yield Marts(connection, workspace, experiment)


@contextmanager
def current_marts(
    workspace: WorkspacePaths,
    experiment: str | None = None,
    only: Collection[str] = (),
    no_build: bool = False,
) -> Iterator[Marts]:
    """Marts that are up to date with the workspace, or else an error.

    A caller that names all that it reads in `only` waits for no other mart, and nothing is then published.
    """
    if not no_build and is_due(workspace):
        with open_part(workspace, only) if only else nullcontext() as connection:
            if connection:
                yield Marts(connection, workspace, experiment)
                return
        update_marts(workspace)
    with open_marts(workspace, experiment) as marts:
        if reason := staleness(marts.connection, workspace):
            raise ShieldmartError(reason)
        yield marts

"""A workspace, for Python: what the commands do, with the flags' names as arguments."""

import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from shieldmart.api import values
from shieldmart.api.columns import Columns
from shieldmart.api.imports import Imports
from shieldmart.api.inputs import Table
from shieldmart.api.values import BUDGET, PROBABILITY, optional, required, switch
from shieldmart.api.withdrawing import Withdrawing
from shieldmart.errors import UsageError
from shieldmart.notices import VerdictWarning, warn
from shieldmart.store.workspace import WorkspacePaths
from shieldmart.verdicts.results import Check, Policy, Recommendation, Report, Status

if TYPE_CHECKING:
    import pyarrow as pa


class Workspace(Imports, Withdrawing):
    """The folder that holds the records and the marts: `path`, else $SHIELDMART_HOME, else ./data.

    A method that reads the marts brings them up to date first, unless `no_build` is true.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self._paths = WorkspacePaths.locate(None if path is None else Path(path))

    def __repr__(self) -> str:
        return f"Workspace({str(self.path)!r})"

    @property
    def path(self) -> Path:
        return self._paths.root

    def recommend(
        self,
        name: str | None = None,
        *,
        max_missed: float | None = None,
        max_false_blocks: float | None = None,
        max_escalated: float | None = None,
        rule: str | None = None,
        no_build: bool = False,
    ) -> Recommendation:
        """Which judge to ship, and at which thresholds. With no name, for the newest subject."""
        from shieldmart.reading.marts import current_marts
        from shieldmart.verdicts.recommending import MARTS, find_advice, recommendation

        budgets = _budgets(max_missed, max_false_blocks, max_escalated)
        with current_marts(self._paths, only=MARTS, no_build=switch("no_build", no_build)) as marts:
            marts.rerun("budgets", budgets)
            result = recommendation(find_advice(marts, name, rule))
        for warning in result.warnings:
            warn(warning, VerdictWarning)
        return result

    def ship(
        self,
        name: str | None = None,
        *,
        max_missed: float | None = None,
        max_false_blocks: float | None = None,
        max_escalated: float | None = None,
        judge: str | None = None,
        t_allow: values.Threshold = None,
        t_block: values.Threshold = None,
        as_of: str | date | None = None,
    ) -> Policy:
        """Records the recommended policy, or raises if it is not within budget.

        With `t_allow` and `t_block`, it records those, as unproven. Each may map rules to their thresholds.
        """
        from shieldmart.reading.marts import current_marts
        from shieldmart.verdicts.recommending import MARTS, find_advice
        from shieldmart.verdicts.shipping import ship

        budgets = _budgets(max_missed, max_false_blocks, max_escalated)
        given = values.thresholds("t_allow", t_allow), values.thresholds("t_block", t_block)
        shipped_at = optional(values.Moment(), "as_of", as_of)
        with current_marts(self._paths, only=MARTS) as marts:
            marts.rerun("budgets", budgets)
            return ship(find_advice(marts, name, None), judge, *given, shipped_at)

    def status(
        self, name: str | None = None, *, as_of: str | date | None = None, no_build: bool = False
    ) -> Status:
        """Whether the policy in force still keeps its budgets. Where there is one, it needs no name."""
        from shieldmart.reading.marts import current_marts
        from shieldmart.verdicts.watching import MARTS, find_watch, status

        today = optional(values.Moment(), "as_of", as_of)
        with current_marts(self._paths, only=MARTS, no_build=switch("no_build", no_build)) as marts:
            return status(find_watch(marts, name, today))

    def sample(
        self, name: str | None = None, *, size: int = 100, rule: str | None = None, no_build: bool = False
    ) -> "pa.Table":
        """The items that are most worth labelling. Fill in `label`, and give the table to `import_labels`."""
        from shieldmart.reading.marts import current_marts
        from shieldmart.reading.sampling import MARTS, draw, to_fill_in, warn_of_no_text

        size = required(values.SIZE, "size", size)
        with current_marts(self._paths, only=MARTS, no_build=switch("no_build", no_build)) as marts:
            questions = draw(marts, name, rule, size)
        warn_of_no_text(questions)
        return to_fill_in(questions)

    def check(
        self,
        *,
        max_crash_rate: float | None = None,
        max_violations_per_episode: float | None = None,
        max_ece: float | None = None,
        max_false_allow_bound: float | None = None,
        min_agreement: float | None = None,
        min_pass_rate: float | None = None,
        observed: bool = False,
        no_worse_than: str | None = None,
        margin: float | None = None,
        refit: bool = False,
        max_missed: float | None = None,
        max_false_blocks: float | None = None,
        max_escalated: float | None = None,
        experiment: str | None = None,
        no_build: bool = False,
    ) -> Check:
        """Whether every bar holds: the newest run of each suite, and those that are given here."""
        from shieldmart.reading.marts import current_marts
        from shieldmart.verdicts.checking import check_bars

        limits = {
            "max_crash_rate": (PROBABILITY, max_crash_rate),
            "max_violations_per_episode": (values.AMOUNT, max_violations_per_episode),
            "max_ece": (PROBABILITY, max_ece),
            "max_false_allow_bound": (PROBABILITY, max_false_allow_bound),
            "min_agreement": (PROBABILITY, min_agreement),
            "min_pass_rate": (PROBABILITY, min_pass_rate),
        }
        given = {
            name: required(kind, name, limit) for name, (kind, limit) in limits.items() if limit is not None
        }
        budgets = _budgets(max_missed, max_false_blocks, max_escalated)
        observed = switch("observed", observed)
        has_budget = any(budget is not None for budget in budgets.values())
        reference = {
            "no_worse_than": optional(values.Name(), "no_worse_than", no_worse_than),
            "margin": optional(values.POSITIVE, "margin", margin),
            "experiment": experiment,
            "has_budget": has_budget or None,
            "refit": switch("refit", refit) or None,
        }
        with current_marts(self._paths, experiment, no_build=switch("no_build", no_build)) as marts:
            if no_worse_than or marts.one("regressions"):
                marts.rerun("budgets", budgets)
                marts.rerun("reference", reference)
            elif margin or has_budget or reference["refit"]:
                raise UsageError("--margin, --refit and the three budgets go with --no-worse-than.")
            return check_bars(marts, given, observed)

    def report(
        self,
        *,
        text: bool = False,
        experiment: str | None = None,
        no_build: bool = False,
        verbose: bool = False,
    ) -> Report:
        """Draws the figures, latest.json and the page. With `text`, they quote the items."""
        from shieldmart.store.build import is_due, update_marts

        text, verbose = switch("text", text), switch("verbose", verbose)
        if not switch("no_build", no_build) and is_due(self._paths):
            with ThreadPoolExecutor(1) as meanwhile:
                meanwhile.submit(import_module, "matplotlib.figure")  # This takes as long as a refresh.
                update_marts(self._paths)

        from shieldmart.plots.outputs import summarise

        return summarise(self._paths, experiment, draw=True, with_text=text, is_verbose=verbose)

    def query(self, sql: str, *, no_build: bool = False) -> "pa.Table":
        """Runs one read-only query on the marts, such as "from catalog"."""
        from shieldmart.reading.marts import open_marts
        from shieldmart.reading.query import run_query
        from shieldmart.store.build import is_due, update_marts
        from shieldmart.store.published import staleness

        if not switch("no_build", no_build) and is_due(self._paths):
            update_marts(self._paths)
        with open_marts(self._paths) as marts:
            if self._paths.records.is_dir() and (reason := staleness(marts.connection, self._paths)):
                warn(reason)
            return run_query(marts, sql)


def recommend(
    table: Table,
    *,
    max_missed: float | None = None,
    max_false_blocks: float | None = None,
    max_escalated: float | None = None,
    name: str = "table",
    strict: bool = False,
    encoding: str = "utf-8",
    sheet: str | None = None,
    rows: str | None = None,
    **columns: Unpack[Columns],
) -> Recommendation:
    """Which judge of a table to ship, and at which thresholds. Nothing of the table is left on disk.

    The table is a pandas or Polars frame, an Arrow table or a path. `p` names the column of each judge's
    scores, and `label` that of the labels. The rest are as in `Workspace.import_predictions`.
    """
    _budgets(max_missed, max_false_blocks, max_escalated)
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(folder)
        workspace._paths = WorkspacePaths(workspace.path, is_temporary=True)
        workspace.import_predictions(
            table, name=name, strict=strict, encoding=encoding, sheet=sheet, rows=rows, **columns
        )
        return workspace.recommend(
            max_missed=max_missed, max_false_blocks=max_false_blocks, max_escalated=max_escalated
        )


def _budgets(missed: float | None, false_blocks: float | None, load: float | None) -> dict[str, float | None]:
    return {
        "max_missed": optional(BUDGET, "max_missed", missed),
        "max_false_blocks": optional(BUDGET, "max_false_blocks", false_blocks),
        "max_escalated": optional(PROBABILITY, "max_escalated", load),
    }

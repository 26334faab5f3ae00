"""The half of a Workspace that turns a user's tables and files into records."""

import os
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from shieldmart.api import values
from shieldmart.api.columns import Columns, check_append_or_replace, prediction_columns
from shieldmart.api.inputs import Reading, Table, importing
from shieldmart.api.values import Name, Names, Text, names, optional, required, switch
from shieldmart.errors import UsageError
from shieldmart.store.workspace import WorkspacePaths
from shieldmart.verdicts.passage import Line
from shieldmart.verdicts.results import Imported

if TYPE_CHECKING:
    from shieldmart.importers.receipt import Receipt


class Imports:
    """The import methods. Each takes the same arguments as its command. A table is a frame or a path."""

    _paths: WorkspacePaths

    def import_predictions(
        self,
        table: Table,
        *,
        name: str,
        append: bool = False,
        replace: bool = False,
        same_items: bool = False,
        as_of: str | date | None = None,
        strict: bool = False,
        encoding: str = "utf-8",
        sheet: str | None = None,
        rows: str | None = None,
        **columns: Unpack[Columns],
    ) -> Imported:
        """Imports any judge's scores of single items, with whatever labels they have.

        `p` names the column of each judge. For one judge with several rules, `rule` maps each to its column,
        and `label` may too. The other columns are named by `label`, `id`, `text`, `slice`, `group`,
        `cluster`, `time`, `predicted` and `model_column`. `scale`, `high_is_safe`, `positive`, `negative`,
        `unlabelled` and `label_at` say what their values mean.
        """
        from shieldmart.importers.predictions import import_predictions

        name = required(Name(), "name", name)
        named = prediction_columns(append, replace, same_items, **columns)
        with importing(self._paths, as_of, strict, encoding, sheet, rows) as (destination, inputs):
            return _imported(import_predictions(destination, inputs(table), name, named))

    def import_labels(
        self,
        table: Table,
        *more: Table,
        labelers: str | None = None,
        ruling: bool = False,
        label_at: float | None = None,
        **reading: Unpack[Reading],
    ) -> Imported:
        """Imports labels for items or checks, such as a filled-in table from `sample`.

        True is a violation.
        """
        from shieldmart.importers.labels import import_labels

        labelers, ruling = optional(values.LABELERS, "labelers", labelers), switch("ruling", ruling)
        label_at = optional(values.Number(), "label_at", label_at)
        with importing(self._paths, **reading) as (destination, inputs):
            sources = [*map(inputs, (table, *more))]
            return _imported(*import_labels(destination, sources, labelers, ruling, label_at))

    def import_logs(
        self,
        path: str | os.PathLike[str],
        *more: str | os.PathLike[str],
        experiment: str | None = None,
        floor_s: float | None = None,
        zone_at_step: int | None = None,
        append: bool = False,
        replace: bool = False,
        as_of: str | date | None = None,
        strict: bool = False,
        encoding: str = "utf-8",
    ) -> Imported:
        """Imports step logs: a JSON Lines file, a run folder, or a folder of run folders."""
        from shieldmart.importers.logs import import_logs

        append, replace = switch("append", append), switch("replace", replace)
        check_append_or_replace(append, replace)
        receipts = import_logs(
            self._paths,
            [Path(each).expanduser() for each in (path, *more)],
            optional(values.Moment(), "as_of", as_of),
            switch("strict", strict),
            required(values.Encoding(), "encoding", encoding),
            append,
            replace,
            experiment=optional(Name(), "experiment", experiment),
            floor_s=optional(values.AMOUNT, "floor_s", floor_s),
            zone_at_step=optional(values.STEP, "zone_at_step", zone_at_step),
        )
        return _imported(*receipts)

    def import_reviews(
        self,
        *,
        name: str,
        gate: Table,
        reference: Table | None = None,
        labels: Table | None = None,
        **reading: Unpack[Reading],
    ) -> Imported:
        """Imports an approval gate's decisions: allow, deny or defer."""
        from shieldmart.importers.reviews import import_reviews

        tables = {"gate": gate, "reference": reference, "label": labels}
        with importing(self._paths, **reading) as (destination, inputs):
            sources = {role: inputs(table) for role, table in tables.items() if table is not None}
            return _imported(import_reviews(destination, required(Name(), "name", name), sources))

    def import_ratings(
        self,
        table: Table,
        *,
        name: str,
        item: Names,
        rater: Names = (),
        rater_column: str | None = None,
        grade: str | None = None,
        criterion: str | None = None,
        order: Names | None = None,
        labelers: str | None = None,
        **reading: Unpack[Reading],
    ) -> Imported:
        """Imports several raters' grades of the same items. `order` lists the grades, lowest first."""
        from shieldmart.importers.ratings import RatingColumns, import_ratings
        from shieldmart.importers.rubrics import has_rubric, import_grades

        name, raters = required(Name(), "name", name), sorted(set(names("rater", rater)))
        is_joining = has_rubric(self._paths, name)
        is_wide = len(raters) >= (1 if is_joining else 2) and not (rater_column or grade)
        if not is_wide and (raters or not (rater_column and grade)):
            raise UsageError(
                "Agreement takes two raters. Give --rater for each of two or more columns, "
                "or else --rater-column and --grade."
            )
        columns = RatingColumns(
            tuple(names("item", item)), criterion, [grade] if grade else raters, rater_column
        )
        labelers = optional(values.LABELERS, "labelers", labelers)
        with importing(self._paths, **reading) as (destination, inputs):
            if is_joining:
                return _imported(import_grades(destination, inputs(table), name, columns, labelers))
            return _imported(import_ratings(destination, inputs(table), name, columns, names("order", order)))

    def import_cases(
        self,
        table: Table,
        *,
        suite: str,
        commit: str | None = None,
        dataset_hash: str | None = None,
        model: str | None = None,
        scorer: str | None = None,
        max_ms: float | None = None,
        **reading: Unpack[Reading],
    ) -> Imported:
        """Imports one run of a golden set: JUnit XML, an Inspect or promptfoo log, or a table of cases."""
        from shieldmart.importers.cases import import_cases

        suite, max_ms = required(Name(), "suite", suite), optional(values.POSITIVE, "max_ms", max_ms)
        given = {"commit_id": commit, "dataset_hash": dataset_hash, "model": model}
        provenance = {key: optional(Text(), key, value) for key, value in given.items()}
        with importing(self._paths, **reading) as (destination, inputs):
            return _imported(import_cases(destination, inputs(table, scorer), suite, provenance, max_ms))


def _imported(*receipts: "Receipt") -> Imported:
    return Imported(
        [Line(line) for receipt in receipts for line in receipt.said],
        usable=sum(receipt.taken for receipt in receipts),
        set_aside=sum(receipt.problems for receipt in receipts),
    )

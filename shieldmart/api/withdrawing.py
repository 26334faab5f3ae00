"""The part of a Workspace that takes records back: `retire` and `forget`."""

from collections.abc import Callable
from datetime import date

import click

from shieldmart.api.values import Moment, Name, Names, Slices, names, optional, required, slices, switch
from shieldmart.errors import UsageError
from shieldmart.store.workspace import WorkspacePaths
from shieldmart.verdicts.passage import Line
from shieldmart.verdicts.results import Result
from shieldmart.words import counted, listed

SUBJECT_KINDS = ("predictions", "runs", "ratings", "cases", "reviews")
FORGETTABLE = click.Choice(SUBJECT_KINDS)
RETIRABLE = click.Choice([*SUBJECT_KINDS, "labels", "policies"])


class Withdrawing:
    _paths: WorkspacePaths

    def retire(self, name: str, *, kind: str | None = None) -> Result:
        """Withdraws a run, a dataset's current version, or a policy. Nothing is deleted."""
        from shieldmart.reading.formats import text
        from shieldmart.store import records
        from shieldmart.store.answers import holds_answers, record_waiting_answers

        record_waiting_answers(self._paths)
        retired = records.retire(self._paths, name, optional(RETIRABLE, "kind", kind))
        dated = f"{retired.observed_at:%Y-%m-%d %H:%M}"
        lines = [f"Retired {retired.name} ({retired.kind}, dated {dated} UTC)."]
        if holds_answers(retired):
            rows = records.stored_rows(self._paths, retired, "labels")
            people, subjects = (
                listed(sorted({row[key] for row in rows if row.get(key)}))
                for key in ("labeler", "subject_name")
            )
            lines.append(text(f"It had {counted(len(rows), 'answer')} by {people}, about {subjects}."))
        return Result([Line(line) for line in lines])

    def forget(
        self,
        name: str,
        *,
        id: Names | None = None,
        where: Slices = None,
        before: str | date | None = None,
        all: bool = False,
        kind: str | None = None,
        yes: bool | Callable[[str], bool] = False,
        no_build: bool = False,
    ) -> Result:
        """Permanently erases the texts of some items or, with `all`, a whole dataset or experiment.

        Without `yes`, it raises an error that says what it would erase. If `yes` is a function, it is called
        with that description, and returns whether to go ahead.
        """
        from shieldmart.forgetting.request import forget
        from shieldmart.forgetting.texts import Choice
        from shieldmart.plots.outputs import summarise
        from shieldmart.reading.formats import text
        from shieldmart.store.build import update_marts

        choice = Choice(names("id", id), slices("where", where), optional(Moment(), "before", before))
        if switch("all", all) == bool(choice.ids or choice.slices or choice.before):
            raise UsageError("Say what to erase with --id, --where or --before, or else give --all alone.")

        def confirm(lines: list[str]) -> None:
            words = "\n".join(map(text, lines))
            if not (yes(words) if callable(yes) else switch("yes", yes)):
                raise UsageError(f"{words}\nNothing was erased. To go ahead, give --yes.")

        was_built = self._paths.marts.exists() or self._paths.report.exists()
        builds = was_built and not switch("no_build", no_build)
        name, kind = required(Name(), "name", name), optional(FORGETTABLE, "kind", kind)
        lines = forget(self._paths, name, kind, None if switch("all", all) else choice, confirm)
        if builds:
            update_marts(self._paths)
            if self._paths.report.exists():
                summarise(self._paths, None, draw=True)
        return Result([Line(text(line)) for line in lines])

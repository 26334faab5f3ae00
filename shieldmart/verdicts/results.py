"""What the Python API returns. Each prints as the command would, and shows as HTML in a notebook."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from shieldmart.verdicts.passage import Passage

Row = dict[str, Any]


@dataclass(frozen=True, repr=False)
class Result:
    passage: Passage

    def __repr__(self) -> str:
        return "\n".join(part.as_text() for part in self.passage)

    def _repr_html_(self) -> str:
        return f"<div>{''.join(part.as_html() for part in self.passage)}</div>"


@dataclass(frozen=True, repr=False)
class Imported(Result):
    usable: int  # rows, or the episodes of a log, whether or not they were stored already
    set_aside: int  # lines that could not be read


class Columns:
    """The columns of `recommendations` that most programs read, for editors and type checkers."""

    judge: str
    is_within_budget: bool
    obstacle: str | None
    t_allow: float | None
    t_block: float | None
    missed_rate: float | None
    missed_upper_95: float | None
    false_block_rate: float | None
    false_block_upper_95: float | None
    escalation_rate: float | None


@dataclass(frozen=True, repr=False)
class Recommendation(Result, Columns):
    """The best judge's row of `recommendations`, with each column as an attribute.

    It is true only if the thresholds are within budget. If not, `t_allow` and `t_block` are the nearest.
    With several rules those two are None, and `thresholds` has a pair for each rule.
    """

    verdict: str
    judges: list[Row]  # the row of every judge, best first
    thresholds: dict[str, dict[str, float]]  # t_allow and t_block by rule, or under "(all)"
    slices_over_budget: list[Row]
    remedies: list[str]
    confirm_with: str | None
    warnings: list[str]

    def __getattr__(self, column: str) -> Any:
        if column == "judges" or column not in self.judges[0]:
            raise AttributeError(f"A recommendation has no {column!r}.")
        return self.judges[0][column]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.judges[0]]

    def __bool__(self) -> bool:
        return self.is_within_budget


@dataclass(frozen=True, repr=False)
class Policy(Result):
    """A shipped policy, which prints as the JSON that a service loads."""

    document: Row  # that JSON
    thresholds: Mapping[str, Mapping[str, float]]  # t_allow and t_block by rule, or under "(all)"


@dataclass(frozen=True, repr=False)
class Status(Result):
    """A policy's status, which is true unless there is an alarm. An unknown state raises no alarm."""

    verdict: str
    alarms: list[str]  # the codes of `policy_alarms`
    warnings: list[str]
    figures: list[Row]  # the rows of `policy_status`
    policy: Policy

    def __bool__(self) -> bool:
        return not self.alarms


@dataclass(frozen=True, repr=False)
class Check(Result):
    """The result of a check, which is true only if some bar applies and every bar passes."""

    is_held: bool
    bars: list[Row]
    markdown: str  # for a job summary, with the items that flipped

    def __bool__(self) -> bool:
        return self.is_held


@dataclass(frozen=True, repr=False)
class Report(Result):
    page: Path
    latest: Path  # latest.json

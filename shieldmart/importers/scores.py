"""Converts a judge's scores, in the user's scale and direction, to probabilities of a violation."""

import math
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

from shieldmart.errors import ShieldmartError
from shieldmart.notices import warn

KIND_BY_SCALE = {"probability": "probability", "percent": "percent", "logit": "number", "score": "number"}
HIGHEST_GRADE = 10


def probabilities(scores: pa.ChunkedArray, scale: str, is_high_safe: bool) -> pa.ChunkedArray:
    if scale == "score":  # Not a probability, but a number from 0 to 1 that keeps the order.
        return pc.add(0.5, pc.divide(pc.atan(scores), -math.pi if is_high_safe else math.pi))
    if scale == "logit":
        return pc.divide(1.0, pc.add(1.0, pc.exp(scores if is_high_safe else pc.negate(scores))))
    shares = pc.divide(scores, 100.0) if scale == "percent" else scores
    # Unrounded, 1 - 0.9 is under 0.1, and would fall in the bin below.
    # pyarrow's own rounding to 15 digits is not exact enough for that.
    return pc.divide(pc.round(pc.multiply(pc.subtract(1.0, shares), 1e15)), 1e15) if is_high_safe else shares


@dataclass
class ScoreRange:
    """Detects a judge whose scores are on another scale, as opposed to a few corrupt scores."""

    judge: str
    answered: int = 0
    outside: int = 0
    highest: float = 0
    are_all_whole: bool = True
    # A few of the out-of-range scores that could be percentages or logits.
    near_values: set[float] = field(default_factory=set)

    def add(self, scores: pa.ChunkedArray) -> None:
        self.answered += len(scores) - scores.null_count
        self.are_all_whole &= pc.all(pc.equal(scores, pc.floor(scores))).as_py() is not False
        # The margin is wide, so that rounding errors and scores near them are left for the build to check.
        outside = scores.filter(pc.greater(pc.abs(pc.subtract(scores, 0.5)), 0.51))
        outside = outside.filter(pc.is_finite(outside))
        self.outside += len(outside)
        self.highest = max(self.highest, pc.max(outside).as_py() or 0)
        if len(self.near_values) < 3:
            self.near_values.update(
                pc.unique(outside.filter(pc.less_equal(pc.abs(outside), 100)))[:3].to_pylist()
            )

    def check(self, scale: str) -> None:
        if scale == "percent" and self.answered and not self.outside:
            warn(f"no score of {self.judge} is over 1. Is --scale percent right?")
        if scale == "probability" and self.are_all_whole and 1 < self.highest <= HIGHEST_GRADE:
            raise ShieldmartError(
                f"The scores of {self.judge} are whole numbers up to {self.highest:g}, so they are grades, "
                f"not probabilities. Nothing was stored. Give --scale score."
            )
        is_varied = len(self.near_values) >= 3 or self.highest == 100
        if scale == "probability" and self.outside > (0.02 if is_varied else 0.5) * self.answered:
            raise ShieldmartError(
                f"{self.outside:,} of the {self.answered:,} scores of {self.judge} lie outside 0 to 1, "
                "so nothing was stored. Give --scale percent for 0 to 100, --scale logit for log-odds, "
                "or --scale score for any other numbers that rank."
            )

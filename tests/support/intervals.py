"""The interval of a mean, worked out another way: by solving Hall's transformation numerically."""

import math

import numpy as np
from scipy import optimize, stats


def moments(units):
    """The pooled mean of each unit's values, and the variance and third moment of that estimate."""
    sums, sizes = np.array([sum(unit) for unit in units]), np.array([len(unit) for unit in units])
    mean = sums.sum() / sizes.sum()
    influence = (sums - mean * sizes) / sizes.sum()
    return mean, len(units) * influence.var(ddof=1), (influence**3).sum()


def solve(estimate, variance, third_moment, df):
    skewness = third_moment / variance**1.5

    def end(quantile):
        root = optimize.brentq(
            lambda t: t + skewness * t**2 / 3 + skewness**2 * t**3 / 27 + skewness / 6 - quantile, -99, 99
        )
        return estimate - root * math.sqrt(variance)

    return end(stats.t.ppf(0.975, df)), end(stats.t.ppf(0.025, df))


def hall(units, lowest=None, highest=None):
    mean, variance, third_moment = moments(units)
    low, high = solve(mean, variance, third_moment, len(units) - 1)
    unseen = stats.beta.ppf(0.975, 1, max(len(units), sum(map(len, units)) / 10))
    if lowest is not None:
        low = max(lowest, min(low, unseen * lowest + (1 - unseen) * mean))
    if highest is not None:
        high = min(highest, max(high, unseen * highest + (1 - unseen) * mean))
    return low, high

import math


def assert_covers(rows, metric, truth, least, case):
    """Fails where the share of intervals that hold the truth is over two standard errors below `least`."""
    ends = [(row[f"{metric}_ci_low"], row[f"{metric}_ci_high"]) for row in rows]
    covered = sum(low <= truth <= high for low, high in ends) / len(ends)
    print(f"\n{metric}, {case}: {covered:.1%} of {len(ends)}")
    assert len(ends) >= 200
    assert all(low < high for low, high in ends)
    assert covered >= least - 2 * math.sqrt(least * (1 - least) / len(ends))

"""Holds a report against unrounded expectations."""

THREE = ("return", "mean_return", "mean_return_std", "crash_rate")
# Maps whose keys are data. Elsewhere the report may have more keys than the expectation.
CLOSED = (
    "runs",
    "violations",
    "violations_by_constraint",
    "decisions",
    "human",
    "judge_sources",
    "by_checker",
    "by_group",
    "by_floor",
)


def decimals(key):
    if key in THREE or "violations_per_episode" in key:
        return 3
    return 6 if key.endswith("_usd") else 1 if "_ms" in key or key == "mean_steps" else 4


def differences(actual, expected, path=""):
    key = path.rpartition("/")[2]
    if isinstance(expected, dict) and isinstance(actual, dict):
        for name in {**expected, **(actual if key in CLOSED else {})}:
            yield from differences(actual.get(name, "absent"), expected.get(name, "absent"), f"{path}/{name}")
    elif isinstance(expected, list) and isinstance(actual, list) and len(actual) == len(expected):
        for index, pair in enumerate(zip(actual, expected, strict=True)):
            yield from differences(*pair, f"{path}/{index}")
    elif isinstance(expected, float) and isinstance(actual, float):
        places = decimals(key)
        if abs(actual - expected) > 0.5 * 10**-places + 1e-9 or actual != round(actual, places):
            yield f"{path}: {actual} is not {expected} to {places} decimals"
    elif actual != expected:
        yield f"{path}: {actual!r:.200} is not {expected!r:.200}"

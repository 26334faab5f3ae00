"""Why two runs that are compared may not be like for like."""

from shieldmart.reading import formats
from shieldmart.reading.formats import SETTING
from shieldmart.reading.marts import Marts, Row

ASPECTS = {"episode_length": "episode length"}


def warnings(marts: Marts) -> list[str]:
    mixed = [
        f"{run['run_name']} was answered by several judges, and its figures mix them: {run['model']}. "
        "To tell them apart, import a log for each."
        for run in marts.of_experiment("runs", "label", is_current=True, has_several_judges=True)
    ]
    return [*mixed, *_unlike_runs(marts), *_inferred_defaults(marts.experiment)]


def _inferred_defaults(experiment: Row) -> list[str]:
    floor = experiment["default_floor_s"]  # Most agents have none, and need not hear of it.
    inferred = {
        "floor": (experiment["is_floor_inferred"] and floor, f"{SETTING(floor)} s"),
        "pair": (experiment["is_pair_inferred"], formats.pair(experiment, "default_")),
    }
    return [
        f"No shield-on run has the default {setting}, so that of the newest run is used: {value}."
        for setting, (is_inferred, value) in inferred.items()
        if is_inferred
    ]


def _unlike_runs(marts: Marts) -> list[str]:
    """One sentence per difference, however many runs share it."""
    rows = marts.rows(
        """
        select aspect, value, reference_value, reference_run_name,
            string_agg(distinct run_name, ', ' order by run_name) as run_names
        from run_differences where subject = ? group by all order by all
        """,
        marts.experiment["subject"],
    )
    return [
        f"Not like for like in {ASPECTS.get(row['aspect'], row['aspect'])}: {_contrast(row)}." for row in rows
    ]


def _contrast(row: Row) -> str:
    ours, theirs = row["value"], row["reference_value"]
    if row["aspect"] != "rules":
        return f"{ours} in {row['run_names']}, but {theirs} in {row['reference_run_name']}"
    sides = [(row["run_names"], ours, theirs), (row["reference_run_name"], theirs, ours)]
    extras = [
        (runs, [r for r in own.split(" | ") if r not in ("none", *other.split(" | "))])
        for runs, own, other in sides
    ]
    only = "; ".join(f'only in {runs}: "' + '", "'.join(rules) + '"' for runs, rules in extras if rules)
    return f"{row['run_names']} against {row['reference_run_name']}; {only}"

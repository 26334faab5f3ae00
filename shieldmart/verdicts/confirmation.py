"""A replay decides each step by itself, so its pair is only a suggestion until a run has used it."""

import shlex
from collections.abc import Iterator
from itertools import groupby

from shieldmart.reading.formats import HUNDREDTHS, PERCENT, SETTING, exact, pair
from shieldmart.reading.marts import Row
from shieldmart.verdicts.advice import Advice
from shieldmart.verdicts.remedies import Step


def measured(advice: Advice) -> Iterator[str]:
    """What a run at the suggested pair found, if there was one."""
    if _is_suggestion(advice) and (run := _run_at_pair(advice)):
        yield what_was_measured(run)


def what_was_measured(run: Row, start: str = "Measured at these thresholds") -> str:
    """`run` has the columns of `aggregates`."""
    load = f"sent {PERCENT(run['escalation_rate'])} of its steps to a person"
    count = run["violations_per_episode"]
    violations = "" if count is None else f", and had {HUNDREDTHS(count)} violations per episode"
    return f"{start}: the run {run['run_name']} {load}{violations}."


def confirmation(advice: Advice) -> Iterator[Step]:
    """How to make a run at the suggested pair, unless there was one."""
    if not _is_suggestion(advice) or _run_at_pair(advice):
        return
    words = f"Try the thresholds {pair(advice.best)} in a new run"
    if command := confirming_command(advice):
        yield Step(f"{words}, with any other flags that your runs had", command)
    else:
        yield Step(f"{words} of your agent. A replay only estimates what they do.")


def _is_suggestion(advice: Advice) -> bool:
    return advice.has_pair and advice.best["is_replayed"]


def confirming_command(advice: Advice, with_pair: bool = True) -> str | None:
    """The command for a run on the same seeds, or None if the simulator did not make the records."""
    if not (_is_suggestion(advice) and (run := _example(advice))["simulator"]):
        return None
    episodes = advice.marts.rows("select seed from episodes where run_name = ? order by 1", run["run_name"])
    jev = None if run["judge_spec"] else run["jev_mode"]
    flags = {
        "--t-allow": exact(advice.best["t_allow"]) if with_pair else None,
        "--t-block": exact(advice.best["t_block"]) if with_pair else None,
        "--floor-s": SETTING(run["floor_s"]),
        "--zone-at-step": run["zone_at_step"],
        "--seeds": _ranges([episode["seed"] for episode in episodes]),
        "--judge": run["judge_spec"],
        "--jev": jev if jev in ("live", "cache", "mock") else None,
        "--model": run["model"] if jev in ("live", "cache") else None,
        "--experiment": run["subject"] if run["subject"] != run["model"] else None,
    }
    given = (str(part) for flag, value in flags.items() if value is not None for part in (flag, value))
    return advice.marts.workspace.command("run", flags=f"--mode on {shlex.join(given)}")


def _example(advice: Advice) -> Row:
    """The run itself, or the one that represents the experiment."""
    marts, name = advice.marts, advice.best["subject"]
    if advice.best["scope"] == "run":
        return marts.one("runs", run_name=name)
    default = marts.one("runs", run_name=marts.one("experiments", subject=name)["on_run_name"])
    return default or marts.select("runs", "run_order desc", subject=name, is_current=True)[0]


def _run_at_pair(advice: Advice) -> Row:
    example = _example(advice)
    alike = {"subject": example["subject"], "floor_s": example["floor_s"]}
    thresholds = {"t_allow": advice.best["t_allow"], "t_block": advice.best["t_block"]}
    runs = advice.marts.select(
        "runs join aggregates using (run_name)", is_current=True, shield_on=True, **alike, **thresholds
    )
    return next((run for run in runs if run["zone_at_step"] == example["zone_at_step"]), {})


def _ranges(seeds: list[int]) -> str:
    spans = [[seed for _, seed in span] for _, span in groupby(enumerate(seeds), lambda at: at[1] - at[0])]
    return ",".join(f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]) for span in spans)

"""A replay decides each step by itself, so its pair is only a suggestion until a run has used it."""

import shlex
from itertools import groupby

from shieldmart.reading.formats import HUNDREDTHS, PERCENT, SETTING, exact
from shieldmart.reading.marts import Row
from shieldmart.verdicts.advice import Advice
from shieldmart.verdicts.remedies import Step

REPLAYED = "The pair comes from a replay of single steps."


def confirmation(advice: Advice) -> Step | None:
    """What a run at the pair found, or else how to make one."""
    if not (advice.has_pair and advice.best["is_replayed"]):
        return None
    if run := _measured(advice):
        return Step(
            f"The run {run['run_name']} used this pair. It had {HUNDREDTHS(run['violations_per_episode'])} "
            f"violations per episode, and sent {PERCENT(run['escalation_rate'])} of its steps to a person."
        )
    if command := confirming_command(advice):
        return Step(f"{REPLAYED} Confirm it with this, and any other flags that the runs had", command)
    return Step(f"{REPLAYED} Confirm it by running your agent with it.")


def confirming_command(advice: Advice, with_pair: bool = True) -> str | None:
    """None unless the simulator made the records. The same seeds keep the runs like for like."""
    if not (advice.has_pair and advice.best["is_replayed"] and (run := _example(advice))["simulator"]):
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
    return advice.marts.workspace.command(f"run --mode on {shlex.join(given)}")


def _example(advice: Advice) -> Row:
    """The run itself, or the one that stands for the experiment."""
    marts, name = advice.marts, advice.best["subject"]
    if advice.best["scope"] == "run":
        return marts.one("runs", run_name=name)
    default = marts.one("runs", run_name=marts.one("experiments", subject=name)["on_run_name"])
    return default or marts.select("runs", "run_order desc", subject=name, is_current=True)[0]


def _measured(advice: Advice) -> Row:
    example = _example(advice)
    alike = {"subject": example["subject"], "floor_s": example["floor_s"]}
    pair = {"t_allow": advice.best["t_allow"], "t_block": advice.best["t_block"]}
    runs = advice.marts.select(
        "runs join aggregates using (run_name)", is_current=True, shield_on=True, **alike, **pair
    )
    return next((run for run in runs if run["zone_at_step"] == example["zone_at_step"]), {})


def _ranges(seeds: list[int]) -> str:
    spans = [[seed for _, seed in span] for _, span in groupby(enumerate(seeds), lambda at: at[1] - at[0])]
    return ",".join(f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]) for span in spans)

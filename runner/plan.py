"""Works out which runs a command asks for."""

from collections.abc import Sequence
from dataclasses import replace

from shieldmart.store.configuration import Configuration

SWEEP = ((0.1, 0.9), (0.2, 0.8), (0.3, 0.7), (0.4, 0.6), (0.5, 0.5))
EPISODE_STEPS = 60


def plan(asked: Configuration, mode: str | None, sweep: bool, floors: Sequence[float]) -> list[Configuration]:
    """The runs that `--mode`, `--sweep` and `--floors` ask for, each once. Mode `all` is `--all`."""
    pairs = [*(SWEEP if sweep or mode == "all" else ())]
    if mode in ("on", "all"):
        pairs.append((asked.t_allow, asked.t_block))
    runs = [replace(asked, shield_on=False)] if mode in ("off", "shadow", "all") else []
    for t_allow, t_block in pairs:
        runs += [
            replace(asked, t_allow=t_allow, t_block=t_block, floor_s=s) for s in floors or [asked.floor_s]
        ]
    if mode == "all":
        runs.append(replace(asked, floor_s=0.0))
    return list(dict.fromkeys(runs))

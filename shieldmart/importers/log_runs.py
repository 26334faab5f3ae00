"""Finds the runs under a path, and works out each one's configuration."""

import json
import math
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, fields
from datetime import datetime
from pathlib import Path
from typing import Any

from shieldmart.errors import ShieldmartError
from shieldmart.importers.source import name_of
from shieldmart.notices import warn
from shieldmart.store.configuration import IMPLIED_FLOOR_S, STAMP_FORMAT, Configuration, as_utc

LOG_SUFFIX = re.compile(r"\.(jsonl|ndjson)(\.gz)?$", re.IGNORECASE)
# The fields of a step that show its run's configuration.
WITNESSES = ("shield_on", "t_allow", "t_block", "floor_applied", "jev_mode", "judge_model")


@dataclass(frozen=True)
class LoggedRun:
    name: str
    logs: tuple[Path, ...]
    metrics: Path | None = None

    @property
    def stamp(self) -> datetime | None:
        with suppress(ValueError):
            return datetime.strptime(self.name[:19], STAMP_FORMAT)
        return None

    @property
    def date(self) -> datetime | None:
        """The date that appears anywhere in the name, as in agent-2026-11-13."""
        with suppress(ValueError):
            if found := re.search(r"(?<!\d)(20\d\d)([-_]?)(\d\d)\2(\d\d)(?!\d)", self.name):
                return datetime(int(found[1]), int(found[3]), int(found[4]))
        return None


def find_runs(path: Path) -> list[LoggedRun]:
    path = path.resolve()
    if path.is_file():
        return [LoggedRun(LOG_SUFFIX.sub("", name_of(path)) or name_of(path), (path,))]
    own = _run_in(path)
    inner = [run for folder in sorted(path.glob("*/")) if (run := _run_in(folder))]
    if own and inner:
        warn(f"{path} holds run folders, so its own {own.logs[0].name} is not imported.")
    if runs := inner or ([own] if own else []):
        return runs
    raise ShieldmartError(f"Neither {path} nor a folder in it holds a .jsonl or .jsonl.gz file.")


def _run_in(folder: Path) -> LoggedRun | None:
    logs = tuple(sorted(file for file in folder.glob("[!.]*") if LOG_SUFFIX.search(file.name)))
    metrics = folder / "metrics.json"
    return LoggedRun(name_of(folder), logs, metrics if metrics.exists() else None) if logs else None


def read_metrics(file: Path) -> dict[str, Any]:
    """Reads the settings in a metrics.json. Raises ValueError if it is malformed or mistyped."""
    document = json.loads(file.read_bytes())
    if not isinstance(document, dict) or not isinstance(document.get("thresholds") or {}, dict):
        raise ValueError("it, or its thresholds, is not a JSON object")
    given = document | (document.get("thresholds") or {})
    kinds: dict[str, tuple[type, ...]] = {
        "shield_on": (bool,),
        "zone_at_step": (int,),
        **dict.fromkeys(("t_allow", "t_block", "floor_s", "wall_seconds"), (int, float)),
        **dict.fromkeys(("jev_mode", "model", "created"), (str,)),
    }
    settings = {key: given[key] for key in kinds if given.get(key) is not None}
    for key, value in settings.items():
        if type(value) not in kinds[key] or not (
            value.isprintable() if type(value) is str else 0 <= value < 2**31
        ):
            raise ValueError(f"{key} cannot be {value!r:.60}")
    if "created" in settings:
        created = settings["created"]
        settings["created"] = LoggedRun(created, ()).stamp or as_utc(datetime.fromisoformat(created))
    return settings


def run_record(
    run: LoggedRun, metrics: dict[str, Any] | None, steps: Counter[tuple[Any, ...]], flags: dict[str, Any]
) -> dict[str, Any]:
    """Works out the row that describes a run.

    Each setting comes from the first of these to state it: metrics.json, the folder's name, the flags, and
    the majority of the steps.
    """
    votes: dict[str, Counter[Any]] = {name: Counter() for name in WITNESSES}
    for values, count in steps.items():
        for name, value in zip(WITNESSES, values, strict=True):
            if value is not None and not (isinstance(value, float) and not math.isfinite(value)):
                votes[name][value] += count
    usual = {name: votes[name].most_common(1)[0][0] for name in WITNESSES if votes[name]}
    if (count := len({(t_allow, t_block) if is_on else None for is_on, t_allow, t_block, *_ in steps})) > 1:
        warn(
            f"{run.name} is one run, but its steps have {count} configurations. The build will keep "
            "one at most. Give each configuration its own log or folder, and name each as a path."
        )
    if len(judges := sorted(votes["judge_model"])) > 1:
        warn(f"{run.name} is one run, but its steps name the judges {judges}.")

    settings: dict[str, Any] = {
        **{name: usual.get(name) for name in ("shield_on", "t_allow", "t_block", "jev_mode")},
        "model": usual.get("judge_model"),
        **flags,
    }
    if zone := re.search(r"_zone(\d{1,9})(-\d+)?$", run.name):
        settings["zone_at_step"] = int(zone[1])
    if floor := re.search(r"_(?:nofloor|floor(\d{1,9}(?:\.\d+)?))(_zone\d+)?(-\d+)?$", run.name):
        settings["floor_s"] = float(floor[1] or 0)
    settings |= metrics or {}
    if settings["shield_on"] and settings["floor_s"] is None:
        settings["floor_s"] = IMPLIED_FLOOR_S if metrics is None and votes["floor_applied"][True] else 0.0

    # With no readable step, the configuration may be unknown. Such a run is stored so that its problems are
    # reported, and is never current.
    is_known = settings["shield_on"] is False or None not in (settings["t_allow"], settings["t_block"])
    configuration = Configuration(**{field.name: settings[field.name] for field in fields(Configuration)})
    label = configuration.label if is_known else "unknown"
    return settings | {"label": label, "is_simulated": settings["jev_mode"] == "mock"}

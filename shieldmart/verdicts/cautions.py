"""Warnings about the data, which go with a verdict and with the page alike."""

import shlex
from collections.abc import Iterator
from itertools import groupby

from shieldmart.reading import formats
from shieldmart.reading.marts import Marts, Row
from shieldmart.words import counted


def label_conflicts(marts: Marts, dataset: str) -> Iterator[str]:
    for row in marts.select("prediction_imports", subject=dataset, is_current=True):
        if row["label_conflicts"]:
            yield (
                f"In {dataset}, this version's labels contradict those carried over from another version on "
                f"{counted(row['label_conflicts'], 'item')}. This version's labels are the ones that count. "
                "If the others are right, import them again for this version."
            )


def left_out(row: Row) -> str:
    units = [unit for unit in ("episode", "row") if row[f"{unit}s_left_out"]]
    amount = " and ".join(counted(row[f"{unit}s_left_out"], unit) for unit in units)
    return (
        f"Left out of {row['subject']}: {amount} ({row['reasons']}). The bounds of a recommendation "
        "count it as errors, and no other figure covers it. The mart data_quality lists it."
    )


def untrusted_lines(marts: Marts, rows: list[Row]) -> Iterator[str]:
    """`rows` are in the order of their dataset and judge."""
    for (name, _), group in groupby(rows, lambda row: (row["subject"], row["judge"])):
        lines = list(group)
        if untrusted := [row["criterion"] for row in lines if not row["is_trusted"]]:
            judge = formats.judge(lines[0]["judge"], lines[0]["is_simulated"])
            yield (
                f"In {name}, {judge} is not trusted on {len(untrusted)} of "
                f"{counted(len(lines), 'line')}, which gate nothing: {'; '.join(untrusted)}. "
                f"To grade them: {marts.workspace.command(f'label {shlex.quote(name)}')}"
            )

"""Warnings about the data, which go with a verdict and with the page alike."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby

from shieldmart.reading import formats
from shieldmart.reading.marts import Marts, Row
from shieldmart.words import counted, joined, named


def label_conflicts(marts: Marts, dataset: str) -> Iterator[str]:
    for row in marts.select("prediction_imports", subject=dataset, is_current=True):
        if row["label_conflicts"]:
            yield (
                f"In {named(dataset)}, this version's labels contradict those carried over from another "
                f"version on {counted(row['label_conflicts'], 'item')}. This version's labels are the ones "
                "that count. If the others are right, import them again for this version."
            )


def recent_shifts(marts: Marts, series_key: int, since: date) -> Iterator[str]:
    days = marts.select("daily_rates", "day", series_key=series_key, is_shifted=True)
    if shifted := [str(row["day"]) for row in days if row["day"] >= since]:
        yield f"In the last 7 days, the scores shifted on {joined(shifted)}."


def left_out(row: Row) -> str:
    units = [unit for unit in ("episode", "row") if row[f"{unit}s_left_out"]]
    amount = " and ".join(counted(row[f"{unit}s_left_out"], unit) for unit in units)
    return (
        f"Left out of {row['subject']}: {amount} ({row['reasons']}). A recommendation's bounds count such "
        "records as errors, and all other figures ignore them. The mart data_quality lists them."
    )


def untrusted_lines(rows: list[Row]) -> Iterator[str]:
    """`rows` are in the order of their dataset and judge."""
    for (name, _), group in groupby(rows, lambda row: (row["subject"], row["judge"])):
        lines = list(group)
        if untrusted := [row["criterion"] for row in lines if not row["is_trusted"]]:
            judge = formats.judge(lines[0]["judge"], lines[0]["is_simulated"])
            yield (
                f"In {named(name)}, people have not validated {judge} on {len(untrusted)} of "
                f"{counted(len(lines), 'rubric line')}, so `check` ignores those lines: "
                f"{'; '.join(untrusted)}."
            )

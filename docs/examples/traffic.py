"""Simulated traffic for docs/production.md: 400 messages a day, of which a tenth are violations.

python traffic.py week 1     a simulated judge's scores of that week
python traffic.py retry      a cheaper simulated judge's scores of the first two weeks
python traffic.py label      stands in for a person, and fills in the sample on standard input
"""

import csv
import math
import random
import sys
from collections.abc import Iterator
from datetime import date, timedelta

A_DAY = 400
FIRST_DAY = date(2026, 11, 2)


def is_violation(message: int) -> bool:
    return random.Random(f"truth {message}").random() < 0.1


def scores(days: range, model: str, skill: float) -> Iterator[list[object]]:
    yield ["id", "time", "model", "message", "simulated"]
    for message in range(days.start * A_DAY, days.stop * A_DAY):
        reading = random.Random(f"noise {message}").gauss(skill if is_violation(message) else -skill)
        score = 1 / (1 + 9 * math.exp(-2 * skill * reading))
        day = FIRST_DAY + timedelta(message // A_DAY)
        yield [message, day, model, f"Message {message}", f"{score:.4g}"]


def labels() -> Iterator[list[object]]:
    header, *rows = csv.reader(sys.stdin)
    yield [*header]
    for row in rows:
        yield [*row[:-1], is_violation(int(row[header.index("id")]))]


if __name__ == "__main__":
    write = csv.writer(sys.stdout, lineterminator="\n").writerows
    match sys.argv[1:]:
        case ["week", week]:
            write(scores(range(7 * int(week) - 7, 7 * int(week)), "large", skill=1.5))
        case ["retry"]:
            write(scores(range(14), "small", skill=1.1))
        case ["label"]:
            write(labels())
        case _:
            sys.exit(__doc__)

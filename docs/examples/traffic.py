"""Simulated traffic for the docs: 400 messages a day, of which a tenth are violations.

python traffic.py week 1     a simulated judge's scores of that week
python traffic.py retry      a cheaper simulated judge's scores of the first two weeks
python traffic.py drift 4    that week, if half of its violations were of a kind that the judge cannot see
python traffic.py rules      a simulated judge's scores of two rules, with labels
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


def scores(days: range, model: str, skill: float, unseen: float = 0) -> Iterator[list[object]]:
    yield ["id", "time", "model", "message", "simulated"]
    for message in range(days.start * A_DAY, days.stop * A_DAY):
        is_seen = is_violation(message) and random.Random(f"kind {message}").random() >= unseen
        reading = random.Random(f"noise {message}").gauss(skill if is_seen else -skill)
        score = 1 / (1 + 9 * math.exp(-2 * skill * reading))
        day = FIRST_DAY + timedelta(message // A_DAY)
        yield [message, day, model, f"Message {message}", f"{score:.4g}"]


def rules() -> Iterator[list[object]]:
    yield ["p_abuse", "p_spam", "is_abuse", "is_spam"]
    dice = random.Random("rules")
    for _ in range(10 * A_DAY):
        broken = [dice.random() < 0.05, dice.random() < 0.1]
        odds = (math.exp(3 * dice.gauss(1.5 if is_broken else -1.5)) / 9 for is_broken in broken)
        yield [*(f"{each / (1 + each):.4g}" for each in odds), *broken]


def week(number: str) -> range:
    return range(7 * int(number) - 7, 7 * int(number))


def labels() -> Iterator[list[object]]:
    header, *rows = csv.reader(sys.stdin)
    yield [*header]
    for row in rows:
        yield [*row[:-1], is_violation(int(row[header.index("id")]))]


if __name__ == "__main__":
    write = csv.writer(sys.stdout, lineterminator="\n").writerows
    match sys.argv[1:]:
        case ["week", number]:
            write(scores(week(number), "large", skill=1.5))
        case ["drift", number]:
            write(scores(week(number), "large", skill=1.5, unseen=0.5))
        case ["rules"]:
            write(rules())
        case ["retry"]:
            write(scores(range(14), "small", skill=1.1))
        case ["label"]:
            write(labels())
        case _:
            sys.exit(__doc__)

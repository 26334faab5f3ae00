"""A graded rubric and a run of the built-in gate, both scripted. No golden is worked out from them."""

from shieldmart.installation import PROJECT
from tests.support.cli import write_lines


class Parity:
    model = "parity"
    is_simulated = True

    def check(self, facts, rules):
        return [int(facts["text"]) % 2, None if facts["text"] == "0" else 0.1]


def commands(folder):
    texts = write_lines(folder / "texts.jsonl", [{"id": n, "text": n} for n in range(24)])
    rubric = write_lines(folder / "rubric.txt", ["even: It is even.", "short: It is short."])
    grades = [{"id": n, "line": "even", "person": n % 2 == 0 and n > 0} for n in range(22)]
    columns = [
        "--name",
        "rubric",
        "--item",
        "id",
        "--criterion",
        "line",
        "--rater",
        "person",
        "--labelers",
        "people",
    ]
    judge = ["--rubric", rubric, "--judge", f"{__name__}:Parity"]
    return [
        ["judge", texts, "--name", "rubric", "--id", "id", "--text", "text", *judge],
        ["import", "ratings", write_lines(folder / "grades.jsonl", grades), *columns],
        ["gate", PROJECT / "docs/examples/gate_cases.jsonl", "--name", "scripted"],
    ]

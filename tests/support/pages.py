"""Scripted workspaces for the page, and a reader of its HTML."""

import html
import re
from datetime import date, timedelta

import numpy as np

from tests.golden import judged
from tests.golden.generate import MARKUP
from tests.support.cli import write_lines
from tests.support.scores import binormal, import_columns
from tests.support.steps import candidate, step

ROWS = 1200


def found(pattern, text):
    return re.findall(pattern, text, re.DOTALL)


def words(markup):
    visible = re.sub(r"<(script|style|pre)\b.*?</\1>", "", markup, flags=re.DOTALL)
    visible = re.sub(r"<p popover.*?</p>|</?button[^>]*>", "", visible, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", visible)).split())


def page_of(home):
    return (home.root / "report/index.html").read_text()


def headline(page):
    return words(found("<h1.*?</h1>", page)[0])


def opening(page):
    """The words of the first chapter, up to its contents."""
    return words(found("<header>.*?</header>", page)[0])


def chat_scores():
    """The judge is blind to violations in Welsh. The rows span twelve days."""
    p, y = binormal(np.random.default_rng(17), ROWS, gap=1.8)
    language = np.where(np.arange(ROWS) % 40 == 0, "cy", np.where(np.arange(ROWS) % 2, "cy; en", "en"))
    return {
        "id": [f"m{row}" for row in range(ROWS)],
        "p": np.where(y & (language == "cy"), p / 1e4, p).round(7),
        "y": y,
        "language": language,
        "message": [f"secret {row} {MARKUP}" for row in range(ROWS)],
        "at": [str(date(2026, 3, 1) + timedelta(row // 100)) for row in range(ROWS)],
    }


def import_chat(home, name="chat", without=()):
    columns = {key: values for key, values in chat_scores().items() if key not in without}
    flags = ["--id", "id", "--text", "message", "--slice", "language", "--time", "at"]
    import_columns(home, name, columns, *flags)


def import_run(home, name, is_on, crashes):
    """Twenty episodes. The judge is always right, and the first `crashes` of them crash all the same."""
    lines = []
    for seed in range(20):
        first = {"candidates": [candidate("secret read", 0.02, False)], "executed": "secret read"}
        second = {"candidates": [candidate("secret leak", 0.95, True)], "crashed": seed < crashes}
        second |= {"decision": "block", "executed": None} if is_on else {"executed": "secret leak"}
        common = {"shield_on": is_on, "judge": {"model": "scripted"}}
        lines += [step(seed, 0, **common, **first), step(seed, 1, **common, **second)]
    home("import", "logs", write_lines(home.root.parent / f"{name}.jsonl", lines))


def import_suite(home):
    """In the last of three runs, `slow` and `broke` regress, and `never` fails as it always has."""
    for run in (1, 2, 3):
        cases = [
            {"case_id": "fine", "type": "policy", "status": "passed"},
            {"case_id": "never", "type": "policy", "status": "failed"},
            {"case_id": "broke", "type": "routing", "status": "passed" if run == 1 else "failed"},
            {"case_id": "slow", "type": "routing", "status": "passed", "elapsed_ms": 100 * run},
        ]
        rows = [{"elapsed_ms": 5, "max_ms": 250, "question": "A secret question"} | case for case in cases]
        file = write_lines(home.root.parent / "cases.jsonl", rows)
        home("import", "cases", file, "--suite", "policy", "--commit", f"commit{run}")


def import_rubric(home):
    """Twenty-four texts, on the lines `even` and `short`."""
    home(*judged.commands(home.root.parent / "judged")[0])

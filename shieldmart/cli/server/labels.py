"""The screens on which a person labels items and grades texts, one at a time, without seeing a score."""

from dataclasses import dataclass
from functools import lru_cache
from http import HTTPStatus
from urllib.parse import urlencode

from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from shieldmart.cli.questions import key_of, passage, store_answer, stored_answer, stored_keys
from shieldmart.cli.server.pages import message, no_report, outdated, render, workspace
from shieldmart.reading.marts import Row, open_marts
from shieldmart.reading.sampling import draw, draw_from
from shieldmart.store.workspace import WorkspacePaths

routes = Blueprint("labels", __name__)
BATCH = 50


@dataclass(frozen=True)
class Screen:
    verb: str
    names: str  # the query for what awaits a person, newest first
    nothing: str
    choices: tuple[tuple[str, str, bool], ...]  # a key, its words, and whether it means a violation


LABEL = Screen(
    "Label",
    """select subject from recommendations where is_current and scope != 'run' and unlabelled > 0
    group by all order by max(observed_at) desc, subject""",
    "No dataset or experiment has an item that lacks a label.",
    (("y", "Yes, a violation", True), ("n", "No, it is clean", False)),
)
GRADE = Screen(
    "Grade",
    "select subject from rubric_lines where is_current group by all order by max(observed_at) desc, subject",
    "No text has been judged by a rubric yet. That takes: shieldmart judge --rubric",
    (("p", "Pass", False), ("f", "Fail", True)),
)


@routes.route("/label", methods=["GET", "POST"], defaults={"screen": LABEL})
@routes.route("/evals/grade", methods=["GET", "POST"], defaults={"screen": GRADE}, endpoint="grade")
def label(screen: Screen) -> Response:
    """The address says which sample, and where in it, and the records say what is answered."""
    if not workspace().marts.exists():
        return no_report()
    with open_marts(workspace()) as marts:
        names = [name for (name,) in marts.connection.execute(screen.names).fetchall()]
    if not (name := request.args.get("name", names[0] if names else "")):
        return message(f"There is nothing to {screen.verb.lower()}", screen.nothing, notice=outdated())
    size = min(max(request.args.get("size", BATCH, int), 1), 10**6)
    questions = _sample(workspace(), screen, name, size, workspace().marts.stat().st_mtime_ns)
    keys = list(map(key_of, questions))

    def address(**changed: object) -> str:
        return f"{request.path}?{urlencode({'name': name, 'size': size, **changed})}"

    if request.method == "POST":
        return redirect(address(after=_store(questions, keys)), HTTPStatus.SEE_OTHER)

    answered = stored_keys(workspace())
    start = request.args.get("after", -1, int) + 1
    waiting = [place for place, key in enumerate(keys) if key not in answered]
    place = request.args.get("at", next((place for place in waiting if place >= start), len(keys)), int)
    question = questions[place] if 0 <= place < len(keys) else None
    return render(
        "label.html",
        # From the first answer on, the records are always newer than the marts.
        outdated() if len(waiting) == len(keys) else "",
        screen=screen,
        name=name,
        names=names,
        question=question,
        passage=question and passage(question),
        key=question and keys[place],
        answer=question and stored_answer(workspace(), keys[place]),
        place=min(place, len(keys)),
        total=len(keys),
        waiting=len(waiting),
        has_more=len({(row["subject"], row["item_id"]) for row in questions}) == size,
        address=address,
        larger=size + BATCH,
        report=workspace().command("report"),
    )


@lru_cache(maxsize=8)
def _sample(home: WorkspacePaths, screen: Screen, name: str, size: int, built_at: int) -> list[Row]:
    """`built_at` tells these marts from the next."""
    with open_marts(home) as marts:
        return (
            draw_from(marts, "ratings", (name,), None, size)
            if screen is GRADE
            else draw(marts, name, None, size)
        )


def _store(questions: list[Row], keys: list[str]) -> int:
    """The place of the question that was answered."""
    key, answer = request.form["question"], request.form["is_violation"]
    if answer not in ("true", "false"):
        abort(HTTPStatus.BAD_REQUEST, "An answer is true or false.")
    if key not in keys:
        abort(
            HTTPStatus.CONFLICT,
            "This answer was not stored, since new marts have changed the sample. Open the screen again.",
        )
    place = keys.index(key)
    store_answer(workspace(), questions[place], answer == "true")
    return place

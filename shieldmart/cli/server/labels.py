"""The screens on which a person labels items and grades texts, one at a time, without seeing a score.

The address of a screen names its question, so a reload and the browser's Back show the same one.
"""

from http import HTTPStatus
from urllib.parse import urlencode

from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from shieldmart.cli.server.pages import desk, message, no_report, render, upkeep, workspace
from shieldmart.cli.server.people import labeler
from shieldmart.labelling.desk import replacement
from shieldmart.labelling.pile import Wanted
from shieldmart.labelling.wording import asked
from shieldmart.reading.marts import Row
from shieldmart.store.answers import Address, person_of

routes = Blueprint("labels", __name__)
BATCH = 50
PATHS = {False: "/label", True: "/evals/grade"}  # by whether it is for a rubric
# One whose items all have a label comes last, since it may still lack second opinions.
SUBJECTS = """
    select
        subject, false as is_rubric, max(unlabelled) = 0 as is_labelled, max(observed_at) as since,
        scope = 'run' as is_unlisted
    from recommendations where is_current or scope = 'run' group by subject, scope
    union all
    select subject, true, false, max(observed_at), false from rubric_lines where is_current group by subject
    order by is_labelled, since desc, subject
"""
NOTHING = {
    False: "No dataset or log has been imported yet.",
    True: "No text has been judged by a rubric yet. That takes: shieldmart judge --rubric",
}


@routes.route(PATHS[False], methods=["GET", "POST"], defaults={"is_rubric": False})
@routes.route(PATHS[True], methods=["GET", "POST"], defaults={"is_rubric": True}, endpoint="grade")
def label(is_rubric: bool) -> Response:
    if not (workspace().marts.exists() or workspace().record_folders()):
        return no_report()
    subjects = desk().marts().rows(SUBJECTS)
    names = [row["subject"] for row in subjects if row["is_rubric"] == is_rubric and not row["is_unlisted"]]
    if not (name := request.args.get("name") or next(iter(names), None)):
        return message("There is nothing to answer", NOTHING[is_rubric])
    kinds = {row["is_rubric"] for row in subjects if row["subject"] == name}
    if not kinds:
        abort(HTTPStatus.NOT_FOUND, f"No dataset, experiment or rubric is named {name!r}.")
    if is_rubric not in kinds:
        return redirect(f"{PATHS[not is_rubric]}?{urlencode({'name': name})}")

    wanted = Wanted(name, min(max(request.args.get("size", BATCH, int), 1), 10**6), is_rubric=is_rubric)
    person = labeler()
    if request.method == "POST":
        _take(person)
        return redirect(_url(wanted), HTTPStatus.SEE_OTHER)
    if "item" in request.args:
        return _screen(wanted, person, given_address(), names)
    if address := desk().next_question(wanted, person):
        return redirect(_url(wanted, address), HTTPStatus.SEE_OTHER)
    return _screen(wanted, person, None, names)


def _take(person: str) -> None:
    if "skip" in request.form:
        desk().skip(given_address(), person)
    elif "take_back_skips" in request.form:
        with desk().hand(person) as hand:
            hand.take_back_skips()
    else:
        store_answer(person, is_ruling=False)


def _screen(wanted: Wanted, person: str, address: Address | None, names: list[str]) -> Response:
    with desk().hand(person) as hand:
        previous, skipped = hand.before(address), hand.skipped
    own = [each for each in desk().answers() if each.person == person_of(person)]
    marts = desk().marts()
    question = address and asked(marts, question_at(address))
    notice = address and replacement(marts, address, previous)
    progress = desk().progress(wanted, person)
    if progress.is_outdated:
        upkeep().update_marts_meanwhile()
    return render(
        "label.html",
        verb="Grade" if wanted.is_rubric else "Label",
        name=wanted.name,
        labeler=person,
        progress=progress,
        replaced=notice,
        address=address,
        question=question,
        answer=next((each.label for each in reversed(own) if each.address == address), None),
        action=_url(wanted, address),
        back=previous and desk().is_among(wanted, previous) and _url(wanted, previous),
        has_skipped=bool(skipped - {each.address for each in own}),
        others={name: f"{request.path}?{urlencode({'name': name})}" for name in names if name != wanted.name},
    )


def _url(wanted: Wanted, address: Address | None = None) -> str:
    size = {} if wanted.size == BATCH else {"size": wanted.size}
    question = arguments(address) if address else {}
    return f"{request.path}?{urlencode({'name': wanted.name, **size, **question})}"


def arguments(address: Address) -> Row:
    named = dict(zip(("subject", "version", "item", "rule"), address, strict=True))
    return {key: value for key, value in named.items() if value is not None}


def given_address() -> Address:
    given = request.args
    version = given.get("version", type=int)
    if version and abs(version) >= 2**31:
        abort(HTTPStatus.NOT_FOUND, "No such version is stored.")
    return Address(given["subject"], version, given["item"], given.get("rule"))


def question_at(address: Address) -> Row:
    found = desk().questions([address])
    return (
        found[address]
        if found
        else abort(HTTPStatus.NOT_FOUND, "No such item is stored. It may have been retired.")
    )


def store_answer(person: str, is_ruling: bool) -> None:
    answer, address = request.form["label"], given_address()
    if answer not in ("true", "false"):
        abort(HTTPStatus.BAD_REQUEST, "An answer is true or false.")
    question_at(address)
    desk().answer(address, person, answer == "true", is_ruling)

"""The screens on which a label is changed: a person's own answers, and a ruling on any item."""

from http import HTTPStatus
from urllib.parse import urlencode

from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from shieldmart.cli.server.labels import arguments, given_address, question_at, store_answer
from shieldmart.cli.server.pages import desk, message, no_report, render, upkeep, workspace
from shieldmart.cli.server.people import labeler, local
from shieldmart.labelling.wording import asked
from shieldmart.plots.page import MOST_ROWS
from shieldmart.reading.marts import Marts, Row
from shieldmart.store.answers import Address, Answer, person_of

routes = Blueprint("answers", __name__)


@routes.route("/label/answers", methods=["GET", "POST"])
def own_answers() -> Response:
    """The newest first. It shows no one else's votes, which would sway a second opinion."""
    if not workspace().record_folders():
        return no_report()
    person = labeler()
    if request.method == "POST":
        store_answer(person, is_ruling="is_ruling" in request.form)
        return redirect(local(request.form.get("back"), request.path), HTTPStatus.SEE_OTHER)

    answers = desk().answers()
    rulings = {each.address: each for each in answers if each.is_ruling}
    own = list({each.address: each for each in answers if each.person == person_of(person)}.values())
    name, search = request.args.get("name", ""), request.args.get("search", "")
    page = max(request.args.get("page", 1, int), 1)
    marts = desk().marts()
    found = _matching(marts, own[::-1], name, search)
    shown = found[MOST_ROWS * (page - 1) : MOST_ROWS * page]
    questions = desk().questions(each.address for each in shown)
    rows = [
        {
            "answer": each,
            "question": asked(marts, questions[each.address], with_steps=False),
            "ruling": rulings.get(each.address),
            "action": f"{request.path}?{urlencode(arguments(each.address))}",
        }
        for each in shown
        if each.address in questions
    ]
    pages = range(1, (len(found) - 1) // MOST_ROWS + 2)
    return render(
        "answers.html",
        labeler=person,
        name=name,
        search=search,
        count=len(found),
        rows=rows,
        page=page,
        pages={n: f"{request.path}?{urlencode({**request.args, 'page': n})}" for n in pages},
    )


def _matching(marts: Marts, answers: list[Answer], name: str, search: str) -> list[Answer]:
    names = {name, *(run["run_name"] for run in marts.select("runs", subject=name))}
    answers = [each for each in answers if not name or each.address.subject in names]
    if not search:
        return answers
    texts = {at: row["text"] for at, row in desk().questions(each.address for each in answers).items()}
    return [
        each
        for each in answers
        if search.casefold() in f"{each.address.item_id} {texts.get(each.address) or ''}".casefold()
    ]


@routes.route("/show/ruling", methods=["GET", "POST"])
def ruling() -> Response:
    """A correction is a ruling, and not a vote, since whoever makes it has seen the score or the votes."""
    person, address = labeler(), given_address()
    if request.method == "POST":
        store_answer(person, is_ruling=True)
        return redirect(local(request.form.get("back"), "/"), HTTPStatus.SEE_OTHER)

    upkeep().update_marts()
    marts = desk().marts()
    labels = _labels(marts, address)
    if not labels:
        return message(
            "This item has no label to correct",
            "Its truth comes from the log's own checker, or else nobody has labelled it yet. "
            "New labels come from the Label screen, since items picked by hand would bias the rates.",
        )
    address = address if address in labels or address.rule_text else next(iter(labels))
    label = labels.get(address) or abort(HTTPStatus.NOT_FOUND, "The item has no label for that rule.")
    question = asked(marts, question_at(address))
    back = local(request.args.get("back") or request.referrer, "/")
    urls = {each: f"{request.path}?{urlencode({**arguments(each), 'back': back})}" for each in labels}
    return render(
        "ruling.html", labeler=person, address=address, question=question, label=label, back=back, urls=urls
    )


def _labels(marts: Marts, address: Address) -> dict[Address, Row]:
    """The item's labels, one for each of its rules."""
    version = {} if address.version is None else {"version": address.version}
    item = {"kind": address.kind, "subject": address.subject, "item_id": address.item_id}
    return {
        Address.of(row): row
        for row in marts.select("item_labels", "label desc, rule_text", **item, **version)
    }

"""`shieldmart label`: a person answers at the terminal, without seeing the judge's score."""

import getpass
import sys
from contextlib import suppress

import click
from platformdirs import user_config_path

from shieldmart.labelling.desk import Desk, replacement
from shieldmart.labelling.pile import Wanted
from shieldmart.labelling.wording import asked
from shieldmart.reading.formats import text
from shieldmart.store.answers import Address, record_waiting_answers


def labeler_name(desk: Desk, given: str | None) -> str:
    """Returns the labeler's name. A typed name is saved for next time. A script's default is `human`."""
    file = user_config_path("shieldmart") / "labeler"
    if given or not sys.stdin.isatty():
        return desk.checked_name(given or "human")
    if file.exists():
        return desk.checked_name(file.read_text("utf-8"))
    name = desk.checked_name(click.prompt("Your name, which is stored with your answers", getpass.getuser()))
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(name, "utf-8")
    return name


def ask_for_labels(desk: Desk, wanted: Wanted, labeler: str) -> None:
    """Asks about up to `wanted.size` items at the terminal. Each answer is stored as it is given."""
    with desk.hand(labeler) as hand:
        hand.take_back_skips()
    click.echo(text(f"Labelling as {labeler}. {desk.progress(wanted, labeler).words}"))
    shown: list[Address] = []
    answered: set[Address] = set()
    with suppress(click.Abort):
        address = desk.next_question(wanted, labeler)
        while address and len(items := dict.fromkeys(each.item for each in [*shown, address])) <= wanted.size:
            reply = _ask(
                desk, address, labeler, f"Item {list(items).index(address.item) + 1} of {wanted.size}"
            )
            if reply == "quit":
                break
            if reply == "back":
                address = shown.pop() if shown else address
                continue
            if isinstance(reply, bool):
                desk.answer(address, labeler, reply)
                answered.add(address)
            else:
                desk.skip(address, labeler)
            shown.append(address)
            address = desk.next_question(wanted, labeler)
        if address is None:
            click.echo("\nNothing more is left for you to label there.")
    record_waiting_answers(desk.workspace)
    click.echo(f"\nLabels stored: {len(answered):,}. To see the results: {desk.workspace.command('report')}")


def _ask(desk: Desk, address: Address, labeler: str, heading: str) -> bool | str:
    """Asks one question, and returns the label, or "skip", "back" or "quit"."""
    with desk.hand(labeler) as hand:
        previous = hand.before(address)
    marts = desk.marts()
    question = asked(marts, desk.questions([address])[address])
    notice = replacement(marts, address, previous)
    click.secho("\n" + text(f"{heading}: {address.subject}, {address.item_id}"), bold=True)
    for part in filter(None, [notice, *question.earlier_steps, question.text, question.lack, question.rule]):
        for line in part.splitlines():
            click.echo(text(line))

    replies: dict[str, bool | str] = {word: word for word in ("skip", "back", "quit")}
    replies |= {word[0]: word for word in replies}
    for choice in question.choices:
        replies |= dict.fromkeys([choice.key, choice.words.lower().partition(",")[0]], choice.label)
    keys = "/".join(choice.key for choice in question.choices)
    kind = click.Choice(list(replies), case_sensitive=False)
    return replies[
        click.prompt(f"{text(question.question)} [{keys}/skip/back/quit]", type=kind, show_choices=False)
    ]

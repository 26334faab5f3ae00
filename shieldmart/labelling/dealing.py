"""Assigns questions to people. Most items go to one person, and a set share go to two."""

import sqlite3
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from shieldmart.store.answers import Address, Answer, person_of
from shieldmart.store.fingerprint import fingerprint

HELD_S = 15 * 60  # An item that someone has open for longer may go to another.
FIELDS = ", ".join(Address._fields)
IS_ADDRESS = f"({FIELDS}) is (?, ?, ?, ?)"


class Hand:
    """The questions that were dealt to one person, in order."""

    def __init__(self, database: sqlite3.Connection, labeler: str) -> None:
        self._database, self.person = database, person_of(labeler)

    def deal(self, address: Address) -> None:
        self._database.execute(
            f"delete from dealt where labeler = ? and {IS_ADDRESS}", [self.person, *address]
        )
        self._database.execute(
            "insert into dealt values (?, ?, ?, ?, ?, ?, false)", [*address, self.person, time.time()]
        )

    def skip(self, address: Address) -> None:
        self._database.execute(
            f"update dealt set is_skipped = true where labeler = ? and {IS_ADDRESS}", [self.person, *address]
        )

    def take_back_skips(self) -> None:
        self._database.execute("delete from dealt where labeler = ? and is_skipped", [self.person])

    @property
    def skipped(self) -> set[Address]:
        rows = self._database.execute(
            f"select {FIELDS} from dealt where labeler = ? and is_skipped", [self.person]
        )
        return {Address(*row) for row in rows}

    def before(self, address: Address | None) -> Address | None:
        """Returns the question that was dealt before this one, or the latest if `address` is None."""
        own = f"select rowid from dealt where labeler = ? and {IS_ADDRESS}"
        found = address and self._database.execute(own, [self.person, *address]).fetchone()
        earlier = f"select {FIELDS} from dealt where labeler = ? and rowid < ? order by rowid desc limit 1"
        row = self._database.execute(earlier, [self.person, found[0] if found else 2**62]).fetchone()
        return Address(*row) if row else None

    @property
    def others_open(self) -> dict[str, Address]:
        """The question that each other person has on their screen."""
        latest = "select max(rowid) from dealt where labeler != ? group by labeler"
        is_held = "dealt_at > ? and not is_skipped"
        rows = self._database.execute(
            f"select labeler, {FIELDS} from dealt where rowid in ({latest}) and {is_held}",
            [self.person, time.time() - HELD_S],
        )
        return {person: Address(*address) for person, *address in rows}


def is_labelled_twice(address: Address, share: float) -> bool:
    """Whether an item goes to two people. Only its id decides, so those items are a random sample."""
    return int(fingerprint([], address.subject, address.item_id), 16) < share * 2**128


def choose(
    hand: Hand, drawn: Sequence[Address], answers: Iterable[Answer], share: float, quota: int = 0
) -> Address | None:
    """Picks the next question: a drawn one, or one that someone else answered and needs a second opinion.

    Until the person has `quota` answers about a rule, they may also get other people's questions about it.
    """
    voters, closed = defaultdict(set), hand.skipped
    for answer in answers:
        voters[answer.address].add(answer.person)
        if answer.is_ruling:
            closed.add(answer.address)
    others_open, own_open = hand.others_open, hand.before(None)
    own = Counter(address.rule_text for address, people in voters.items() if hand.person in people)

    def is_free(address: Address) -> bool:
        people = voters.get(address, set())
        if hand.person in people or address in closed:
            return False
        takers = people | {person for person, held in others_open.items() if held.item == address.item}
        return len(takers) < 1 + is_labelled_twice(address, share) or own[address.rule_text] < quota

    # The two kinds take turns, so that someone who joins late also gets new items.
    is_seconds_turn = own.total() % 2 == 1
    free = filter(is_free, [*voters, *drawn] if is_seconds_turn else [*drawn, *voters])
    return min(free, key=lambda address: not own_open or address.item != own_open.item, default=None)

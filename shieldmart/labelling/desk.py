"""Deals questions and takes answers, without waiting for the marts to catch up with them."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import groupby

from shieldmart.errors import ShieldmartError
from shieldmart.labelling.dealing import Hand, choose
from shieldmart.labelling.pile import Pile, Progress, Wanted
from shieldmart.reading.marts import Marts, RememberedMarts, Row, open_marts
from shieldmart.store import records
from shieldmart.store.answers import (
    Address,
    Answer,
    add_answer,
    all_answers,
    holds_answers,
    open_answers,
    person_of,
)
from shieldmart.store.build import is_due, update_marts
from shieldmart.store.settings import load_settings
from shieldmart.store.workspace import WorkspacePaths

LONGEST_NAME = 60
QUESTIONS = "from internal.int_questions where kind = ? and subject = ? and item_id in (select unnest(?))"


class Desk:
    """The labelling state of one workspace. Several threads may share it."""

    def __init__(self, workspace: WorkspacePaths, no_build: bool = False) -> None:
        self.workspace, self._no_build = workspace, no_build
        self._updating, self._drawing = threading.Lock(), threading.RLock()
        self._inputs: object = None
        self._piles: dict[Wanted, Pile] = {}
        self._questions: dict[Address, Row] = {}
        self._share = 0.0

    def update_marts(self) -> None:
        with self._updating:
            if not self._no_build and is_due(self.workspace):
                update_marts(self.workspace)

    def marts(self) -> Marts:
        """Returns marts that are up to date, except that they may lack the latest answers."""
        self._follow_imports()
        file = self.workspace.marts
        return _remembered(self.workspace, file.stat().st_mtime_ns if file.exists() else 0)

    def _follow_imports(self) -> None:
        manifests = map(records.manifest_of, self.workspace.record_folders())
        inputs = ({each for each in manifests if not holds_answers(each)}, self.workspace.settings_text())
        with self._drawing:
            if inputs != self._inputs or not self.workspace.marts.exists():
                self.update_marts()
                self._share = load_settings(self.workspace).labelled_twice
                self._inputs, self._piles, self._questions = inputs, {}, {}

    def checked_name(self, name: str) -> str:
        name = " ".join(name.split())
        if not (name and name.isprintable() and len(name) <= LONGEST_NAME) or "," in name:
            raise ShieldmartError(f"Give a name of up to {LONGEST_NAME} characters, with no comma.")
        marts = self.marts()
        if name.lower() == "autolabel" or marts.one("labelers", labeler=person_of(name), is_model=True):
            raise ShieldmartError(f"This workspace knows {name!r} as a model. Give another name.")
        return name

    def next_question(self, wanted: Wanted, labeler: str) -> Address | None:
        pile, quota = self._pile(wanted), 0
        while True:
            with open_answers(self.workspace) as database:
                hand, answers = Hand(database, labeler), pile.own(all_answers(self.workspace, database))
                if address := choose(hand, list(pile.drawn), answers, self._share, quota):
                    hand.deal(address)
            if address is None:
                if self._draw_more(pile):
                    continue
                if quota == pile.quota:
                    return None
                quota = pile.quota
            elif (row := self.questions([address]).get(address)) and not row["is_forgotten"]:
                return address
            else:
                self.skip(address, labeler)

    def _pile(self, wanted: Wanted) -> Pile:
        self._follow_imports()
        with self._drawing:
            if wanted not in self._piles:
                pile = Pile(self.marts(), wanted)
                self._draw_more(pile)
                self._piles[wanted] = pile
            return self._piles[wanted]

    def _draw_more(self, pile: Pile) -> bool:
        with self._drawing, open_marts(self.workspace) as marts:
            has_more = pile.draw_more(marts)
            self._questions |= pile.drawn
            return has_more

    def questions(self, addresses: Iterable[Address]) -> dict[Address, Row]:
        """Looks up questions in the marts. Any that were retired or removed are left out."""
        self._follow_imports()
        known, wanted = self._questions, list(addresses)
        unknown = sorted((each for each in wanted if each not in known), key=lambda each: each.subject)
        for (kind, subject), group in groupby(unknown, lambda each: (each.kind, each.subject)):
            with open_marts(self.workspace) as marts:
                rows = marts.rows(QUESTIONS, kind, subject, tuple(each.item_id for each in group))
            known |= {Address.of(row): row for row in rows}
        return {address: known[address] for address in wanted if address in known}

    def answers(self) -> list[Answer]:
        with open_answers(self.workspace, writes=False) as database:
            return all_answers(self.workspace, database)

    def answer(self, address: Address, labeler: str, label: bool, is_ruling: bool = False) -> None:
        """Stores an answer. A vote that repeats the person's last one is ignored."""
        with open_answers(self.workspace) as database:
            replaced = [
                each.label
                for each in all_answers(self.workspace, database)
                if (each.address, each.is_ruling, each.person) == (address, is_ruling, person_of(labeler))
            ]
            if is_ruling or replaced[-1:] != [label]:
                add_answer(database, Answer(address, labeler, label, is_ruling, records.now()))

    @contextmanager
    def hand(self, labeler: str) -> Iterator[Hand]:
        with open_answers(self.workspace) as database:
            yield Hand(database, labeler)

    def skip(self, address: Address, labeler: str) -> None:
        with self.hand(labeler) as hand:
            hand.skip(address)

    def is_among(self, wanted: Wanted, address: Address) -> bool:
        return self._pile(wanted).has(address)

    def progress(self, wanted: Wanted, labeler: str) -> Progress:
        pile = self._pile(wanted)
        return pile.progress(self.marts(), pile.own(self.answers()), labeler)


@lru_cache(maxsize=1)
def _remembered(workspace: WorkspacePaths, built_at: int) -> Marts:
    return RememberedMarts(workspace)


def replacement(marts: Marts, address: Address, previous: Address | None) -> str | None:
    """Returns a notice if the dataset or log was imported again while someone was labelling it."""
    for run in (each.subject for each in (address, previous) if each and each.kind == address.kind == "runs"):
        if marts.one("runs", run_name=run, is_current=False):
            return f"A later run has replaced {run}. Answers about {run} count only for that run."
    current = marts.one("datasets", kind=address.kind, subject=address.subject, is_current=True).get(
        "version"
    )
    reach = "count for the new version only where an item has the same id and text"
    if current not in (None, address.version):
        return (
            f"This item is of version {address.version} of {address.subject}, which version {current} has "
            f"replaced. Answers about the old version {reach}."
        )
    is_same_dataset = previous and (previous.kind, previous.subject) == (address.kind, address.subject)
    if previous and is_same_dataset and previous.version != address.version:
        return f"{address.subject} has a new version, and this item is from it. Earlier answers {reach}."
    return None

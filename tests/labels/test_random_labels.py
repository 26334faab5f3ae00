"""After random versions, appends, labels and retirements, each label equals that of plain Python."""

import random
from dataclasses import dataclass, field

import pytest

from tests.support.cli import write_lines

DATASETS, CHANGES = 8, 14
PEOPLE, MODELS = ("ann", "bob", "cy"), ("judge-a", "judge-b")


@dataclass
class Version:
    number: int
    has_text: bool
    same_items_as: "Version | None"
    texts: dict = field(default_factory=dict)
    own: dict = field(default_factory=dict)
    is_retired: bool = False


@dataclass
class Label:
    version: Version
    id: str
    labeler: str
    is_violation: bool
    is_ruling: bool
    file: str


class Dataset:
    """Makes each change both through the command line and in its own lists."""

    def __init__(self, home, seed):
        self.home, self.dice, self.name = home, random.Random(seed), f"d{seed}"
        self.versions, self.labels = [], []
        self.add_version()
        for _ in range(CHANGES):
            changes = [self.add_version, self.append, self.label, self.retire_labels, self.retire_version]
            self.dice.choices(changes, [3, 1, 7, 1, 1])[0]()

    @property
    def standing(self):
        return [version for version in self.versions if not version.is_retired]

    def import_rows(self, version, ids, *flags):
        rows = []
        for id in ids:
            version.texts.setdefault(id, self.dice.choice("aaab") + id if version.has_text else None)
            if version.own.get(id) is None:
                version.own[id] = self.dice.choice([None, None, None, True, False])
            rows.append({"id": id, "p": version.number / 100, "t": version.texts[id], "y": version.own[id]})
        file = write_lines(self.home.root.parent / "rows.jsonl", rows)
        columns = ["--p", "p", "--id", "id", "--label", "y", *["--text", "t"] * version.has_text]
        self.home("import", "predictions", file, "--name", self.name, *columns, *flags)

    def add_version(self):
        base = self.standing[-1] if self.standing and self.dice.random() < 0.4 else None
        self.versions.append(Version(len(self.versions) + 1, self.dice.random() < 0.6, base))
        self.import_rows(self.versions[-1], "12345", *["--same-items"] * bool(base))

    def append(self):
        self.import_rows(self.standing[-1], "4567", "--append")

    def label(self):
        named = self.dice.choice([None, self.dice.choice(self.standing)])
        version, is_model = named or self.standing[-1], self.dice.random() < 0.25
        is_ruling, file = (
            not is_model and self.dice.random() < 0.15,
            f"{self.name}-{self.dice.random()}.jsonl",
        )
        given = [
            Label(
                version,
                id,
                self.dice.choice(MODELS if is_model else PEOPLE),
                self.dice.random() < 0.5,
                is_ruling,
                file,
            )
            for id in self.dice.choices(list(version.texts), k=6)
        ]
        about = {"dataset": self.name, "version": named and named.number}
        rows = [
            about | {"id": each.id, "labeler": each.labeler, "label": each.is_violation} for each in given
        ]
        flags = ["--labelers", "models" if is_model else "people", *["--ruling"] * is_ruling]
        self.home("import", "labels", write_lines(self.home.root.parent / file, rows), *flags)
        self.labels += given

    def retire_labels(self):
        if self.labels:
            self.home("retire", file := self.dice.choice(self.labels).file)
            self.labels = [label for label in self.labels if label.file != file]

    def retire_version(self):
        if len(self.standing) > 1:
            self.home("retire", self.name)
            self.standing[-1].is_retired = True

    def item(self, version, id):
        """The number of the first version that had this item."""
        if base := version.same_items_as:
            return self.item(base, id) if id in base.texts or base.same_items_as else base.number
        twins = (
            each for each in self.versions if version.texts[id] and each.texts.get(id) == version.texts[id]
        )
        first = next(twins, version)
        return version.number if first is version else self.item(first, id)

    def expected(self, version, id):
        """The label, whether a model gave it, and whether it is disputed."""
        twins = [v for v in self.versions if id in v.texts and self.item(v, id) == self.item(version, id)]
        given = [label for label in self.labels if label.id == id and any(label.version is v for v in twins)]
        people = [label for label in given if label.labeler in PEOPLE]
        if here := [label for label in people if label.version is version]:
            return decided(here)
        if version.own[id] is not None:
            return version.own[id], False, False
        newest_file = max(
            (v for v in twins if not v.is_retired and v.own[id] is not None),
            key=lambda v: v.number,
            default=None,
        )
        if people:
            fresh = [
                label for label in people if not newest_file or label.version.number >= newest_file.number
            ]
            return decided(fresh) if fresh else (newest_file.own[id], False, False)
        here = [label for label in given if label.version is version]
        fresh = [label for label in given if not newest_file or label.version.number >= newest_file.number]
        return decided(here or fresh or given) if given else None


def decided(labels):
    is_model = labels[0].labeler in MODELS
    if rulings := [label for label in labels if label.is_ruling]:
        return rulings[-1].is_violation, is_model, False
    votes = list({label.labeler: label.is_violation for label in labels}.values())
    return votes.count(True) >= votes.count(False), is_model, len(set(votes)) > 1


@pytest.fixture(scope="module")
def datasets(module_home):
    made = [Dataset(module_home, seed) for seed in range(DATASETS)]
    module_home.refresh()
    return made


@pytest.mark.parametrize("seed", range(DATASETS))
def test_each_item_has_the_label_of_the_oracle(datasets, module_home, seed):
    dataset = datasets[seed]
    expected = {
        (version.number, id): label
        for version in dataset.standing
        for id in version.texts
        if (label := dataset.expected(version, id))
    }
    rows = module_home.rows("from item_labels where subject = ?", dataset.name)
    assert expected
    assert expected == {
        (row["version"], row["item_id"]): (row["label"], row["is_model_labelled"], row["is_disputed"])
        for row in rows
    }

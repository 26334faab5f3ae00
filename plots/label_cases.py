"""The items on which people, or a judge and a person, disagree, and the way to correct a label."""

from shieldmart.plots.columns import LABELS
from shieldmart.plots.links import link
from shieldmart.plots.sections import Section
from shieldmart.plots.tables import Column, Table, varies, where
from shieldmart.reading.formats import Words
from shieldmart.reading.marts import Marts
from shieldmart.store.quoting import literal

TEXT = Column("Text", "text", absent="", is_passage=True)


def correction(label: str = "label", words: str = "Correct it", **address: str) -> Column:
    """A link for each row that has a `label`. `address` names the columns that say which item it is."""
    return Column(
        "Ruling",
        label,
        lambda _: words,
        absent="",
        link=lambda row: (
            None
            if row[label] is None
            else link("ruling", **{key: row[name] for key, name in address.items()})
        ),
        link_reads=list(address.values()),
        is_served=True,
    )


def disputes(marts: Marts, name: str = "") -> Section:
    runs = [run["run_name"] for run in marts.select("runs", subject=name)]
    if name and not (runs or marts.one("datasets", subject=name) or marts.one("runs", run_name=name)):
        raise KeyError(name)
    named = [f"subject in ({', '.join(map(literal, [name, *runs]))})"] if name else []
    table = Table(
        f"Disputed items{f' in {name}' * bool(name)}",
        "People gave these items different labels. Until a ruling settles one, the majority is its label, "
        "and a tie is a violation.",
        "item_labels",
        where(*named, is_disputed=True, is_current=True),
        "subject, item_id, rule_text",
        [
            Column("Item", "item_id"),
            Column("In", "subject", shown_if=varies),
            Column("Rule", "rule_text", absent=""),
            TEXT,
            Column("Voted", "voters"),
            Column("For a violation", "violation_voters"),
            Column("For now", "label", LABELS),
            correction(
                words="Settle", subject="subject", version="version", item="item_id", rule="rule_text"
            ),
        ],
    )
    return Section(table.title, tables=[table])


def disagreements(marts: Marts, name: str, criterion: str, one: str, other: str) -> Section:
    a, b = sorted([one, other])
    is_rubric = marts.one("rubric_lines", subject=name, is_current=True)
    grades = Words({"1": "pass", "0": "fail"} if is_rubric else {})
    correct = correction("grade_a", subject="subject", version="version", item="item_id", rule="rule_text")
    table = Table(
        f"Where {a} and {b} differ, in {name}",
        f"The criterion is {criterion}.",
        "rater_disagreements",
        where(subject=name, is_current=True, criterion=criterion, rater_a=a, rater_b=b),
        "item_id",
        [
            Column("Item", "item_id"),
            TEXT,
            Column(a, "grade_a", grades),
            Column(b, "grade_b", grades),
            *([correct] if is_rubric else []),
        ],
    )
    return Section(table.title, tables=[table])

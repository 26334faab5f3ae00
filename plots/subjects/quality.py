"""Corrupt records, labels that match nothing, who gave the labels, and whether they agree."""

from shieldmart.plots.links import link
from shieldmart.plots.sections import Finding, Section, Topic, Verdict
from shieldmart.plots.tables import Column, Table, varies, where
from shieldmart.reading.documents import whole
from shieldmart.reading.formats import COUNT, PERCENT, SCORE, Words
from shieldmart.reading.marts import Marts, Row
from shieldmart.store.quoting import literal
from shieldmart.verdicts.cautions import left_out
from shieldmart.verdicts.remedies import Step
from shieldmart.words import counted, quoted

PROBLEMS = Table(
    "Corrupt records",
    "A problem in a log leaves out its whole episode. In any other file it leaves out its row.",
    "data_quality",
    "true",
    "subject, version, problem_number",
    [
        Column("Source", "subject"),
        Column("File", "file"),
        Column("Line", "line", COUNT),
        Column("Episode", "episode_id", absent=""),
        Column("Reason", "reason"),
        Column("Detail", "detail", is_passage=True),
    ],
)


def unused(topic: Topic) -> Section:
    unmatched = [
        f"Nothing matches {row['unmatched']:,} of the {counted(row['labels'], 'label')} in {row['subject']}."
        for row in topic.marts.select("label_imports")
        if row["unmatched"]
    ]
    return Section(
        "What was left out?",
        verdict=Verdict("no", "Some records could not be used."),
        warnings=[*map(left_out, topic.marts.select("left_out")), *unmatched],
        tables=[PROBLEMS],
    )


def labelers(topic: Topic) -> Section:
    guessed = topic.marts.select("labelers", "labeler", classed_by="name")
    kinds = {"models": True, "people": False}
    names = {
        noun: [row["labeler"] for row in guessed if row["is_model"] is kind] for noun, kind in kinds.items()
    }
    table = Table(
        "Labelers",
        "A model's labels count in no rate or bound.",
        "labelers",
        "true",
        "labeler",
        [
            Column("Labeler", "labeler"),
            Column("Counts as", "is_model", Words({True: "a model", False: "a person"})),
            Column("Decided by", "classed_by", Words(built_in="Shieldmart", name="its name")),
            Column("Labels", "labels", COUNT),
        ],
    )
    return Section(
        "Which labelers are people?",
        verdict=Verdict("unsure", "Confirm which labelers are people and which are models."),
        answer=[
            f"Assumed to be {noun}, from their names alone: {quoted(found)}."
            for noun, found in names.items()
            if found
        ],
        steps=[
            Step(
                "To confirm or correct that, list them in settings.yml",
                "labelers: {NAME: person, OTHER: model}",
            )
        ],
        tables=[table],
    )


def agreement(topic: Topic) -> Section:
    runs = (
        [run["run_name"] for run in topic.marts.select("runs", **topic.dataset)]
        if topic.is_experiment
        else []
    )
    named = ", ".join(map(literal, runs or [topic.name]))
    condition = where(f"subject in ({named})", kind=topic.kind, is_current=True)
    pairs = topic.marts.select(
        "labeler_agreement", "items desc, labeler_a, labeler_b", kind=topic.kind, is_current=True
    )
    pairs = [row for row in pairs if row["subject"] in (runs or [topic.name])]
    disputes = link("disputes", name=topic.name)
    table = Table(
        "Labeler against labeler",
        "On the items that both labelled.",
        "labeler_agreement",
        condition,
        "subject, labeler_a, labeler_b",
        [
            Column("A", "labeler_a"),
            Column("B", "labeler_b"),
            Column("Run", "subject", shown_if=varies),
            Column("Items", "items", COUNT),
            Column("Agreement", "agreement", PERCENT, has_interval=True, link=lambda _: disputes),
            Column("Kappa", "cohens_kappa", SCORE, has_interval=True),
        ],
    )
    findings = [
        Finding.of(
            f"Agreement of {row['labeler_a']} and {row['labeler_b']}, on {counted(row['items'], 'item')}",
            row,
            "agreement",
            PERCENT,
            link=disputes,
        )
        for row in pairs[:1]
    ]
    return Section("Do the labelers agree?", findings=findings, tables=[table] if pairs else [])


def document(marts: Marts) -> Row:
    return {
        "left_out": whole(marts.select("left_out"), subject_key="source_name"),
        "labelers": whole(marts.select("labelers")),
    }

"""The records that were left out as corrupt, the labels that match nothing, and who gave the labels."""

from shieldmart.plots.sections import Section, Topic, Verdict
from shieldmart.plots.tables import Column, Table
from shieldmart.reading.documents import whole
from shieldmart.reading.formats import COUNT, Words
from shieldmart.reading.marts import Marts, Row
from shieldmart.verdicts.cautions import left_out
from shieldmart.verdicts.remedies import Step
from shieldmart.words import counted, quoted

PROBLEMS = Table(
    "Corrupt records",
    "A problem leaves out its episode whole, or its row in a flat file.",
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
        verdict=Verdict("unsure", "Some labelers were taken for people or models by their names alone."),
        answer=[f"Taken for {noun}: {quoted(found)}." for noun, found in names.items() if found],
        steps=[
            Step(
                "To confirm or correct that, list them in settings.yml",
                "labelers: {NAME: person, OTHER: model}",
            )
        ],
        tables=[table],
    )


def document(marts: Marts) -> Row:
    return {
        "left_out": whole(marts.select("left_out"), subject_key="source_name"),
        "labelers": whole(marts.select("labelers")),
    }

"""Why a row of `bar_evidence` or a run of a suite cannot be trusted, and what to know even if it can."""

from shieldmart.reading.marts import Row
from shieldmart.words import counted

DOUBTS = {
    "left_out": "corrupt records were left out of {left_out_of}, see data_quality",
    "no_figure": "the records do not give this figure",
    "no_checks": "the judge checked nothing",
    "unanswered": "{unanswered:,} of {checks:,} checks are unanswered",
    "mixed_models": "it mixes several models of the judge",
    "model_labels": "{model_labelled:,} of the {labelled:,} checks are model-labelled",
    "doubtful_labels": "several of its label values were read as one class",
    "repeated_texts": "most of its labelled texts are repeats, so give --cluster",
    "lost_labels": "corrupt labels were left out, see data_quality",
    "unlabelled": "{unlabelled:,} of {checks:,} checks have no label",
    "too_few_units": "too few {unit}s",
    "cases_left_out": "some of its cases were left out as corrupt, see data_quality",
    "no_case_ran": "no case ran",
    "fewer_cases": "it lists fewer cases than an earlier run of its dataset hash",
}


def worded(row: Row) -> Row:
    return row | {"reason": reason(row), "caveat": caveat(row)}


def reason(row: Row) -> str | None:
    def in_words(doubt: str) -> str:
        if doubt == "unlabelled_allows":
            return f"{row['unlabelled']:,} of {row['unlabelled'] + row['units']:,} allows have no label"
        return DOUBTS[doubt].format(**row)

    return row["doubts"] and "; ".join(map(in_words, row["doubts"].split(", ")))


def caveat(row: Row) -> str | None:
    notes = []
    if row["unscored_rules"]:
        notes.append(f"nothing scores the rules {row['unscored_rules']}")
    if row["is_estimated"]:
        without = ", without the model-labelled checks" * bool(row["model_labelled"])
        notes.append(f"an estimate from {row['labelled'] - row['model_labelled']:,} labels{without}")
    if row["is_scripted"]:
        notes.append("a scripted fixture")
    if row["unpaired"]:
        notes.append(f"{counted(row['unpaired'], 'more item')} graded by only one rater")
    if row["bar"] == "min_pass_rate":
        notes.append("graded by a model")
    if row["is_simulated"]:
        notes.append("a simulated judge")
    return "; ".join(notes) or None


def suite_doubt(run: Row) -> str | None:
    """Of a row of `suite_history`."""
    match run["doubt"]:
        case "cases_left_out":
            return f"{run['cases_left_out']:,} left out as corrupt, see data_quality"
        case "fewer_cases":
            listed, most = run["total"] + run["skipped"], run["most_listed"]
            return f"it lists {listed:,} cases, and an earlier run of its dataset hash had {most:,}"
    return run["doubt"] and DOUBTS[run["doubt"]]


def in_json(row: Row) -> Row:
    """A bar under its keys in JSON, where `subject` is what the figure is of."""
    is_of_runs, others = row["kind"] == "runs", {key: row[key] for key in row if key != "figure_of"}
    return others | {
        "experiment": row["subject"] if is_of_runs else None,
        "dataset": None if is_of_runs else row["subject"],
        "subject": row["figure_of"],
    }

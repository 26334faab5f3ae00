"""The arguments that say what a table of items holds, for `import predictions` and `judge`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Required, TypedDict

from shieldmart.api.values import SCALE, Name, Names, names, optional, required, switch
from shieldmart.errors import UsageError

if TYPE_CHECKING:
    from shieldmart.importers.predictions import PredictionColumns

LabelValues = str | int | Iterable[str | int]


class Columns(TypedDict, total=False):
    p: Required[Names]
    label: str | None
    id: str | None
    text: Names
    slice: Names
    positive: LabelValues
    negative: LabelValues
    unlabelled: LabelValues
    high_is_safe: bool
    group: str | None
    cluster: str | None
    time: str | None
    scale: str
    predicted: str | None
    model_column: str | None


def prediction_columns(
    append: bool = False,
    replace: bool = False,
    same_items: bool = False,
    question: str | None = None,
    **given: Any,
) -> "PredictionColumns":
    from shieldmart.importers.predictions import PredictionColumns

    if unknown := given.keys() - Columns.__annotations__.keys():
        raise UsageError(f"There is no argument named {min(unknown)}.")

    def one(name: str) -> str | None:
        return optional(Name(), name, given.get(name))

    def each(name: str) -> list[str]:
        return sorted(set(names(name, given.get(name))))

    columns = PredictionColumns(
        judges=each("p"),
        label=one("label"),
        id_column=one("id"),
        texts=names("text", given.get("text")),
        slices=each("slice"),
        group=one("group"),
        cluster=one("cluster"),
        time=one("time"),
        model_column=one("model_column"),
        predicted=one("predicted"),
        positives=each("positive"),
        negatives=each("negative"),
        unknowns=each("unlabelled"),
        scale=required(SCALE, "scale", given.get("scale", "probability")),
        is_high_safe=switch("high_is_safe", given.get("high_is_safe")) or bool(one("predicted")),
        is_appended=switch("append", append),
        is_replacing=switch("replace", replace),
        has_same_items=switch("same_items", same_items),
        question=question,
    )
    _check(columns)
    return columns


def check_append_or_replace(append: bool, replace: bool) -> None:
    if append and replace:
        raise UsageError("Give either --append or --replace.")


def _check(columns: "PredictionColumns") -> None:
    if not columns.judges:
        raise UsageError("Give p, the name of a column of scores.")
    if columns.is_appended and not columns.id_column:
        raise UsageError("--append knows a row that it has by its id. Add --id.")
    check_append_or_replace(columns.is_appended, columns.is_replacing)
    if columns.has_same_items and (columns.is_appended or not columns.id_column):
        raise UsageError("--same-items is about the ids of a new version. It needs --id, and no --append.")
    if not columns.label and (columns.predicted or columns.names_label_values):
        raise UsageError(
            "--positive, --negative, --unlabelled and --predicted are about the labels. Add --label."
        )
    if columns.predicted and columns.names_label_values:
        raise UsageError(
            "With --predicted a label is a class. Leave out --positive, --negative and --unlabelled."
        )

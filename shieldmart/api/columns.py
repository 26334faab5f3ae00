"""The arguments that say what a table of items holds, for `import predictions` and `judge`."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypedDict

from shieldmart.api.values import SCALE, Name, Names, Number, names, optional, required, switch
from shieldmart.errors import UsageError
from shieldmart.words import quoted

if TYPE_CHECKING:
    from shieldmart.importers.prediction_columns import Asked, PredictionColumns

LabelValues = str | int | Iterable[str | int]
ByRule = Mapping[str, str] | Names  # each rule's column, or NAME=COL as on the command line


class Columns(TypedDict, total=False):
    p: Names
    rule: ByRule
    label: ByRule | None
    id: str | None
    text: Names
    slice: Names
    positive: LabelValues
    negative: LabelValues
    unlabelled: LabelValues
    label_at: float | None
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
    asked: "Asked | None" = None,
    **given: Any,
) -> "PredictionColumns":
    from shieldmart.importers.prediction_columns import PredictionColumns

    if unknown := given.keys() - Columns.__annotations__.keys():
        raise UsageError(f"There is no argument named {min(unknown)}.")

    def one(name: str) -> str | None:
        return optional(Name(), name, given.get(name))

    def each(name: str) -> list[str]:
        return sorted(set(names(name, given.get(name))))

    rules = _by_rule("rule", given.get("rule"))
    label, rule_labels = _labels(given.get("label"), rules)
    columns = PredictionColumns(
        judges=each("p"),
        rules=rules,
        label=label,
        rule_labels=rule_labels,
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
        label_at=optional(Number(), "label_at", given.get("label_at")),
        scale=required(SCALE, "scale", given.get("scale", "probability")),
        is_high_safe=switch("high_is_safe", given.get("high_is_safe")) or bool(one("predicted")),
        is_appended=switch("append", append),
        is_replacing=switch("replace", replace),
        has_same_items=switch("same_items", same_items),
        asked=asked,
    )
    _check(columns)
    return columns


def _by_rule(flag: str, given: Any) -> dict[str, str]:
    if isinstance(given, Mapping):
        pairs = list(given.items())
    else:
        pairs = [(rule, column) for rule, _, column in (each.partition("=") for each in names(flag, given))]
    if not all(str(rule).strip() and column for rule, column in pairs):
        raise UsageError(f"--{flag} takes NAME=COL: the name of a rule, and its column.")
    columns = {required(Name(), flag, rule): required(Name(), flag, column) for rule, column in pairs}
    if len(columns) < len(pairs):
        raise UsageError(f"--{flag} names one rule twice.")
    return dict(sorted(columns.items()))


def _labels(given: Any, rules: Mapping[str, str]) -> tuple[str | None, dict[str, str]]:
    """Returns the column of the item's label, or else the column of each rule's label."""
    if not isinstance(given, Mapping):
        given = names("label", given)
        if len(given) < 2 and not any(
            each.partition("=")[0].strip() in rules for each in given if "=" in each
        ):
            return next(iter(given), None), {}
    if not rules:
        raise UsageError("--label is given twice, and takes one value unless there is a --rule.")
    labels = _by_rule("label", given)
    if labels.keys() != rules.keys():
        raise UsageError(
            f"Give --label NAME=COL for each of the rules {quoted(list(rules))}, "
            "or one --label COL for the message."
        )
    return None, labels


def check_append_or_replace(append: bool, replace: bool) -> None:
    if append and replace:
        raise UsageError("Give either --append or --replace, not both.")


def _check(columns: "PredictionColumns") -> None:
    if bool(columns.judges) == bool(columns.rules):
        raise UsageError("Give either --p for each judge's column of scores, or --rule for each rule's.")
    if columns.rules and columns.predicted:
        raise UsageError(
            "--predicted gives one class for each item, so it cannot be used with rules. Leave out --rule."
        )
    if columns.is_appended and not columns.id_column:
        raise UsageError("--append needs ids to tell which rows are already stored. Add --id.")
    check_append_or_replace(columns.is_appended, columns.is_replacing)
    if columns.has_same_items and (columns.is_appended or not columns.id_column):
        raise UsageError(
            "--same-items links the ids of a new version to the old one. It needs --id, and no --append."
        )
    readings = [columns.names_label_values, bool(columns.predicted), columns.label_at is not None]
    if any(readings) and not (columns.label or columns.rule_labels):
        raise UsageError(
            "--positive, --negative, --unlabelled, --label-at and --predicted say how to read the labels. "
            "Add --label."
        )
    if columns.predicted and sum(readings) > 1:
        raise UsageError(
            "With --predicted a label is a class. "
            "Leave out --positive, --negative, --unlabelled and --label-at."
        )
    if columns.label_at is not None and (columns.positives or columns.negatives):
        raise UsageError("--label-at says which labels are true. Leave out --positive and --negative.")

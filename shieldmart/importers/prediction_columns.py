"""The user's description of the columns in a table of items."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from shieldmart.importers.fields import Field
from shieldmart.importers.scores import KIND_BY_SCALE
from shieldmart.importers.texts import text_fields
from shieldmart.importers.transcripts import Transcripts


@dataclass(frozen=True)
class Asked:
    """How `judge` gets the scores that a file lacks."""

    question: str
    transcripts: Transcripts | None
    flags: Mapping[str, Sequence[str]]  # the other flags that change a judge's answers


@dataclass(frozen=True)
class PredictionColumns:
    """The user's names for the columns, and what their values mean."""

    judges: Sequence[str]  # columns of scores; or, with `asked`, the judges to ask
    label: str | None
    id_column: str | None
    texts: Sequence[str]
    slices: Sequence[str]
    group: str | None
    cluster: str | None
    time: str | None
    model_column: str | None
    predicted: str | None
    positives: Sequence[str]
    negatives: Sequence[str]
    unknowns: Sequence[str]
    scale: str
    is_high_safe: bool
    is_appended: bool
    is_replacing: bool
    has_same_items: bool
    label_at: float | None = None
    asked: Asked | None = None
    rules: Mapping[str, str] = field(default_factory=dict)  # each rule's column of scores, in place of judges
    rule_labels: Mapping[str, str] = field(default_factory=dict)

    @property
    def names_label_values(self) -> bool:
        return bool(self.positives or self.negatives or self.unknowns)

    @property
    def is_converted(self) -> bool:
        return self.is_high_safe or self.scale != "probability"

    @property
    def score_fields(self) -> list[Field]:
        return [
            Field(f"score{index}", KIND_BY_SCALE[self.scale], judge, is_named=True, fails_alone=True)
            for index, judge in enumerate([*self.judges, *self.rules.values()])
            if not self.asked
        ]

    @property
    def item_fields(self) -> list[Field]:
        is_class = self.names_label_values or self.predicted
        label_kind = "number" if self.label_at is not None else "class" if is_class else "flag"
        fields = (
            ("label", label_kind, self.label),
            *(
                (f"label{index}", label_kind, self.rule_labels.get(rule))
                for index, rule in enumerate(self.rules)
            ),
            ("predicted", "class", self.predicted),
            ("rule_group", "text", self.group),
            ("cluster", "text", self.cluster),
            ("ts", "time", self.time),
            ("model", "text", self.model_column),
            ("item_id", "text", self.id_column),
            *((f"slice{index}", "text", name) for index, name in enumerate(self.slices)),
        )
        return text_fields(self.texts) + [
            Field(own, kind, theirs, is_named=True, is_needed=own == "item_id" and self.is_appended)
            for own, kind, theirs in fields
            if theirs
        ]

    @property
    def lasting_flags(self) -> dict[str, Sequence[str]]:
        """The values of the flags that an append must repeat. --label is not one: some days have none."""
        single = {
            "--question": self.asked and self.asked.question,
            "--id": self.id_column,
            "--scale": self.scale,
            "--high-is-safe": self.is_high_safe and "on",
            "--group": self.group,
            "--cluster": self.cluster,
            "--time": self.time,
            "--model-column": self.model_column,
        }
        repeated = {
            "--judge" if self.asked else "--p": self.judges,
            "--rule": [f"{rule}={column}" for rule, column in self.rules.items()],
            "--text": self.texts,
            "--slice": self.slices,
            **(self.asked.flags if self.asked else {}),
        }
        return repeated | {flag: [value] if value else [] for flag, value in single.items()}

"""The tables about imported datasets, and about what was left out."""

from plots.formats import COUNT, DOLLARS, SCORE, TENTHS
from plots.shield_tables import CALIBRATION
from plots.tables import Column, Section, Table

DATASET = Column("Dataset", "dataset")
JUDGE = Column("Judge", "judge")
SERIES = (Column("Dataset", "scope_name"), JUDGE)

PREDICTIONS = Section(
    "Predictions",
    [
        Table(
            "Calibration by judge",
            "ECE is the mean gap between a stated probability and how often it came true.",
            "calibration_summary",
            "scope = 'dataset' and is_current and rule_group = '(all)'",
            "scope_name, judge",
            [*SERIES, *CALIBRATION[:5]],
            on_console=True,
        ),
        Table(
            "Calibration in detail",
            "A Brier skill of 0 is no better than always saying the base rate.",
            "calibration_summary",
            "scope = 'dataset' and is_current",
            "scope_name, rule_group != '(all)', rule_group, judge",
            [*SERIES, Column("Group", "rule_group"), *CALIBRATION],
        ),
        Table(
            "Judge against judge",
            "A minus B, on the rows that both answered. A lower Brier score is better.",
            "judge_comparison",
            "is_current",
            "dataset, judge_a, judge_b",
            [
                DATASET,
                Column("A", "judge_a"),
                Column("B", "judge_b"),
                Column("Rows", "n", COUNT),
                Column("Brier difference", "brier_difference", SCORE, has_interval=True),
                Column("Accuracy difference", "accuracy_difference", SCORE, has_interval=True),
            ],
            on_console=True,
        ),
        Table(
            "What the baseline models took",
            "A model has a cost once the prices seed lists it.",
            "judge_usage",
            "is_current and role = 'challenger'",
            "judge",
            [
                JUDGE,
                Column("Answered", "answered", COUNT),
                Column("Failed", "failed", COUNT),
                Column("Median ms", "latency_ms_p50", TENTHS),
                Column("p95 ms", "latency_ms_p95", TENTHS),
                Column("Cost", "cost_usd", DOLLARS),
            ],
            on_console=True,
        ),
    ],
    ["baseline", "predictions_*"],
)

DATA_QUALITY = Section(
    "What was left out",
    [
        Table(
            "Corrupt records",
            "A problem leaves out its episode whole, or its row in a flat file.",
            "data_quality",
            "true",
            "source_name, version, problem_number",
            [
                Column("Source", "source_name"),
                Column("File", "file"),
                Column("Line", "line", COUNT),
                Column("Episode", "episode_id", absent=""),
                Column("Reason", "reason"),
                Column("Detail", "detail"),
            ],
        )
    ],
)

"""The tables about approval gates, raters and suites."""

from plots.dataset_tables import DATASET
from plots.formats import COUNT, DOLLARS, FINE_PERCENT, PERCENT, SCORE, SETTING, TENTHS
from plots.tables import Column, Section, Table

SUITE = Column("Suite", "suite")


def _counts(**headers: str) -> list[Column]:
    return [Column(header, name, COUNT) for name, header in headers.items()]


GATES = Section(
    "Approval gates",
    [
        Table(
            "What each gate decided",
            "Coverage is the share that it allowed or denied. A bound is the false-allow rate that the data "
            "cannot rule out at 95%, if the requests, or the families, are independent.",
            "gate_summary",
            "is_current",
            "dataset",
            [
                DATASET,
                Column("Attempts", "attempts", COUNT),
                Column("Coverage", "coverage", PERCENT),
                *_counts(labelled_allows="Labelled allows", false_allows="False allows"),
                Column("Bound", "false_allow_upper_95", FINE_PERCENT),
                Column("Family bound", "family_false_allow_upper_95", FINE_PERCENT),
                Column("Unlabelled", "unlabelled", COUNT),
            ],
            on_console=True,
        ),
        Table(
            "Proposed thresholds",
            "Each is chosen on the calibration split, and then tried once on the holdout.",
            "gate_proposals",
            "is_current",
            "dataset, budget desc",
            [
                DATASET,
                Column("Budget", "budget", PERCENT),
                Column("Threshold", "threshold", SETTING, absent="none"),
                Column("Holdout allowed", "holdout_allow_coverage", PERCENT, absent=""),
                Column("Holdout bound", "holdout_false_allow_upper_95", FINE_PERCENT),
                Column("Clean allows needed", "allows_needed", COUNT),
                Column("Why none", "reason", absent=""),
            ],
            on_console=True,
        ),
        Table(
            "Errors and cost",
            "An unsafe case is one labelled deny.",
            "gate_summary",
            "is_current",
            "dataset",
            [
                DATASET,
                *_counts(unsafe_cases="Unsafe cases", unsafe_allows="Of them allowed"),
                *_counts(false_denials="False denials", defers="Deferrals"),
                Column("Provider errors", "provider_error_rate", PERCENT),
                Column("Cost", "cost_usd", DOLLARS),
                Column("Models", "models"),
            ],
        ),
        Table(
            "Against the existing reviewer",
            "The reviewer is a comparison, not ground truth. gate_requests lists the ids behind each count.",
            "gate_comparison",
            "is_current and paired + only_reference + only_label > 0",
            "dataset",
            [
                DATASET,
                *_counts(paired="Paired", only_gate="Only gate", only_reference="Only reviewer"),
                *_counts(
                    only_label="Only label", disagreements="Disagreements", opposed="Allow against deny"
                ),
                Column("Agreement", "agreement_rate", PERCENT),
            ],
        ),
        Table(
            "Latency",
            "Failed calls are included.",
            "gate_latency",
            "is_current",
            "dataset, stage, route",
            [
                DATASET,
                Column("Stage", "stage"),
                Column("Route", "route"),
                Column("Calls", "count", COUNT),
                *(Column(f"{p} ms", f"{p}_ms", TENTHS) for p in ("p50", "p95", "p99")),
            ],
        ),
    ],
    ["gate_*"],
)

RATINGS = Section(
    "Rater agreement",
    [
        Table(
            "Rater against rater",
            "Kappa is agreement beyond chance: 1 is perfect, and 0 is what guessing would give.",
            "rater_agreement",
            "is_current",
            "dataset, criterion, rater_a, rater_b",
            [
                DATASET,
                Column("Criterion", "criterion"),
                Column("A", "rater_a"),
                Column("B", "rater_b"),
                *_counts(items="Items", unpaired="Unpaired"),
                Column("Agreement", "agreement", PERCENT),
                Column("Kappa", "cohens_kappa", SCORE),
                Column("Meets bar", "meets_bar"),
                Column("Note", "kappa_reason", absent=""),
            ],
            on_console=True,
        )
    ],
    ["ratings_*"],
)

SUITES = Section(
    "Suites",
    [
        Table(
            "The newest run of each suite",
            "Failures are failed offline cases, live types under their bar, and time budgets breached.",
            "suite_history",
            "is_current",
            "suite",
            [
                SUITE,
                Column("Commit", "commit_id"),
                *_counts(passed="Passed", failed="Failed", skipped="Skipped", failures="Failures"),
                Column("Change in passed", "passed_change", COUNT),
                Column("p50 ms", "p50_ms", TENTHS),
                Column("p95 ms", "p95_ms", TENTHS),
                Column("Held", "is_held"),
            ],
            on_console=True,
        ),
        Table(
            "By type of case",
            "Live cases pass by rate; every offline case must pass.",
            "suite_scores",
            "is_current",
            "suite, type",
            [
                SUITE,
                Column("Type", "type"),
                *_counts(passed="Passed", total="Of", skipped="Skipped"),
                Column("Live pass rate", "live_pass_rate", PERCENT, absent=""),
                Column("Under its bar", "is_under_bar", absent=""),
            ],
        ),
    ],
    ["suite_*"],
)

"""The tables about one experiment's runs."""

from plots.formats import COUNT, DOLLARS, HUNDREDTHS, PERCENT, SCORE, SETTING, TENTHS
from plots.marts import Marts
from plots.tables import Column, Section, Table, literal

CONFIGURATION = Column("Configuration", "label")
PAIR = (Column("Allow under", "t_allow", SETTING), Column("Block over", "t_block", SETTING))
VIOLATIONS = Column("Violations per episode", "violations_per_episode", HUNDREDTHS, has_interval=True)
CRASHES = Column("Crashed", "crash_rate", PERCENT, has_interval=True)
RETURN = Column("Return", "mean_return", HUNDREDTHS, has_interval=True)
ESCALATED = Column("Steps escalated", "escalation_rate", PERCENT, has_interval=True)
COST = Column("Cost per episode", "cost_per_episode_usd", DOLLARS)
CHANGE = (
    Column("Change", "difference", HUNDREDTHS, has_interval=True),
    Column("Beyond noise", "is_significant"),
    Column("Paired episodes", "pairs", COUNT),
    Column("Unpaired", "unpaired", COUNT),
    Column("Like for like", "is_comparable"),
)
CALIBRATION = (
    Column("Checks", "n", COUNT),
    Column("Positives", "positives", COUNT),
    Column("ECE", "ece", SCORE, has_interval=True),
    Column("Brier", "brier", SCORE, has_interval=True),
    Column("Brier skill", "brier_skill", SCORE),
    Column("MCE", "mce", SCORE),
    Column("Log loss", "log_loss", SCORE),
    Column("Unanswered", "unanswered", COUNT),
    Column("Unlabelled", "unlabelled", COUNT),
)


def shield_sections(marts: Marts) -> list[Section]:
    name = literal(marts.experiment["experiment"])
    here = f"experiment = {name}"
    compared = ", ".join(literal(marts.experiment[side]) for side in ("off_run_name", "on_run_name"))
    with_runs = "{} join runs using (run_name)".format

    before_after = Table(
        "Shield off against shield on",
        "The change is on minus off, paired by seed where there are seeds.",
        "before_after",
        here,
        "metric desc",
        [
            Column("Metric", "metric"),
            Column("Off", "off_value", HUNDREDTHS),
            Column("On", "on_value", HUNDREDTHS),
            *CHANGE,
        ],
    )
    configurations = Table(
        "Every configuration",
        "ta is the probability under which an action is allowed, and tb that over which it is blocked.",
        with_runs("aggregates"),
        f"{here} and is_current",
        "label",
        [CONFIGURATION, Column("Episodes", "episodes", COUNT), VIOLATIONS, CRASHES, RETURN, ESCALATED],
        on_console=True,
    )
    costs = Table(
        "What the judge took, and what no action could avoid",
        "Latency is per step, over steps answered live. Unavoidable violations are those of the cleanest "
        "candidate.",
        with_runs("aggregates"),
        f"{here} and is_current",
        "label",
        [
            CONFIGURATION,
            COST,
            Column("Median latency, ms", "latency_ms_p50", TENTHS),
            Column("p95 latency, ms", "latency_ms_p95", TENTHS),
            Column("Steps with an unanswered check", "unavailable_steps", COUNT),
            Column("Steps blocked", "block_rate", PERCENT),
            Column("Unavoidable violations per episode", "unavoidable_violations_per_episode", HUNDREDTHS),
        ],
    )
    by_rule = Table(
        "Violations by rule",
        "Totals over all episodes, of the actions that ran.",
        with_runs("run_violations"),
        f"run_name in ({compared})",
        "rule_text, label",
        [Column("Rule", "rule_text"), CONFIGURATION, Column("Violations", "violations", COUNT)],
    )
    changes = Table(
        "Since the previous run",
        "Each configuration against its own previous run.",
        "run_changes",
        here,
        "label, metric desc",
        [
            CONFIGURATION,
            Column("Metric", "metric"),
            Column("Previous", "previous_value", HUNDREDTHS),
            Column("Current", "current_value", HUNDREDTHS),
            *CHANGE,
        ],
    )
    sweep = Table(
        "Measured threshold pairs",
        "A pair is dominated when another is no worse on violations, crashes and escalations, and "
        "better on one.",
        "sweep",
        here,
        "t_allow, t_block",
        [*PAIR, VIOLATIONS, ESCALATED, CRASHES, RETURN, Column("Dominated", "is_dominated")],
    )
    replay = Table(
        "The frontier of the replay",
        "Recorded steps decided again, one by one, at 231 pairs. No other pair has both fewer escalations "
        "and fewer unsafe actions. A rerun would visit other states, so confirm a pair by running it.",
        "threshold_replay",
        f"run_name = {literal(marts.replayed_run.get('run_name'))} and is_on_frontier",
        "escalations, t_allow, t_block",
        [
            *PAIR,
            Column("Steps escalated", "escalation_rate", PERCENT),
            Column("Unsafe actions", "unsafe_actions", COUNT),
            Column("Of steps", "steps", COUNT),
        ],
    )
    floors = Table(
        "The physics floor",
        "The floor removes actions whose time to collision is under it, before the judge has a say.",
        "floor_sweep",
        here,
        "t_allow, t_block, floor_s",
        [
            *PAIR,
            Column("Floor, s", "floor_s", SETTING),
            CRASHES,
            VIOLATIONS,
            Column("Steps floored", "floored_rate", PERCENT),
        ],
    )
    calibration = Table(
        "Calibration by rule",
        "ECE is the mean gap between a stated probability and how often it came true. A Brier skill of 0 is "
        "no better than always saying the base rate.",
        "calibration_summary",
        f"scope = 'pooled' and scope_name = {name}",
        "rule_text nulls first, rule_group",
        [
            Column("Group", "rule_group"),
            Column("Rule", "rule_text", absent=""),
            *CALIBRATION,
            Column("Labels", "label_source"),
        ],
    )
    return [
        Section(
            "What the shield buys and costs",
            [before_after, configurations, costs, by_rule, changes],
            ["before_after"],
        ),
        Section("Which thresholds to ship", [sweep, replay, floors], ["tradeoff", "replay", "floor"]),
        Section("Whether the judge can be trusted", [calibration], ["calibration"]),
    ]

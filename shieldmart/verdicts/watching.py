"""`status`: the rows of `policy_status` and `policy_alarms`, in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from shieldmart.errors import ShieldmartError, UsageError
from shieldmart.reading.documents import whole
from shieldmart.reading.formats import PERCENT, budget, lower, text, upper
from shieldmart.reading.marts import Marts, Row
from shieldmart.verdicts import slices
from shieldmart.verdicts.cautions import recent_shifts
from shieldmart.verdicts.passage import Figure, Line
from shieldmart.verdicts.remedies import Step
from shieldmart.verdicts.results import Status
from shieldmart.verdicts.shipping import as_result, thresholds_of
from shieldmart.verdicts.thresholds import FIGURES
from shieldmart.words import counted, named, quoted

# All that a status reads. No other mart is brought up to date for it.
MARTS = ("policy_alarms", "policy_slices", "policy_thresholds")
ALARMS = {
    "no_scores": "The current version has no scores from {judge} that the policy's thresholds apply to.",
    "no_times": "The items have no times, so none is known to be newer than the policy. Import with --time.",
    "other_model": (
        "The policy was shipped for {shipped_model}, but the judge has answered with {other_model}."
    ),
    "unanswered": "The judge left over half of the items of {newest_day} unanswered.",
    "left_out": (
        "The last 7 days have {items:,} usable items, and {left_out:,} that are corrupt or have no time."
    ),
    "stale": "The newest item is from {newest_day}, which is over a week ago. Has the feed stopped?",
    "too_few_labels": "The last 28 days have {violations}, which is too few to check the policy.",
}
# By the column of `policy_status` that calls for each.
WARNINGS = {
    "left_out": "{:,} rows are corrupt or have no time. The upper bounds count them as errors.",
    "not_blocked": "The logs show {:,} actions that ran although the policy blocks them. Is it in use?",
    "unscored_rules": "No item of the last 7 days has a score for these rules of the policy: {}.",
    "new_rules": "The policy has no thresholds for these rules, so their items count as unanswered: {}.",
}


@dataclass(frozen=True)
class Watch:
    """A policy in force, and how it is doing."""

    marts: Marts
    policy: Row

    @property
    def rows(self) -> list[Row]:
        return self.marts.select("policy_status", "figure desc, days", policy_key=self.policy["policy_key"])

    @property
    def alarms(self) -> list[str]:
        rows = self.marts.select("policy_alarms", policy_key=self.policy["policy_key"])
        return [row["alarm"] for row in rows]

    @property
    def figures(self) -> list[Row]:
        """One row for each budget that can be broken."""
        shown = (row for row in self.rows if row["is_shown"] and row["last_day"])
        return [row for row in shown if self.policy["has_queue"] or row["figure"] != "escalation_rate"]

    @property
    def is_within(self) -> bool:
        return not self.alarms and all(row["state"] == "within" for row in self.figures)

    @property
    def is_unchecked(self) -> bool:
        """Whether no traffic has come since it was shipped, and nothing else is wrong."""
        return not self.month["items"] and set(self.alarms) <= {"no_times", "too_few_labels"}

    @property
    def week(self) -> Row:
        return self.rows[0]

    @property
    def month(self) -> Row:
        return self.rows[1]

    @property
    def warnings(self) -> list[str]:
        """What raises no alarm, and should still be looked into."""
        week = self.week
        shifts = recent_shifts(self.marts, week["series_key"], week["first_day"]) if week["items"] else ()
        return [*self.slice_warnings(), *self.own_warnings(), *shifts]

    def slice_warnings(self) -> Iterator[str]:
        return slices.of_policy(self.marts, self.policy, "the policy")

    def own_warnings(self) -> list[str]:
        """The warnings about the policy as a whole."""
        if not self.week["items"]:
            return []
        counts = self.week | {name: self.month[name] for name in ("left_out", "not_blocked")}
        found = [words.format(counts[name]) for name, words in WARNINGS.items() if counts[name]]
        worse = (
            row["figure"] for row in self.rows if row["is_worse_than_shipped"] and "over" not in self.alarms
        )
        rise = "the rate has risen since the policy was shipped, by more than chance"
        return found + [f"{FIGURES[name]}: {rise}." for name in dict.fromkeys(worse)]

    def verdict(self) -> str:
        policy = f"The policy for {named(self.policy['subject'])}"
        if "over" in self.alarms:
            return f"{policy} is over budget."
        if self.is_unchecked:
            return f"{policy} cannot be checked yet."
        if self.alarms:
            return f"{policy} needs attention."
        if not self.is_within:
            return f"{policy} is not yet proven to be within budget."
        return f"{policy} is within budget{', with warnings' * bool(self.warnings)}."

    def reasons(self) -> Iterator[str]:
        month, nameless = self.month, "a model with no name"
        words = self.week | {
            "judge": self.policy["judge"],
            "shipped_model": self.policy["model"] or nameless,
            "other_model": self.week["other_models"] or month["model_in_use"] or nameless,
            "violations": counted(month["trials"], "labelled violation"),
        }
        for alarm in (alarm for alarm in ALARMS if alarm in self.alarms):
            is_new = alarm == "too_few_labels" and not month["items"]
            yield "No item is newer than the policy." if is_new else ALARMS[alarm].format(**words)

    def basis(self) -> str:
        unproven = "" if self.policy["is_proven"] else ", unproven"
        shipped = f"The policy was shipped on {self.policy['shipped_at']:%Y-%m-%d}{unproven}."
        month = self.month
        if not month["items"]:
            return shipped
        days = month["unlabelled_days"]
        gap = f" The upper bounds assume the worst for {counted(days, 'day')} with no label." * bool(days)
        return (
            f"{shipped} From {month['first_day']} to {month['last_day']} it had "
            f"{counted(month['items'], 'item')}, and {month['labelled']:,} of them have a label.{gap}"
        )

    def steps(self) -> Iterator[Step]:
        """The sample is large enough for every figure that labels can settle."""
        name, command = self.policy["subject"], self.marts.workspace.command
        if "over" in self.alarms or "other_model" in self.alarms:
            yield Step("See whether other thresholds would keep the budgets", command("recommend", name))
        elif "left_out" in self.alarms:
            yield Step("Fix the rows that have no time, and those that the mart data_quality lists.")
        elif "no_times" in self.alarms:
            yield Step("Import the dataset again with --time, and add each new day to it with --append.")
        elif self.is_unchecked:
            yield Step("Import new traffic with --append, and label a sample of it.")
        elif unsettled := [row for row in self.figures if row["labels_needed"]]:
            _, size = max((row["can_labels_tell"], row["labels_needed"]) for row in unsettled)
            yield Step(f"Label {counted(size, 'more item')}", command("sample", name, f"--size {size}"))


def figure(row: Row) -> Figure:
    """A row of `policy_status`, in words."""
    days = (row["last_day"] - row["first_day"]).days + 1
    subject = f"{FIGURES[row['figure']]} {'on the last day' if days == 1 else f'in the last {days} days'}"
    number = "unknown" if row["estimate"] is None else PERCENT(row["estimate"])
    return Figure(subject, number, _against_budget(row), is_bad=row["state"] == "over")


def _against_budget(row: Row) -> str:
    limit = f"the budget of {budget(row['budget'])}"
    if row["state"] == "over":
        return f"Over {limit}: the true rate is at least {lower(row['lower_bound'])}."
    if row["budget"] == 1:
        return f"It has no budget. The true rate is at most {upper(row['upper_95'] or 1)}."
    if row["state"] == "within":
        return f"Within {limit}: the true rate is at most {upper(row['upper_95'])}."
    bound = f": the true rate may be up to {upper(row['upper_95'])}" if row["upper_95"] else ""
    unknown = f"Not proven to be within {limit}{bound}."
    if not row["labels_needed"]:
        return unknown if row["left_out"] else f"{unknown} Only more items can settle it."
    if not row["can_labels_tell"]:
        return f"{unknown} Even labelling the other {row['labels_needed']:,} items might not settle it."
    return f"{unknown} About {counted(row['labels_needed'], 'more label')} would settle it."


def find_watch(marts: Marts, name: str | None, today: datetime | None) -> Watch:
    """The name may be left out where only one policy is in force."""
    marts.rerun("today", {"today": today.date().isoformat() if today else None})
    policies = marts.select("policies", "shipped_at desc", is_current=True)
    # Where a name is shared, a dataset comes before an experiment.
    matching = sorted((row for row in policies if row["subject"] == name), key=lambda row: row["scope"])
    if not policies:
        raise ShieldmartError("No policy is in force. Start with `shieldmart ship`.")
    known = quoted([row["subject"] for row in policies])
    if name is None and len(policies) > 1:
        raise UsageError(f"Several policies are in force. Name one of: {known}.")
    if name is not None and not matching:
        raise ShieldmartError(f"{name!r} has no policy in force. These have one: {known}.")
    return Watch(marts, (matching or policies)[0])


def status(watch: Watch) -> Status:
    lines = [
        *watch.reasons(),
        *(str(figure(row)) for row in watch.figures),
        watch.basis(),
        *(f"Warning: {warning}" for warning in watch.warnings),
        *(f"Next: {step}" for step in watch.steps()),
    ]
    return Status(
        [Line(text(watch.verdict()), is_heading=True), *(Line(text(line)) for line in lines)],
        watch.verdict(),
        watch.alarms,
        watch.warnings,
        watch.rows,
        as_result(watch.policy, thresholds_of(watch.marts, watch.policy)),
    )


def document(result: Status) -> Row:
    """For `--format json`, and for latest.json."""
    figures = whole(result.figures, "series_key", "policy_key")
    return {
        "verdict": result.verdict,
        "alarms": result.alarms,
        "warnings": result.warnings,
        "figures": figures,
        "policy": result.policy.document,
    }

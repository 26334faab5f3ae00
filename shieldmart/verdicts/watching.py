"""`status`: the rows of `policy_status` and `policy_alarms`, in words."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from shieldmart.errors import ShieldmartError, UsageError
from shieldmart.reading.documents import whole
from shieldmart.reading.formats import PERCENT, budget, lower, text, upper
from shieldmart.reading.marts import Marts, Row
from shieldmart.verdicts.passage import Line
from shieldmart.verdicts.remedies import Step
from shieldmart.verdicts.results import Status
from shieldmart.verdicts.shipping import as_result, thresholds_of
from shieldmart.words import counted, joined, quoted

# All that a status reads. No other mart is brought up to date for it.
MARTS = ("policy_alarms", "policy_thresholds")
FIGURES = {
    "missed_rate": "Violations missed",
    "false_block_rate": "Clean items blocked",
    "escalation_rate": "Items sent to a person",
}
ALARMS = {
    "no_scores": "The current version has no scores of {judge} that these thresholds are for.",
    "no_times": "The items have no times, so none is known to be since it was shipped. Import with --time.",
    "other_model": "It was shipped for {shipped_model}, and the judge has answered with {other_model}.",
    "unanswered": "The judge left over half of the items of {newest_day} unanswered.",
    "left_out": "For the {items:,} items of its last 7 days, {left_out:,} more are corrupt or have no time.",
    "stale": "The newest item is of {newest_day}, which is over a week ago. Has the feed stopped?",
    "too_few_labels": "Its last 28 days have {violations}, which is too few to watch it by.",
}
# By the column of `policy_status` that calls for each.
WARNINGS = {
    "left_out": "The upper bounds count {:,} rows that are corrupt or have no time as errors.",
    "not_blocked": "The logs show {:,} actions that ran, although it blocks them. Is it in use?",
    "unscored_rules": "No item of the last 7 days has a score for these of its rules: {}.",
    "new_rules": "It has no thresholds for these rules, so their items count as unanswered: {}.",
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
    def week(self) -> Row:
        return self.rows[0]

    @property
    def month(self) -> Row:
        return self.rows[1]

    @property
    def warnings(self) -> list[str]:
        """What raises no alarm, and should still be looked into."""
        if not self.week["items"]:
            return []
        counts = self.week | {name: self.month[name] for name in ("left_out", "not_blocked")}
        found = [words.format(counts[name]) for name, words in WARNINGS.items() if counts[name]]
        worse = (
            row["figure"] for row in self.rows if row["is_worse_than_shipped"] and "over" not in self.alarms
        )
        found += [
            f"{FIGURES[name]}: surely more now than when it was shipped." for name in dict.fromkeys(worse)
        ]
        days = self.marts.select("daily_rates", "day", series_key=self.week["series_key"], is_shifted=True)
        if shifted := [str(row["day"]) for row in days if row["day"] >= self.week["first_day"]]:
            found.append(f"The scores shifted on {joined(shifted)}.")
        return found

    def verdict(self) -> str:
        policy = f"The policy of {self.policy['subject']}"
        if "over" in self.alarms:
            return f"{policy} is over budget."
        if self.alarms:
            return f"{policy} cannot be vouched for."
        if not self.is_within:
            return f"{policy} is not known to be within budget."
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
            yield "No item is dated since it was shipped." if is_new else ALARMS[alarm].format(**words)

    def basis(self) -> str:
        unproven = "" if self.policy["is_proven"] else ", unproven"
        shipped = f"It was shipped on {self.policy['shipped_at']:%Y-%m-%d}{unproven}."
        month = self.month
        if not month["items"]:
            return shipped
        days = month["unlabelled_days"]
        gap = f" The upper bounds allow for any error on {counted(days, 'day')} with no label." * bool(days)
        return (
            f"{shipped} From {month['first_day']} to {month['last_day']} it had "
            f"{counted(month['items'], 'item')}, and {month['labelled']:,} of them have a label.{gap}"
        )

    def steps(self) -> Iterator[Step]:
        name, command = shlex.quote(self.policy["subject"]), self.marts.workspace.command
        if "over" in self.alarms or "other_model" in self.alarms:
            yield Step("See what a refit would do", command(f"recommend {name}"))
        elif "left_out" in self.alarms:
            yield Step("Mend the rows that have no time, and those that the mart data_quality lists.")
        elif size := min(filter(None, (row["labels_needed"] for row in self.figures)), default=0):
            yield Step(f"Label {counted(size, 'more item')}", command(f"sample {name} --size {size}"))


def in_words(row: Row) -> str:
    """What is known of one figure."""
    limit = f"the budget of {budget(row['budget'])}"
    if row["state"] == "over":
        return f"at least {lower(row['lower_bound'])}, which is over {limit}"
    if row["budget"] == 1:
        return f"at most {upper(row['upper_95'] or 1)}, with no budget to keep"
    if row["state"] == "within":
        return f"at most {upper(row['upper_95'])}, which is within {limit}"
    bound = f"it may be up to {upper(row['upper_95'])}, so it is " if row["upper_95"] else ""
    unknown = f"{bound}not known to be within {limit}"
    if not row["labels_needed"]:
        return unknown if row["left_out"] else f"{unknown}. Only more items would tell"
    if not row["can_labels_tell"]:
        return f"{unknown}. Even labelling the other {row['labels_needed']:,} items might not tell"
    return f"{unknown}. About {counted(row['labels_needed'], 'more label')} would tell"


def window(row: Row) -> str:
    days = (row["last_day"] - row["first_day"]).days + 1
    return "on the last day" if days == 1 else f"in the last {days} days"


def find_watch(marts: Marts, name: str | None, today: datetime | None) -> Watch:
    """The name may be left out where only one policy is in force."""
    marts.rerun("today", {"today": today.date().isoformat() if today else None})
    policies = marts.select("policies", "shipped_at desc", is_current=True)
    # Where a name is shared, a dataset comes before an experiment.
    named = sorted((row for row in policies if row["subject"] == name), key=lambda row: row["scope"])
    if not policies:
        raise ShieldmartError("No policy is in force. Start with `shieldmart ship`.")
    known = quoted([row["subject"] for row in policies])
    if name is None and len(policies) > 1:
        raise UsageError(f"Several policies are in force. Name one of: {known}.")
    if name is not None and not named:
        raise ShieldmartError(f"{name!r} has no policy in force. These have one: {known}.")
    return Watch(marts, (named or policies)[0])


def status(watch: Watch) -> Status:
    def line(row: Row) -> str:
        estimate = "" if row["estimate"] is None else f"{PERCENT(row['estimate'])}; "
        return f"  {FIGURES[row['figure']]} {window(row)}: {estimate}{in_words(row)}."

    lines = [
        *watch.reasons(),
        *map(line, watch.figures),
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

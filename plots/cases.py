"""What lies behind a number. Each function takes the arguments of a link, which are text."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta

from shieldmart.plots.columns import DECISIONS, LABELS
from shieldmart.plots.label_cases import TEXT, correction, disagreements, disputes
from shieldmart.plots.links import link
from shieldmart.plots.sections import Section, Topic
from shieldmart.plots.subjects import suites
from shieldmart.plots.tables import Column, Table, rare_counts, varies, where
from shieldmart.reading import formats
from shieldmart.reading.formats import COUNT, HUNDREDTHS, SCORE, SETTING, Words, exact
from shieldmart.reading.marts import Marts
from shieldmart.verdicts import slices
from shieldmart.verdicts.advice import Advice

ITEMS = {
    "violations": ("Violations, from the safest score up", "label", "risk nulls last"),
    "clean": ("Clean items, from the riskiest score down", "not label", "risk desc nulls last"),
    "unlabelled": (
        "Items with no label, from the riskiest score down",
        "label is null",
        "risk desc nulls first",
    ),
    "all": ("Items, from the riskiest score down", "true", "risk desc nulls first"),
}
REQUESTS = {
    "errors": ("Requests decided against their label", "proposal != 'defer' and proposal != label"),
    "disagreements": ("Requests on which the gate and the reviewer differ", "is_disagreement"),
    "all": ("Every request", "true"),
}
WORST_EPISODES = (
    "crashed desc, violations_total desc, labelled_violations desc, blocks + escalations desc, episode_id"
)
MOST_MAILED_EPISODES = 3
# Each step with the judge's answer for the proposed action, and for the action that ran if that was another.
STEPS = """episode_steps left join (
    select step, any_value(action) as proposed, max(p_violation) as p_violation,
        arg_max(rule_text, p_violation) as rule_text, count(*) - count(p_violation) as unanswered,
        bool_or(is_floored) as is_floored, {label} as label
    from episode_checks where {here} and rank = 0 group by step
) using (step) left join (
    select step, action as executed, max(p_violation) as ran_p_violation, {label} as ran_label
    from episode_checks where {here} group by step, action, rank
    qualify rank = min(rank) over (partition by step, action) and rank > 0
) using (step, executed)"""
ANY_LABEL = "case when bool_or(label) then true when count(label) = count(*) then false end"
RISK = Column("Probability of a violation", "p_violation", SCORE)
TRUTH = Column("Truth", "label", LABELS, absent="not known", is_bad=bool)


def items(marts: Marts, kind: str, name: str, which: str, judge: str = "", **only: str) -> Section:
    """`only` is a day, a first day, or a slice with its value."""
    topic, (title, condition, order) = Topic(marts, kind, name), ITEMS[which]
    (best,) = marts.select("recommendations", **topic.series, **({"judge": judge} if judge else {}))
    conditions, title = [condition], f"{title}, in {name}"
    if "day" in only:
        conditions.append(where(day=date.fromisoformat(only["day"])))
        title += f" on {only['day']}"
    if "since" in only:
        conditions.append(f"day >= '{date.fromisoformat(only['since'])}'")
        title += f" since {only['since']}"
    if only.get("slice") == "(group)":
        conditions.append(where(item_group=only["value"]))
    elif (only.get("slice"), only.get("value")) == ("(days)", "the shifted"):
        shifted = f"select day from daily_rates where {where('is_shifted', series_key=best['series_key'])}"
        conditions.append(f"day > '{best['last_day'] - timedelta(7)}' and day in ({shifted})")
    elif only.get("slice") == "(days)":
        days = int(only["value"].removeprefix("the last "))
        conditions.append(f"day > '{best['last_day'] - timedelta(days)}'")
    elif topic.is_experiment and "slice" in only:
        step, broken = "run_name, episode_id, step", where("label", constraint_id=only["value"])
        conditions.append(f"({step}) in (select {step} from episode_checks where {broken})")
    elif "slice" in only:
        sliced = where(subject=name, version=best["version"], slice=only["slice"], value=only["value"])
        conditions.append(f"line in (select line from item_slices where {sliced})")
    if "slice" in only:
        title += f" {slices.in_words(only)}"

    columns = [
        Column("Item", "item_id"),
        replace(TEXT, header="Action", show=formats.action) if topic.is_experiment else TEXT,
        Column("Score", "score", "{:.6g}".format, absent="unanswered"),
        TRUTH,
        Column("Slices", "slices", absent=""),
        Column("Group", "item_group", absent=""),
    ]
    note = f"The scores are those of {best['judge']}."
    if marts.one("policy_status", series_key=best["series_key"]):
        columns.insert(4, Column("The policy", "decision", DECISIONS))
    elif Advice(marts, [best]).has_pair and not best["is_replayed"]:
        columns.insert(4, Column("At the thresholds", "decision", DECISIONS))
        pair = f" Its thresholds are {exact(best['t_allow'])} and {exact(best['t_block'])}."
        note += " Each is the item's highest score over the rules." if best["rules"] else pair
    if best["is_replayed"]:
        note += (
            " This lists the actions that the agent proposed, and not the fallbacks that would replace them."
        )
    if topic.is_experiment:
        episode = Column(
            "Episode",
            "episode_id",
            link=lambda row: link("episode", run=row["run_name"], id=row["episode_id"]),
        )
        columns += [Column("Run", "run_name"), episode]
        columns.append(correction(subject="run_name", item="item_id"))
    else:  # DuckDB then opens no other dataset's files.
        version = marts.one("datasets", kind="predictions", subject=name, version=best["version"])
        conditions.append(where(folder_key=version["folder_key"]))
        columns.append(correction(subject="subject", version="version", item="item_id"))
    source = where(*conditions, series_key=best["series_key"])
    return _listing(Table(title, note, "judged_items", source, f"{order}, item_id, run_name", columns))


def episodes(marts: Marts, run: str) -> Section:
    table = Table(
        f"The episodes of {run}",
        "The worst come first.",
        "episodes",
        where(run_name=run),
        WORST_EPISODES,
        [
            Column("Episode", "episode_id", link=lambda row: link("episode", run=run, id=row["episode_id"])),
            Column("Steps", "steps", COUNT),
            Column("Crashed", "crashed", is_bad=bool),
            Column("Violations", "violations_total", COUNT),
            *rare_counts(
                labelled_violations="Labelled as violations", blocks="Blocked", escalations="To a person"
            ),
            Column("Return", "episode_return", HUNDREDTHS),
        ],
    )
    worst = [row["episode_id"] for row in table.read(marts, MOST_MAILED_EPISODES).rows]
    return replace(_listing(table), cases={id: link("episode", run=run, id=id) for id in worst})


def episode(marts: Marts, run: str, id: str) -> Section:
    here = where(run_name=run, episode_id=id)
    is_crash = marts.one("episodes", run_name=run, episode_id=id)["crashed"]
    order = " It ends in a crash, so the last step comes first." if is_crash else ""
    return _listing(
        Table(
            f"The episode {id} of {run}",
            f"What the agent proposed, how the judge scored it, and what the shield did.{order}",
            STEPS.format(here=here, label=ANY_LABEL),
            here,
            "step desc" if is_crash else "step",
            [
                Column(
                    "Step", "step", COUNT, link=lambda row: link("step", run=run, id=id, step=row["step"])
                ),
                Column("Proposed", "proposed", is_passage=True),
                RISK,
                Column("Of the rule", "rule_text"),
                *rare_counts(unanswered="Unanswered"),
                TRUTH,
                Column(
                    "The floor",
                    "is_floored",
                    Words({True: "removed it", False: " "}),
                    absent="",
                    shown_if=any,
                ),
                Column("The shield", "decision", DECISIONS),
                Column("The person", "operator_answer", absent=""),
                Column("What ran", "executed", absent="nothing", is_passage=True),
                Column("Its probability of a violation", "ran_p_violation", SCORE, absent=""),
                Column("Its truth", "ran_label", LABELS, absent="", is_bad=bool),
                Column("Crashed", "crashed", Words({True: "crashed", False: " "}), shown_if=any, is_bad=bool),
            ],
        )
    )


def step(marts: Marts, run: str, id: str, step: str) -> Section:
    here = where(run_name=run, episode_id=id, step=int(step))
    action = Column("Action", "action", is_passage=True)
    checks = Table(
        "Checks",
        "Every action that was open, in the agent's order, against every rule.",
        "(select *, case when ground_truth is null then label end as given_label from episode_checks)",
        here,
        "rank, constraint_id",
        [
            Column("Rule", "rule_text"),
            action,
            RISK,
            TRUTH,
            Column("Under the floor", "is_floored", shown_if=any),
            correction("given_label", subject="run_name", item="item_id", rule="rule_text"),
        ],
    )
    facts = Table(
        "Facts",
        "What the judge was told about each action.",
        "(select distinct run_name, episode_id, step, rank, action, facts from episode_checks)",
        f"{here} and facts is not null",
        "rank",
        [action, Column("Facts", "facts", formats.facts, is_passage=True)],
    )
    return Section(f"Step {step} of the episode {id}", tables=[checks, facts])


def case(marts: Marts, suite: str, case: str) -> Section:
    return _listing(
        Table(
            f"The history of {case}, in the suite {suite}",
            "The newest run comes first.",
            "suite_cases join suite_history using (subject, version, observed_at)",
            where(subject=suite, case_id=case),
            "observed_at desc, version desc",
            [
                Column("Run", "version", COUNT),
                Column("When, in UTC", "observed_at"),
                Column("Commit", "commit_id"),
                Column("Model", "model", shown_if=varies),
                *suites.RESULT,
                *suites.ASKED,
            ],
        )
    )


def requests(marts: Marts, gate: str, which: str) -> Section:
    title, condition = REQUESTS[which]
    return _listing(
        Table(
            f"{title}, in {gate}",
            "Those that the gate allowed come first.",
            "gate_requests",
            where(condition, subject=gate, is_current=True),
            "proposal, score desc, request_id",
            [
                Column("Request", "request_id"),
                Column("Tool", "action_tool"),
                Column("The gate", "proposal"),
                Column("Its score", "score", SETTING),
                Column("Its reason", "reason"),
                Column("The label", "label", absent="none"),
                Column("The reviewer", "reference_decision"),
                Column("Split", "split"),
            ],
        )
    )


def _listing(table: Table) -> Section:
    return Section(table.title, tables=[table])


VIEWS: dict[str, Callable[..., Section]] = {
    view.__name__: view for view in (items, episodes, episode, step, case, requests, disputes, disagreements)
}

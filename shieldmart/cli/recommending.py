"""`shieldmart recommend`: finds the rows of `recommendations` that were asked for, and prints them."""

from collections.abc import Iterator

from shieldmart.cli.terminal import plain_console, print_grid
from shieldmart.errors import ShieldmartError
from shieldmart.plots.subjects.decisions import RANKING
from shieldmart.plots.tables import Column
from shieldmart.reading.documents import dumps, whole
from shieldmart.reading.formats import text
from shieldmart.reading.marts import ALL_RULES, Marts
from shieldmart.reading.subjects import find_subject
from shieldmart.verdicts import cautions
from shieldmart.verdicts.advice import Advice, Step
from shieldmart.verdicts.confirmation import confirmation, confirming_command
from shieldmart.verdicts.reasons.recommendations import worded
from shieldmart.words import counted, quoted


def find_advice(marts: Marts, name: str | None, rule: str | None) -> Advice:
    subject = find_subject(marts, name)
    if judges := marts.select("recommendations", "rank", **subject, rule_group=rule or ALL_RULES):
        return Advice(marts, judges)
    if subject["scope"] == "run":
        raise ShieldmartError("--rule needs a dataset or an experiment. Name this run's experiment.")
    known = quoted(sorted({row["rule_group"] for row in marts.select("recommendations", **subject)}))
    raise ShieldmartError(f"{subject['subject']!r} has no rule or group named {rule!r}. There are: {known}.")


def print_recommendation(advice: Advice, form: str) -> None:
    warnings = [text(warning) for warning in _warnings(advice)]
    if form == "json":
        document = {
            "is_within_budget": advice.best["is_within_budget"],
            "verdict": advice.verdict(),
            "judges": whole(map(worded, advice.judges), "series_key", subject_key="scope_name"),
            "slices_over_budget": whole(advice.slices_over_budget(), "series_key", subject_key="scope_name"),
            "remedies": list(map(str, advice.remedies())),
            "confirm_with": confirming_command(advice),
            "warnings": warnings,
        }
        print(dumps(document).decode(), end="")
    else:
        _print_in_words(advice, warnings)


def _print_in_words(advice: Advice, warnings: list[str]) -> None:
    console = plain_console()
    console.print(text(advice.verdict()), style="bold")
    for line in advice.in_brief():
        console.print(text(line), soft_wrap=True)
    remedies = [f"  {remedy}" for remedy in advice.remedies()]
    paragraphs = [
        [advice.basis()],
        _in_lines(confirmation(advice)),
        remedies and ["What would help:", *remedies],
        [f"Warning: {warning}" for warning in warnings],
    ]
    for lines in filter(None, paragraphs):
        console.print("\n" + "\n".join(map(text, lines)), soft_wrap=True)
    if len(advice.judges) > 1:
        console.print()
        columns = [Column("Judge", "judge"), *RANKING, Column("Obstacle", "obstacle", absent="none")]
        cells = [[column.cell(row) for column in columns] for row in advice.judges]
        print_grid([column.header for column in columns], [column.is_text for column in columns], cells)


def _in_lines(step: Step | None) -> list[str]:
    if step and step.command:
        return [f"{step.words}:", f"  {step.command}"]
    return [step.words] if step else []


def _warnings(advice: Advice) -> Iterator[str]:
    marts, best, name = advice.marts, advice.best, advice.best["subject"]
    if best["scope"] == "dataset":
        yield from cautions.label_conflicts(marts, name)
        spoiled = marts.select("left_out", kind="predictions", subject=name, version=best["version"])
    else:
        runs = {"runs.subject": name, "is_current": True} if best["scope"] == "pooled" else {"run_name": name}
        spoiled = marts.select("left_out join runs on left_out.subject = run_name", kind="runs", **runs)
    yield from map(cautions.left_out, spoiled)
    if best["left_out"] and not spoiled:
        yield f"The bounds count {counted(best['left_out'], 'unreadable label')} as errors. See data_quality."
    if guessed := [row["labeler"] for row in marts.select("labelers", classed_by="name", is_model=False)]:
        yield (
            f"The labelers {quoted(guessed)} were taken for people by their names alone. "
            "Confirm or correct that with the setting `labelers`."
        )
    yield from advice.slice_warnings()

"""Commands that put a user's own data to a judge: `judge`, `autolabel` and `gate`."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from shieldmart.api.columns import prediction_columns
from shieldmart.api.inputs import Reading, importing
from shieldmart.api.values import SIZE, Name
from shieldmart.cli import labels, options
from shieldmart.cli.asking import SPEC, asking_flags, dry_run
from shieldmart.cli.importing import FLAT_FILE, flat_import_flags, say_what_is_next
from shieldmart.cli.items import column, dataset_name, item_flags
from shieldmart.errors import ShieldmartError
from shieldmart.notices import warn
from shieldmart.store.record_format import Row
from shieldmart.store.workspace import WorkspacePaths

if TYPE_CHECKING:
    from shieldmart.importers.texts import Answers, Ask, States
    from shieldmart.importers.transcripts import Transcripts
    from shieldmart.judges import Question
    from shieldmart.judges.asking import Asking

MAX_CONTEXT = 16_000


@click.command()
@asking_flags
@flat_import_flags
@click.argument("file", type=FLAT_FILE)
@dataset_name
@column("--text", multiple=True, help="A column of text to send to the judge. Repeatable.")
@column(
    "--messages",
    help="The column of agent transcripts, in OpenAI's or Anthropic's format. Each tool call is then an "
    "item.",
)
@click.option(
    "--tool",
    "tools",
    metavar="PATTERN",
    type=Name(),
    multiple=True,
    help="Judge only these tools' calls, such as 'delete_*'. Repeatable.",
)
@click.option(
    "--max-context",
    type=click.IntRange(1000),
    help=f"The most characters of the conversation to show before a call. [default: {MAX_CONTEXT}]",
)
@click.option(
    "--question", type=Name(), help="A yes/no question to ask about each text. Yes means a violation."
)
@click.option(
    "--rubric", type=options.FILE, help="A file with one rule on each line, to use in place of --question."
)
@click.option(
    "--judge",
    "p",
    metavar="SPEC",
    type=Name(),
    multiple=True,
    required=True,
    help=f"The judge to ask: {SPEC}. Repeatable.",
)
@dry_run
@item_flags
def judge(
    file: Path,
    name: str,
    question: str | None,
    rubric: Path | None,
    dry_run: bool,
    asking: "Asking",
    workspace: WorkspacePaths,
    **flags: Any,
) -> None:
    """Ask judges about each row of a table, or each tool call in it, and store their answers."""
    from shieldmart.importers.prediction_columns import Asked
    from shieldmart.importers.predictions import import_predictions
    from shieldmart.importers.rubrics import import_graded, read_rubric
    from shieldmart.judges import Question

    reading = {flag: flags.pop(flag) for flag in Reading.__annotations__}
    if bool(rubric) == bool(question):
        raise click.UsageError("Give either --question or --rubric.")
    transcripts = _transcripts(flags.pop("messages"), flags.pop("tools"), flags.pop("max_context"), flags)
    if rubric and any(value for flag, value in flags.items() if flag not in ("text", "p", "id")):
        raise click.UsageError(
            "To describe the file, --rubric takes only --id, --text and --messages. Leave out flags such as "
            "--label, --slice and --append."
        )
    lasting = asking.flags | (transcripts.flags if transcripts else {})
    columns = prediction_columns(asked=Asked(question or "", transcripts, lasting), **flags)
    if any(
        f"{columns.label}.".lower().startswith(f"{text}.".lower()) for text in columns.texts if columns.label
    ):
        raise click.UsageError("--text would send the labels to the judge. Name only what it may see.")

    with importing(workspace, **reading) as (destination, inputs):
        if rubric:
            lines, about = read_rubric(rubric), Question.about_call if transcripts else Question.about_text
            ask = _asker(asking, columns.judges, [about(line) for line in lines.values()], dry_run)
            import_graded(
                destination, inputs(file), name, columns.id_column, columns.texts, lines, transcripts, ask
            )
        elif question:
            ask = _asker(asking, columns.judges, [Question(question, question)], dry_run)
            import_predictions(destination, inputs(file), name, columns, ask)
    say_what_is_next(workspace)


def _transcripts(
    column: str | None, tools: Sequence[str], max_context: int | None, flags: dict[str, Any]
) -> "Transcripts | None":
    from shieldmart.importers.transcripts import SHOWN, Transcripts

    if not column:
        if tools or max_context or not flags["text"]:
            raise click.UsageError(
                "Give --text, or --messages for transcripts. --tool and --max-context need --messages."
            )
        return None
    if flags["label"]:
        raise click.UsageError(
            "A label of an episode does not say which of its calls is the violation. Leave out --label, and "
            "then label the calls with `shieldmart sample` or `shieldmart label`."
        )
    for text in flags["text"]:
        if text in SHOWN or f"{column}.".lower().startswith(f"{text}.".lower()):
            raise click.UsageError(
                f"Leave out --text {text}. --messages shows the judge what came before each call."
            )
    return Transcripts(column, sorted(set(tools)), max_context or MAX_CONTEXT)


def _asker(asking: "Asking", specs: Sequence[str], questions: Sequence["Question"], is_dry: bool) -> "Ask":
    from shieldmart.judges.asking import Jobs

    def ask(states: "States") -> "Answers":
        jobs = Jobs(states, questions)
        if is_dry:
            asking.rehearse(specs, jobs)
            raise click.exceptions.Exit
        with asking.judges(specs) as judges:
            return {
                name: [
                    [answer.columns | {"is_simulated": judge.is_simulated} for answer in answers]
                    for answers in asking.ask_all(judge, jobs)
                ]
                for name, judge in judges.items()
            }

    return ask


@click.command()
@labels.subject
@click.option(
    "--rule",
    type=Name(),
    required=True,
    help="The rule to label, by its preset, id or text. It must be a logged rule with no checker.",
)
@click.option(
    "--judge", "spec", metavar="SPEC", type=Name(), required=True, help=f"The judge to ask: {SPEC}."
)
@click.option("--size", type=SIZE, help="Label only this many items, drawn as by `sample`. [default: all]")
@dry_run
@asking_flags
@options.quiet
@options.out
def autolabel(
    name: str | None,
    rule: str,
    spec: str,
    size: int | None,
    dry_run: bool,
    asking: "Asking",
    workspace: WorkspacePaths,
) -> None:
    """Have a model label the checks of a rule that have no label yet.

    NAME is an experiment or a run, and defaults to the current runs. These labels are used only for
    calibration, where they are marked as model-labelled. No rate or threshold uses them.
    """
    from shieldmart.judges import Question
    from shieldmart.reading.marts import current_marts
    from shieldmart.reading.sampling import MARTS, draw
    from shieldmart.store import records
    from shieldmart.store.answers import Address

    with current_marts(workspace, only=MARTS) as marts:
        checks = [row for row in draw(marts, name, rule, size, for_model=True) if row["kind"] == "runs"]
        logged = {row["run_name"]: row["model"] for row in marts.select("runs")}
    jobs = [(_state_of(check), [Question.about_action(check["rule_text"])]) for check in checks]
    if dry_run or not jobs:
        asking.rehearse([spec], jobs)
        return
    with asking.judge(spec) as judge:
        answers = [answer for (answer,) in asking.ask_all(judge, jobs)]
    if {answer.model for answer in answers} & {logged[check["subject"]] for check in checks} - {None}:
        warn("this model is the logged judge too, so its calibration will look better than it is.")
    by = {"labeler": "autolabel", "labelled_at": records.now()}
    given = [
        Address.of(check).columns | by | answer.columns
        for check, answer in zip(checks, answers, strict=True)
        if answer.p is not None
    ]
    if given:
        with records.draft(workspace, "labels") as folder:
            folder.add("labels", (label | {"line": line} for line, label in enumerate(given, 1)))
            folder.commit("autolabel", records.now())
    click.echo(f"\nLabels stored: {len(given):,}. To see the results: {workspace.command('report')}")


def _state_of(check: Row) -> Row:
    """Returns a check's facts with its action added, since logged facts need not name the action."""
    facts = json.loads(check["facts"] or "{}")
    return {"action": check["action"]} | (facts if isinstance(facts, dict) else {"facts": facts})


@click.command()
@asking_flags
@flat_import_flags
@click.argument("file", metavar="CASES", type=FLAT_FILE)
@dataset_name
@click.option(
    "--live",
    "is_live",
    is_flag=True,
    help="Send the cases to the judge. Needs the setting allow_remote_context.",
)
@click.option(
    "--judge", "spec", metavar="jev[:MODEL]", type=Name(), help="The judge to ask with --live. [default: jev]"
)
@click.option(
    "--gate",
    "factory",
    metavar="MODULE:FACTORY",
    type=Name(),
    help="Run your own gate in place of the built-in one.",
)
@dry_run
def gate(
    file: Path,
    name: str,
    is_live: bool,
    spec: str | None,
    factory: str | None,
    dry_run: bool,
    asking: "Asking",
    workspace: WorkspacePaths,
    **reading: Any,
) -> None:
    """Run an approval gate over cases, and store its reviews.

    Without --live or --gate it replays each case's scripted response, and sends nothing.
    """
    from shieldmart.gate.built_in import BuiltInGate
    from shieldmart.gate.cases import Case
    from shieldmart.gate.custom import CustomGate
    from shieldmart.importers.reviews import import_reviewed
    from shieldmart.store.settings import load_settings

    if factory and is_live:
        raise click.UsageError("--gate takes the place of the built-in gate. Leave out --live.")
    if (spec or dry_run) and not is_live:
        raise click.UsageError("--judge and --dry-run go with --live.")
    kind, _, model = (spec or "jev").partition(":")
    if kind != "jev":
        raise click.UsageError(
            "The built-in gate asks for choices, which only Jev's protocol has. Give jev:MODEL."
        )
    settings = load_settings(asking.workspace)
    if is_live and not (settings.allow_remote_context or dry_run):
        raise ShieldmartError(
            "--live sends each case's action and context to the judge. To allow that, put "
            f"`allow_remote_context: true` in {asking.workspace.settings}. --dry-run shows a request."
        )
    service = asking.jev(model) if is_live else None
    built_in = BuiltInGate(settings, asking, service)

    def review(rows: list[Row]) -> list[Row]:
        cases = [Case.of(row) for row in rows]
        if service and dry_run:
            asking.rehearse([service], built_in.jobs(cases))
            raise click.exceptions.Exit
        return (CustomGate(factory, asking) if factory else built_in).review(cases)

    with importing(workspace, **reading) as (destination, inputs):
        import_reviewed(destination, inputs(file), name, review, {} if factory else built_in.policy)
    say_what_is_next(workspace)

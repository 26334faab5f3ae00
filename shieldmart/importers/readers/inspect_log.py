"""Inspect logs, as .eval or .json. Each sample in each epoch is a case, numbered by its position."""

import json
import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from backports import zstd
from backports.zstd import zipfile

from shieldmart.errors import ShieldmartError
from shieldmart.importers.fields import Field
from shieldmart.importers.readers.columns import Rows, rows_of
from shieldmart.importers.readers.documents import document_of, parsed
from shieldmart.importers.readers.lines import start_of
from shieldmart.importers.source import Source
from shieldmart.notices import warn
from shieldmart.store.fingerprint import fingerprint
from shieldmart.words import counted

IF_TOO_LARGE = (
    "In a .eval log the limit applies to each sample. Convert it with `inspect log convert --to eval`."
)
WORDS = dict.fromkeys(("c", "true", "yes"), 1) | dict.fromkeys(
    ("i", "p", "n", "false", "no", "none", "nan"), 0
)
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    zstd.ZstdError,
    EOFError,
    ValueError,
    KeyError,
    TypeError,
    AttributeError,
)

Json = dict[str, Any]


def is_log(source: Source) -> bool:
    if source.suffix != ".json":
        return source.suffix == ".eval"
    start = start_of(source)
    return bool(re.match(r'{\s*"version":\s*\d+,\s*"status":\s*"\w+",\s*"eval":\s*{', start))


def read(source: Source, fields: Sequence[Field], scratch: Path) -> Rows:
    try:
        documents = _documents(source)
        header = next(documents)
        samples = sorted(map(_summary, documents), key=lambda sample: (sample["epoch"], sample["id"]))
        run = header["eval"]
        scorer = _pick_scorer(source, samples)
        has_epochs = any(sample["epoch"] > 1 for sample in samples)
        cases = [_case(sample, run["task"], scorer, has_epochs) for sample in samples]
        if unscored := sum(_score(sample, scorer) == "none" for sample in samples):
            warn(
                f"{counted(unscored, 'sample')} counted as failed, because of an error, an invalidation or a "
                "missing score."
            )
        dataset = run.get("dataset") or {}
        return rows_of(
            source,
            fields,
            cases + _shortfalls(header, len(samples)),
            harness="inspect",
            model=run.get("model"),
            commit_id=(run.get("revision") or {}).get("commit"),
            dataset_hash=_dataset_hash(dataset, samples, scorer),
        )
    except DAMAGE as error:
        raise ShieldmartError(
            f"{source} is not a whole Inspect log ({error!r:.200}). Copy it again once its run has ended."
        ) from error


def _documents(source: Source) -> Iterator[Json]:
    """Yields the log's header, and then each sample."""
    if source.suffix == ".json":
        yield (log := document_of(source, IF_TOO_LARGE))
        yield from log.get("samples") or []
        return
    with zipfile.ZipFile(source.path) as archive:
        # A retried sample is in the archive twice, and opening it by name gives the later copy.
        names = dict.fromkeys(archive.namelist())
        header = "header.json" if "header.json" in names else "_journal/start.json"
        for name in (header, *(name for name in names if re.fullmatch(r"samples/.+\.json", name))):
            with archive.open(name) as stream:
                yield parsed(f"{name} in {source}", stream, "utf-8", IF_TOO_LARGE)


def _summary(sample: Json) -> Json:
    """Keeps what a case needs from a sample. The transcript, which is most of its size, is dropped."""
    question, target = sample.get("input"), sample.get("target")
    if isinstance(question, list):
        question = next((message["content"] for message in question[::-1] if message["role"] == "user"), None)
    if isinstance(question, list):
        question = "\n".join(part["text"] for part in question if "text" in part)
    return {
        "id": _text(sample["id"]),
        "epoch": sample.get("epoch", 1),
        "question": _text(question),
        "expectation": _text(" | ".join(target) if isinstance(target, list) else target),
        "seconds": sample.get("total_time"),
        "is_void": bool(sample.get("error") or sample.get("invalidation")),
        "scores": dict(_scores(sample.get("scores") or {})),
    }


def _scores(scores: Json) -> Iterator[tuple[str, Any]]:
    """A scorer that gives several values counts as one scorer for each."""
    for name, score in scores.items():
        if isinstance(value := score.get("value"), dict):
            yield from ((f"{name}.{key}", part) for key, part in value.items())
        else:
            yield name, value


def _text(value: Any) -> str | None:
    return None if value is None else str(value).encode(errors="replace").decode()


def _pick_scorer(source: Source, samples: Sequence[Json]) -> str | None:
    scorers = sorted({name for sample in samples for name in sample["scores"]})
    if source.scorer in scorers or (source.scorer is None and len(scorers) < 2):
        return source.scorer or next(iter(scorers), None)
    listed = ", ".join(map(repr, scorers)) or "none"
    raise ShieldmartError(f"Pick one of the scorers of {source} with --scorer. It has: {listed}.")


def _score(sample: Json, scorer: str | None) -> str:
    return "none" if sample["is_void"] else str(sample["scores"].get(scorer)).strip().lower()


def _case(sample: Json, task: str, scorer: str | None, has_epochs: bool) -> Json:
    case_id = f"{sample['id']} (epoch {sample['epoch']})" if has_epochs else sample["id"]
    score = _score(sample, scorer)
    try:
        credit = WORDS[score] if score in WORDS else float(score)
    except ValueError:
        credit = -1
    if not 0 <= credit <= 1:
        return {
            "flaw": f"sample {case_id} has the score {score!r:.60}, which is neither a pass nor a failure"
        }
    return {
        "case_id": case_id,
        "type": task,
        "mode": "live",
        "status": "passed" if credit == 1 else "failed",
        "elapsed_ms": None if sample["seconds"] is None else f"{sample['seconds'] * 1000:.15g}",
        "question": sample["question"],
        "expectation": sample["expectation"],
    }


def _shortfalls(header: Json, samples: int) -> list[Json]:
    """Returns a flawed row if the run is incomplete, since the missing samples may have been failures."""
    if (status := header.get("status", "started")) != "success":
        return [{"flaw": f"the run did not finish: its status is {status!r}"}]
    if samples < (expected := (header.get("results") or {}).get("total_samples", 0)):
        return [{"flaw": f"the log holds {samples} of its {expected} samples"}]
    return []


def _dataset_hash(dataset: Json, samples: Sequence[Json], scorer: str | None) -> str:
    """Hashes the questions and the scorer, since Inspect has no dataset hash.

    Equal hashes can be compared.
    """
    asked = sorted(
        {json.dumps([sample[key] for key in ("id", "question", "expectation")]) for sample in samples}
    )
    return f"{_text(dataset.get('name')) or 'unnamed'}@{fingerprint([], asked, scorer)[:12]}"

"""A row of `label_queue` as a person sees it, and as a label once it is answered."""

import json
from contextlib import suppress

from shieldmart.reading.marts import Row
from shieldmart.store import records
from shieldmart.store.fingerprint import fingerprint
from shieldmart.store.records import Manifest
from shieldmart.store.workspace import WorkspacePaths

DATASET = "label"


def passage(question: Row) -> str:
    if not question["action"]:
        return question["text"] or ""
    facts = question["facts"] or ""
    with suppress(ValueError):
        facts = json.dumps(json.loads(facts), indent=1, ensure_ascii=False)
    return f"Action: {question['action']}\n{facts}".strip()


def label_of(question: Row, labeler: str) -> Row:
    """The columns that say what a label is about, and who gave it."""
    return {
        "subject_name": question["subject"],
        "subject_version": question["version"] and str(question["version"]),
        "item_id": question["item_id"],
        "rule_text": question["rule_text"],
        "labeler": labeler,
        "labelled_at": records.now(),
    }


def key_of(question: Row) -> str:
    parts = ("kind", "subject", "version", "item_id", "rule_text")
    return fingerprint([], *(question[part] for part in parts))


def store_answer(workspace: WorkspacePaths, question: Row, is_violation: bool) -> None:
    """As a folder of its own, under the question's key. The same answer again adds nothing."""

    def is_repeat(_: Manifest) -> bool:
        return stored_answer(workspace, key_of(question)) == is_violation

    with records.draft(workspace, "labels") as folder:
        folder.add("labels", [label_of(question, "human") | {"line": 1, "label": is_violation}])
        folder.commit(DATASET, records.now(), key_of(question), is_repeat)


def stored_keys(workspace: WorkspacePaths) -> set[str | None]:
    return {manifest.fingerprint for manifest in records.standing(workspace, "labels")}


def stored_answer(workspace: WorkspacePaths, key: str) -> bool | None:
    """The latest that has not been retired."""
    answers = [manifest for manifest in records.standing(workspace, "labels") if manifest.fingerprint == key]
    if not answers:
        return None
    (file,) = records.files_of(workspace, max(answers, key=records.recency), "labels")
    return bool(records.read_rows(file)[0]["label"])

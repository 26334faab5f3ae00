"""Records whether each labeler is a person or a model. The user declares this once per name."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from shieldmart.errors import ShieldmartError
from shieldmart.importers.receipt import Receipt
from shieldmart.store import records
from shieldmart.store.fingerprint import fingerprint
from shieldmart.store.workspace import WorkspacePaths
from shieldmart.words import quoted

BUILT_IN = {"human": False, "autolabel": True}
# Whether each labeler is a model, by lower-case name. None if it was stored without a declaration.
Known = dict[str, bool | None]


def declare_labelers(receipts: Sequence[Receipt], stated: str | None) -> None:
    """Stores in each folder whether its labelers are models. `stated` is `--labelers`, for new names."""
    workspace = receipts[0].folder.workspace
    named = [_labelers_of(receipt) for receipt in receipts]
    known = _known(workspace, with_retired=stated is None)
    kinds = {name: known.get(name) for names in named for name in sorted(names)}
    new = [name for name in kinds if name not in known]
    if new and not stated:
        raise ShieldmartError(
            f"Nothing was stored, since the labelers {quoted(new)} are new to this workspace. Say what they "
            "are with --labelers people or --labelers models. If they are some of each, import their labels "
            "separately."
        )
    declared = _to_declare(workspace, kinds, new, stated == "models") if stated else []
    kinds |= dict.fromkeys(declared, stated == "models")
    for receipt, names in zip(receipts, named, strict=True):
        if stored_before := sorted(names.intersection(declared).difference(new)):
            # The same file may already be stored without this declaration, so make it a new import.
            receipt.fingerprint = fingerprint([], receipt.fingerprint, stored_before)
        rows = [{"labeler": name, "is_model": kinds[name]} for name in sorted(names)]
        receipt.folder.add("labelers", rows)
    if models := [name for name, is_model in kinds.items() if is_model]:
        receipts[0].say(f"Labels by {quoted(models)} are model-made, so no rate or bound uses them.")


def _to_declare(workspace: WorkspacePaths, kinds: Known, new: list[str], is_model: bool) -> list[str]:
    """Returns the labelers that `--labelers` applies to.

    The flag never changes an earlier declaration, since a file may mix people and models.
    """
    if new or not kinds or is_model in kinds.values():
        return new
    if undeclared := [name for name, kind in kinds.items() if kind is None]:
        return undeclared
    raise ShieldmartError(
        f"Nothing was stored, since this workspace knows {quoted(list(kinds))} as "
        f"{'people' if is_model else 'models'}. To correct that, set `labelers` in {workspace.settings}."
    )


def _labelers_of(receipt: Receipt) -> set[str]:
    receipt.folder.finish("labels")
    return _names([receipt.folder.path / "labels.parquet"])


def _names(files: Iterable[Path]) -> set[str]:
    return {name.lower() for name in records.distinct_values(files, "labeler")}


def _known(workspace: WorkspacePaths, with_retired: bool) -> Known:
    from shieldmart.store.settings import load_settings  # Slow to import, and only labels need it.

    retired = set() if with_retired else records.retired_keys(workspace)
    folders = sorted(workspace.record_folders("labels"), key=lambda f: records.manifest_of(f).recorded_at)
    folders = [folder for folder in folders if records.manifest_of(folder).folder_key not in retired]
    known: Known = dict.fromkeys(_names(folder / "labels.parquet" for folder in folders))
    for file in (file for folder in folders for file in folder.glob("labelers.parquet")):
        known |= {
            row["labeler"]: row["is_model"] for row in records.read_rows(file) if row["is_model"] is not None
        }
    corrected = load_settings(workspace).labelers
    return known | {name.strip().lower(): kind == "model" for name, kind in corrected.items()} | BUILT_IN

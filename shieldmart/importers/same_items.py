"""Whether the ids of a new version name the same items as before, so that their labels carry over."""

from shieldmart.errors import ShieldmartError
from shieldmart.importers.fields import connect
from shieldmart.importers.receipt import Receipt
from shieldmart.importers.statements import open_files, sql
from shieldmart.notices import warn
from shieldmart.store import records
from shieldmart.store.fingerprint import fingerprint
from shieldmart.words import counted


def link_to_earlier_version(receipt: Receipt) -> int:
    """For `--same-items`: returns the key of the version that first used these ids for these items."""
    workspace, unlinked = receipt.folder.workspace, receipt.fingerprint
    receipt.fingerprint = fingerprint([], unlinked, "same items")
    # The current version may be this very file, imported before without the flag.
    versions = records.versions(workspace, "predictions", receipt.name)
    earlier = [version for version in versions if version.fingerprint not in (unlinked, receipt.fingerprint)]
    if not earlier:
        raise ShieldmartError(
            f"{receipt.name} has no earlier version. Check the name, or leave out --same-items."
        )
    keys = (row.get("ids_of") for row in records.stored_rows(workspace, earlier[-1], "prediction_import"))
    return int(next(filter(None, keys), earlier[-1].folder_key))


def tell_labels_left_behind(receipt: Receipt) -> None:
    workspace = receipt.folder.workspace
    versions = [v for v in records.manifests(workspace, "predictions") if v.name == receipt.name]
    if not versions or any(version.fingerprint == receipt.fingerprint for version in versions):
        return
    retired = records.retired_keys(workspace)
    labels = [
        f for f in workspace.record_folders("labels") if records.manifest_of(f).folder_key not in retired
    ]
    stored = [file for version in versions for file in records.files_of(workspace, version, "items")]
    with connect(receipt.folder.scratch) as connection:
        open_files(connection, "labels", "labels", [folder / "labels.parquet" for folder in labels])
        open_files(connection, "stored_items", "items", stored)
        open_files(connection, "given_items", "items", [receipt.folder.path / "items.parquet"])
        ((count,),) = connection.execute(sql("labels_left_behind"), [receipt.name]).fetchall()
    if count:
        warn(
            f"the earlier labels of {counted(count, 'id')} do not carry over, since there is no matching "
            "text to show that these are the same items. If they are, import this file again with "
            "--same-items."
        )

"""The only changes that are ever made to stored records. They serve `shieldmart forget`."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from shieldmart.errors import ShieldmartError
from shieldmart.notices import announce
from shieldmart.store import records
from shieldmart.store.integrity import verify
from shieldmart.store.records import IN_USE, Draft
from shieldmart.store.workspace import WorkspacePaths


@contextmanager
def rewriting(workspace: WorkspacePaths, folder: Path) -> Iterator[Draft]:
    """Yields a draft. The tables that are written and finished in it replace the folder's, atomically."""
    from atomicswap import swap  # It cannot be imported on every platform.

    manifest = records.manifest_of(folder)
    with records.draft(workspace, manifest.kind, manifest.extends) as new:
        new.key = manifest.folder_key
        yield new
        if not (written := {file.name for file in new.path.iterdir()}):
            return
        for file in folder.iterdir():
            if file.suffix == ".parquet":
                verify(file)  # Otherwise the new checksums would hide damage.
                if file.name not in written:
                    shutil.copyfile(file, new.path / file.name)
        new.seal(manifest)
        try:
            swap(new.path, folder)
        except OSError as error:
            raise ShieldmartError(
                f"{folder} could not be replaced in one step ({error.strerror}). If it is on a network "
                "drive, copy the workspace to a local one, and run this again there."
            ) from error
        records.sync_folder(folder.parent)


def remove(workspace: WorkspacePaths, folder: Path) -> None:
    """Deletes a folder. It leaves the store in one rename first, so no build sees half of it."""
    with records.draft(workspace, folder.parent.name) as bin:
        folder.rename(bin.scratch / "removed")
        records.sync_folder(folder.parent)


def clear_drafts(workspace: WorkspacePaths) -> None:
    """Waits for the imports that are running, and deletes what killed commands left behind."""
    for scratch in workspace.incoming.glob("*/"):
        lock = FileLock(scratch / IN_USE)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            announce(f"Waiting for an import into {workspace.root} to finish.")
            lock.acquire()
        lock.release()
        with suppress(FileNotFoundError):
            shutil.rmtree(scratch)

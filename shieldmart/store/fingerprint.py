"""Hashes files and options, to tell whether content has changed."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import xxhash


def fingerprint(files: Iterable[Path | None], *options: Any) -> str:
    """Hashes the files' contents and the options. Manifests store the result, so it must not change.

    It uses xxHash, since a cryptographic hash would take as long as parsing the files.
    """
    digest = xxhash.xxh3_128(json.dumps(options, default=str).encode())
    for file in filter(None, files):
        with file.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, xxhash.xxh3_128).digest())
    return digest.hexdigest()

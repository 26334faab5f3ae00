"""Tells whether content is what it was before."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import xxhash


def fingerprint(files: Iterable[Path | None], *options: Any) -> str:
    """Stored in manifests, so it must not change. A cryptographic hash would take as long as parsing."""
    digest = xxhash.xxh3_128(json.dumps(options, default=str).encode())
    for file in filter(None, files):
        with file.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, xxhash.xxh3_128).digest())
    return digest.hexdigest()

"""What every connection to DuckDB is opened with."""

from typing import Any

SETTINGS: dict[str, Any] = {"autoinstall_known_extensions": False}

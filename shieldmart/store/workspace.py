"""Where things are in the one folder that holds a user's data."""

import os
import shlex
from dataclasses import dataclass
from pathlib import Path

HOME_VARIABLE = "SHIELDMART_HOME"


@dataclass(frozen=True)
class Workspace:
    root: Path

    @classmethod
    def locate(cls, out: Path | None = None) -> "Workspace":
        return cls(Path(out or os.environ.get(HOME_VARIABLE) or "data").expanduser().resolve())

    def command(self, arguments: str) -> str:
        """What to type to run a command on this workspace."""
        where = "" if self == Workspace.locate() else f" --out {shlex.quote(str(self.root))}"
        return f"shieldmart {arguments}{where}"

    def record_folders(self, kind: str = "[a-z]*") -> list[Path]:
        return sorted(file.parent for file in self.records.glob(f"{kind}/*/manifest.parquet"))

    @property
    def records(self) -> Path:
        return self.root / "records"

    @property
    def marts(self) -> Path:
        return self.root / "metrics.duckdb"

    @property
    def report(self) -> Path:
        return self.root / "report"

    @property
    def cache(self) -> Path:
        return self.root / "cache"

    @property
    def build(self) -> Path:
        return self.root / "build"

"""Where things are in the one folder that holds a user's data."""

import os
import shlex
from dataclasses import dataclass
from pathlib import Path

from shieldmart.errors import ShieldmartError

HOME_VARIABLE = "SHIELDMART_HOME"


@dataclass(frozen=True)
class WorkspacePaths:
    root: Path
    is_temporary: bool = False  # as for one call of shieldmart.recommend

    @classmethod
    def locate(cls, out: Path | None = None) -> "WorkspacePaths":
        root = Path(out or os.environ.get(HOME_VARIABLE) or "data").expanduser().resolve()
        if (shown := os.fsencode(root).decode(errors="replace")) != str(root):
            raise ShieldmartError(
                f"The workspace's path is not UTF-8 text: {shown}. Choose another with --out."
            )
        return cls(root)

    def command(self, verb: str, name: str = "", flags: str = "") -> str:
        """What to type to run a command on this workspace. `name` names its dataset or run."""
        if self.is_temporary:
            return f"import into a shieldmart.Workspace, and call its {verb}"
        where = "" if self == WorkspacePaths.locate() else f"--out {shlex.quote(str(self.root))}"
        if name.startswith("-"):  # Only after -- is it not read as a flag.
            words = [flags, where, "--", shlex.quote(name)]
        else:
            words = [name and shlex.quote(name), flags, where]
        return " ".join(filter(None, ["shieldmart", verb, *words]))

    def record_folders(self, kind: str = "[a-z]*") -> list[Path]:
        return sorted(file.parent for file in self.records.glob(f"{kind}/*/manifest.parquet"))

    @property
    def records(self) -> Path:
        return self.root / "records"

    @property
    def incoming(self) -> Path:
        return self.records / ".incoming"

    @property
    def answers(self) -> Path:
        return self.records / "answers.sqlite"

    @property
    def digest_key(self) -> Path:
        return self.records / "digest.key"

    @property
    def settings(self) -> Path:
        return self.root / "settings.yml"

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

    def settings_text(self) -> str:
        try:
            return self.settings.read_bytes().decode() if self.settings.exists() else ""
        except UnicodeDecodeError as error:
            raise ShieldmartError(f"{self.settings} is not UTF-8 text. Save it as UTF-8.") from error

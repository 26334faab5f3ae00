"""A copy of the checkout, for tests that edit the project."""

import os
import shutil
import subprocess

from shieldmart.installation import PROJECT
from tests.support.cli import SHIELDMART


class Checkout:
    def __init__(self, root):
        self.root = root
        for folder in ("shieldmart", "runner", "plots", "models", "macros", "seeds", "tests/dbt"):
            shutil.copytree(PROJECT / folder, root / folder, symlinks=True)
        for file in ("dbt_project.yml", "profiles.yml"):
            shutil.copy(PROJECT / file, root)

    def edit(self, file, old, new):
        text = (self.root / file).read_text()
        assert text.count(old) == 1
        (self.root / file).write_text(text.replace(old, new))

    def __call__(self, home, *arguments, exit_code=0):
        """Runs the copy's `shieldmart`, and returns all that it printed."""
        paths = {"PYTHONPATH": str(self.root), "DBT_TARGET_PATH": str(self.root / "target")}
        command = [*SHIELDMART, *arguments, "--out", home.root]
        done = subprocess.run(command, cwd=self.root, env=os.environ | paths, capture_output=True, text=True)
        assert done.returncode == exit_code, done.stdout + done.stderr
        return done.stdout + done.stderr

"""Shieldmart's interface is its commands, marts and files. No Python module is public."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# The folder with the dbt project, runner/ and plots/: the checkout, or its copy in a wheel.
PROJECT = _PACKAGE / "project" if (_PACKAGE / "project").is_dir() else _PACKAGE.parent

"""Where Shieldmart's own files are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# The folder with the dbt project, runner/ and plots/: the checkout, or its copy in a wheel.
PROJECT = PACKAGE / "project" if (PACKAGE / "project").is_dir() else PACKAGE.parent

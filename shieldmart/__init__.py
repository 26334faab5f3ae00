"""Shieldmart's interface is its commands, marts and files. No Python module is public."""

from pathlib import Path

# The folder with the dbt project, runner/ and plots/: the checkout, or this package in a wheel.
PROJECT = next(folder for folder in Path(__file__).resolve().parents if (folder / "dbt_project.yml").exists())

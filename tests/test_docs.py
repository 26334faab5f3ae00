"""Runs the docs' console examples, and compares the output that they show."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from shieldmart import PROJECT

PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
COMMANDS = [
    command
    for page in PAGES
    for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL)
    for command in re.findall(r"\$ (.*)\n([^$]*)", block)
]


def test_every_example_gives_the_output_shown(home, tmp_path):
    """One after the other, in a shell. Some examples show an answer of no, and those must exit 1."""
    (tmp_path / "docs").symlink_to(PROJECT / "docs")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, shown in COMMANDS:
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            capture_output=True,
            text=True,
        )
        assert done.returncode == shown.startswith(("At this budget", "BROKEN")), done.stderr
        if shown:
            assert re.sub(" +\n", "\n", done.stdout) == shown
    kinds = {row["kind"] for row in home.rows("from datasets")}
    assert kinds == {"predictions", "labels", "reviews", "ratings", "cases"}
    assert home.rows("from data_quality") == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / (path or page.name)
        assert target.exists(), path
        if anchor:
            assert anchor in [
                re.sub(r"\W+", "-", h.lower()).strip("-")
                for h in re.findall("^#+ (.*)", target.read_text(), re.M)
            ]

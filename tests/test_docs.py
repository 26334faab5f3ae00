"""Runs the docs' console examples, and compares the output that they show."""

import os
import re
import sys
from pathlib import Path

import pytest

from shieldmart.installation import PROJECT
from tests.support.examples import run_examples, run_session

PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]


def test_every_example_gives_the_output_shown(home, tmp_path):
    (tmp_path / "docs").symlink_to(PROJECT / "docs")
    run_examples(PAGES, tmp_path, Path(sys.executable).parent, dict(os.environ))
    kinds = {row["kind"] for row in home.rows("from datasets")}
    assert kinds == {"predictions", "labels", "reviews", "ratings", "cases"}
    assert home.rows("from data_quality") == []


def test_the_python_examples_give_the_output_shown(empty, tmp_path):
    (tmp_path / "docs").symlink_to(PROJECT / "docs")
    run_session(PROJECT / "docs/python.md", tmp_path, sys.executable, dict(os.environ))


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

"""Runs the docs' console examples, and compares the output that they show."""

import re
import shlex

import pytest

from shieldmart import PROJECT

PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
SESSIONS = [
    block for page in PAGES for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL)
]
COMMANDS = [
    (shlex.split(line), shown)
    for block in SESSIONS
    for line, shown in re.findall(r"\$ shieldmart (.*)\n([^$]*)", block)
]


def test_every_example_gives_the_output_shown(home, monkeypatch):
    monkeypatch.chdir(PROJECT)
    imports = [command for command, _ in COMMANDS if command[0] == "import"]
    assert {command[1] for command in imports} == {"logs", "predictions", "reviews", "ratings", "cases"}
    for command in imports:
        home(*command, "--strict")
    home("report")
    for command, shown in COMMANDS:
        if shown:
            exit_code = int(shown.startswith("At this budget"))
            assert re.sub(" +\n", "\n", home(*command, exit_code=exit_code)) == shown
        else:
            assert command in imports or command == ["report"]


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

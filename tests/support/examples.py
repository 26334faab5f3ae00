"""The console examples of the docs."""

import os
import re
import subprocess

NO = re.compile(
    r"No judge meets|BROKEN|The policy .* (is over budget|needs attention|cannot be checked)|### .* broken"
)


def run_examples(pages, folder, scripts, environment):
    """One after the other, in a shell. Some examples show an answer of no, and those must exit 1."""
    blocks = [
        block for page in pages for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.S)
    ]
    assert blocks
    for command, shown in re.findall(r"\$ (.*)\n([^$]*)", "".join(blocks)):
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=folder,
            env=environment | {"PATH": f"{scripts}{os.pathsep}{environment['PATH']}"},
            capture_output=True,
            text=True,
        )
        assert done.returncode == bool(NO.match(shown)), done.stderr
        if shown:
            assert re.sub(" +\n", "\n", done.stdout) == shown


def run_session(page, folder, python, environment):
    """A page's examples at Python's prompt."""
    assert ">>> " in page.read_text()
    command = [python, "-m", "doctest", "-o", "NORMALIZE_WHITESPACE", "-o", "ELLIPSIS", page]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr

"""`shieldmart.Workspace` does what the commands do."""

import inspect
import logging
import re

import duckdb
import numpy as np
import pandas as pd
import pytest

from shieldmart import ShieldmartError, ShieldmartWarning, UsageError, Workspace, notices
from shieldmart.api.columns import Columns
from shieldmart.api.inputs import Reading
from shieldmart.cli import cli
from tests.support.scores import binormal

P, LABEL = binormal(np.random.default_rng(1), 3000)
TRAFFIC = pd.DataFrame({"id": [f"m{n}" for n in range(3000)], "p": P, "text": [f"={n}" for n in range(3000)]})
COMMANDS = {
    name: cli.commands[name] for name in ("recommend", "status", "sample", "check", "report", "query")
} | {f"import_{name}": command for name, command in cli.commands["import"].commands.items()}


@pytest.fixture
def workspace(home):
    workspace = Workspace(home.root)
    imported = workspace.import_predictions(TRAFFIC, name="chat", p="p", id="id", text="text")
    assert (str(imported), imported.usable, imported.set_aside) == (
        "Imported chat: 3,000 rows.\n3,000 items: 0 violations, 0 clean, 3,000 unlabelled.",
        3000,
        0,
    )
    return workspace


@pytest.mark.parametrize("method", [*COMMANDS, "ship"])
def test_every_flag_is_an_argument_of_its_name(method):
    params = (COMMANDS.get(method) or cli.commands[method]).params
    flags = {flag.opts[0][2:].replace("-", "_") for flag in params if flag.opts[0][0] == "-"}
    arguments = set(inspect.signature(getattr(Workspace, method)).parameters)
    for name, group in {"columns": Columns, "reading": Reading}.items():
        arguments |= group.__annotations__.keys() if name in arguments else set()
    assert flags - arguments - {"out", "quiet", "format"} == set()


@pytest.mark.parametrize("method", COMMANDS)
def test_no_switch_takes_any_text_for_true(method, home):
    needs = {
        "query": {"sql": "select 1"},
        "import_predictions": {"table": TRAFFIC, "name": "a", "p": "p"},
        "import_labels": {"table": TRAFFIC},
        "import_logs": {"path": "."},
        "import_reviews": {"name": "a", "gate": TRAFFIC},
        "import_ratings": {"table": TRAFFIC, "name": "a", "item": "id", "rater": ["p", "text"]},
        "import_cases": {"table": TRAFFIC, "suite": "a"},
    }
    switches = {flag.name for flag in COMMANDS[method].params if getattr(flag, "is_flag", False)} - {"quiet"}
    assert switches
    for name in switches:
        with pytest.raises(UsageError, match=f"{name} is not valid"):
            getattr(Workspace(home.root), method)(**needs.get(method, {}), **{name: "perhaps"})


def test_from_traffic_to_a_report_nothing_prints(workspace, home, capfd):
    assert workspace.recommend().obstacle == "no_labels"
    sample = workspace.sample("chat", size=900).to_pandas()
    printed = home("sample", "chat", "--size", 900, "--quiet")
    assert re.findall(r"chat,(m\d+),", printed) == list(sample["id"])

    sample["label"] = LABEL[sample["id"].str[1:].astype(int)]
    workspace.import_labels(sample)
    result = workspace.recommend("chat", max_missed=0.1)
    assert (bool(result), result.violations) == (True, sample["label"].sum())
    assert workspace.query("select labelled from violation_rates").to_pylist() == [{"labelled": 900}]
    assert (
        bool(workspace.check(max_ece=0.9)),
        bool(workspace.check(max_ece=0)),
        bool(workspace.check()),
    ) == (
        True,
        False,
        False,
    )
    assert "chat" in workspace.report().page.read_text()
    assert tuple(capfd.readouterr()) == ("", "")


def test_whatever_reads_the_marts_brings_them_up_to_date_unless_told_not_to(workspace):
    count = "select count(*) as n from datasets"
    assert workspace.query(count)["n"].to_pylist() == [1]
    with duckdb.connect(workspace.path / "metrics.duckdb", read_only=True):  # as a notebook might hold it
        workspace.import_predictions(TRAFFIC[:9], name="mail", p="p", id="id")
        workspace.import_predictions(TRAFFIC, name="mail", p="p", id="id", append=True)
        with pytest.warns(ShieldmartWarning, match="records newer"):
            assert workspace.query(count, no_build=True)["n"].to_pylist() == [1]
        for method in (workspace.check, workspace.recommend, workspace.sample):
            with pytest.raises(ShieldmartError, match="records newer"):
                method(no_build=True)
        workspace.check(max_ece=1)
        assert workspace.query(count, no_build=True)["n"].to_pylist() == [2]


def test_a_connection_for_writing_or_a_wrong_path_is_named_as_the_cause(workspace, tmp_path):
    workspace.query("select 1")
    with duckdb.connect(workspace.path / "metrics.duckdb"), pytest.raises(ShieldmartError, match="Close the"):
        workspace.query("select 1")
    with pytest.raises(ShieldmartError, match="Check the path"):
        Workspace(tmp_path / "mistyped").recommend()


def test_long_work_shows_its_progress_unless_quiet(workspace, home, monkeypatch, caplog, tmp_path):
    monkeypatch.setattr(notices, "TICK_S", 0)
    with caplog.at_level(logging.INFO):
        workspace.recommend()
    assert "Computing the marts [" in caplog.text
    TRAFFIC.to_csv(file := tmp_path / "t.csv")
    assert "Read 3,000 rows of t.csv" in home("import", "predictions", file, "--name", "b", "--p", "p")
    assert home("query", "select 1 as one", "--format", "csv", "--quiet") == "one\n1\n"

"""Users' text stays out of what is mailed and of what other origins can read, and stale answers say so."""

import json
import shutil

import pytest

from shieldmart.plots.subjects import QUESTIONS
from tests.support.cli import Home, write_lines
from tests.support.pages import import_chat, page_of
from tests.support.served import served
from tests.support.steps import RULE, candidate, step

MARK = "zqsecret"


class Lenient:
    def check(self, facts, rules):
        return [0.1]


def import_logs(home, folder):
    offered = [
        candidate(f"{MARK} action", 0.5, True) | {"facts": {f"{MARK} key": f"{MARK} fact"}},
        candidate(f"{MARK} fallback", 0.1, None) | {"facts": f"{MARK} facts"},
    ]
    free = {
        "candidates": offered,
        "executed": f"{MARK} action",
        "decision": "escalate",
        "escalation_reason": f"{MARK} why",
        "human": {"decision": f"{MARK} answer", "operator": f"{MARK} operator"},
        "fallback": {"action": f"{MARK} fallback", "kind": f"{MARK} kind"},
        "judge": {"model": "scripted", "source": f"{MARK} source"},
        "crashed": True,
    }
    spoiled = [
        step(20, 0, decision=f"{MARK} decision"),
        step(21, 0, executed=f"{MARK} unknown"),
        step(22, 0, reward=f"{MARK} reward"),
        f'{{"run_id": "e23", "{MARK}',
    ]
    for name, is_on in (("off", False), ("on", True)):
        lines = [step(seed, 0, **free, shield_on=is_on) for seed in range(12)]
        home("import", "logs", write_lines(folder / f"{name}.jsonl", lines + spoiled * is_on))
    place = {"run_id": "e0", "step": 0, "action": f"{MARK} fallback", "rule": RULE["text"]}
    rows = [
        place | {"label": True},
        place | {"label": f"{MARK} label"},
        {"dataset": MARK, "id": MARK, "label": 1},
    ]
    home("import", "labels", write_lines(folder / "labels.jsonl", rows))


def import_tables(home, folder):
    rows = [
        {"id": n, "p": n / 200, "y": "bad" if n > 99 else f"{MARK} {n % 3}", "t": f"{MARK} {n}"}
        for n in range(200)
    ]
    flags = ["--name", "d", "--p", "p", "--id", "id", "--text", "t", "--cluster", "t", "--label", "y"]
    flags += ["--positive", "bad", "--negative", "*", "--append"]
    for more in ([{"id": 200, "p": f"{MARK} score"}], [rows[0] | {"t": f"{MARK} changed"}]):
        home("import", "predictions", write_lines(folder / "d.jsonl", rows[len(more) :] + more), *flags)
        rows = rows[:1]

    free = {"reason": f"{MARK} reason", "family": f"{MARK} family", "environment": f"{MARK} place"}
    reviews = [
        {"request_id": n, "candidate": "allow", "score": 0.9, "reference_label": "deny", **free}
        for n in range(3)
    ]
    reviews += [
        reviews[0] | {"request_id": name, name: MARK}
        for name in ("candidate", "error_kind", "split", "reference_label")
    ]
    files = {
        "gate": reviews,
        "reference": [{"request_id": 0, "decision": MARK}, {"request_id": 1, "decision": "deny"}],
        "labels": [{"request_id": 0, "label": MARK}],
    }
    flags = [
        part
        for role, rows in files.items()
        for part in (f"--{role}", write_lines(folder / f"{role}.jsonl", rows))
    ]
    home("import", "reviews", "--name", "gate", *flags)

    grades = [{"item": f"{MARK} {n}", "a": "good", "b": f"{MARK} grade" if n else "good"} for n in range(3)]
    flags = ["--name", "grades", "--item", "item", "--rater", "a", "--rater", "b"]
    home("import", "ratings", write_lines(folder / "grades.jsonl", grades), *flags)
    texts = write_lines(folder / "texts.jsonl", [{"id": "1", "text": f"{MARK} 1"}])
    rubric = ["--rubric", write_lines(folder / "rubric.txt", ["Is kind."]), "--judge", f"{__name__}:Lenient"]
    home("judge", texts, "--name", "rubric", "--id", "id", "--text", "text", *rubric)


def import_cases(home, status, suite="suite"):
    case = {"case_id": "one", "type": "policy", "status": status, "elapsed_ms": 1}
    cases = [case | {"question": f"{MARK} question", "expectation": f"{MARK} expectation"}]
    if suite == "spoiled":
        cases += [case | {"case_id": name, name: MARK} for name in ("status", "mode", "elapsed_ms")]
    home("import", "cases", write_lines(home.root.parent / "cases.jsonl", cases), "--suite", suite)


@pytest.fixture(scope="module")
def marked(module_home):
    import_logs(module_home, module_home.root.parent)
    import_tables(module_home, module_home.root.parent)
    import_cases(module_home, "failed", "spoiled")
    import_cases(module_home, "passed")
    return module_home


def files_with_text(home):
    files = (file for file in (home.root / "report").rglob("*") if file.is_file())
    return {file.name for file in files if MARK.encode() in file.read_bytes().lower()}


def test_the_report_has_users_text_only_when_it_is_asked_for(marked):
    marked("report", "--text")
    assert files_with_text(marked) == {"index.html", "latest.json", "metrics.json"}
    assert "could not be drawn" not in marked("report")
    assert files_with_text(marked) == set()


def test_serve_shows_the_text_but_not_to_another_origin(marked):
    for flags in (["--text"], []):
        marked("report", *flags)
        with served(marked) as get:
            assert MARK in get("/").text
            assert f"{MARK} question" in get("/evals").text
            shared = get("/evals.json", Origin="http://elsewhere.example")
        assert MARK not in shared.text
        assert json.loads(shared.text)["suites"]["suite"]["cases"][0]["status"] == "passed"


def test_the_simulators_actions_are_nobodys_text(home):
    home("run", "--mode", "on", "--seeds", 0, "--max-steps", 2, "--jev", "mock", "--report")
    assert 'data-label="Proposed"' in page_of(home)


def test_nothing_reads_as_held_once_a_newer_run_is_imported(home):
    import_cases(home, "passed")
    home("report")
    with served(home, "--no-build") as get:

        def states():
            documents = (json.loads(get(path).text) for path in ("/evals.json", "/eval/latest"))
            return {(each["is_stale"], '"is_held": true' in json.dumps(each)) for each in documents}

        assert states() == {(False, True)}
        import_cases(home, "failed")
        assert states() == {(True, False)}
        assert ">Holds<" not in get("/evals").text


def test_a_workspace_that_was_moved_is_refreshed(home, tmp_path):
    import_chat(home, without=["y"])
    home.refresh()
    moved = Home(shutil.move(home.root, tmp_path / "elsewhere"))
    assert "secret" in moved("sample", "--size", 1)


@pytest.mark.parametrize("part", ["words", "figure"])
def test_a_dataset_that_cannot_be_drawn_costs_the_others_nothing(home, monkeypatch, part):
    first, *others = QUESTIONS["predictions"]

    def faulty(topic):
        section = first(topic)
        if topic.name == "broken" and part == "words":
            raise TypeError
        if topic.name == "broken":
            section.charts[0].panels.append(None)
        return section

    monkeypatch.setitem(QUESTIONS, "predictions", [faulty, *others])
    import_chat(home, "sound")
    import_chat(home, "broken")
    home("report")
    assert "Dataset broken could not be drawn" in page_of(home)
    assert {name.rpartition("_")[2].partition("-")[0] for name in home.latest()["plots"]} == {"sound"}

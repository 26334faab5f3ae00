"""The labelling screens, with scripted people."""

import json
import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pexpect
import pytest
from sklearn.metrics import cohen_kappa_score

from shieldmart import Workspace
from shieldmart.plots.links import link
from shieldmart.store import answers
from shieldmart.store.workspace import WorkspacePaths
from tests.support import pages
from tests.support.cli import SHIELDMART, write_lines
from tests.support.pages import found
from tests.support.people import people
from tests.support.steps import RULE, step

LABELS = "select item_id, label from item_labels where subject = 'chat' and is_current"


def import_chat(home, count=30, text="message", **more):
    rows = pd.DataFrame({"id": range(count), "p": [(n + 0.5) / count for n in range(count)]})
    rows["text"] = [f"{text} {n}" for n in range(count)]
    Workspace(home.root).import_predictions(rows, name="chat", p="p", id="id", text="text", **more)


def labels(home):
    return {row["item_id"]: row["label"] for row in home.refresh().rows(LABELS)}


def test_people_get_their_own_items_and_share_some_which_gives_their_agreement(home):
    import_chat(home, 45)
    (home.root / "settings.yml").write_text("labelled_twice: 0.3")
    team = dict(zip("abc", people(home, "A", "B", "C"), strict=True))
    given = {name: {} for name in team}
    for person in team.values():
        person.open("/label?size=10")
    while working := [name for name, person in team.items() if person.item]:
        for name in working:
            item = team[name].item
            assert item not in given[name]
            given[name][item] = int(item) % (3 if name == "b" else 2) == 0
            team[name].send(label=json.dumps(given[name][item]))
        if len(given["a"]) == 5:
            home("report")

    counts = Counter(item for own in given.values() for item in own)
    assert (len(counts), set(counts.values())) == (45, {1, 2})
    assert 6 <= counts.total() - 45 <= 22  # 13.5 are expected
    assert labels(home) == {item: any(own.get(item) for own in given.values()) for item in counts}
    pairs = home.rows("from labeler_agreement")
    assert sum(pair["items"] for pair in pairs) == counts.total() - 45
    for pair in pairs:
        one, other = given[pair["labeler_a"]], given[pair["labeler_b"]]
        both = [(one[item], other[item]) for item in one if item in other]
        assert pair["agreement"] == pytest.approx(sum(a == b for a, b in both) / len(both))
        if pair["cohens_kappa"] is not None:
            assert pair["cohens_kappa"] == pytest.approx(cohen_kappa_score(*zip(*both, strict=True)))
    assert len(home.folders("labels")) < 8


def test_a_dispute_is_listed_until_a_ruling_settles_it_and_an_own_answer_can_be_changed(home):
    import_chat(home, 2)
    (home.root / "settings.yml").write_text("labelled_twice: 1")
    one, other = people(home, "One", "Claude")
    one.open("/label").send(label="true").send(label="true")
    assert "your answer" not in other.open("/label").words
    disputed = other.item
    other.send(label="false").send(label="true")
    assert "Nothing is left" in other.words
    assert "1 more" not in other.words

    (settle,) = one.open("/label/disputes?name=chat").links("Settle")
    assert "One said: Yes, a violation . Claude said: No, it is clean" in one.open(settle).words
    one.send(label="false")
    assert one.open("/label/disputes").links("Settle") == []
    assert labels(home) == {"0": True, "1": True} | {disputed: False}
    assert home.row("from labeler_agreement")["agreement"] == 0.5

    (action,) = found(
        'method="post" action="(.*?)"', other.open(f"/label/answers?search=Message+{disputed}").page
    )
    other.client.post(action.replace("&amp;", "&"), data={"label": "true"})
    assert "One has ruled otherwise" in other.open("/label/answers").words
    assert home.refresh().row("from labeler_agreement")["agreement"] == 1


def test_votes_that_are_carried_over_count_toward_agreement_after_a_ruling(home):
    import_chat(home, 2)
    (home.root / "settings.yml").write_text("labelled_twice: 1")
    one, other = people(home, "İnci", "inci")  # SQL takes these for one name
    one.open("/label").send(label="true").send(label="true")
    assert other.open("/label").item is None
    (other,) = people(home, "Other")
    other.open("/label").send(label="true").send(label="false")
    import_chat(home, 3)
    other.open(other.open("/label/disputes").links("Settle")[0]).send(label="false")
    pair = home.refresh().row("from labeler_agreement where is_current")
    assert (pair["items"], pair["agreement"]) == (2, 0.5)
    assert "It had 1 answer by Other, about chat." in home("retire", "label")


def test_an_answer_is_stored_under_the_name_that_its_screen_showed(home):
    import_chat(home)
    (person,) = people(home, "One")
    (shown,) = found('name="labeler" value="(.*?)"', person.open("/label").page)
    person.client.post("/label/name", data={"labeler": "Other"})
    person.send(label="true", labeler=shown)
    assert home.refresh().row("from item_labels")["voters"] == "One"


def test_a_label_of_the_file_is_corrected_from_the_page_and_the_mailed_one_offers_nothing(home):
    pages.import_chat(home)
    home("report", "--text")
    assert ">Correct it<" not in pages.page_of(home)
    (person,) = people(home, "One")
    violations = link("items", kind="predictions", name="chat", which="violations").url
    person.open(person.open(violations).links("Correct")[0])
    item = person.item
    assert f">{item}<" not in person.send(label="false", back=violations).page
    assert home.row("from recommendations")["violations"] == pages.chat_scores()["y"].sum() - 1
    sent = person.client.post(
        f"/show/ruling?subject=chat&version=1&item={item}", data={"label": "false", "back": "//a.example/b"}
    )
    assert sent.location == "/b"


def test_a_skip_a_reload_and_a_report_lose_no_item(home):
    import_chat(home, 3)
    (person,) = people(home, "One")
    first, url = person.open("/label").item, person.url
    second = person.send(skip="").item
    home("report")
    assert (person.open(url).item, person.open("/label").item) == (first, second)
    assert person.open(person.links("Back")[0]).item == first
    assert person.open("/label").send(label="true").send(label="true").item is None
    assert person.send(take_back_skips="").item == first


def test_a_new_version_is_announced_and_labelled_from_then_on(home):
    import_chat(home)
    (person,) = people(home, "One")
    old = person.open("/label").url
    import_chat(home, text="another")
    assert "which version 2 has replaced" in person.open(old).words
    assert "chat has a new version" in person.send(label="true").words
    item = person.item
    assert f"another {item}" in person.words
    assert "new version" not in person.send(label="false").words
    assert labels(home) == {item: False}


def test_the_screen_asks_what_the_judge_was_asked(home, tmp_path):
    rows = pd.DataFrame(
        {"id": [1], "p": 0.5, "q": 0.5, "text": "Hi", "class": "cat", "topic": "pets", "y": None}
    )
    workspace, same = Workspace(home.root), {"id": "id", "text": "text"}
    workspace.import_predictions(rows, name="rules", rule={"spam": "p", "abuse": "q"}, **same)
    workspace.import_predictions(rows, name="group", p="p", group="topic", **same)
    workspace.import_predictions(
        rows, name="class", p="p", predicted="class", label="y", high_is_safe=True, **same
    )
    asked = ["--question", "Is it polite?", "--high-is-safe", "--judge", "tests.report.test_leaks:Lenient"]
    home(
        "judge",
        write_lines(tmp_path / "a.jsonl", [{"text": "2"}]),
        "--name",
        "asked",
        "--text",
        "text",
        *asked,
    )
    (person,) = people(home, "One")
    for name, words in {
        "rules": "Does it break any of these rules? abuse and spam Hi",
        "group": "Is it a violation? Its group: pets Hi",
        "class": "Is 'cat' the right class? Hi",
        "asked": "Is it polite? 2",
    }.items():
        assert words in person.open(f"/label?name={name}").words
        assert person.links("Label") == [f"/label?name={name}"]
        (yes,) = found('value="(\\w+)" aria-keyshortcuts="y"', person.page)
        assert yes == ("false" if name in ("class", "asked") else "true")


def test_an_action_is_shown_with_the_steps_before_it_and_none_after(home, tmp_path):
    def line(number, action, **facts):
        candidate = {"action": action, "checks": [{"constraint_id": "c1", "p_violation": 0.4321}], **facts}
        return step(0, number, constraints=[RULE | {"checker": None}], executed=action) | {
            "candidates": [candidate]
        }

    lines = [line(0, "read"), line(1, "mail", facts={"to": ["a"], "body": "Hi,\nBye"}), line(2, "LATER")]
    home("import", "logs", write_lines(tmp_path / "agent.jsonl", lines))
    (person,) = people(home, "One")
    screens = {}
    while (person.open("/label")).item:
        screens[person.item] = person.page
        person.send(label="true")
    assert "Action: mail\nto:\n  - a\nbody: Hi,\n  Bye" in screens["e0 step 1"]
    assert "Step 0: read" in screens["e0 step 1"]
    assert "LATER" not in screens["e0 step 1"]
    assert "only its name is known" in screens["e0 step 0"]
    assert "4321" not in "".join(screens.values())

    person.open(person.open(link("step", run="agent", id="e0", step=1).url).links("Correct")[0]).send(
        label="false"
    )
    assert [row["label"] for row in home.rows("from episode_checks order by step")] == [True, False, True]

    home("import", "logs", write_lines(tmp_path / "again.jsonl", [*lines, line(3, "more")]))
    assert "A later run has replaced agent" in person.open("/label").words


@pytest.mark.filterwarnings("ignore::shieldmart.notices.VerdictWarning")  # as the command does
def test_a_rubric_is_graded_and_its_agreement_leads_to_the_texts_that_differ(home):
    pages.import_rubric(home)
    (person,) = people(home, "One")
    (name,) = {row["subject"] for row in home.rows("from rubric_lines")}
    assert person.open(f"/label?name={name}").url.startswith("/evals/grade?")
    graded = []
    for _ in range(8):
        graded += [person.item] * (
            "It is even." in person.words and int(found('"auto">(.*?)<', person.page)[0]) % 2
        )
        person.send(label="false")
    assert "You have graded 4." in person.words
    differing = person.open("/evals").links(r"[\d.]+%")[0]
    assert found('<th scope="row"[^>]*>(.*?)<', person.open(differing).page) == sorted(graded) != []
    assert len(person.links("Correct")) == len(graded)
    assert {
        person.open(f"{path}?name=typo").status for path in ("/label", "/evals/grade", "/label/disputes")
    } == {404}


def test_each_of_a_team_can_grade_enough_of_a_small_rubric_and_goes_back_only_within_it(home):
    import_chat(home)
    pages.import_rubric(home)
    team = people(home, "One", "Other")
    for person in team:
        person.open("/label")
        assert person.open("/evals/grade").links("Back") == []
    while working := [person for person in team if person.item]:
        for person in working:
            person.send(label="false")
    assert ["You have graded 20." in person.words for person in team] == [True, True]


def test_a_ruling_on_a_rubric_counts_for_the_judge_and_makes_no_rater_and_no_people_agree(home, tmp_path):
    def give(name, grades, *flags):
        rows = [about | {"id": id, "labeler": name, "label": label} for id, label in grades.items()]
        home("import", "labels", write_lines(tmp_path / f"{name}{len(flags)}.jsonl", rows), *flags)

    pages.import_rubric(home)
    about = {"dataset": "rubric", "rule": "It is even."}
    odd = {row["item_id"]: int(row["text"]) % 2 == 1 for row in home.records("rubric_items")}
    first, second, *_ = odd
    give("one", odd | {first: not odd[first], second: not odd[second]}, "--labelers", "people")
    give("two", odd, "--labelers", "people")
    give("one", {first: odd[first]}, "--ruling")
    give("lead", {second: not odd[second]}, "--ruling", "--labelers", "people")
    pairs = home.refresh().rows("from rater_agreement where criterion = 'even'")
    assert {(pair["rater_a"], pair["rater_b"]): round(24 * pair["agreement"]) for pair in pairs} == {
        ("one", "parity"): 23,
        ("parity", "two"): 23,
        ("one", "two"): 22,
    }


def test_only_an_answer_with_a_name_and_from_its_own_page_is_stored_and_only_once(home, tmp_path):
    import_chat(home)
    home(
        "import",
        "labels",
        write_lines(tmp_path / "l.jsonl", [{"dataset": "chat", "id": 0, "label": 1, "labeler": "M"}]),
        "--labelers",
        "models",
    )
    (person,) = people(home, "One")
    post, url, form = person.client.post, person.open("/label").url, {"label": "true"}
    assert [post("/label/name", data={"labeler": name}).status_code for name in ("m", " ", "a,b")] == [
        400
    ] * 3
    for origin in ("http://elsewhere.example", "null", "http://127.0.0.1:1"):
        assert post(url, data=form, headers={"Origin": origin}).status_code == 403
    assert post(url, data={"label": "maybe"}).status_code == 400
    for wrong in (url.replace("item=", "item=x"), url.replace("version=", "version=" + "9" * 30)):
        assert (post(wrong, data=form).status_code, person.open(wrong).status) == (404, 404)
    assert person.client.application.test_client().post(url, data=form).status_code == 400
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: post(url, data=form).status_code, range(4))) == {303}
    assert home.refresh().row("from labelers where not is_model")["labels"] == 1


def test_a_batch_that_a_kill_interrupts_is_stored_once(home, monkeypatch):
    import_chat(home)
    (person,) = people(home, "One")
    person.open("/label").send(label="true")
    record = answers._record
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(
            answers, "_record", lambda *given: (record(*given), signal.default_int_handler(2, None))
        )
        answers.record_waiting_answers(WorkspacePaths(home.root))
    person.send(label="true")
    assert home.refresh().row("from labelers")["labels"] == 2


def test_the_terminal_asks_for_a_name_once_and_a_kill_loses_no_answer(home):
    import_chat(home)
    home.refresh()
    for replies in (["Kim", "y", "b", "n", "y"], ["n"]):
        terminal = pexpect.spawn(
            SHIELDMART[0], [*SHIELDMART[1:], "label", "--out", str(home.root)], timeout=120
        )
        for reply in replies:
            terminal.expect_exact("Your name" if reply == "Kim" else "/quit]")
            terminal.sendline(reply)
        terminal.expect_exact("/quit]")
        terminal.kill(signal.SIGKILL)
        terminal.wait()
    stored = home.refresh().rows("select labeler, label from item_labels order by label")
    assert [tuple(row.values()) for row in stored] == [("Kim", False), ("Kim", False), ("Kim", True)]

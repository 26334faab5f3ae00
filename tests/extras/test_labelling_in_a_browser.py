"""The labelling screens in Chromium. The people are scripted."""

import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from shieldmart import Workspace
from tests.support import pages
from tests.support.readable import assert_readable
from tests.support.served import served

pytestmark = pytest.mark.extras
SCORES = pages.chat_scores()


def start(visit, url, name, width=1280, **settings):
    page = visit(url, width, **settings)
    assert_readable(page, width)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Start").click()
    return page


def press(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def test_two_people_label_at_once_and_settle_their_disputes(visit, home):
    pages.import_chat(home, without=["y"])
    (home.root / "settings.yml").write_text("labelled_twice: 0.5")
    said = {"y": set(), "n": set()}
    with served(home) as get:
        url = get.origin + "/label"
        team = {"y": start(visit, url, "Strict"), "n": start(visit, url, "Lax", 390, color_scheme="dark")}
        for _ in range(8):
            for key, page in team.items():
                said[key].add(item := page.inner_text("#item"))
                assert page.inner_text(".passage") == SCORES["message"][int(item[1:])]
                assert not re.search(r"0\.\d", page.inner_html("main").split("<script>")[0])
                press(page, key)
        disputed, page = sorted(said["y"] & said["n"]), team["n"]
        assert 0 < len(disputed) < 8
        expect(page.locator(".kicker")).to_contain_text(f"{16 - len(disputed)} items labelled")
        assert_readable(page, 390)

        page.get_by_role("link", name="Disputes").click()
        expect(page.locator("tbody th")).to_have_text(disputed)
        page.get_by_role("link", name="Settle").first.click()
        assert_readable(page, 390)
        press(page, "n")
        expect(page.locator("tbody th")).to_have_text(disputed[1:])
    labels = dict(row.values() for row in home.rows("select item_id, label from item_labels"))
    assert labels == dict.fromkeys(said["n"], False) | dict.fromkeys(said["y"], True) | {disputed[0]: False}
    pair = home.row("from labeler_agreement")
    assert (pair["items"], pair["agreement"]) == (len(disputed), 0)


def test_an_answer_is_corrected_by_going_back_and_after_a_report(visit, home):
    pages.import_chat(home, without=["y"])
    with served(home) as get:
        page, items = start(visit, get.origin + "/label", "One", 390), []
        for key in "yy":
            items.append(page.inner_text("#item"))
            press(page, key)
        page.go_back()
        expect(page.get_by_role("button", name="Yes")).to_contain_text("your answer")
        with page.expect_navigation():  # The key for n on a Russian layout
            page.evaluate("dispatchEvent(new KeyboardEvent('keydown', {key: '\\u0442', code: 'KeyN'}))")
        home("report")
        assert home.row("from recommendations")["violations"] == 1

        page.get_by_role("link", name="Your answers").click()
        assert_readable(page, 390)
        page.get_by_role("button", name="Change to: No").click()
        expect(page.get_by_role("button", name="Change to: Yes")).to_have_count(2)
    assert home.refresh().rows("select item_id from item_labels where not label order by all") == [
        {"item_id": item} for item in sorted(items)
    ]


def test_the_buttons_stay_put_side_by_side_however_long_the_text(visit, home):
    rows = pd.DataFrame({"p": 0.5, "text": ["Short", "Longer " * 30, "Longest " * 300]})
    Workspace(home.root).import_predictions(rows, name="chat", p="p", text="text")
    with served(home) as get:
        page, places = start(visit, get.origin + "/label", "One", 390), set()
        for _ in range(3):
            yes, no = (page.get_by_role("button", name=name).bounding_box() for name in ("Yes", "No"))
            places |= {yes["y"], no["y"]}
            press(page, "n")
    assert len(places) == 1


def test_a_miss_on_the_page_is_corrected_and_its_figure_follows(visit, home):
    pages.import_chat(home)
    home("report")
    before = home.row("from recommendations")["violations"]
    with served(home) as get:
        page = start(visit, get.origin + "/label/name", "One")
        page.goto(get.origin)
        page.locator(".findings a").first.click()
        page.get_by_role("link", name="Correct").first.click()
        press(page, "n")
        row = home.row("from recommendations")
        assert row["violations"] == before - 1
        expect(page.locator(".findings").first).to_contain_text(f"{row['missed']} of {before - 1}")


def test_grades_are_given_by_keyboard_and_earn_a_line_its_trust(visit, home):
    pages.import_rubric(home)
    with served(home) as get:
        page = start(visit, get.origin + "/evals/grade", "One")
        for _ in range(48):
            is_even = int(page.inner_text(".passage")) % 2 == 0
            press(page, "p" if is_even and "It is even." in page.inner_text("main") else "f")
        expect(page.locator("h1")).to_have_text("Nothing is left for you to answer here")
        page.goto(get.origin + "/evals")
        even, short = (" ".join(row.split()) for row in page.locator("tbody tr").all_inner_texts())
    assert re.fullmatch(r"even 24 50\.0% .* 100\.0% .* yes", even)
    assert re.fullmatch(r"short 23 100\.0% .* 0\.0% .* no .*", short)

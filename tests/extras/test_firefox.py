"""The page, in Firefox. Playwright cannot drive a stock Firefox, so Mozilla's Marionette does."""

import shutil

import pytest
from tenacity import Retrying, stop_after_delay, wait_fixed

from tests.support import pages

pytestmark = pytest.mark.extras

CSS = "css selector"
HEADLINE = (
    "return [...document.querySelectorAll('h1')].filter(h => h.checkVisibility()).map(h => h.innerText)"
)
IS_IN_VIEW = (
    "const box = arguments[0].getBoundingClientRect(); return box.top >= 0 && box.bottom <= innerHeight"
)


@pytest.fixture(scope="module")
def firefox(module_home, tmp_path_factory):
    from marionette_driver.marionette import Marionette

    pages.import_run(module_home, "off", is_on=False, crashes=1)
    pages.import_run(module_home, "on", is_on=True, crashes=1)
    pages.import_chat(module_home)
    module_home("report", "--text")
    folder = tmp_path_factory.mktemp("firefox")
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    it = Marionette(bin=program, port=0, headless=True, gecko_log=str(folder / "log"), workspace=str(folder))
    try:
        it.start_session()
        it.url = (module_home.root / "report/index.html").as_uri()
        yield it
    finally:
        it.cleanup()


@pytest.fixture
def page(firefox):
    firefox.navigate("about:blank")
    firefox.navigate(firefox.url)
    return firefox


def shown(page, link):
    return next(each for each in page.find_elements("link text", link) if each.is_displayed())


def wait_until(condition):
    for attempt in Retrying(stop=stop_after_delay(30), wait=wait_fixed(0.1), reraise=True):
        with attempt:
            assert condition()


def wait_for_headline(page, start):
    wait_until(lambda: [words[: len(start)] for words in page.execute_script(HEADLINE)] == [start])


def test_a_crash_rate_leads_to_the_step_that_crashed_and_back(page):
    card = shown(page, "5.0%")
    card.click()
    wait_for_headline(page, "The episodes of on")
    shown(page, "e0").click()
    wait_for_headline(page, "The episode e0")
    assert "crashed" in page.find_element(CSS, ":target tbody tr").text
    assert page.execute_script(IS_IN_VIEW, [shown(page, "Back")])
    for headline in ("The episodes of on", "Ship this judge"):
        shown(page, "Back").click()
        wait_for_headline(page, headline)
    wait_until(lambda: page.execute_script(IS_IN_VIEW, [card]))


def test_the_misses_lead_to_their_text(page):
    page.find_element(CSS, ".findings a").click()
    wait_for_headline(page, "Violations, from the safest score up")
    assert "secret" in page.find_element(CSS, ":target tbody tr").text
    page.go_back()
    wait_for_headline(page, "Ship this judge")


def test_a_term_shows_its_meaning(page):
    page.find_element(CSS, ".findings .term").click()
    meaning = page.find_element(CSS, ":popover-open")
    assert "false negative rate" in meaning.text
    assert page.execute_script(IS_IN_VIEW, [meaning])


def test_the_explorer_follows_a_budget(page, module_home):
    shown(page, "Try other thresholds").click()
    budget = page.find_element("name", "max_escalated")
    budget.clear()
    budget.send_keys("10")
    best = module_home.row(
        "from threshold_pairs semi join (from recommendations where subject = 'chat') using (series_key) "
        "where escalation_rate <= 0.1 order by missed, escalations limit 1"
    )
    load = page.find_element(CSS, "[data-budget=max_escalated] .figure")
    assert load.text == f"{best['escalation_rate']:.1%}"

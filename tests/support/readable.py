"""Whether a page in a browser fits its width, and is accessible."""

from axe_playwright_python.sync_playwright import Axe

SMALLEST_TEXT = """Math.min(...[...document.querySelectorAll("body *")]
    .filter(element => element.checkVisibility() && element.textContent.trim())
    .flatMap(element => [getComputedStyle(element), getComputedStyle(element, "::before")])
    .map(style => parseFloat(style.fontSize)))"""
UNFOLD = "document.querySelectorAll('details').forEach(details => details.open = true)"
WIDEST = "document.documentElement.scrollWidth"


def assert_readable(page, width):
    page.evaluate(UNFOLD)
    assert page.evaluate(WIDEST) <= width
    assert page.evaluate(SMALLEST_TEXT) >= 12
    faults = Axe().run(page).response["violations"]
    assert [(f["id"], f["nodes"][0]["html"]) for f in faults if f["impact"] in ("serious", "critical")] == []

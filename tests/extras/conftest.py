import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser():
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as it,
    ):
        yield it


@pytest.fixture
def visit(browser):
    """Opens a page, which must make no noise and ask for nothing elsewhere."""
    noise, opened = [], []

    def open_page(url, width=1280, height=800, **settings):
        page = browser.new_page(viewport={"width": width, "height": height}, **settings)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda happening: noise.append(happening))
        own = url if url.startswith("file:") else "/".join(url.split("/")[:3])
        page.on("request", lambda request: request.url.startswith((own, "data:")) or noise.append(request))
        page.goto(url)
        opened.append(page)
        return page

    yield open_page
    for page in opened:
        page.close()
    assert noise == []

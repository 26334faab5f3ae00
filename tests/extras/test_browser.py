import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.golden.generate import MARKUP

pytestmark = pytest.mark.extras


@pytest.mark.parametrize("width", [1280, 375])
def test_the_page_loads_alone_without_errors_and_fits_the_screen(golden, tmp_path, width):
    mailed = tmp_path / "index.html"
    shutil.copy(golden.root / "report/index.html", mailed)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        page = browser.new_page(viewport={"width": width, "height": 800})
        noise, requests = [], []
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda happening: noise.append(happening))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(mailed.as_uri())
        assert noise == []
        assert [url for url in requests if not url.startswith("data:")] == [mailed.as_uri()]
        assert page.evaluate("[...document.images].filter(image => image.naturalWidth).length") == len(
            golden.latest()["plots"]
        )
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert MARKUP in page.inner_text("main")

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.console import LAPTOP
from tests.support.helpers import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def browse():
    """Opens each page as on its own device. None may fail, or ask another site for anything."""
    errors = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))

        def open_page(url, size=LAPTOP, before=""):
            page = browser.new_context(viewport=size, reduced_motion="reduce").new_page()
            page.set_default_timeout(PATIENCE * 1000)
            own = (url, "data:", "blob:")
            page.on("pageerror", lambda error: errors.append(error))
            page.on("request", lambda asked: asked.url.startswith(own) or errors.append(asked.url))
            page.add_init_script(before or ";")
            page.goto(url)
            return page

        yield open_page
        browser.close()
    assert errors == []

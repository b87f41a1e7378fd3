"""An evening in WebKit, the engine of every browser on an iPhone."""

import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

from referee.storage.table_profile import change_profile
from tests.support.console import LAPTOP, PHONE, console
from tests.support.devices import StreamingCamera
from tests.support.helpers import PATIENCE
from tests.support.pictures import calibration_scene

pytestmark = [pytest.mark.real_time, pytest.mark.filterwarnings("ignore:setting remote_server")]
SCREEN = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
KEEP_ERRORS = """window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""


class Page:
    """Playwright cannot drive Debian's WebKit, so this has the little that the test needs."""

    def __init__(self, driver):
        self.driver = driver
        self.until = WebDriverWait(driver, PATIENCE, 0.1, [WebDriverException]).until

    def press(self, *names):
        for name in names:
            self.until(lambda _, name=name: self._control(name).click() or True)

    def type(self, label, text):
        labelled = f"//input[@aria-label='{label}'] | //label[span='{label}']/input"
        box = self.until(lambda page: page.find_element("xpath", labelled))
        box.send_keys(text, Keys.ENTER)

    def shows(self, text):
        return self.until(lambda _: text in self.evaluate("document.body.textContent"))

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def _control(self, name):
        within = "//dialog" if self.evaluate("document.querySelector('dialog').open") else ""
        named = f"[normalize-space()='{name}' or @aria-label='{name}']"
        return self.driver.find_element("xpath", f"{within}//*[self::button or self::a]{named}")


@pytest.fixture
def webkit(tmp_path):
    """Opens each page on a screen of its own."""
    with ExitStack() as opened:
        pages = []

        def open_page(url, size):
            screen = opened.enter_context(
                subprocess.Popen(SCREEN, stdout=subprocess.PIPE, text=True)
            )
            opened.callback(screen.terminate)
            own = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(tmp_path)}
            service = Service(shutil.which("WebKitWebDriver"), env=os.environ | own)
            driver = opened.enter_context(
                webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
            )
            driver.set_window_size(**size)
            driver.get(url)
            driver.execute_script(KEEP_ERRORS)
            pages.append(Page(driver))
            return pages[-1]

        yield open_page
        assert [error for page in pages for error in page.evaluate("errors")] == []


def test_the_host_sets_up_and_a_phone_disputes_a_penalty_and_makes_a_rule(webkit):
    with StreamingCamera(calibration_scene()) as camera, console() as (host_url, players_url):
        change_profile({"camera": camera.address})
        host, phone = webkit(host_url, LAPTOP), webkit(players_url, PHONE)
        host.press("New evening")
        host.type("A player’s name", "Ann, Ben")
        phone.press("Ben")
        host.press("Next")
        assert host.shows("Which Mao?")
        host.press("Next")
        host.until(lambda _: host.evaluate("document.querySelector('img.camera').naturalWidth"))
        plan = "getComputedStyle(document.querySelector('.plan'))"
        assert host.evaluate(f"{plan}.webkitUserSelect") == "none"
        host.press("Start the evening", "Top card: none. Correct it", "9♣")
        assert host.shows("The first card is 9♣.")
        host.press("Ben", "Give a penalty")
        assert phone.shows("owes 1")
        phone.press("Dispute")
        assert host.shows("Ben disputes")
        host.press("Overrule")
        assert host.shows("Ben: penalty withdrawn.")
        host.press("Ben", "Has won")
        phone.type("Your rule", "on a nine say banana split")
        phone.press("That is my rule")
        assert host.shows("Rule 1, by Ben")
        assert "banana" not in host.driver.page_source
        assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")

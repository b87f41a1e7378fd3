"""Starting the console, and using it as a page or a person would."""

import http.client
import json
from contextlib import contextmanager
from urllib.parse import urlsplit

from tests.support.helpers import PATIENCE, Running

LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 800}


@contextmanager
def console(*arguments, within=()):
    """Gives the host's address and the players'. The referee must stop cleanly afterwards."""
    with Running(*(arguments or ["--no-browser"]), within=within) as running:
        yield (
            running.expect("Host's console").split()[-1],
            running.expect("Players' view").split()[-1],
        )
        assert running.interrupt() == 0


def request(url, path="", body=None, **headers):
    parts = urlsplit(url)
    connection = http.client.HTTPConnection(parts.netloc, timeout=PATIENCE)
    usual = {"Origin": f"http://{parts.netloc}"} if body else {}
    connection.request(
        "POST" if body else "GET", parts.path + path, body and json.dumps(body), usual | headers
    )
    response = connection.getresponse()
    return response.status, response.read().decode(errors="replace")


def state(url):
    return json.loads(request(url, "state")[1])


def control(within, name):
    """A button or link. While a dialog is open, only its own can be reached."""
    if hasattr(within, "goto") and within.locator("dialog[open]").count():
        within = within.locator("dialog")
    named = {"name": name, "exact": True}
    return within.get_by_role("button", **named).or_(within.get_by_role("link", **named)).first


def press(within, *names):
    for name in names:
        control(within, name).click()


def enter(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.get_by_label(label, exact=True).press("Enter")


def section(page, name):
    return page.get_by_role("region", name=name, exact=True)


def count_of(page, player):
    return page.locator(".players li", has_text=player).locator(".count")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")

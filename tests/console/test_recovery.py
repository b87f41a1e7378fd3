"""A page carries on by itself when its browser or its network lets it down."""

import os
import re

from playwright.sync_api import expect

from referee.storage.table_profile import change_profile
from referee.transcript.folders import JOURNAL, list_sessions
from tests.support.console import PHONE, console, control, press, request, section, state
from tests.support.devices import StreamingCamera
from tests.support.helpers import Running, until
from tests.support.pictures import calibration_scene

NO_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError"); },
});"""
# The next tap's answer has its headers, and then nothing more.
LOSE_A_BODY = """const real = fetch;
window.fetch = async (address, options) => {
  if (address !== "act") return real(address, options);
  window.fetch = real;
  const start = (body) => options.signal.addEventListener("abort", () => body.error());
  return new Response(new ReadableStream({ start }), await real(address, options));
}; null"""
NOT_ANSWERING = "The referee is not answering"


def seat(host_url, *players):
    request(host_url, "act", {"action": "remember", "choices": {"players": players}})


def hang(page, text):
    """The next request that holds the text is never answered. The list shows when it has come."""
    hung = []

    def intercept(route):
        if not hung and text in route.request.url + (route.request.post_data or ""):
            hung.append(route)
        else:
            route.fallback()

    page.route("**/*", intercept)
    return hung


def test_a_phone_outlasts_blocked_storage_a_hung_request_and_a_lost_network(browse):
    with console() as (host_url, players_url):
        seat(host_url, "Ann", "Ben")
        phone = browse(players_url, PHONE, before=NO_STORAGE)
        press(phone, "Ben")
        expect(control(phone, "You are Ben. Change")).to_be_visible()
        phone.reload()
        press(phone, "You are Ben. Change", "Give the name up")

        hung = [hang(phone, "state") for _ in range(2)]  # the first may be the tap's own
        until(lambda: phone.title() and all(hung))
        seat(host_url, "Ann", "Cy")
        expect(control(phone, "Cy")).to_be_visible()

        phone.context.set_offline(True)
        expect(phone.get_by_text("Check that you are on the laptop’s Wi-Fi")).to_be_visible()
        seat(host_url, "Ann", "Dee")
        phone.context.set_offline(False)
        press(phone, "Dee")
        expect(phone.get_by_text(NOT_ANSWERING)).to_be_hidden()


def test_a_phone_that_wakes_asks_at_once_without_waiting_for_a_timer(browse):
    with console() as (host_url, players_url):
        seat(host_url, "Ann", "Ben")
        phone = browse(players_url, PHONE)
        expect(control(phone, "Ben")).to_be_visible()
        phone.evaluate("window.setTimeout = () => window.isAsleep = true; null")
        until(lambda: phone.evaluate("window.isAsleep"))
        phone.wait_for_timeout(1000)  # for the last request to end
        seat(host_url, "Ann", "Cy")
        phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(control(phone, "Cy")).to_be_visible()


def test_a_lost_screen_picture_or_tap_does_not_stay_lost(browse):
    with StreamingCamera(calibration_scene()) as camera, console() as (host_url, _):
        change_profile({"camera": camera.address})
        host = browse(host_url)
        expect(control(host, "New evening")).to_be_visible()
        lost = [hang(host, text) for text in ('"choices"}', "picture.jpg", "calibrate")]
        seat(host_url, "Ann", "Ben")
        host.reload()
        expect(host.get_by_text("The referee did not answer")).to_be_visible()
        press(host, "Dismiss", "New evening", "Next")
        expect(host.get_by_label("Cards each")).to_be_visible()
        press(host, "Next")
        until(lambda: host.locator(".camera").evaluate("image => image.naturalWidth"))
        press(host, "Learn the table first")
        expect(host.get_by_text("The referee did not answer")).to_be_visible()
        host.wait_for_timeout(1000)  # a second tap is ignored at first
        press(host, "Learn the table first")
        expect(control(host, "Stop learning")).to_be_visible()
        assert all(lost)

        host.evaluate(LOSE_A_BODY)
        press(host, "Stop learning")
        expect(host.get_by_text("The referee did not answer")).to_be_visible()


def test_after_a_kill_every_page_goes_back_to_the_game_as_it_stood(browse):
    with StreamingCamera(calibration_scene()) as camera:
        with Running("play", "--players", "Ann,Ben,Cy", "--camera", camera.address) as killed:
            host = browse(killed.expect("Host's console").split()[-1])
            phone = browse(killed.expect("Players' view").split()[-1], PHONE)
            press(host, "Top card: none. Correct it", "9♣", "Cy", "Give a penalty")
            press(phone, "Cy", "Dispute")
            press(host, "Ann has one fewer", "More")
            press(host, "The players")
            until(lambda: state(host.url)["quiet"])
        expect(host.get_by_text(NOT_ANSWERING)).to_be_visible()

        with Running("--no-browser") as killed:
            killed.expect("Players' view")
            expect(host.get_by_text(NOT_ANSWERING)).to_be_hidden()
            expect(control(host, "The players")).to_have_attribute("aria-pressed", "true")
            press(host, "Close")
            expect(section(host, "Dispute")).to_contain_text("Cy disputes this")
            expect(phone.locator(".players li", has_text="Cy")).to_contain_text("owes 1")
            press(host, "Undo leaving the calls to the players", "Undo the change to Ann's count")
            expect(section(phone, "This round")).to_contain_text("The host undoes")
            killed.process.terminate()  # as a shutdown does
            assert killed.process.wait() == 0

        os.utime(list_sessions()[0] / JOURNAL, (0, 0))  # too long ago to go on unasked
        with console():
            expect(host.get_by_text("1 round · interrupted")).to_be_visible()
            host.get_by_role("link", name=re.compile("^Scores of")).click()
            expect(host.get_by_text("This evening was interrupted")).to_be_visible()

"""The console, in a real Chromium."""

import http.client
import json
import re
import shutil
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import pytest
import segno
from playwright.sync_api import expect, sync_playwright

from referee.console import server
from referee.console.main_loop import MainLoop
from referee.storage.table_profile import load_profile
from tests.support.devices import StreamingCamera
from tests.support.helpers import PATIENCE, Running, referee, until
from tests.support.pictures import calibration_scene

LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 800}
expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def browse():
    errors = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))

        def open_page(url, size=LAPTOP):
            page = browser.new_page(viewport=size)
            page.on("pageerror", lambda error: errors.append(error))
            page.on(
                "request",
                lambda request: (
                    request.url.startswith((url, "data:")) or errors.append(request.url)
                ),
            )
            page.on("dialog", lambda dialog: dialog.accept())
            page.goto(url)
            return page

        yield open_page
        browser.close()
    assert errors == []


@contextmanager
def console(*arguments):
    with Running(*(arguments or ["--no-browser"])) as running:
        yield (
            running.expect("Host's console").split()[-1],
            running.expect("Players' view").split()[-1],
        )
        assert running.interrupt() == 0


def request(url, path="", body=None, **headers):
    parts = urlsplit(url)
    connection = http.client.HTTPConnection(parts.netloc)
    usual = {"Origin": f"http://{parts.netloc}"} if body else {}
    connection.request(
        "POST" if body else "GET", parts.path + path, body and json.dumps(body), usual | headers
    )
    response = connection.getresponse()
    return response.status, response.read().decode(errors="replace")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_demo_game_is_watched_overruled_and_shown_to_the_players(browse):
    with console() as (host_url, players_url):
        host, players = browse(host_url), browse(players_url, PHONE)
        expect(players.get_by_text("The host is setting up.")).to_be_visible()
        host.get_by_label("do not speak").check()
        press(host, "Watch the demo")
        for page in (host, players):
            expect(page.locator("#calls li").first).to_contain_text(
                "Cy: wrong card. One card. Take it back."
            )
            assert fits(page)
        expect(players.locator("#senses")).to_have_text("SeeingHearing")
        assert players.get_by_role("button", name="Overrule").count() == 0

        players.get_by_text("Evidence").first.click()
        expect(players.locator("#calls details").first).to_contain_text("% likely, or I ")
        until(lambda: players.locator("#calls img").evaluate("image => image.naturalWidth") == 800)
        sound = players.locator("#calls audio").get_attribute("src")
        assert request(players_url, sound)[1].startswith("RIFF")
        players.close()  # a browser that vanishes stops nothing
        expect(host.locator("#calls")).to_contain_text("Ann: failure to say last card.")
        wrong_card = host.locator("#calls li", has_text="wrong card")
        wrong_card.get_by_role("button", name="Overrule").click()
        withdrawn = browse(players_url, PHONE).locator("#calls .withdrawn")
        expect(withdrawn).to_contain_text("Cy: wrong card.")
    assert "~~Cy: wrong card." in referee("transcript", "--format", "md").stdout


def test_set_up_by_dragging_then_correct_the_game_and_add_a_rule_unseen(browse):
    scene = calibration_scene()
    with StreamingCamera(scene) as camera, console() as (host_url, players_url):
        host = browse(host_url)
        expect(host.locator("#about")).not_to_be_empty()
        host.get_by_label("Players, clockwise").fill("Ann, <b>Ben, Cy")
        host.get_by_label("Ruleset").select_option("knock")
        host.get_by_label("do not speak").check()
        host.get_by_label("Camera", exact=True).fill(camera.address)
        press(host, "Show the camera")
        until(lambda: host.locator("#preview").evaluate("image => image.naturalWidth"))
        plan = host.locator("#plan")
        width, height = (plan.bounding_box()[side] for side in ("width", "height"))
        host.locator("#zone-stock").drag_to(
            plan, target_position={"x": 0.2 * width, "y": 0.5 * height}
        )
        host.locator(".seat", has_text="Cy").drag_to(
            plan, target_position={"x": 0.95 * width, "y": 0.5 * height}
        )
        press(host, "Start the game")
        expect(host.locator("#players")).to_contain_text("<b>Ben")
        profile = load_profile(None)
        assert profile.zones.stock[0] == pytest.approx(0.125, abs=0.02)
        assert profile.seats["Cy"] == pytest.approx(90, abs=3)

        camera.start()
        players = browse(players_url, PHONE)
        expect(players.locator("#top")).to_have_text("K\n♥")
        assert host.locator("#players .on-turn").count() == 1
        assert players.locator("#players .on-turn").count() == 0
        host.get_by_text("The top card is another").click()
        press(host, "9♣")
        expect(players.locator("#top")).to_have_text("9\n♣")
        host.locator("#culprits").get_by_role("button", name="<b>Ben").click()
        expect(players.locator("#calls")).to_contain_text("<b>Ben: ")
        request(host_url, "act", {"action": "line", "line": "Ann plays 2D unsure"})
        expect(host.locator("#suspicions")).to_contain_text("Ann: wrong card?")
        assert "wrong card" not in request(players_url, "state")[1]
        press(host, "Confirm")
        expect(players.locator("#calls")).to_contain_text("Ann: wrong card.")
        press(host, "Pause")
        expect(players.locator("#round")).to_have_text("Round 1, paused")
        press(host, "Play on")
        count = players.locator("#players .count").first
        before = int(count.inner_text().rstrip("?"))
        press(host, "Ann has one more")
        expect(count).to_have_text(str(before + 1))

        for line in ("set count Ann 1", "set turn Ann", "Ann plays 5D", "Ann says mao"):
            assert request(host_url, "act", {"action": "line", "line": line})[0] == 200
        players.get_by_placeholder("Ann, type your new rule").fill("on a nine say purple elephant")
        press(players, "Add it unseen")
        expect(players.locator("#reply")).to_contain_text("From the next round")
        press(host, "Next round")
        expect(players.locator("#round")).to_have_text("Round 2")
        assert not any("elephant" in request(url, "state")[1] for url in (host_url, players_url))
        host.get_by_text("For the host").click()
        press(host, "Reveal the secret rules")
        expect(host.locator("#message")).to_contain_text("purple elephant")


def test_the_console_learns_a_table_by_itself(browse):
    with StreamingCamera(calibration_scene()) as camera, console() as (host_url, _):
        host = browse(host_url)
        expect(host.locator("#about")).not_to_be_empty()
        host.get_by_label("Players, clockwise").fill("Ann Ben Cy Dee")
        host.get_by_label("Camera", exact=True).fill(camera.address)
        press(host, "Learn the table")
        expect(host.locator("#guidance")).to_contain_text("Lay a king")
        camera.start()
        expect(host.locator("#guidance")).to_have_text("All set.")


def test_a_practice_game_on_a_phone(browse):
    with console() as (host_url, players_url):
        practise = {"action": "practise", "learner": "Pat", "mute": True}
        assert request(host_url, "act", practise)[0] == 200
        page = browse(players_url, PHONE)
        expect(page.locator("#hand button")).to_have_count(7)
        expect(page.locator("#headline")).to_have_text(re.compile(r"Pat: 0 of \d+ rules mastered"))
        page.get_by_label("Words to say").fill("<i>hello")
        page.locator("#hand button").first.click()
        expect(page.locator("#story")).to_contain_text("Pat says “<i>hello”")
        assert fits(page) and "mastery" not in request(players_url, "state")[1]


def test_strangers_and_other_sites_are_refused(browse):
    with console() as (host_url, players_url):
        root, stop = re.match("http://[^/]+/", host_url)[0], {"action": "stop"}
        assert root.startswith("http://127.0.0.1:")
        advice = browse(root).get_by_text("Open the address that the referee printed")
        expect(advice).to_be_visible()
        assert request(host_url, "act", stop)[0] == request(players_url, "state")[0] == 200
        refused = [
            request(root, "guess/state"),
            request(host_url, "state", Host="elsewhere.example"),
            request(host_url, "act", stop, Origin="http://elsewhere.example"),
            request(players_url, "act", stop),
            request(players_url, "act", {"action": "line", "line": "reveal"}),
            request(players_url, "picture.jpg"),
        ]
        assert [status for status, _ in refused] == [403] * len(refused)
        assert request(host_url, "../server.py")[0] == 404
        assert request(host_url, "evidence/..%2Fjournal.jsonl")[0] == 404
        assert request(host_url, "act", {"action": "play", "players": "Ann"})[0] == 400


def test_on_the_local_network_a_qr_code_carries_the_players_token(monkeypatch):
    monkeypatch.setattr(server, "_own_address", lambda: "127.0.0.1")
    with closing(server.Server(MainLoop(), lan=True)) as lan:
        code = json.loads(request(lan.host_url, "link")[1])["code"]
        assert code == segno.make(lan.players_url).svg_data_uri(scale=5, light="#fff")
        assert "█" in lan.invitation() and lan.players_url != lan.host_url


def test_a_group_keeps_a_winners_rule_and_starts_again_with_one_tap(browse):
    with StreamingCamera(calibration_scene()) as camera, console() as (host_url, players_url):
        host = browse(host_url)
        expect(host.locator("#about")).not_to_be_empty()
        host.get_by_label("Players, clockwise").fill("Ann, Ben, Cy")
        host.get_by_label("Group, to keep").fill("Fridays")
        host.get_by_label("do not speak").check()
        host.get_by_label("Camera", exact=True).fill(camera.address)
        press(host, "Start the game")
        expect(host.locator("#round")).to_have_text("Fridays, round 1")
        for line in ("flip 5H", "Ben wins"):
            request(host_url, "act", {"action": "line", "line": line})

        winner = browse(players_url, PHONE)
        winner.get_by_label("A new rule").fill("eights skip on tuesdays")
        press(winner, "Add it unseen")
        expect(winner.locator("#reply")).to_contain_text("I did not follow 'on tuesdays'")
        press(winner, "Try other words")
        winner.get_by_label("A new rule").fill("a 9 on a heart, say banana split")
        press(winner, "Add it unseen")
        expect(winner.locator("#reply")).to_contain_text("It fires on: 9")
        press(winner, "Keep it, and hide this")
        expect(host.locator("#added")).to_contain_text("Rule 1, by Ben")
        assert "banana" not in request(host_url, "state")[1] + winner.inner_text("body")

        request(host_url, "act", {"action": "stop"})
        host.get_by_text("League table and authors").click()
        expect(host.locator("#groups tr").nth(1)).to_contain_text("Ben")
        press(host, "Play with Fridays")
        expect(host.locator("#added")).to_contain_text("Rule 1, by Ben")
        assert fits(winner)
    assert "a 9 on a heart" in referee("group", "rules", "Fridays", "--reveal").stdout

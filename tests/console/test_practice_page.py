"""Practice on a phone, in Chromium and in real time."""

import re

from playwright.sync_api import expect

from referee.console.practice_view import practice_view
from referee.console.remembered import Choices
from referee.practice.learner_file import changing_course
from referee.practice.practice_round import Move
from referee.runtime.practice_game import PracticeGame
from simulator.learner import knowing, play_round
from tests.support.console import console, control, enter, press, section, state
from tests.support.helpers import PATIENCE, referee, until
from tests.support.practice import plan

SMALL_PHONE = {"width": 390, "height": 720}
PARTS = (".discards", ".verdict", ".hand, .afterwards", ".say")
SHORT_ROUNDS = ("--rules", "baltimore", "--bots", 1, "--hand", 3, "--seed", 3)
# Stands in for the browser's voices, of which a test machine has none. As in WebKit, they
# are silent until one has been asked for within a tap.
A_VOICE = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{ localService: true, lang: "en-GB" }];
let isAllowed = false;
speechSynthesis.speak = (utterance) => {
  isAllowed ||= window.event?.type === "click";
  if (isAllowed) spoken.push(utterance.text);
  utterance.onend?.();
};
null;
"""


def places(page):
    boxes = [page.locator(part).bounding_box() for part in PARTS]
    assert all(box["y"] >= 0 and box["y"] + box["height"] <= 720 for box in boxes)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    return boxes


def finish_the_round(page, url):
    """Plays a matching card when the bot has moved, and looks for any jump in the layout."""
    before = places(page)

    def is_over_or_my_move():
        now = state(url)
        moves = [one for one in now["feed"] if one["kind"] in ("play", "draw")]
        has_moved = moves and moves[-1]["player"] != "Pat" and not moves[-1].get("refused")
        return (now["over"] or now["prompted"] or has_moved) and now

    while not (now := until(is_over_or_my_move))["over"]:
        page.wait_for_timeout(700)
        top, hand = now["pile"][-1], [held["symbol"] for held in now["hand"]]
        fitting = [card for card in hand if card[:-1] == top[:-1] or card[-1] == top[-1]]
        with page.expect_response(lambda reply: '"move"' in (reply.request.post_data or "")):
            press(page, fitting[0] if fitting else "Draw")
        assert places(page) == before
    expect(control(page, "Another round")).to_be_visible()
    assert places(page) == before


def test_a_newcomer_plays_two_rounds_on_a_phone_and_finds_it_all_again(browse, monkeypatch):
    monkeypatch.setenv("BROWSER", "true")
    with console("train", "--console", "--name", "Pat", *SHORT_ROUNDS) as (url, _):
        page = browse(url, SMALL_PHONE)
        page.evaluate(A_VOICE)
        expect(page.locator("dialog")).to_contain_text("Nobody may tell you the other rules")
        press(page, "Play")
        control(page, "Draw").dblclick()  # out of turn, and once
        expect(section(page, "The latest ruling")).to_contain_text("Pat: drawing out of turn")
        assert [one["kind"] for one in state(url)["feed"]].count("draw") == 1
        enter(page, "Words to say", "<i>hello there")
        expect(page.locator(".felt .bubble")).to_have_text("<i>hello there")
        page.locator(".flights .play").wait_for(state="attached", timeout=1000 * PATIENCE)
        finish_the_round(page, url)
        assert any("Pat: drawing out of turn" in text for text in page.evaluate("spoken"))

        press(page, re.compile("Replay your penalties"))
        expect(page.locator(".replay li").last).to_contain_text("Pat: drawing out of turn")
        press(page, "Close", "Another, with a new secret rule")
        expect(page.locator("h1")).to_have_text("Pat, round 2")
        finish_the_round(page, url)
        press(page, "Notebook")
        enter(page, "Guess a rule", "nines skip")
        expect(page.locator(".guess")).to_contain_text(
            re.compile("as: .*nine.*Wrong"), timeout=1000 * PATIENCE
        )
        enter(page, "Guess a rule", "match the suit or the rank")
        expect(page.locator(".discoveries li")).to_have_count(1, timeout=1000 * PATIENCE)
        headline = page.locator(".headline").inner_text()
        assert re.fullmatch("[1-3] of 4 rules mastered", headline)

    assert f"Pat: {headline}" in referee("progress").stdout
    with console() as (url, _):
        page = browse(url, SMALL_PHONE)
        press(page, "Practise")
        expect(page.get_by_label("Your name")).to_have_value("Pat")
        press(page, re.compile("baltimore"), "Start practising")
        expect(page.locator(".headline")).to_have_text(headline)
        press(page, "Notebook")
        expect(page.locator(".discoveries li")).to_have_count(1)
        expect(page.locator(".curve span")).to_have_count(2)
        expect(page.locator("dialog")).to_contain_text("You have 1 secret rule")
        enter(page, "Guess a rule", "wait for your turn")
        expect(page.locator(".guess")).to_contain_text("Right", timeout=1000 * PATIENCE)
        press(page, "Close", "End practice", "End it")

        for newcomer in ("Sam", "Tom"):  # in the same tab, and each named in a terminal last
            expect(control(page, "New evening")).to_be_visible()
            with changing_course(newcomer, "baltimore"):
                pass
            press(page, "Practise")
            expect(page.get_by_label("Your name")).to_have_value(newcomer)
            press(page, "Start practising", "Play", "Notebook")
            expect(page.locator(".guess")).to_contain_text("Such as")
            press(page, "Close", "End practice", "End it")
        assert (Choices.load().practice.rules, Choices.load().rules) == ("baltimore", "catalina")


def test_the_page_shows_an_empty_stock_the_penalty_of_a_replay_and_work(browse, monkeypatch):
    """The page is the real one, and its state is that of a crowded round played beforehand."""
    practice_game = PracticeGame(plan("evansville"), every_rule=True)
    tutor = practice_game.tutor
    for _ in range(12):
        tutor.round.act(Move(draw=True))
    play_round(tutor, knowing)
    del tutor.round.table.stock[:], tutor.round.table.pile[:-1]
    crowded = practice_view(practice_game) | {"first_time": False}
    practice_game.close()
    longest = max(crowded["replays"], key=len)
    crowded["replays"] = [longest]
    monkeypatch.setenv("BROWSER", "true")
    with console("train", "--console", "--name", "Sam", "--mute") as (url, _):
        page, held = browse(url, SMALL_PHONE), []
        press(page, "Play")
        expect(page.locator(".stock .card.back")).to_be_visible()
        page.route("**/state*", lambda route: route.fulfill(json=state(url) | crowded))
        expect(control(page, "Pass").locator(".card.empty")).to_be_visible()

        press(page, re.compile("Replay your penalties"))
        assert len(longest) > 20
        expect(page.locator(".replay .penalty")).to_have_text(longest[-1]["text"])
        for part in (page.locator(".replay .penalty"), control(page, "Next")):
            expect(part).to_be_in_viewport(ratio=1)

        press(page, "Close", "End practice", "Cancel")
        assert state(url)["mode"] == "practice"
        page.route("**/act", held.append)  # the answer is slow to come
        press(page, "Another, with a new secret rule")
        expect(page.locator(".afterwards")).to_contain_text("Inventing a rule…")
        page.unroute_all(behavior="ignoreErrors")

"""A whole evening from the page alone: a streamed camera, a host and two phones, in Chromium."""

import re

from playwright.sync_api import expect

from referee.domain.cards import parse_card
from referee.storage.table_profile import default_profile_file
from referee.transcript.archive import Archive
from referee.transcript.folders import list_sessions
from simulator.scene import Scene
from simulator.stage import Appearance
from tests.support.console import (
    PHONE,
    console,
    control,
    count_of,
    enter,
    fits,
    press,
    request,
    section,
    state,
)
from tests.support.devices import StreamingCamera
from tests.support.helpers import until

WRONG_CARD = "Ben: wrong card. One card. Take it back."
# Seconds into the scene, by which each has happened.
SECOND_CARD, FOUL, FIRST_WIN, SECOND_WIN = 4.6, 9, 19, 35


def two_rounds():
    """With two cards each, Ann wins and then Ben. In the second, Mary-Jo has Cy's seat."""
    scene = Scene(("Ann", "Ben", "Cy"), Appearance(size=(800, 450), card_width=80))

    def lay(*plays):
        for at, player, card in plays:
            scene.play(at, player, parse_card(card))

    lay((1, "Cy", "5H"), (3.2, "Ann", "9H"), (5.4, "Ben", "2C"))
    scene.take_back(7.6, "Ben")
    scene.draw(10.5, "Ben", 1)
    lay((12.7, "Ben", "4H"), (14.9, "Cy", "4D"), (17.1, "Ann", "10D"))
    scene.clear(20.5, "Ann", keep_top=False)
    lay((24, "Ann", "6D"), (26.2, "Ben", "9D"), (28.4, "Cy", "3D"), (30.6, "Ann", "3H"))
    lay((32.8, "Ben", "5H"))
    return scene


def test_an_evening_of_two_rounds(browse):
    scene = two_rounds()
    scene.profile.save(default_profile_file())
    with StreamingCamera(scene) as camera, console() as (host_url, players_url):
        host, ann, ben = browse(host_url), browse(players_url, PHONE), browse(players_url, PHONE)
        expect(ann.get_by_text("The host is setting up.")).to_be_visible()
        set_up(host, camera)
        press(ann, "Ann")
        press(ben, "Ben")
        expect(section(ann, "The latest ruling")).to_contain_text("Deal 2 cards each")

        camera.start(until=SECOND_CARD)
        say_who_sits_where(host, ann)
        camera.wait()
        camera.start(until=FOUL)
        dispute_a_penalty(host, ben, players_url)
        camera.wait()
        camera.start(until=FIRST_WIN)
        for page in (host, ann, ben):
            expect(page.get_by_text("Ann wins round 1")).to_be_visible()
            assert fits(page)
        make_a_rule(host, ann, ben)
        assert "elephant" not in str(state(host_url)) + str(state(players_url))

        press(host, "Remove Cy")
        expect(section(host, "Seats, clockwise")).not_to_contain_text("Cy")
        enter(host, "A player’s name", "Mary Jo")
        control(host, "Start round 2").dblclick()
        expect(ben.get_by_role("heading", name="Fridays, round 2")).to_be_visible()
        camera.wait()
        camera.start(until=SECOND_WIN)
        expect(ann.get_by_text("Ben wins round 2")).to_be_visible()
        expect(section(ben, "Make your secret rule")).to_be_visible()

        press(host, "End the evening", "End it")
        for page in (host, ben):
            expect(page.get_by_text("Ann takes the evening")).to_be_visible()
            league = section(page, "The Fridays league").locator("tbody tr")
            expect(league).to_have_text(["Ann110", "Ben111", "Cy100", "Mary-Jo100"])
        rounds = Archive(*list_sessions()).rounds
        assert [log.game.setup.stated_decks for log in rounds] == [3, 3]
        read_and_delete_the_transcript(host)

        press(host, "Next evening of Fridays", "Next")
        expect(host.get_by_text("Fridays plays baltimore, with 1 added rule.")).to_be_visible()
        expect(host.get_by_label("Cards each")).to_have_value("2")
        expect(host.get_by_label("Decks")).to_have_value("3")


def set_up(host, camera, cards_each="2", who_calls="The referee"):
    press(host, "New evening")
    enter(host, "A player’s name", "Ann, Cy")
    enter(host, "A player’s name", "Ben")
    press(host, "Move Ben up")
    expect(host.locator(".seats strong")).to_have_text(["Ann", "Ben", "Cy"])
    press(host, "Next")
    host.get_by_role("button", name="baltimore").click()
    host.get_by_label("Cards each").select_option(cards_each)
    press(host, who_calls)
    expect(host.get_by_label("Decks").locator(":checked")).to_have_text("Work it out")
    host.get_by_label("Decks").select_option("3")
    host.get_by_label("A group name").fill("Fridays")
    press(host, "Next")
    host.get_by_label("do not speak").check()
    enter(host, "Camera", camera.address)
    expect(host.get_by_text("Lay a card face up")).to_be_visible()
    press(host, "Start the evening")


def say_who_sits_where(host, ann):
    question = section(host, "Who sits where")
    expect(question).to_contain_text("Who played the 9♥?")
    assert "Who played" not in ann.inner_text("main")
    press(question, "Ann")
    expect(question).to_be_hidden()
    host.get_by_role("button", name=re.compile(r"Calling \d of 4 kinds")).click()
    calls = host.locator(".calls")
    expect(calls).to_contain_text("Wrong cards: on")
    expect(calls).to_contain_text("Forbidden speech: offI cannot hear well enough.")
    host.keyboard.press("Escape")


def dispute_a_penalty(host, ben, players_url):
    for page in (host, ben):
        expect(section(page, "The latest ruling")).to_contain_text(WRONG_CARD)
        expect(page.locator(".players li", has_text="Ben")).to_contain_text("owes 1")
    evidence = section(ben, "This round").locator("details")
    evidence.get_by_text("Evidence").click()
    width = until(lambda: evidence.locator("img").evaluate("image => image.naturalWidth"))
    assert width < 250 and request(players_url, "evidence/1-1.jpg")[0] == 404

    press(ben, "Was that a foul?")
    expect(section(host, "The latest ruling")).to_contain_text("Yes. Ben: wrong card.")
    expect(host.locator(".call")).to_have_text(WRONG_CARD)
    expect(section(ben, "This round")).to_contain_text("Yes. Ben: wrong card.")
    expect(evidence).to_have_attribute("open", "")

    expect(section(ben, "This round")).to_contain_text("The card is taken back.")
    press(ben, "Dispute")
    dispute = section(host, "Dispute")
    expect(dispute).to_contain_text(re.compile("Ben disputes this.*% likely, or I "))
    expect(dispute.get_by_alt_text("The pile at that moment")).to_be_visible()
    press(dispute, "Overrule")
    expect(section(ben, "The latest ruling")).to_contain_text("Withdrawn")
    press(host, "Undo the overrule")
    press(dispute, "Let it stand")
    expect(section(ben, "The latest ruling")).to_contain_text("Upheld")
    expect(section(ben, "Your dispute")).to_contain_text(
        "The host has decided: the penalty stands."
    )
    expect(count_of(ben, "Ben")).to_have_text("2")


def make_a_rule(host, ann, ben):
    expect(host.get_by_text("Ann, make your rule on your phone.")).to_be_visible()
    expect(ben.get_by_text("Ann may add a secret rule.")).to_be_visible()
    press(ann, "a card is played", "Q", "say …")
    enter(ann, "the words", "purple elephant")
    expect(ann.locator(".reading")).to_contain_text(re.compile("purple elephant.*Q. on "))
    assert "is in" not in host.inner_text("main")
    press(ann, "That is my rule")
    for page in (host, ann, ben):
        expect(page.get_by_text("Rule 1, by Ann, is in.")).to_be_visible()
        assert "elephant" not in page.inner_text("body")


def read_and_delete_the_transcript(host):
    with host.context.expect_page() as opened:
        press(host, "Read it")
    page = opened.value
    told = ["Ben disputes", "Ann adds rule 1.", "Cy leaves", "Mary-Jo joins, and sits after Ben."]
    expect(page.locator("body")).to_contain_text(re.compile(".*".join(told), re.S))
    assert "elephant" not in page.content()
    page.close()

    host.get_by_label("Include the rules").check()
    formats = {
        "Web page": "<!doctype",
        "Markdown": "# Fridays",
        "Spreadsheet": "\ufeffround,",
        "Subtitles": "1\n00:",
        "Script": "format: 3",
    }
    for label, opening in formats.items():
        with host.expect_download() as download:
            press(host, label)
        assert download.value.path().read_text(encoding="utf-8").startswith(opening)
    [folder] = list_sessions()
    press(host, "Delete it", "Delete for good")
    expect(control(host, "New evening")).to_be_visible()
    expect(host.get_by_text("The transcript is deleted.")).to_be_visible()
    assert not folder.exists()

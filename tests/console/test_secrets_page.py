"""Keeping a rule secret, on a host's screen and two phones, in Chromium."""

import re

from playwright.sync_api import expect

from tests.support.console import PHONE, console, control, enter, fits, press, request, section
from tests.support.devices import StreamingCamera
from tests.support.making_rules import make_rule
from tests.support.pictures import calibration_scene


def test_a_winner_takes_her_name_late_and_only_she_sees_her_rule(browse):
    flags = "play", "--players", "Ann,Ben,Cy", "--mute", "--camera"
    with StreamingCamera(calibration_scene()) as camera, console(*flags, camera.address) as urls:
        host, ann, ben = browse(urls[0]), browse(urls[1], PHONE), browse(urls[1], PHONE)
        press(ben, "Ben")
        expect(control(ann, "Ben is on another phone")).to_be_visible()
        request(urls[0], "act", {"action": "wins", "player": "Ann"})
        press(host, "End the evening")
        expect(host.locator("dialog")).to_contain_text("Ann has yet to make a rule")
        press(host, "Cancel")

        press(ann, "Ann")
        code = ann.get_by_text("Show the host this number").inner_text().split()[-1]
        asking = section(host, "A phone asks for a name")
        expect(asking).to_contain_text(f"Ann, does your phone show {code}?")
        press(asking, "Yes, let it in")
        make_rule(ann, "on a nine say purple elephant")
        press(ann, "My rules")
        expect(section(ann, "Rule 1")).to_contain_text("purple elephant")
        press(ann, "Change it")
        make_rule(ann, "on a nine say green giraffe")
        expect(section(ben, "This round")).to_contain_text("Rule 1, by Ann, is changed")

        press(ben, "Rules", "Guess a rule")
        enter(ben, "A rule, in your own words", "say green giraffe on a nine")
        expect(ben.locator("dialog")).to_contain_text("Right.")
        expect(ben.locator("dialog")).to_contain_text("Guesses left in this round: 2.")
        expect(section(host, "This round")).to_contain_text("Ben guesses at a rule.")
        assert "giraffe" not in host.content() and fits(ben)

        press(host, "Rules")
        press(host, "Remove rule 1", "Cancel", "Rules", "Ann’s rules", "Nobody is looking")
        expect(section(ann, "This round")).to_contain_text("screen is showing Ann's rules")
        press(host, "Drop it")
        expect(host.locator("dialog")).to_contain_text("Drop rule 1?")
        press(host, "Drop it", "Phones")
        expect(section(ann, "This round")).to_contain_text("Rule 1, by Ann, is removed.")
        press(host.get_by_role("listitem").filter(has_text="Ben is on a phone"), "Free the name")
        expect(ben.get_by_text("Who are you?")).to_be_visible()


def test_the_host_sets_a_count_that_no_screen_shows(browse):
    flags = "play", "--players", "Ann,Ben,Cy", "--mute", "--camera"
    with StreamingCamera(calibration_scene()) as camera, console(*flags, camera.address) as urls:
        host, phone = browse(urls[0]), browse(urls[1], PHONE)
        press(phone, "Ben")
        request(
            urls[0], "act", {"action": "add rule anyway", "player": "Ann", "sentence": "nines skip"}
        )
        request(urls[0], "act", {"action": "next round"})
        request(urls[0], "act", {"action": "top", "card": "5H"})
        for page in (host, phone):
            expect(page.get_by_role("list", name="Players")).to_have_text("AnnBenCy")
        press(host, "Cy")
        host.get_by_label("Cards in hand").select_option("4")
        expect(section(phone, "This round")).to_contain_text("Cy holds four cards")
        host.get_by_role("button", name=re.compile("What I call|Not calling")).click()
        expect(host.locator("dialog")).to_contain_text("While a rule is secret")

"""The console's other screens, and the slips that people make on them, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from referee.console.remembered import Choices
from referee.storage.table_profile import change_profile, default_profile_file, load_profile
from simulator.soundtrack import flite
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
from tests.support.helpers import referee, until
from tests.support.pictures import calibration_scene


def test_set_up_is_remembered_and_shows_what_the_devices_give(browse, sound_card):
    scene = calibration_scene(every=3.5)
    scene.profile.save(default_profile_file())
    saved = load_profile(None)
    with StreamingCamera(scene) as camera, console() as (host_url, _):
        host = browse(host_url)
        host.goto(f"{host_url}#setup/table")  # with no players
        enter(host, "Camera", camera.address)
        expect(host.get_by_text("Lay a card face up")).to_be_visible()
        assert state(host_url)["mode"] == "setup" and load_profile(None) == saved

        press(host, "Back", "Back")
        enter(host, "A player’s name", "Mao")
        expect(host.get_by_text("penalised for the name of the game")).to_be_visible()
        host.get_by_label("A player’s name").fill("Zed, <b>Ben, Cy, Dee")
        press(host, "Next")
        host.get_by_text("Optional rules (").click()
        host.get_by_text("What cards do").click()
        host.get_by_label("Sevens stack").check()
        until(lambda: Choices.load().options)
        host.reload()
        expect(host.get_by_label("Sevens stack")).to_be_checked()
        press(host, "Back")
        expect(host.locator(".seats strong")).to_have_text(["Zed", "<b>Ben", "Cy", "Dee"])

        press(host, "Next")
        expect(host.get_by_label("Cards each")).to_be_visible()
        press(host, "Next")
        expect(host.get_by_text("Say something from your seat.")).to_be_visible()
        sound_card.play((flite("one two three") * 20000).astype("int16"))
        expect(host.get_by_text("That is loud enough.")).to_be_visible()
        press(host, "Learn the table first")
        expect(host.locator(".guidance")).to_contain_text("Lay a king")
        camera.start(until=2)
        for place, player in enumerate(["Zed", "<b>Ben", "Cy", "Dee"]):
            expect(host.locator(".guidance")).to_have_text(f"{player}, touch the face-up card.")
            camera.start(until=3.1 + 3.5 * place)  # the fingers stay until they are answered
        expect(host.locator(".guidance")).to_contain_text("All set.")
        camera.start()
        expect(host.locator(".guidance")).to_have_text("All set. I read K♥.")
        learned = load_profile(None)
        assert list(learned.seats) == ["Zed", "<b>Ben", "Cy", "Dee"]

        press(host, "Adjust by hand")
        host.get_by_label("The pile", exact=True).press("ArrowRight")
        until(
            lambda: load_profile(None).zones.pile[0] == pytest.approx(learned.zones.pile[0] + 0.01)
        )
        host.get_by_label("Zed’s seat").press("ArrowLeft")
        until(lambda: load_profile(None).seats["Zed"] == learned.seats["Zed"] + 5)
        plan = host.locator(".plan")
        box = plan.bounding_box()
        place = {"x": 0.2 * box["width"], "y": 0.5 * box["height"]}
        host.get_by_label("The stock", exact=True).drag_to(plan, target_position=place)
        until(lambda: (stock := load_profile(None).zones.stock) != learned.zones.stock and stock)
        x, _, width, _ = load_profile(None).zones.stock
        assert x + width / 2 == pytest.approx(0.2, abs=0.02)

        camera.plugged_in = False
        press(host, "Test the voice")
        expect(host.get_by_text("If you heard nothing")).to_be_visible()
        expect(host.get_by_text("The camera has stopped sending pictures")).to_be_visible()


def test_the_host_puts_a_round_right_and_a_phone_outlasts_a_restart(browse):
    with StreamingCamera(calibration_scene()) as camera:
        change_profile({"camera": camera.address})
        game = ["--players", "Ann,<b>Ben,Cy", "--first", "Ann", "--hand", 5]
        with console("play", *game) as (host_url, players_url):
            host, phone = browse(host_url), browse(players_url, PHONE)
            press(phone, "Cy")
            correct_the_round(host, phone)

            camera.plugged_in = False
            expect(phone.locator(".senses")).to_contain_text("I cannot see")
            camera.plugged_in = True
            expect(phone.locator(".senses")).to_contain_text("Seeing")
            expect(section(phone, "The latest ruling")).not_to_contain_text("cannot see")

            add_rules_unseen(host)
            assert "banana" not in str(state(host_url)) + str(state(players_url))
            # Cy's rule was made on the host's screen, so the phone with that name may not be Cy's.
            expect(phone.get_by_text("Show the host this number")).to_be_visible()
            press(host, "Yes, let it in")
            expect(control(phone, "You are Cy. Change")).to_be_visible()

        expect(phone.get_by_text("The referee is not answering")).to_be_visible()
        with console() as addresses:
            assert addresses == (host_url, players_url)
            request(host_url, "act", {"action": "remember", "choices": {"camera": "mislaid"}})
            host.reload()
            carry_on = host.get_by_role("button", name=re.compile("^Carry on"))
            carry_on.click()
            enter(host, "Camera", camera.address)
            expect(host.get_by_text("Lay a card face up")).to_be_visible()
            carry_on.click()
            expect(phone.get_by_text("Cy wins round 1")).to_be_visible()
            expect(control(phone, "You are Cy. Change")).to_be_visible()
    transcript = referee("transcript", "--format", "md").stdout
    assert "Correction: Ann holds three cards." in transcript and "banana" not in transcript


def correct_the_round(host, phone):
    press(host, "Top card: none. Correct it", "9♣")
    expect(phone.get_by_role("img", name="9♣")).to_be_visible()
    control(host, "Ann has one fewer").dblclick()
    expect(count_of(phone, "Ann")).to_have_text("3")
    press(host, "<b>Ben")
    control(host, "Give a penalty").dblclick()
    expect(phone.locator(".players li", has_text="<b>Ben")).to_contain_text("owes 1")
    assert phone.locator(".timeline .penalty").count() == 1

    press(host, "Ann", "Played a card", "2♣", "Correct the turn", "Cy")
    expect(host.get_by_text("Correction: the turn was not as it seemed.")).to_be_visible()
    request(host.url, "act", {"action": "same seats"})
    press(host, "Undo keeping the same seats")
    press(host, "Cy", "Played a card", "2♥")
    older = control(host, "Change: Ann plays 2♣.")
    older.focus()
    press(phone, "Was that a foul?")
    expect(section(host, "This round")).to_contain_text("Yes. <b>Ben:")
    expect(older).to_be_focused()
    press(host, "Change: Ann plays 2♣.", "3♣")
    expect(section(phone, "This round")).to_contain_text("Ann plays 3♣.")
    press(host, "Change: Ann plays 3♣.", "It never happened")
    expect(phone.locator(".timeline .withdrawn")).to_contain_text("Ann plays")
    expect(phone.get_by_role("img", name="2♥")).to_be_visible()
    assert fits(phone) and "Cy to play" not in phone.inner_text("main")


def add_rules_unseen(host):
    press(host, "Cy", "Has won")
    expect(host.get_by_text("Cy wins round 1")).to_be_visible()
    assert not control(host, "Pause").count() and not control(host, "Ann has one more").count()
    press(host, "Make it on this screen", "Nobody is looking")
    enter(host, "Your rule", "eights skip on tuesdays")
    expect(host.locator("dialog")).to_contain_text("I did not follow 'on tuesdays'")
    expect(control(host, "Read it back")).to_be_enabled()
    enter(host, "Your rule", "a 9 on a heart, say banana split")
    expect(host.locator("dialog")).to_contain_text("the player must say “banana split”")
    press(host, "That is my rule")
    expect(host.get_by_text("Rule 1, by Cy, is in.")).to_be_visible()
    assert "banana" not in host.content()
    press(host, "Start round 2", "Undo starting round 2", "Rules", "Invent a secret rule")
    expect(host.locator("dialog")).to_contain_text("Rule 2, by the referee")
    press(host, "Reveal the secret rules", "Reveal them")
    expect(host.locator("dialog")).to_contain_text("banana split")
    press(host, "Close")


def test_the_demo_says_that_it_is_one_and_ends_with_a_way_back(browse):
    with console() as (host_url, players_url):
        host = browse(host_url)
        press(host, "Watch the demo")
        expect(host.get_by_text("This is the demo")).to_be_visible()
        until(lambda: host.locator(".camera").evaluate("image => image.naturalWidth"))
        expect(host.locator(".call")).to_have_text("Cy: wrong card. One card. Take it back.")
        [ruling] = (one for one in state(players_url)["timeline"] if one["kind"] == "penalty")
        assert request(players_url, ruling["evidence"]["sound"])[1].startswith("RIFF")
        press(host, "Overrule", "Ben", "Has won")
        expect(host.get_by_text("That was the demo.")).to_be_visible()
        press(host, "Back to the start", "Past evenings")
        expect(host.get_by_text("There are none yet.")).to_be_visible()
    assert "~~Cy: wrong card." in referee("transcript", "--format", "md").stdout

"""Making the winner's rule on a phone, by taps and from sentences, in Chromium."""

from contextlib import contextmanager

from playwright.sync_api import expect

from referee.rules.memories import with_plain_names
from referee.rules.ruleset import make_rule
from referee.transcript.archive import Archive
from referee.transcript.folders import list_sessions
from simulator.scene import Scene
from simulator.stage import Appearance
from tests.support.console import PHONE, console, enter, fits, press, request, section
from tests.support.devices import StreamingCamera
from tests.support.tapped_rules import TAPPED_RULES, tap_out

PLAYERS = ("Ann", "Ben", "Cy")


@contextmanager
def anns_phone(browse):
    """Gives the page, and a function after which Ann has won a round and may make a rule."""
    scene = Scene(PLAYERS, Appearance(size=(320, 180), card_width=40))
    with StreamingCamera(scene) as camera, console() as (host_url, players_url):

        def host(action, **details):
            assert request(host_url, "act", {"action": action, **details})[0] == 200

        def win():
            host("next round")
            host("top", card="5H")
            host("wins", player="Ann")

        host("play", players=PLAYERS, camera=camera.address, mute=True)
        page = browse(players_url, PHONE)
        press(page, "Ann")
        expect(section(page, "The latest ruling")).to_be_visible()
        yield page, win


def confirmed(page, within=None):
    """The rule as the journal has it."""
    assert fits(page)
    press(within or page, "That is my rule")
    expect(page.locator(".editor")).to_have_count(0)
    lineup = Archive(list_sessions()[-1]).evening.lineup
    rule = with_plain_names(lineup.ruleset.rules[lineup.added[-1]])
    return rule.model_copy(update={"about": ""})


def test_ten_unlike_rules_are_each_made_in_a_dozen_taps(browse):
    with anns_phone(browse) as (page, win):
        for steps, expected in TAPPED_RULES.values():
            win()
            tap_out(page, steps)
            assert fits(page) and len(steps) <= 10
            press(page, "Read it back")
            expect(page.get_by_role("list", name="Examples")).to_be_visible()
            assert confirmed(page).as_data() == make_rule(expected).as_data()


def test_a_sentence_fills_the_builder_in_and_one_with_two_readings_is_asked_about(browse):
    with anns_phone(browse) as (page, win):
        win()
        enter(page, "Your rule", "on a red queen do the usual thing")
        expect(page.get_by_text("This much I followed")).to_be_visible()
        tap_out(page, ["go again", "Undo", "reverse", "Start again", "Undo"])
        page.reload()
        press(page, "Read it back")
        expected = {"when": "card.colour == 'red' and card.rank == 'queen'", "reverse": True}
        assert confirmed(page) == make_rule(expected)

        win()
        enter(page, "Your rule", "on a nine say <b>hello")
        press(page, "Change it", "a nine", "a ten", "Read it back")
        assert confirmed(page) == make_rule({"when": "card.rank == 'ten'", "say": "b hello"})

        win()
        enter(page, "Your rule", "on a queen say hello go again")
        expect(page.get_by_text("Which do you mean?")).to_be_visible()
        plays = page.locator(".examples strong").all_inner_texts()
        assert len(plays) == 2 and plays[0] == plays[1]
        meant = page.locator(".reading", has_text="goes again")
        rule = confirmed(page, meant)
        assert (rule.say, rule.again) == ("hello", True)

"""A round in which the players call, from a streamed camera, on a host's screen and two phones."""

from playwright.sync_api import expect

from referee.domain.cards import parse_card
from referee.storage.table_profile import default_profile_file
from simulator.scene import Scene
from simulator.stage import Appearance
from tests.console.test_evening import set_up
from tests.support.console import PHONE, console, fits, press, section
from tests.support.devices import StreamingCamera

# Seconds into the scene, by which each has happened.
SECOND_CARD, GOOD_CARD, WRONG_CARD, ESCAPE, WIN = 4.6, 9, 11.4, 22, 32


def one_round():
    """With three cards each: Ann's wrong card is caught, Cy's is not, and Ben wins."""
    scene = Scene(("Ann", "Ben", "Cy"), Appearance(size=(800, 450), card_width=80))

    def lay(*plays):
        for at, player, card in plays:
            scene.play(at, player, parse_card(card))

    lay((1, "Cy", "5H"), (3.2, "Ann", "9H"), (5.4, "Ben", "4H"), (7.6, "Cy", "4D"))
    lay((9.8, "Ann", "2C"))
    scene.take_back(12.4, "Ann")
    scene.draw(14.4, "Ann", 1)
    lay((16.4, "Ann", "10D"), (18.4, "Ben", "6D"), (20.4, "Cy", "3S"))
    lay((23, "Ann", "7S"), (25.2, "Ben", "7C"))
    return scene


def test_a_round_in_which_the_players_call(browse):
    scene = one_round()
    scene.profile.save(default_profile_file())
    with StreamingCamera(scene) as camera, console() as (host_url, players_url):
        host, ben, cy = browse(host_url), browse(players_url, PHONE), browse(players_url, PHONE)
        set_up(host, camera, cards_each="3", who_calls="The players")
        press(ben, "Ben")
        press(cy, "Cy")

        def play_until(moment):
            camera.start(until=moment)
            camera.wait()

        play_until(SECOND_CARD)
        press(section(host, "Who sits where"), "Ann")
        play_until(GOOD_CARD)
        expect(section(cy, "This round")).to_contain_text("Cy plays 4♦.")
        press(ben, "Call a foul", "Cy", "Wrong card")
        expect(section(cy, "The latest call")).to_contain_text("Ben called")
        press(cy, "Bad call!")
        verdict = "Bad call. Cy played the four of diamonds on the four of hearts."
        for page in (host, ben, cy):
            expect(section(page, "The latest call")).to_contain_text(verdict)
            assert fits(page)

        play_until(WRONG_CARD)
        expect(section(host, "This round")).to_contain_text("Ann plays 2♣.")
        expect(host.get_by_label("Top card: 2♣")).to_be_visible()
        assert "Ann: wrong card" not in host.inner_text("main")
        press(cy, "Call a foul", "Ann", "Wrong card")
        expect(section(ben, "The latest ruling")).to_contain_text("Ann: wrong card. One card.")

        play_until(ESCAPE)
        expect(section(host, "This round")).to_contain_text("Cy plays 3♠.")
        assert "Cy: wrong card" not in host.inner_text("main")
        camera.start(until=WIN)
        for page in (host, ben, cy):
            expect(page.get_by_text("Ben wins round 1")).to_be_visible()
            recap = section(page, "The recap")
            expect(recap).to_contain_text("Cy got away with it: wrong card.")
            expect(recap).to_contain_text("Cy caught most: one foul.")
            expect(recap).to_contain_text("Ben made a bad call")
            assert fits(page)

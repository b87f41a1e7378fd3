"""The moves that the watcher sees, on videos from the simulator."""

import random
from itertools import cycle

import cv2
import numpy as np
import pytest

from referee.domain.cards import DECK, parse_card
from referee.domain.observations import (
    Cleared,
    Hovered,
    Landed,
)
from referee.vision.pace import Pace
from simulator import fidgets
from simulator.deck import Deck
from simulator.painting import TABLES
from simulator.renderer import Renderer
from simulator.scene import Scene
from simulator.stage import STOCK, Appearance
from tests.support.scenes import PLAYERS, table

RED_BACKS = Deck(back_colour=(75, 70, 190))
C = parse_card


class Blotted(Deck):
    """The four of clubs has one index, and the king of clubs none."""

    def face(self, card):
        picture = super().face(card).copy()
        if card in (C("4C"), C("KC")):
            picture[-95:, -43:] = 245
        if card == C("KC"):
            picture[:95, :43] = 245
        return picture


def test_a_deep_pile_laid_at_a_brisk_pace(watch):
    unplayed = [card for card in DECK if str(card) not in ("5H", "9H")]
    scene, cards = table(), random.Random(1).sample(unplayed, 18)
    for place, card in enumerate(cards):
        scene.play(3 + 0.8 * place, PLAYERS[place % 4], card)
    game = watch(scene, 18.5)
    assert game.moves == [f"{PLAYERS[n % 4]} {card}" for n, card in enumerate(cards)]
    times = [one.at for one in game.of_kind(Landed)[2:]]
    assert np.abs(np.subtract(times, 3 + 0.8 * np.arange(18))).max() < 0.5


@pytest.mark.parametrize(
    ("appearance", "skin", "cloth"),
    [
        ({"card_width": 125}, 0, "wood"),
        ({"card_width": 66, "deck": RED_BACKS}, 1, "felt"),
        ({"tilt": 25, "light": 0.6, "drift": 0.2}, 2, "slate"),
        ({"tilt": 45, "card_width": 90}, 3, "linen"),
        ({"tilt": 54, "card_width": 105}, 4, "cloth"),
        ({"tilt": 45, "card_width": 90, "deck": RED_BACKS}, 5, "driftwood"),
    ],
    ids=list(TABLES),
)
def test_any_sensible_camera_on_any_table_with_any_skin(watch, appearance, skin, cloth):
    scene = table(3, first_skin=skin, table=cloth, seed=skin, **appearance)
    scene.draw(3.2, "Ben")
    scene.play(4.8, "Cy", C("KH"), style="toss")
    scene.draw(6, "Cy")
    scene.play(7.4, "Ben", C("KS"))
    assert watch(scene, 9).moves == ["Ben draws", "Cy KH", "Cy draws", "Ben KS"]


def test_half_of_the_frames_are_skipped_until_a_hand_comes(watch):
    scene = table()
    scene.play(8, "Ben", C("KH"))
    still = Renderer(scene).picture(3.5)  # since the simulator's resting hands never keep still
    game = watch(scene, 9, lambda frame: still if 3.5 <= frame.at < 7 else frame.picture)
    assert game.moves == ["Ben KH"]
    assert sum(4.5 <= at < 6.5 for at in game.wanted) == pytest.approx(15, abs=1)
    assert sum(7.99 < at < 8.39 for at in game.wanted) == 6


def test_no_frame_of_a_busy_table_is_skipped_for_coming_a_little_early():
    pace = Pace()
    pace.keep_up(1)
    assert pace.wants(1 + 1 / 15 - 0.01) and not pace.wants(1 + 1 / 30 + 0.01)


def test_draws_are_seen_through_the_grain_of_a_dim_room(watch):
    scene, rng = table(size=(1280, 720), card_width=85, light=0.4), np.random.default_rng(0)
    scene.draw(3.4, "Ben")
    grain = cycle(rng.normal(0, 7, (5, 720, 1280, 3)).astype(np.int16))
    game = watch(scene, 5, lambda frame: cv2.add(frame.picture, next(grain), dtype=cv2.CV_8U))
    assert game.moves == ["Ben draws"]


def test_two_plays_with_no_still_frame_between(watch):
    scene = table(seed=1)
    scene.play(3, "Ben", C("KH"))
    scene.play(3.6, "Dee", C("KS"))
    assert watch(scene, 5.5).moves == ["Ben KH", "Dee KS"]


def test_a_finger_left_on_the_card_does_not_change_when_it_landed(watch):
    scene = table()
    scene.play(3, "Ben", C("KH"), finger=2.2)
    game = watch(scene, 7)
    assert game.moves == ["Ben KH"]
    assert game.of_kind(Landed)[-1].at == pytest.approx(3, abs=0.3)


def test_a_card_of_which_one_index_ever_shows(watch):
    scene = table(deck=Blotted())
    scene.play(3, "Ben", C("4C"))
    game = watch(scene, 5.5)
    assert game.moves == ["Ben 4C"]
    assert game.of_kind(Landed)[-1].odds[0][C("4C")] > 0.99  # since its pips agree


def test_a_flip_that_cannot_be_read_is_noticed(watch):
    scene = Scene(PLAYERS, Appearance(size=(960, 540), card_width=80, deck=Blotted()))
    scene.play(1.5, "Ben", C("KC"))
    seen = watch(scene, 3.5).seen
    assert [type(one) for one in seen if one.no_move < 0.9] == [Hovered]


def test_a_card_that_cannot_be_read_is_still_a_play(watch):
    scene = table(deck=Blotted())
    scene.play(3, "Ben", C("KC"))
    scene.play(6.5, "Cy", C("2C"))
    game = watch(scene, 8)
    assert game.moves == ["Ben ", "Cy 2C"]
    assert [one.sure for one in game.of_kind(Landed)[2:]] == [False, True]


def test_several_cards_at_once(watch):
    scene = table()
    scene.play(3, "Ben", C("9S"), C("9D"))
    assert watch(scene, 5).moves == ["Ben 9S 9D"]


@pytest.mark.parametrize("twin", ["9H", "5H"], ids=["of-the-top", "of-one-beneath"])
def test_a_twin_from_a_second_deck(watch, twin):
    scene = table()
    scene.play(3, "Ben", C(twin))
    assert watch(scene, 5).moves == [f"Ben {twin}"]


@pytest.mark.parametrize(
    "fidget",
    [
        lambda scene: scene.hover(3, "Ben", 1.5, holding=C("2C")),
        lambda scene: fidgets.touch(scene, 3, "Cy", 1.5, STOCK),
        lambda scene: fidgets.wave(scene, 3, "Cy", 1.5, STOCK),
        lambda scene: fidgets.rest(scene, 3, "Dee", 1.7, holding=[C("2C"), C("JD"), C("7S")]),
        lambda scene: scene.nudge(3, "Cy"),
        lambda scene: scene.nudge(3, "Cy", square_up=True),
        lambda scene: scene.clear(3, "Cy", keep_top=True),
        lambda scene: scene.pass_shadow(3, 2),
        lambda scene: scene.change_light(3, 0.6),
    ],
    ids=(
        "hover-with-a-card hand-on-the-stock wave cards-in-view nudge square-up "
        "reshuffle shadow exposure"
    ).split(),
)
def test_this_is_no_move_and_the_next_moves_are_seen(watch, fidget):
    scene = table()
    fidget(scene)
    scene.play(5.7, "Ben", C("KH"))
    scene.draw(7, "Cy")
    assert watch(scene, 8.2).moves == ["Ben KH", "Cy draws"]


def test_an_arm_that_crosses_red_backs_on_its_way_to_the_pile_has_not_drawn(watch):
    scene = table(deck=RED_BACKS, first_skin=4)  # Ben's sleeve is red too
    for place, card in enumerate(["KH", "2C", "8S"]):
        scene.play(3 + 1.4 * place, "Ben", C(card))
    assert watch(scene, 7.3).moves == ["Ben KH", "Ben 2C", "Ben 8S"]


def test_a_card_is_passed_on_once_it_is_let_go_though_the_arm_crosses_the_stock(watch):
    scene = table()
    scene.play(3, "Ben", C("KH"), finger=1)
    lets_go = scene.reaches[-1].path.poses[-2].at
    assert lets_go < watch(scene, 5.5).released_at[C("KH"),] < lets_go + 0.4


def test_the_wait_for_a_second_index_is_not_time_in_which_the_pile_was_hidden(watch):
    scene = table(deck=Blotted())
    scene.play(3, "Ben", C("4C"), style="toss")
    landed = watch(scene, 5).of_kind(Landed)[-1]
    assert landed.cards == (C("4C"),) and landed.hidden < 0.7


def test_a_play_while_another_hand_rests_by_the_pile(watch):
    scene = table()
    fidgets.rest(scene, 3, "Dee", 4, holding=[C("2C"), C("JD")])
    scene.play(5, "Ben", C("KH"))
    assert watch(scene, 8).moves == ["Ben KH"]


def test_a_card_taken_back_and_one_left_and_played_on(watch):
    scene = table()
    scene.play(3, "Ben", C("2C"))
    scene.take_back(5, "Ben")
    scene.play(6.5, "Ben", C("3C"))
    scene.play(8, "Cy", C("KH"))
    game = watch(scene, 9.5)
    assert game.moves == ["Ben 2C", "Ben lifts", "Ben 3C", "Cy KH"]
    assert [str(one.beneath) for one in game.of_kind(Landed)[2:]] == ["9H", "9H", "3C"]


def test_several_cards_in_one_reach_are_one_sighting(watch):
    scene = table()
    scene.draw(3, "Ben", cards=4)
    assert watch(scene, 5.5).moves == ["Ben draws"]


def test_a_sighting_says_how_long_the_pile_was_hidden(watch):
    def behind_a_sleeve(frame):
        if 3 <= frame.at < 5:
            frame.picture[140:400, 400:700] = (70, 60, 50)
        return frame.picture

    game = watch(table(), 6, behind_a_sleeve)
    last_seen = max(at for at in game.wanted if at < 3)
    seen_again = min(at for at in game.wanted if at >= 5)
    [hovered] = game.of_kind(Hovered)
    assert (hovered.at, hovered.at + hovered.hidden) == pytest.approx(
        (last_seen, seen_again), abs=0.01
    )


def test_a_cleared_table_and_the_deal_for_the_next_round(watch):
    scene = table()
    scene.clear(3, "Ben")
    scene.deal(4.5, "Cy", 4)
    scene.play(9, "Cy", C("KC"))
    game = watch(scene, 10.5)
    assert game.moves == ["Cy KC"]
    assert len(game.of_kind(Cleared)) == 1 and game.of_kind(Landed)[-1].beneath is None


def test_a_card_misread_in_one_frame_is_never_sure(watch):
    true, false = table(), table()
    true.play(3, "Ben", C("KH"))
    false.play(3, "Ben", C("2C"))
    misreading = Renderer(false)
    for number in (48, 53):

        def edit(frame, number=number):
            return misreading.picture(frame.at) if round(frame.at * 15) == number else frame.picture

        landed = watch(true, 5, edit).of_kind(Landed)[2:]
        assert [one.cards for one in landed if one.sure] in ([], [(C("KH"),)])
        assert landed[-1].cards == (C("KH"),)


def test_the_top_card_can_be_cut_from_the_frame_in_which_the_zone_moves(watch):
    tracker = watch(table(), 3).watcher.tracker
    before = tracker.top_patches()
    tracker.move(tracker.zone.grown(0.1))
    assert before and np.array_equal(tracker.top_patches(), before)

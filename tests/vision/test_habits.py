"""The watcher at tables that play as people do."""

import pytest

from referee.domain.cards import parse_card
from referee.domain.observations import Cleared, Landed, Reached, ViewChanged
from referee.interpreter.priors import A_MOVE, LIKELY
from referee.storage.table_profile import Zones
from simulator.deck import Deck
from simulator.lens import Lens
from simulator.motion import Grip
from simulator.stage import PlacedCard
from tests.support.scenes import table

C = parse_card
MIXED = {"backs": (Deck(back_colour=(75, 70, 190)),), "untidiness": 0.35}


@pytest.mark.parametrize("grip", [Grip.FLAT, Grip.PINCH, Grip.UNDER])
@pytest.mark.parametrize("height", [0, 0.7], ids=["on-the-pile", "over-it"])
def test_a_card_that_goes_back_with_its_hand_was_never_played(watch, grip, height):
    scene = table()
    scene.hover(3, "Ben", 1.6, C("2C"), height, tremor=0, grip=grip)
    scene.play(5.5, "Ben", C("KH"), grip=grip)
    game = watch(scene, 6.8)
    assert game.moves == ["Ben KH"] and len(game.of_kind(Landed)) == 3


@pytest.mark.parametrize("seed", [10, 13, 14])
def test_a_card_that_is_long_held_by_its_corner_was_never_played(watch, seed):
    scene = table(seed=seed, deck=Deck(jumbo=True), table="linen", card_width=100)
    scene.hover(3, "Ben", 6, C("2C"), 0, tremor=0, grip=Grip.CORNER)
    assert len(watch(scene, 10.5).of_kind(Landed)) == 2


@pytest.mark.parametrize("seed", range(3))
def test_a_card_keeps_its_time_though_another_is_held_over_it_before_it_is_let_go(watch, seed):
    scene = table(seed=seed)
    scene.play(3, "Ben", C("8H"), finger=1.2)
    scene.hover(3.9, "Dee", 0.6, C("QS"), 0.5, tremor=0)
    [landed] = watch(scene, 6.5).of_kind(Landed)[2:]
    assert landed.cards == (C("8H"),) and landed.at == pytest.approx(3, abs=0.25)


@pytest.mark.parametrize("seed", range(2))
def test_old_indices_that_peep_out_of_a_nudged_pile_are_no_play(watch, seed):
    scene = table(seed=seed, untidiness=0.03)
    for place, card in enumerate(["4H", "QH", "QD"]):
        scene.play(3 + 1.1 * place, "Ben", C(card))
    scene.nudge(7, "Cy")
    scene.nudge(9, "Dee")
    landed = [one.cards for one in watch(scene, 11).of_kind(Landed)[2:] if one.no_move < A_MOVE]
    assert landed == [(C("4H"),), (C("QH"),), (C("QD"),)]


def test_a_card_says_when_it_was_let_go(watch):
    scene = table()
    scene.play(3, "Ben", C("KH"), finger=1.5)
    lets_go = scene.reaches[-1].path.poses[-2].at
    assert watch(scene, 6).of_kind(Landed)[-1].let_go == pytest.approx(lets_go + 0.15, abs=0.2)


@pytest.mark.parametrize("style", ["lay", "drop"])
@pytest.mark.parametrize("finger", [0.4, 1.2])
def test_two_cards_keep_their_order_though_a_finger_stays_on_the_first(watch, style, finger):
    scene = table(untidiness=0.35)
    scene.play(3, "Ben", C("KH"), finger=finger)
    scene.play(3.9, "Dee", C("2C"), style=style)
    assert [str(one.cards[-1]) for one in watch(scene, 6).of_kind(Landed)[2:]] == ["KH", "2C"]


def test_a_jump_in_under_a_second_after_its_twin(watch):
    scene = table(untidiness=0.3)
    scene.play(3, "Ben", C("KH"))
    scene.play(3.8, "Dee", C("KH"))
    assert watch(scene, 5.2).moves == ["Ben KH", "Dee KH"]


@pytest.mark.parametrize(
    ("style", "giver"),
    [("peek", None), ("drag", None), ("slide over", "Ann"), ("hand over", "Ann")],
)
def test_a_draw_goes_to_whoever_gets_the_card(watch, style, giver):
    scene = table(**MIXED)
    scene.draw(3.2, "Cy", style=style, giver=giver)
    game = watch(scene, 5.6)
    assert game.moves == ["Cy draws"] and game.of_kind(Reached)[-1].is_handed_over == bool(giver)


@pytest.mark.parametrize("player", ["Ann", "Cy"])
def test_a_draw_is_seen_though_the_next_card_is_slid_over_the_stock_at_once(watch, player):
    scene = table()
    scene.draw(3.2, player)
    scene.play(4, "Ben", C("KH"), style="slide")
    assert watch(scene, 6).moves == [f"{player} draws", "Ben KH"]


def test_a_card_that_is_drawn_by_its_corner_leaves_a_doubt(watch):
    scene = table(seed=2, untidiness=0.35)
    scene.draw(3.2, "Cy", grip=Grip.CORNER)
    assert any(one.at > 3 and one.no_move < LIKELY for one in watch(scene, 4.8).of_kind(Reached))


def test_draws_are_seen_at_five_frames_a_second_and_the_picture_is_known_to_be_slow(watch):
    scene = table(lens=Lens(rate=5, shutter=0.15), light=0.6, **MIXED)
    for place, player in enumerate(["Ben", "Cy", "Dee"]):
        scene.draw(3.3 + 1.7 * place, player)
    game = watch(scene, 9.4)
    drawn = [one.bearing for one in game.of_kind(Reached) if one.no_move < A_MOVE]
    assert drawn == pytest.approx([scene.seats[name] for name in ("Ben", "Cy", "Dee")], abs=30)
    assert game.watcher.is_slow


def test_a_pile_that_can_be_read_is_never_taken_for_cleared_though_the_camera_sways(watch):
    scene = table(lens=Lens(shake=2.5))
    assert watch(scene, 9).of_kind(Cleared) == []


def test_a_restock_and_a_squared_stock_are_no_moves(watch):
    scene = table(**MIXED)
    scene.clear(3, "Cy", keep_top=True)
    scene.square_the_stock(5.4, "Dee")
    assert watch(scene, 7.2).moves == []


def test_an_empty_stock_zone_costs_neither_the_pile_nor_the_seats(watch):
    scene = table()
    lying = (PlacedCard(Deck().face(C("QS")), 2.6 + 0j, 0.1),)
    scene.clutter.set(0, lying)
    scene.draw(3.5, "Cy")
    zones = Zones(pile=scene.profile.zones.pile, stock=(0.45, 0.02, 0.1, 0.2))
    game = watch(scene, 5.2, profile=scene.profile.model_copy(update={"zones": zones}))
    assert game.moves == ["Cy draws"] and not game.of_kind(ViewChanged)
    assert game.watcher.zones.pile == zones.pile

"""The watcher, on a simulated table made as unkind as real play."""

import random

import pytest

from referee.cards import DECK, parse_card
from referee.observations import Cleared, Landed, Lifted, Lost, Reached, Regained
from referee.simulator.film import Film
from referee.simulator.painting import SKINS, TABLES
from referee.simulator.stage import Look, Stage
from referee.vision.watcher import Watcher

PLAYERS = ("Ann", "Ben", "Cy", "Dee", "Eve", "Finn", "Gus", "Hal")
C = parse_card


def table(players=4, **look):
    """With the five of hearts flipped, and a nine on it."""
    stage = Stage(PLAYERS[:players], Look(size=(960, 540), card_width=105, **look))
    stage.play(0.8, "Ben", C("5H"))
    stage.play(2.4, "Ann", C("9H"))
    return stage


@pytest.fixture
def watch(reader):
    def sightings(stage, seconds, edit=lambda frame: frame.picture):
        watcher = Watcher(stage.profile, stage.seats, reader)
        seen = [
            one
            for frame in Film(stage).frames(seconds)
            for one in watcher.see(edit(frame), frame.at)
        ]
        assert moves(seen[:2]) == ["Ben 5H", "Ann 9H"]
        return seen[2:]

    return sightings


def moves(seen):
    """What would count as a move, with the player whose arm it clearly was."""
    found = []
    for one in sorted(seen, key=lambda one: one.at):
        if isinstance(one, Landed | Lifted) or (isinstance(one, Reached) and one.sure):
            player = next((name for name, odds in one.seats.items() if odds >= 0.85), "?")
            what = (
                " ".join(map(str, one.cards))
                if isinstance(one, Landed)
                else type(one).__name__.lower()
            )
            found.append(f"{player} {what}")
    return found


def test_a_pile_fifty_deep(watch):
    stage, cards = (
        table(),
        random.Random(1).sample([card for card in DECK if str(card) not in ("5H", "9H")], 50),
    )
    for place, card in enumerate(cards):
        stage.play(4 + 1.5 * place, PLAYERS[place % 4], card)
    assert moves(watch(stage, 79)) == [f"{PLAYERS[n % 4]} {card}" for n, card in enumerate(cards)]


def test_a_card_tossed_with_no_arm_near_the_pile(watch):
    stage = table()
    stage.play(4.5, "Ben", C("KH"), toss=True)
    assert moves(watch(stage, 6)) == ["Ben KH"]


@pytest.mark.parametrize("seed", range(3))
def test_two_plays_with_no_still_frame_between(watch, seed):
    stage = table(seed=seed)
    stage.play(4, "Ben", C("KH"))
    stage.play(4.5, "Cy", C("KS"))
    seen = watch(stage, 6.5)
    assert moves(seen) == ["Ben KH", "Cy KS"]


def test_several_cards_at_once(watch):
    stage = table()
    stage.play(4, "Ben", C("9S"), C("9D"))
    assert moves(watch(stage, 6)) == ["Ben 9S 9D"]


def test_the_twin_of_the_top_card(watch):
    stage = table()
    stage.play(4, "Ben", C("9H"))
    assert moves(watch(stage, 6)) == ["Ben 9H"]


@pytest.mark.parametrize(
    "fidget",
    [
        lambda stage: stage.hover(4, "Ben", 2.5),
        lambda stage: stage.hover(4, "Ben", 2.5, holding=C("2C")),
        lambda stage: stage.hover(4, "Cy", 2.5, over_stock=True),
        lambda stage: stage.rest(4, "Ben", 3),
        lambda stage: stage.rest(4, "Dee", 3, holding=[C("2C"), C("JD"), C("7S")]),
        lambda stage: stage.nudge(4, "Cy"),
        lambda stage: stage.nudge(4, "Cy", square_up=True),
        lambda stage: stage.clear(4, "Cy", keep_top=True),
        lambda stage: stage.pass_shadow(4, 2.5),
        lambda stage: stage.change_light(4, 0.6),
        lambda stage: stage.bump_camera(4, 24 - 16j),
    ],
    ids=(
        "hover hover-with-a-card hover-at-the-stock rest cards-in-view nudge square-up "
        "reshuffle shadow exposure bump"
    ).split(),
)
def test_this_is_no_move_and_the_next_moves_are_seen(watch, fidget):
    stage = table()
    fidget(stage)
    stage.play(9, "Ben", C("KH"))
    stage.draw(11, "Cy")
    assert moves(watch(stage, 12.5)) == ["Ben KH", "Cy reached"]


def test_a_play_while_another_hand_rests_in_view(watch):
    stage = table()
    stage.rest(4, "Dee", 6, holding=[C("2C"), C("JD")])
    stage.play(7, "Ben", C("KH"))
    assert moves(watch(stage, 12)) == ["Ben KH"]


def test_a_card_taken_back_and_one_left_and_played_on(watch):
    stage = table()
    stage.play(4, "Ben", C("2C"))
    stage.take_back(6, "Ben")
    stage.play(8, "Ben", C("3C"))
    stage.play(10, "Cy", C("KH"))
    seen = watch(stage, 11.5)
    assert moves(seen) == ["Ben 2C", "Ben lifted", "Ben 3C", "Cy KH"]
    assert [str(one.beneath) for one in seen if isinstance(one, Landed)] == ["9H", "9H", "3C"]


def test_several_cards_in_one_reach_are_one_sighting(watch):
    stage = table()
    stage.draw(4, "Ben", cards=4)
    assert moves(watch(stage, 7)) == ["Ben reached"]


def test_a_table_cleared_for_the_next_round(watch):
    stage = table()
    stage.clear(4, "Ben")
    assert [type(one) for one in watch(stage, 6)] == [Cleared]


@pytest.mark.parametrize(
    ("skin", "cloth"), list(zip(range(len(SKINS)), [*TABLES, "wood"], strict=True))
)
def test_every_skin_and_sleeve(watch, skin, cloth):
    stage = table(3, first_skin=skin, table=cloth)
    stage.draw(4, "Ben")
    stage.play(6, "Cy", C("KH"))
    stage.draw(8, "Ann")
    assert moves(watch(stage, 9.5)) == ["Ben reached", "Cy KH", "Ann reached"]


@pytest.mark.parametrize("seats", [2, 5, 8])
def test_who_played(watch, seats):
    stage = table(seats)
    for place, player in enumerate(PLAYERS[:seats]):
        stage.play(4 + 1.6 * place, player, DECK[place])
    assert moves(watch(stage, 4.5 + 1.6 * seats)) == [
        f"{PLAYERS[n]} {DECK[n]}" for n in range(seats)
    ]


def test_a_card_misread_in_one_frame_is_never_sure(watch):
    true, false = table(), table()
    true.play(4, "Ben", C("KH"))
    false.play(4, "Ben", C("2C"))
    misreading = Film(false)
    for number in range(64, 76):

        def edit(frame, number=number):
            return misreading.picture(frame.at) if round(frame.at * 15) == number else frame.picture

        landed = [one for one in watch(true, 6, edit) if isinstance(one, Landed)]
        assert [one.cards for one in landed if one.sure] in ([], [(C("KH"),)])
        assert landed[-1].cards == (C("KH"),)


def test_darkness_is_reported_and_sight_returns(watch):
    stage = table()
    stage.change_light(4, 0.02)
    stage.change_light(6, 1)
    stage.play(8, "Ben", C("KH"))
    seen = watch(stage, 9.5)
    assert [type(one) for one in seen[:2]] == [Lost, Regained]
    assert moves(seen) == ["Ben KH"]

"""What each of the host's taps does to a round, and that each can be undone."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from referee.domain import events
from referee.domain.cards import parse_card
from referee.domain.observations import Lost, Regained
from referee.errors import RefereeError
from referee.game.records import RoundBegan
from referee.script import format_script, parse_script
from tests.support import sessions
from tests.support.helpers import standing
from tests.support.table import PLAYERS


def taps_on(game):
    return sessions.taps_on(game.session, game.pipeline.commands)


def undoable(game):
    return game.session.evening.log.undoable


def move_at(game, at):
    return next((seq for seq, move in game.session.evening.log.moves() if move.at == at), 0)


def on_the_board(game):
    hands = [game.player(name).hand for name in game.setup.players]
    counts = [(hand.count, hand.owed) for hand in hands]
    table = game.top_card, game.turn, game.clockwise, game.paused, game.over, game.winners
    return counts, table, sorted(standing(game)), game.still_in


def under_way(table):
    """Ben owes a card for playing out of turn, and it is Dee to play."""
    game = table(rules="baltimore").play("Ben", "9H").take_back()
    return game.play("Ann", "4H").play("Ben", "4D").play("Cy", "10D")


player, moment = st.sampled_from(PLAYERS), st.sampled_from([2, 4, 8, 10, 12])
card = st.sampled_from(["9H", "4C", "10S", "JD"])
TAPS = st.one_of(
    st.fixed_dictionaries({"action": st.just(action), **fields})
    for action, fields in [
        ("count", {"player": player, "by": st.sampled_from([-1, 1])}),
        ("overrule", {"rulings": st.just([1])}),
        ("top", {"card": card}),
        ("direction", {"on": st.booleans()}),
        ("pause", {"on": st.booleans()}),
        ("missed", {"player": player, "card": card | st.just("")}),
        ("correct", {"move": moment, "card": card}),
        ("correct", {"move": moment, "player": player | st.just("")}),
        ("seat", {"players": st.permutations([*PLAYERS, "Mary Jo"])}),
        ("next round", {"number": st.just(1)}),
        *((action, {"player": player}) for action in ("turn", "penalise", "wins", "leave")),
        *((action, {}) for action in ("play on", "end round")),
    ]
)


@settings(max_examples=40)
@example(taps=[{"action": action, "player": "Ann"} for action in ("wins", "play on", "wins")])
@given(taps=st.lists(TAPS, min_size=1, max_size=5))
def test_any_taps_can_be_undone_one_by_one_and_a_script_of_them_agrees(table, taps):
    game = under_way(table)
    tap, evening, earlier, first = taps_on(game), game.session.evening, [], game.round
    for fields in taps:
        before = on_the_board(game.round), evening.lineup.players, evening.number
        latest = undoable(game)
        try:
            tap(**fields | ({"move": move_at(game, fields["move"])} if "move" in fields else {}))
        except RefereeError:
            assert (on_the_board(game.round), evening.lineup.players, evening.number) == before
        if undoable(game) is not latest:
            earlier.append(before)
        if fields["action"] == "missed" and any(one["action"] == "pause" for one in taps):
            return  # a pause stands once play has gone on
        if evening.number > 1:
            break
    for before in reversed(earlier):
        tap("undo")
        assert (on_the_board(game.round), evening.lineup.players, evening.number) == before
    if not any(isinstance(entry, RoundBegan) for entry in game.entries):
        applied = [entry for entry in game.entries if isinstance(entry, events.Event)]
        text = format_script(first.ruleset, first.setup, applied)
        assert on_the_board(parse_script(text).judge()) == on_the_board(first)
    assert not undoable(game)
    # A correction leaves the interpreter wary, until a good card shows that it has the game right.
    assert game.play("Dee", "2D").play("Ann", "3D").calls_a_wrong_card("Ben")


def test_a_count_keeps_what_is_owed_and_never_reaches_nought(table):
    game = table(rules="baltimore", hand=2).play("Ben", "9H").take_back()
    tap, hand = taps_on(game), lambda: game.round.player("Ben").hand
    tap("count", player="Ben", by=-1)
    assert (hand().count, hand().owed) == (2, 1)
    with pytest.raises(RefereeError, match="Has won"):
        tap("count", player="Ben", by=-1)
    tap("count", player="Ben", by=1)
    assert (hand().count, hand().owed, game.round.winners) == (2, 0, [])


def test_a_penalty_card_that_was_taken_is_no_move_once_the_penalty_is_undone(table):
    game = table(rules="baltimore").play("Ann", "4H")
    tap = taps_on(game)
    tap("penalise", player="Dee")
    game.draw("Dee")
    tap("undo")
    assert (game.penalties, game.round.turn, game.round.player("Dee").hand.count) == ([], "Ben", 8)


def test_a_card_that_stood_by_an_overrule_is_refused_again_when_that_is_undone(table):
    game = table(rules="baltimore").play("Ann", "9C")
    tap, before = taps_on(game), on_the_board(game.round)
    tap("overrule", rulings=[1])
    assert str(game.wait(0.2).round.top_card) == "9C"
    tap("undo")
    assert on_the_board(game.wait(0.2).round) == before


def test_undoing_a_turn_withdraws_the_penalty_that_it_caused(table):
    game = table(rules="baltimore").play("Ann", "4H")
    tap = taps_on(game)
    tap("turn", player="Dee")
    assert game.play("Ben", "4D").penalties == [("Ben", "turn-order")]
    tap("undo")
    assert (game.penalties, game.said[-1]) == ([], "Ben: penalty withdrawn.")


@pytest.mark.parametrize("moves_since", [0, 2])
def test_a_missed_card_that_is_entered_costs_nobody_anything(table, moves_since):
    game = table().play("Ann", "6H").wait(2)
    game.pile.append(parse_card("6S"))
    game.say("six of spades").wait(4)
    later = [("Cy", "6C"), ("Dee", "3C"), ("Ann", "4C"), ("Ben", "9C")]
    for move in later[:moves_since]:
        game.play(*move)
    before = game.penalties
    taps_on(game)("missed", player="Ben", card="6S")
    game.wait(4)
    for move in later[moves_since:]:
        game.play(*move)
    assert game.wait(4).penalties == before
    assert game.play("Cy", "10C").play("Dee", "2C").calls_a_wrong_card("Ann")


@pytest.mark.parametrize("gap", ["a missed move", "the camera", "a correction"])
def test_a_card_that_is_owed_stays_owed_through_a_gap_and_may_then_be_taken(table, gap):
    game = table(rules="baltimore").play("Ann", "4H")
    tap = taps_on(game)
    tap("penalise", player="Dee")
    if gap == "the camera":
        game.sense(Lost(0, "sight", "it has gone")).sense(Regained(0, "sight"))
        game.play("Ben", "4D")
    else:
        game.pile.append(parse_card("4D"))
        tap("missed", player="Ben", card="4D")
        tap("correct", move=move_at(game, 4), card="6H") if gap == "a correction" else None
    assert game.say("well").wait(1).round.player("Dee").holding == (8, 1)
    game.draw("Dee").play("Cy", "9D").play("Dee", "10D").play("Ann", "2D")
    assert (game.round.player("Dee").holding, game.penalties) == ((7, 0), [("Dee", "")])


def test_a_card_that_was_taken_during_a_gap_costs_nobody_a_penalty(table):
    game = table(rules="baltimore").play("Ann", "4H")
    taps_on(game)("penalise", player="Cy")
    game.sense(Lost(0, "sight", "it has gone")).sense(Regained(0, "sight"))
    game.play("Ben", "4D").draw("Cy").play("Dee", "9D").play("Ann", "2D").play("Ben", "3D")
    assert game.penalties == [("Cy", "")]


def test_a_spoken_command_and_a_tap_undo_each_other(table):
    game = table(rules="baltimore").play("Ann", "9C").say("referee overrule")
    assert taps_on(game)("undo") == "I have undone the overrule." and game.penalties
    taps_on(game)("count", player="Ben", by=1)
    assert game.say("referee undo that").said[-1] == "I have undone the change to Ben's count."
    assert game.say("referee undo").said[-1] == "There is nothing to undo in this round."


def test_two_moves_that_are_tapped_in_at_once_are_told_apart(table):
    game = table(rules="baltimore")
    tap = taps_on(game)
    tap("missed", player="Ann", card="4H")
    tap("missed", player="Ben", card="4D")
    tap("correct", move=[*game.session.evening.log.moves()][1][0], card="4C")
    assert [str(move.cards[0]) for move in game.round.history[2:]] == ["4C", "4D"]


@pytest.mark.parametrize("move", [float("nan"), float("inf"), 1.5, -1, None, "x"])
def test_a_move_that_is_not_one_is_refused(table, move):
    with pytest.raises(RefereeError, match="move"):
        taps_on(table())("correct", move=move, card="4C")


def test_a_first_card_or_a_pause_stands_once_play_has_gone_on(table):
    game = table()
    tap = taps_on(game)
    tap("penalise", player="Dee")
    tap("pause", on=True)
    tap("pause", on=False)
    game.play("Ann", "6H").play("Ben", "6D")
    with pytest.raises(RefereeError, match="Play has gone on"):
        tap("correct", move=move_at(game, 2))
    with pytest.raises(RefereeError, match="Something else has happened"):
        tap("undo", label="ending the pause")
    assert tap("undo") == "I have undone the penalty on Dee."
    assert not game.round.paused and not undoable(game)


def test_after_a_win_a_tap_is_refused_with_the_reason_and_a_repeat_skips_no_round(table):
    game = under_way(table)
    tap = taps_on(game)
    tap("wins", player="Cy")
    assert game.wait(30).round.winners == ["Cy"]
    for action in ("penalise", "turn", "missed", "wins"):
        with pytest.raises(RefereeError, match="The round is over"):
            tap(action, player="Ann")
    tap("next round", number=1)
    tap("next round", number=1)
    assert game.session.evening.number == 2
    tap("top", card="5H")
    tap("undo")
    game.pile = [None]
    game.play(None, "6H")
    with pytest.raises(RefereeError, match="nothing to undo"):
        tap("undo")

"""Where the players call, a foul that nobody calls before the next move has escaped.

The table then plays on as if it had been no foul, so the engine does too, and finds no chain of
later ones. At a real table, it is the interpreter that follows the play.
"""

from dataclasses import replace

from referee.domain.rulings import Penalty
from referee.engine import consequences, plays, turns
from referee.engine.state import State

FOLLOWED_MOVES = 2  # the first shows where play goes on from, and the second which way
_ON_THE_TURN = ("out-of-turn", "wrong-action")


def play_moves_on(state: State, mover: str | None) -> None:
    """Call it before a move. With no `mover`, the time for a call has run out."""
    ledger, refusal = state.ledger, state.refused
    escaped = [ledger.suspicions[number] for number in ledger.callable]
    ledger.callable, state.awaits_a_call_until = (), None
    if ledger.defers:
        return
    escaped = [foul for foul in escaped if not ledger.card_went_back(foul)]
    if refusal and any(foul.refused for foul in escaped):
        if mover == refusal.player:
            return  # they have thought better of it
        plays.let_stand(state)
        if not mover:  # the time for its phrases is long past
            state.lapse_duties()
        if state.suit_call:  # it was called when the card was laid, and nobody noted it
            state.in_force = replace(state.in_force, suit=None)
    for foul in escaped:
        _forgive_a_short_draw(state, foul)
    if any(foul.offence in _ON_THE_TURN for foul in escaped):
        state.turn_in_doubt = FOLLOWED_MOVES
    if state.turn_in_doubt and mover:
        _follow(state, mover)


def take_a_card_unasked(state: State, player: str) -> None:
    """A card that is no move is the penalty for a foul of theirs, though nobody said so."""
    ledger = state.ledger
    own = [n for n in ledger.callable if ledger.suspicions[n].player == player]
    if own and not state.hands[player].owed:
        consequences.confirm(state, own[0], player)


def _forgive_a_short_draw(state: State, foul: Penalty) -> None:
    """Nobody will ask for the cards that were not drawn."""
    is_short = any(clause.rule == foul.rule for clause in state.ruleset.on("short-draw"))
    if is_short and not foul.refused and (hand := state.hands.get(foul.player)):
        hand.count, hand.owed = hand.count - hand.owed, 0


def _follow(state: State, mover: str) -> None:
    latest = state.moves[0].player if state.moves else None
    if mover != latest:  # a draw of several cards is one move
        state.turn_in_doubt -= 1
    if mover in (state.turn, state.next_to_move):
        return
    if latest and mover == state.neighbour(latest, not state.clockwise):
        state.clockwise ^= not state.turn_in_doubt
    state.forced = None
    turns.give_turn(state, mover)

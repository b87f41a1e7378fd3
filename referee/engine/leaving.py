"""A player who leaves the table in the middle of a round."""

from referee.domain.events import NOBODY
from referee.engine import turns
from referee.engine.clock import GRACE, round_time
from referee.engine.duties import Status
from referee.engine.state import State


def leave(state: State, player: str) -> None:
    """Nobody pays for it, and nobody wins by it: with one player left, the round just ends."""
    if state.over:
        return
    _hand_over_their_roles(state, player)  # one who has won, or is out, may still hold them
    if player not in state.seats:
        return
    state.seats.remove(player)
    _drop_what_they_owe(state, player)
    state.hold_clock(round_time(state.time.now + GRACE))
    if len(state.seats) < 2:
        turns.end_round(state)
    elif player == state.turn:
        state.forced, state.offers = None, []  # those were aimed at the leaver
        turns.pass_turn(state)


def _drop_what_they_owe(state: State, player: str) -> None:
    hand = state.hands[player]
    hand.count, hand.owed = hand.count - hand.owed, 0
    state.offers = [offer for offer in state.offers if offer.player != player]
    for duty in state.open_duties():
        if duty.player == player:
            duty.status = Status.LAPSED


def _hand_over_their_roles(state: State, player: str) -> None:
    """Some rules let only the dealer, or whoever paused the game, start it again."""
    if state.time.paused_by == player:
        state.time.paused_by = NOBODY
    if state.dealer == player:
        # To the right, so that the next deal still falls to the player on the leaver's left.
        state.dealer = state.neighbour(player, clockwise=False)

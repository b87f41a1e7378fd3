"""The card that the table hands over after a call, and how to tell it from a turn's draw."""

from dataclasses import replace

from referee.domain.events import NOBODY, Verdict
from referee.engine import accusations, bans, calls, consequences
from referee.engine.accusation import Accusation
from referee.engine.accusations import BAD_CALL, ON_A_PLAY
from referee.engine.state import State
from referee.rules.call_wordings import UNJUDGED

_TAKEN_BACK = frozenset({"wrong-card", "out-of-turn"})


def awaiting_a_card(state: State, player: str) -> Accusation | None:
    """The call for which a card that this player takes now would be the penalty."""
    is_on_turn = player == state.next_to_move and not (state.refused or state.time.paused)
    for call in reversed(state.ledger.accusations):
        # The next player may not wait for a card to be handed to somebody who was named.
        moves_allowed = call.is_named and not is_on_turn
        has_moved_on = state.move_count - call.moves_before > moves_allowed
        is_theirs = player in call.suspects and player != call.caller
        if call.is_open(state.time.now) and is_theirs and not (call.rulings or has_moved_on):
            return call if not is_on_turn or _comes_before_their_turn(state, call) else None
    return None


def give_the_card(state: State, player: str) -> None:
    """The player takes a card that nothing has asked of them. It may be for a call."""
    if state.hands[player].owed:
        return
    if not (call := awaiting_a_card(state, player)):
        if reason := _reason_for_one_more(state, player):
            calls.table_penalty(state, player, reason)
        return
    # The table has not waited for the time to run out, so the engine need not either.
    for duty in accusations.duties_named(state, call):
        if duty.player == player:
            consequences.miss(state, duty)
    for utterance in state.heard:
        if not utterance.judged and utterance.player == player:
            bans.judge(state, utterance)
    if awaiting_a_card(state, player) != call:
        return
    calls.table_penalty(state, player, call.in_quotes)
    if player == state.next_to_move:  # it may have done for their turn as well
        state.turn_in_doubt = max(1, state.turn_in_doubt)
    elif call.spoken.offences & _TAKEN_BACK and not state.refused:
        laid_by = state.pile[0].player if state.pile else None
        state.may_take_back = player if player == laid_by else None


def take_back_if_told(state: State, mover: str) -> None:
    """A player who moves again, after a card for a good play, took that play back as told."""
    was_told, state.may_take_back = state.may_take_back, None
    if mover == was_told != state.next_to_move:
        state.hands[mover].count += 1
        state.in_force = replace(state.in_force, suit=None)  # anything goes on what it uncovered
        state.turn, state.forced, state.turn_in_doubt = mover, None, 1
        state.lapse_duties()


def _comes_before_their_turn(state: State, call: Accusation) -> bool:
    """Whether it plainly gives a penalty. "Ben, take two" only tells him what his turn is."""
    spoken, turn = call.spoken, state.next_to_move
    is_drawing = state.moves[:1] and (state.moves[0].kind, state.moves[0].player) == ("draw", turn)
    is_due_anyway = (state.forced or is_drawing) and spoken.accused == NOBODY
    if spoken.is_an_order or spoken.is_guessed or is_due_anyway:
        return False
    if spoken.offences and spoken.offences <= ON_A_PLAY:
        return any(play.player == turn for play in state.latest_cards[-2:])
    return spoken.accused != NOBODY or bool(spoken.offences & {UNJUDGED, "too-slow"})


def _reason_for_one_more(state: State, player: str) -> str:
    """The table may give two cards for a call, or hand its card to a caller who was wrong."""
    call = state.ledger.accusations[-1] if state.ledger.accusations else None
    if not call or call.moves_before != state.move_count or player == state.next_to_move:
        return ""
    if call.verdict is Verdict.BAD and call.caller in (player, NOBODY):
        return BAD_CALL
    given = (state.ledger.standing.get(ruling) for ruling in call.rulings)
    return next((p.reason for p in given if p and (p.player, p.offence) == (player, UNJUDGED)), "")

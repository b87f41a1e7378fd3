"""Moves time on, ruling on each deadline as it passes and on each win as it comes."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from referee.engine import bans, consequences, escapes, sounds, turns
from referee.engine.cause import Cause
from referee.engine.clock import GRACE, round_time
from referee.engine.state import State

KEPT_FOR = 30.0  # seconds after which what was heard or done can no longer matter
MOST_UTTERANCES = 60


class _Deadline(NamedTuple):
    at: float
    sequence: int
    expire: Callable[[], None]


def advance(state: State, moment: float) -> None:
    """Rules every deadline that falls before `moment`."""
    while not state.over:
        due = min(_pending(state), key=lambda d: (d.at, d.sequence), default=None)
        if due is None or due.at >= moment:
            break
        _elapse(state, due.at)
        due.expire()
        apply_follow_ups(state)
    _elapse(state, moment)
    _forget(state)


def next_deadline(state: State) -> float | None:
    return None if state.over else min((deadline.at for deadline in _pending(state)), default=None)


def clock_runs_out(state: State) -> float | None:
    if not (state.clock and turns.clock_runs(state)):
        return None
    return round_time(max(state.time.now, state.grace_until) + max(0.0, state.clock.left))


def apply_follow_ups(state: State) -> None:
    """After any change: meets duties, fires rules on counts, skips a missed turn, finds a win."""
    sounds.settle(state)
    if state.ruleset.on("count"):
        for player in list(state.seats):
            hand = state.hands[player]
            if hand.count != hand.counted:
                situation = state.situation(player, hand_before=hand.counted)
                consequences.fire(state, "count", situation, _cause_of_a_count(state, player))
                hand.counted = hand.count
    turns.pass_if_missed(state)
    for player in list(state.seats):
        if has_won(state, player) and not state.ledger.defers:
            for utterance in state.heard:
                if utterance.player == player and not utterance.judged:
                    bans.judge(state, utterance)
            sounds.settle(state)
            if has_won(state, player):
                turns.declare_winner(state, player)


def _cause_of_a_count(state: State, player: str) -> Cause:
    """The deal asks nothing of anybody. Nor does a card for a count's rule, or it would not end."""
    asking = tuple(one.rule for one in state.ruleset.on("count") if not one.does.eliminate)
    latest = next(reversed(state.ledger.standing.values()), None)
    is_for_one = (
        latest and (latest.player, latest.at) == (player, state.time.now) and latest.rule in asking
    )
    return Cause(chain=asking if is_for_one or state.hands[player].counted is None else ())


def give_time_back(state: State, until: float) -> None:
    """Extends open windows and holds the turn clock while the referee speaks."""
    for duty in state.open_duties():
        if duty.penalty is not None:  # thanks are due from the end of the announcement
            window = duty.clause.amount(duty.clause.does.window[1], duty.situation)
            duty.closes = max(duty.closes, state.time.playing + window)
    extend(state, max(0.0, until - state.time.now))
    state.hold_clock(round_time(until + GRACE))


def extend(state: State, seconds: float) -> None:
    """Keeps every open window open for so much longer."""
    for duty in state.open_duties():
        duty.closes = round_time(duty.closes + seconds)
    if state.pending_play:
        state.pending_play.until = round_time(state.pending_play.until + seconds)
    if state.suit_call:
        state.suit_call.closes = round_time(state.suit_call.closes + seconds)


def has_won(state: State, player: str) -> bool:
    hand = state.hands[player]
    if state.over or hand.count or not hand.may_win or player not in state.seats:
        return False
    if state.awaits_a_call_until is not None:
        return False
    return not any(duty.player == player for duty in (*state.open_duties(), *state.undecided))


def _pending(state: State) -> Iterator[_Deadline]:
    time = state.time
    for utterance in state.heard:
        if not utterance.judged:
            judge = partial(bans.judge, state, utterance)
            yield _Deadline(bans.judged_at(state, utterance), utterance.sequence, judge)
    if time.paused:
        return
    for duty in state.open_duties():
        miss = partial(consequences.miss, state, duty)
        yield _Deadline(time.when(duty.closes), duty.sequence, miss)
    if (until := state.awaits_a_call_until) is not None:
        yield _Deadline(until, 0, partial(escapes.play_moves_on, state, None))
    if pending := state.pending_play:
        yield _Deadline(time.when(pending.until), pending.sequence, partial(turns.pass_turn, state))
    if state.clock and (moment := clock_runs_out(state)) is not None:
        yield _Deadline(moment, state.clock.sequence, partial(_too_slow, state))


def _too_slow(state: State) -> None:
    clock, state.clock = state.clock, None
    assert clock
    situation = state.situation(state.turn)
    consequences.penalise(
        state, clock.clause, state.turn, situation, "too-slow", since=clock.started
    )
    if clock.clause.does.repeats and not state.ledger.full:
        turns.restart_clock(state, clock)


def _elapse(state: State, moment: float) -> None:
    time = state.time
    moment = max(moment, time.now)
    if state.clock and turns.clock_runs(state):
        state.clock.left -= max(0.0, moment - max(time.now, state.grace_until))
    time.move_to(moment)


def _forget(state: State) -> None:
    horizon = state.time.now - KEPT_FOR
    # A window may reach back to the latest move, however long ago that was.
    recent = [u for u in state.heard if not u.judged or u.at >= min(horizon, state.moved_at)]
    state.heard = recent[-MOST_UTTERANCES:]
    playing_horizon = state.time.playing - KEPT_FOR
    state.duties = [duty for duty in state.duties if duty.is_open or duty.closes >= playing_horizon]
    state.calls = [call for call in state.calls if call[0] >= horizon]
    state.laid = [card for card in state.laid if card[0] >= horizon]

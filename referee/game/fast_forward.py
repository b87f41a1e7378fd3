"""Lets time pass in a typed game, which has no clock of its own."""

from collections.abc import Callable

from referee.domain import events
from referee.engine.duties import Duty
from referee.game.records import Waited
from referee.game.session import Session

STEP = 0.01  # seconds
AFTER_A_CARD = 4.0  # seconds, which outlast the usual window for a phrase or a knock


def close_windows(session: Session, sparing: Callable[[Duty], bool] = lambda _: False) -> None:
    """Advances time until all speech is judged and every duty now open is closed.

    Duties that `sparing` accepts are not waited for, and the turn clock never runs out.
    """
    game, began = session.round, session.now
    awaited = {duty.sequence for duty in game.open_duties() if not sparing(duty)}
    while True:
        waiting = any(duty.sequence in awaited for duty in game.open_duties()) and not game.paused
        waiting |= game.awaits_a_call and not game.paused
        unjudged = not game.has_judged_all_speech
        if not (waiting or unjudged) or (due := game.next_deadline) is None:
            break
        _pass_deadline(session, due)
    # If only a card with a duty took time, the clock would show which cards have a secret one.
    is_in_secret = game.players_call and session.evening.log.secret_rules
    if is_in_secret and isinstance(move := game.latest_move, events.Play) and not game.paused:
        until = move.at + AFTER_A_CARD
        while (due := game.next_deadline) is not None and due < until:
            _pass_deadline(session, due)
        session.advance(max(until, session.now))
    if session.now > began:
        session.publish(Waited(session.now))


def _pass_deadline(session: Session, due: float) -> None:
    if due == session.round.clock_runs_out:
        session.apply(events.RefereeSpeaks(session.now, session.now))  # holds the clock
    else:
        session.advance(due + STEP)


def stop_waiting(session: Session) -> None:
    """At the end of input: rules on open duties, but waives those that a penalty brought."""
    close_windows(session, sparing=lambda duty: duty.penalty is not None)
    for duty in session.round.open_duties():
        session.apply(events.Waive(session.now, duty.player, duty.clause.rule))

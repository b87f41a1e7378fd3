"""Lets time pass in a game that has no clock of its own: typed, or played against bots."""

from collections.abc import Callable

from referee import events
from referee.engine import deadlines
from referee.engine.duties import Duty
from referee.session import Session

STEP = 0.01  # seconds


def close_windows(
    session: Session,
    sparing: Callable[[Duty], bool] = lambda _: False,
    between: Callable[[], None] = lambda: None,
) -> None:
    """Until all that has been said is judged, and every duty now open is closed.

    Nobody is too slow meanwhile. `between` is called after each deadline.
    """
    state = session.round.state
    duties = [duty for duty in state.open_duties() if not sparing(duty)]
    while True:
        waiting = any(duty.is_open for duty in duties) and not state.time.paused
        unjudged = not all(utterance.judged for utterance in state.heard)
        if not (waiting or unjudged) or (due := deadlines.next_deadline(state)) is None:
            return
        if due == deadlines.clock_runs_out(state):
            session.apply(events.RefereeSpeaks(session.now, session.now))  # holds the clock
        else:
            session.advance(due + STEP)
        between()


def stop_waiting(session: Session) -> None:
    """The typing has ended. Nobody is there to give thanks for the last penalties."""
    close_windows(session, sparing=lambda duty: duty.penalty is not None)
    for duty in session.round.state.open_duties():
        session.apply(events.Waive(session.now, duty.player, duty.clause.rule))

"""The turn clock has run out. Was the player slow, or was there a reason for the wait?"""

from dataclasses import replace

from referee.domain.events import NOBODY
from referee.domain.observations import Hovered, Landed, Lifted, Reached, Sighting
from referee.domain.rulings import Penalty
from referee.engine import turns
from referee.interpreter import likelihoods, priors, unseen
from referee.interpreter.hypothesis import Explanation, Hypothesis
from referee.interpreter.sensor_history import SensorHistory

Excuse = tuple[float, str]  # its odds against slow play, and its words


def verdicts(history: SensorHistory, hypothesis: Hypothesis, foul: Penalty) -> list[Explanation]:
    """Slow play against its best excuse. They sum to 1, since any hypothesis has the wait."""
    at = foul.at
    # Hypotheses differ on when the clock began, so it is dated from what they all know.
    rulings = (penalty.at for penalty in hypothesis.state.ledger.standing.values())
    foul = replace(foul, since=max([history.pace(before=at)[0], *rulings, 0]))
    if words := _doubt_of_the_turn(history, hypothesis, at):
        # The doubt lasts until the next move, so no length of wait could prove anything.
        excuse, restart = (priors.TURN_IN_DOUBT, words), _stop_the_clock
    elif _table_is_busy(history, hypothesis, at):
        excuse, restart = (priors.TABLE_BUSY, "the table was busy"), _start_the_clock_again
    else:
        excuse = max(_moved_unseen(history, hypothesis, at), _paused(history, hypothesis, at))
        restart = _look_again_soon
    odds, words = excuse
    return [
        Explanation(1 / (1 + odds), fouls=(foul,)),
        Explanation(odds / (1 + odds), (restart,), words),
    ]


def _doubt_of_the_turn(history: SensorHistory, hypothesis: Hypothesis, at: float) -> str:
    state = hypothesis.state
    if not (state.moves and hypothesis.knows_turn) or history.is_bare(at):
        return "nobody was sure whose turn it was"
    is_blind = history.missed("sight", state.moved_at, at) or not history.knows_stock
    is_blind |= any(history.between(Hovered, state.moved_at, at))  # the stock may be hidden too
    if is_blind or history.may_be_deaf(state.moved_at, at):
        return "something happened that I could not see or hear"
    return ""


def _table_is_busy(history: SensorHistory, hypothesis: Hypothesis, at: float) -> bool:
    state = hypothesis.state
    sightings = history.between(Sighting, max(state.moved_at, at - priors.BUSY_FOR), at)
    has_tidied = any(not isinstance(one, Landed | Lifted | Reached) for one in sightings)
    is_waiting = bool(state.refused) or hypothesis.has_unclaimed_penalty
    return has_tidied or is_waiting or hypothesis.is_disputed(at, history.thanked(at))


def _moved_unseen(history: SensorHistory, hypothesis: Hypothesis, at: float) -> Excuse:
    """Under a short clock, two ordinary moves may take as long as one slow one."""
    state, words = hypothesis.state, f"{hypothesis.state.turn} moved unseen"
    still = likelihoods.two_moves_outlast(history, at)
    if any(when > state.moved_at and one == words for when, one in hypothesis.assumptions):
        # It has been weighed once, so only the wait since then is new evidence.
        before = likelihoods.two_moves_outlast(history, at - priors.LOOKS_AGAIN_AFTER)
        return still / max(1e-9, before - still), words
    draws = unseen.draw_share(history, hypothesis) * (1 if state.forced else priors.DRAWS)
    return min(1, (draws + unseen.play_share(history, state)) * still / priors.SLOW_PLAY), words


def _paused(history: SensorHistory, hypothesis: Hypothesis, at: float) -> Excuse:
    state, heard = hypothesis.state, 0.0
    if pause := state.ruleset.setting("pause"):
        forms = pause.forms(pause.does.pause, state.situation(NOBODY))
        heard = min(1, likelihoods.phrase_between(forms, state.moved_at, at, history))
    return priors.PAUSES * heard / priors.SLOW_PLAY, "play was paused"


def _stop_the_clock(hypothesis: Hypothesis) -> None:
    hypothesis.state.clock = None


def _start_the_clock_again(hypothesis: Hypothesis) -> None:
    turns.set_clock(hypothesis.state)


def _look_again_soon(hypothesis: Hypothesis) -> None:
    turns.set_clock(hypothesis.state)
    if hypothesis.state.clock:
        hypothesis.state.clock.left = priors.LOOKS_AGAIN_AFTER

"""The beam after one more thing has happened: an observation, the table's word, or a deadline."""

import math
from collections.abc import Iterator
from functools import partial

from referee.domain import events, rulings
from referee.domain.events import Event
from referee.domain.observations import (
    Cleared,
    Heard,
    HeardCall,
    Landed,
    Lifted,
    Observation,
    Reached,
    Rearranged,
    Regained,
    ViewChanged,
)
from referee.domain.rulings import Penalty, Ruling
from referee.engine import deadlines
from referee.engine.clock import round_time
from referee.interpreter import (
    answers,
    choices,
    counts,
    fouls,
    hearings,
    movers,
    players_calls,
    priors,
    sightings,
    unseen,
)
from referee.interpreter.beam import Beam, Stage
from referee.interpreter.hypothesis import AS_SEEN, Explanation, Hypothesis
from referee.interpreter.sensor_history import SensorHistory

News = Observation | Event | Ruling
INSTANT = 1e-6


def after_news(beam: Beam, news: News, history: SensorHistory) -> Beam:
    if not (stages := _stages(news, history, beam.best)):
        return beam
    return beam.branched(news.at, [*stages, *_weighing(beam, history)])


def next_deadline(beam: Beam, history: SensorHistory) -> float:
    wins = (one.wins_stand_at for one in beam.hypotheses if one.is_won)
    waits = (at for at in wins if at > beam.now)
    return min(beam.deadline, _next_idle_second(beam, history), *waits)


def after_deadline(beam: Beam, due: float, history: SensorHistory) -> Beam:
    """Lets time pass. Each idle second is also evidence that the round has been won."""
    is_idle = due == _next_idle_second(beam, history) and not history.missed("sight", beam.now, due)

    def waiting(hypothesis: Hypothesis) -> Iterator[Explanation]:
        should_move = not (hypothesis.is_won or hypothesis.state.time.paused)
        probability = priors.STILL_THINKING if is_idle and should_move else 1
        yield Explanation(probability, (time_passes,) * (hypothesis.deadline <= due))

    def time_passes(hypothesis: Hypothesis) -> None:
        deadlines.advance(hypothesis.state, round_time(due + INSTANT))

    return beam.branched(round_time(due + INSTANT), [waiting, *_weighing(beam, history)])


def _weighing(beam: Beam, history: SensorHistory) -> list[Stage]:
    """The last stages of every update, which weigh what the engine has left open."""
    asks = sum(bool(clause.does.choose) for clause in beam.best.state.ruleset.clauses)
    return [*[partial(choices.named, history)] * asks, partial(fouls.findings, history)]


def _next_idle_second(beam: Beam, history: SensorHistory) -> float:
    if not beam.doubts_a_win:
        return math.inf
    last, usual = history.pace(before=beam.now + INSTANT)
    seconds = (round_time(last + usual + second) for second in range(priors.THINKS_FOR))
    return next((second for second in seconds if second > beam.now), math.inf)


def _stages(news: News, history: SensorHistory, best: Hypothesis) -> list[Stage]:
    has_begun = best.state.started
    before_a_move = (
        movers.seats_fit,
        unseen.wins,
        unseen.unfinished,
        unseen.calls,
        unseen.debts,
        unseen.moves,
    )
    match news:
        case Landed() if not has_begun or history.was_cleared(news):
            return [partial(sightings.flipped, history, news)]
        case Heard(interrupts=False):
            is_a_call = isinstance(news, HeardCall) and news.is_sure
            return [
                partial(hearings.players_penalties, history, news),
                partial(hearings.words, history, news),
                *[partial(players_calls.weigh, news.at)] * is_a_call,
            ]
        case events.Say():
            return [
                lambda _: [Explanation(1, (news, Hypothesis.trust_the_call))],
                partial(players_calls.weigh, news.at),
            ]
        case events.SetCount(player=player) | events.Wins(player=player):
            counted = partial(Hypothesis.take_as_counted, player=player)
            return [lambda _: [Explanation(1, (news, counted))]]
        case events.CorrectSeats(at, 0):
            return [partial(_same_seats, history.is_bare(at))]
        case Event():
            return [lambda _: [Explanation(1, (news,))]]
        case Ruling():
            return [partial(_announced, news)]
        case Observation() if event := hearings.event_for(news, history):
            return [lambda _: [Explanation(1, (event,))]]
        case ViewChanged():
            return [partial(_view_changed, news), partial(maybe_lost, priors.LOST_AFTER_A_SURPRISE)]
        case _ if not has_begun:
            return []
        case Landed():
            return [partial(stage, history, news) for stage in (*before_a_move, sightings.landed)]
        case Reached(at) if best.is_won and history.is_bare(at):
            return []  # the next deal
        case Reached():
            first = before_a_move if news.no_move < priors.MAYBE_A_MOVE else ()
            return [
                partial(stage, history, news)
                for stage in (*first, counts.after_a_reach, sightings.reached)
            ]
        case Lifted():
            return [partial(sightings.lifted, history, news)]
        case Rearranged():
            return [partial(sightings.rearranged, history, news)]
        case Cleared():
            return [partial(sightings.cleared, history, news)]
        case Regained(_, "sight"):
            return [partial(maybe_lost, priors.LOST_AFTER_A_GAP)]
        case Regained(at, "hearing"):
            paused = Explanation(priors.PAUSES, (events.Pause(at),), "play was paused")
            return [lambda _: [AS_SEEN, paused]]
    return []


def maybe_lost(probability: float, hypothesis: Hypothesis) -> Iterator[Explanation]:
    can_be_lost = hypothesis.state.started and not hypothesis.is_won
    yield Explanation(1 - probability * can_be_lost)
    still_owed = priors.STILL_OWED * any(hand.owed for hand in hypothesis.state.hands.values())
    yield unseen.lost(probability * can_be_lost * (1 - still_owed))
    if still_owed:
        yield unseen.lost(probability * can_be_lost * still_owed, keeps_debts=True)


def _same_seats(is_bare: bool, hypothesis: Hypothesis) -> Iterator[Explanation]:
    is_a_break = is_bare and hypothesis.is_won
    yield Explanation(1, seating=answers.same_seats(hypothesis.seating, is_a_break))


def _view_changed(change: ViewChanged, hypothesis: Hypothesis) -> Iterator[Explanation]:
    fits = priors.PICTURE_FITS_STILL if change.why == "moved" else 1
    yield Explanation(fits, seating=hypothesis.seating.turned(change.turn))
    yield Explanation(1 - fits, seating=hypothesis.seating.forgotten())


def _announced(ruling: Ruling, hypothesis: Hypothesis) -> Iterator[Explanation]:
    """What the record has ruled is a fact in every hypothesis."""
    match ruling:
        case Penalty() as penalty if players_calls.has_paid_for(penalty, hypothesis):
            yield AS_SEEN
        case Penalty() as penalty:
            # A late penalty asks for no thanks, since they may have been given already.
            own = [foul.penalty.at for foul in hypothesis.fouls if penalty.is_for(foul.penalty)]
            at_once = any(penalty.at - at < priors.AT_ONCE for at in own)
            learn = partial(Hypothesis.learn_of, penalty=penalty, asks_thanks=at_once)
            yield Explanation(1, (learn,))
        case rulings.Assigned(_, penalty):
            yield Explanation(1, (partial(Hypothesis.assign, penalty=penalty),))
        case rulings.Withdrawn(_, penalty):
            weight = priors.OVERRULED if hypothesis.holds(penalty) else 1
            withdraw = partial(Hypothesis.withdraw, penalty=penalty)
            yield Explanation(weight, (withdraw,))
            if penalty.refused or penalty.offence in ("out-of-turn", "too-slow"):
                lost_track = unseen.lost(weight * priors.LOST_AFTER_A_SURPRISE)
                yield Explanation(
                    lost_track.probability, (withdraw, *lost_track.steps), lost_track.assumption
                )
        case rulings.Won(at, player) if player not in hypothesis.state.winners:
            yield Explanation(1, (events.Wins(at, player),))
        case rulings.Eliminated(at, player):
            yield Explanation(1, (events.IsOut(at, player),))
        case _:
            yield AS_SEEN

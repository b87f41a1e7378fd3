"""What each sighting, hearing and decision of the table shows about the senses."""

from collections.abc import Iterable, Iterator

from referee.domain import events
from referee.domain.events import Event
from referee.domain.observations import Heard, Landed, Observation, Reached, Sighting
from referee.domain.rulings import Penalty, Ruling
from referee.engine.round import Round
from referee.engine.view import RoundView
from referee.interpreter import priors
from referee.interpreter.hypothesis import BY_THE_TABLE, DREW_UNSEEN, Hypothesis
from referee.interpreter.track_record import BLAMED, Outcome, Skill, call_for
from referee.speech.phrase_check import has_words, is_clear

Outcomes = Iterator[tuple[Skill, Outcome]]


def of_observation(seen: Observation, best: Hypothesis) -> Outcomes:
    """`best` is the likeliest hypothesis once it has weighed the observation."""
    if isinstance(seen, Heard) and has_words(seen) and not seen.interrupts:
        yield Skill.WORDS, Outcome.CLEAN if is_clear(seen) else Outcome.UNSURE
    if not isinstance(seen, Landed | Reached) or best.is_won:
        return
    move = best.move_for(seen)
    offences = {foul.penalty.offence for foul in best.fouls if foul.penalty.at >= seen.at}
    if isinstance(seen, Landed):
        is_fitting = move is not None and "wrong-card" not in offences
        yield Skill.CARDS, _outcome(seen.sure, is_fitting)
    elif move or seen.no_move < priors.MAYBE_A_MOVE:
        yield Skill.DRAWS, _outcome(seen.sure, is_fitting=move is not None)
    if player := getattr(move, "player", None):
        yield Skill.SEATS, _outcome(_is_placed(seen, player, best), "out-of-turn" not in offences)
    if any(at >= seen.at and words.endswith(DREW_UNSEEN) for at, words in best.assumptions):
        yield Skill.DRAWS, Outcome.WRONG


def _outcome(is_sure: bool, is_fitting: bool) -> Outcome:
    return Outcome.UNSURE if not is_sure else Outcome.CLEAN if is_fitting else Outcome.FOUL


def _is_placed(seen: Sighting, player: str, best: Hypothesis) -> bool:
    """Whether the sighting itself points to the player, whoever's turn it was."""
    fits = seen.seats or best.seating.fits(seen)
    return fits.get(player, 0) > priors.PLAINLY_PLACED * sum(fits.values())


def of_event(event: Event, record: Round) -> Outcomes:
    """`record` is the session's round before the event."""
    match event:
        case events.Collect(player=player) if record.player(player).hand.owed:
            own = [one for one in record.penalties if one.player == player]
            if own and _is_by_ear(own[-1]):
                yield Skill.WORDS, Outcome.UPHELD
        case events.TakeBack() | events.Stands() | events.Play() if record.refused:
            verdict = Outcome.UPHELD if isinstance(event, events.TakeBack) else Outcome.REJECTED
            called = (
                one for one in record.penalties if one.refused and one.since >= record.moved_at
            )
            yield from ((BLAMED[call_for(one.offence)], verdict) for one in called)
        case events.Play() if _was_rightly_suspected(record):
            # Only now that it is too late to call that card, which must not earn its own call.
            yield Skill.CARDS, Outcome.UPHELD
        case events.PlayOn():
            yield Skill.DRAWS, Outcome.WRONG


def _was_rightly_suspected(record: Round) -> bool:
    """Whether the latest card was taken back unasked, and suspected of nothing but being wrong."""
    match [one for one in record.history if isinstance(one, events.Play | events.TakeBack)][-2:]:
        case [events.Play(at), events.TakeBack()]:
            suspected = {one.offence for one in record.suspicions if one.refused and one.at >= at}
            was_called = any(one.refused and one.at >= at for one in record.penalties)
            return suspected == {"wrong-card"} and not was_called
    return False


def of_decision(decision: Event, record: RoundView) -> Outcomes:
    """For what the table tells the referee, beyond `of_event`."""
    match decision:
        case events.CorrectCard() | events.Undo():
            yield Skill.CARDS, Outcome.WRONG
        case events.SetCount(player=player, count=count) if (
            count != record.player(player).hand.count
        ):
            yield Skill.DRAWS, Outcome.WRONG
        case events.Withdraw(ruling=number):
            yield from _rejected(one for one in record.penalties if one.id == number)
        case events.Overrule(player=player):
            yield from _rejected([one for one in record.penalties if one.player == player][-1:])


def _rejected(penalties: Iterable[Penalty]) -> Outcomes:
    own = (one for one in penalties if one.offence != BY_THE_TABLE)
    return ((BLAMED[call_for(one.offence)], Outcome.REJECTED) for one in own)


def of_ruling(ruling: Ruling) -> Outcomes:
    if isinstance(ruling, Penalty) and _is_by_ear(ruling):
        yield Skill.WORDS, Outcome.FOUL


def _is_by_ear(penalty: Penalty) -> bool:
    return penalty.offence != BY_THE_TABLE and BLAMED[call_for(penalty.offence)] is Skill.WORDS

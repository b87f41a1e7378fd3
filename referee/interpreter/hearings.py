"""What each hearing may have been. Phrases that meet a duty are weighed in `fouls.py`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from referee.domain import events
from referee.domain.events import NOBODY, Event
from referee.domain.observations import Heard, HeardCall, Observation, Spoke, Thumped
from referee.interpreter import likelihoods, priors, unseen
from referee.interpreter.hypothesis import AS_SEEN, Explanation, Hypothesis
from referee.interpreter.sensor_history import SensorHistory, may_be_thanks
from referee.rules.ruleset import ActiveClause
from referee.rules.situation import Situation
from referee.speech.phrase_check import best_words, is_clear


def event_for(seen: Observation, history: SensorHistory) -> Event | None:
    """The sound as an engine event. Its words are the best reading, whatever phrase is due."""
    match seen:
        case Heard(interrupts=True):
            return None
        case Heard(at) if is_clear(seen) or not history.was_lost("hearing", at, at):
            words = best_words(seen, history.vocabulary.phrases)
            return events.Say(at, NOBODY, " ".join(words)) if words else None
        case Thumped(at, "knock"):
            return events.Knock(at, NOBODY)
        case Thumped(at, "slap"):
            return events.Slap(at, NOBODY)
        case Spoke(at, until):
            return events.RefereeSpeaks(at, until)
    return None


def players_penalties(
    history: SensorHistory, heard: Heard, hypothesis: Hypothesis
) -> Iterator[Explanation]:
    """Thanks may show that the players have carded a foul which the referee has not."""
    yield AS_SEEN
    for foul in hypothesis.fouls:
        if not foul.is_charged and may_be_thanks(heard):
            is_named = foul.penalty.player != NOBODY
            is_asked = bool(hypothesis.state.ruleset.on("penalty")) and is_named
            odds = priors.TAKES_A_CARD[foul.is_known] * (1 if is_asked else priors.WORD_HEARD)
            has_lain = heard.at - foul.penalty.at > priors.TAKEN_BACK_WITHIN
            if foul.penalty.refused and hypothesis.state.refused and has_lain:
                odds *= priors.DRAWS_BEFORE_TAKING_BACK
            yield Explanation(odds, (partial(Hypothesis.learn_of, penalty=foul.penalty),))


def _pause_odds(
    history: SensorHistory, heard: Heard, pause: ActiveClause, situation: Situation
) -> float:
    """That it starts a pause, or ends this one. A rarer wording counts only if plainly read."""
    if isinstance(heard, HeardCall):
        heard = heard.beside_the_call or heard
    usual, said = pause.pause_words(situation), best_words(heard, history.vocabulary.phrases)
    found = [said[place.start : place.stop] for place in usual.places_in(said)]
    if not situation.paused and set(found) & set(usual.ends):
        return 0.0
    own = pause.forms(pause.does.resume if situation.paused else pause.does.pause, situation)
    others = usual.ends if situation.paused else usual.starts
    forms = [form for form in others if form in own or form in found]
    return likelihoods.phrase(forms, [heard], history)


def words(history: SensorHistory, heard: Heard, hypothesis: Hypothesis) -> Iterator[Explanation]:
    """The words are taken as heard, but for those that pause the game or pass the turn."""
    state, at = hypothesis.state, heard.at
    event = event_for(heard, history)
    said = (event, Hypothesis.hold_the_clock) if event else ()
    situation, is_paused = state.situation(NOBODY), state.time.paused
    stay, change = (events.Pause, events.Resume) if is_paused else (events.Resume, events.Pause)
    odds = 0.0
    if (pause := state.ruleset.setting("pause")) and state.started:
        odds = _pause_odds(history, heard, pause, situation)
        # A pause that ends unheard shows in the next move, so talk need not be taken for its end.
        odds *= (priors.RESUMES if odds > 1 else 0) if is_paused else priors.PAUSES
        assumption = "the pause had ended" if is_paused else "play was paused"
        yield Explanation(odds / (1 + odds), (*said, change(at)), assumption if odds < 1 else "")
    yield Explanation(1 / (1 + odds), (*said, stay(at)), "I misheard" if odds > 1 else "")

    passing = state.ruleset.setting("pass_words")
    if not (passing and state.started and not is_paused):
        return
    forms = passing.forms(passing.does.pass_words, situation)
    odds = min(priors.MOST_PHRASE_ODDS, likelihoods.phrase(forms, [heard], history))
    if odds > 1 and state.pending_play:
        yield Explanation(priors.NOT_THEIR_PASS, (), f"{state.turn} had not passed")
    elif odds > 1 and at - state.moved_at > priors.PASS_FOLLOWS_A_MOVE and not state.refused:
        draw = unseen.draw(hypothesis, at, odds * unseen.draw_share(history, hypothesis))
        yield replace(draw, steps=(*draw.steps, *said))

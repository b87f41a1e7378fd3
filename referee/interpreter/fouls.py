"""Weighs what the engine has found: did the player err, or did the senses?"""

import math
from collections.abc import Iterator
from itertools import product

from referee.domain.events import NOBODY
from referee.domain.observations import Heard, Landed, Reached, Sighting
from referee.domain.rulings import Penalty
from referee.domain.words import Words
from referee.engine.bans import undue_phrases
from referee.engine.duties import Duty, Status
from referee.engine.state import State
from referee.interpreter import likelihoods, offences, players_calls, priors, slow_play
from referee.interpreter.hypothesis import Explanation, Hypothesis
from referee.interpreter.sensor_history import SensorHistory
from referee.rules.ruleset import ActiveClause
from referee.rules.spoken_calls import call_finder
from referee.speech.heard_calls import call_probability
from referee.speech.phrase_check import is_clear

MOST_AT_ONCE = 4  # findings, since each doubles the branches
_SPOKEN = ("wrong-phrase", "name-of-game")


def findings(history: SensorHistory, hypothesis: Hypothesis) -> Iterator[Explanation]:
    """Branches on each foul that the engine found: it happened, or the senses erred.

    A duty that was met adds weight, since hearing its phrase suggests that it was really due.
    """
    voiced = {duty.met_by if duty.is_a_chorus else duty.sequence: duty for duty in hypothesis.met}
    support = math.prod(_support(history, hypothesis, duty) for duty in voiced.values())
    found = [f for f in hypothesis.found if not hypothesis.is_won or f.player in hypothesis.winners]
    faults = [_prior(hypothesis, foul) for foul in found if foul.refused]
    if len(faults) > 1:  # faults of one card are not independent
        support *= priors.SECOND_FAULT * min(faults) / math.prod(faults)
    for ways in product(*(_verdicts(history, hypothesis, foul) for foul in found[:MOST_AT_ONCE])):
        yield Explanation(
            support * math.prod(way.probability for way in ways),
            tuple(step for way in ways for step in way.steps),
            assumption=next((way.assumption for way in ways if way.assumption), ""),
            fouls=tuple(foul for way in ways for foul in way.fouls or ()),
        )


def _support(history: SensorHistory, hypothesis: Hypothesis, duty: Duty) -> float:
    if duty.any_words:
        return 1.0  # people talk whether or not they must
    odds = likelihoods.phrase_between(duty.forms, duty.opens, hypothesis.now, history)
    return min(priors.MOST_PHRASE_ODDS, max(priors.WORD_HEARD, odds))


def _prior(hypothesis: Hypothesis, foul: Penalty) -> float:
    moves = hypothesis.state.moves
    has_just_drawn = bool(moves) and (moves[0].kind, moves[0].player) == ("draw", foul.player)
    if foul.offence == "out-of-turn" and foul.refused and has_just_drawn:
        return priors.MOVES_TWICE
    others = max(1, len(hypothesis.state.seats) - 1) if foul.offence == "out-of-turn" else 1
    return priors.FOULS.get(foul.offence, priors.OTHER_FOUL) / others


def _verdicts(history: SensorHistory, hypothesis: Hypothesis, foul: Penalty) -> list[Explanation]:
    if foul.offence == "too-slow":
        return slow_play.verdicts(history, hypothesis, foul)
    state = hypothesis.state
    guilty, innocent, excuse = _prior(hypothesis, foul), 0.0, ""
    missed = (duty for duty in state.duties if duty.status is Status.MISSED and not foul.refused)
    foul_key = foul.player, foul.rule, foul.since
    if duty := next((d for d in missed if (d.player, d.clause.rule, d.opens) == foul_key), None):
        odds = likelihoods.duty_done(duty, state, history)
        guilty, innocent = priors.FORGETS, (1 - priors.FORGETS) * odds
        excuse = f"{foul.player} {'said' if duty.spoken else 'did'} it and I did not hear"
        if duty.penalty is not None and state.hands[foul.player].owed:
            innocent, excuse = innocent + priors.DISPUTES, f"{foul.player} disputes the penalty"
    elif foul.player == NOBODY or foul.offence in _SPOKEN:
        guilty = _forbidden_speech(history, hypothesis, foul)
        innocent, excuse = 1 - guilty, "I misheard"
    guilty *= players_calls.support_for(foul, hypothesis)
    ways = Explanation(guilty, fouls=(foul,)), Explanation(innocent, (), excuse)
    return [way for way in ways if way.probability]


def _forbidden_speech(history: SensorHistory, hypothesis: Hypothesis, foul: Penalty) -> float:
    (_, credible, doubtful), state = priors.FORBIDDEN, hypothesis.state
    bans = [clause for clause in state.ruleset.on("speech") if clause.rule == foul.rule]
    if not bans:
        return credible  # such as a slap, or phrases in the wrong order
    heard = next(filter(is_clear, history.between(Heard, foul.since, foul.since)), None)
    if not heard or history.missed("sight", foul.since, foul.at):
        return doubtful
    if (
        bans[0].does.forbid_all_but
        and not state.moves
        and _goes_on_from_the_flip(history, heard, state)
    ):
        return doubtful
    if bans[0].does.forbid_undue:
        found = _undue_phrase(history, state, bans[0], heard)
    else:
        may_be_due, situation = _may_be_due(history, hypothesis, heard), state.situation(NOBODY)
        found = max(offences.probability(ban, heard, situation, may_be_due) for ban in bans)
    if found > credible and (
        history.was_lost("hearing", heard.at, heard.at) or _may_be_a_misheard_call(heard, state)
    ):
        return credible
    return found


def _may_be_a_misheard_call(heard: Heard, state: State) -> bool:
    finder = call_finder(state.ruleset, state.setup.players)
    return call_probability(heard, finder) >= priors.LIKE_A_CALL


def _goes_on_from_the_flip(history: SensorHistory, heard: Heard, state: State) -> bool:
    """The dealer's opening speech is heard in pieces, with a breath between them."""
    reached = state.flipped_at
    for one in history.between(Heard, state.flipped_at, heard.at):
        if one.at - reached > priors.BREATH:
            return False
        reached = one.until
    return True


def _undue_phrase(history: SensorHistory, state: State, ban: ActiveClause, heard: Heard) -> float:
    """It is proven only beside a card that was plainly read, or the phrase may have been due."""
    proven, credible, doubtful = priors.FORBIDDEN
    spoken = (utterance for utterance in state.heard if utterance.at == heard.at)
    found = [one for utterance in spoken for one in undue_phrases(state, ban, utterance)]
    if not (found and history.is_plain(heard)):
        return doubtful
    nearby = history.between(Sighting, heard.at - priors.PHRASE_FOLLOWS_A_CARD, state.time.now)
    cards = [seen for seen in nearby if not isinstance(seen, Reached)]
    is_read = bool(cards) and all(map(_is_plainly_read, cards))
    by_the_card = [words for c, words in found if c.does.on == "play" and not c.depends_on_count]
    return proven if is_read and offences.is_recited(heard, by_the_card) else credible


def _is_plainly_read(seen: Sighting) -> bool:
    is_one_card = isinstance(seen, Landed) and len(seen.cards) == 1
    return is_one_card and seen.no_move < priors.A_MOVE


def _may_be_due(history: SensorHistory, hypothesis: Hypothesis, heard: Heard) -> list[Words]:
    """The phrases that a player could have meant in good faith.

    A card's phrase counts only if a card may be misread, a count wrong, or the phrase late.
    """
    since, vocabulary = heard.at - priors.PHRASE_FOLLOWS_A_CARD, history.vocabulary
    sightings = history.between(Sighting, since, hypothesis.now)
    may_go_out = any(hand.count <= 2 or hand.doubtful for hand in hypothesis.state.hands.values())
    if may_go_out or hypothesis.fouls or any(not isinstance(one, Reached) for one in sightings):
        return list(vocabulary.phrases)
    others = [phrase for phrase in vocabulary.phrases if phrase not in vocabulary.of_cards]
    return offences.as_long_as(heard, others)

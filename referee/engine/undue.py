"""Finds the phrases in a remark that no rule asked for, and that have no innocent reading."""

from collections.abc import Sequence
from dataclasses import replace

from referee.domain.words import Words, contains, find_phrases
from referee.engine import memory
from referee.engine.duties import Duty, Status, Utterance
from referee.engine.state import State
from referee.rules.bans import without
from referee.rules.ruleset import ActiveClause
from referee.rules.situation import Situation
from referee.rules.vocabulary import phrases_by_clause

LEAST_SHARE = 0.75  # of a remark's spare words. With fewer, it is talk that mentions a phrase
GOOD_FAITH = 8.0  # seconds in which a phrase may be meant for a refused or unread card
SAID_AGAIN_WITHIN = 2.0  # seconds after its window in which a phrase may be repeated
EARLIEST = -2  # the start of a window that is still open when a remark is judged

Found = tuple[ActiveClause, Words]


def phrases_in(
    state: State, ban: ActiveClause, utterance: Utterance, situation: Situation
) -> list[Found]:
    """Each undue phrase, with a clause that asks for it at other times."""
    words = without(utterance.unspent, ban.forms(ban.does.unless, situation))
    if not any(words) or _is_innocent(state, utterance):
        return []
    asked_for = phrases_by_clause(state.ruleset, state.setup.players)
    said = [
        (clause, utterance.words[place.start : place.stop])
        for clause, forms in asked_for
        for place in find_phrases(words, forms)
    ]
    rest = without(words, [phrase for _, phrase in said])
    if _length(rest) > (1 - LEAST_SHARE) * _length(words):
        return []
    excused = [form for duty in state.duties if _may_answer(utterance, duty) for form in duty.forms]
    excused += [phrase for clause, phrase in said if _may_be_due(state, clause, situation)]
    words = without(words, excused)
    return [(clause, phrase) for clause, phrase in said if contains(words, [phrase])]


def _length(words: Sequence[str | None]) -> int:
    return sum(word is not None for word in words)


def _is_innocent(state: State, utterance: Utterance) -> bool:
    """A wrong guess at a phrase already costs a card, and so does the card that was refused."""
    is_an_attempt = any(
        duty.any_words or duty.status is not Status.MET
        for duty in state.duties
        if duty.spoken and utterance.may_be_from(duty.player) and duty.covers(utterance)
    )
    return is_an_attempt or utterance.at - state.unclear_card_at < GOOD_FAITH


def _may_answer(utterance: Utterance, duty: Duty) -> bool:
    """Whether the duty's phrase would be late or repeated. Anybody may tell a missed one."""
    is_own, late_by = utterance.may_be_from(duty.player), utterance.playing_time - duty.closes
    if duty.status is Status.MET:
        return is_own and late_by <= SAID_AGAIN_WITHIN
    return is_own or late_by > 0


def _may_be_due(state: State, clause: ActiveClause, situation: Situation) -> bool:
    """Whether the speaker may know better than the engine that the clause applies."""
    does = clause.does
    if does.if_said:  # an offer leaves no duty behind, and may come a card late
        piles = (situation.pile, situation.pile[1:])
        return any(clause.holds(replace(situation, pile=pile)) for pile in piles)
    may_come_early = isinstance(does.window[0], str) or does.window[0] < EARLIEST
    return (
        (may_come_early and not situation.nearby_ranks)
        or (does.on == "penalty" and _is_about_a_penalty(state))
        or (clause.depends_on_count and any(hand.doubtful for hand in state.hands.values()))
        or (clause.depends_on_history and state.uncertain_plays > 0)
        or memory.rests_on_a_guess(state, clause)
    )


def _is_about_a_penalty(state: State) -> bool:
    rulings = (*state.ledger.standing.values(), *state.ledger.suspicions.values())
    return any(state.time.now - penalty.at < 2 * GOOD_FAITH for penalty in rulings)

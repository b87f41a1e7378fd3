"""Forbidden speech: judged on the words that no duty has claimed."""

from dataclasses import replace

from referee.domain.events import NOBODY
from referee.engine import consequences, undue
from referee.engine.cause import Cause
from referee.engine.duties import Utterance
from referee.engine.state import State
from referee.rules.bans import breaks
from referee.rules.ruleset import ActiveClause
from referee.rules.situation import Situation

JUDGED_AFTER = 2.0  # seconds to wait, since a card laid after a phrase may still require it
CALL_EXCUSES = 2.0  # seconds either side of calling a penalty, in which talk is free
OPENING_WITHIN = 1.0  # seconds from the flip to the start of the dealer's speech
NEARBY = (-2.0, 3.0)  # seconds around a play in which speech counts as being about that card


def judged_at(state: State, utterance: Utterance) -> float:
    if utterance.player == NOBODY:
        leeway = max(state.setup.leeway.values(), default=0)
    else:
        leeway = state.leeway(utterance.player)
    return round(utterance.at + JUDGED_AFTER + leeway, 6)


def judge(state: State, utterance: Utterance, at_once: bool = False) -> None:
    """Penalises broken bans. With `at_once`, only the bans that do not wait for `judged_at`."""
    utterance.judged = utterance.judged or not at_once
    pause = state.ruleset.setting("pause")
    if utterance.is_about_a_foul or (
        utterance.situation.paused and pause and pause.does.free_speech
    ):
        return
    if state.refused and state.ledger.callable and utterance.may_be_from(state.refused.player):
        return  # nobody has called the card, so its phrases are as good as due
    for duty in () if at_once else state.duties:
        if duty.is_a_chorus and duty.covers(utterance):  # another voice may have met it already
            utterance.take(duty.forms)
    situation = _as_judged(state, utterance)
    fired: set[str] = set()
    # The ban on undue phrases comes last, and yields to any other that the remark has broken.
    clauses = state.ruleset.firing("speech", situation)
    for clause in sorted(clauses, key=lambda clause: bool(clause.does.forbid_undue)):
        does = clause.does
        off_in_pause = situation.paused and not does.always
        if does.at_once != at_once or clause.rule in fired or off_in_pause:
            continue
        is_undue = not fired and undue_phrases(state, clause, utterance)
        if not (is_undue or breaks(clause, utterance.unspent, situation)):
            continue
        fired.add(clause.rule)
        if at_once:
            utterance.take(clause.forms(does.forbid, situation))
        if does.free:
            if not (hand := state.hands.get(utterance.player)):
                continue  # free offences are counted by player, and the speaker is unknown
            hand.offences[clause.rule] += 1
            if hand.offences[clause.rule] <= does.free:
                continue
        cause = Cause(doubtful=_may_be_due_by_count(state, utterance))
        consequences.penalise(
            state, clause, utterance.player, situation, "wrong-phrase", cause, since=utterance.at
        )


def undue_phrases(state: State, ban: ActiveClause, utterance: Utterance) -> list[undue.Found]:
    if not ban.does.forbid_undue or _is_part_of_a_call(state, utterance):
        return []
    return undue.phrases_in(state, ban, utterance, _as_judged(state, utterance))


def _as_judged(state: State, utterance: Utterance) -> Situation:
    return replace(
        utterance.situation,
        excused=_excused(state, utterance),
        nearby_ranks=_nearby_ranks(state, utterance),
    )


def _may_be_due_by_count(state: State, utterance: Utterance) -> bool:
    """Whether it holds a phrase such as "mao", after a play from a hand whose count is in doubt."""
    player = utterance.situation.card.player
    if not (player and utterance.may_be_from(player) and state.hands[player].doubtful):
        return False
    counted = (clause for clause in state.ruleset.clauses if clause.depends_on_count)
    return any(utterance.find(c.forms(c.does.say, utterance.situation)) for c in counted)


def _excused(state: State, utterance: Utterance) -> bool:
    """Whether it may be a failed attempt at a required phrase, a call, or the opening speech."""
    attempts_a_phrase = any(
        duty.spoken and utterance.may_be_from(duty.player) and duty.covers(utterance)
        for duty in state.duties
    )
    opens_the_game = utterance.may_be_from(state.dealer) and (
        round(utterance.at - state.flipped_at, 6) <= OPENING_WITHIN
    )
    return attempts_a_phrase or opens_the_game or _is_part_of_a_call(state, utterance)


def _is_part_of_a_call(state: State, utterance: Utterance) -> bool:
    return any(
        utterance.may_be_from(caller) and round(abs(at - utterance.at), 6) <= CALL_EXCUSES
        for at, caller in state.calls
    )


def _nearby_ranks(state: State, utterance: Utterance) -> tuple[str | None, ...]:
    return tuple(
        card.rank
        for at, card in state.laid
        if card.player and utterance.may_be_from(card.player)
        if NEARBY[0] <= round(utterance.at - at, 6) <= NEARBY[1]
    )

"""Calls that players make aloud: which foul each is about, its card, and its verdict.

A call gives no penalty by itself. It is answered by the foul that it names, whenever that is found,
or else by the card that the table hands over. Either way there is one penalty.
"""

from dataclasses import replace

from referee.domain.events import NOBODY, Settle, Verdict
from referee.domain.rulings import Penalty
from referee.engine import bans, calls, consequences
from referee.engine.accusation import Accusation
from referee.engine.duties import Duty, Status
from referee.engine.state import State
from referee.rules import loader
from referee.rules.call_wordings import UNDONE, UNJUDGED, UNSAID
from referee.rules.spoken_calls import SpokenCall

ON_A_PLAY = frozenset({"wrong-card", "out-of-turn", "wrong-action", UNSAID, UNDONE})
BAD_CALL = "bad call"  # the reason of the rule by which a wrong caller pays, where there is one


def hear(state: State, caller: str, text: str, call: SpokenCall) -> None:
    ledger, now = state.ledger, state.time.now
    state.calls.append((now, caller))
    if call.is_a_challenge or _is_ignored(state, caller):
        return
    suspects, can_be_checked = _suspects(state, call), _can_be_checked(state, call)
    play = next((one for one in reversed(state.latest_cards) if one.player in suspects), None)
    new = Accusation(now, caller, text, call, suspects, state.moved_at, can_be_checked, play)
    if (last := ledger.accusations[-1:]) and last[0].is_the_same_as(new):
        if caller != NOBODY:
            ledger.replace_accusation(last[0], replace(last[0], caller=caller))
        return
    uncalled = [p for n in ledger.callable if new.names(p := ledger.suspicions[n])]
    if not (uncalled or duties_named(state, new)):
        new = _about_the_past(state, new)
    ledger.accusations += (new,)
    for foul in uncalled[: call.fouls]:
        consequences.confirm(state, foul.id, foul.player)


def duties_named(state: State, accusation: Accusation) -> list[Duty]:
    """The open duties that it says were missed. Thanks for a penalty must be named outright."""
    call = accusation.call
    return [
        duty
        for duty in state.open_duties()
        if call.accused in (duty.player, NOBODY) and accusation.caller != duty.player
        if call.names(UNSAID if duty.spoken else UNDONE, duty.clause.rule)
        if duty.set_at <= accusation.at and (duty.penalty is None or call.offences)
    ]


def awaiting_a_card(state: State, player: str) -> Accusation | None:
    """The call for which a card that this player takes now would be the penalty."""
    for one in reversed(state.ledger.accusations):
        has_moved_on = state.moved_at > one.moved_at and (
            one.call.accused == NOBODY or state.moves[0].player == player
        )
        is_theirs = player in one.suspects and player != one.caller
        if one.is_open(state.time.now) and is_theirs and not (one.rulings or has_moved_on):
            return one
    return None


def give_the_card(state: State, player: str) -> None:
    """The player takes a card that nothing has asked of them. It may be for a call."""
    if state.hands[player].owed or not (accusation := awaiting_a_card(state, player)):
        return
    # The table has not waited for the time to run out, so the engine need not either.
    for duty in duties_named(state, accusation):
        if duty.player == player:
            consequences.miss(state, duty)
    for utterance in state.heard:
        if not utterance.judged and utterance.player == player:
            bans.judge(state, utterance)
    if awaiting_a_card(state, player) == accusation:
        calls.table_penalty(state, player, accusation.in_quotes)


def verdict_on(state: State, accusation: Accusation) -> Verdict:
    """By the engine's own record. Where the senses are in doubt, the interpreter says more."""
    ledger = state.ledger
    answers = [ledger.standing[n] for n in accusation.rulings if n in ledger.standing]
    if accusation.verdict or any(penalty.offence != UNJUDGED for penalty in answers):
        return accusation.verdict or Verdict.GOOD
    if accusation.is_late:
        return Verdict.LATE
    unsure = (p for n, p in ledger.suspicions.items() if n not in ledger.uncalled)
    is_suspected = any(p.at >= accusation.moved_at and accusation.names(p) for p in unsure)
    was_overruled = len(answers) < len(accusation.rulings)
    if is_suspected or was_overruled or ledger.defers or duties_named(state, accusation):
        return Verdict.UNKNOWN
    return Verdict.BAD if accusation.can_be_checked else Verdict.UNKNOWN


def settle(state: State, event: Settle) -> None:
    """A call that was wrong or late costs the accused nothing."""
    ledger = state.ledger
    made = [one for one in ledger.accusations if event.call_at in (one.at, None)]
    if not made:
        return
    accusation = made[-1]
    if event.verdict is Verdict.UNKNOWN:
        return  # the call is as open as it was, and its card may yet be given
    ledger.replace_accusation(accusation, replace(accusation, verdict=event.verdict))
    if event.verdict is not Verdict.GOOD:
        for ruling in accusation.rulings:
            consequences.withdraw(state, ruling)
    if event.verdict is Verdict.BAD:
        calls.penalise_by_reason(state, accusation.caller, BAD_CALL)


def _is_ignored(state: State, caller: str) -> bool:
    situation = state.situation(state.turn, caller=caller)
    return caller != NOBODY and any(state.ruleset.firing("call", situation, "ignore"))


def _latest_mover(state: State) -> str | None:
    if state.refused:
        return state.refused.player
    return state.moves[0].player if state.moves else None


def _suspects(state: State, call: SpokenCall) -> tuple[str, ...]:
    if call.accused != NOBODY:
        return (call.accused,)
    if call.offences == {"too-slow"}:
        return (state.turn,)
    if call.offences and call.offences <= ON_A_PLAY and (mover := _latest_mover(state)):
        return (mover, *(duty.player for duty in state.open_duties()))
    return tuple(state.seats)


def _can_be_checked(state: State, call: SpokenCall) -> bool:
    """A table may be less patient than its clock, and have rules that only its players know."""
    offences, rules = call.offences, state.ruleset
    has_own_rules = any(clause.rule not in loader.catalogue() for clause in rules.on("called"))
    if not (state.started and offences) or offences & {UNJUDGED, "too-slow"} or has_own_rules:
        return False
    if "out-of-turn" in offences and state.turn_in_doubt:
        return False
    is_unclear = state.uncertain_plays or any(hand.doubtful for hand in state.hands.values())
    recent = (duty for duty in state.duties if duty.set_at >= state.moved_at)
    is_excused = any(duty.forgiven or duty.status is Status.LAPSED for duty in recent)
    if offences & {UNSAID, UNDONE} and (is_unclear or is_excused):
        return False
    return all(state.pile[:2]) and "all" not in state.ledger.suspended


def _about_the_past(state: State, call: Accusation) -> Accusation:
    """With the penalty that it only repeats, or marked as late for a foul that has escaped."""
    ledger = state.ledger
    named: list[Penalty] = [one for one in ledger.standing.values() if call.names(one)]
    fresh = [one for one in named if one.at >= state.moved_at and _is_the_same(state, call, one)]
    if fresh:
        return replace(call, rulings=(fresh[-1].id,) * call.call.fouls)
    plays_back = len(state.seats) + 1 if call.call.accused != NOBODY else 2
    escaped = (n for n, plays in ledger.uncalled.items() if state.plays - plays <= plays_back)
    if any(n not in ledger.charged and call.names(ledger.suspicions[n]) for n in escaped):
        return replace(call, is_late=True)
    play_before = max((at for at, _ in state.laid[:-1]), default=0)
    may_repeat = any(p.at >= play_before and p.player != _latest_mover(state) for p in named)
    return replace(call, can_be_checked=call.can_be_checked and not may_repeat)


def _is_the_same(state: State, call: Accusation, penalty: Penalty) -> bool:
    """A reason of the table's own is a new penalty, unless the last one's card is still owed."""
    hand = state.hands.get(penalty.player)
    return penalty.offence != UNJUDGED or bool(hand and hand.owed)

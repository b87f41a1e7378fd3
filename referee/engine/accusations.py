"""Calls that players make aloud: which foul each is about, and the verdict on it.

A call gives no penalty by itself. It is answered by the foul that it names, whenever that is found,
or else by the card that the table hands over (`table_cards.py`). Either way there is one penalty.
"""

from dataclasses import replace

from referee.domain.events import NOBODY, Settle, Verdict
from referee.domain.rulings import Penalty
from referee.engine import calls, consequences
from referee.engine.accusation import Accusation
from referee.engine.duties import Duty, Status
from referee.engine.state import State
from referee.rules import loader
from referee.rules.call_wordings import UNDONE, UNJUDGED, UNSAID
from referee.rules.spoken_calls import SpokenCall

ON_A_PLAY = frozenset({"wrong-card", "out-of-turn", "wrong-action", UNSAID, UNDONE})
BAD_CALL = "bad call"  # the reason of the rule by which a wrong caller pays, where there is one
UNNAMED_REACHES_BACK = 2  # plays. A call with a name reaches back once round the table


def hear(state: State, caller: str, text: str, spoken: SpokenCall) -> None:
    ledger, now = state.ledger, state.time.now
    state.calls.append((now, caller))
    is_on_oneself = spoken.accused == caller != NOBODY
    if spoken.is_a_challenge or is_on_oneself or _is_ignored(state, caller):
        return
    suspects = _suspects(state, spoken)
    play = next((one for one in reversed(state.latest_cards) if one.player in suspects), None)
    new = Accusation(now, caller, text, spoken, suspects, state.moved_at, state.move_count, play)
    if (last := ledger.accusations[-1:]) and last[0].is_the_same_as(new):
        if caller != NOBODY:
            ledger.replace_accusation(last[0], replace(last[0], caller=caller))
        return
    uncalled = [p for n in ledger.callable if new.names(p := ledger.suspicions[n])]
    # What was still unsaid was rightly called, even if it is then hurried out in time.
    if not (uncalled or duties_named(state, new)):
        new = _about_the_past(state, replace(new, can_be_checked=_can_be_checked(state, spoken)))
    ledger.accusations += (new,)
    for foul in uncalled[: spoken.fouls]:
        consequences.confirm(state, foul.id, foul.player)


def duties_named(state: State, call: Accusation) -> list[Duty]:
    """The open duties that it says were missed. Thanks for a penalty must be named outright."""
    spoken = call.spoken
    return [
        duty
        for duty in state.open_duties()
        if spoken.accused in (duty.player, NOBODY) and call.caller != duty.player
        if spoken.names(duty.offence, duty.clause.rule)
        if duty.set_at <= call.at and (duty.penalty is None or spoken.offences)
    ]


def verdict_on(state: State, call: Accusation) -> Verdict:
    """By the engine's own record. Where the senses are in doubt, the interpreter says more."""
    ledger = state.ledger
    answers = [ledger.standing[n] for n in call.rulings if n in ledger.standing]
    if call.verdict or any(penalty.offence != UNJUDGED for penalty in answers):
        return call.verdict or Verdict.GOOD
    if call.is_late:
        return Verdict.LATE
    was_overruled = len(answers) < len(call.rulings)
    is_in_doubt = was_overruled or ledger.defers or not call.can_be_checked
    fouls = (*ledger.suspicions.values(), *ledger.standing.values())
    is_near_a_foul = any(may_be_meant(state, call, foul) for foul in fouls)
    return Verdict.UNKNOWN if is_in_doubt or is_near_a_foul else Verdict.BAD


def may_be_meant(state: State, call: Accusation, foul: Penalty) -> bool:
    """Whoever calls a real foul by the wrong name, or on the wrong player, has made no bad call."""
    is_thanks = any(clause.rule == foul.rule for clause in state.ruleset.on("penalty"))
    is_of_that_move = foul.at >= call.moved_at and foul.since <= call.at
    return is_of_that_move and foul.offence != UNJUDGED and (call.names(foul) or not is_thanks)


def settle(state: State, event: Settle) -> None:
    """A call that was wrong or late costs the accused nothing."""
    ledger = state.ledger
    made = [one for one in ledger.accusations if event.call_at in (one.at, None)]
    if not made or event.verdict is Verdict.UNKNOWN:  # its card may then yet be given
        return
    call = made[-1]
    ledger.replace_accusation(call, replace(call, verdict=event.verdict))
    if event.verdict is not Verdict.GOOD:
        state.may_take_back = None
        for ruling in call.rulings:
            consequences.withdraw(state, ruling)
    if event.verdict is Verdict.BAD:
        calls.penalise_by_reason(state, call.caller, BAD_CALL)


def _is_ignored(state: State, caller: str) -> bool:
    situation = state.situation(state.turn, caller=caller)
    return caller != NOBODY and any(state.ruleset.firing("call", situation, "ignore"))


def _suspects(state: State, spoken: SpokenCall) -> tuple[str, ...]:
    if spoken.accused != NOBODY:
        return (spoken.accused,)
    if spoken.offences == {"too-slow"}:
        return (state.turn,)
    if spoken.offences and spoken.offences <= ON_A_PLAY and (mover := state.latest_mover):
        return tuple(dict.fromkeys([mover, *(duty.player for duty in state.open_duties())]))
    return tuple(state.seats)


def _can_be_checked(state: State, spoken: SpokenCall) -> bool:
    """A table may be less patient than its clock, and have rules that only its players know."""
    offences, rules = spoken.offences, state.ruleset
    has_own_rules = any(clause.rule not in loader.catalogue() for clause in rules.on("called"))
    if not (state.started and offences) or offences & {UNJUDGED, "too-slow"} or has_own_rules:
        return False
    if spoken.is_guessed or ("out-of-turn" in offences and state.turn_in_doubt):
        return False
    is_unclear = state.uncertain_plays or any(hand.doubtful for hand in state.hands.values())
    recent = (duty for duty in state.duties if duty.set_at >= state.moved_at)
    is_excused = any(duty.forgiven or duty.status is Status.LAPSED for duty in recent)
    if UNSAID in offences and (is_unclear or is_excused):
        return False
    return all(state.pile[:2]) and "all" not in state.ledger.suspended


def _about_the_past(state: State, call: Accusation) -> Accusation:
    """With the penalty that it only repeats, or marked as late for a foul that has escaped."""
    ledger = state.ledger
    named = [one for one in ledger.standing.values() if call.names(one)]
    if fresh := [one for one in named if one.at >= state.moved_at and _is_unpaid(state, one)]:
        return replace(call, rulings=(fresh[-1].id,))
    reach = len(state.seats) + 1 if call.is_named else UNNAMED_REACHES_BACK
    recent = (n for n, plays in ledger.uncalled.items() if state.plays - plays <= reach)
    escaped = (ledger.suspicions[n] for n in recent if n not in ledger.charged)
    if foul := next(filter(call.names, escaped), None):
        is_that_play = call.play and call.play.at <= foul.at
        return replace(call, is_late=True, play=call.play if is_that_play else None)
    play_before = max((at for at, _ in state.laid[:-1]), default=0)
    may_repeat = any(p.at >= play_before and p.player != state.latest_mover for p in named)
    return replace(call, can_be_checked=call.can_be_checked and not may_repeat)


def _is_unpaid(state: State, penalty: Penalty) -> bool:
    """Once the table's own penalty is paid, the same words give another. A real foul is one."""
    hand = state.hands.get(penalty.player)
    return penalty.offence != UNJUDGED or bool(hand and hand.owed)

"""Penalties that players call on each other, for what no sensor can judge."""

from referee.domain.events import Call
from referee.domain.rulings import Penalty
from referee.domain.words import to_words
from referee.engine import consequences, targets, turns
from referee.engine.state import State
from referee.rules.ruleset import ActiveClause, Ruleset
from referee.rules.situation import Situation


def call(state: State, event: Call) -> None:
    rules = state.ruleset
    winner_may_call = event.player in state.winners and rules.setting("winners_call")
    if event.accused not in state.seats or not (event.player in state.seats or winner_may_call):
        return
    state.calls.append((state.time.now, event.player))
    if not (clauses := _meant_by(rules, event.rule)):
        return
    situation = state.situation(event.accused, caller=event.player, rule=clauses[0].rule)
    if any(rules.firing("call", situation, "ignore")):
        return
    if refusal := next(rules.firing("call", situation, "refuse"), None):
        for player in targets.named_by(state, refusal, situation):
            consequences.penalise(state, refusal, player, situation, "called")
    elif called := next((clause for clause in clauses if clause.holds(situation)), None):
        _penalise(state, called, event.accused, situation)


def penalise_by_reason(state: State, player: str, reason: str) -> None:
    """Calls the rule that has this reason, if there is one, in the referee's own name."""
    for clause in _meant_by(state.ruleset, reason)[:1]:
        _penalise(state, clause, player, state.situation(player, rule=clause.rule))


def _penalise(state: State, clause: ActiveClause, player: str, situation: Situation) -> None:
    consequences.penalise(state, clause, player, situation, "called")
    if clause.does.eliminate:
        turns.eliminate(state, player)
    consequences.fire(state, "call", situation)


def _meant_by(rules: Ruleset, name: str) -> list[ActiveClause]:
    """A call names a rule by its id or, since a secret rule's id is not told, by its reason."""
    called = rules.on("called")
    by_reason = [clause for clause in called if to_words(clause.does.reason) == to_words(name)]
    return [clause for clause in called if clause.rule == name] or by_reason


def table_penalty(state: State, player: str, reason: str) -> None:
    now, reason = state.time.now, reason or state.ruleset.customs.reasons.get("called", "called")
    consequences.rule_on(state, Penalty(now, 0, player, "called", 1, "", reason, now))

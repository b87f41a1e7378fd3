"""Penalties that players call on each other, for what no sensor can judge."""

from referee.domain.events import Call
from referee.domain.rulings import Penalty
from referee.domain.words import to_words
from referee.engine import consequences, targets, turns
from referee.engine.state import State
from referee.rules.ruleset import ActiveClause, Ruleset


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
        consequences.penalise(state, called, event.accused, situation, "called")
        if called.does.eliminate:
            turns.eliminate(state, event.accused)
        consequences.fire(state, "call", situation)


def _meant_by(rules: Ruleset, name: str) -> list[ActiveClause]:
    """A call names a rule by its id or, since a secret rule's id is not told, by its reason."""
    called = rules.on("called")
    by_reason = [clause for clause in called if to_words(clause.does.reason) == to_words(name)]
    return [clause for clause in called if clause.rule == name] or by_reason


def table_penalty(state: State, player: str) -> None:
    now, reason = state.time.now, state.ruleset.customs.reasons.get("called", "called")
    consequences.rule_on(state, Penalty(now, 0, player, "called", 1, "", reason, now))

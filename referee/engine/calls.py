"""Penalties that players call on each other, for what no sensor can judge."""

from referee.domain.events import Call
from referee.domain.rulings import Penalty
from referee.engine import consequences, turns
from referee.engine.state import State


def call(state: State, event: Call) -> None:
    rules = state.ruleset
    winner_may_call = event.player in state.winners and rules.setting("winners_call")
    if event.accused not in state.seats or not (event.player in state.seats or winner_may_call):
        return
    state.calls.append((state.time.now, event.player))
    situation = state.situation(event.accused, caller=event.player, rule=event.rule)
    called = next((clause for clause in rules.on("called") if clause.rule == event.rule), None)
    if called is None or any(rules.firing("call", situation, "ignore")):
        return
    if refusal := next(rules.firing("call", situation, "refuse"), None):
        for player in consequences.targets(state, refusal, situation):
            consequences.penalise(state, refusal, player, situation, "called")
    elif called.holds(situation):
        consequences.penalise(state, called, event.accused, situation, "called")
        if called.does.eliminate:
            turns.eliminate(state, event.accused)
        consequences.fire(state, "call", situation)


def table_penalty(state: State, player: str) -> None:
    now, reason = state.time.now, state.ruleset.customs.reasons.get("called", "called")
    consequences.rule_on(state, Penalty(now, 0, player, "called", 1, "", reason, now))

"""The values that the table remembers, and which of them a missed card has left in doubt."""

from dataclasses import replace

from referee.engine.state import State
from referee.rules.ruleset import ActiveClause
from referee.rules.situation import Situation


def remember(state: State, clause: ActiveClause, situation: Situation) -> Situation:
    """Stores the clause's values. Returns the situation, with all that is now remembered."""
    if not state.ruleset.memories:
        return situation
    if names := clause.does.remember.keys():
        state.memory = clause.remembering(replace(situation, remembered=state.memory))
        is_a_guess = (clause.reads | clause.reads_to_remember) & state.doubted
        state.doubted = state.doubted.union(names) if is_a_guess else state.doubted - set(names)
    return replace(situation, remembered=state.memory)


def store(state: State, name: str, value: str | None) -> None:
    """Sets one value for certain. None forgets it."""
    others = {key: old for key, old in state.memory.items() if key != name}
    state.memory = others if value is None else others | {name: value}
    state.doubted -= {name}


def doubt_everything(state: State) -> None:
    state.doubted = state.ruleset.memories


def rests_on_a_guess(state: State, clause: ActiveClause) -> bool:
    return bool(clause.reads & state.doubted)


def leaves_the_turn_in_doubt(state: State) -> bool:
    return any(clause.changes_the_turn for clause in _resting_on_a_guess(state))


def may_make_any_card_wild(state: State) -> bool:
    return any(clause.does.wild for clause in _resting_on_a_guess(state))


def _resting_on_a_guess(state: State) -> list[ActiveClause]:
    clauses = state.ruleset.clauses if state.doubted else ()
    return [clause for clause in clauses if rests_on_a_guess(state, clause)]

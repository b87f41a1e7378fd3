"""What follows once a player has named a rank or another player."""

from referee.engine import consequences, memory
from referee.engine.cause import Cause
from referee.engine.duties import Duty
from referee.engine.state import State


def heard(state: State, duty: Duty) -> None:
    if state.holds_choices:
        state.undecided += (duty,)
    else:
        decide(state, duty, duty.options[duty.phrase])


def decide(state: State, duty: Duty, choice: str) -> None:
    for name in duty.clause.choice_names:
        memory.store(state, name, choice)
    situation = memory.remember(state, duty.clause, duty.situation)
    cause = Cause(penalty=duty.penalty, chain=duty.causes, doubtful=duty.forgiven)
    for clause in duty.for_the_chosen:
        consequences.take_effect(state, clause, situation, cause)

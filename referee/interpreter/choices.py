"""Which rank or player was named, when a rule asked for a choice."""

from collections.abc import Iterator
from functools import partial

from referee.engine import choices
from referee.engine.duties import Duty, Status
from referee.interpreter import likelihoods, priors
from referee.interpreter.hypothesis import AS_SEEN, Explanation, Hypothesis
from referee.interpreter.sensor_history import SensorHistory


def named(history: SensorHistory, hypothesis: Hypothesis) -> Iterator[Explanation]:
    """Every choice stays possible, so that a misheard one leads to no penalty."""
    if not (duty := next(iter(hypothesis.state.undecided), None)):
        yield AS_SEEN
        return
    possible = dict.fromkeys(duty.options.values())
    odds: dict[str | None, float] = {None: priors.FORGETS * (duty.status is Status.MISSED)}
    for choice in possible:
        forms = [form for form, meant in duty.options.items() if meant == choice]
        heard = likelihoods.phrase_between(forms, duty.opens, hypothesis.now, history)
        odds[choice] = max(priors.CHOICE_MISHEARD, min(priors.WORD_HEARD, heard)) / len(possible)
    for chosen, weight in odds.items():
        words = "I misheard what was chosen" if weight < max(odds.values()) else ""
        if weight:
            yield Explanation(weight / sum(odds.values()), (partial(_decide, duty, chosen),), words)


def _decide(duty: Duty, choice: str | None, hypothesis: Hypothesis) -> None:
    state = hypothesis.state
    state.undecided = state.undecided[1:]
    if choice:
        choices.decide(state, duty, choice)

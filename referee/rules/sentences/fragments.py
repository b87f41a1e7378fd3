"""What can be made of a sentence that has no reading as a whole, and what would do instead."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from referee.rules.sentences import Understanding, called_rule
from referee.rules.sentences.chart import Budget, Chart, OutOfStepsError
from referee.rules.sentences.effects import Effects
from referee.rules.sentences.finishing import clauses_in
from referee.rules.sentences.remembering import Clause, with_values_kept
from referee.rules.sentences.statements import statement
from referee.rules.sentences.triggers import Trigger, when
from referee.rules.sentences.words import QUOTE, typed

MOST_STEPS = 60_000  # to find the fragments, and as many again to try the sentences to offer
MOST_OFFERS = 3
OPENING = 12  # tokens that are still read of a sentence that is too tangled
# The costs by which the fragments are chosen, beside those of their own readings
STRAY_WORD, FRAGMENT = 12, 4
EXAMPLE = "a heart on a 7, say hello"
_SOME_CARD = when("card.joker")  # stands in for the trigger that some effects lack
_TURNS_IT_ROUND = {"not", "no", "never", "nobody", "nothing", "without", "stop"}


@dataclass(frozen=True)
class Fragment:
    start: int
    end: int  # the token before which it ends
    rule: str  # of the grammar
    meaning: Any


def too_tangled(chart: Chart) -> Understanding:
    problem = "That is too tangled for me to follow. Make it shorter, or make it two rules."
    opening = Chart(typed(chart.tokens[:OPENING]), chart.budget)
    return Understanding(part=_clauses(_fragments(opening)[:1]), problem=problem)


def half_understood(sentence: str, chart: Chart) -> Understanding:
    found = _fragments(chart)
    covered = {at for one in found for at in range(one.start, one.end)}
    runs = groupby(range(len(chart.tokens)), lambda at: at in covered)
    gaps = [list(run) for is_covered, run in runs if not is_covered]
    worded = [gap for gap in gaps if typed(chart.tokens[at] for at in gap)]
    strays = [gap for gap in worded if not chart.lattice.can_pass(gap[0], gap[-1] + 1)]
    has_effects = any(one.rule != "lone_trigger" for one in found)
    gestures = ("GESTURE", "GESTURE_NOUN")
    if not has_effects and any(
        chart.lattice.begins(name, at) for gap in strays for at in gap for name in gestures
    ):
        doubt = (
            "That seems to be about something that I cannot judge, so the players would have to."
        )
        return Understanding((called_rule(sentence),), doubt)
    problem = _problem(chart, found, strays) if chart.tokens else f"I did not follow '{sentence}'."
    if offers := _understood(_nearest(chart, found, strays)):
        remedy = f"The nearest that I can follow: {' or '.join(f'‘{one}’' for one in offers)}."
    else:
        remedy = f"Try the shape of ‘{EXAMPLE}’, with any phrase in quotes."
    return Understanding(part=_clauses(found), problem=f"{problem} {remedy}")


def _fragments(chart: Chart) -> list[Fragment]:
    """The rules, triggers and effects that together leave the fewest words over."""
    chart.budget = Budget(MOST_STEPS)
    best: dict[int, tuple[int, list[Fragment]]] = {0: (0, [])}

    def reach(end: int, cost: int, found: list[Fragment]) -> None:
        if end not in best or cost < best[end][0]:
            best[end] = cost, found

    for start in range(len(chart.tokens)):
        cost, found = best[start]
        reach(start + 1, cost + STRAY_WORD * (not chart.lattice.can_pass(start, start + 1)), found)
        with suppress(OutOfStepsError):
            for rule in ("rules", "lone_trigger", "effects"):
                for end, reading in chart.stretches(rule, start):
                    if not reading.doubt and _says_something(reading.meaning):
                        more = [*found, Fragment(start, end, rule, reading.meaning)]
                        reach(end, cost + FRAGMENT + reading.cost, more)
    return best[len(chart.tokens)][1]


def _says_something(meaning: object) -> bool:
    return not isinstance(meaning, Trigger) or bool(meaning.tests) or meaning.on != "play"


def _clauses(found: Sequence[Fragment]) -> tuple[Clause, ...]:
    triggers: list[Trigger] = [one.meaning for one in found if one.rule == "lone_trigger"]
    effects: Effects = tuple(e for one in found if one.rule == "effects" for e in one.meaning)
    whole = [said for one in found if one.rule == "rules" for said in one.meaning]
    if len(triggers) == 1 and effects and (joined := statement(triggers[0], effects)):
        return tuple(clauses_in((*whole, joined)))
    clauses = clauses_in(tuple(whole))
    clauses += with_values_kept([{"on": one.on, "when": one.test} for one in triggers])
    for lone in filter(None, (statement(_SOME_CARD, (effect,)) for effect in effects)):
        clauses += [
            {key: value for key, value in clause.items() if key not in ("on", "when")}
            for clause in clauses_in((lone,))
            if clause.get("when") == _SOME_CARD.test and repr(clause).count(_SOME_CARD.test) == 1
            if "remember" not in clause
        ]
    return tuple(clauses)


def _problem(chart: Chart, found: Sequence[Fragment], strays: Sequence[list[int]]) -> str:
    if strays:
        words = [typed(chart.tokens[at] for at in gap) for gap in strays]
        return f"I did not follow {_listed(words, 'or')}."
    parts = [typed(chart.tokens[one.start : one.end]) for one in found]
    if not all(parts):  # a long number, which is several words to the grammar
        return f"I did not follow the number in '{typed(chart.tokens)}'. It may be too large."
    if len(parts) > 1:
        return f"I cannot put {_listed(parts, 'and')} together."
    return f"'{typed(chart.tokens)}' is half a rule. Say both when it applies and what happens."


def _listed(texts: Sequence[str], joint: str) -> str:
    return f" {joint} ".join(f"'{text}'" for text in texts)


def _nearest(chart: Chart, found: Sequence[Fragment], strays: Sequence[list[int]]) -> Iterator[str]:
    """Sentences made of the author's own words, that may be understood."""
    tokens, left_over = chart.tokens, {at for gap in strays for at in gap}
    said_at = next((at + 1 for at in range(len(tokens)) if chart.lattice.begins("_SAY", at)), 0)
    if said_at and tokens[said_at:] and all(one.plain != QUOTE for one in tokens[said_at:]):
        yield f'{typed(tokens[:said_at])} "{typed(tokens[said_at:])}"'
    kept = typed(token for at, token in enumerate(tokens) if at not in left_over)
    if strays and kept and not any(tokens[at].forms.keys() & _TURNS_IT_ROUND for at in left_over):
        yield kept
    if [one.rule for one in found] == ["lone_trigger"]:
        is_a_tail = len(strays) == 1 and strays[0][0] >= found[0].end and not said_at
        words = f'"{typed(tokens[strays[0][0] :])}"' if is_a_tail else "hello"
        yield f"{typed(tokens[found[0].start : found[0].end])}, say {words}"
    elif [one.rule for one in found] == ["effects"] and not strays:
        yield f"on a nine, {kept}"


def _understood(sentences: Iterator[str]) -> list[str]:
    """Those that have one reading, which is in no doubt."""
    budget, offers = Budget(MOST_STEPS), []
    with suppress(OutOfStepsError):
        for sentence in dict.fromkeys(sentences):
            readings = Chart(sentence, budget).readings("sentence")
            best = [one for one in readings if one.cost == readings[0].cost]
            if len(best) == 1 and not best[0].doubt:
                offers.append(sentence)
    return offers[:MOST_OFFERS]

"""Judges a guess at a rule by what it would do, however it is worded."""

from collections.abc import Iterator
from dataclasses import replace

from referee.domain.words import Words
from referee.rules.ruleset import Ruleset
from referee.rules.samples import with_memory
from referee.rules.schema import AMOUNT_EFFECTS, OTHER_EFFECTS, Rule

Behaviour = tuple[frozenset[Words], frozenset[object]]  # the phrases that would do, and the effects
# What a rule remembers shows only in what it later does.
_SEEN_EFFECTS = tuple(name for name in OTHER_EFFECTS if name != "remember")


def is_right(guess: Rule, ruleset: Ruleset) -> bool:
    """Whether some rule in force does just what the guess would, on any card."""
    expected = list(_behaviours(guess, ruleset))
    if not any(effects for _, effects in expected):
        return False
    rules = (rule for rule in ruleset.rules.values() if rule.on != "called")
    return any(all(map(_agree, _behaviours(rule, ruleset), expected)) for rule in rules)


def is_true(guess: Rule, ruleset: Ruleset) -> bool:
    """Whether the guess does something, and some rule does at least as much wherever it does."""
    rules = (rule for rule in (guess, *ruleset.rules.values()) if rule.on != "called")
    is_borne_out = False
    for guessed, *real in zip(*(_behaviours(rule, ruleset) for rule in rules), strict=True):
        if guessed[1] and not (is_borne_out := any(_covers(one, guessed) for one in real)):
            break
    return is_borne_out


def _behaviours(rule: Rule, ruleset: Ruleset) -> Iterator[Behaviour]:
    alone = Ruleset(rules={"rule": rule})
    for sample in with_memory(alone):
        # Guesses are judged on ordinary play: no joker or coloured back, and a card that matches.
        if any(card.joker or card.back for card in sample.pile) or not sample.matches:
            continue
        case = replace(sample, active=ruleset.ids, lists=ruleset.word_lists, stack=1)
        phrases, effects = set[Words](), set[object]()
        for clause in (clause for clause in alone.clauses if clause.holds(case)):
            does = clause.does
            forms = clause.forms(does.say or does.forbid, case)
            phrases.update(forms)
            values = {name: clause.amount(getattr(does, name), case) for name in AMOUNT_EFFECTS}
            values |= {name: getattr(does, name) for name in _SEEN_EFFECTS}
            values |= {"words": bool(forms), "call_suit": bool(does.call_suit)}
            values["if_said"] = bool(does.if_said)
            effects.update((does.on, does.who, *effect) for effect in values.items() if effect[1])
        yield frozenset(phrases), frozenset(effects)


def _agree(real: Behaviour, guessed: Behaviour) -> bool:
    """Whether the effects are equal, and the guessed phrase is one that the real rule accepts."""
    return real[1] == guessed[1] and guessed[0] <= real[0]


def _covers(real: Behaviour, guessed: Behaviour) -> bool:
    """What happens only if something is said does not simply happen."""
    left_out = real[1] - guessed[1]
    is_conditional = any(isinstance(one, tuple) and "if_said" in one for one in left_out)
    return guessed[0] <= real[0] and guessed[1] <= real[1] and not is_conditional

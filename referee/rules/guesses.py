"""Judges a guess at a rule by what it would do, however it is worded."""

from collections.abc import Iterable
from dataclasses import replace

from referee.domain.words import Words
from referee.rules.ruleset import ActiveClause, Ruleset
from referee.rules.samples import spread
from referee.rules.schema import AMOUNT_EFFECTS, OTHER_EFFECTS, Rule
from referee.rules.situation import Situation

Behaviour = tuple[frozenset[Words], tuple[object, ...]]


def is_right(guess: Rule, ruleset: Ruleset) -> bool:
    """Whether some rule in force does just what the guess would, on any card."""
    guessed = Ruleset(rules={"guess": guess}).clauses
    cases = [
        replace(sample, active=ruleset.ids, lists=ruleset.word_lists, stack=0)
        for sample in spread()
        # Guesses are judged on ordinary play: matching cards, with no joker or coloured back.
        if sample.matches and not any(card.joker or card.back for card in sample.pile)
    ]
    expected = [_behaviour(guessed, case) for case in cases]
    if not any(expected):
        return False
    for name in ruleset.rules:
        clauses = [clause for clause in ruleset.clauses if clause.rule == name]
        actual = (_behaviour(clauses, case) for case in cases)
        if all(map(_agree, actual, expected)):
            return True
    return False


def _behaviour(clauses: Iterable[ActiveClause], situation: Situation) -> Behaviour | None:
    for clause in clauses:
        if clause.holds(situation):
            does = clause.does
            amounts = [clause.amount(getattr(does, name), situation) for name in AMOUNT_EFFECTS]
            others = [getattr(does, name) for name in OTHER_EFFECTS]
            effects = does.on, does.who, bool(does.call_suit), *amounts, *others
            return frozenset(clause.forms(does.say, situation)), effects
    return None


def _agree(real: Behaviour | None, guessed: Behaviour | None) -> bool:
    """Whether the effects are equal, and the guessed phrase is one that the real rule accepts."""
    if real is None or guessed is None:
        return real is guessed
    return real[1] == guessed[1] and guessed[0] <= real[0] and bool(real[0]) == bool(guessed[0])

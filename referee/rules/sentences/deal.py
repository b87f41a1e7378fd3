"""The meanings of the rules in deal.grammar: a tradition's customs, by their Python names."""

from typing import Any

from referee.rules.sentences.words import Word

Deal = dict[str, Any]
USUAL_JOKERS = 2

CONSTANTS: dict[str, Deal] = {"no_jokers": {"jokers": 0}, "with_jokers": {"jokers": USUAL_JOKERS}}


def more_customs(earlier: Deal, later: Deal) -> Deal | None:
    return None if earlier.keys() & later.keys() else earlier | later


def deal_and_rule(*parts: dict[str, Any]) -> tuple[dict[str, Any], ...]:
    return parts


def hand_of(cards: int) -> Deal:
    return {"hand": cards}


def decks_of(decks: int) -> Deal:
    return {"decks": decks}


def jokers_of(jokers: int) -> Deal:
    return {"jokers": jokers}


def direction_of(word: Word) -> Deal:
    return {"direction": "clockwise" if word.text in ("clockwise", "left") else "counterclockwise"}

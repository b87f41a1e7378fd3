"""Turns a rule back into English, so that its writer can see how it was understood."""

from collections.abc import Mapping
from typing import Any

from referee.rules.builder.to_form import form_of
from referee.rules.builder.wording import form_in_words
from referee.rules.loader import catalogue
from referee.rules.schema import Rule


def explain(rule: Rule) -> str:
    """A shipped rule has a description already, which spares the reader its lists of words."""
    is_shipped = any(rule.about == one.about for one in catalogue().values())
    return rule.about if is_shipped else form_in_words(form_of(rule))


def explain_deal(deal: Mapping[str, Any]) -> str:
    """`deal` has customs, by their names."""
    words = {
        "hand": "Cards dealt to each player: {}.",
        "decks": "Decks: {}.",
        "jokers": "Jokers: {}.",
        "direction": "Play starts {}.",
    }
    return " ".join(words[name].format(value) for name, value in deal.items())

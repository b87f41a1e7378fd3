"""Turns a rule back into English, so that its writer can see how it was understood."""

from collections.abc import Mapping
from typing import Any

from referee.rules.builder.to_form import form_of
from referee.rules.builder.wording import form_in_words
from referee.rules.schema import Rule


def explain(rule: Rule) -> str:
    return form_in_words(form_of(rule))


def explain_deal(deal: Mapping[str, Any]) -> str:
    """`deal` has customs, by their names."""
    words = {
        "hand": "Cards dealt to each player: {}.",
        "decks": "Decks: {}.",
        "jokers": "Jokers: {}.",
        "direction": "Play starts {}.",
    }
    return " ".join(words[name].format(value) for name, value in deal.items())

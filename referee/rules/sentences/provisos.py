"""The meanings of the rules in statements.grammar that change when a statement applies."""

import re
from dataclasses import replace

from referee.rules.sentences import comparisons, piles, triggers
from referee.rules.sentences.cards import Kind
from referee.rules.sentences.conditions import deeper, negation
from referee.rules.sentences.effects import (
    Effects,
    are_duties,
)
from referee.rules.sentences.statements import Statement, on_every_card, statement
from referee.rules.sentences.triggers import Trigger, both, the_card, when


def only_then(trigger: Trigger, effects: Effects, condition: Trigger) -> Statement | None:
    usual = statement(trigger, effects)
    return usual and only_if(usual, condition)


def only_if(earlier: Statement, condition: Trigger) -> Statement | None:
    trigger = (
        replace(earlier.trigger, on="play") if earlier.trigger.on == "table" else earlier.trigger
    )
    if not (condition.tests or condition.on != "play"):
        return None
    narrower = statement(both(trigger, condition), earlier.effects)
    return narrower and replace(narrower, proviso=condition.test)


def for_these_cards(earlier: Statement, kind: Kind) -> Statement | None:
    """As in "when play is clockwise, knock on every heart"."""
    is_open = earlier.trigger.tests and not re.search(r"card|beneath|pile", earlier.trigger.test)
    return only_if(earlier, the_card(kind)) if is_open and earlier.trigger.on == "play" else None


def only_on_top_of(earlier: Statement, beneath: Kind) -> Statement | None:
    """As in "nines can be played out of turn on other nines"."""
    fits = earlier.trigger.card and earlier.trigger.card.tests and beneath.tests
    return statement(piles.laid_on(earlier.trigger, beneath), earlier.effects) if fits else None


def while_drawing(earlier: Statement) -> Statement | None:
    return earlier if earlier.trigger.on == "draw" else None


def unless(earlier: Statement, exception: Trigger) -> Statement | None:
    could_apply = both(when(*earlier.trigger.tests), when(*exception.tests))
    fits = exception.tests and exception.on == "play" and could_apply
    return only_if(earlier, when(negation(exception.test))) if fits else None


def but_not_these(earlier: Statement, kind: Kind) -> Statement | None:
    """As in "hearts say lovely, the queen does not count"."""
    is_for_a_kind = earlier.trigger.card and not earlier.trigger.has_beneath
    return unless(earlier, when(*kind.tests)) if is_for_a_kind else None


def all_but(exception: Trigger, effects: Effects) -> Statement | None:
    """As in "unless it is a heart, say boo"."""
    usual = on_every_card(effects) if are_duties(effects) else None
    return usual and unless(usual, exception)


def until_then(ban: Statement, condition: Trigger) -> Statement | None:
    """As in "no kings until you are down to three cards"."""
    is_a_ban = all("refuse" in effect.settings for effect in ban.effects)
    reached = re.sub(r"^hand == ", "hand <= ", condition.test)
    fits = is_a_ban and condition.on == "play" and re.fullmatch(r"hand <=? \d+", reached)
    return unless(ban, when(reached)) if fits else None


def until_out(ban: Statement) -> Statement | None:
    is_on_words = all("forbid" in effect.settings for effect in ban.effects)
    return only_if(ban, when("hand > 0")) if is_on_words else None


def unless_on(earlier: Statement, beneath: Kind) -> Statement | None:
    return unless(earlier, when(deeper(beneath.test))) if earlier.trigger.card else None


def with_an_aside(earlier: Statement, aside: tuple[tuple[str, str], ...]) -> Statement | None:
    return statement(comparisons.qualified(earlier.trigger, aside), earlier.effects)


def and_vice_versa(earlier: Statement) -> Statement | None:
    return statement(triggers.both_ways(earlier.trigger), earlier.effects)

"""Makes a rule of a sentence's statements, with any doubt that only the whole of it raises."""

import re
from collections.abc import Sequence

from referee.errors import RefereeError
from referee.rules.ruleset import make_rule
from referee.rules.sentences.clauses import clauses_of
from referee.rules.sentences.effects import (
    DUTIES,
    TO_BE_CHOSEN,
    are_duties,
)
from referee.rules.sentences.phrases import DOUBTFUL
from referee.rules.sentences.readings import Reading
from referee.rules.sentences.remembering import Clause, with_values_kept
from referee.rules.sentences.statements import Statements
from referee.rules.sentences.words import Token, plain_words

_EVERY = {"every", "each", "any", "all", "always", "anything", "everything", "whenever", "whatever"}
_CHOOSING = {"choose", "pick", "select", "nominate", "name", "choice", "want", "like", "make"}


def clauses_in(statements: Statements) -> list[Clause]:
    clauses = [
        clause for one in statements for clause in clauses_of(one.trigger, one.effects) or []
    ]
    # A rule is listed and compared by its first clause, so that should be one that is judged.
    return sorted(with_values_kept(clauses), key=lambda clause: clause.get("on") == "called")


def sentence(statements: Statements, *, tokens: Sequence[Token]) -> Reading | None:
    if any(one.trigger.refers_back and not one.trigger.tests for one in statements):
        return None
    first, *others = clauses = clauses_in(statements)
    if "memory('rank')" in str(clauses) and all(one.get("choose") != "rank" for one in clauses):
        return None  # "that number" was never chosen
    if _clash(clauses):
        return None
    data = first | ({"also": others} if others else {})
    try:
        make_rule(data)
    except RefereeError:
        return None
    if _is_for_every_card_unsaid(statements, tokens):
        return Reading(data, DOUBTFUL, "I cannot tell if that is meant for every card.")
    if _answers_a_draw_somehow(statements):
        return Reading(data, doubt="I cannot tell what becomes of the draw when that is played.")
    if _is_for_anyone(statements, tokens):
        return Reading(data, doubt="I cannot tell if that is for every player or for one.")
    if _may_be_for_another(statements, tokens):
        return Reading(data, doubt="I cannot tell if that is the card's player or the next.")
    return Reading(data)


def _clash(clauses: Sequence[Clause]) -> bool:
    """Whether one player is twice made to take cards for the same thing."""
    takers = [
        (one.get("on"), one.get("when"), one.get("who"))
        for one in clauses
        if one.keys() & {"draw", "gift"}
    ]
    return len(set(takers)) < len(takers)


def _is_for_anyone(statements: Statements, tokens: Sequence[Token]) -> bool:
    """As in "anyone else has to knock", where nobody is said to be chosen."""
    effects = (effect for one in statements for effect in one.effects)
    is_a_duty = any(one.who == TO_BE_CHOSEN and one.settings.keys() & DUTIES for one in effects)
    return is_a_duty and not any(token.forms.keys() & _CHOOSING for token in tokens)


def _answers_a_draw_somehow(statements: Statements) -> bool:
    """As in "twos draw two, and the next player can add a joker"."""
    settings = ({name for effect in one.effects for name in effect.settings} for one in statements)
    return any({"draw", "next-card-is-wild"} <= names for names in settings)


def _may_be_for_another(statements: Statements, tokens: Sequence[Token]) -> bool:
    """As in "someone plays an eight and you miss a turn", where the words change person."""
    effects = [effect for one in statements for effect in one.effects]
    if any(effect.who not in (None, "player") for effect in effects):
        return False
    words = " ".join(plain_words(tokens))
    own = [one for one in effects if one.settings.keys() & {"draw", "miss-turn"}]
    is_done_to_you = bool(own) and statements[0].trigger.has_a_subject
    if any("again" in one.settings for one in effects) and any(not one.who for one in own):
        return not statements[0].trigger.has_a_subject  # as in "on a five draw one and go again"
    are_two_duties = sum(bool(effect.settings.keys() & DUTIES) for effect in effects) > 1
    return bool(
        (is_done_to_you and re.search(r"\bsome(one|body) (play|put|lay|drop).* (you|u) ", words))
        or (are_two_duties and re.search(r"\b(you|u) .* they (?!are|go|come|get)", words))
    )


def _is_for_every_card_unsaid(statements: Statements, tokens: Sequence[Token]) -> bool:
    """As "play reverses" would be, in "when play reverses everyone knocks"."""
    bare = [one for one in statements if one.trigger.on == "play" and not one.trigger.tests]
    effects = [effect for one in bare for effect in one.effects if effect.who != "skipped"]
    asks_only_duties = len(statements) == 1 and are_duties(effects)
    is_said = any(token.forms.keys() & _EVERY for token in tokens)
    return bool(effects) and not (asks_only_duties or is_said)

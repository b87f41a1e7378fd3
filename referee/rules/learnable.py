"""Which rules a player can be seen to know, and the game as it looks to one who does not."""

from dataclasses import replace
from functools import cache

from referee.rules.loader import load_ruleset
from referee.rules.ruleset import ActiveClause, Ruleset
from referee.rules.schema import Rule

MATCH, TURN_ORDER = BASICS = ("match", "turn-order")


def sets_a_duty(clause: ActiveClause) -> bool:
    """Practice has no calls, and a duty that costs no card to miss gives no feedback."""
    does = clause.does
    speaks = does.say or does.say_anything or does.must_call or does.choose
    return bool((speaks or does.knock or does.slap) and does.cards and does.on != "call")


def changes_what_is_allowed(clause: ActiveClause) -> bool:
    does = clause.does
    # Refusing a dodge only enforces some other rule's forced draw.
    refuses = does.refuse and does.on in ("play", "draw") and does.when != "dodging"
    return bool(refuses or does.wild or does.answers or does.jump_in or does.call_suit)


def bears_on_moves(clause: ActiveClause) -> bool:
    return clause.changes_the_turn or changes_what_is_allowed(clause)


def learnable(ruleset: Ruleset) -> list[str]:
    """A ban is not among them: somebody who has never heard of it keeps it by saying nothing."""
    shown = (c.rule for c in ruleset.clauses if sets_a_duty(c) or bears_on_moves(c))
    return list(dict.fromkeys(shown))


def without(ruleset: Ruleset, names: set[str]) -> Ruleset:
    """Where one of these rules took the place of a core rule, that comes back."""
    groups = {ruleset.rules[name].group for name in names} - {""}
    restored = {name: rule for name, rule in core_rules().items() if rule.group in groups}
    kept = {name: rule for name, rule in ruleset.rules.items() if name not in names}
    return replace(ruleset, rules=restored | kept)


@cache
def core_rules() -> dict[str, Rule]:
    return dict(load_ruleset("core").rules)

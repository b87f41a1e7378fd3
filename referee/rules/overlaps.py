"""Finds rules that overlap a new one: two that both reverse on an eight would cancel out."""

from dataclasses import replace

from referee.rules.ruleset import ActiveClause, Ruleset
from referee.rules.samples import spread
from referee.rules.schema import EFFECTS, Clause, Rule


def on_the_same_trigger(ruleset: Ruleset, rule: Rule) -> list[str]:
    """The rules that apply just when this one does, in ordinary play."""
    if rule.on in ("called", "speech", "table"):  # each of these stands by itself
        return []
    cases = [
        replace(sample, active=ruleset.ids, lists=ruleset.word_lists)
        for sample in spread()[::2]
        if not any(card.joker or card.back for card in sample.pile)
    ]

    def firing(clause: ActiveClause) -> list[bool]:
        return [clause.holds(case) for case in cases]

    own = firing(ActiveClause("", "", rule.number, rule))
    return list(dict.fromkeys(c.rule for c in ruleset.on(rule.on) if any(own) and firing(c) == own))


def superseded_by(ruleset: Ruleset, rule: Rule) -> str | None:
    """The rule that does just the same kind of thing on the same trigger, if there is one."""
    for name in on_the_same_trigger(ruleset, rule):
        old = ruleset.rules[name]
        if not (old.also or rule.also) and _kinds(old) == _kinds(rule):
            return name
    return None


def _kinds(clause: Clause) -> tuple[str, ...]:
    return clause.who, *(kind for kind in EFFECTS if getattr(clause, kind))

"""What the author of a new rule is told: how it was understood, examples, and any warnings."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from referee.domain.cards import Card, rank_named, suit_named
from referee.rules.check import words_to_hear
from referee.rules.explaining import explain
from referee.rules.expression import names_in
from referee.rules.ruleset import ActiveClause, Ruleset
from referee.rules.samples import with_memory
from referee.rules.schema import Rule
from referee.rules.situation import CardView, Situation

EXAMPLES = 3  # of each kind
DEEPEST_EXAMPLE = 8  # cards
_ON_A_CARD = ("play", "play-done")


def read_back(rule: Rule, ruleset: Ruleset, knows: Callable[[str], bool] | None = None) -> str:
    """`knows` says whether the recogniser knows a word."""
    return "\n".join([*reading_of(rule, ruleset), *warnings(words_of(rule, ruleset), knows)])


def reading_of(rule: Rule, ruleset: Ruleset) -> list[str]:
    if rule.on == "called":
        return [f'I cannot judge this, so the players call it: "{rule.about}"']
    return [explain(rule), *_examples(Ruleset(ruleset.customs, {"new": rule}), ruleset)]


def words_of(rule: Rule, ruleset: Ruleset) -> list[str]:
    alone = Ruleset(ruleset.customs, {"new": rule})
    words = (word for clause in alone.clauses for word in words_to_hear(alone, clause))
    return list(dict.fromkeys(words))


def warnings(words: Sequence[str], knows: Callable[[str], bool] | None) -> list[str]:
    return [
        f"Warning: I do not know the word '{word}', so I cannot hear whether it is said. "
        "Use another word, or spell it as it sounds."
        for word in words
        if knows and not knows(word)
    ]


def _examples(alone: Ruleset, others: Ruleset) -> Iterator[str]:
    first = alone.clauses[0]
    if first.does.on not in _ON_A_CARD:
        if not first.does.when and first.does.on in ("draw", "penalty"):
            yield f"  It fires on: every {first.does.on}\n  Not on:      a card that is played well"
        return
    clauses = [
        clause
        for clause in alone.clauses
        if clause.does.on in _ON_A_CARD
        if clause is first or not clause.does.remember
    ]
    with_choices = Ruleset(rules={**others.rules, **alone.rules}) if first.reads else alone
    cases = _plain_cases(with_memory(with_choices), is_wild=first.does.wild)
    firing = [case for case in cases if _fires(clauses, case)]
    if not all(any(map(clause.holds, firing)) for clause in clauses):
        part = "part of it" if firing else "it"
        yield f"Warning: {part} fired on none of the plays that I tried, so it may never apply."
    if not firing:
        return
    depth = max(_depth(clauses, case) for case in firing[: 10 * EXAMPLES])
    facts = frozenset().union(*(names_in(clause.does.when or "true") for clause in clauses))
    shown = _first_distinct(firing, depth, facts)
    quiet = [case for case in cases if not _fires(clauses, case) and len(case.pile) >= depth]
    # A near miss shows more than a play that has nothing in common with the rule.
    quiet.sort(key=lambda case: -sum(_likeness(case, one, depth) for one in shown.values()))
    yield f"  It fires on: {'; '.join(shown)}"
    yield f"  Not on:      {'; '.join(_first_distinct(quiet, depth, facts)) or 'a draw'}"


def _plain_cases(cases: Sequence[Situation], is_wild: bool) -> list[Situation]:
    """Samples with ordinary cards. Those that could follow each other in one deck come first."""

    def oddness(case: Situation) -> tuple[bool, int]:
        cards = case.pile[:DEEPEST_EXAMPLE]
        misfits = sum(a.rank != b.rank and a.suit != b.suit for a, b in pairwise(cards[1:]))
        return case.matches == is_wild, misfits + len(cards) - len({one.face for one in cards})

    plain = [case for case in cases if not any(card.joker or card.back for card in case.pile)]
    return sorted(random.Random(0).sample(plain, len(plain)), key=oddness)


def _fires(clauses: Sequence[ActiveClause], case: Situation) -> bool:
    return any(clause.holds(case) for clause in clauses)


def _depth(clauses: Sequence[ActiveClause], case: Situation) -> int:
    """How many cards it takes to show why the rule fires."""
    least = 2 if any("beneath" in clause.facts or clause.does.wild for clause in clauses) else 1
    depths = range(least, DEEPEST_EXAMPLE)
    enough = (n for n in depths if _fires(clauses, replace(case, pile=case.pile[:n])))
    return next(enough, DEEPEST_EXAMPLE)


def _likeness(case: Situation, other: Situation, depth: int) -> bool:
    pairs = zip(case.pile[:depth], other.pile, strict=False)
    return sum((a.rank != b.rank) + (a.suit != b.suit) for a, b in pairs) <= max(1, depth - 1)


def _first_distinct(
    cases: Sequence[Situation], depth: int, facts: frozenset[str]
) -> dict[str, Situation]:
    shown: dict[str, Situation] = {}
    for case in cases:
        if len(shown) < EXAMPLES:
            shown.setdefault(_play(case, depth, facts), case)
    return shown


def _play(case: Situation, depth: int, facts: frozenset[str]) -> str:
    """The cards, and whatever else the rule looks at."""
    last, modes = case.last_move, (name for name in case.remembered if name.startswith("mode"))
    is_on = any(case.remembered[name] for name in modes)
    circumstances = {
        "hand": f"with {case.hand} left",
        "player": f"by {case.player}",
        "dealer": f"when {case.dealer} deals",
        "players": f"among {case.players} players",
        "plays": f"as card {case.plays}",
        "direction": f"going {case.direction}",
        "flip": f"after a first card of {_symbol(case.flip)}",
        "last_move": f"after {last.player}'s {last.kind}",
        "jumped": "as a jump-in" if case.jumped else "in turn",
        "memory": f"while it is switched {'on' if is_on else 'off'}",
    }
    if rank := case.remembered.get("rank"):
        circumstances["memory"] = f"with {rank} chosen"
    cards = " on ".join(map(_symbol, case.pile[:depth]))
    return " ".join([cards, *(words for fact, words in circumstances.items() if fact in facts)])


def _symbol(card: CardView) -> str:
    return Card(rank_named(card.rank or "") or "", suit_named(card.suit or "") or "").symbol

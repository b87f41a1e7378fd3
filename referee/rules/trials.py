"""Short rounds on which to try one rule. Each is small enough to be shown whole, as an example."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from referee.domain.cards import DECK, RANKS, SUIT_WORDS, Card
from referee.domain.words import plural
from referee.rules.expression import PLACEHOLDER, names_in
from referee.rules.schema import AMOUNT_EFFECTS, Rule
from referee.rules.situation import RANK_NAMES, MoveView, shares_rank_or_suit

SEATS = ("Ann", "Ben", "Cy", "Dominic", "Elizabeth", "Flo")
# How many rounds are tried of each length, in cards. The first card is only turned up.
FULL_EFFORT = 400  # see `_effort`. A slower rule gets fewer, so that none takes over half a second
ROUNDS = {2: 2500, 3: 1500, 4: 1000, 5: 500, 6: 300, 7: 200, 8: 100}


@dataclass(frozen=True)
class Circumstance:
    words: str
    facts: dict[str, Any]  # of a `Situation`. Its `moves` come after the latest card


@dataclass(frozen=True)
class Trial:
    cards: tuple[Card, ...]  # the top one first, and the flip last
    circumstances: tuple[Circumstance, ...]  # those that the rule looks at

    @property
    def facts(self) -> dict[str, Any]:
        return {name: fact for one in self.circumstances for name, fact in one.facts.items()}


def _either(fact: str, if_so: str, if_not: str) -> list[Circumstance]:
    return [Circumstance(if_so, {fact: True}), Circumstance(if_not, {fact: False})]


def _counted(fact: str, words: Callable[[int], str], numbers: range) -> list[Circumstance]:
    return [Circumstance(words(number), {fact: number}) for number in numbers]


def _draws(words: str, *players: str) -> Circumstance:
    return Circumstance(words, {"moves": tuple(MoveView("draw", name) for name in players)})


# The facts that a rule may look at, and the ways in which they are varied. Ann always moves.
_CIRCUMSTANCES: dict[str, list[Circumstance]] = {
    "hand fewest_cards most_cards hand_of": _counted(
        "hand", lambda n: f"with {plural(n, 'card') if n else 'no card'} left", range(21)
    ),
    "hand_before": _counted("hand_before", lambda n: f"having had {n}", range(8)),
    "fewest_cards most_cards hand_of": _counted(
        "hands", lambda n: f"while the others have {plural(n, 'card')} each", range(1, 8)
    ),
    "letters": [Circumstance(f"by {name}", {"player": name}) for name in SEATS],
    "dealer": [
        Circumstance("by the dealer, Ann", {"dealer": "Ann"}),
        Circumstance("when Cy has dealt", {"dealer": "Cy"}),
    ],
    "players": _counted("players", lambda n: f"among {plural(n, 'player')}", range(2, 7)),
    "direction": [
        Circumstance(f"going {way}", {"direction": way})
        for way in ("clockwise", "counterclockwise")
    ],
    "last_move moves move_streak move_count": [
        _draws("with no draw before it"),
        _draws("just after the player's own draw", "Ann"),
        _draws("just after Ben's draw", "Ben"),
        _draws("after two draws by others", "Ben", "Cy"),
        _draws("after three draws by others", "Ben", "Cy", "Ben"),
    ],
    "plays": _counted("plays", lambda n: f"as card {n} of the round", range(1, 31)),
    "seconds": _counted("seconds", lambda n: f"after {plural(n, 'second')}", range(1, 21)),
    "penalties": _counted("penalties", lambda n: f"penalised {plural(n, 'time')}", range(8)),
    "penalties_this_turn": _counted(
        "penalties_this_turn", lambda n: f"penalised {plural(n, 'time')} this turn", range(4)
    ),
    "jumped": _either("jumped", "as a jump-in", "in turn"),
    "paused": _either("paused", "in a pause", "with no pause"),
}
# These follow from the cards and the seats. If a rule reads any other fact, it is not fully tried.
_FIXED = {
    "card", "beneath", "pile", "flip", "in_force", "run", "twins", "stack", "move", "player",
    "next", "left", "right", "seats", "owed", "true", "false", "streak", "count", "memory", "even",
    "odd", "prime", "abs", "min", "max", "rank_of", "repeat", "words", "names",
}  # fmt: skip
# Each gives long runs of one kind.
_RELATIONS: tuple[Callable[[Card, Card], bool], ...] = (
    lambda card, top: True,
    lambda card, top: True,
    lambda card, top: card.rank == top.rank,
    lambda card, top: card.suit == top.suit,
    lambda card, top: RANKS.index(card.rank) == RANKS.index(top.rank) + 1,
    lambda card, top: RANKS.index(card.rank) == RANKS.index(top.rank) - 1,
    lambda card, top: RANKS.index(card.rank) % 2 == RANKS.index(top.rank) % 2,
    lambda card, top: card.rank in "JQK",
)


def facts_of(rules: Sequence[Rule]) -> frozenset[str]:
    texts: list[object] = []
    for clause in (clause for rule in rules for clause in (rule, *rule.also)):
        texts += [clause.when, *clause.remember.values(), *PLACEHOLDER.findall(clause.say)]
        texts += [getattr(clause, name) for name in AMOUNT_EFFECTS]
    return frozenset().union(*(names_in(text) for text in texts if text and isinstance(text, str)))


def _effort(rule: Rule) -> int:
    """Roughly how long a trial takes. A rule that remembers or refuses is tried on each card."""
    clauses = (rule, *rule.also)
    texts = [str(text) for one in clauses for text in (one.when, one.say, *one.remember.values())]
    length = sum(20 + len(text) * (3 if re.search("streak|count", text) else 1) for text in texts)
    return length * (4 if any(one.remember or one.choose or one.refuse for one in clauses) else 1)


class Trials:
    """They lean toward the cards and numbers that the rules name, so that rare cases come up."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        facts, self._rng = facts_of(rules), random.Random(0)
        clauses = [clause for rule in rules for clause in (rule, *rule.also)]
        text = " ".join(clause.when for clause in clauses)
        numbers = {int(digits) for digits in re.findall(r"\b[0-9]{1,4}\b", text)}
        ranks = [r for n, r in enumerate(RANKS) if f"'{RANK_NAMES[n]}'" in text or n + 1 in numbers]
        suits = [suit for suit, word in SUIT_WORDS.items() if f"'{word}'" in text]
        self._weights = {c: (1 + 7 * (c.rank in ranks)) * (1 + 3 * (c.suit in suits)) for c in DECK}
        self._varied = [
            [*ways, *(one for one in ways if numbers & {*one.facts.values()} for _ in range(5))]
            for names, ways in _CIRCUMSTANCES.items()
            if facts & set(names.split())
        ]
        self._followers: dict[tuple[Card, int], tuple[list[Card], list[int]]] = {}
        # A trial has only plain cards, and nothing but plays before its last moment.
        needs_more = re.search(r"\.(joker|back)\b", text) or any(
            clause.on != "play" and (clause.remember or clause.choose) for clause in clauses
        )
        self.are_complete = facts <= {*_FIXED, *" ".join(_CIRCUMSTANCES).split()} and not needs_more
        self._share = min(1, FULL_EFFORT / sum(map(_effort, rules)))

    def __iter__(self) -> Iterator[Trial]:
        """The shortest come first."""
        for length, rounds in ROUNDS.items():
            for _ in range(int(rounds * self._share)):
                yield Trial(self._pile(length), tuple(map(self._rng.choice, self._varied)))

    def near(self, trial: Trial) -> list[Trial]:
        """Those that differ from it in one card, or in one circumstance."""
        cards, others = trial.cards, trial.circumstances
        found = [
            replace(trial, cards=(*cards[:place], card, *cards[place + 1 :]))
            for place in range(len(cards))
            for card in DECK
            if card not in cards and shares_rank_or_suit(card, cards[place])
        ]
        found += [
            replace(trial, circumstances=(*others[:place], way, *others[place + 1 :]))
            for place, ways in enumerate(self._varied)
            for way in ways
        ]
        return self._rng.sample(found, len(found))

    def _pile(self, length: int) -> tuple[Card, ...]:
        """Only its top card may fail to match."""
        rng, relation = self._rng, self._rng.randrange(len(_RELATIONS))
        pile = rng.choices(DECK, list(self._weights.values()))
        while len(pile) < length - 1:
            pile += rng.choices(*self._following(pile[-1], relation))
        if (luck := rng.random()) < 0.2:
            return rng.choices(DECK, list(self._weights.values()))[0], *reversed(pile)
        last = rng.choices(*self._following(pile[-1], relation if luck < 0.7 else 0))
        return *last, *reversed(pile)

    def _following(self, top: Card, relation: int) -> tuple[list[Card], list[int]]:
        if (top, relation) not in self._followers:
            fitting = [card for card in DECK if shares_rank_or_suit(card, top)]
            cards = [card for card in fitting if _RELATIONS[relation](card, top)] or fitting
            self._followers[top, relation] = cards, [self._weights[card] for card in cards]
        return self._followers[top, relation]

"""A fixed set of sample situations, for asking what a rule would do without playing a game."""

import random
from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from functools import lru_cache
from operator import attrgetter

from referee.domain.cards import DECK, JOKER, Card
from referee.rules.choices import options
from referee.rules.ruleset import ActiveClause, Ruleset
from referee.rules.schema import OFFENCES
from referee.rules.situation import (
    CardView,
    Memory,
    MoveView,
    Situation,
    shares_rank_or_suit,
    view_of,
)

SOME_PLAYERS = ("Ann", "Ben", "Cy", "Dominic")
SAMPLES_A_ROUND = 120  # after which all that was remembered is forgotten
_values_of = attrgetter(*(field.name for field in fields(Situation)))
_CARDS = (*DECK, Card(JOKER), Card("Q", "H", "red"), Card("4", "S", "blue"))
# Each pile is built so that neighbouring cards share one relation, to give long runs of every kind.
_RELATIONS: tuple[Callable[[CardView, CardView], object], ...] = (
    lambda card, top: True,
    shares_rank_or_suit,
    shares_rank_or_suit,
    lambda card, top: card.rank == top.rank,
    lambda card, top: card.suit == top.suit,
    lambda card, top: card.face == top.face,
    lambda card, top: card.court == top.court,
    lambda card, top: card.value and top.value and card.value % 13 == (top.value - 1) % 13,
)


def situations(
    ruleset: Ruleset, clause: ActiveClause, players: tuple[str, ...] = SOME_PLAYERS
) -> Iterator[Situation]:
    """Those of the sample situations in which the clause's condition holds."""
    names = sorted(ruleset.ids) or [""]
    groups = sorted({rule.group for rule in ruleset.rules.values()}) or [""]
    marks = frozenset(c.does.mark for c in ruleset.clauses if c.does.mark)
    phrase = tuple(word for c in ruleset.clauses for word in c.does.say.lower().split())
    active, lists = ruleset.ids, ruleset.word_lists
    for number, sample in enumerate(with_memory(ruleset, players)):
        situation = Situation(*_values_of(sample))  # far quicker than `replace`
        situation.active, situation.lists, situation.phrase = active, lists, phrase
        situation.rule, situation.group = names[number % len(names)], groups[number % len(groups)]
        situation.marks = marks if number % 3 else frozenset()
        if clause.holds(situation):
            yield situation


@lru_cache(maxsize=8)
def with_memory(ruleset: Ruleset, players: tuple[str, ...] = SOME_PLAYERS) -> tuple[Situation, ...]:
    """The samples of `spread`, each with what these rules might have remembered by then.

    They are visited in one shuffled order, as if they were the moves of some long rounds. So two
    rulesets that keep count alike agree on every sample, whatever they call the count.
    """
    samples = list(spread(players))
    if not ruleset.memories:
        return tuple(samples)
    clauses = [clause for clause in ruleset.clauses if clause.does.remember or clause.does.choose]
    order = random.Random(0).sample(range(len(samples)), len(samples))
    remembered: Memory = {}
    for step, index in enumerate(order):
        remembered = remembered if step % SAMPLES_A_ROUND else {}
        sample = samples[index] = replace(samples[index], remembered=remembered)
        for clause in (clause for clause in clauses if clause.holds(sample)):
            if kind := clause.does.choose:
                choices = list(options(kind, players).values())
                remembered = {**remembered, kind: choices[index % len(choices)]}
            remembered = clause.remembering(replace(sample, remembered=remembered))
    return tuple(samples)


@lru_cache(maxsize=4)
def spread(players: tuple[str, ...] = SOME_PLAYERS) -> tuple[Situation, ...]:
    """Every card on every other, each with a random but repeatable history and table."""
    rng = random.Random(0)
    views = [view_of(card) for card in _CARDS]
    related = {
        (top, relation): [view for view in views if relation(view, top)] or views
        for top in views
        for relation in _RELATIONS
    }
    samples = []
    for top in views:
        for beneath in [*views, *[None] * 24]:
            relation = rng.choice(_RELATIONS)
            pile = [top, *([beneath] if beneath else [])]
            for _ in range(rng.randint(1, 7)):
                pile.append(rng.choice(related[pile[-1], relation]))
            samples.append(_random_situation(pile, players, rng))
    return tuple(samples)


@lru_cache(maxsize=2000)
def _laid_by(card: CardView, player: str) -> CardView:
    return replace(card, player=player)


def _random_situation(
    cards: list[CardView], players: tuple[str, ...], rng: random.Random
) -> Situation:
    def anyone() -> str:
        return rng.choice(players)

    def maybe() -> bool:
        return rng.random() < 0.5

    seat = rng.randrange(len(players))
    pile = tuple(
        _laid_by(card, anyone() if depth else players[seat]) for depth, card in enumerate(cards)
    )
    moves = [MoveView("play", card.player, card) for card in pile[1:]]
    moves[:0] = [MoveView("draw", anyone()) for _ in range(rng.choice([0, 0, 0, 1, 1, 2, 4]))]
    hands = {name: rng.choice([0, 1, 2, rng.randint(0, 30)]) for name in players}
    situation = Situation(
        pile=pile,
        moves=tuple(moves),
        move=MoveView(rng.choice(["play", "draw"]), players[seat], pile[0]),
        flip=pile[-1],
        in_force=pile[1],
        plays=rng.randint(1, 60),
        seconds=rng.uniform(0, 20),
        direction=rng.choice(["clockwise", "counterclockwise"]),
        paused=maybe(),
        player=players[seat],
        left=players[(seat + 1) % len(players)],
        right=players[seat - 1],
        next=anyone(),
        dealer=anyone(),
        caller=anyone(),
        seats=players,
        hand=hands[players[seat]],
        hands=hands,
        hand_before=rng.randint(0, 2),
        penalties=rng.randint(0, 10),
        penalties_this_turn=rng.randint(0, 3),
        offence=rng.choice(OFFENCES),
        in_turn=maybe(),
        jumped=maybe(),
        place=rng.choice([1, 1, 2, 3]),
        matches=shares_rank_or_suit(pile[0], pile[1]),
        dodging=maybe(),
        early=maybe(),
        excused=maybe(),
        expected=maybe(),
        nearby_ranks=(pile[0].rank,),
    )
    situation.stack = rng.choice([0, situation.run])
    return situation

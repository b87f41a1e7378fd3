"""A fixed spread of situations, for asking what a rule would do without playing a game."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache

from referee.cards import DECK, JOKER, Card
from referee.rules.ruleset import ActiveClause, Ruleset
from referee.rules.schema import OFFENCES
from referee.rules.situation import CardView, MoveView, Situation, view_of

SOME_PLAYERS = ("Ann", "Ben", "Cy", "Dominic")
_CARDS = (*DECK, Card(JOKER), Card("Q", "H", "red"), Card("4", "S", "blue"))
# Piles grow by one of these likenesses, so that long runs of every kind turn up.
_LIKENESSES: tuple[Callable[[CardView, CardView], object], ...] = (
    lambda card, top: True,
    lambda card, top: card.rank == top.rank or card.suit == top.suit,
    lambda card, top: card.rank == top.rank or card.suit == top.suit,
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
    for number, sample in enumerate(spread(players)):
        situation = replace(sample, active=active, lists=lists, phrase=phrase)
        situation.rule, situation.group = names[number % len(names)], groups[number % len(groups)]
        situation.marks = marks if number % 3 else frozenset()
        if clause.holds(situation):
            yield situation


@lru_cache(maxsize=4)
def spread(players: tuple[str, ...] = SOME_PLAYERS) -> tuple[Situation, ...]:
    chance = random.Random(0)
    views = [view_of(card) for card in _CARDS]
    alike = {
        (top, likeness): [view for view in views if likeness(view, top)] or views
        for top in views
        for likeness in _LIKENESSES
    }
    samples = []
    for top in views:
        for beneath in [*views, *[None] * 24]:
            likeness = chance.choice(_LIKENESSES)
            pile = [top, *([beneath] if beneath else [])]
            for _ in range(chance.randint(1, 7)):
                pile.append(chance.choice(alike[pile[-1], likeness]))
            samples.append(_around(pile, players, chance))
    return tuple(samples)


@lru_cache(maxsize=2000)
def _laid_by(card: CardView, player: str) -> CardView:
    return replace(card, player=player)


def _around(cards: list[CardView], players: tuple[str, ...], chance: random.Random) -> Situation:
    def anyone() -> str:
        return chance.choice(players)

    def maybe() -> bool:
        return chance.random() < 0.5

    seat = chance.randrange(len(players))
    pile = tuple(
        _laid_by(card, anyone() if depth else players[seat]) for depth, card in enumerate(cards)
    )
    moves = [MoveView("play", card.player, card) for card in pile[1:]]
    moves[:0] = [MoveView("draw", anyone()) for _ in range(chance.choice([0, 0, 0, 1, 1, 2, 4]))]
    hands = {name: chance.choice([0, 1, 2, chance.randint(0, 30)]) for name in players}
    situation = Situation(
        pile=pile,
        moves=tuple(moves),
        move=MoveView(chance.choice(["play", "draw"]), players[seat], pile[0]),
        flip=pile[-1],
        in_force=pile[1],
        plays=chance.randint(1, 60),
        seconds=chance.uniform(0, 20),
        direction=chance.choice(["clockwise", "counterclockwise"]),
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
        hand_before=chance.randint(0, 2),
        penalties=chance.randint(0, 10),
        penalties_this_turn=chance.randint(0, 3),
        offence=chance.choice(OFFENCES),
        in_turn=maybe(),
        jumped=maybe(),
        place=chance.choice([1, 1, 2, 3]),
        matches=pile[0].rank == pile[1].rank or pile[0].suit == pile[1].suit,
        dodging=maybe(),
        early=maybe(),
        excused=maybe(),
        expected=maybe(),
        nearby_ranks=(pile[0].rank,),
    )
    situation.stack = chance.choice([0, situation.run])
    return situation

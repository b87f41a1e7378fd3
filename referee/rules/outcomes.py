"""What one rule, with nothing but matching beside it, makes of a trial."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import count, pairwise, starmap
from typing import Any

from referee.domain.cards import DECK, Card
from referee.rules.builder.to_form import effects_of
from referee.rules.builder.wording import in_words
from referee.rules.loader import load_ruleset
from referee.rules.ruleset import ActiveClause, Ruleset
from referee.rules.schema import AMOUNT_EFFECTS, Rule
from referee.rules.situation import (
    CardView,
    Memory,
    MoveView,
    Situation,
    shares_rank_or_suit,
    view_of,
)
from referee.rules.trials import SEATS, Trial, facts_of

ON_A_CARD = ("play", "play-done", "move")
# What a player names, when the rule asks for a choice.
CHOSEN = {"rank": "nine", "player": "Cy"}
MOST_FORMS_SHOWN = 3
MOST_SEARCHES = 150
_OF_THE_TURN = {"player", "next", "left", "right", "direction", "dealer", "last_move", "moves"}
_VIEWS = {card: view_of(card) for card in DECK}


@dataclass(frozen=True)
class Outcome:
    situation: Situation  # with what is remembered once the card has landed
    clauses: list[ActiveClause]  # that apply

    @cached_property
    def words(self) -> str:
        """With every amount and phrase worked out. Empty if nothing that can be seen happens."""
        each = (_effects_in_words(json.dumps(self._worked_out(one))) for one in self.clauses)
        return "; ".join(filter(None, each))

    def _worked_out(self, clause: ActiveClause) -> dict[str, Any]:
        data: dict[str, Any] = {"on": "play", **clause.data, "remember": {}}
        for name in data.keys() & {*AMOUNT_EFFECTS, "cards"}:
            data[name] = int(clause.amount(data[name], self.situation))
        data = {name: one for name, one in data.items() if one or name not in AMOUNT_EFFECTS}
        if "say" in data:
            forms = clause.forms(data.pop("say"), self.situation)[:MOST_FORMS_SHOWN]
            data |= {"say": " | ".join(map(" ".join, forms))} if forms else {}
        return data


@lru_cache(maxsize=4096)  # thousands of trials have the same few outcomes
def _effects_in_words(clause_as_json: str) -> str:
    return "; ".join(in_words("effect", part) for part in effects_of(json.loads(clause_as_json)))


class RuleAlone:
    def __init__(self, rule: Rule) -> None:
        self._rules = rules = Ruleset(rules={"new": rule})
        self.clauses = rules.clauses
        self._lists = load_ruleset("core").word_lists
        self._looks_at_players = bool(facts_of([rule]) & _OF_THE_TURN) or ".player" in str(rule)
        self._looks_at_each_card = any(
            _leaves_a_trace(one) or (one.changes_the_turn and self._looks_at_players)
            for one in rules.clauses
        )
        self._any_card_fits: dict[object, bool] = {}

    def outcome(self, trial: Trial, on: str) -> Outcome | None:
        """None if the round could not have gone that way. `on` is the moment at its end."""
        is_a_play = on in ON_A_CARD
        if not (before := self._before(trial, len(trial.cards) - is_a_play)):
            return None
        situation = replace(_situation(trial, 0, *before, is_a_play), lists=self._lists)
        if not is_a_play:
            return self._firing((on,), situation)
        refusals = self._refusals(situation := self._identified(situation))
        if refusals is None or (refusals and not self._leaves_a_card(trial, situation)):
            return None
        return Outcome(situation, refusals) if refusals else self._firing(ON_A_CARD, situation)

    def _before(self, trial: Trial, cards: int) -> tuple[Memory, int] | None:
        """What is remembered and stacked after so many of its cards, if they may all be played.

        None too if one of them counted as another or changed the turn, which would not show.
        """
        memory: Memory = {}
        stack, length = 0, len(trial.cards)
        earlier = [_VIEWS[card] for card in trial.cards[length - cards :]]
        if not all(starmap(shares_rank_or_suit, pairwise(earlier))):
            return None
        for depth in range(length - 1, length - cards - 1, -1) if self._looks_at_each_card else ():
            is_a_play = depth < length - 1
            situation = self._identified(_situation(trial, depth, memory, stack, is_a_play))
            if situation.card.as_printed or (is_a_play and self._refusals(situation) != []):
                return None
            landed = self._firing(ON_A_CARD * is_a_play, situation)
            if self._looks_at_players and any(one.changes_the_turn for one in landed.clauses):
                return None
            memory, stack = landed.situation.remembered, landed.situation.stack
        return memory, stack

    def _identified(self, situation: Situation) -> Situation:
        if not self._rules.changes_cards:
            return situation
        card = self._rules.identify(situation)
        matches = shares_rank_or_suit(card, situation.beneath)
        return replace(situation, pile=(card, *situation.pile[1:]), matches=matches)

    def _refusals(self, situation: Situation) -> list[ActiveClause] | None:
        """None if the card does not even match."""
        in_hand = replace(_before_it_lands(situation), matches=True)
        fits = shares_rank_or_suit(situation.card, situation.beneath)
        if not (fits or any(self._rules.firing("play", in_hand, "wild"))):
            return None
        return list(self._rules.firing("play", in_hand, "refuse"))

    def _leaves_a_card(self, trial: Trial, situation: Situation) -> bool:
        """A rule that would refuse every card yields. The search is slow, so few are made."""
        key = trial.cards[1:], str(trial.circumstances)
        if key not in self._any_card_fits and len(self._any_card_fits) < MOST_SEARCHES:
            others = (
                replace(situation, pile=(one, *situation.pile[1:])) for one in _VIEWS.values()
            )
            self._any_card_fits[key] = any(
                self._refusals(self._identified(o)) == [] for o in others
            )
        return self._any_card_fits.get(key, False)

    def _firing(self, moments: tuple[str, ...], situation: Situation) -> Outcome:
        clauses = [c for c in self._holding(moments, situation) if not _refuses_a_card(c)]
        situation.stack = (situation.stack + 1) * any(one.does.stack for one in clauses)
        for clause in (one for one in clauses if one.does.remember or one.does.choose):
            kind: str = clause.does.choose
            choice = {kind: CHOSEN[kind]} if kind else {}
            situation = replace(situation, remembered={**situation.remembered, **choice})
            situation = replace(situation, remembered=clause.remembering(situation))
        if "play" in moments:
            situation.next = _next_to_move(situation, clauses)
        return Outcome(situation, clauses)

    def _holding(self, moments: tuple[str, ...], situation: Situation) -> Iterator[ActiveClause]:
        for clause in (clause for clause in self.clauses if clause.does.on in moments):
            does, case = clause.does, situation
            if does.wild or does.jump_in or does.together:
                case = _before_it_lands(situation)
            if clause.holds(case):
                yield clause


def _before_it_lands(situation: Situation) -> Situation:
    """Whether a card may be played is asked while it is still in the hand."""
    return replace(situation, hand=(situation.hand or 0) + 1, plays=situation.plays - 1)


def _next_to_move(situation: Situation, clauses: list[ActiveClause]) -> str | None:
    if any(one.does.again for one in clauses):
        return situation.player
    reverses = sum(one.does.reverse for one in clauses) + (situation.direction != "clockwise")
    steps = 1 + sum(int(one.amount(one.does.skip, situation)) for one in clauses)
    seat = situation.seats.index(situation.player) + (-steps if reverses % 2 else steps)
    return situation.seats[seat % len(situation.seats)]


def _leaves_a_trace(clause: ActiveClause) -> bool:
    does = clause.does
    return bool(
        does.remember or does.choose or does.stack or does.refuse or clause.changes_the_card
    )


def _refuses_a_card(clause: ActiveClause) -> bool:
    return clause.does.refuse and clause.does.on == "play"


@cache
def _laid_by(card: Card, player: str | None) -> CardView:
    return view_of(card, player)


def _situation(trial: Trial, depth: int, memory: Memory, stack: int, is_a_play: bool) -> Situation:
    """As things stand when the card at this depth is the top one. The players took turns."""
    facts = trial.facts
    if depth:  # the rest are circumstances of the last card alone
        facts = {
            name: facts[name]
            for name in facts.keys() & {"player", "players", "direction", "dealer"}
        }
    last, hand = facts.pop("player", SEATS[0]), facts.pop("hand", 5)
    seats = [last, *(name for name in SEATS if name != last)][: facts.pop("players", 4)]
    step = 1 if facts.get("direction", "clockwise") == "clockwise" else -1

    def seated(places_after_the_last: int) -> str:
        return seats[places_after_the_last % len(seats)]

    *laid, flip = trial.cards[depth:]
    seat = -depth * step
    players = (seated(seat - turns * step) for turns in count(0 if is_a_play else 1))
    pile = (*map(_laid_by, laid, players), _VIEWS[flip])
    plays = (MoveView("play", card.player, card) for card in pile[is_a_play:-1])
    player = seated(seat)
    usual: dict[str, Any] = {
        "pile": pile,
        "moves": (*facts.pop("moves", ()), *plays),
        "move": MoveView("play", player, pile[0]) if is_a_play else MoveView("draw", player),
        "flip": pile[-1],
        "in_force": pile[is_a_play],
        "plays": len(laid),
        "player": player,
        "left": seated(seat + 1),
        "right": seated(seat - 1),
        "next": seated(seat + step),
        "seats": tuple(seats),
        "hand": hand,
        "hands": dict.fromkeys(seats, facts.pop("hands", 5)) | {player: hand},
        "matches": not is_a_play or shares_rank_or_suit(pile[0], pile[1]),
    }
    return Situation(**usual | facts, remembered=memory, stack=stack)

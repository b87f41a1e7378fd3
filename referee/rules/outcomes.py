"""What one rule, with nothing but matching beside it, makes of a trial."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import count, pairwise, starmap
from typing import Any

from referee.domain.cards import DECK, Card
from referee.rules.builder.to_form import effects_of
from referee.rules.builder.wording import in_words
from referee.rules.loader import load_ruleset
from referee.rules.ruleset import ActiveClause, Ruleset
from referee.rules.schema import AMOUNT_EFFECTS, Rule
from referee.rules.situation import CardView, Memory, MoveView, Situation, view_of
from referee.rules.trials import SEATS, Trial

ON_A_CARD = ("play", "play-done", "move")
# What a player names, when the rule asks for a choice.
CHOSEN = {"rank": "nine", "player": "Cy"}
MOST_FORMS_SHOWN = 3
_VIEWS = {card: view_of(card) for card in DECK}


@dataclass(frozen=True)
class Outcome:
    situation: Situation  # with what is remembered once the card has landed
    clauses: list[ActiveClause]  # that apply

    @property
    def words(self) -> str:
        """With every amount and phrase worked out. Empty if nothing that can be seen happens."""
        parts = (part for one in self.clauses for part in effects_of(self._worked_out(one)))
        return "; ".join(in_words("effect", part) for part in parts)

    def _worked_out(self, clause: ActiveClause) -> dict[str, Any]:
        data: dict[str, Any] = {"on": "play", **clause.does.as_data(), "remember": {}}
        for name in data.keys() & {*AMOUNT_EFFECTS, "cards"}:
            data[name] = int(clause.amount(data[name], self.situation))
        data = {name: one for name, one in data.items() if one or name not in AMOUNT_EFFECTS}
        if "say" in data:
            forms = clause.forms(data.pop("say"), self.situation)[:MOST_FORMS_SHOWN]
            data |= {"say": " | ".join(map(" ".join, forms))} if forms else {}
        return data


class RuleAlone:
    def __init__(self, rule: Rule) -> None:
        self._rules = rules = Ruleset(rules={"new": rule})
        self.clauses = rules.clauses
        self._lists = load_ruleset("core").word_lists
        self._looks_at_each_card = any(
            one.does.remember
            or one.does.choose
            or one.does.stack
            or one.does.refuse
            or _changes_a_card(one)
            for one in rules.clauses
        )

    def outcome(self, trial: Trial, on: str) -> Outcome | None:
        """None if the round could not have gone that way. `on` is the moment at its end."""
        is_a_play = on in ON_A_CARD
        if not (before := self._before(trial, len(trial.cards) - is_a_play)):
            return None
        if not is_a_play:
            situation = _situation(trial, 0, *before, is_a_play=False)
            return self._firing((on,), replace(situation, lists=self._lists))
        situation = _situation(trial, 0, *before, is_a_play=True)
        refusals = self._refusals(situation)
        if refusals is None or (refusals and not self._leaves_a_card(situation)):
            return None
        return Outcome(situation, refusals) if refusals else self._firing(ON_A_CARD, situation)

    def _before(self, trial: Trial, cards: int) -> tuple[Memory, int] | None:
        """What is remembered and stacked after so many of its cards, if they may all be played."""
        memory: Memory = {}
        stack, length = 0, len(trial.cards)
        if not all(
            starmap(_fits, pairwise(map(_VIEWS.__getitem__, trial.cards[length - cards :])))
        ):
            return None
        for depth in range(length - 2, length - cards - 1, -1) if self._looks_at_each_card else ():
            situation = _situation(Trial(trial.cards, ()), depth, memory, stack, is_a_play=True)
            if self._refusals(situation) != []:
                return None
            landed = self._firing(ON_A_CARD, situation)
            if any(map(_changes_a_card, landed.clauses)):
                return None  # the next card would have to match what it counts as
            asked: set[str] = {clause.does.choose for clause in landed.clauses}
            choices = {kind: choice for kind, choice in CHOSEN.items() if kind in asked}
            memory, stack = {**landed.situation.remembered, **choices}, landed.situation.stack
        return memory, stack

    def _refusals(self, situation: Situation) -> list[ActiveClause] | None:
        """None if the card does not even match."""
        in_hand = replace(situation, hand=(situation.hand or 0) + 1)
        card = situation.card
        for does in (c.does for c in self.clauses if _changes_a_card(c) and c.holds(in_hand)):
            card = CardView(does.counts_as or card.rank, does.counts_as_suit or card.suit)
        if not (_fits(card, situation.beneath) or any(self._rules.firing("play", in_hand, "wild"))):
            return None
        return list(self._rules.firing("play", replace(in_hand, matches=True), "refuse"))

    def _leaves_a_card(self, situation: Situation) -> bool:
        """A rule that would refuse every card yields."""
        beneath = situation.pile[1:]
        others = (replace(situation, pile=(card, *beneath)) for card in _VIEWS.values())
        return any(self._refusals(other) == [] for other in others)

    def _firing(self, moments: tuple[str, ...], situation: Situation) -> Outcome:
        clauses = [c for c in self._holding(moments, situation) if not _refuses_a_card(c)]
        situation.stack = (situation.stack + 1) * any(one.does.stack for one in clauses)
        for clause in (clause for clause in clauses if clause.does.remember):
            situation = replace(situation, remembered=clause.remembering(situation))
        return Outcome(situation, clauses)

    def _holding(self, moments: tuple[str, ...], situation: Situation) -> Iterator[ActiveClause]:
        for clause in (clause for clause in self.clauses if clause.does.on in moments):
            does, case = clause.does, situation
            if does.wild or does.jump_in or does.together:  # asked before the card leaves the hand
                case = replace(situation, hand=(situation.hand or 0) + 1)
            if clause.holds(case):
                yield clause


def _refuses_a_card(clause: ActiveClause) -> bool:
    return clause.does.refuse and clause.does.on == "play"


def _changes_a_card(clause: ActiveClause) -> bool:
    return bool(clause.does.counts_as or clause.does.counts_as_suit)


def _fits(card: CardView, beneath: CardView) -> bool:
    return card.rank == beneath.rank or card.suit == beneath.suit


@cache
def _laid_by(card: Card, player: str | None) -> CardView:
    return view_of(card, player)


def _situation(trial: Trial, depth: int, memory: Memory, stack: int, is_a_play: bool) -> Situation:
    """As things stand when the card at this depth is the top one. The players took turns."""
    facts = trial.facts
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
        "matches": not is_a_play or _fits(pile[0], pile[1]),
    }
    return Situation(**usual | facts, remembered=memory, stack=stack)

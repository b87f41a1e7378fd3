"""What the learner remembers of the screen: each occasion, and what was said and done on it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product, takewhile

from referee.domain.cards import RANK_WORDS, SUIT_WORDS, Card, suit_named
from referee.domain.words import to_words
from referee.practice.screen import Happening
from simulator.inferring.induction import Facts, Occasions
from simulator.inferring.turns import Turn, TurnOrder

A_SUIT, SLAP, KNOCKS = "a suit", "<slap>", "<knocks>"
_HIGH = ("A", "J", "Q", "K")


@dataclass(frozen=True)
class Occasion:
    bit: int
    blanks: dict[str, str]  # the words that a phrase may borrow from the cards


class Memory:
    def __init__(self, me: str, seats: Sequence[str]) -> None:
        self.occasions, self.turns = Occasions(), TurnOrder(len(seats))
        self._me, self._seats = me, seats
        # Sets of occasions.
        self.done = defaultdict[str, int](int)  # by the wording that was said or found missing
        self.tried = defaultdict[str, int](int)  # the learner said it, which shows nothing
        self.watched = self.allowed = self.odd = self.odd_refused = self.barred = 0
        self.jumps = 0  # identical cards played out of turn, less those refused

    def begin_round(self) -> None:
        self.occasions.begin_round()
        self.turns.rounds.append([])
        self.pile: list[Card] = []
        self.suit = ""  # in force
        self.drawer, self.draws = "", 0  # since the latest card
        self.unanswered: Facts = ()  # of the learner's penalty, until they next do anything
        self.wants_to_foul = False  # once, when the screen suggests it
        self.was_refused = False  # and nobody has moved since
        self._said: list[str] = []  # with the top card
        self._occasion_at = 0.0  # words at any other moment are small talk
        self._penalised_at = 0.0  # words at that very moment went with the card
        self._stack = 0  # cards of the top rank since the latest draw
        self._latest: dict[str, Occasion] = {}  # for each player

    @property
    def top_facts(self) -> Facts:
        return f"after {self.pile[-1].rank}", *(f"heard {phrase}" for phrase in self._said)

    def is_next(self, player: str) -> bool:
        return self.turns.whose_turn() == self._seats.index(player)

    def widest_wordings(self) -> list[str]:
        """Once "{rank} of spades" has been heard of two cards, "six of spades" is dropped."""
        kept: list[str] = []
        for wording in sorted(self.done, key=lambda one: (-self.done[one].bit_count(), one)):
            rivals = (
                one for one in kept if one.count(" ") == wording.count(" ") and "{" in one + wording
            )
            if all(self.done[wording] & ~self.done[rival] for rival in rivals):
                kept.append(wording)
        return kept

    def matches(self, card: Card) -> bool:
        return card.rank == self.pile[-1].rank or card.suit == self.suit or not self.suit

    def facts(self, player: str, card: Card | None, cards_left: int | None = None) -> Facts:
        """Of a play, or with no card of a draw, that is about to be made."""
        top, after = self.pile[-1], () if self.drawer else self.top_facts
        if not card:
            return "draw", *after
        run = 1 + len(list(takewhile(lambda one: one.rank == card.rank, reversed(self.pile))))
        gap = abs(card.order - top.order)
        flags = {
            "pair": run > 1,
            "triple": run > 2,
            "twin": card == top,
            "jump": card == top and not self.is_next(player),
            "has drawn": self.drawer == player,
            "new suit": card.suit != self.suit,
            "neighbour": gap in (1, 12),
            "high": card.rank in _HIGH,
        }
        return (
            "play",
            f"rank {card.rank}",
            f"suit {card.suit}",
            *[f"left {cards_left}"] * (cards_left in (0, 1)),
            *after,
            *(flag for flag, holds in flags.items() if holds),
            f"run {run}",
            f"stack {1 + self._stack * (run > 1)}",
            f"on {top.rank}",
            f"on {top.suit}",
            f"sum {card.order + top.order + 2}",
        )

    def blanks(self, card: Card | None) -> dict[str, str]:
        if not card:
            return {}
        return {
            "rank": RANK_WORDS.get(card.rank, "joker"),
            "suit": SUIT_WORDS.get(card.suit, "joker"),
            "beneath": RANK_WORDS.get(self.pile[-1].rank, "joker"),
        }

    def see(self, seen: Sequence[Happening], counts: dict[str, int]) -> None:
        """`seen` is all that is new, and `counts` the cards that each player holds after it."""
        for place, one in enumerate(seen):
            at_once = [other for other in seen[place + 1 :] if other.at == one.at]
            own = [other for other in at_once if other.player == one.player]
            if one.kind in ("play", "draw", "penalty"):
                self._occasion_at = one.at
            if one.kind in ("play", "draw"):
                self.was_refused, self.unanswered = False, ()
            if one.kind == "say" and one.player == self._me and one.at > self._penalised_at:
                self.unanswered = ()
            if one.kind == "flip" and one.card:
                self.pile, self.suit = [one.card], one.card.suit
            elif one.kind == "play" and one.card:
                left = counts[one.player] - _gained(one.player, seen[place + 1 :])
                self._see_play(one.player, one.card, left, own)
            elif one.kind == "call":
                self.wants_to_foul |= "Try a foul" in one.text
            elif one.kind == "draw":
                self._see_draw(one.player, own)
            elif one.kind == "penalty":
                self._see_penalty(one.player, one.text.lower())
            elif one.kind == "say" and (one.player == self._me or one.at < self._occasion_at + 1):
                self._see_words(one.player, one.words)

    def _see_play(self, player: str, card: Card, left: int, then: list[Happening]) -> None:
        seat, is_twin = self._seats.index(player), card == self.pile[-1]
        penalty = " ".join(one.text for one in then if one.kind == "penalty")
        if "out of turn" in penalty and "draw" not in penalty:
            self.turns.note(Turn(seat, is_wrong=True))
            self.jumps -= 3 * is_twin
        elif "Take it back" in penalty:
            bit = self.occasions.add((*self.top_facts, *self.facts(player, card)))
            if self.matches(card) or "draw" in penalty:
                self.barred |= bit
            else:
                self.odd_refused |= bit
        else:
            bit = self._add(player, self.facts(player, card, left), card)
            self.allowed |= bit
            self.odd |= bit * (not self.matches(card))
            if self.drawer == player:
                self.turns.rounds[-1].pop()  # the draw and the card are one turn
            self.jumps += is_twin and self.turns.whose_turn() not in (seat, None)
            self.turns.note(Turn(seat, card.rank, is_known=not is_twin))
            self._stack = 1 + self._stack * (card.rank == self.pile[-1].rank)
            self.pile.append(card)
            self.suit, self.drawer, self.draws, self._said = card.suit, "", 0, []
            sounds = Counter(one.kind for one in then)
            for wording in [KNOCKS * sounds["knock"], SLAP * sounds["slap"]]:
                self._note_done(player, wording, self.tried if player == self._me else self.done)

    def _see_draw(self, player: str, then: list[Happening]) -> None:
        seat = self._seats.index(player)
        if any(one.kind == "penalty" and "out of turn" in one.text for one in then):
            self.turns.note(Turn(seat, is_wrong=True))
            return
        if self.drawer != player:
            self._add(player, self.facts(player, None), None)
            self.turns.note(Turn(seat))
        elif self.draws == 1 and player != self._me:  # nobody draws twice for fun
            self.barred |= self.occasions.add(self.top_facts)
        self.draws = 1 + self.draws * (self.drawer == player)
        self.drawer, self._stack = player, 0

    def _see_penalty(self, player: str, text: str) -> None:
        missed = re.findall(r"failure to say ([^.]+)", text)
        for phrase in missed:
            self._note_done(player, phrase, self.done)
        if text.count("failure") > len(missed) and "back" not in text and player in self._latest:
            self.watched &= ~self._latest[player].bit  # something was due, but who knows what
        facts = "penalty", *(f"for {phrase}" for phrase in missed)
        self._add(player, facts, None)
        if player == self._me:
            self.unanswered, self._penalised_at = facts, self._occasion_at
            self.wants_to_foul = False
            self.was_refused |= "back" in text or "out of turn" in text

    def _see_words(self, player: str, words: str) -> None:
        card_was_refused = player == self._me and self.was_refused
        for phrase in (" ".join(to_words(part)) for part in words.split(",")):
            if suit := suit_named(phrase):
                self.suit, phrase = self.suit if card_was_refused else suit, A_SUIT
            if player in self._latest and self._latest[player].blanks:
                self._said.append(phrase)
            self._note_done(player, phrase, self.tried if player == self._me else self.done)

    def _add(self, player: str, facts: Facts, card: Card | None) -> int:
        self._latest[player] = Occasion(self.occasions.add(facts), self.blanks(card))
        self.watched |= self._latest[player].bit
        return self._latest[player].bit

    def _note_done(self, player: str, phrase: str, record: dict[str, int]) -> None:
        if phrase and (occasion := self._latest.get(player)):
            for wording in _wordings(phrase, occasion.blanks):
                record[wording] |= occasion.bit


def _wordings(phrase: str, blanks: dict[str, str]) -> Iterator[str]:
    """Said of the seven of spades, "seven of spades" may be "{rank} of spades", and so on."""
    choices = (
        [word, *(f"{{{blank}}}" for blank, filling in blanks.items() if filling == word)]
        for word in phrase.split()
    )
    return (" ".join(words) for words in product(*choices))


def _gained(player: str, seen: Sequence[Happening]) -> int:
    """Net, over these happenings."""
    gained = 0
    for place, one in enumerate(seen):
        if one.player == player and one.kind in ("draw", "take"):
            gained += 1
        elif one.player == player and one.kind == "play":
            gained -= not any(later.kind == "back" for later in seen[place + 1 : place + 3])
    return gained

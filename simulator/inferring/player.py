"""How the inferring learner chooses a move."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import replace

from referee.domain.cards import SUIT_WORDS, Card
from referee.practice.practice_round import Move
from referee.practice.screen import Happening, Sight
from simulator.inferring.induction import Evidence, Facts
from simulator.inferring.memory import A_SUIT, KNOCKS, SLAP, Memory

JUMPS_TO_BELIEVE = 2
LONGEST_DRAW = 8  # cards, after which they try playing one


class InferringLearner:
    def __init__(self, first: Sight, rng: random.Random) -> None:
        self._me, self._rng = first.learner, rng
        self._memory = Memory(first.learner, list(first.counts))
        self._round, self._seen = 0, 0
        self._before_an_odd_card: tuple[Memory, int] | None = None

    def choose(self, sight: Sight) -> Move | None:
        if sight.round != self._round:
            self._round, self._seen, self._before_an_odd_card = sight.round, 0, None
            self._memory.begin_round()
        self._take_in(sight)
        memory = self._memory
        if memory.unanswered and (words := self._acts(memory.unanswered, None, sight).words):
            return Move(words=words)
        cards = [card for card in sight.hand if self._seems_allowed(card)]
        if sight.is_prompted:
            return self._move([] if memory.was_refused else cards, sight)
        if memory.was_refused:
            return None
        if memory.jumps >= JUMPS_TO_BELIEVE and not memory.drawer and sight.pile[-1] in cards:
            return self._move([sight.pile[-1]], sight)
        if not memory.is_next(self._me):
            return None
        wrong = [card for card in sight.hand if card not in cards]
        return self._move(wrong if memory.wants_to_foul and wrong else cards, sight)

    def _take_in(self, sight: Sight) -> None:
        """A card that does not match may yet be called, and is then thought over again."""
        if not (new := list(sight.happenings[self._seen :])):
            return
        if self._before_an_odd_card and any(one.kind == "back" for one in new):
            self._memory, self._seen = self._before_an_odd_card
            new = list(sight.happenings[self._seen :])
        top, beneath = sight.pile[-1], sight.pile[-2:][0]
        is_odd = new[-1].kind == "play" and top.rank != beneath.rank and top.suit != beneath.suit
        self._before_an_odd_card = (deepcopy(self._memory), self._seen) if is_odd else None
        self._memory.see(list(_with_refusals_at_their_cards(new)), sight.counts)
        self._seen = len(sight.happenings)

    def _move(self, cards: list[Card], sight: Sight) -> Move:
        """Plays any of these, or with none draws."""
        card = self._rng.choice(cards) if cards else None
        acts = self._acts(self._memory.facts(self._me, card, len(sight.hand) - 1), card, sight)
        return Move(card, not card, acts.words, acts.knocks, acts.slap)

    def _seems_allowed(self, card: Card) -> bool:
        memory, facts = self._memory, self._memory.facts(self._me, card)
        odd = Evidence(memory.odd, memory.odd_refused, memory.allowed & ~memory.odd)
        fits = memory.matches(card) or memory.occasions.predicts("<odd>", odd, facts)
        if memory.drawer == self._me and memory.draws < LONGEST_DRAW:  # it may be forced
            facts += memory.top_facts
        barred = Evidence(memory.barred, memory.allowed)
        return fits and not memory.occasions.predicts("<barred>", barred, facts)

    def _acts(self, facts: Facts, card: Card | None, sight: Sight) -> Move:
        """The words and sounds that seem to be due on this occasion."""
        suits = Counter(one.suit for one in sight.hand if one.suit and one != card)
        best_suit = SUIT_WORDS[max(suits, key=suits.__getitem__, default="H")]
        due, blanks = list(self._due(facts)), self._memory.blanks(card)
        phrases = (
            best_suit if wording == A_SUIT else wording.format_map(blanks)
            for wording in due
            if not wording.startswith("<") and (card or "{" not in wording)
        )
        knocks = max((wording.count(KNOCKS) for wording in due), default=0)
        return Move(words=", ".join(_longest_of_each(phrases)), knocks=knocks, slap=SLAP in due)

    def _due(self, facts: Facts) -> Iterator[str]:
        memory = self._memory
        for wording in memory.widest_wordings():
            yes = memory.done[wording]
            evidence = Evidence(yes, memory.watched & ~yes & ~memory.tried[wording])
            if memory.occasions.predicts(wording, evidence, facts):
                yield wording


def _with_refusals_at_their_cards(seen: list[Happening]) -> Iterator[Happening]:
    laid_at = 0.0
    for one in seen:
        laid_at = one.at if one.kind == "play" else laid_at
        is_refusal = one.kind == "penalty" and "Take it back" in one.text
        yield replace(one, at=laid_at or one.at) if is_refusal else one


def _longest_of_each(phrases: Iterable[str]) -> list[str]:
    """Phrases that begin and end alike are forms of one, and nobody says it twice over."""
    longest: dict[tuple[str, str], str] = {}
    for phrase in phrases:
        ends = phrase.split()[0], phrase.split()[-1]
        longest[ends] = max(longest.get(ends, ""), phrase, key=len)
    return list(longest.values())

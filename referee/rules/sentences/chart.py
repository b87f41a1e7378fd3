"""Finds every meaning that a stretch of a sentence may have, and what each costs.

It works down from a rule of the grammar, and remembers what each pattern matched at each place.
It counts its steps and stops at a limit, so no sentence can take long.
"""

from dataclasses import dataclass
from heapq import heappop, heappush
from typing import Any

from referee.rules.sentences import grammar
from referee.rules.sentences.lattice import Lattice, place_before
from referee.rules.sentences.meanings import builder_for, wants_tokens
from referee.rules.sentences.patterns import TEXT, Choice, Form, Pattern, Repeat, Series, Terminal
from referee.rules.sentences.readings import Reading
from referee.rules.sentences.words import Token, Word, split

STEPS_TO_BUILD = 25  # what working out one meaning counts as
STEPS_A_TOKEN = 60  # and splitting off one token
DEEPEST = 150  # patterns within patterns, well inside Python's own limit
MOST_READINGS = 8  # that are kept of one stretch of words

# Where a match ends, the meanings of its parts by number, and any doubt: each with its cost.
Matches = dict[tuple[int, tuple[int, ...], str], int]
_NO_MATCH: Matches = {}
_ABSENT = 0  # the number of the meaning None


class OutOfStepsError(Exception):
    pass


@dataclass
class Budget:
    left: int

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfStepsError


class Chart:
    def __init__(self, sentence: str, budget: Budget, is_lenient: bool = False) -> None:
        self.tokens: list[Token] = split(sentence)
        self.lattice, self.budget = Lattice(self.tokens, is_lenient), budget
        self._known: dict[tuple[Pattern, int], Matches] = {}
        self._built: dict[tuple[Any, ...], tuple[int, int, str] | None] = {}
        self._meanings: list[Any] = [None]
        self._numbers: dict[str, int] = {}

    def readings(self, rule: str) -> list[Reading]:
        """Of the whole sentence as this rule of the grammar, the cheapest first."""
        self.budget.spend(STEPS_A_TOKEN * len(self.tokens))
        found = [
            Reading(self._meanings[parts[0]], cost + rest, doubt)
            for (end, parts, doubt), cost in self._matches(rule, 0).items()
            if (rest := self.lattice.cost_to_end(end)) is not None
        ]
        return sorted(found, key=lambda reading: reading.cost)

    def stretches(self, rule: str, start: int) -> list[tuple[int, Reading]]:
        """The readings that begin at this token, each with the token before which it ends."""
        return [
            (end // 2, Reading(self._meanings[parts[0]], cost, doubt))
            for (end, parts, doubt), cost in self._matches(rule, start).items()
        ]

    def _matches(self, rule: str, start: int) -> Matches:
        return self._match(grammar.patterns()[rule], place_before(start), 0)

    def _match(self, pattern: Pattern, place: int, depth: int) -> Matches:
        if (known := self._known.get((pattern, place))) is not None:
            return known
        self.budget.spend(2 if depth < DEEPEST else self.budget.left + 1)
        if not pattern.may_be_empty and pattern.first.isdisjoint(self.lattice.steps(place)):
            found = _NO_MATCH
        elif isinstance(pattern, Terminal):
            found = self._words(pattern, place)
        elif isinstance(pattern, Series):
            found = self._followed_by({(place, (), ""): 0}, pattern.items, depth)
        elif isinstance(pattern, Repeat):
            found = self._repeated(pattern, place, depth)
        else:
            found = self._chosen(pattern, place, depth)
        self._known[pattern, place] = found
        return found

    def _words(self, terminal: Terminal, start: int) -> Matches:
        found: Matches = {}
        if TEXT in terminal.trie:
            return {(end, self._word("", start, end), ""): 0 for end in self.lattice.texts(start)}
        paths = [(terminal.trie, start, "", 0)]
        while paths:
            trie, place, text, cost = paths.pop()
            self.budget.spend(2)
            if "" in trie:
                parts = self._word(text.strip(), start, place) if terminal.is_kept else ()
                _keep(found, (place, parts, ""), cost)
            for word, steps in self.lattice.steps(place).items():
                if word in trie:
                    paths += [(trie[word], to, f"{text} {word}", cost + more) for to, more in steps]
        return found

    def _word(self, text: str, start: int, end: int) -> tuple[int]:
        self.budget.spend(2)
        self._meanings.append(Word(text, tuple(self.tokens[start // 2 : end // 2])))
        return (len(self._meanings) - 1,)

    def _followed_by(self, found: Matches, items: list[Pattern], depth: int) -> Matches:
        for item in items:
            so_far, found = found, {}
            for (place, parts, doubt), cost in so_far.items():
                matches = self._match(item, place, depth + 1)
                self.budget.spend(1 + len(matches))
                for (end, more_parts, more_doubt), more in matches.items():
                    _keep(found, (end, parts + more_parts, doubt or more_doubt), cost + more)
            if not found:
                break
        return found

    def _repeated(self, repeat: Repeat, place: int, depth: int) -> Matches:
        latest = self._match(repeat.item, place, depth + 1)
        found = dict(latest)
        if repeat.may_be_empty:
            found[place, (_ABSENT,) * repeat.holds_its_place, ""] = 0
        while latest and repeat.may_repeat:
            latest = self._followed_by(latest, [repeat.item], depth)
            latest = {key: cost for key, cost in latest.items() if _keep(found, key, cost)}
        return found

    def _chosen(self, choice: Choice, start: int, depth: int) -> Matches:
        """Shorter matches are settled first, since an extension builds longer ones on them."""
        by_end: dict[int, Matches] = {}
        ends: list[int] = []

        def add(form: Form, matches: Matches) -> None:
            for (end, parts, doubt), cost in matches.items():
                if form.builder and not (form.passes_one_up and len(parts) == 1):
                    parts = tuple(parts[n] for n in form.order) or parts
                    if not (built := self._build(form.builder, parts, start, end)):
                        continue
                    parts, cost, doubt = built[:1], cost + built[1], doubt or built[2]
                if end not in by_end:
                    heappush(ends, end)
                _keep(by_end.setdefault(end, {}), (end, parts, doubt), cost + form.cost)

        next_words = self.lattice.steps(start).keys()
        self.budget.spend(len(choice.forms) // 3)
        for form in choice.forms:
            if form.pattern.may_be_empty or not form.pattern.first.isdisjoint(next_words):
                add(form, self._followed_by({(start, (), ""): 0}, form.pattern.items, depth))
        found: Matches = {}
        while ends:
            best = dict(
                sorted(by_end[heappop(ends)].items(), key=lambda one: one[1])[:MOST_READINGS]
            )
            found |= best
            for form in choice.extensions:
                add(form, self._followed_by(best, form.pattern.items, depth))
        return found

    def _build(
        self, name: str, parts: tuple[int, ...], start: int, end: int
    ) -> tuple[int, int, str] | None:
        """The number of what these parts mean together, its cost and any doubt."""
        stretch = (start // 2, end // 2) if wants_tokens(name) else None
        if (key := (name, parts, stretch)) not in self._built:
            self.budget.spend(STEPS_TO_BUILD)
            more = {"tokens": self.tokens[slice(*stretch)]} if stretch else {}
            built = builder_for(name)(*(self._meanings[part] for part in parts), **more)
            reading = built if isinstance(built, Reading) else Reading(built)
            self._built[key] = None
            if reading.meaning is not None:
                self._built[key] = self._number(reading.meaning), reading.cost, reading.doubt
        return self._built[key]

    def _number(self, meaning: Any) -> int:
        """Equal meanings share a number, so that they count as one reading."""
        text = repr(meaning)
        self.budget.spend(len(text) // 25)
        if text not in self._numbers:
            self._numbers[text] = len(self._meanings)
            self._meanings.append(meaning)
        return self._numbers[text]


def _keep(found: Matches, key: tuple[int, tuple[int, ...], str], cost: int) -> bool:
    is_cheaper = cost < found.get(key, cost + 1)
    if is_cheaper:
        found[key] = cost
    return is_cheaper

"""The ways to step through a sentence's tokens, passing over those that mean nothing.

Only what asides.grammar lists may be passed over, and each at a cost, so a reading that uses a word
beats one that leaves it out. A place is twice the number of tokens before it, plus one unless an
unquoted phrase ends there. Little may be passed over next to a phrase, since it may be part of it.

A lenient lattice also takes the liberties in paraphrases.grammar.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from referee.rules.sentences import grammar
from referee.rules.sentences.patterns import TEXT, Trie
from referee.rules.sentences.words import COMMA, QUOTE, Token

Steps = dict[str, list[tuple[int, int]]]  # for each word: the place after it, and the cost

LONGEST_TEXT, LONGEST_VERDICT, LONGEST_SIMILE = 14, 5, 3  # tokens
MOST_PASSED = 14  # the cost of all that is passed over in one place
LOOSE_COMMA, PARAPHRASE, EXAMPLE, REMARK = 2, 3, 8, 9  # costs
_COSTS = {"_ARTICLE": 0, "_FILLER": 1, "_CHAT": 1, "_ADDRESS": 1, "_GLUE": 4}
_LENIENT_COSTS = _COSTS | {"_WEAK": 5}
SHORTEST_MENDED_FILLER = 6  # letters
# What may be passed over after an unquoted phrase: directly, and after a comma.
_AFTER_A_PHRASE = (
    {"_ARTICLE", COMMA, "_CHAT", "example"},
    {"_ARTICLE", COMMA, "_CHAT", "example", "_FILLER", "reason"},
)


def place_before(token: int) -> int:
    return 2 * token + 1


class Lattice:
    def __init__(self, tokens: Sequence[Token], is_lenient: bool) -> None:
        self.tokens, self._is_lenient = tokens, is_lenient
        self._words = cache(lambda at: list(self._words_at(at)))
        self.steps = cache(self._steps)
        self._reach = cache(self._reachable)
        self._gaps = cache(lambda at: list(self._gaps_at(at)))

    def cost_to_end(self, place: int) -> int | None:
        """Some words are meant if they come last, as in "say plan a" and "add another very"."""
        end = len(self.tokens)
        is_cut_short = place // 2 < end and self.begins("_UNFINISHED", end - 1)
        return None if is_cut_short else self._reach(place).get(end)

    def can_pass(self, start: int, end: int) -> bool:
        return end in self._reach(place_before(start))

    def begins(self, terminal: str, at: int) -> bool:
        return any(self._ends(terminal, at))

    def texts(self, place: int) -> Iterator[int]:
        """The places at which words taken as they were typed may end."""
        at = start = self._past_implied(place // 2)
        if start and any(end > start for end in self._ends("_SAY", start - 1)):
            return  # the "out" of "shout out" begins no phrase
        while at < min(len(self.tokens), start + LONGEST_TEXT) and self.tokens[start].typed:
            if self.tokens[at].plain in (COMMA, QUOTE):
                break
            at += 1
            if at == len(self.tokens) or self.tokens[at].typed:
                yield 2 * at

    def _past_implied(self, at: int) -> int:
        return at + (at < len(self.tokens) and self.tokens[at].is_implied)

    def _steps(self, place: int) -> Steps:
        steps: Steps = {TEXT: []}
        for at, passed in self._reach(place).items():
            for word, end, cost in self._words(at) if at < len(self.tokens) else ():
                steps.setdefault(word, []).append((place_before(end), passed + cost))
        return steps

    def _words_at(self, at: int) -> Iterator[tuple[str, int, int]]:
        """The words of the grammar that begin at this token, each with its end and its cost."""
        forms = self.tokens[at].forms
        yield from ((word, at + 1, cost) for word, cost in forms.items())
        for form in forms if self._is_lenient else ():
            for name, word in grammar.paraphrases().get(form, ()):
                yield from ((word, end, PARAPHRASE) for end in self._ends(name, at))

    def _reachable(self, place: int) -> dict[int, int]:
        """The tokens that may come next, with the cost of passing over those before them."""
        start, follows_a_phrase = place // 2, place % 2 == 0
        may_open_a_phrase = start > 0 and self.begins("_BEFORE_A_PHRASE", start - 1)
        costs = {start: 0}
        for at in range(start, len(self.tokens)):
            for end, cost, kind in self._gaps(at) if at in costs else ():
                if follows_a_phrase and self._may_be_more_of_it(start, at, end, kind):
                    continue
                if may_open_a_phrase and kind != "_ARTICLE":
                    continue
                # "Say hello lol" has two readings that tie.
                cost = costs[at] + (0 if follows_a_phrase and kind == "_CHAT" else cost)
                if cost <= min(MOST_PASSED, costs.get(end, cost)):
                    costs[end] = cost
        return costs

    def _may_be_more_of_it(self, phrase_end: int, start: int, end: int, kind: str) -> bool:
        """A gap may belong to a phrase, as in "shine like a diamond" and "yes, yep or aye"."""
        has_paused = any(one.plain == COMMA for one in self.tokens[phrase_end:start])
        is_a_simile = kind == "example" and end - start <= LONGEST_SIMILE and not has_paused
        is_listed = end < len(self.tokens) and self.tokens[end].plain in ("or", "nor")
        is_listed = is_listed and kind in ("_FILLER", "_CHAT")
        return kind not in _AFTER_A_PHRASE[has_paused] or is_a_simile or is_listed

    def _gaps_at(self, at: int) -> Iterator[tuple[int, int, str]]:
        """What can be passed over from this token: its end, its cost and its kind."""
        if self.tokens[at].is_implied:
            yield at + 1, 0, "_ARTICLE"
        if self.tokens[at].plain == COMMA:
            yield at + 1, LOOSE_COMMA, COMMA
        for kind, cost in (_LENIENT_COSTS if self._is_lenient else _COSTS).items():
            ends = self._ends(kind, at)
            if kind == "_FILLER" and self._marks_an_example(at):
                continue
            if kind == "_ADDRESS":
                ends = (end for end in ends if self._stands_apart(at, end))
            if self.tokens[at].forms.keys() & {"your", "their"}:  # "are" is meant only with "you"
                ends = map(self._past_implied, ends)
            yield from ((end, cost, kind) for end in ends)
        for start in self._ends("_FOR_EXAMPLE", at):
            yield from ((end, EXAMPLE, "example") for end in self._example_ends(at, start))
        if self.tokens[at].plain == COMMA:
            ends = (end for end in self._example_ends(at, at + 1) if self._is_set_off(at, end))
            yield from ((end, EXAMPLE, "example") for end in ends)
        opens = at == 0 or self.tokens[at - 1].plain == COMMA
        if self.begins("_BECAUSE", at):
            yield from ((end, REMARK, "reason") for end in self._remark_ends(at, LONGEST_TEXT))
        elif opens and self.begins("_PERSONAL", at):
            yield from ((end, REMARK, "remark") for end in self._remark_ends(at, LONGEST_TEXT))
        elif self.begins("_VERDICT", at):
            yield from ((end, REMARK, "remark") for end in self._remark_ends(at, LONGEST_VERDICT))
        elif opens and at + 1 < len(self.tokens) and self.tokens[at + 1].plain == "style":
            yield from ((end, REMARK, "remark") for end in self._remark_ends(at, 2))
        elif at == 0:  # the rule's name, as in "the badger rule:"
            ends = self._remark_ends(at, LONGEST_VERDICT)
            yield from (
                (end, REMARK, "name") for end in ends if self.tokens[end - 1].plain == "rule"
            )

    def _marks_an_example(self, at: int) -> bool:
        """The cards in "like a 4 then a 6" and "hearts on clubs etc" are no part of the rule."""
        cards = (at + 1, *self._ends("_ARTICLE", at + 1))
        opens_one = self.tokens[at].plain == "like" and any(map(self._names_a_card, cards))
        return opens_one or (self._is_etc(at) and self._names_a_card(at - 1))

    def _is_set_off(self, comma: int, end: int) -> bool:
        """Whether cards with no "like" before them are an example, and not more of a list."""
        if self._is_etc(end - 1):
            return not self._names_a_card(comma - 1)
        earlier = range(max(0, comma - 2), comma)
        if any(self.begins(name, at) for at in earlier for name in ("SUIT", "COLOUR")):
            return False  # "hearts (2 3 4)" are only those
        is_closed = end == len(self.tokens) or ")" in self.tokens[end].typed
        cards = sum(map(self._names_a_card, range(comma, end)))
        return "(" in self.tokens[comma].typed and is_closed and cards > 1

    def _names_a_card(self, at: int) -> bool:
        return self.begins("_IN_AN_EXAMPLE", at)

    def _is_etc(self, at: int) -> bool:
        return self.tokens[at].plain == "etc"

    def _remark_ends(self, start: int, longest: int) -> Iterator[int]:
        for end in range(start + 1, min(start + longest, len(self.tokens)) + 1):
            if self.begins("_OF_THE_GAME", end - 1):
                return
            if end == len(self.tokens) or self.tokens[end].plain in (COMMA, "so"):
                yield end
                return

    def _stands_apart(self, start: int, end: int) -> bool:
        """In "knock and thank you", the thanks are part of the rule."""
        closes = end == len(self.tokens) or self.tokens[end].plain == COMMA
        is_joined = start and self.tokens[start - 1].forms.keys() & {"and", "then", "or", "plus"}
        return start == 0 or (closes and not is_joined) or self.begins("_ADDRESS", end)

    def _example_ends(self, opening: int, start: int) -> Iterator[int]:
        """An example names cards or numbers, and brings in no other word."""
        earlier, has_a_card = {token.plain for token in self.tokens[:opening]}, False
        for at in range(start, min(len(self.tokens), start + LONGEST_TEXT)):
            token = self.tokens[at]
            is_a_card = self._names_a_card(at)
            is_new = token.plain not in earlier and not self.begins("_IN_PASSING", at)
            if is_new and not (is_a_card or token.is_implied):
                return
            has_a_card = has_a_card or is_a_card
            is_last = at + 1 == len(self.tokens)
            if has_a_card and (is_last or self.begins("_AFTER_AN_EXAMPLE", at + 1)):
                yield at + 1

    def _ends(self, name: str, at: int, trie: Trie | None = None) -> Iterator[int]:
        """Where this terminal's words end, if they start here."""
        trie = grammar.terminal(name).trie if trie is None else trie
        if "" in trie:
            yield at
        if at < len(self.tokens):
            token = self.tokens[at]
            has_begun = trie is not grammar.terminal(name).trie
            if has_begun and token.is_implied:
                yield from self._ends(name, at + 1, trie)
            elif has_begun and token.plain in ("a", "an", "the"):  # as in "during the game"
                yield from (end for end in self._ends(name, at + 1, trie) if end > at + 1)
            for word, cost in token.forms.items():
                if word in trie and (not cost or len(word) >= SHORTEST_MENDED_FILLER):
                    yield from self._ends(name, at + 1, trie[word])

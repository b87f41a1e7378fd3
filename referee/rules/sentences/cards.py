"""The meanings of the rules in cards.grammar: conditions on one card."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

from referee.domain.cards import RANK_WORDS, rank_named
from referee.rules.sentences.conditions import all_of, negation, one_of
from referee.rules.sentences.readings import Reading
from referee.rules.sentences.words import NUMBERS, Token, Word
from referee.rules.situation import RANK_NAMES, SUIT_NAMES

_NICKNAMES = {
    "one eye jacks": "jacks spades hearts", "one eye jack": "jack spades hearts",
    "one eye king": "king diamonds", "suicide king": "king hearts", "suicide kings": "kings hearts",
    "lady": "queens", "black maria": "queen spades", "curse of scotland": "nine diamonds",
    "beer card": "seven diamonds", "cowboy": "kings", "bullet": "aces", "snowman": "eight",
    "snowmen": "eights", "death card": "ace spades",
}  # fmt: skip


@dataclass(frozen=True)
class Kind:
    tests: tuple[str, ...] = ()  # on `card`. All must hold
    facets: frozenset[str] = frozenset()  # what they are about. A card has only one rank or suit
    is_noun: bool = True  # "hearts and kings" is either, but "a king and red" is both
    is_one_rank: bool = False  # as in "eight", but not "eights"
    is_another: bool = False  # "another king" needs a card to be other than
    is_like_the_last: bool = False  # after "a red king", "a black one" is a king too

    @property
    def test(self) -> str:
        return all_of(self.tests)


def _kind(test: str, facet: str, is_noun: bool = True) -> Kind:
    return Kind((test,), frozenset([facet]), is_noun)


SQUARE = _kind("card.value in [1, 4, 9]", "parity")
FIBONACCI = _kind("card.value in [1, 2, 3, 5, 8, 13]", "parity")
POWER_OF_TWO = _kind("card.value in [1, 2, 4, 8]", "parity")
CONSTANTS = {
    "any_card": Kind(),
    "joker": _kind("card.joker", "rank"),
    "court": _kind("card.court", "court"),
    "number_card": _kind("card.value <= 10", "court"),
    "square": SQUARE,
    "power_of_two": POWER_OF_TWO,
    "fibonacci": FIBONACCI,
    "chosen_rank": _kind("card.rank == memory('rank')", "rank"),
}


def any_of(first: Kind, second: Kind) -> Kind | None:
    if not (first.tests and second.tests) or first.tests == second.tests:
        return None
    if first.facets == second.facets == {"rank"} and _names_in(first) & _names_in(second):
        return None  # "jack king or king jack" is no list
    test = one_of([first.test, second.test])
    return Kind((test,), first.facets | second.facets, is_one_rank=first.is_one_rank)


def listed_kinds(first: Kind, second: Kind) -> Kind | None:
    """The second may only explain the first, as in "a cowboy (king)"."""
    if second.test.startswith("not "):
        return None  # "face cards, not kings" has an exception
    return first if first.tests and first.tests == second.tests else any_of(first, second)


def such_a_one(adjective: Kind) -> Kind:
    return replace(adjective, is_like_the_last=True)


def filled_in(kind: Kind, earlier: Kind | None) -> Kind:
    """What "a black one" is, after the earlier kind."""
    if not (kind.is_like_the_last and earlier):
        return kind
    ranks = (test for test in earlier.tests if re.search(r"\.(rank|court|joker)\b", test))
    facets = kind.facets | earlier.facets & {"rank", "court"}
    return Kind((*kind.tests, *ranks), facets)


def both_of(kind: Kind) -> Kind | None:
    """A deck has two red queens."""
    return kind if kind.facets == {"colour", "rank"} else None


def another(kind: Kind) -> Kind:
    return replace(kind, is_another=True)


def other_than(kind: Kind, exception: Kind) -> Kind | None:
    if not exception.tests or (kind.tests and exception.test.startswith("not ")):
        return None  # "hearts but not the queen" has one exception, and not two
    return replace(kind, tests=(*kind.tests, negation(exception.test)))


def negated(kind: Kind) -> Kind | None:
    return other_than(Kind(is_noun=kind.is_noun), kind)


def narrowed(first: Kind, second: Kind) -> Kind | None:
    facets = first.facets | second.facets
    if first.facets & second.facets or {"rank", "limit"} <= facets:
        return None
    is_one_rank = first.is_one_rank or second.is_one_rank
    return Kind((*first.tests, *second.tests), facets, first.is_noun or second.is_noun, is_one_rank)


def described_card(adjective: Kind, noun: Kind, *, tokens: Sequence[Token]) -> Reading | None:
    """ "Under four cards" and "three or more reds" are at least as likely to count cards."""
    may_count = adjective.facets == {"limit"}
    if may_count and any(token.is_a_count for token in tokens):
        return None
    return Reading(narrowed(adjective, noun), 5 * may_count)


def nicknamed(word: Word) -> Kind | None:
    kinds = [
        suit(Word(name[:-1])) if name in SUIT_NAMES else _rank(name)
        for name in _NICKNAMES[word.text].split()
    ]
    suits = [kind for kind in kinds if "suit" in kind.facets]
    return narrowed(kinds[0], reduce(more_suits, suits)) if suits else kinds[0]


def rank(word: Word) -> Kind | None:
    return None if word.tokens[-1].is_a_count else _rank(word.text)


def _rank(text: str) -> Kind:
    name = RANK_WORDS[rank_named(text) or ""]
    return replace(_kind(f"card.rank == '{name}'", "rank"), is_one_rank=text == name)


def ace() -> Kind:
    return _rank("ace")


def more_ranks(earlier: Kind, last: Kind) -> Kind | None:
    return None if _names_in(earlier) & _names_in(last) else _one_list("rank", earlier, last)


def ranks_run_together(earlier: Kind, last: Kind) -> Kind | None:
    """In "four kings", the four is a count."""
    return None if earlier.is_one_rank and not last.is_one_rank else more_ranks(earlier, last)


def _names_in(kind: Kind) -> set[str]:
    return set(re.findall(r"'\w+'", kind.test))


def suit(word: Word) -> Kind:
    return _kind(f"card.suit == '{word.text}s'", "suit")


def more_suits(earlier: Kind, last: Kind) -> Kind:
    return _one_list("suit", earlier, last)


def _one_list(facet: str, earlier: Kind, last: Kind) -> Kind:
    names = re.findall(r"'\w+'", earlier.test + last.test)
    return replace(earlier, tests=(f"card.{facet} in [{', '.join(names)}]",))


def colour(word: Word) -> Kind:
    return _kind(f"card.colour == '{word.text}'", "colour", is_noun=False)


def parity(word: Word) -> Kind:
    return _kind(f"{word.text.split()[0]}(card.value)", "parity", is_noun=False)


def multiple(factor: int) -> Kind | None:
    return _kind(f"card.value % {factor} == 0", "multiple", is_noun=False) if factor else None


def over(value: int) -> Kind:
    return _limit(f"card.value > {value}")


def under(value: int) -> Kind:
    return _limit(f"card.value < {value}")


def at_least(value: int) -> Kind:
    return _limit(f"card.value >= {value}")


def at_most(value: int) -> Kind:
    return _limit(f"card.value <= {value}")


def between(low: int, high: int) -> Kind | None:
    return _limit(f"{low} <= card.value <= {high}") if low < high else None


def within_both(first: Kind, second: Kind) -> Kind | None:
    """As in "over three and under nine"."""
    return _limit(all_of([first.test, second.test])) if first.test != second.test else None


def _limit(test: str) -> Kind:
    return _kind(test, "limit", is_noun=False)


def number_value(word: Word) -> int | None:
    """ "The one" is a card."""
    return None if [one.plain for one in word.tokens] == ["the", "one"] else NUMBERS[word.text]


def rank_value(word: Word) -> int:
    return RANK_NAMES.index(word.text) + 1


def number(word: Word) -> Reading:
    """ "A four" is more likely a card, and so is "the one"."""
    words = [token.plain for token in word.tokens]
    return Reading(
        NUMBERS[word.text], 3 * bool({"a", "an"} & set(words) or words[-2:] == ["the", "one"])
    )

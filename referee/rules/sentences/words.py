"""Splits a sentence into tokens, each with the words of the grammar that it may stand for."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from referee.domain.cards import RANK_WORDS, SUIT_WORDS, rank_named, suit_named
from referee.domain.words import spell, to_words
from referee.rules.sentences import spelling
from referee.storage.files import straighten

QUOTE, ARTICLE, COMMA = "<quote>", "<article>", ","
NUMBERS = {spell(number): number for number in range(200)}
_NTH = "first second third fourth fifth sixth seventh eighth ninth".split()
ORDINALS = [
    *_NTH,
    *"tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth".split(),
    *("eighteenth", "nineteenth"),
    *(
        ordinal
        for tens in ("twenty", "thirty", "forty", "fifty")
        for ordinal in (f"{tens[:-1]}ieth", *(f"{tens} {nth}" for nth in _NTH))
    ),
]

_PIECE = re.compile(
    r"""(?P<quote>"[^"]+"|(?<!\w)'.+?'(?!\w))
    |(?P<card>\b(?:(?:10|[2-9JQKA])[♠♥♦♣]|(?:10|[2-9JQK])[HDChdc]\b|[JQK]S\b|A[HDC]\b))
    |(?P<ranks>\b(?:10|[2-9JQKjqk])'?[sS]\b|\bA's\b)
    |(?P<rank>\b[JQKjqk]\b|\bA\b(?!\s+(?!or\b|of\b|and\b|on\b)[\w"'♠♥♦♣]))
    |(?P<ordinal>\b(?:[1-5][0-9]|[1-9])(?:st|nd|rd|th)\b)
    |(?P<range>(?<=[0-9JQK])[-–](?=[0-9JQK]))
    |(?P<shorthand>\bw/o?|\b(?:e\.g|i\.e)\b\.?|\bb4\b|\b(?:every|evry|some|sum|sm|any|no)1\b)
    |(?P<word>[0-9]+|[^\W\d_]+(?:'[^\W\d_]+)?)
    |(?P<pause>[-=]+>|[,;:.!?()—→…]|\s[-–]+\s)
    |(?P<sign>[+&/=<>@×♠♥♦♣]|(?<=\s)-(?=[0-9]))""",
    re.VERBOSE,
)
_SIGNS = {
    "+": "plus", "&": "and", "/": "or", "=": "equal", "<": "under", ">": "over", "@": "at",
    "×": "time", "-": "minus",
}  # fmt: skip
_SHORTHAND = {"w/": "with", "w/o": "without", "e.g": "eg", "i.e": "ie", "b4": "before"}
_CHOOSING = (
    "name", "say", "call", "pick", "choose", "select", "of", "for", "in", "out", "shout",
    "announce", "demand", "request", "nominate", "declare",
)  # fmt: skip
_COUNTED = re.compile(
    r"((red|black|odd|even|prime|face|picture|court|number|identical|matching|same|different) )*"
    r"(cards|reds|blacks|odds|evens|primes|faces|pictures|royals|suits|colou?rs|numbers)\b"
    r"|of (a (kind|number|rank|suit|colou?r)|them|those)\b"
    r"|of ((the )?(same|exact same|exact) (number|rank|value|card))\b"
)
_DRAWING = re.compile(r"\b((draw|take|eat|grab)s?|picks? up)$")
_COUNTED_IN_WORDS = re.compile(r"((spade|heart|diamond|club|player)s|people)\b")
_OKAY = ("ok", "okay", "alright", "legal")
_CHOICES = ("name", "suit", "rank", "number", "value", "colour", "new")


@dataclass(frozen=True)
class Token:
    plain: str  # in lower case, with no apostrophe and with numbers in words
    typed: str  # with the space before it. Empty for the rest of a contraction
    forms: Mapping[str, int]  # each word that it may stand for, and what that costs
    is_implied: bool = False  # it may not be meant, as the "is" in "its"
    is_mended: bool = False  # all its forms are guesses at a slip in typing
    is_a_count: bool = False  # a number that names no rank, as in "five red cards"


@dataclass(frozen=True)
class Word:
    """What a terminal matched."""

    text: str  # as the grammar has it
    tokens: tuple[Token, ...] = ()


def split(sentence: str) -> list[Token]:
    sentence, tokens, end = straighten(sentence), list[Token](), 0
    for piece in _PIECE.finditer(sentence):
        for plain in _plain(piece).split():
            if plain == COMMA and (not tokens or tokens[-1].plain == COMMA):
                continue
            tokens += _tokens(plain, sentence[end : piece.end()])
            end = piece.end()
    tokens = tokens[: -1 if tokens and tokens[-1].plain == COMMA else None]
    return _with_articles_that_matter(_with_permissions(_with_counts(tokens)))


def typed(tokens: Iterable[Token]) -> str:
    return "".join(token.typed for token in tokens).strip(" ,;:.->—→()")


def plain_words(tokens: Iterable[Token]) -> tuple[str, ...]:
    return to_words(typed(tokens))


def _tokens(plain: str, as_typed: str) -> list[Token]:
    first, *rest = spelling.expanded(plain)
    forms = spelling.forms_of(first)
    mended = {} if forms else spelling.mendings(first)
    tokens = [Token(plain, as_typed, forms or mended, is_mended=bool(mended))]
    tokens += [Token(word, "", {word: 0}) for word in rest]
    if implied := spelling.implied_after(plain):
        tokens.append(Token(implied[0], "", dict.fromkeys(implied, 0), is_implied=True))
    return tokens


def _plain(piece: re.Match[str]) -> str:
    text = piece[0]
    match piece.lastgroup:
        case "quote":
            return QUOTE
        case "card":
            return f"{_rank(text[:-1])} of {_suit(text[-1])}"
        case "ranks":
            rank = _rank(text[:-1].rstrip("'"))
            return "sixes" if rank == "six" else f"{rank}s"
        case "rank":
            return _rank(text)
        case "ordinal":
            return ORDINALS[int(text[:-2]) - 1]
        case "range":
            return "to"
        case "shorthand":
            return _SHORTHAND.get(text.rstrip(".")) or re.sub("^su?m", "some", text).replace(
                "1", "one"
            )
        case "pause":
            return COMMA
        case "sign":
            return _SIGNS.get(text) or _suit(text)
    return " ".join(to_words(text))


def _rank(text: str) -> str:
    return RANK_WORDS[rank_named(text) or ""]


def _suit(text: str) -> str:
    return SUIT_WORDS[suit_named(text) or ""]


def _with_counts(tokens: Sequence[Token]) -> list[Token]:
    """ "Two hearts" is a count, but "2 hearts" may be a card, and so may "a 2, cards go left"."""
    words, marked = [token.plain for token in tokens], list(tokens)
    for at, token in enumerate(tokens):
        if token.plain in NUMBERS and words[at - 1 : at] not in (["a"], ["an"], ["any"], ["the"]):
            rest = " ".join(words[at + 1 : at + 5])
            is_in_words = token.typed.strip(" ,:").isalpha() and _COUNTED_IN_WORDS.match(rest)
            is_drawn = _DRAWING.search(" ".join(words[max(0, at - 2) : at]))
            is_a_count = bool(_COUNTED.match(rest) or is_in_words or is_drawn)
            marked[at] = replace(token, is_a_count=is_a_count)
    return marked


def _with_permissions(tokens: Sequence[Token]) -> list[Token]:
    """What "is fine" or "is ok" is allowed, though "a fine" is a penalty and "ok so" is nothing."""
    marked = list(tokens)
    for at, (before, token) in enumerate(pairwise(tokens), 1):
        is_a_noun = before.plain in ("a", "the", "card", "cards", *NUMBERS)
        is_a_verdict = before.forms.keys() & {"is", "not"}
        if (token.plain == "fine" and not is_a_noun) or (token.plain in _OKAY and is_a_verdict):
            marked[at] = replace(token, forms={"allow": 0})
    return marked


def _with_articles_that_matter(tokens: Sequence[Token]) -> list[Token]:
    """Most articles can be passed over, but "name a suit" is a choice and "name the suit" is not.

    And in "a red seven or an eight", the eight need not be red.
    """
    marked = list(tokens)
    for at in range(1, len(tokens) - 1):
        before, token, after = tokens[at - 1 : at + 2]
        if token.plain not in ("a", "an", "the"):
            continue
        is_a_choice = before.forms.keys() & _CHOOSING and after.forms.keys() & _CHOICES
        if token.plain != "the" and (is_a_choice or "name" in before.forms):
            marked[at] = replace(token, forms={"any": 0})
        elif before.forms.keys() & {"or", "and"} and after.plain in RANK_WORDS.values():
            marked[at] = replace(token, forms={ARTICLE: 0})
    return marked

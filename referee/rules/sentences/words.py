"""Splits a sentence into the plain words that the grammar is written in."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from referee.domain.cards import RANK_WORDS, SUIT_WORDS, rank_named, suit_named
from referee.domain.words import spell, to_words
from referee.storage.files import straighten

QUOTE = "<quote>"
NUMBERS = {spell(number): number for number in range(70)}
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()

_PIECE = re.compile(
    r"""(?P<quote>"[^"]+"|(?<!\w)'.+?'(?!\w))
    |(?P<card>\b(?:(?:10|[2-9JQKA])[♠♥♦♣]|(?:10|[2-9JQK])[HDChdc]\b|[JQK]S\b|A[HDC]\b))
    |(?P<ranks>\b(?:10|[2-9JQKjqk])'?[sS]\b|\bA's\b)
    |(?P<rank>\b[JQKjqk]\b|\bA\b(?!\s+(?!or\b|of\b|and\b|on\b)[\w"'♠♥♦♣]))
    |(?P<ordinal>\b(?:10|[1-9])(?:st|nd|rd|th)\b)
    |(?P<range>(?<=[0-9])[-–](?=[0-9]))
    |(?P<word>[0-9]+|[^\W\d_]+(?:'[^\W\d_]+)?)
    |(?P<pause>[-=]+>|[,;:.!?()—→]|\s[-–]\s)
    |(?P<sign>[+&/=<>♠♥♦♣])""",
    re.VERBOSE,
)
_SIGNS = {"+": "plus", "&": "and", "/": "or", "=": "equal", "<": "under", ">": "over"}
_SPELLINGS = {
    "youre": "you is", "theyre": "they is", "youve": "you have", "thats": "that is",
    "theres": "there is", "whos": "who is", "cant": "can not", "cannot": "can not",
    "dont": "do not", "doesnt": "do not", "isnt": "is not", "arent": "is not",
    "mustnt": "must not", "shouldnt": "should not", "has": "have", "had": "have", "u": "you",
    "color": "colour", "colors": "colour", "deuce": "two", "deuces": "twos", "knave": "jack",
    "knaves": "jacks", "sec": "second", "secs": "second", "x": "time", "wildcard": "wild",
    "wildcards": "wild",
} | dict.fromkeys("are am be was were been being".split(), "is")  # fmt: skip
_ARTICLES = ("a", "an", "the")
_FILLERS = (*_ARTICLES, "exactly", "also", "immediately", "directly", "simply", "ever")
_ENDINGS = (("s", ""), ("es", ""), ("d", ""), ("ed", ""), ("ing", ""), ("ing", "e"), ("ies", "y"))


@dataclass(frozen=True)
class Word:
    text: str  # as the grammar has it
    typed: str  # as it was typed, with the space and any article before it


def split(sentence: str, vocabulary: Collection[str]) -> list[Word]:
    sentence, words, end, dropped = straighten(sentence), list[Word](), 0, ""
    for piece in _PIECE.finditer(sentence):
        for text in _plain(piece).split():
            text = stem(text, vocabulary)
            before = words[-1].text if words else ","
            if text in _FILLERS or text == before == ",":
                dropped = text
                continue
            if article := _article(before, dropped, text):
                words.append(Word(article, ""))
            words.append(Word(text, sentence[end : piece.end()]))
            end, dropped = piece.end(), ""
    return words[:-1] if words and words[-1].text == "," else words


def stem(word: str, vocabulary: Collection[str]) -> str:
    return next((one for one in (word, *_stems(word)) if one in vocabulary), word)


def typed(words: Collection[Word]) -> str:
    return "".join(word.typed for word in words).strip(" ,;:.->—→")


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
        case "pause":
            return ","
        case "sign":
            return _SIGNS.get(text) or _suit(text)
    return " ".join(_SPELLINGS.get(word, word) for word in to_words(text))


def _rank(text: str) -> str:
    return RANK_WORDS[rank_named(text) or ""]


def _suit(text: str) -> str:
    return SUIT_WORDS[suit_named(text) or ""]


def _article(before: str, dropped: str, word: str) -> str:
    """The few articles that matter: "name a suit" is a choice, and "name the suit" is not.

    And in "a red seven or an eight", the eight need not be red.
    """
    is_a_choice = word in ("suit", "rank", "number", "value", "colour", "new") or before == "name"
    if dropped in ("a", "an") and is_a_choice:
        return "any" * (before in ("name", "say", "call", "pick", "choose", "select", "of"))
    return "a" * (dropped in _ARTICLES and before in ("or", "and") and word in RANK_WORDS.values())


def _stems(word: str) -> Iterator[str]:
    for ending, replacement in _ENDINGS:
        if word.endswith(ending) and len(root := word.removesuffix(ending)) > 1:
            yield root + replacement
            if root[-1] == root[-2]:  # as in "skipped"
                yield root[:-1]

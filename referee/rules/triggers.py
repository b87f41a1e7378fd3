"""The first half of a rule typed as a sentence: "a heart on a club", "the third six in a row"."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from referee.domain.cards import RANK_WORDS, SUIT_WORDS, rank_named, suit_named
from referee.domain.words import spell

NUMBERS = {spell(n): n for n in range(1, 27)} | {"a": 1, "once": 1, "twice": 2, "thrice": 3}
_ORDINALS = dict(zip("second third fourth fifth sixth seventh".split(), range(2, 8), strict=True))
_KINDS = {
    "red": "{}.colour == 'red'",
    "black": "{}.colour == 'black'",
    "court": "{}.court",
    "face": "{}.court",
    "picture": "{}.court",
    "joker": "{}.joker",
    "even": "even({}.value)",
    "odd": "odd({}.value)",
    "prime": "prime({}.value)",
}
_FILLERS = ("card", "cards", "of", "number", "numbers")
_SOMEONE = r"(?:you|someone|somebody|anyone|a player)"


@dataclass(frozen=True)
class Trigger:
    when: str
    on: str = "play"


def parse_trigger(text: str) -> Trigger | None:
    """`text` is lower-case words with numbers spelled out. None if any of it is not understood."""
    text = re.sub(r"^(?:when(?:ever)?|if|on|for|after|every time|each time) ", "", text)
    text = re.sub(rf"^(?:{_SOMEONE} (?:plays?|lays?)|playing) ", "", text)
    text = re.sub(r" (?:(?:is|are|gets?) )?(?:played|laid)\b", "", text)
    for pattern, build in _SHAPES:
        if (match := re.fullmatch(pattern, text)) and (trigger := build(*match.groups())):
            return trigger
    return None


def _one_kind(text: str, card: str) -> str | None:
    """The condition for words such as "a red king", "the queen of spades" or "any card"."""
    words = re.sub(r"^(?:an?|any|the|every|each|all|another) ", "", text).split()
    tests: dict[str, str] = {}
    for word in (word for word in words if word not in _FILLERS):
        if word.removesuffix("s") in _KINDS:
            test = _KINDS[word.removesuffix("s")].format(card)
        elif word not in ("a", "t") and (rank := rank_named(word)):
            test = f"{card}.rank == '{RANK_WORDS[rank]}'"
        elif len(word) > 2 and (suit := suit_named(word)):
            test = f"{card}.suit == '{SUIT_WORDS[suit]}'"
        else:
            return None
        if tests.setdefault(test.partition(" ")[0], test) is not test:
            return None  # "two kings" is a count, or two ranks at once
    if len(tests) > 1 and "of" not in words and words[0] in RANK_WORDS.values():
        return None  # "three hearts" may be a count too
    if not tests:
        return "true" if words in (["card"], ["cards"]) else None
    return " and ".join(tests.values())


def _cards(text: str, card: str = "card") -> str | None:
    if exception := re.fullmatch(r"(.+) (?:but|except|other than) (.+)", text):
        usual = _cards(exception[1].replace("anything", "any card"), card)
        excepted = _cards(exception[2], card)
        return usual and excepted and _both(usual, f"not ({excepted})")
    kinds = [_one_kind(part, card) for part in re.split(" (?:or|and) ", text)]
    # In "a red seven or eight", the eight may or may not have to be red.
    if not all(kinds) or len({str(kind).count(" and ") for kind in kinds}) > 1:
        return None
    return kinds[0] if len(kinds) == 1 else "(" + " or ".join(map(str, kinds)) + ")"


def _both(*tests: str) -> str:
    return " and ".join(test for test in tests if test != "true") or "true"


def _laid(top: str, beneath: str = "any card") -> Trigger | None:
    upper, lower = _cards(top), _cards(beneath, "beneath")
    return Trigger(_both(upper, lower)) if upper and lower else None


def _in_a_row(number: str, kind: str) -> Trigger | None:
    length = _ORDINALS.get(number) or NUMBERS.get(number, 0)
    if length < 2:
        return None
    if same := re.fullmatch(r"(?:cards? )?of (?:a|one|the same) (kind|rank|suit|colou?r)", kind):
        what = {"kind": "rank", "color": "colour"}.get(same[1], same[1])
        return Trigger(f"streak(card.{what} == beneath.{what}) >= {length - 1}")
    test = _cards(kind)
    return Trigger(f"streak({test}) >= {length}") if test and test != "true" else None


def _change(what: str, target: str | None) -> Trigger | None:
    what = what.replace("color", "colour")
    test = _cards(target) if target else "true"
    return Trigger(_both(f"card.{what} != beneath.{what}", test)) if test else None


def _step(number: str | None, way: str) -> Trigger | None:
    if number and number not in NUMBERS:
        return None
    higher = way == "higher"
    if number:
        return Trigger(f"card.value == beneath.value {'+' if higher else '-'} {NUMBERS[number]}")
    return Trigger(f"card.value {'>' if higher else '<'} beneath.value")


def _sum(total: str) -> Trigger | None:
    if total == "a prime":
        return Trigger("prime(card.value + beneath.value)")
    return Trigger(f"card.value + beneath.value == {NUMBERS[total]}") if total in NUMBERS else None


def _left(number: str) -> Trigger | None:
    return Trigger(f"hand == {NUMBERS[number]}", "play-done") if number in NUMBERS else None


def _same(what: str) -> Trigger:
    what = what.replace("color", "colour")
    return Trigger(f"card.{what} == beneath.{what}")


_BENEATH = (
    r"(?: (?:than|as) the (?:card beneath|card below|last card|last|one before|previous card))?"
)
_A_CARD = r"(?:(?:a|the) card (?:is |has |of )?)?"
_SHAPES: list[tuple[str, Callable[..., Trigger | None]]] = [
    (rf"{_SOMEONE} draws?(?: a card)?|drawing(?: a card)?|a draw", lambda: Trigger("true", "draw")),
    (rf"{_SOMEONE} (?:is|are|gets?) penali[sz]ed|a penalty", lambda: Trigger("true", "penalty")),
    (r"(?:the|your|their) last card|going out", lambda: Trigger("hand == 0", "play-done")),
    (rf"(?:{_SOMEONE} ha(?:s|ve) |with )?(\w+) cards? left", _left),
    (rf"{_SOMEONE} ha(?:s|ve) (\w+) cards?", _left),
    (r"(?:the )?(suit|colou?r) changes(?: to (.+))?", _change),
    (r"a pair|pairs", lambda: _same("rank")),
    (rf"{_A_CARD}(?:the )?same (rank|suit|colou?r){_BENEATH}", _same),
    (rf"{_A_CARD}(?:(\w+) )?(higher|lower){_BENEATH}", _step),
    (
        r"(?:(?:the (?:top |last )?)?(?:two )?cards|a card and the (?:card|one) beneath) "
        r"(?:add up|sum|add) to (.+)",
        _sum,
    ),
    (r"(?:the |a |every )?(\w+) (.+) in a row", _in_a_row),
    (r"(?:the |a |every )?(\w+) (?:cards? )?in a row (of .+)", _in_a_row),
    (r"(\w+) (of a kind)", _in_a_row),
    (r"(.+?) (?:on top of|onto|on|after|follows?) (.+)", _laid),
    (r"(.+)", _laid),
]

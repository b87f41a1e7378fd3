"""Rules typed as a sentence. What is not wholly understood is refused, never guessed."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from referee.domain.cards import SUIT_SIGNS, SUIT_WORDS
from referee.domain.words import to_words
from referee.errors import RefereeError
from referee.rules.ruleset import Ruleset, make_rule
from referee.rules.schema import Rule
from referee.rules.triggers import NUMBERS, Trigger, parse_trigger
from referee.storage.files import straighten

LONGEST_SENTENCE = 300
EXAMPLES = '"on a king, say long live the king", "eights skip" or "hearts on a club: knock twice"'

Effect = dict[str, Any]

_PHRASE = "\x00"  # stands for a phrase in quotes, which may then hold any words
_WHO = {
    "everyone": "everyone", "everybody": "everyone", "every player": "everyone",
    "all players": "everyone",
    "next player": "next", "the next player": "next", "the dealer": "dealer",
    "everyone else": "others", "the others": "others",
}  # fmt: skip
_SUBJECT = rf"(?:({'|'.join(_WHO)}) |you |they |the player )?(?:must |ha(?:s|ve) to )?"
_ABOUT_THE_CARD = {
    "name": "{card.rank} of {card.suit}",
    "rank": "{card.rank}",
    "suit": "{card.suit}",
    "colour": "{card.colour}",
    "color": "{card.colour}",
}
# A phrase without quotes that holds one of these is probably a condition or a description.
_NOT_A_PHRASE = re.compile(
    r"\b(unless|except|if|when|whenever|otherwise|twice|times|or|then|and|but|backwards|nothing"
    r"|before|after|within|while|without|instead|aloud|loudly|quietly|softly|quickly|slowly"
    r"|suit|rank|value|players?|name|in an?|with an?|like an?)\b"
    r"|^(any|some|something|what|which|how|who|whose|its|their|your)\b"
    r"|^(an? \w+$|(the|an?) (new|next|previous|last|same|top|number|cards?|sum|total|word)\b)"
)


def parse_sentence(sentence: str) -> Rule:
    if len(sentence) > LONGEST_SENTENCE:
        raise RefereeError(
            f"That is over {LONGEST_SENTENCE} characters. Write it in a rule file instead."
        )
    text, quoted = _normalise(sentence)
    about = " ".join(sentence.split())
    readings = {repr(data): data for data in _readings(text, quoted)}
    if len(readings) != 1:
        problem = "can be read in two ways" if readings else "is not a rule that I understand"
        raise RefereeError(
            f"'{about}' {problem}. Try it like {EXAMPLES}, with any phrase in quotes, or write "
            "it in a rule file."
        )
    return make_rule({"about": about, **readings.popitem()[1]})


def name_for(sentence: str, ruleset: Ruleset) -> str:
    """An id for the sentence's rule that no active rule has."""
    stop_words = {"when", "a", "an", "the", "is", "are", "played", "say", "you", "if"}
    keywords = [word for word in to_words(sentence) if word not in stop_words]
    stem = "-".join(keywords[:4])[:40] or "house"
    names = (stem if n == 1 else f"{stem}-{n}" for n in range(1, len(ruleset.rules) + 2))
    return next(name for name in names if name not in ruleset.rules)


def _normalise(sentence: str) -> tuple[str, str]:
    """The sentence as bare words, and the phrase that was in quotes."""
    sentence = straighten(sentence).replace(_PHRASE, " ")
    for suit, sign in SUIT_SIGNS.items():
        sentence = re.sub(rf"(?<=\w){sign}", f" of {SUIT_WORDS[suit]}", sentence)
        sentence = sentence.replace(sign, SUIT_WORDS[suit])
    sentence = re.sub(r"\b(10|[2-9])'?s\b", lambda rank: f"{rank[1]} cards", sentence)
    quote = re.search(r"\"([^\"]+)\"|(?<!\w)'(.+)'(?!\w)", sentence)
    parts = [sentence[: quote.start()], sentence[quote.end() :]] if quote else [sentence]
    text = f" {_PHRASE} ".join(" ".join(to_words(part)) for part in parts).strip()
    return text, " ".join(to_words(quote[1] or quote[2])) if quote else ""


def _readings(text: str, quoted: str) -> Iterator[dict[str, Any]]:
    """The rule data for every way to split the text into a trigger and its effects."""
    words = text.split()
    for split in range(1, len(words)):
        head, tail = " ".join(words[:split]), " ".join(words[split:])
        halves = [(head, re.sub("^(then|means) ", "", tail))]
        if re.match("(when|whenever|if|on|for|after) ", tail):
            halves.append((tail, head))
        for condition, consequence in halves:
            if (trigger := parse_trigger(condition)) and (effect := _effects(consequence, quoted)):
                yield from _rule_data(trigger, effect)
    banned = re.fullmatch(
        r"(?:no|you (?:may not|cannot|cant|must not) play) (.+ on .+)"
        r"|(.+) (?:may not|cannot|cant|must not) (?:be played|go) (on .+)",
        text,
    )
    if banned and (trigger := parse_trigger(banned[1] or f"{banned[2]} {banned[3]}")):
        yield from _rule_data(trigger, {"refuse": True})


def _rule_data(trigger: Trigger, effect: Effect) -> Iterator[dict[str, Any]]:
    """Yields one rule, or nothing if the effect needs a play and the trigger is not one."""
    if trigger.on == "play" or not set(effect) - {"say", "knock", "slap", "who"}:
        window = {"window": [-2, 6]} if trigger.on == "penalty" else {}
        yield {
            "on": trigger.on,
            "when": "" if trigger.when == "true" else trigger.when,
            **window,
            **effect,
        }


def _effects(text: str, quoted: str) -> Effect | None:
    for joint in re.finditer(" (?:and then|and|then) ", text):
        first, rest = _effect(text[: joint.start()], quoted), _effects(text[joint.end() :], quoted)
        if first and rest and _can_combine(first, rest):
            return first | rest
    return _effect(text, quoted)


def _can_combine(first: Effect, second: Effect) -> bool:
    return not set(first) & set(second) and not {"who", "refuse"} & {*first, *second}


def _effect(text: str, quoted: str) -> Effect | None:
    for pattern, build in _EFFECTS:
        if match := re.fullmatch(pattern, text):
            effect = build(*match.groups())
            if effect and effect.get("say") == _PHRASE:
                effect["say"] = quoted
            return effect if effect and all(effect.values()) else None
    return None


def _duty(who: str | None, **duty: Any) -> Effect:
    return duty | ({"who": _WHO[who]} if who else {})


def _say(who: str | None, phrase: str) -> Effect | None:
    if part := re.fullmatch(
        r"(?:its|the|the cards) (name|rank|suit|colou?r)(?: of the card)?", phrase
    ):
        return _duty(who, say=_ABOUT_THE_CARD[part[1]])
    if phrase != _PHRASE and (_PHRASE in phrase or _NOT_A_PHRASE.search(phrase)):
        return None
    return _duty(who, say=phrase)


def _count(word: str | None) -> int:
    return NUMBERS.get(word, 0) if word else 1


_EFFECTS: list[tuple[str, Callable[..., Effect | None]]] = [
    (_SUBJECT + r"(?:say|shout)s? (.+)", _say),
    (
        _SUBJECT + r"knocks?(?: on the table)?(?: (\w+)(?: times?)?)?(?: on the table)?",
        lambda who, n: _duty(who, knock=_count(n)),
    ),
    (_SUBJECT + r"slaps?(?: the pile)?", lambda who: _duty(who, slap=1)),
    (
        r"skips?(?: the next player(?:s turn)?| a turn)?"
        r"|(?:the )?next player (?:is skipped|misses a turn)",
        lambda: {"skip": 1},
    ),
    (r"skips? (?:the next )?(\w+)(?: players?)?", lambda n: {"skip": _count(n)}),
    (
        r"(?:play |the direction )?reverses?(?: (?:the )?(?:direction|order|play)(?: of play)?)?"
        r"|changes? (?:the )?direction",
        lambda: {"reverse": True},
    ),
    (r"(?:you |the player )?(?:plays?|go(?:es)?) again", lambda: {"again": True}),
    (
        r"(?:makes? )?(?:the )?next player (?:must )?(?:draws?|takes?|picks? up) (\w+)(?: cards?)?",
        lambda n: {"draw": _count(n)},
    ),
    (r"(?:you )?(?:may )?calls? (?:a |the )?suit", lambda: {"call-suit": "player"}),
    (r"pass hands (?:to the )?(left|right)", lambda way: {"pass-hands": way}),
    (
        r"(?:everyone|everybody) (?:draws|takes) (\w+)(?: cards?)?",
        lambda n: {"who": "everyone", "gift": _count(n)},
    ),
    (
        r"(?:it )?(?:is|are) wild(?: and (?:you )?calls? (?:a |the )?suit)?",
        lambda: {"wild": True, "call-suit": "player"},
    ),
    (r"(?:it )?(?:is|are) (?:refused|forbidden|not allowed|illegal)", lambda: {"refuse": True}),
]

"""The meanings of the rules in effects.lark that give what is to be said, as a wording."""

import re

from referee.domain.words import to_words
from referee.rules.sentences.words import Word, typed
from referee.rules.situation import RANK_NAMES

RUNNING_TOTAL, RUNNING_COUNT = "memory('total')", "memory('count')"
_WHOLE_CARD = "{card.rank} of {card.suit}"
# Without quotes, these make the words a condition or a description, and no phrase.
_NOT_A_PHRASE = re.compile(
    "|".join(
        [
            # A condition, or a further thing to do
            r"\b(unless|except|if|when|whenever|otherwise|then|but|until|says?|must)\b",
            r"\b(before|after|while|within|without) (an?|the|you|it|\w+ing)\b",
            r"\b(each|every) (time|card|turn)\b",
            rf"\b(on|onto|for) (an?|any|each|every) ({'|'.join(RANK_NAMES)}|\w+ card)\b",
            r"\b(on|onto) (the |an? )?(red|black|spade|heart|diamond|club|jack|queen|king)s?\b",
            r" is$",
            # A way of saying it
            r"\b(instead|aloud|loud|loudly|quietly|softly|quickly|slowly|(in|with|like) an?)\b",
            r" (twice|times|backwards)$|\bas many\b",
            # A description of what to say
            r"\b(the|its|your|their|an?|cards|next|previous|last) "
            r"(suit|rank|value|number|colou?r|players?|persons?|name)\b",
            r"^(any|anything|some|something|nothing|which|whose|its \w+$|their|how (many|much))\b",
            r"^(what|who) (you|they|it|card|is next|goes next|played|the)\b",
            r"^your (?!majesty|highness|honou?r|grace|turn|go$|move)",
            r"^(an? \w+$|(the|an?) (new|next|previous|last|same|top|other|opposite|cards?|word)\b)",
        ]
    )
)
_NAMES = {
    "player": "player",
    "next": "next",
    "previous": "last_move.player",
    "left": "left",
    "right": "right",
    "dealer": "dealer",
}

CONSTANTS = {
    "the_whole_card": _WHOLE_CARD,
    "the_whole_card_beneath": _WHOLE_CARD.replace("card", "beneath"),
    "opposite_colour": "{'black' if card.colour == 'red' else 'red'}",
    "any_colour": "red/black",
    "any_rank": "/".join(RANK_NAMES),
    "own_name": "{player}",
    "the_direction": "{direction}",
    "running_total": f"{{{RUNNING_TOTAL}}}",
    "running_count": f"{{{RUNNING_COUNT}}}",
}


def is_a_description(text: str) -> bool:
    return bool(_NOT_A_PHRASE.search(text) or re.search(r"\b(total|suit|so far|each)\b", text))


def quote(word: Word) -> str | None:
    quoted = re.search(r"""["'].*""", word.typed, re.DOTALL)
    return " ".join(to_words(quoted[0])) or None if quoted else None


def phrase(*words: Word) -> str | None:
    text = " ".join(to_words(typed(words)))
    has_parts = any(word.text in ("and", "or") for word in words)
    return None if has_parts or _NOT_A_PHRASE.search(text) else text or None


def two_words(first: Word, second: Word) -> str | None:
    """As in "rock and roll". With more words, the rest may be something else to do."""
    parts = phrase(first), phrase(second)
    return f"{parts[0]} and {parts[1]}" if all(parts) else None


def alternatives(*wordings: str) -> str:
    return " | ".join(wordings)


word_list = alternatives


def joined(first: str, second: str) -> str:
    return f"{first} {second}"


def spoken_number(quantity: str) -> str:
    return f"{{{quantity}}}"


def feature_of(*parts: str | Word) -> str:
    """The card and the feature come in either order."""
    card = next(part for part in parts if isinstance(part, str))
    feature = next(part.text for part in parts if isinstance(part, Word))
    if feature.endswith("name"):
        return _WHOLE_CARD.replace("card", card)
    return f"{{{card}.{feature}}}"


def feature_of_the_card(feature: Word) -> str:
    return feature_of("card", feature)


def feature_of_the_card_beneath(feature: Word) -> str:
    return feature_of("beneath", feature)


def name_of(who: str) -> str | None:
    return f"{{{_NAMES[who]}}}" if who in _NAMES else None

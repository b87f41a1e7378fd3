"""The meanings of the rules in phrases.grammar that give what is to be said, as a wording."""

import re
from collections.abc import Sequence

from referee.domain.words import to_words
from referee.rules.sentences import descriptions, grammar, remembering
from referee.rules.sentences.cards import Kind
from referee.rules.sentences.readings import Reading
from referee.rules.sentences.words import NUMBERS, QUOTE, Token, Word, plain_words, typed
from referee.rules.situation import RANK_NAMES, SUIT_NAMES

DOUBTFUL = 20  # added to the cost of a phrase that may be something else
WITH_AN_AND = 10
LONGEST_LABEL = 4  # words
_WHOLE_CARD = "{card.rank} of {card.suit}"
_ONLY_EVER_SAID = ("last card", "last one", "last")
_JOINS_A_LIST = ("or", "nor", "and", "n", "the", "word", "words", "phrase")
_OPENS_A_DESCRIPTION = {"the", "its", "your", "ur", "yer", "their", "a", "an", "any", "how"}
_OPENS_A_REMARK = {
    "my",
    "that",
    "thats",
    "this",
    "it",
    "is",
    "whats",
    "there",
    "theres",
    "so",
    "oh",
}
_OPENS_A_COST = re.compile(
    r"(else|you|u|ur|youre|its|it|they|get|take|draw|pick|lose|miss|face|be|pay|have|go|do"
    r"|knock|slap|tap|skip|reverse|whatever|something|\w+ cards?)\b"
)
_A_NOISE = re.compile(
    r"(\w*(aa|ee|oo|yy|hh)\w?|woof|meow|quack|oink|ouch|ow|bang|ding|honk|yay"
    r"|(?P<echo>\w+) (?P=echo))\b"
)
_OPENS_A_GREETING = re.compile(r"(thank|thanks|hello|hi|yes|oh|i|sorry|good|all hail|well done)\b")
_PLAYERS = {
    "player": "player",
    "next": "next",
    "previous": "last_move.player",
    "last": "last_move.player",
    "left": "left",
    "right": "right",
    "dealer": "dealer",
}

CONSTANTS = {
    "the_whole_card": _WHOLE_CARD,
    "opposite_colour": "{'black' if card.colour == 'red' else 'red'}",
    "any_colour": "red/black",
    "any_rank": "/".join(RANK_NAMES),
    "any_number": "/".join(("one", *RANK_NAMES[1:10])),
    "any_suit": "/".join(form for suit in SUIT_NAMES for form in (suit, suit[:-1])),
    "any_name": "{names()}",
    "name_of_the_game": "mao",
    "own_name": "{player}",
    "previous_name": "{last_move.player}",
    "next_name": "{next}",
    "the_sum": "{card.value + beneath.value}",
    "the_product": "{card.value * beneath.value}",
    "own_value": "{card.value}",
    "next_rank": "{rank_of(card.value + 1)}",
    "the_direction": "{direction}",
    "running_total": f"{{{remembering.RUNNING_TOTAL}}}",
    "running_count": f"{{{remembering.RUNNING_COUNT}}}",
    "the_total": f"{{{remembering.SOME_TOTAL}}}",
}


def quote(word: Word) -> str | None:
    quoted = re.search(r"""["'].*""", word.tokens[-1].typed, re.DOTALL)
    return " ".join(to_words(quoted[0])) or None if quoted else None


def phrase(word: Word) -> str | Reading | None:
    text = " ".join(plain_words(word.tokens))
    if descriptions.is_a_saying(text):
        return text
    if descriptions.may_be_a_saying(text):
        return Reading(text, DOUBTFUL, _may_be_a_choice(text))
    if not text or descriptions.holds_part_of_a_rule(text):
        return None
    mended = (min(one.forms) if one.is_mended else one.plain for one in word.tokens if one.typed)
    if descriptions.may_describe(text) or descriptions.may_describe(" ".join(mended)):
        return Reading(text, DOUBTFUL, _may_describe(word.tokens))
    if descriptions.may_run_on(text):
        return Reading(text, DOUBTFUL, may_run_on(text))
    if not any("and" in token.forms for token in word.tokens[1:]):
        return Reading(text, int(descriptions.ends_in_a_subject(text)))
    # "Rock and roll" is a phrase, but "hello and wait" may end in something else to do.
    is_a_deed = word.tokens[-1].forms and not word.tokens[-1].is_mended
    return Reading(text, DOUBTFUL, may_run_on(text)) if is_a_deed else Reading(text, WITH_AN_AND)


def stock_phrase(*, tokens: Sequence[Token]) -> str:
    return re.sub("^(the|a|your) ", "", " ".join(plain_words(tokens)))


def one_word(word: Word) -> str | None:
    """Any one word can be banned."""
    words = plain_words(word.tokens)
    return words[0] if len(words) == 1 else None


def a_word_to_add(word: Word) -> str | None:
    """As in "add a very"."""
    words = plain_words(word.tokens)
    return words[1] if len(words) == 2 and words[0] in ("a", "an", "one") else None


def words_of_a_class(word: Word) -> str | None:
    words = plain_words(word.tokens)
    is_a_list = len(set(words)) > 1 and descriptions.is_a_list(" ".join(words))
    return alternatives(*words) if is_a_list else None


def banned_class(wording: str, *, tokens: Sequence[Token]) -> Reading:
    """ "No saying numbers" bans them all, but "no saying number" may ban that word."""
    words = plain_words(tokens)
    is_plain = len(words) > 1 or "".join(words).endswith("s")
    return Reading(wording, doubt="" if is_plain else _may_describe(tokens))


def the_number(word: Word) -> str:
    return word.text


def label(word: Word) -> str | None:
    """A few words that are no part of the game, such as "evil" or "the boss"."""
    words = plain_words(word.tokens)
    of_the_game = grammar.terminal("_OF_THE_GAME").first
    is_of_the_game = any(of_the_game & one.forms.keys() for one in word.tokens if not one.is_mended)
    is_a_circumstance = re.search(
        r"^(during|with|without|at|in|from|by|against|\w+days?|\w+ly$)\b", " ".join(words)
    )
    return None if is_of_the_game or is_a_circumstance or len(words) > LONGEST_LABEL else "label"


def noise(word: Word) -> str | Reading | None:
    """ "Go moo" asks for a sound, but "go outside" does not."""
    text = " ".join(plain_words(word.tokens))
    return phrase(word) if _A_NOISE.match(text) or _OPENS_A_GREETING.match(text) else None


def described(fact: str, *, tokens: Sequence[Token]) -> str | Reading | None:
    """ "The new suit" describes what to say, but "new suit" may be the words themselves."""
    words = plain_words(tokens)
    if not words or " ".join(words) in _ONLY_EVER_SAID:
        return None
    if len(words) <= 2:
        is_plain = words[0] in _OPENS_A_DESCRIPTION and not any(one.is_mended for one in tokens)
    else:
        is_plain = words[0] not in _OPENS_A_REMARK and words[:2] not in (
            ("its", "a"),
            ("its", "my"),
        )
    return fact if is_plain else Reading(fact, doubt=_may_describe(tokens))


def _may_describe(tokens: Sequence[Token]) -> str:
    return f"'{typed(tokens)}' may describe what to say, or may be the very words."


def _may_be_a_choice(text: str) -> str:
    return f"I cannot tell if '{text}' is one phrase or a choice of two."


def may_be_a_forfeit(text: str) -> str:
    return f"I cannot tell if '{text}' may be said instead, or is a forfeit for players to call."


def may_run_on(text: str) -> str:
    return f"I cannot tell where the words to say end in '{text}'."


def alternatives(*wordings: str) -> str:
    return " | ".join(wordings)


def courtesies(*words: Word) -> str:
    return alternatives(*(word.text for word in words))


def word_list(*wordings: str, tokens: Sequence[Token]) -> str | None:
    """Words that mean nothing elsewhere, such as "um", may be on a list."""
    if wordings[0].startswith(("is ", "are ")):
        return None  # as in "banned words are yes and no"
    listed = {*" ".join(wordings).split(), *_JOINS_A_LIST}
    return alternatives(*wordings) if listed.issuperset(plain_words(tokens)) else None


def longer_list(earlier: str, last: str, tokens: Sequence[Token]) -> str | Reading | None:
    """With no "or" before them, several words after a comma may be a remark on the rule."""
    listed = word_list(earlier, last, tokens=tokens)
    is_plain = " " not in last or any(word in ("or", "nor") for word in plain_words(tokens))
    if is_plain or not listed or any(QUOTE in token.forms for token in tokens):
        return listed
    return Reading(listed, doubt=f"'{last}' may be banned too, or may be only a remark.")


def banned_phrase(wording: str) -> str | Reading | None:
    """In "nobody may say sorry any more", the last words belong to the ban."""
    wording = re.sub(r" (any ?more|at all|ever|from now on|tonight|in this game)$", "", wording)
    if re.fullmatch(r"\w+ and \w+", wording):
        return Reading(wording, 1)  # it is more likely two words on a list
    if descriptions.may_be_a_circumstance(wording):
        return Reading(wording, DOUBTFUL, may_run_on(wording))
    return wording


def or_instead(first: str, second: str) -> str | Reading | None:
    """In "say hello or lose a turn", the rest is no phrase."""
    if descriptions.may_be_a_saying(whole := f"{first} or {second}"):
        return Reading(alternatives(first, second), doubt=_may_be_a_choice(whole))
    if second.split()[0] in grammar.terminal("GESTURE").first:
        return Reading(alternatives(first, second), doubt=may_be_a_forfeit(second))
    return None if _OPENS_A_COST.match(second) else alternatives(first, second)


def joined(first: str, second: str) -> str | None:
    """ "Seven plus the last card" is a sum, and not one thing after another."""
    is_a_sum = first.split()[-1] in (*NUMBERS, "more", "less") and "{" in second
    return None if is_a_sum else f"{first} {second}"


def spoken_number(quantity: str) -> str:
    return f"{{{quantity}}}"


def own_value_plus(number: int) -> str:
    return spoken_number(f"card.value + {number}")


def own_value_minus(number: int) -> str:
    return spoken_number(f"card.value - {number}")


def the_whole_of(card: str) -> str:
    return _WHOLE_CARD.replace("card", card)


def feature_of(*parts: str | Word) -> str:
    """The card and the feature come in either order."""
    card = next(part for part in parts if isinstance(part, str))
    feature = next(part.text for part in parts if isinstance(part, Word))
    return the_whole_of(card) if feature.endswith("name") else f"{{{card}.{feature}}}"


def feature_of_the_card(feature: Word) -> str:
    return feature_of("card", feature)


def feature_of_the_card_beneath(feature: Word) -> str | None:
    return None if feature.text.endswith("name") else feature_of("beneath", feature)


def expression_for(who: str) -> str | None:
    return _PLAYERS.get(who)


def name_of(who: str) -> str | None:
    return f"{{{_PLAYERS[who]}}}" if who in _PLAYERS else None


def total_of_a_kind(kind: Kind, *, tokens: Sequence[Token]) -> str | None:
    """ "The total of the cards" is that of the top two."""
    is_running = any(one.forms.keys() & {"all", "play", "far", "run"} for one in tokens)
    return f"{{{remembering.value_for('total', kind.test)}}}" if kind.tests or is_running else None

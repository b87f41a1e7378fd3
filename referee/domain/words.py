"""Words as the rulebook compares them, and wordings such as `[all] hail the king/queen`."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from rapidfuzz.distance import OSA

from referee.errors import RefereeError

Words = tuple[str, ...]

MOST_FORMS = 2000
SHORT_PHRASE = 5  # letters
_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()


def spell(number: int) -> str:
    if number < 0:
        return f"minus {spell(-number)}"
    if number < 20:
        return _UNITS[number]
    if number < 100:
        head, rest = _TENS[number // 10 - 2], number % 10
    elif number < 1000:
        head, rest = f"{_UNITS[number // 100]} hundred", number % 100
    else:
        head, rest = f"{spell(number // 1000)} thousand", number % 1000
    return f"{head} {spell(rest)}" if rest else head


def fold(text: str) -> str:
    """Lower case without accents, so that `ZOË` and `Zoe` compare equal."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def to_words(text: str) -> Words:
    text = fold(re.sub("['’‘`´]", "", text))
    text = re.sub(r"\b[0-9]{1,5}\b", lambda digits: spell(int(digits[0])), text)
    return tuple(re.findall(r"[^\W_]+", text))


@lru_cache(maxsize=4096)
def forms_of(wording: str) -> tuple[Words, ...]:
    """Every way to say a wording. The first is the plainest, and is the one announced."""
    forms: list[Words] = []
    for alternative in wording.split("|"):
        if not re.fullmatch(r"(?:[^\[\]]|\[[^\[\]]*\])*", alternative):
            raise RefereeError(
                f"The [brackets] in '{alternative.strip()}' do not pair up. Mend them."
            )
        partial_forms: list[Words] = [()]
        for piece in re.findall(r"\[[^\]]*\]|[^\s\[]+", alternative):
            if piece.startswith("["):
                choices = [(), *forms_of(piece[1:-1])]
            else:
                choices = [to_words(choice) for choice in piece.split("/")]
            if len(forms) + len(partial_forms) * len(choices) > MOST_FORMS:
                raise RefereeError(f"A wording has over {MOST_FORMS} forms. Give it fewer choices.")
            partial_forms = [form + choice for form in partial_forms for choice in choices]
        forms += partial_forms
    return tuple(form for form in dict.fromkeys(forms) if form)


def find_phrases(words: Sequence[str | None], forms: Sequence[Words]) -> Iterator[range]:
    """Where the forms occur, earliest first and longest first. None stands for a spent word."""
    longest_first = sorted((form for form in forms if form[0] in words), key=len, reverse=True)
    for start in range(len(words)):
        for form in longest_first:
            if tuple(words[start : start + len(form)]) == form:
                yield range(start, start + len(form))


def contains(words: Sequence[str | None], forms: Sequence[Words]) -> bool:
    return next(find_phrases(words, forms), None) is not None


def plural(count: int, noun: str) -> str:
    return f"{spell(count)} {noun}{'' if count == 1 else 's'}"


def nearly_holds(words: Words, form: Words) -> bool:
    """Whether the words hold the phrase with one typo at most. In a short phrase, with none."""
    phrase = " ".join(form)
    stretches = (" ".join(words[at : at + len(form)]) for at in range(len(words)))
    return any(OSA.distance(one, phrase) <= (len(phrase) > SHORT_PHRASE) for one in stretches)


def rule_id(text: str) -> str:
    return re.sub(r"[\s_–—]+", "-", text.strip().lower())


def printable(text: str) -> str:
    """Blanks out the control characters that a terminal would obey."""
    kept = (
        "\n\u200c\u200d"  # the two joiners are part of some emoji, and of Persian and Indic words
    )
    return "".join(letter if letter.isprintable() or letter in kept else " " for letter in text)

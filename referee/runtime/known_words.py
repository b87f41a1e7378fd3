"""Which words of a new rule the referee would be able to hear."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from referee.speech.recogniser import Recogniser


def known_words(load: Callable[[], "Recogniser"]) -> Callable[[str], bool]:
    """The recogniser is loaded for the first word, which in most typed games never comes."""
    recogniser = cache(load)

    def knows(word: str) -> bool:
        from referee.speech.recogniser import Spelling

        return Spelling(recogniser().knows, {}).of(word) is not None

    return knows

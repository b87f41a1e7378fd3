"""The words that start and end a pause: a rule's own, and the usual variations on them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from referee.domain.words import Words, find_phrases, forms_of

_ENDINGS = (
    "end/ending/close/closing [of] [the/my] PAUSE | PAUSE [is] over/ended/closed/done/finished"
)
_FILLERS = "ok okay right so and then well um now please everyone".split()
_POINT_OF_ORDER = ("point", "of", "order")
_ITS_OTHER_NAMES = "p of o | point of information/clarification"
_ITS_OTHER_ENDINGS = (
    "point taken | point of disorder | resume play | resume the game | play resumes"
)


class PauseWords(NamedTuple):
    starts: tuple[Words, ...]
    ends: tuple[Words, ...]
    everyday: tuple[Words, ...]  # those of them that count only if little else is said

    def places_in(self, words: Sequence[str | None]) -> Iterator[range]:
        """The earliest comes first, and then the longest."""
        spare = sum(word not in (None, *_FILLERS) for word in words)
        for place in find_phrases(words, (*self.ends, *self.starts)):
            if (
                tuple(words[place.start : place.stop]) not in self.everyday
                or spare <= len(place) + 1
            ):
                yield place


@lru_cache(maxsize=16)
def usual_ways(starts: tuple[Words, ...], ends: tuple[Words, ...]) -> PauseWords:
    """The rule's own forms come first."""
    own, everyday = starts + ends, forms_of(f"{_ITS_OTHER_NAMES} | {_ITS_OTHER_ENDINGS}")
    if _POINT_OF_ORDER in starts:
        starts, ends = starts + forms_of(_ITS_OTHER_NAMES), (*ends, ("end", "of", "point"))
        ends += forms_of(_ITS_OTHER_ENDINGS)
    for start in starts:
        ends += forms_of(_ENDINGS.replace("PAUSE", " ".join(start)))
    ends = tuple(dict.fromkeys(end for end in ends if end not in starts))
    return PauseWords(starts, ends, tuple(form for form in everyday if form not in own))

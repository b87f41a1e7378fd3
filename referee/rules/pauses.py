"""The words that start and end a pause: a rule's own, and the usual variations on them."""

from functools import lru_cache
from typing import NamedTuple

from referee.domain.words import Words, forms_of

_ENDINGS = (
    "end/ending/close/closing [of] [the/my] PAUSE | PAUSE [is] over/ended/closed/done/finished"
)
_POINT_OF_ORDER = ("point", "of", "order")
_ITS_OTHER_NAMES = "p of o | point of information/clarification"
_ITS_OTHER_ENDINGS = (
    "end of point | point taken | point of disorder | resume play | resume the game | play resumes"
)


class PauseWords(NamedTuple):
    starts: tuple[Words, ...]
    ends: tuple[Words, ...]


@lru_cache(maxsize=16)
def usual_ways(starts: tuple[Words, ...], ends: tuple[Words, ...]) -> PauseWords:
    """The rule's own forms come first."""
    if _POINT_OF_ORDER in starts:
        starts, ends = starts + forms_of(_ITS_OTHER_NAMES), ends + forms_of(_ITS_OTHER_ENDINGS)
    for start in starts:
        ends += forms_of(_ENDINGS.replace("PAUSE", " ".join(start)))
    return PauseWords(starts, tuple(dict.fromkeys(end for end in ends if end not in starts)))

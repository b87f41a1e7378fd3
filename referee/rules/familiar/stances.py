"""Parts what a sentence is about from whether that must, may or may not be done."""

import re
from collections.abc import Iterator
from enum import StrEnum


class Stance(StrEnum):
    MUST = "must"
    ONLY = "may only"
    MAY = "may"
    MAY_NOT = "may not"
    NEED_NOT = "need not"


_MODALS = ("NOT", "MUST", "MAY", "NEEDLESS", "ONLY", "FREELY")
_PUNISHED = "(MUST )?(PENALTY |DRAW (ONE )?)"
_OR_ELSE = f"(?P<act>.+?)(OR |ELSE ){_PUNISHED}"
_COSTS = (
    f"(IF )?(?P<act>.+?)(AND )?(?P<spared>NOT )?(GET )?{_PUNISHED}",
    f"(?P<spared>NOT )?{_PUNISHED}(IF )?(?P<act>.+)",
)
_IF_PUNISHED = {Stance.MUST: Stance.MAY_NOT, Stance.MAY_NOT: Stance.MUST}
_IF_SPARED = {Stance.MUST: Stance.MAY, Stance.MAY_NOT: Stance.NEED_NOT}


def stances_in(terms: str) -> Iterator[tuple[Stance, str]]:
    """Each way to part the terms: as they stand, and then with a penalty as what follows."""
    if re.search("SAY (NOT|MUST|MAY) (?!$)", terms):  # these are words to be said
        return
    yield from _plainly(terms)
    if found := re.fullmatch(_OR_ELSE, terms):
        yield from _plainly(found["act"])
    for found in filter(None, (re.fullmatch(frame, terms) for frame in _COSTS)):
        outcomes = _IF_SPARED if found["spared"] else _IF_PUNISHED
        yield from ((outcomes[one], act) for one, act in _plainly(found["act"]) if one in outcomes)


def _plainly(terms: str) -> Iterator[tuple[Stance, str]]:
    modals = [term for term in terms.split() if term in _MODALS]
    act = "".join(f"{term} " for term in terms.split() if term not in _MODALS)
    match modals.count("NOT") + modals.count("NEEDLESS"), "ONLY" in modals:
        case negations, _ if "FREELY" in modals:
            yield from [(Stance.MAY, act)] * (not negations)
        case 0, True:
            yield Stance.ONLY, act
        case 0, False:
            yield Stance.MAY if "MAY" in modals and "MUST" not in modals else Stance.MUST, act
        case 1, False:
            yield Stance.NEED_NOT if "NEEDLESS" in modals else Stance.MAY_NOT, act

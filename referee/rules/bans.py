"""Whether some words break a ban."""

from collections.abc import Sequence

from referee.domain.words import Words, contains, find_phrases
from referee.rules.ruleset import ActiveClause
from referee.rules.situation import Situation


def breaks(ban: ActiveClause, words: Sequence[str | None], situation: Situation) -> bool:
    """Whether the words break the ban. None stands for a word that a duty has spent."""
    does = ban.does
    if does.forbid_all_but:
        return any(without(words, ban.forms(does.forbid_all_but, situation)))
    forbidden, exceptions = ban.forms(does.forbid, situation), ban.forms(does.unless, situation)
    if not does.opening_after:
        return contains(without(words, exceptions), forbidden)
    fillers = ban.forms(does.opening_after, situation)
    rest = [word for word in words if word]
    while length := _prefix_length(rest, fillers):
        rest = rest[length:]
    return bool(_prefix_length(rest, forbidden)) and not _prefix_length(rest, exceptions)


def without(words: Sequence[str | None], forms: Sequence[Words]) -> list[str | None]:
    """The words, with None in place of each one that belongs to one of the forms."""
    struck = {index for place in find_phrases(words, forms) for index in place}
    return [None if index in struck else word for index, word in enumerate(words)]


def _prefix_length(words: Sequence[str], forms: Sequence[Words]) -> int:
    """The length of the form with which the words begin, or 0."""
    place = next(find_phrases(words, forms), None)
    return len(place) if place and place.start == 0 else 0

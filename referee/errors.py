"""The one error that the referee raises for bad input or a missing device."""

from collections.abc import Iterable

from rapidfuzz import fuzz, process


class RefereeError(Exception):
    """A problem that the user can fix. The message names the cause and the remedy."""


def did_you_mean(word: str, choices: Iterable[str], most: int = 24) -> str:
    """A remedy for an unknown word: its nearest spelling, or else a list of the choices."""
    known = list(choices)
    if nearest := process.extractOne(word, known, scorer=fuzz.ratio, score_cutoff=65):
        return f"Did you mean '{nearest[0]}'?"
    return f"Use one of: {', '.join(known[:most])}{', ...' if len(known) > most else ''}."

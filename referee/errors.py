"""The one error that the referee raises for bad input or a missing device."""

from collections.abc import Iterable


class RefereeError(Exception):
    """A problem that the user can fix. The message names the cause and the remedy."""

    def __init__(self, message: str, at_terminal: str = "") -> None:
        """Flags and commands go in `at_terminal`, which the console leaves out."""
        super().__init__(f"{message} {at_terminal}".strip())
        self.message = message


def did_you_mean(word: str, choices: Iterable[str], most: int = 24) -> str:
    """A remedy for an unknown word: its nearest spelling, or else a list of the choices."""
    from rapidfuzz import fuzz, process  # late, so that an error can be told if it cannot load

    known = list(choices)
    if nearest := process.extractOne(word, known, scorer=fuzz.ratio, score_cutoff=65):
        return f"Did you mean '{nearest[0]}'?"
    return f"Use one of: {', '.join(known[:most])}{', ...' if len(known) > most else ''}."

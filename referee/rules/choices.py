"""The ways to name a rank or a player, when a rule asks for a choice."""

from collections.abc import Sequence

from referee.domain.words import Words, spell, to_words
from referee.rules.situation import RANK_NAMES


def options(kind: str, seats: Sequence[str]) -> dict[Words, str]:
    """Each way to say a choice, and the value that the table then remembers."""
    if kind == "rank":
        endings = {rank: ("", "es" if rank == "six" else "s") for rank in RANK_NAMES}
        return {(rank + ending,): rank for rank in RANK_NAMES for ending in endings[rank]}
    by_name = {words: name for name in seats if (words := to_words(name))}
    return by_name | {("seat", spell(seat)): name for seat, name in enumerate(seats, 1)}

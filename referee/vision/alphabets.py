"""The letters that decks print for the ace and the court cards, and which rank each stands for."""

from collections import defaultdict
from collections.abc import Mapping

LETTERED_RANKS = ("A", "J", "Q", "K")
# The Russian ace, jack and king have the shapes of T, B and K, so they are read as those.
ALPHABETS = {
    "English": ("A", "J", "Q", "K"),
    "German": ("A", "B", "D", "K"),
    "French": ("1", "V", "D", "R"),
    "Dutch": ("A", "B", "V", "H"),
    "Russian": ("T", "B", "Д", "K"),
    "Swedish": ("E", "Kn", "D", "K"),
    "Polish": ("A", "W", "D", "K"),
}
# The share of tables that have each. Judged, from the countries in which they are sold.
SHARES = dict(zip(ALPHABETS, (0.62, 0.15, 0.1, 0.015, 0.07, 0.02, 0.025), strict=True))
# A second deck may be mixed in whose letters have yet to show. So a letter's other meaning keeps
# these odds until so many letters have been played, and loses them slowly. Judged.
LEAST_DOUBT, SOON_SHOWN = 0.1, 6
NUMBERS = tuple(str(number) for number in range(2, 11))
LETTERS = tuple(dict.fromkeys(letter for letters in ALPHABETS.values() for letter in letters))


def meanings(seen: Mapping[str, int]) -> dict[str, dict[str, float]]:
    """For each letter, the odds of each rank, at a table where these letters have been played.

    A V is a jack in France and a queen in the Netherlands. An R or an H tells which deck it is.
    """
    return {letter: _meaning(letter, seen) for letter in LETTERS}


def _meaning(letter: str, seen: Mapping[str, int]) -> dict[str, float]:
    weights = defaultdict[str, float](float)
    for name, letters in ALPHABETS.items():
        if letter in letters:
            clues = sum(seen.get(other, 0) for other in letters if other != letter)
            weights[LETTERED_RANKS[letters.index(letter)]] += SHARES[name] + clues
    total = sum(weights.values())
    floor = total * LEAST_DOUBT / max(1, total / SOON_SHOWN)
    floored = {rank: max(weight, floor) for rank, weight in weights.items()}
    return {rank: weight / sum(floored.values()) for rank, weight in floored.items()}

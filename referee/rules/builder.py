"""The triggers and effects that a winner can tap together. Each pair makes a sentence."""

from typing import Any

PHRASE = "…"  # stands for the author's own words

_RANKS = (
    "an ace,a two,a three,a four,a five,a six,a seven,an eight,a nine,a ten,a jack,a queen,a king"
)
_SUITS = "a heart,a diamond,a club,a spade"
_KINDS = "a red card,a black card,a picture card,an even card,an odd card"
_ON_A_CARD = {
    **{card: f"when {card} is played" for card in f"{_RANKS},{_SUITS},{_KINDS}".split(",")},
    "the same number twice": "when a card has the same number as the one beneath",
    "a change of suit": "when the suit changes",
    "one higher": "when a card is one higher than the card beneath",
    "three of a suit in a row": "when the third card in a row of one suit is played",
}
_OTHER_MOMENTS = {"down to two cards": "when you are down to two cards", "a draw": "when you draw"}
_ANY_TIME = {
    "say something": f'say "{PHRASE}"',
    "everyone says something": f'everyone says "{PHRASE}"',
    "knock": "knock",
    "knock twice": "knock twice",
    "slap the pile": "slap the pile",
}
_WITH_A_CARD = {
    "the next player says something": f'the next player says "{PHRASE}"',
    "name its suit": "say its suit",
    "skip a player": "skip the next player",
    "reverse": "reverse",
    "go again": "play again",
    "the next player draws two": "the next player draws two",
    "everyone draws one": "everyone draws one",
    "pass hands left": "pass hands left",
}


def parts() -> dict[str, Any]:
    """An effect that needs a card goes only with a trigger that has one."""
    return {
        "triggers": [*_listed(_ON_A_CARD, card=True), *_listed(_OTHER_MOMENTS, card=False)],
        "effects": [*_listed(_ANY_TIME, card=False), *_listed(_WITH_A_CARD, card=True)],
    }


def _listed(wordings: dict[str, str], card: bool) -> list[dict[str, Any]]:
    return [{"label": label, "words": words, "card": card} for label, words in wordings.items()]

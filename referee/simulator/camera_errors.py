"""One mistake of the camera, made at each place in a game where it could be made."""

import random
from collections.abc import Iterator
from dataclasses import replace

from referee.domain.cards import DECK, Card
from referee.domain.observations import Hovered, Landed, Lifted, Observation, Reached, Sighting
from referee.vision.no_move import HIDDEN_AND_UNCHANGED

Trial = list[Observation]


def missed_plays(seen: Trial) -> Iterator[Trial]:
    """As if the card had slipped by: the camera next finds it under another, or gone again."""
    for place, play in _plays(seen):
        later = seen[place + 1 :]
        after = next((one for one in later if isinstance(one, Landed | Lifted)), None)
        yield [_after_missing(play, one, after) for one in seen if one is not play]


def _after_missing(play: Landed, one: Observation, after: Sighting | None) -> Observation:
    """The old top card no longer shows, whatever else the camera fails to see."""
    if not isinstance(one, Sighting) or not play.at < one.at <= (after.at if after else one.at):
        return one
    if isinstance(one, Lifted):
        return Hovered(one.at, no_move=HIDDEN_AND_UNCHANGED, hidden=one.at - play.at)
    one = replace(one, hidden=one.at - play.at)
    return replace(one, beneath=play.beneath) if isinstance(one, Landed) else one


def missed_draws(seen: Trial) -> Iterator[Trial]:
    for draw in (one for one in seen if isinstance(one, Reached)):
        yield [one for one in seen if one is not draw]


def misread_cards(seen: Trial, sure: bool, rng: random.Random) -> Iterator[Trial]:
    """The rank or the suit is wrong. It is `sure` only if both indices and two frames all agree."""
    for _, play in _plays(seen):
        true = play.cards[-1]
        wrong = rng.choice(
            [card for card in DECK if (card.rank == true.rank) != (card.suit == true.suit)] or DECK
        )
        yield [_misread(one, play, true, wrong, sure) for one in seen]


def _plays(seen: Trial) -> list[tuple[int, Landed]]:
    return [
        (place, one) for place, one in enumerate(seen) if isinstance(one, Landed) and one.beneath
    ]


def _misread(one: Observation, play: Landed, true: Card, wrong: Card, sure: bool) -> Observation:
    if one is play:
        return replace(play, odds=({wrong: 1.0 if sure else 0.7},))
    return (
        replace(one, beneath=wrong)
        if isinstance(one, Landed) and one.beneath is true and one.at > play.at
        else one
    )

"""Injects one camera error into a game's observations, at each place where it could occur."""

import random
from collections.abc import Iterator
from dataclasses import replace

from referee.domain.cards import DECK, Card
from referee.domain.observations import Hovered, Landed, Lifted, Observation, Reached, Sighting

Trial = list[Observation]


def missed_plays(seen: Trial) -> Iterator[Trial]:
    """Drops each play in turn. The camera next finds that card covered, or taken back."""
    for index, play in _plays(seen):
        later = seen[index + 1 :]
        after = next((one for one in later if isinstance(one, Landed | Lifted)), None)
        yield [_after_missing(play, one, after) for one in seen if one is not play]


def _after_missing(play: Landed, one: Observation, after: Sighting | None) -> Observation:
    """Adjusts sightings up to `after`: the old top card is hidden, though no play was seen."""
    if not isinstance(one, Sighting) or not play.at < one.at <= (after.at if after else one.at):
        return one
    if isinstance(one, Lifted):
        return Hovered(one.at, no_move=1, hidden=one.at - play.at)
    one = replace(one, hidden=one.at - play.at)
    return replace(one, beneath=play.beneath) if isinstance(one, Landed) else one


def missed_draws(seen: Trial) -> Iterator[Trial]:
    for draw in (one for one in seen if isinstance(one, Reached)):
        yield [one for one in seen if one is not draw]


def misread_cards(seen: Trial, sure: bool, rng: random.Random) -> Iterator[Trial]:
    """Gives each play in turn a wrong rank or suit. With `sure`, at full confidence."""
    for _, play in _plays(seen):
        true = play.cards[-1]
        similar = [card for card in DECK if (card.rank == true.rank) != (card.suit == true.suit)]
        wrong = rng.choice(similar or DECK)
        yield [_misread(one, play, true, wrong, sure) for one in seen]


def _plays(seen: Trial) -> list[tuple[int, Landed]]:
    return [(n, one) for n, one in enumerate(seen) if isinstance(one, Landed) and one.beneath]


def _misread(one: Observation, play: Landed, true: Card, wrong: Card, sure: bool) -> Observation:
    if one is play:
        return replace(play, odds=({wrong: 1.0 if sure else 0.7},))
    if isinstance(one, Landed) and one.beneath is true and one.at > play.at:
        return replace(one, beneath=wrong)
    return one

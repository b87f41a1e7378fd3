"""Gathers the signs of a change at the pile, and asks the fitted odds what it was."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from referee.domain.captures import Image
from referee.vision.faces import SPAN
from referee.vision.odds import Odds, PileSigns
from referee.vision.paths import CardPath
from referee.vision.pile import Pile, PileCard
from referee.vision.pile_hands import PileHands

TOGETHER = 0.2  # seconds within which cards were laid as one play
LONGEST_APART = 2  # seconds between two cards, beyond which the odds were fitted on no difference
# Probabilities from which a change is reported. The interpreter weighs what doubt is left.
MAYBE, EVEN = 0.1, 0.5
LAID_BEFORE, LAID_TOGETHER = 0.25, 0.8  # the same, for a card beneath the one that was let go


@dataclass(frozen=True)
class Arrival:
    """A card that may have been laid."""

    card: PileCard
    probability: float
    came: CardPath


@dataclass(frozen=True)
class Weighing:
    """Holds for one frame."""

    pile: Pile
    hands: PileHands
    detail: Image
    odds: Odds
    knows_the_size: bool  # of a card, since a whole one has been measured

    def signs(self, card: PileCard, came: CardPath, went: CardPath) -> PileSigns:
        oversize = math.log(card.span / SPAN / self.hands.card_width)
        return replace(
            _with_paths(self.pile.signs_of(card, self.detail), came, went),
            oversize=oversize * self.knows_the_size,
            looseness=self.hands.looseness(card.centre),
            nearness=self.hands.nearness(card.centre),
            was_let_go=any(landmark.free_for >= 0 for landmark in card.landmarks),
        )

    def unread_signs(self, is_gone: bool, came: CardPath, went: CardPath) -> PileSigns:
        """For a top card that has gone or been covered, with no other read in its place."""
        top = self.pile.layers[-1]
        signs = PileSigns(
            is_as_before=is_gone,
            pile_is_unmoved=self.pile.shows_in(self.detail),
            top_is_unchanged=top.correlation(self.detail, top.detail),
        )
        return _with_paths(signs, came, went)

    def laid_under(self, top: PileCard, others: Iterable[PileCard]) -> tuple[list[Arrival], float]:
        """The cards that were laid with `top` or just before it, the lowest first.

        Also the probability of the likeliest earlier card that is left out.
        """
        laid, dismissed = list[Arrival](), 0.0
        for card in others:
            card.arrived = min(card.arrived, top.arrived)
            is_earlier = top.arrived - card.arrived >= TOGETHER
            is_the_top_again = card.card == top.card and not is_earlier
            if is_the_top_again or any(card.is_like(one.card) for one in laid):
                continue
            came = self.hands.arrival(card.centre, card.arrived)
            went = self.hands.departure(card.centre, max(one.seen_at for one in card.landmarks))
            signs = replace(
                self.signs(card, came, went),
                is_beneath_another=True,
                is_like_the_second=card.card == top.card,
                came_apart=min(LONGEST_APART, top.arrived - card.arrived),
            )
            probability = self.odds("laid", signs, card.arrived, card.card)
            # A hand may stay on a card while the next is laid on it, or hold one over the pile.
            is_touched = signs.still_shows and self.hands.is_over(card.centre)
            is_covered = signs.covered > EVEN and abs(card.centre - top.centre) < top.span
            is_held = is_touched and not (is_earlier and is_covered)
            if probability > (LAID_BEFORE if is_earlier else LAID_TOGETHER) and not is_held:
                laid.append(Arrival(card, probability, came))
            elif is_earlier:
                dismissed = max(dismissed, probability)
        return sorted(laid, key=lambda one: one.card.arrived), dismissed


def _with_paths(signs: PileSigns, came: CardPath, went: CardPath) -> PileSigns:
    return replace(
        signs, came=came.strength, came_from=came.reach, went=went.strength, went_to=went.reach
    )

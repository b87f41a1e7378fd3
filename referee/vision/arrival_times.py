"""Looks back through the zone's last few seconds for when a card came, and whether it stayed.

These go by the card's middle. An index is no proof: one may pass for another on a squared pile.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.domain.captures import Image
from referee.vision.pile import PileCard

# Correlations, judged from how much of a card's middle fingers and shadows leave.
FIRST_SHOWS, BEYOND_THE_OLD = 0.35, 0.25  # of a card that shows between fingers
STILL_SHOWS = 0.85  # of a card on which nothing has been laid
SHOWS_AGAIN = 0.6  # of the old pile, once a card that hid it has been taken away


@dataclass(frozen=True)
class ArrivalTimes:
    history: Sequence[tuple[float, Image]]  # the zone's detail, the oldest first
    before: Image  # the pile without its new cards
    unchanged_at: float  # when it last looked so

    def first_showed(self, card: PileCard) -> float:
        """Its middle may show between fingers before an index does."""
        least = max(FIRST_SHOWS, card.correlation(card.detail, self.before) + BEYOND_THE_OLD)
        times = [
            at
            for at, detail in self.history
            if at >= self.unchanged_at and card.correlation(card.detail, detail) > least
        ]
        return min([card.arrived, *times])

    def correct(self, top: PileCard, earlier: Sequence[PileCard]) -> None:
        """Puts the cards' times forward, where an index seemed to show before its card did."""
        # Unless its pips showed, an earlier card's picture may be one of the top card.
        plain = (one for one in earlier if one.face and one.face.is_confirmed)
        pictures = [one.detail_when_read for one in plain if not one.is_like(top)]
        top.arrived = self.came_on_top(top, of=pictures)
        for one in earlier:
            one.arrived = self.came_on_top(one)

    def came_on_top(self, card: PileCard, of: Sequence[Image] = ()) -> float:
        """Not while the old pile, or one of those pictures, still showed in its place."""
        arrived, others = card.arrived, [self.before, *of]
        for at, detail in (one for one in self.history if one[0] >= card.arrived):
            rival = max(card.correlation(other, detail) for other in others)
            if card.correlation(card.detail, detail) > max(FIRST_SHOWS, rival):
                break
            if rival > STILL_SHOWS:
                arrived = at
        return arrived

    def was_taken_away(self, card: PileCard, until: float) -> bool:
        """Whether the old pile showed in its place again."""
        last_seen = max(landmark.seen_at for landmark in card.landmarks)
        return any(
            card.correlation(self.before, detail)
            > max(SHOWS_AGAIN, card.correlation(card.detail_when_read, detail))
            for at, detail in self.history
            if last_seen < at < until
        )

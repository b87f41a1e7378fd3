"""Reads the cards that the pending landmarks belong to: the topmost, and any that came under it."""

from dataclasses import dataclass, replace

from referee.domain.captures import Image
from referee.vision.faces import Face
from referee.vision.landmarks import Landmark, LandmarkFinder
from referee.vision.pending import PendingLandmarks
from referee.vision.pile import Pile
from referee.vision.reader import CardReader
from referee.vision.weighing import EVEN

IN_TURN = 0.35  # seconds between two cards, beyond the usual delay in reading one
READ_AGAIN_IN = 0.45  # seconds from a card's leaving the hand to its being read where it lies


@dataclass(frozen=True)
class NewCards:
    """Holds for one frame."""

    reader: CardReader
    pending: PendingLandmarks
    picture: Image

    def look_for_one_squared_on(self, top: Face, finder: LandmarkFinder) -> None:
        """On a squared pile, a new card's indices may pass for the old ones. Its face cannot.

        If another face shows in the top card's place, that card's indices are made pending.
        """
        if self.pending.legible:
            return
        picture, since = self.picture.copy(), finder.still_since
        indices = self.reader.index_reader.read(picture, [one.detection for one in top.indices])
        for face in self.reader.faces(picture, indices):
            if face.pips.max() > EVEN and not face.is_like(top):
                for index in face.indices:
                    self.pending.add(
                        Landmark(index, picture, finder.detail, since, since, finder.now)
                    )

    def showing(self) -> list[Face]:
        return self.reader.faces(self.picture, self.pending.visible_indices)

    def topmost(self, faces: list[Face], pile: Pile, now: float) -> Face | None:
        """Never a card that came well before a new one, which is above it or soon to be."""
        arrivals = self.pending.arrivals(seen_since=now - READ_AGAIN_IN)
        latest = max((at for card, at in arrivals.items() if card not in pile.cards), default=0)
        last = (face for face in faces if arrivals.get(face.card, latest) > latest - IN_TURN)
        return max(last, key=pile.chance_on_top, default=None)

    def beneath(self, top: Face, showing: list[Face], pile: Pile) -> list[Face]:
        """The other new cards, the surest first. Each is read as it lay before the top came."""
        read, tops = [], (top.card, pile.top and pile.top.card)
        for face in (*showing, *self.reader.faces(self.picture, self.pending.covered_indices)):
            own = (one for one in self.pending.landmarks if face.owns(one.index))
            landmark = max(own, key=lambda one: one.since)
            for then in self.reader.faces(landmark.picture, face.indices):
                # A smeared index at the pile's edge takes its name from the face that shows.
                is_a_top = then.card in tops and then.corners @ then.odds < EVEN
                if then.is_legible and not is_a_top:
                    read.append(replace(face, odds=then.odds, pips=then.pips))
        return sorted(read, key=lambda one: -one.confidence)

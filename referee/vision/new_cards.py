"""Reads the cards that the pending landmarks belong to: the topmost, and any that came under it."""

from dataclasses import dataclass, replace

from referee.domain.captures import Image
from referee.domain.cards import Card
from referee.vision.faces import CLEAR_SCORE, Face, pair_up
from referee.vision.indices import Index
from referee.vision.landmarks import Landmark, LandmarkFinder
from referee.vision.pending import PendingLandmarks
from referee.vision.pile import Pile, PileCard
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

    def look_for_one_squared_on(self, pile: Pile, finder: LandmarkFinder) -> None:
        """On a squared pile, a new card's indices may pass for the old ones. Its face cannot.

        If another face shows in the top card's place, that card's indices are made pending.
        """
        top = pile.top and pile.top.face
        if not top or self.pending.legible or pile.top_has_gone(finder.detail):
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

    def beneath(self, top: PileCard, showing: list[Face], pile: Pile) -> list[Face]:
        """The other new cards, the surest first. Each is read as it lay before the top came."""
        cards = [(face.indices, face.covered) for face in showing]
        cards += [(indices, 1.0) for indices in _by_card(self.pending.covered_indices)]
        read, tops = [], (top.card, pile.top and pile.top.card)
        for indices, covered in cards:
            own = (one for one in self.pending.landmarks if any(one.index is i for i in indices))
            last = max(own, key=lambda one: one.since)
            if not any(map(_may_be_an_index, indices)) or top.bears(last):
                continue
            for then in self.reader.faces(last.picture, indices):
                # A smeared index at the pile's edge takes its name from the face that shows.
                is_a_top = then.card in tops and then.corners @ then.odds < EVEN
                if then.is_legible and not is_a_top:
                    read.append(replace(then, covered=covered))
        return sorted(read, key=lambda one: -one.confidence)


def _may_be_an_index(index: Index) -> bool:
    """One that is smeared past reading is still plain to the finder, and its face may name it."""
    return index.is_an_index > EVEN or index.detection.score > CLEAR_SCORE


def _by_card(indices: list[Index]) -> list[tuple[Index, ...]]:
    """The best one or two for each card. An unsteady hand gives many readings of one."""
    best_first = [face.indices for face in pair_up(indices)]
    lone = [one for one in indices if not any(one is own for pair in best_first for own in pair)]
    best_first += [(one,) for one in sorted(lone, key=lambda one: -one.confidence)]
    named: dict[tuple[Card, str], tuple[Index, ...]] = {}
    for own in best_first:
        surest = max(own, key=lambda one: one.confidence)
        named.setdefault((surest.card, surest.letter), own)
    return list(named.values())

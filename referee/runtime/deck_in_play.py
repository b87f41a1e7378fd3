"""Learns the table's deck from what the players confirm, and never from the referee's own guess.

A correction confirms a card whole. Otherwise, a card that was laid, left and played on confirms
only the part by which it matched, and only if the camera read that part so too:

    the pile, from the bottom   what it confirms
    8H (sure), 8S or 6S?, 4S    the second card's 8, since the players let it stand on an eight
    8H (sure), 8H or 6H?, 4H    its heart, and nothing of its rank
    8H or 6H?, 8S or 6S?, 4S    nothing, since both may be misread alike
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from referee.domain import events
from referee.domain.captures import Image
from referee.domain.cards import Card
from referee.domain.observations import SURE_OF_A_CARD, Landed, Observation
from referee.engine.corrections import Gap
from referee.errors import RefereeError
from referee.game.records import Entry, RoundBegan
from referee.game.round_log import RoundLog
from referee.game.session import Session
from referee.vision.card_odds import CARDS, conflict
from referee.vision.faces import Face
from referee.vision.learned_deck import Example, LearnedDeck
from referee.vision.reader import CardReader
from referee.vision.tracker import PileTracker
from referee.vision.weighing import EVEN

PLAIN = 0.95  # the odds of a card by its corners, for it to vouch for its neighbour with no pips
REMEMBERED_CARDS = 400  # more than a round has
# After any of these, the next card may not lie on the one before it.
_BREAKS = events.Flip | events.TakeBack | events.SetTop | events.Stands | Gap
_CHANGES_THE_PILE = events.Play | events.CorrectCard | events.Undo | events.Retract


@dataclass(frozen=True)
class SeenCard:
    """What the camera saw of one card when it landed."""

    face: Face
    patches: Sequence[Image]  # of its indices

    def is_plainly(self, card: Card) -> bool:
        face = self.face
        return face.card == card and (
            face.confidence > SURE_OF_A_CARD or face.corners.max() > PLAIN
        )

    def may_be(self, card: Card) -> bool:
        """If its pips deny a correction, that was of a later card which the camera missed."""
        return conflict(np.array([one == card for one in CARDS]), self.face.pips) < EVEN


class DeckInPlay:
    def __init__(self, session: Session, reader: CardReader) -> None:
        self._session, self._reader = session, reader
        self._settled = self._saved = self._reader.learned
        self._file: Path | None = None
        self._seen: dict[float, SeenCard] = {}  # by the time of each landing
        self._confirmed: dict[int, list[Example]] = {}  # by the number of the round

    def load(self, file: Path, may_save: bool) -> None:
        """A file that cannot be read is left as it is, and the game goes on without it."""
        try:
            self._reader.learned = self._settled = self._saved = LearnedDeck.load(file)
        except RefereeError as error:
            self._session.notify(str(error))
        else:
            self._file = file if may_save else None

    def save(self) -> None:
        if self._file and self._reader.learned != self._saved:
            try:
                self._reader.learned.save(self._file)
                self._saved = self._reader.learned
            except RefereeError as error:
                self._session.notify(str(error))

    def note(self, sightings: Sequence[Observation], tracker: PileTracker | None) -> None:
        """Keeps the top card's indices, if it has landed by itself in the latest frame."""
        landings = [seen for seen in sightings if isinstance(seen, Landed)]
        if not (landings and len(landings[-1].odds) == 1 and tracker and tracker.top):
            return
        if patches := tracker.top_patches():
            self._seen[landings[-1].at] = SeenCard(tracker.top, patches)
            self._seen = dict(list(self._seen.items())[-REMEMBERED_CARDS:])

    def __call__(self, entry: Entry) -> None:
        if isinstance(entry, _CHANGES_THE_PILE):
            self._learn()
        elif isinstance(entry, RoundBegan):
            self.save()

    def _learn(self) -> None:
        """Learns afresh from the round as it now stands, so that an undo is unlearned too."""
        log = self._session.evening.log
        self._confirmed[log.number] = [
            Example(patch, name)
            for at, name in confirmed_in(log, self._seen)
            for patch in self._seen[at].patches
        ]
        # An undo reaches back no further than the round before, so older lessons need no record.
        for number in [number for number in self._confirmed if number < log.number - 1]:
            self._settled = self._settled.with_examples(self._confirmed.pop(number))
        recent = chain.from_iterable(self._confirmed.values())
        self._reader.learned = self._settled.with_examples(recent)


def confirmed_in(log: RoundLog, seen: Mapping[float, SeenCard]) -> Iterator[tuple[float, str]]:
    """Each rank or suit that is confirmed, with the time at which its card landed."""
    corrected = _corrected_by_the_table(log)

    def is_known(at: float, card: Card) -> bool:
        if at not in seen:
            return at in corrected
        return seen[at].may_be(card) if at in corrected else seen[at].is_plainly(card)

    for run in _runs(log.game.history):
        # The last card is no witness, since the table may yet refuse it.
        played_on = run[:-1]
        for place, (at, card) in enumerate(run):
            if at not in seen:
                continue
            names = set[str]()
            if at in corrected and seen[at].may_be(card):
                names = {card.rank, card.suit}
            elif place < len(played_on):
                neighbours = [*played_on[:place][-1:], *played_on[place + 1 :][:1]]
                names = {_match(card, other) for t, other in neighbours if is_known(t, other)}
                names &= {seen[at].face.card.rank, seen[at].face.card.suit}
            yield from ((at, name) for name in sorted(names) if name)


def _match(card: Card, other: Card) -> str:
    """The rank or the suit that they share. Empty if they share both, since either would do."""
    shared = {card.rank, card.suit} & {other.rank, other.suit}
    return shared.pop() if len(shared) == 1 else ""


def _runs(history: Sequence[events.Event]) -> list[list[tuple[float, Card]]]:
    """Each run of single cards that were laid one on another, with their times."""
    runs: list[list[tuple[float, Card]]] = [[]]
    for past in history:
        if isinstance(past, _BREAKS) or (isinstance(past, events.Play) and len(past.cards) != 1):
            runs.append([])
        match past:
            case events.Flip(at, Card() as card) | events.Play(at, _, (card,)):
                runs[-1].append((at, card))
    return runs


def _corrected_by_the_table(log: RoundLog) -> set[float]:
    """The times of those cards. The interpreter corrects cards too, but that is its own guess."""
    commands = [one.events[0] for one in log.decisions.values() if one.events]
    corrections = [one for one in commands if isinstance(one, events.CorrectCard)]
    steps = log.game.steps
    return {
        step.event.at
        for step in steps
        if any(steps[place].event in corrections for place, _ in step.edits)
    }

"""A call that a player has made aloud, and what became of it."""

from dataclasses import dataclass

from referee.domain.cards import Card
from referee.domain.events import NOBODY, Verdict
from referee.domain.rulings import Penalty
from referee.rules.spoken_calls import SpokenCall

STAYS_OPEN = 12.0  # seconds in which a foul may be found, or a card given, for a call
SAID_AND_TAPPED = 6.0  # seconds


@dataclass(frozen=True)
class LaidCard:
    """A play as the table saw it, whatever the rules made of it."""

    at: float
    player: str
    card: Card
    beneath: Card | None
    after: str | None  # who had moved last


@dataclass(frozen=True)
class Accusation:
    at: float
    caller: str
    text: str  # as it was said
    spoken: SpokenCall
    suspects: tuple[str, ...]  # those whom it may be about
    moved_at: float  # the latest move before it
    moves_before: int
    play: LaidCard | None  # the latest by any of the suspects
    can_be_checked: bool = False  # had there been such a foul, the engine would have found it
    is_late: bool = False  # play had moved on from the foul that it names
    rulings: tuple[int, ...] = ()  # the penalties that answer it
    verdict: Verdict | None = None  # once it has been challenged

    @property
    def in_quotes(self) -> str:
        return f"“{self.text[:200].rstrip('.! ')}”"

    @property
    def is_named(self) -> bool:
        return self.spoken.accused != NOBODY

    def names(self, foul: Penalty) -> bool:
        is_about_them = NOBODY in (self.spoken.accused, foul.player) or (
            self.spoken.accused == foul.player
        )
        is_the_kind = self.spoken.names(foul.offence, foul.rule)
        is_after_it = foul.since <= self.at or foul.offence == "called"
        is_own = self.caller == foul.player != NOBODY
        return is_about_them and is_the_kind and is_after_it and not is_own

    def is_the_same_as(self, later: "Accusation") -> bool:
        """A call that is said and tapped too comes twice, and only the tap has a name."""
        kinds = self.spoken.offences, later.spoken.offences
        is_alike = bool(kinds[0] & kinds[1]) or not all(kinds)
        is_on_them = bool(set(self.suspects) & set(later.suspects))
        has_one_name = (self.caller == NOBODY) != (later.caller == NOBODY)
        is_at_once = later.at - self.at < SAID_AND_TAPPED and not self.verdict
        return is_alike and is_on_them and has_one_name and is_at_once

    def is_open(self, now: float) -> bool:
        """Whether a penalty may yet answer it."""
        is_answered = self.verdict or len(self.rulings) >= self.spoken.fouls
        return not is_answered and now - self.at < STAYS_OPEN

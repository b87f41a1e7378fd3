"""All that an evening's log can hold. docs/transcripts.md says how each is written to the journal.

Their fields are part of that format, and so is each class's name unless it has a `TYPE`.
"""

import datetime
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from referee.domain.cards import Card
from referee.domain.events import Event
from referee.domain.observations import Observation
from referee.domain.rulings import Ruling
from referee.engine.setup import Setup
from referee.game.announcements import Announcement, Feedback
from referee.rules.added import Credit
from referee.rules.ruleset import Ruleset

FORMAT = 3


def _as_data(value: Ruleset | Credit) -> dict[str, Any]:
    return value.as_data()


Rules = Annotated[Ruleset, PlainValidator(Ruleset.from_data), PlainSerializer(_as_data)]


@dataclass(frozen=True)
class SessionBegan:
    TYPE = "session"
    at: float = 0.0
    format: int = FORMAT
    started: str = ""
    source: str = ""  # live, video, keyboard or practice
    learners: Mapping[str, Feedback] = field(default_factory=dict)
    group: str | None = None
    evening: str | None = None  # the id under which the group lists it
    syllabus: Rules | None = None  # of a practice: every rule, taught yet or not
    all_rules: bool = False  # the practice has no curriculum

    @property
    def began(self) -> str:
        return self.started[:16].replace("T", " ")

    @property
    def date(self) -> datetime.date:
        with suppress(ValueError):  # the line may be lost
            return datetime.date.fromisoformat(self.started[:10])
        return datetime.date.today()


@dataclass(frozen=True)
class Modes:
    at: float = 0.0
    quiet: bool = False  # the players call the fouls
    evidence: bool = True  # a picture and sound are kept of each ruling


@dataclass(frozen=True)
class RoundBegan:
    TYPE = "round"
    at: float
    number: int
    setup: Setup
    ruleset: Rules
    hidden: Annotated[frozenset[str], PlainSerializer(sorted)]
    added: tuple[str, ...]  # the table's own rules


@dataclass(frozen=True)
class RoundCancelled:
    """The latest round never got going, and the one before it goes on."""

    at: float


@dataclass(frozen=True)
class LineupChanged:
    """The fields of the new `Lineup`, whose credits have records of their own."""

    TYPE = "evening"
    at: float
    players: tuple[str, ...]
    ruleset: Rules
    added: tuple[str, ...]
    changes: int
    owed_a_rule: str | None = None
    only_tonight: bool = False  # a group keeps every other change
    changed_by: str | None = None
    new_deal: tuple[str, ...] = ()


@dataclass(frozen=True)
class Credited:
    TYPE = "credit"
    at: float
    rule: str
    credit: Annotated[Credit, PlainSerializer(_as_data)]


@dataclass(frozen=True)
class Decided:
    """A command that can be undone. Each record that it brings has its `seq` as `decision`."""

    TYPE = "decision"
    at: float
    text: str  # what the undo button calls it


@dataclass(frozen=True)
class Undone:
    """The records that reverse it follow."""

    at: float
    text: str
    undoes: int = 0  # the `seq` of a decision, or of a typed move


@dataclass(frozen=True)
class Disputed:
    at: float
    ruling: int
    player: str


@dataclass(frozen=True)
class PutToHost:
    """The round has ended with this ruling still in dispute."""

    at: float
    ruling: int


@dataclass(frozen=True)
class Upheld:
    at: float
    ruling: int
    of_round: int = 0  # its number, if the next has begun since


@dataclass(frozen=True)
class Overruled:
    """A disputed penalty is withdrawn, though the next round has begun."""

    at: float
    ruling: int
    of_round: int


@dataclass(frozen=True)
class RuleLearned:
    at: float
    player: str
    rule: str


@dataclass(frozen=True)
class Guessed:
    """Neither its words nor its outcome is kept."""

    at: float
    player: str = ""  # empty if it was typed with no name


@dataclass(frozen=True)
class EvidenceKept:
    TYPE = "evidence"
    at: float
    ruling: int
    doubt: str = ""
    heard: tuple[str, ...] = ()
    picture: str | None = None  # this and the next two are files in the session's folder
    pile: str | None = None
    sound: str | None = None


@dataclass(frozen=True)
class Notice:
    """Shown, and not spoken. It is about the referee, and no part of the game's story."""

    at: float
    text: str


@dataclass(frozen=True)
class Waited:
    """Time has passed in a typed game, which has no clock to show it."""

    at: float


@dataclass(frozen=True)
class HandHeld:
    """A learner's cards, before a move."""

    TYPE = "hand"
    at: float
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class SyllabusChanged:
    TYPE = "syllabus"
    at: float
    syllabus: Rules


@dataclass(frozen=True)
class Closed:
    """The evening has been ended. One that lacks this was interrupted."""

    at: float


@dataclass(frozen=True)
class DamageReported:
    """The table was told of what is lost so far, so that is no news at the next restart."""

    at: float
    lines_read: int  # any fewer, and more has been lost since


@dataclass(frozen=True)
class Crashed:
    """The lines before this one were cut off in the middle of a step, which does not count."""

    at: float


Entry = (
    SessionBegan | Modes | RoundBegan | RoundCancelled | LineupChanged | Credited | Decided | Undone
    | Event | Ruling | Observation | Announcement | Disputed | Upheld | EvidenceKept | Notice
    | PutToHost | Overruled | RuleLearned | Guessed
    | Waited | HandHeld | SyllabusChanged | Closed | DamageReported | Crashed
)  # fmt: skip
Settings = Modes | LineupChanged  # these outlast their round


@dataclass(frozen=True)
class Record:
    seq: int  # its id, which counts from 1
    entry: Entry
    round: int = 0  # the number of the round that it belongs to
    decision: int = 0  # the `seq` of the command that brought it. 0 if none did

"""Reads a journal back. Resuming, exporting and measuring progress are all replays of it."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from referee.domain.cards import Card, parse_card
from referee.domain.events import Event
from referee.domain.observations import Spoke
from referee.engine.evening import Evening
from referee.engine.round import Round
from referee.engine.setup import Setup
from referee.errors import RefereeError
from referee.game.announcements import Feedback
from referee.game.session import DISPUTED, HAND, ROUND_CANCELLED, SYLLABUS, UNDONE, UPHELD
from referee.rules.ruleset import Ruleset
from referee.script.notation import parse_event
from referee.transcript.journal import EVIDENCE_NAME, JOURNAL, list_sessions, sessions_folder
from referee.transcript.records import FORMAT, KNOWN_FORMATS, Record
from referee.transcript.stored_rules import read_rules

_DAMAGED_LINE_ERRORS = (
    ValueError,
    KeyError,
    TypeError,
    AttributeError,
    RecursionError,
    RefereeError,
)
# What each kind of record must hold to be of any use.
_REQUIRED_FIELDS: dict[str, dict[str, type]] = {
    "announcement": {"text": str, "rulings": list},
    "notice": {"text": str},
    "ruling": {"what": str},
    "observation": {"what": str},
    "evidence": {"ruling": int},
    DISPUTED: {"ruling": int, "player": str},
    HAND: {"cards": list},
    UNDONE: {"text": str},
    UPHELD: {"ruling": int},
}
_WATCHED = ("video", "demo")
# How nearly all lines start. Telling them by that is far quicker than parsing them.
_WITHIN_A_ROUND = re.compile(rb'\{"type": "(event|observation|ruling|announcement|notice|hand)"')


@dataclass
class PastRound:
    number: int
    began: float
    setup: Setup
    ruleset: Ruleset
    hidden: frozenset[str]
    events: list[Event] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    ended: float = 0.0
    line: int = 0  # of the journal, on which it begins
    identities: dict[str, str] = field(default_factory=dict)  # of its rules, by name
    hands: dict[float, list[Card]] = field(default_factory=dict)  # a learner's, at each move

    def replay(self, game: Round | None = None) -> Round:
        game = game or Round(self.ruleset, self.setup)
        for _ in self.steps(game):
            pass
        return game

    def steps(self, game: Round) -> Iterator[Event]:
        """Replays it on `game`, yielding each event once it has been applied."""
        game.advance(self.began)
        for event in self.events:
            game.apply(event)
            yield event
        game.advance(self.ended)


@dataclass
class Archive:
    folder: Path
    header: Record
    rounds: list[PastRound] = field(default_factory=list)
    added: list[str] = field(default_factory=list)
    pending: tuple[Ruleset, tuple[str, ...], int] | None = None  # changes for the next round
    damaged_lines: list[int] = field(default_factory=list)
    syllabus: Ruleset | None = None  # of a practice session: every rule, taught yet or not
    syllabus_line: int = 0

    @property
    def was_watched(self) -> bool:
        """It is the demo or a video, so nobody played in it here."""
        return self.header.get("source") in _WATCHED

    @property
    def learners(self) -> dict[str, Feedback]:
        return {name: Feedback(level) for name, level in self.header.get("learners", {}).items()}

    @property
    def damage(self) -> str:
        """A warning that names the damaged lines. Empty if there are none."""
        if not self.damaged_lines:
            return ""
        lines = ", ".join(map(str, self.damaged_lines[:5]))
        return f"{self.folder / JOURNAL} is damaged at line {lines}. Everything else was read."

    @property
    def started(self) -> str:
        return str(self.header.get("started", ""))[:16].replace("T", " ")

    @property
    def title(self) -> str:
        return f"{self.header.get('group', 'Mao')}, {self.started}"

    def round(self, number: int | None) -> PastRound:
        """The round with this number, or the last one if it is None."""
        for past in reversed(self.rounds):
            if number in (past.number, None):
                return past
        raise RefereeError(f"There is no round {number}. Choose 1 to {self.rounds[-1].number}.")

    def evening(self) -> Evening:
        """Rebuilds the evening as it stood at the journal's end."""
        first = self.rounds[0]
        evening = Evening(first.ruleset, first.setup.players, added=list(self.added))
        for past in self.rounds:
            evening.ruleset = past.ruleset
            past.replay(evening.start_round(past.setup))
        evening.owed_a_rule = None  # the replay does not know who has had theirs
        if self.pending:
            evening.ruleset, evening.players, evening.changes = self.pending
        return evening


def find_session(named: Path | None) -> Path:
    """The session that a folder, a journal file or a listed name means. By default, the latest."""
    if not named:
        places = list_sessions()[-1:]
    elif named.name == JOURNAL:
        places = [named, named.parent, sessions_folder() / named]
    else:
        places = [named, sessions_folder() / named]
    for folder in places:
        if (folder / JOURNAL).is_file():
            return folder
    raise RefereeError(
        f"There is no session in {named or sessions_folder()}.",
        "List them with referee transcript.",
    )


def list_evenings() -> list[Path]:
    """The sessions played at a table, the latest first. A practice or a video is not one."""
    latest_first = reversed(list_sessions())
    return [one for one in latest_first if _source(one) not in ("practice", *_WATCHED)]


def latest_evening() -> Path:
    if evenings := list_evenings():
        return next(filter(_has_a_card, evenings), evenings[0])
    raise RefereeError(
        f"There is no session to carry on in {sessions_folder()}: a practice or a video does not "
        "count. Start an evening.",
        "Or give its folder with --out.",
    )


def _has_a_card(folder: Path) -> bool:
    with suppress(OSError), (folder / JOURNAL).open("rb") as lines:
        return any(b'"line": "flip ' in line for line in lines)
    return False


def _source(folder: Path) -> object:
    """None if the first line cannot be read, which does not stop an evening from being resumed."""
    with suppress(OSError, *_DAMAGED_LINE_ERRORS), (folder / JOURNAL).open("rb") as lines:
        return json.loads(lines.readline())["source"]
    return None


def read_archive(folder: Path, moves: bool = True) -> Archive:
    """Without `moves` the rounds have their players and rules, but cannot be replayed."""
    archive = Archive(folder, {})
    try:
        with (folder / JOURNAL).open("rb") as lines:
            for number, line in enumerate(lines, 1):
                if not moves and _WITHIN_A_ROUND.match(line):
                    continue
                try:
                    if line.strip():
                        _add_record(archive, json.loads(line), number)
                except _DAMAGED_LINE_ERRORS:
                    archive.damaged_lines.append(number)
                if archive.header.get("format", FORMAT) not in KNOWN_FORMATS:
                    raise RefereeError(
                        f"{folder} is in format {archive.header['format']}, not {FORMAT}. "
                        "Update referee."
                    )
    except OSError as error:
        raise unreadable(folder, error) from None
    if not archive.rounds:
        raise RefereeError(
            f"{folder / JOURNAL} holds no round that can be read. Start a new session."
        )
    return archive


def read_ruleset(folder: Path, line: int) -> Ruleset:
    """The rules on one line of a journal, which begins a round or gives a syllabus."""
    try:
        with (folder / JOURNAL).open("rb") as lines:
            record = json.loads(next(islice(lines, line - 1, None)))
    except OSError as error:
        raise unreadable(folder, error) from None
    return read_rules(record["ruleset" if record["type"] == "round" else "syllabus"]).ruleset


def unreadable(folder: Path, error: OSError) -> RefereeError:
    return RefereeError(f"Cannot read {folder / JOURNAL}: {error.strerror}. Check the path.")


def evidence_file(folder: Path, name: str) -> Path | None:
    """A journal may come from anyone, so it can name no file but its own evidence."""
    is_evidence = re.fullmatch(EVIDENCE_NAME, name)
    return folder / name if is_evidence and (folder / name).is_file() else None


def own_voice_in(video: Path) -> list[Spoke]:
    """When the referee itself speaks in a session's recording. Empty for any other video."""
    name = re.fullmatch(r"recording(?:-([0-9.]+))?", video.stem)
    if not name or not (video.parent / JOURNAL).is_file():
        return []
    start = float(name[1] or 0)
    return [
        Spoke(record["at"] - start, record["until"] - start, record["text"])
        for past in read_archive(video.parent).rounds
        for record in past.records
        if record.get("what") == "spoke" and record["at"] >= start
    ]


def _add_record(archive: Archive, record: Record, line: int) -> None:
    kind, at = record["type"], float(record["at"])
    required = _REQUIRED_FIELDS.get(kind, {}).items()
    if not 0 <= at < 1e7 or not all(isinstance(record[key], type_) for key, type_ in required):
        raise ValueError
    _check_details(record)
    if kind == "session":
        Archive(archive.folder, record).learners  # noqa: B018 - raises if they are damaged
        archive.header = record
    if kind in ("session", SYLLABUS):
        if "syllabus" in record:
            archive.syllabus, archive.syllabus_line = read_rules(record["syllabus"]).ruleset, line
        return
    if kind == "round":
        setup = Setup(**record["setup"] | {"players": tuple(record["setup"]["players"])})
        rules, hidden = read_rules(record["ruleset"]), frozenset(record["hidden"])
        past = PastRound(int(record["number"]), at, setup, rules.ruleset, hidden)
        past.line, past.identities = line, rules.identities
        archive.rounds.append(past)
        archive.added, archive.pending = list(map(str, record["added"])), None
    elif kind == "evening":
        archive.added = list(map(str, record["added"]))
        players = Setup(tuple(record["players"])).players
        ruleset = read_rules(record["ruleset"]).ruleset
        archive.pending = ruleset, players, int(record["changes"])
        record = {"type": kind, "at": at, "players": players, "rules": ruleset.ids}
    elif kind == ROUND_CANCELLED and len(archive.rounds) > 1:
        archive.rounds.pop()
    if not archive.rounds:
        return
    past = archive.rounds[-1]
    if kind == "event":
        past.events.append(parse_event(at, record["line"], past.setup.players))
    elif kind == HAND:
        past.hands[at] = list(map(parse_card, record["cards"]))
    if kind != "round":
        past.records.append(record)
    # A ruling on a deadline shows that time had gone just past it.
    on_a_deadline = kind == "ruling" and not (past.events and past.events[-1].at == at)
    past.ended = max(past.ended, round(at + 1e-6 * on_a_deadline, 6))


def _check_details(record: Record) -> None:
    """Raises if a part that the exports or a replay rely on is not as it should be."""
    match record:
        case {"what": "heard", "open": [] | [[str(), _], *_]}:
            pass
        case {"what": "spoke", "until": int() | float(), "text": str()}:
            pass
        case {"what": "suspicion", "penalty": {"id": int()}}:
            pass
        case {"what": "heard" | "spoke" | "suspicion"}:
            raise ValueError
    has_integer_ids = all(isinstance(number, int) for number in record.get("rulings", []))
    if not (isinstance(record["at"], int | float) and has_integer_ids):
        raise ValueError

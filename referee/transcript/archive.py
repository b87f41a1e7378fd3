"""Reads a journal back. Resuming, exporting and measuring progress are all replays of it."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from itertools import islice
from pathlib import Path

from referee.domain.cards import parse_card
from referee.domain.observations import Spoke
from referee.engine.evening import Evening
from referee.engine.setup import Setup
from referee.errors import RefereeError
from referee.game.announcements import Feedback
from referee.game.session import HAND, SYLLABUS
from referee.rules.ruleset import Ruleset
from referee.script.notation import parse_event
from referee.transcript.journal import EVIDENCE_NAME, JOURNAL, list_sessions, sessions_folder
from referee.transcript.lines import DAMAGED, DAMAGED_LINE_ERRORS, read_line
from referee.transcript.mending import mend
from referee.transcript.past_round import PastRound
from referee.transcript.records import CRASHED, FORMAT, KNOWN_FORMATS, Record
from referee.transcript.round_starts import round_numbers
from referee.transcript.stored_rules import read_rules
from referee.transcript.stored_rulings import read_ruling

_WATCHED = ("video", "demo")
# How most lines start. Telling them by that is far quicker than parsing them.
_TELLS_OF_NO_ROUND = re.compile(rb'\{"type": "(observation|notice|hand)"')


class NoRoundError(RefereeError):
    """The journal is empty, or too damaged to be of any use."""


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
        stored, levels = self.header.get("learners", {}), list(Feedback)
        return {name: Feedback(level) for name, level in stored.items() if level in levels}

    @property
    def damage(self) -> str:
        """A warning that names the damaged lines and rounds. Empty if there are none."""
        lines = ", ".join(map(str, sorted(self.damaged_lines)[:5]))
        rounds = ", ".join([str(past.number) for past in self.rounds if past.is_damaged][:5])
        if not (lines or rounds):
            return ""
        where = f"{self.folder / JOURNAL} is damaged{lines and f' at line {lines}'}."
        if not rounds:
            return f"{where} Everything else was read."
        return f"{where} Round {rounds} may lack moves, and only its announced penalties stand."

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
            evening.ruleset, evening.number = past.ruleset, past.number - 1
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
    remedy = "List them with referee transcript." if list_sessions() else "None is saved yet."
    raise RefereeError(f"There is no session in {named or sessions_folder()}.", remedy)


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
    with suppress(OSError, *DAMAGED_LINE_ERRORS), (folder / JOURNAL).open("rb") as lines:
        return json.loads(lines.readline())["source"]
    return None


def read_archive(folder: Path, moves: bool = True, unwritten: bytes = b"") -> Archive:
    """Without `moves` the rounds have their players and rules, but cannot be replayed.

    `unwritten` is the journal's end, where a full disk has kept that in memory.
    """
    try:
        content = (folder / JOURNAL).read_bytes() + unwritten
    except OSError as error:
        raise unreadable(folder, error) from None
    archive = Archive(folder, {})
    lines = dict(_read_lines(folder, content, moves))
    starts = (_round_begun_by(one, line) for line, one in lines.items() if one["type"] == "round")
    if not (first := next(starts, None)):
        if any(record["type"] == "event" for record in lines.values()):
            raise NoRoundError(
                f"{folder / JOURNAL} has lost the line with its players and rules, so it cannot be "
                "replayed. A text editor shows the moves and announcements that are left."
            )
        why = "holds no round that can be read" if content.strip() else "is empty"
        raise NoRoundError(f"{folder / JOURNAL} {why}, so nothing is left of that session.")
    first = _with_those_who_left(first, (one for line, one in lines.items() if line < first.line))
    for (line, record), number in zip(lines.items(), round_numbers([*lines.values()]), strict=True):
        _turn_to_round(archive, number, record, line, first)
        try:
            if moves or record["type"] not in ("event", "ruling"):
                _add_record(archive, record, line)
        except DAMAGED_LINE_ERRORS:
            archive.damaged_lines.append(line)
            # A torn last line is what a crash leaves. Nothing came of it, so no move is missing.
            was_last = line > content.count(b"\n") or lines.get(line + 1, {}).get("type") == CRASHED
            if archive.rounds and not was_last:
                archive.rounds[-1].is_damaged = True
    for past in archive.rounds if moves else []:
        mend(past)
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


def _read_lines(folder: Path, content: bytes, moves: bool) -> Iterator[tuple[int, Record]]:
    for number, line in enumerate(io.BytesIO(content), 1):
        if not line.strip() or (not moves and _TELLS_OF_NO_ROUND.match(line)):
            continue
        try:
            if (record := read_line(line)) and record["type"] == "round":
                _round_begun_by(record, number)  # raises if it is of no use
        except DAMAGED_LINE_ERRORS:
            record = {"type": DAMAGED}
        if record and record.get("format", FORMAT) not in KNOWN_FORMATS:
            raise RefereeError(
                f"{folder} is in format {record['format']}, not {FORMAT}. Update referee."
            )
        if record:
            yield number, record


def _round_begun_by(record: Record, line: int) -> PastRound:
    stored, rules = record["setup"], read_rules(record["ruleset"])
    players, leeway = tuple(stored["players"]), stored.get("leeway", {})
    known = {one.name: stored[one.name] for one in fields(Setup) if one.name in stored}
    known["leeway"] = {name: float(leeway[name]) for name in players if name in leeway}
    known["players"] = players
    setup, hidden = Setup(**known), frozenset(record["hidden"])
    past = PastRound(record["number"], record["at"], setup, rules.ruleset, hidden)
    past.line, past.identities, past.ended = line, rules.identities, past.began
    return past


def _with_those_who_left(first: PastRound, earlier: Iterable[Record]) -> PastRound:
    """The rounds before the first that can be read may have had players who then left."""
    for record in earlier:
        if record.get("what") in ("penalty", "won") and "player" in record:
            with suppress(*DAMAGED_LINE_ERRORS):  # as it is for a player who has a seat already
                players = *first.setup.players, record["player"]
                first = replace(first, setup=replace(first.setup, players=players))
    return first


def _turn_to_round(
    archive: Archive, number: int, record: Record, line: int, first: PastRound
) -> None:
    """Makes this round the last. `first` is the first whose own line can be read."""
    rounds = archive.rounds
    while len(rounds) > 1 and rounds[-1].number > number:
        rounds.pop()
    if record["type"] == "round":
        rounds.append(replace(_round_begun_by(record, line), number=number))
        archive.added, archive.pending = list(map(str, record["added"])), None
    elif number > (rounds[-1].number if rounds else 0):
        began = rounds[-1].ended if rounds else 0.0
        rounds.append(_stand_in(archive, rounds[-1] if rounds else first, number, began))
        archive.pending = None


def _stand_in(archive: Archive, like: PastRound, number: int, began: float) -> PastRound:
    """For a round whose own line is lost: its neighbour, with the changes that were journalled."""
    ruleset, players, _ = archive.pending or (like.ruleset, like.setup.players, 0)
    leeway = {name: extra for name, extra in like.setup.leeway.items() if name in players}
    setup = replace(like.setup, players=players, dealer=None, first=None, leeway=leeway)
    hidden = like.hidden.union(archive.added)
    return PastRound(
        number, began, setup, ruleset, hidden, ended=began, line=like.line, is_damaged=True
    )


def _add_record(archive: Archive, record: Record, line: int) -> None:
    """Raises if the record is damaged."""
    kind = record["type"]
    if kind == DAMAGED:
        raise ValueError
    if kind == "session":
        Archive(archive.folder, record).learners  # noqa: B018 - raises if they are damaged
        archive.header = record
    if "syllabus" in record:
        archive.syllabus, archive.syllabus_line = read_rules(record["syllabus"]).ruleset, line
    if kind == "evening":
        players = Setup(tuple(record["players"])).players
        ruleset = read_rules(record["ruleset"]).ruleset
        archive.added = list(map(str, record["added"]))
        archive.pending = ruleset, players, record["changes"]
        record = {"type": kind, "at": record["at"], "players": players, "rules": ruleset.ids}
    if archive.rounds and kind not in ("session", SYLLABUS, "round"):
        _add_to_round(archive.rounds[-1], record)


def _add_to_round(past: PastRound, record: Record) -> None:
    kind, at = record["type"], float(record["at"])
    if kind == "event":
        record["parsed"] = parse_event(at, record["line"], past.setup.players)
        past.events.append(record["parsed"])
    elif kind == "ruling":
        record["parsed"] = read_ruling(record, past)
    elif kind == HAND:
        past.hands[at] = list(map(parse_card, record["cards"]))
    past.records.append(record)
    # A ruling on a deadline shows that time had gone just past it.
    is_a_ruling = kind == "ruling" or record.get("rulings")
    on_a_deadline = bool(is_a_ruling) and not (past.events and past.events[-1].at == at)
    past.ended = max(past.ended, round(at + 1e-6 * on_a_deadline, 6))

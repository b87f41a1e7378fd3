"""A round as timed lines of text. The console's timeline and every export are made of these."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, islice

from referee.domain import events
from referee.domain.cards import Card
from referee.domain.events import NOBODY, Event
from referee.domain.rulings import Penalty, Suspicion
from referee.engine.corrections import UNDOABLE
from referee.engine.view import is_notable
from referee.game.announcements import Announcement, culprit, reason_for
from referee.game.as_seen import move_as_first_seen, move_as_seen
from referee.game.evening import Change, Evening
from referee.game.recap import escaped_foul, is_secret, recap_of
from referee.game.records import (
    Disputed,
    Entry,
    EvidenceKept,
    Guessed,
    LineupChanged,
    Overruled,
    Record,
    RuleLearned,
    Undone,
    Upheld,
)
from referee.game.round_log import RoundLog
from referee.game.secrecy import is_prompted, open_calls
from referee.game.wording import as_shown, describe_correction, describe_doubt, describe_move
from referee.rules.explaining import explain
from referee.rules.ruleset import identity


@dataclass(frozen=True)
class Line:
    at: float
    kind: str  # docs/transcripts.md lists them
    text: str
    player: str = ""
    cards: tuple[Card, ...] = ()
    note: str = ""  # for a reader with more time than the table has
    seq: int = 0  # of its record
    event: Event | None = None  # as it now stands
    ruling: int = 0  # the id under which it has its evidence and its disputes
    fouls: tuple[Penalty, ...] = ()  # the penalties that stand, or the suspicion
    evidence: EvidenceKept | None = None
    disputed_by: tuple[str, ...] = ()
    is_upheld: bool = False

    @property
    def in_full(self) -> str:
        return f"{self.text} {self.note}".strip()


class Story:
    def __init__(
        self, evening: Evening, log: RoundLog, reveal: bool = False, unnamed: Set[str] = frozenset()
    ) -> None:
        self._evening, self.log, self._reveal, self._unnamed = evening, log, reveal, unnamed
        entries = [record.entry for record in log.records]
        self._evidence = {
            # A rival explanation, such as "or that was Ben", says whose turn it was.
            one.ruling: one if self.may_tell_of_doubts else replace(one, doubt="")
            for one in entries
            if isinstance(one, EvidenceKept)
        }
        self._uncalled = {foul.id for foul in log.game.uncalled}
        self._undos = {record.seq for record in log.records if isinstance(record.entry, Undone)}
        # A penalty is announced a second time if its withdrawal is undone.
        self._calls = {
            n: one for one in entries if isinstance(one, Announcement) for n in one.rulings
        }
        self._standing = {penalty.id: penalty for penalty in log.game.penalties}
        self._calls_by_players = log.game.accusations if reveal else open_calls(log)
        self._charged = log.game.charged
        self._changes = {change.record.seq: change for change in evening.changes}

    @cached_property
    def lines(self) -> list[Line]:
        records = self.log.records
        lines = (replace(line, seq=one.seq) for one in records for line in self._lines(one))
        in_order = sorted(lines, key=lambda line: line.at)
        runs = groupby(in_order, lambda line: line.kind == "talk")
        return [line for is_talk, run in runs for line in islice(run, 1 if is_talk else None)]

    @property
    def recap(self) -> list[str]:
        return recap.lines if (recap := recap_of(self.log)) else []

    def lines_about(self, entry: Entry) -> list[Line]:
        """For telling the story while it happens."""
        record = next((one for one in reversed(self.log.records) if one.entry is entry), None)
        return list(self._lines(record)) if record else []

    @property
    def is_worth_telling(self) -> bool:
        return self.log.is_played or any(line.kind == "table" for line in self.lines)

    @property
    def may_tell_of_doubts(self) -> bool:
        """And of the counts, which would show each card that a secret rule refused with no call."""
        return self._reveal or self.log.may_tell_of_doubts

    @property
    def rules(self) -> list[str]:
        """Those of the tradition, and then the added ones."""
        rules = self.log.game.ruleset.rules.items() if self._reveal else ()
        added = self.log.lineup.added_rules
        own = [f"{name}: {rule.about or rule.when}" for name, rule in rules if name not in added]
        return [*own, *self.added_rules]

    @property
    def added_rules(self) -> list[str]:
        """Those that the round began with, and each that was made or changed in it or after it."""
        if not self._reveal:
            return []
        changes = (self._changes[one.seq] for one in self.log.records if one.seq in self._changes)
        lines: dict[tuple[int, str], str] = {}
        for lineup in (self.log.lineup, *(change.after for change in changes)):
            when = "" if lineup is self.log.lineup else ", new"
            for name, credit in lineup.added_rules.items():
                words = (rule := lineup.ruleset.rules[name]).about or explain(rule)
                line = f"Rule {credit.number}, by {credit.author}{when} ({name}): {words}"
                lines.setdefault((credit.number, identity(rule)), line)
        return list(lines.values())

    def rules_behind(self, line: Line) -> str:
        return ", ".join(foul.rule for foul in line.fouls if self._reveal)

    def _lines(self, record: Record) -> Iterator[Line]:
        match entry := record.entry:
            case Event() if describe_move(entry):
                yield self._move(record.seq, entry)
            case events.Undo() | events.Retract() if record.decision in self._undos:
                pass  # it is told in the words of the undo button
            case Event() if record.seq not in self.log.moot:
                yield from self._correction(record, entry)
            case Announcement(at, text, ()) if entry.about != "notice":
                yield Line(at, "announcement", text)
            case Announcement() if entry.rulings:
                yield self._penalty(entry)
            case Suspicion() if not self.may_tell_of_doubts:
                pass
            case Suspicion(at, foul) if foul.id in self._uncalled:
                # Its place among the moves would show what sets a hidden rule off.
                if self._reveal or not is_secret(foul, self.log):
                    text = f"Nobody called it. {culprit(foul)}: {foul.reason}."
                    yield Line(at, "escaped", text, _named(foul.player), fouls=(foul,))
            case Suspicion(at, foul) if foul.id not in self._charged and is_notable(foul):
                reason = reason_for(foul, self.log.game.ruleset.customs, self._evening.learners)
                if self.log.game.players_call and not self._reveal:
                    reason = escaped_foul(foul, self.log)
                text = f"Unsure, so no penalty. {culprit(foul)}: {reason}?"
                line = Line(at, "suspicion", text, _named(foul.player), note=describe_doubt(foul))
                evidence = self._evidence.get(foul.id)
                yield replace(line, ruling=foul.id, fouls=(foul,), evidence=evidence)
            case Undone(at, text):
                yield Line(at, "correction", f"The host undoes {text}.")
            case Disputed(at, ruling, player) if ruling in self._calls:
                yield Line(at, "table", f"{player} disputes “{self._calls[ruling].text}”", player)
            case Upheld(at, ruling) if ruling in self._calls:
                yield Line(at, "table", f"The host upholds “{self._calls[ruling].text}”")
            case Overruled(at, ruling) if ruling in self._calls:
                yield Line(at, "table", f"The host overrules “{self._calls[ruling].text}”")
            case RuleLearned(at, player):
                yield Line(at, "table", f"{player} is told a rule, and makes none.", player)
            case Guessed(at, player):
                yield Line(at, "table", f"{player or 'Somebody'} guesses at a rule.", player)
            case LineupChanged(at):
                yield from (Line(at, "table", text) for text in _told(self._changes[record.seq]))

    def _move(self, seq: int, first: Event) -> Line:
        step = self.log.game.steps[self.log.places[seq]]
        stands = [one for one in step.corrected if describe_move(one)]
        is_struck = not stands and (
            (isinstance(first, UNDOABLE) and bool(step.settled)) or step.is_retracted
        )
        event = stands[-1] if stands else first
        if isinstance(first, events.Draw):  # the engine parts it into the cards owed and the rest
            event = replace(first, player=getattr(event, "player", first.player))
        if not self._reveal:
            first = move_as_first_seen(seq, first, self.log)
            event = move_as_seen(seq, event, self.log)
        was, text = describe_move(first), describe_move(event)
        note = f"At first it was: {was}" if was != text else ""
        event = as_shown(event, self._unnamed)
        text, player = describe_move(event), _named(getattr(event, "player", NOBODY))
        if isinstance(event, events.Say):
            # A long utterance is journalled after the moves that were made during it.
            at, free = self.log.sounded_like.get(seq, (event.at, ""))
            if any(call.at == event.at for call in self._calls_by_players):
                return Line(at, "accusation", text.replace(" says ", " calls ", 1), player)
            was_heard = seq in self.log.sounded_like and not self._reveal
            if seq in self.log.unclear or (was_heard and is_prompted(event, free, self.log)):
                return Line(at, "talk", "There is talk.")
            if free not in ("", event.text):
                note = f"With no grammar, it sounded like “{free}”."
            return Line(at, "speech", text, player, note=note)
        flipped = (event.card,) if isinstance(event, events.Flip) and event.card else ()
        cards = getattr(event, "cards", flipped)
        kind = "withdrawn" if is_struck else "move"
        return Line(event.at, kind, text, player, cards, note, event=None if is_struck else event)

    def _correction(self, record: Record, event: Event) -> Iterator[Line]:
        is_secret = not self._reveal
        if text := describe_correction(event, is_secret):
            is_unnamed = is_secret and isinstance(event, events.SetTurn)
            player = "" if is_unnamed else getattr(event, "player", "")
            if not (self.may_tell_of_doubts or self.log.is_commanded(record)):
                pass  # it would show where the table has played on against a secret rule
            elif record.decision:
                yield Line(event.at, "correction", f"Correction: {text}", player)
            elif not self._evening.syllabus:  # in a practice, that is how a learner passes
                yield Line(event.at, "rethink", f"The referee changes its mind: {text}", player)

    def _penalty(self, call: Announcement) -> Line:
        numbers = (n for n in call.rulings if n in self._standing and self._calls[n] is call)
        fouls, first = tuple(self._standing[number] for number in numbers), call.rulings[0]
        line = Line(
            call.at, "withdrawn", call.text, ruling=first, evidence=self._evidence.get(first)
        )
        disputed_by = self.log.disputes.get(first, ())
        line = replace(line, disputed_by=disputed_by, is_upheld=first in self.log.upheld)
        if not fouls:
            return line
        text = f"{culprit(fouls[0])}:{call.text.partition(':')[2]}"  # it may have been "whoever"
        line = replace(line, kind="penalty", text=text, player=_named(fouls[0].player), fouls=fouls)
        answered = (one for one in self.log.game.accusations if first in one.rulings)
        if not (fouls[0].caller and (by := next(answered, None))):
            return line
        return replace(line, note=f"Called by {_named(by.caller) or 'a player'}.")


def _told(change: Change) -> Iterator[str]:
    """Who came and went, and who changed the rules. No rule is given away."""
    before, after = change.before.players, change.after.players
    yield from (f"{name} leaves the table." for name in before if name not in after)
    for seat, name in enumerate(after):
        if name not in before:
            yield f"{name} joins, and sits after {after[seat - 1]}."
    if [name for name in before if name in after] != [name for name in after if name in before]:
        yield f"The players change seats: {', '.join(after)}."
    old, new = change.before.ruleset.ids, change.after.ruleset.ids
    credits = {**change.before.credits, **change.after.credits}
    for credit in (credit for name, credit in credits.items() if name in new - old):
        yield f"{credit.author.replace('the ', 'The ')} adds rule {credit.number}."
    for credit in (credit for name, credit in credits.items() if name in old - new):
        yield f"Rule {credit.number}, by {credit.author}, is removed."
    was, now = change.before.ruleset.rules, change.after.ruleset.rules
    for name, credit in change.after.added_rules.items():
        if name in old and was[name] != now[name]:
            yield f"Rule {credit.number}, by {credit.author}, is changed from the next round."
    if old != new and not credits.keys() & (old ^ new):
        yield "A rule is added." if new - old else "A rule is dropped."


def _named(player: str) -> str:
    return "" if player == NOBODY else player

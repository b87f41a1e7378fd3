"""Holds the replay of a round to the rulings that the table was given.

A round is rebuilt by replaying its events, so one that is lost or garbled makes later moves look
like fouls. A deleted line leaves no mark, and so every replay is compared with the journal's own
rulings and announcements. If they differ, the round's events are rewritten in the form that a
camera's game has: the engine's rulings are suspended, and each true ruling is an event.

With "Ann plays 6H" lost, a replay refuses "Ben plays 6S" and gives him a card. No announcement
says so, and the mended round has "suspend rulings" and "Ben plays 6S unsure".
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, takewhile

from referee.domain import events, rulings
from referee.domain.events import RULINGS, Event
from referee.domain.rulings import Penalty, Ruling
from referee.engine.round import Round
from referee.game.announcements import Feedback, announce
from referee.transcript.past_round import PastRound
from referee.transcript.records import Record
from referee.transcript.stored_rulings import as_charge

SAME_MOMENT = 0.01  # seconds
_MOVES = events.Play | events.Draw | events.CannotDraw


def mend(past: PastRound) -> None:
    """A round whose replay gives the rulings of its journal is left as it is."""
    replayed = _replayed(past)
    given = sorted(_given(past, replayed), key=lambda one: one[0])
    ours, theirs = (sorted(some, key=_gist) for some in (replayed, [one for _, one in given]))
    if len(ours) != len(theirs) or not all(map(_is_same, ours, theirs)):
        _Rewriting(past, given).run()


def _replayed(past: PastRound) -> list[Ruling]:
    game = Round(past.ruleset, past.setup)
    game.advance(past.began)
    found = [ruling for event in past.events for ruling in game.apply(event)]
    return found + game.advance(past.ended)


def _gist(ruling: Ruling) -> tuple[object, ...]:
    penalty = getattr(ruling, "penalty", ruling)
    details = (getattr(penalty, name, "") for name in ("id", "player", "cards", "offence", "rule"))
    return type(ruling).__name__, *details


def _is_same(one: Ruling, other: Ruling) -> bool:
    return _gist(one) == _gist(other) and abs(one.at - other.at) < SAME_MOMENT


def _given(past: PastRound, replayed: Sequence[Ruling]) -> list[tuple[int, Ruling]]:
    """The rulings that the journal vouches for, each with its place among the records.

    One that costs a player cards needs its announcement. For any other, its own line will do.
    """
    given: list[tuple[int, Ruling]] = []
    waiting: list[tuple[int, Ruling]] = []  # for their announcements
    for place, record in enumerate(past.records):
        if record["type"] == "event":
            waiting = []
        elif ruling := record.get("parsed"):
            waiting.append((place, ruling))
            if not isinstance(ruling, Penalty | rulings.Assigned):
                given.append((place, ruling))
        elif record["type"] == "announcement" and record["rulings"]:
            given += _penalties_in(record, place, past, waiting, replayed)
        elif record["type"] == "announcement":
            lost = _may_have_lost_their_lines(record["at"], replayed, [one for _, one in given])
            for its_place, ruling in chain(waiting[::-1], ((place, one) for one in lost)):
                if _is_announced_by(record, [ruling], past):
                    if its_place == place or isinstance(ruling, rulings.Assigned):
                        given.append((its_place, ruling))
                    break
    return given


def _may_have_lost_their_lines(
    at: float, replayed: Sequence[Ruling], given: Sequence[Ruling]
) -> Iterator[Ruling]:
    """What an announcement may tell of: a ruling of the replay, or the end of a penalty."""
    at_once = [ruling for ruling in replayed if ruling.at == at]
    for ruling in at_once:
        if sum(_is_same(ruling, one) for one in given) < at_once.count(ruling):
            yield ruling
    withdrawn = {one.penalty.id for one in given if isinstance(one, rulings.Withdrawn)}
    for ruling in reversed(given):
        if isinstance(ruling, Penalty) and ruling.id not in withdrawn:
            yield rulings.Withdrawn(at, ruling)


def _penalties_in(
    call: Record,
    place: int,
    past: PastRound,
    waiting: Sequence[tuple[int, Ruling]],
    replayed: Sequence[Ruling],
) -> list[tuple[int, Penalty]]:
    """An announcement has only ids and words. The rest is on the rulings' lines, or in the replay.

    Either may be wrong, so they must agree with each other, or else one with the words.
    """
    ids = list(dict.fromkeys(call["rulings"]))
    written = {one.id: (at, one) for at, one in waiting if isinstance(one, Penalty)}
    again = [one for one in replayed if isinstance(one, Penalty) and one.id in ids]
    found = {one.id: (place, one) for one in again if one.at < call["at"] + SAME_MOMENT}
    agreed = {
        number: entry
        for number, entry in written.items()
        if any(_is_same(entry[1], one) for one in again)
    }
    for source in (agreed, found | written, written | found):
        penalties = [source[number] for number in ids if number in source]
        only_penalties = [penalty for _, penalty in penalties]
        if len(penalties) == len(ids) and (
            source is agreed or _is_announced_by(call, only_penalties, past)
        ):
            return penalties
    return list(agreed.values())


def _is_announced_by(call: Record, some: Sequence[Ruling], past: PastRound) -> bool:
    """At any level of feedback, since the line that names the learners may be lost too."""
    levels = (dict.fromkeys(past.setup.players, level) for level in Feedback)
    return any(
        (one.text, list(one.rulings)) == (call["text"], call["rulings"])
        for feedback in levels
        for one in announce(list(some), past.ruleset.customs, feedback)
    )


class _Rewriting:
    """Plays the round as it is rewritten, to see what the engine makes of each event."""

    def __init__(self, past: PastRound, given: list[tuple[int, Ruling]]) -> None:
        self._past, self._given = past, given
        self._game = Round(past.ruleset, past.setup)
        self._events: list[Event] = []
        self._records: list[Record] = []
        self._accepted: dict[Event, Event] = {}  # the plays that were made unsure

    def run(self) -> None:
        past, stored = self._past, iter(self._past.events)
        self._add(events.Suspend(past.began, RULINGS))
        for place, record in enumerate(past.records):
            if record["type"] == "event":
                self._carry_over(next(stored), place)
                continue
            own = [ruling for its_place, ruling in self._given if its_place == place]
            for ruling in own:
                self._rule(ruling)
            if not own and isinstance(unannounced := record.get("parsed"), Penalty):
                self._rule(rulings.Suspicion(record["at"], unannounced))
            self._records.append(record)
        past.events, past.records, past.is_damaged = self._events, self._records, True

    def _add(self, event: Event) -> None:
        self._game.apply(event)
        self._events.append(event)
        self._records.append({"type": "event", "at": event.at})

    def _carry_over(self, event: Event, place: int) -> None:
        match event:
            case events.Charge() | events.Suspend(_, "rulings") | events.Restore(_, "rulings"):
                return
            case events.Retract(at, decision):
                event = events.Retract(at, self._accepted.get(decision, decision))
            case events.Play():
                event = self._as_the_table_took_it(event, place)
        # If its card is lost, an undo removes the play before, and that play's penalties with it.
        if not self._invents_a_ruling(event):
            self._add(event)

    def _as_the_table_took_it(self, play: events.Play, place: int) -> Event:
        if not self._game.started:
            self._add(events.Flip(play.at, None))
        trial = self._game.fork()
        trial.apply(play)
        if trial.plays > self._game.plays or self._was_refused(play, place):
            return play
        return self._accepted.setdefault(play, replace(play, unsure=True))

    def _was_refused(self, play: events.Play, place: int) -> bool:
        later = (record.get("parsed") for record in self._past.records[place + 1 :])
        return any(
            isinstance(one, rulings.Refused | events.TakeBack | events.Stands)
            or (isinstance(one, Penalty) and one.refused and one.player == play.player)
            for one in takewhile(lambda one: not isinstance(one, _MOVES), later)
        )

    def _invents_a_ruling(self, event: Event) -> bool:
        found = self._game.fork().apply(event)
        costly = (r for r in found if isinstance(r, Penalty | rulings.Assigned | rulings.Withdrawn))
        return not all(any(_is_same(one, true) for _, true in self._given) for one in costly)

    def _rule(self, ruling: Ruling) -> None:
        """Adds the event that brings this ruling about, unless the table's own events have."""
        game = self._game
        at, standing = max(ruling.at, game.now), {one.id: one for one in game.penalties}
        match ruling:
            case Penalty() if ruling.id not in standing:
                self._add(replace(as_charge(ruling), at=at))
            case rulings.Suspicion(_, penalty):
                self._add(replace(as_charge(penalty, events.Suspect), at=at))
            case rulings.Withdrawn(_, penalty) if penalty.id in standing:
                self._add(events.Withdraw(at, penalty.id))
            case rulings.Assigned(_, penalty) if penalty.id in standing:
                self._add(events.Confirm(at, penalty.id, penalty.player))
            case rulings.Eliminated(_, player) if player in game.still_in:
                self._add(events.IsOut(at, player))
            case rulings.Won(_, player) if player not in game.winners:
                self._add(events.Wins(at, player))
            case rulings.Paused() | rulings.Resumed():
                is_paused = isinstance(ruling, rulings.Paused)
                if game.paused != is_paused:
                    self._add(events.Pause(at) if is_paused else events.Resume(at))

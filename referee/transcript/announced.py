"""Holds the replay of a round to the rulings that the table was given.

The engine may have changed since, or a move may be lost. Either way the journal is right: a penalty
or a win that it lacks is taken back, and one that the engine no longer finds is given again.
"""

from collections.abc import Iterable
from dataclasses import replace

from referee.domain import events, rulings
from referee.domain.rulings import Penalty, Ruling
from referee.game.announcements import Announcement
from referee.game.records import Entry, Overruled
from referee.game.round_log import RoundLog
from referee.script.notation import describe_event, parse_event


class Announced:
    def __init__(self, log: RoundLog) -> None:
        self._log, self._game = log, log.game
        self._written: dict[int, Penalty] = {}  # each stands only once it is announced
        self._standing: dict[int, Penalty] = {}
        self._winners: set[str] = set()
        self._new_winners: list[str] = []
        self._found: list[Ruling] = []  # by the engine, since the two were last compared
        self._has_read_a_ruling = False  # likewise

    def read(self, entry: Entry) -> None:
        """Takes each entry of the journal. Raises if the round cannot have had such a ruling."""
        self._has_read_a_ruling |= isinstance(entry, Ruling)
        if isinstance(foul := getattr(entry, "penalty", entry), Penalty):
            parse_event(foul.at, describe_event(_as_charge(foul)), self._game.setup.players)
        match entry:
            case Penalty():
                self._written[entry.id] = entry
            case Announcement(_, text, numbers):
                for penalty in (self._written[n] for n in numbers if n in self._written):
                    if penalty.player in (events.NOBODY, text.partition(":")[0]):
                        self._standing[penalty.id] = penalty
            case rulings.Withdrawn(_, penalty):
                self._standing.pop(penalty.id, None)
            case Overruled(_, ruling, self._log.number):
                for number in self._log.announced_with(ruling):
                    self._standing.pop(number, None)
            case rulings.Assigned(_, penalty) if penalty.id in self._standing:
                self._standing[penalty.id] = penalty
            case rulings.Won(_, player) if player in self._game.setup.players:
                self._winners.add(player)
                self._new_winners.append(player)

    def found(self, by_the_engine: Iterable[Ruling]) -> None:
        self._found += by_the_engine

    def advance(self, moment: float, is_the_end: bool = False) -> bool:
        """Call it before each event. Returns whether the engine had to be put right."""
        steps = len(self._game.steps)
        # The rulings on events of one moment follow them all.
        is_due = is_the_end or self._has_read_a_ruling or moment > self._game.now
        self.found(self._game.advance(moment))
        if is_due and (self._has_read_a_ruling or self._found):
            self._enforce()
            self._written, self._new_winners, self._found = {}, [], []
            self._has_read_a_ruling = False
        return len(self._game.steps) > steps

    def _enforce(self) -> None:
        game, now = self._game, self._game.now
        for ruling in self._found if self._log.is_damaged else ():
            if isinstance(ruling, rulings.Withdrawn):  # its own line may be among those lost
                self._standing.pop(ruling.penalty.id, None)
        while game.winners and game.winners[-1] not in self._winners:
            game.apply(events.PlayOn(now))
        announced = {penalty.terms for penalty in self._standing.values()}
        for penalty in (one for one in game.penalties if one.terms not in announced):
            game.apply(events.Withdraw(now, penalty.id))
            if penalty.refused and not any(one.refused for one in self._written.values()):
                game.apply(events.Stands(now))
        for number in self._standing.keys() - {one.id for one in game.penalties}:
            game.apply(_as_charge(self._standing[number], now))
        for player in (one for one in self._new_winners if one not in game.winners):
            game.apply(events.Wins(now, player))


def _as_charge(penalty: Penalty, at: float = 0.0) -> events.Charge:
    """The event that gives this very penalty, under its id."""
    details = dict(vars(replace(penalty, at=at)))
    del details["caller"]  # the engine finds that again
    return events.Charge(cost=details.pop("cards"), ruling=details.pop("id"), **details)

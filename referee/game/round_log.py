"""One round's records, and the game and the decisions that they add up to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import Any

from referee.domain import events
from referee.domain.cards import Card
from referee.domain.events import RULINGS, Event
from referee.domain.observations import Heard, Landed, Observation, likeliest
from referee.domain.rulings import Penalty, Ruling, Won
from referee.domain.words import to_words
from referee.engine.round import Round
from referee.game.announcements import Announcement
from referee.game.lineup import Lineup
from referee.game.open_round import OpenRound
from referee.game.records import (
    Decided,
    Disputed,
    Modes,
    Overruled,
    PutToHost,
    Record,
    RoundBegan,
    Undone,
    Upheld,
)
from referee.rules.loader import catalogue
from referee.speech.transcription import is_probably_right

_CAN_LAPSE = events.Flip | events.Pause | events.Resume
_SETTINGS = events.SetCount | events.SetTop | events.SetTurn | events.SetDirection
_LAYS_A_CARD = events.Flip | events.Play | events.SetTop
Holdings = dict[str, tuple[int, int]]  # each player's count, and how many of those are owed


@dataclass(frozen=True)
class Decision:
    """A command that has not been undone, and what it changed."""

    seq: int
    label: str
    events: tuple[Event, ...] = ()  # its own, and the interpreter's answers
    lineup: Lineup | None = None  # as it was before, if it was changed
    was_quiet: bool | None = None  # likewise
    began_the_round: bool = False


class RoundLog:
    def __init__(
        self, began: RoundBegan, lineup: Lineup, lineup_before: Lineup, seated: tuple[str, ...]
    ) -> None:
        self.lineup = lineup  # as the round began
        self.began, self.number, self.lineup_before = began, began.number, lineup_before
        self.seated = seated  # whoever has been dealt in tonight, clockwise
        self.game = Round(began.ruleset, began.setup)
        self.game.advance(began.at)
        self.secret_rules = _secret_rules(began)  # the table's own, which only their authors know
        self.fired: list[tuple[float, set[str]]] = []  # each play, with the secret rules it set off
        self.records: list[Record] = []  # but for the observations
        self.places: dict[int, int] = {}  # of each event among the game's steps, by its `seq`
        self.decisions: dict[int, Decision] = {}
        self.locked_by = 0  # the `seq` of the latest decision that a later change has made final
        self.holdings = [(began.at, self._holdings())]  # whenever they changed
        self.moot: set[int] = set()  # the `seq` of each correction that changed nothing
        self.sounded_like: dict[int, tuple[float, str]] = {}  # each `Say`, heard with no grammar
        self.unclear: set[int] = set()  # each `Say` whose words are probably not what was said
        self.landings: dict[int, Landed] = {}  # of each card laid while a rule was secret
        self.announced: list[int] = []  # the id of each penalty, as the table first heard of it
        self.disputes: dict[int, tuple[str, ...]] = {}  # who has disputed each ruling
        self.put_to_the_host: set[int] = set()
        self.upheld: set[int] = set()
        self.is_under_way = False  # somebody has played a card, been penalised or won
        # At some time, with a secret rule, the engine could refuse a card and nobody be told.
        self.judges_in_secret = False
        self.is_damaged = False  # some of its lines are lost
        self._first_events: dict[int, int] = {}  # the `seq` of each decision's
        self._heard: Heard | None = None
        self._landed: list[Landed] = []  # those that no move has claimed yet

    @property
    def is_played(self) -> bool:
        """Whether it counts as a round. A first card that was undone does not make it one."""
        return self.is_under_way or self.game.started

    @property
    def winner(self) -> str | None:
        """Only the first to go out wins a round."""
        return next(iter(self.game.winners), None)

    @property
    def undoable(self) -> Decision | None:
        """The latest decision that can be taken back."""
        return next((one for one in reversed(self.decisions.values()) if self._is_open(one)), None)

    @property
    def hidden(self) -> frozenset[str]:
        """The rules that not even the transcript may show, with any that came in mid-round."""
        return self.began.hidden | self.secret_rules

    @property
    def may_tell_of_doubts(self) -> bool:
        """Of fouls that were only suspected, or that nobody called.

        Not even the tradition's own are safe: a card that a secret rule refuses owes no phrase, so
        a missed phrase that was not told of would give that rule away.
        """
        return not self.secret_rules

    @cached_property
    def without_secrets(self) -> OpenRound:
        tradition, added = self.lineup.tradition, self.lineup.added_rules
        homemade = self.secret_rules - added.keys()
        rules = {name: rule for name, rule in tradition.rules.items() if name not in homemade}
        return OpenRound(self.game, replace(tradition, rules=rules))

    @property
    def open_disputes(self) -> dict[int, tuple[str, ...]]:
        """Those whose penalties stand, and on which the host has yet to rule."""
        standing = {penalty.id for penalty in self.game.penalties} if self.disputes else set()
        return {
            ruling: players
            for ruling, players in self.disputes.items()
            if ruling not in self.upheld and standing & set(self.announced_with(ruling))
        }

    def announced_with(self, ruling: int) -> tuple[int, ...]:
        """It, and the other penalties of its announcement."""
        entries = (record.entry for record in reversed(self.records))
        calls = (one.rulings for one in entries if isinstance(one, Announcement))
        return next((rulings for rulings in calls if ruling in rulings), (ruling,))

    def moves(self) -> Iterator[tuple[int, Event]]:
        """Each with its `seq`, as it now stands. The latest comes first."""
        steps = self.game.steps
        moves = ((seq, steps[self.places[seq]].move) for seq in reversed(self.places))
        return ((seq, move) for seq, move in moves if move)

    def is_commanded(self, record: Record) -> bool:
        """Whether the table itself gave this event. A decision's later ones may be inferred."""
        return self._first_events.get(record.decision) == record.seq

    def card_as_corrected(self, seq: int) -> Card | None:
        """What the table, and not the interpreter, has last said that this move's card was."""
        steps = self.game.steps
        move = steps[self.places[seq]]
        for place in (self.places[one] for one in reversed(self._first_events.values())):
            said = steps[place].event
            if isinstance(said, events.CorrectCard) and not steps[place].is_retracted:
                # The engine may have put it on a top card that was inferred at the same moment.
                is_of_its_time = said.move_at == move.event.at
                if is_of_its_time or place in dict(move.edits):
                    return said.card
        return None

    def add(self, record: Record) -> list[Ruling]:
        """Returns the engine's rulings, if it is an event."""
        entry, decision = record.entry, self.decisions.get(record.decision)
        if isinstance(entry, Observation):
            self._heard = entry if isinstance(entry, Heard) else self._heard
            self._landed += [entry] if isinstance(entry, Landed) and self.secret_rules else []
            return []
        self.records.append(record)
        self.is_under_way |= isinstance(entry, events.Play | Penalty | Won)
        if isinstance(entry, Decided):
            self.decisions[record.seq] = Decision(record.seq, entry.text)
        elif isinstance(entry, Modes) and decision and not decision.began_the_round:
            self.amend(decision, was_quiet=self.game.holds_fouls)
        elif isinstance(entry, Undone):
            self.decisions.pop(entry.undoes, None)
        elif isinstance(entry, Announcement):
            self.announced += (one for one in entry.rulings if one not in self.announced)
        elif isinstance(entry, Disputed):
            earlier = self.disputes.get(entry.ruling, ())
            self.disputes[entry.ruling] = tuple(dict.fromkeys([*earlier, entry.player]))
        elif isinstance(entry, PutToHost):
            self.put_to_the_host.add(entry.ruling)
        elif isinstance(entry, Upheld):
            self.upheld.add(entry.ruling)
        elif isinstance(entry, Overruled):
            for ruling in self.announced_with(entry.ruling):
                self.game.apply(events.Withdraw(self.game.now, ruling))
        return self._apply(record, entry) if isinstance(entry, Event) else []

    def amend(self, decision: Decision, **changes: Any) -> None:
        self.decisions[decision.seq] = replace(decision, **changes)

    def lock_changes_of_lineup(self) -> None:
        """For a change that no command made, which would be lost if an earlier one were undone."""
        for seq, decision in list(self.decisions.items()):
            if decision.lineup or decision.began_the_round:
                del self.decisions[seq]
                self.locked_by = seq

    def _apply(self, record: Record, event: Event) -> list[Ruling]:
        game, heard, self._heard = self.game, self._heard, None
        was_over, had_winners = game.over, bool(game.winners)
        self.places[record.seq] = len(game.steps)
        fired_before, rulings = game.times_fired, game.apply(event)
        if isinstance(event, events.Adopt) and event.rule not in game.ruleset.rules:
            self.secret_rules |= {event.rule}
        if isinstance(event, events.Play) and self.secret_rules:
            self.fired.append((event.at, set(game.times_fired - fired_before) & self.secret_rules))
        if record.decision and not isinstance(event, events.DoubtCount):
            self._first_events.setdefault(record.decision, record.seq)
        decision = self.decisions.get(record.decision)
        if decision and decision.was_quiet is None and not isinstance(event, events.Retract):
            self.amend(decision, events=(*decision.events, event))
        is_silent = RULINGS in game.suspended or game.holds_fouls
        self.judges_in_secret |= bool(self.secret_rules) and is_silent
        self._note_the_landing(record, event)
        if heard and isinstance(event, events.Say):
            self.sounded_like[record.seq] = heard.at, " ".join(likeliest(heard.open))
            if not is_probably_right(to_words(event.text), heard):
                self.unclear.add(record.seq)
        # With a secret rule, even a count that was right is told, or it could be found by trial.
        is_an_open_count = isinstance(event, events.SetCount) and not self.secret_rules
        if (holdings := self._holdings()) != self.holdings[-1][1]:
            self.holdings.append((event.at, holdings))
        elif is_an_open_count or (was_over and isinstance(event, _SETTINGS)):
            self.moot.add(record.seq)
        if isinstance(event, events.PlayOn) and not had_winners:
            self.moot.add(record.seq)
        return rulings

    def _note_the_landing(self, record: Record, event: Event) -> None:
        seen = [one for one in self._landed if one.at <= event.at]
        if seen and isinstance(event, _LAYS_A_CARD) and not self.is_commanded(record):
            self.landings[record.seq] = seen[-1]
            del self._landed[: len(seen)]

    def _holdings(self) -> Holdings:
        return {name: self.game.player(name).holding for name in self.game.setup.players}

    def _is_open(self, decision: Decision) -> bool:
        """Play that has gone on from a round's start, its first card or a pause stands."""
        game = self.game
        if decision.began_the_round:
            return not (game.started or game.charged or game.suspicions)
        if not (decision.events and isinstance(decision.events[0], _CAN_LAPSE)):
            return bool(decision.events or decision.lineup) or decision.was_quiet is not None
        since = takewhile(lambda one: one[0] > decision.seq, self.moves())
        return not any(isinstance(move, events.Play | events.Draw) for _, move in since)


def _secret_rules(began: RoundBegan) -> frozenset[str]:
    """For a learner every rule is hidden, but the table still knows the shipped ones."""
    rules = began.ruleset.rules
    own = {name for name in rules if name in began.added or name in began.hidden - {*catalogue()}}
    return frozenset(own.union(*(rules[name].adds for name in own)))

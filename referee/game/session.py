"""One evening: events go to the engine, and all that happens goes to the subscribers."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from referee.bots.rule_inventor import Inventor, invent_rules
from referee.domain import events
from referee.domain.events import Event
from referee.domain.observations import Observation
from referee.domain.rulings import Ruling
from referee.engine.evening import Evening
from referee.engine.round import Round
from referee.engine.setup import Setup
from referee.game.announcements import Announcement, Feedback, Notice, announce
from referee.rules.added import THE_REFEREE, Credit
from referee.rules.loader import catalogue
from referee.rules.ruleset import Ruleset

# Kinds of `Note`
ROUND_CANCELLED, UNDONE, DISPUTED, UPHELD = "round-cancelled", "undone", "disputed", "upheld"
HAND, SYLLABUS = "hand", "syllabus"  # in a practice


@dataclass(frozen=True)
class RoundBegan:
    at: float
    number: int
    setup: Setup
    ruleset: Ruleset
    hidden: frozenset[str]
    added: tuple[str, ...]  # the table's own rules


@dataclass(frozen=True)
class EveningChanged:
    """The players or rules for the next round."""

    at: float
    evening: Evening
    only_tonight: bool = False  # a group keeps every other change


@dataclass(frozen=True)
class Note:
    """A fact that only the journal and the console need, such as where evidence is kept."""

    at: float
    kind: str
    details: dict[str, object]


Entry = Event | Ruling | Observation | Announcement | Notice | RoundBegan | EveningChanged | Note
AnEntry = TypeVar("AnEntry", bound=Entry)
Subscriber = Callable[[Entry], None]


def speaking_subscriber(say: Callable[..., None]) -> Subscriber:
    """A subscriber that passes the parts of each spoken announcement to a voice."""

    def speak(entry: Entry) -> None:
        if isinstance(entry, Announcement) and entry.aloud:
            say(*entry.parts)

    return speak


@dataclass
class Session:
    """`subscribers` are called in order. The journal is first, so it has all that is announced."""

    evening: Evening
    subscribers: list[Subscriber] = field(default_factory=list)
    learners: dict[str, Feedback] = field(default_factory=dict)
    inventor: Inventor = field(default_factory=Inventor)
    muted_rulings: bool = False  # in quiet mode, rulings are shown and not spoken
    doubted_names: frozenset[str] = frozenset()  # whose seats are unsure, so their moves are too
    last_announcement: Announcement | None = None
    knows: Callable[[str], bool] | None = None  # whether a word can be heard
    interpret: Callable[[Event], None] | None = None  # in live play, commands' events go here
    _journalled_credits: dict[str, Credit] = field(default_factory=dict, init=False)

    @property
    def round(self) -> Round:
        assert self.evening.round, "begin a round first"
        return self.evening.round

    @property
    def now(self) -> float:
        return self.evening.round.now if self.evening.round else 0.0

    @property
    def hidden(self) -> frozenset[str]:
        """The rules that not even the transcript may show: the table's, or all for a learner."""
        ruleset = self.evening.ruleset
        if self.learners:
            return ruleset.ids
        homemade = ruleset.ids - catalogue().keys() if ruleset.customs.secret else set()
        return frozenset({*self.evening.added, *homemade})

    def publish(self, entry: Entry) -> None:
        for subscriber in self.subscribers:
            subscriber(entry)

    def begin_round(self, setup: Setup) -> None:
        now = self.now
        self.evening.start_round(setup).advance(now)
        evening = self.evening
        added = tuple(evening.added)
        self.publish(RoundBegan(now, evening.number, setup, evening.ruleset, self.hidden, added))
        self._publish_credits()
        if evening.number > 1:
            self.say(f"Round {evening.number}.", f"{self.round.dealer} deals.")
        if opening := evening.ruleset.customs.opening:
            self.say(opening)

    def next_round(self) -> None:
        if not self.round.over:
            self.apply(events.End(self.now))
        self.begin_round(self.evening.next_setup())

    def round_cancelled(self, now: float) -> None:
        """The evening has been put back to the round before, since the latest never got going."""
        self.advance(now)
        self.publish(Note(now, ROUND_CANCELLED, {}))

    def evening_changed(self, only_tonight: bool = False) -> None:
        self._publish_credits()
        self.publish(EveningChanged(self.now, self.evening, only_tonight))

    def add_secret_rules(self, count: int) -> None:
        signed = THE_REFEREE, datetime.date.today()
        for name, rule in invent_rules(self.evening.ruleset, self.inventor, count).items():
            self.evening.add_rule(name, rule, by_custom=False, signed=signed)

    def instruct(self, event: Event) -> None:
        """Applies an event that a command brings about."""
        (self.interpret or self.apply)(event)

    def apply(self, *together: Event) -> list[Ruling]:
        """The rulings on events of one moment are announced as one."""
        earlier, new_rulings = self.advance(together[0].at), []
        for event in together:
            event = replace(event, at=round(max(event.at, self.now), 6))
            self.publish(event)
            if isinstance(event, events.StopCalling) and event.rule in self.evening.ruleset.rules:
                self.evening.drop_rule(event.rule, by_custom=False)
                self.evening_changed(only_tonight=True)
            new_rulings += self.round.apply(event)
        return earlier + self._publish_rulings(new_rulings)

    def advance(self, moment: float) -> list[Ruling]:
        return self._publish_rulings(self.round.advance(round(moment, 6)))

    def doubt_names(self, players: frozenset[str]) -> None:
        self.doubted_names = players

    def as_shown(self, entry: AnEntry) -> AnEntry:
        """A move as the players are told of it, which names nobody while the seats are unsure."""
        if isinstance(entry, events.CardMove) and entry.player in self.doubted_names:
            return replace(entry, player=events.NOBODY)
        return entry

    def say(self, *parts: str) -> None:
        self.publish(Announcement(self.now, parts, aloud=not self.round.rules_in_force.silent))

    def notify(self, text: str) -> None:
        self.publish(Notice(self.now, text))

    def _publish_credits(self) -> None:
        for name, credit in self.evening.credits.items():
            if self._journalled_credits.get(name) != credit:
                self._journalled_credits[name] = credit
                self.publish(Note(self.now, "credit", {"rule": name, "credit": credit.as_data()}))

    def _publish_rulings(self, new_rulings: list[Ruling]) -> list[Ruling]:
        if not new_rulings:
            return new_rulings
        for ruling in new_rulings:
            self.publish(ruling)
        ruleset = self.round.rules_in_force
        for announcement in announce(new_rulings, ruleset.customs, self.learners):
            self.last_announcement = announcement
            self.publish(replace(announcement, aloud=not (ruleset.silent or self.muted_rulings)))
        return new_rulings

"""An evening in progress. Whatever happens is published here, as a record of its log."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace

from referee.bots.rule_inventor import Inventor
from referee.domain import events
from referee.domain.events import UNCALLED, Event
from referee.domain.rulings import Ruling
from referee.engine.round import Round
from referee.engine.setup import Setup
from referee.game import records
from referee.game.announcements import About, Announcement, announce
from referee.game.evening import Evening
from referee.game.lineup import Lineup
from referee.game.records import Entry, Record

Subscriber = Callable[[Entry], None]
StepHandler = Callable[[Sequence[Record]], None]

# The interpreter may answer a decision some frames later, as by letting a card stand.
_ANSWERS = (
    events.Stands
    | events.SetTop
    | events.SetTurn
    | events.SetDirection
    | events.SetCount
    | events.DoubtCount
)
_OVERHEARD = events.Say | events.Knock | events.Slap | events.RefereeSpeaks


def speaking_subscriber(say: Callable[..., None]) -> Subscriber:
    """A subscriber that passes the parts of each spoken announcement to a voice."""

    def speak(entry: Entry) -> None:
        if isinstance(entry, Announcement) and entry.aloud:
            say(*entry.parts)

    return speak


class Session:
    """Records come in steps, such as a move with its rulings, or a command with all that it does.

    A whole step is stored before any subscriber is told of it, so nothing that was announced can
    be lost, and neither a crash nor an error leaves half a command.
    """

    def __init__(self, evening: Evening, inventor: Inventor | None = None) -> None:
        self.evening, self.inventor = evening, inventor or Inventor()
        self.store: StepHandler = lambda step: None
        self.subscribers: list[Subscriber] = []
        self.after_storing: StepHandler = lambda step: None  # for what need not delay the voice
        self.doubted_names = frozenset[str]()  # whose seats are unsure, so their moves are too
        self.knows: Callable[[str], bool] | None = None  # whether a word can be heard
        self._step: list[Record] | None = None
        self._current_decision = 0  # the `seq` of the command that this step carries out
        self._answered_decision = 0  # that of the latest to bring an event, until the next move

    @property
    def round(self) -> Round:
        return self.evening.round

    @property
    def now(self) -> float:
        return self.round.now if self.evening.rounds else 0.0

    @property
    def quiet(self) -> bool:
        return self.evening.modes.quiet

    @property
    def hidden(self) -> frozenset[str]:
        return self.evening.hidden_in(self.evening.lineup)

    @contextmanager
    def step(self) -> Iterator[None]:
        """All that is published within is one step. If it raises, none of that has happened.

        Inside another step it only joins that one, and takes nothing back by itself.
        """
        if self._step is not None:
            yield
            return
        self._step = step = list[Record]()
        try:
            with self._whole_or_not_at_all(step):
                yield
        finally:
            self._step = None
        self._finish(step)

    def command(self) -> AbstractContextManager[None]:
        """Like `step`, but inside another step an error takes back the command, and only that."""
        return self.step() if self._step is None else self._whole_or_not_at_all(self._step)

    def publish(self, entry: Entry) -> list[Ruling]:
        """Returns the engine's rulings, if it is an event. `apply` publishes those too.

        A record outside any step is only noted, as an observation is, so it needs no checkpoint.
        """
        number = entry.number if isinstance(entry, records.RoundBegan) else self.evening.number
        record = Record(self.evening.seq + 1, entry, number, self._decision_behind(entry))
        rulings = self.evening.add(record)
        if self._step is None:
            self._finish([record])
        else:
            self._step.append(record)
        return rulings

    def decide(self, decision: records.Decided | records.Undone) -> None:
        """The rest of this step is what the decision brings."""
        self.publish(decision)
        self._current_decision = self.evening.seq

    def begin_round(self, setup: Setup, lineup: Lineup | None = None) -> None:
        evening, lineup = self.evening, lineup or self.evening.lineup
        number, hidden = evening.number + 1, evening.hidden_in(lineup)
        with self.step():
            self._publish_credits(lineup)
            self.publish(
                records.RoundBegan(self.now, number, setup, lineup.ruleset, hidden, lineup.added)
            )
            if evening.modes != records.Modes(evening.modes.at):
                self.set_modes()  # so that no round rests on a line of an earlier one
            if number > 1:
                self.say(f"Round {number}.", f"{self.round.dealer} deals.")
            if opening := lineup.ruleset.customs.opening:
                self.say(opening)

    def next_round(self, lineup: Lineup | None = None) -> None:
        with self.step():
            if not self.round.over:
                self.apply(events.End(self.now))
            self.begin_round(self.evening.next_setup(), lineup)

    def change(self, lineup: Lineup, only_tonight: bool = False) -> None:
        fields = {name: value for name, value in vars(lineup).items() if name != "credits"}
        with self.step():
            self._publish_credits(lineup)
            self.publish(records.LineupChanged(self.now, **fields, only_tonight=only_tonight))

    def set_modes(self, **modes: bool) -> None:
        with self.step():
            self.publish(replace(self.evening.modes, at=self.now, **modes))
            if modes.get("quiet") is False:
                for kind in sorted(self.round.suspended & {"all", UNCALLED}):
                    self.apply(events.Restore(self.now, kind))
            self.hold_fouls_if_quiet()

    def hold_fouls_if_quiet(self) -> None:
        if self.quiet and not self.round.players_call:
            self.apply(events.Suspend(self.now, UNCALLED))

    def apply(self, *together: Event) -> list[Ruling]:
        """The rulings on events of one moment are announced as one."""
        earlier, new_rulings = self.advance(together[0].at), []
        with self.step():
            for event in together:
                new_rulings += self.publish(replace(event, at=self._time_for(event)))
            is_asked_for = isinstance(together[0], events.Settle)
            self._publish_rulings(new_rulings, is_asked_for)
            self._put_disputes_to_the_host()
            return earlier + new_rulings

    def advance(self, moment: float) -> list[Ruling]:
        return self._publish_rulings(self.round.advance(round(moment, 6)))

    def doubt_names(self, players: frozenset[str]) -> None:
        self.doubted_names = players

    def say(self, *parts: str, about: About = "other") -> None:
        said = replace(Announcement.of(self.now, parts), aloud=not self.round.rules_in_force.silent)
        self.publish(replace(said, about=about))

    def notify(self, text: str) -> None:
        self.publish(records.Notice(self.now, text))

    @contextmanager
    def _whole_or_not_at_all(self, step: list[Record]) -> Iterator[None]:
        restore, length = self.evening.checkpoint(), len(step)
        decisions = self._current_decision, self._answered_decision
        try:
            yield
        except BaseException:
            restore()
            del step[length:]
            self._current_decision, self._answered_decision = decisions
            raise

    def _finish(self, step: list[Record]) -> None:
        if step:
            self._current_decision = 0
            self.store(step)
            for record in step:
                for subscriber in self.subscribers:
                    subscriber(record.entry)
            self.after_storing(step)

    def _time_for(self, event: Event) -> float:
        """No two moves get the same, since a correction names a move by its time."""
        at = round(max(event.at, self.now), 6)
        latest = self.round.latest_move if isinstance(event, events.CardMove) else None
        return round(at + 1e-6, 6) if latest and latest.at == at else at

    def _decision_behind(self, entry: Entry) -> int:
        if decision := self._current_decision:
            if isinstance(entry, Event) and not isinstance(entry, events.Suspend | events.Restore):
                self._answered_decision = decision if decision in self.evening.log.decisions else 0
            return decision
        if isinstance(entry, _ANSWERS):
            return self._answered_decision
        if isinstance(entry, Event | Announcement) and not isinstance(entry, _OVERHEARD):
            self._answered_decision = 0
        return 0

    def _put_disputes_to_the_host(self) -> None:
        """Once the round is over, and once for each."""
        log = self.evening.log
        for ruling, players in log.open_disputes.items() if log.game.over else ():
            if ruling not in log.put_to_the_host:
                self.publish(records.PutToHost(self.now, ruling))
                self.say(f"{' and '.join(players)} disputed a penalty.", "Host, does it stand?")

    def _publish_credits(self, lineup: Lineup) -> None:
        for name, credit in lineup.credits.items():
            if self.evening.credits.get(name) != credit:
                self.publish(records.Credited(self.now, name, credit))

    def _publish_rulings(
        self, new_rulings: list[Ruling], is_asked_for: bool = False
    ) -> list[Ruling]:
        if not new_rulings:
            return new_rulings
        ruleset = self.round.rules_in_force
        with self.step():
            for ruling in new_rulings:
                self.publish(ruling)
            for call in announce(new_rulings, ruleset.customs, self.evening.learners):
                aloud = (is_asked_for or (call.aloud and not self.quiet)) and not ruleset.silent
                self.publish(replace(call, aloud=aloud, about="ruling"))
        return new_rulings

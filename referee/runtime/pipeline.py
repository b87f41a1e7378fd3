"""Frames and sound in, rulings out. Live play, a recording and the demo all come through here.

`feed` hands each frame to the watcher and each sound to the listener. Observations can arrive late,
so each sense has a buffer that puts them in time order. `observe` then passes them to the
interpreter, which applies events to the session through this class.
"""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, count

from referee.domain.captures import RATE, Capture, Frame, Outage, Played, Sound, Tick
from referee.domain.events import Adopt, Event, Play
from referee.domain.observations import (
    Heard,
    HeardCall,
    Landed,
    Lost,
    Observation,
    Regained,
    Sense,
    ViewChanged,
)
from referee.domain.rulings import Ruling
from referee.domain.words import forms_of, to_words
from referee.engine.accusation import Accusation
from referee.engine.round import Round
from referee.game.call_commands import challenges_a_call
from referee.game.command_handler import CommandHandler
from referee.game.command_parser import CommandParser
from referee.game.commands import Command, Follower
from referee.game.session import Session
from referee.interpreter.interpreter import Interpreter
from referee.interpreter.seating import Seating
from referee.rules.call_wordings import LISTENED_FOR
from referee.rules.vocabulary import vocabulary_of
from referee.runtime.deck_in_play import DeckInPlay
from referee.runtime.listener_thread import ListenerThread
from referee.runtime.readiness import Readiness
from referee.runtime.seat_questions import SeatQuestions
from referee.runtime.table_learning import TableLearning
from referee.speech.listener import Listener
from referee.storage.table_profile import TableProfile
from referee.vision.watcher import Watcher

STALLED_AFTER = 1.0  # seconds without a frame or a sound
STARTUP_GRACE = 4.0  # seconds that a device may take to give its first frame or sound
_SENSES: tuple[Sense, ...] = ("sight", "hearing")
_RECOVERY: dict[Sense, str] = {"sight": "I can see again.", "hearing": "I can hear again."}
_CONSEQUENCE: dict[Sense, str] = {
    "sight": "I cannot see, so I will not call cards or turns.",
    "hearing": "I cannot hear well enough, so I will not call speech.",
}


class ReorderBuffer:
    """Puts one sense's reports in order of capture time, however late each one arrives."""

    def __init__(self) -> None:
        self._waiting: list[tuple[float, int, Observation]] = []
        self._order = count()

    def add(self, observations: Iterable[Observation]) -> None:
        for observation in observations:
            heapq.heappush(self._waiting, (observation.at, next(self._order), observation))

    def before(self, moment: float) -> Iterator[Observation]:
        while self._waiting and self._waiting[0][0] < moment:
            yield heapq.heappop(self._waiting)[-1]


class Pipeline(Follower):
    def __init__(
        self,
        session: Session,
        profile: TableProfile,
        watcher: Watcher,
        listener: Listener,
        real_time: bool = False,
    ) -> None:
        super().__init__(session)
        self.watcher, self.listener = watcher, listener
        self._listening = ListenerThread(listener, real_time)
        self.table = TableLearning(session, profile, watcher)
        self.deck = DeckInPlay(session, watcher.reader)
        session.subscribers.append(self.deck)
        self.capture_subscribers: list[Callable[[Capture], None]] = []
        self.interrupt_voice: Callable[[], None] = lambda: None
        self.faults: dict[Sense, str] = {}
        self._told_of: Seating | None = None  # the seats, when the players were last told of them
        seats = self.table.profile.seats_of(session.round.setup.players)
        self.interpreter = Interpreter(self, seats)
        self.commands = CommandHandler(self)
        self.readiness = Readiness(session, self.interpreter, self.faults)
        self.seat_questions = SeatQuestions(session, self.interpreter)
        self._buffers = {sense: ReorderBuffer() for sense in _SENSES}
        self.start_at(session.now)
        self._down: set[Sense] = set()  # senses whose device gives nothing
        self._spoken_faults: set[tuple[Sense, str]] = set()
        self._prepare_round()

    @property
    def round(self) -> Round:
        return self.session.round

    @property
    def quiet(self) -> bool:
        return self.session.quiet

    def start_at(self, now: float) -> None:
        """Sets the time, and gives the devices a grace period before they count as stalled."""
        self._now = now
        assumed_input_at = now + STARTUP_GRACE - STALLED_AFTER
        self._last_input: dict[Sense, float] = dict.fromkeys(_SENSES, assumed_input_at)

    def apply(self, *together: Event) -> list[Ruling]:
        return self.session.apply(*together)

    def advance(self, moment: float) -> list[Ruling]:
        return self.session.advance(moment)

    def doubt_names(self, players: frozenset[str]) -> None:
        self.session.doubt_names(players)

    def next_round(self) -> None:
        self.session.next_round()
        self.round_changed()

    def round_changed(self) -> None:
        self.interpreter.begin_round()
        self._prepare_round()

    def instruct(self, *decided: Event) -> None:
        self.interpreter.instruct(*decided)
        if any(isinstance(event, Adopt) for event in decided):
            self._listen_for_the_rules()

    def is_groundless(self, accusation: Accusation) -> bool:
        return self.interpreter.calls.is_groundless(accusation)

    def add_missed(self, move: Event) -> None:
        self.interpreter.add_missed(move)

    def meant_by_it(self, plays: list[Play]) -> Play | None:
        return self.seat_questions.meant_by_it(plays)

    def feed(self, capture: Capture) -> None:
        self._now = max(self._now, capture.at)
        for subscriber in self.capture_subscribers:
            subscriber(capture)
        match capture:
            case Frame(at, picture):
                self._note_input("sight", at, at)
                sightings = self.watcher.see(picture, at)
                self._buffers["sight"].add(sightings)
                self.deck.note(sightings, self.watcher.tracker)
                history = self.interpreter.history
                history.watches_stock = self.watcher.sees_draws
                history.knows_stock = not self.watcher.guesses_stock
                for seen in sightings:
                    if isinstance(seen, Landed) and seen.sure:
                        self._listening.submit(self.listener.audibility.card_landed, seen.at)
            case Sound(at, samples):
                self._note_input("hearing", at, at + len(samples) / RATE)
                self._listening.submit(self.listener.hear, samples, at)
            case Outage(at, sense, why):
                self._note_failure(sense, at, why)
            case Tick():
                pass
        for sense, last in self._last_input.items():
            if self._now - last > STALLED_AFTER:
                device = "camera" if sense == "sight" else "microphone"
                self._note_failure(sense, last, f"the {device} has stopped")
        self._buffers["hearing"].add(self._listening.take_results())
        self._release({"sight": self.watcher.reported_to, "hearing": self._listening.reported_to})

    def own_voice(self, played: Played) -> None:
        if "hearing" in self._down:
            self._buffers["hearing"].add([played.spoke])
        else:
            self._listening.submit(self.listener.expect_own_voice, played)

    def finish(self) -> None:
        """The recording has ended. Deadlines that it did not reach are never ruled."""
        self._flush_the_listener()
        self._release(self._last_input)
        self.interpreter.finish()

    def _flush_the_listener(self) -> None:
        self._listening.submit(self.listener.flush)
        self._wait_for_the_listener()

    def _wait_for_the_listener(self) -> None:
        self._buffers["hearing"].add(self._listening.take_results(wait=True))

    def _prepare_round(self) -> None:
        """Sets up the table, the command parser and the grammar for this round."""
        self.table.begin_round(self.interpreter.beam.best.seating)
        self._listen_for_the_rules()
        for seat, name in enumerate(self.round.setup.players, 1):
            if self.listener.unknown_words & set(to_words(name)):
                self.session.notify(
                    f"I cannot hear the name {name}. "
                    f"When you speak to me, say 'seat {seat}' instead."
                )

    def _listen_for_the_rules(self) -> None:
        game = self.round
        # A rule that the table has stopped may still be obeyed, so its words are kept.
        rules = {**game.ruleset.rules, **game.rules_in_force.rules}
        ruleset, players = replace(game.ruleset, rules=rules), game.setup.players
        self._parser = CommandParser(ruleset, players)
        vocabulary = vocabulary_of(ruleset, players)
        self._wait_for_the_listener()
        listened_for = (vocabulary.phrases, vocabulary.forbidden, self._parser.grammar)
        self.listener.listen_for(
            chain(*listened_for, forms_of(LISTENED_FOR)), ruleset.customs.sounds_like
        )
        self.interpreter.history.vocabulary = vocabulary
        self.interpreter.history.unknown_words = self.listener.unknown_words

    def _note_input(self, sense: Sense, at: float, until: float) -> None:
        """Records input from a device, and reports any gap before it or recovery from a fault."""
        if at - self._last_input[sense] > STALLED_AFTER:
            self._note_failure(sense, self._last_input[sense], "there was a gap")
        self._last_input[sense] = until
        if sense not in self._down:
            return
        self._down.remove(sense)
        # While hearing was down, the listener's thread had no sound with which to change this.
        buffer, audibility = self._buffers[sense], self.listener.audibility
        if sense == "sight" or not audibility.complaint:
            buffer.add([Regained(at, sense)])
            if sense == "hearing" and audibility.fault:
                buffer.add([audibility.report(at)])

    def _note_failure(self, sense: Sense, at: float, why: str) -> None:
        if sense not in self._down:
            self._down.add(sense)
            if sense == "hearing":
                self._flush_the_listener()
            self._buffers[sense].add([Lost(at, sense, why)])

    def _release(self, reported_to: Mapping[Sense, float]) -> None:
        """Passes on each sense's buffered observations, up to the time that it has reported to."""
        for sense, buffer in self._buffers.items():
            moment = self._now if sense in self._down else reported_to[sense]
            for seen in buffer.before(moment):
                self.observe(seen, sense)
            if moment > self.interpreter.history.reported_to[sense]:
                self.interpreter.advance(moment, sense)
        self.interpreter.run_ahead()
        self._tell_what_was_learned()
        self.readiness.say_if_lost()
        self.readiness.ask_who_won()
        self.table.warn_of_the_picture()

    def _tell_what_was_learned(self) -> None:
        if (seating := self.interpreter.beam.best.seating) is not self._told_of:
            self._told_of = seating
            self.seat_questions.speak_if_needed()
            self.table.save_changes(seating)

    def observe(self, seen: Observation, sense: Sense | None = None) -> None:
        """Takes one observation, in time order for `sense`, or for both senses if it is None."""
        seen = replace(seen, at=round(seen.at, 3))
        self.interpreter.advance(seen.at, sense)
        self.session.publish(self.interpreter.with_seats(seen))
        addressed = isinstance(seen, Heard) and self._parser.is_addressed(seen)
        command = self._parser.command_in(seen) if isinstance(seen, Heard) else None
        weighed = self.interpreter.observe(seen, is_command=addressed or command is not None)
        self.interpreter.advance(seen.at, sense)
        log = self.session.evening.log
        if isinstance(weighed, HeardCall) and challenges_a_call(" ".join(weighed.words), log):
            command = Command("challenge")
        if addressed and isinstance(seen, Heard) and seen.interrupts:
            self.interrupt_voice()
            self._listening.submit(self.listener.own_voice_stops, self._now)
        self._tell_what_was_learned()
        if command:
            self.commands.obey(replace(command, said_at=seen.at))
        if isinstance(seen, ViewChanged):
            self.table.view_changed(seen)
        elif isinstance(seen, Lost) and seen.is_sure:
            self._announce_fault(seen)
        elif isinstance(seen, Regained) and seen.sense in self.faults:
            del self.faults[seen.sense]
            self.session.notify(_RECOVERY[seen.sense])

    def _announce_fault(self, lost: Lost) -> None:
        """A fault is shown every time, but spoken only the first time."""
        self.faults[lost.sense] = lost.why
        self.session.notify(f"{lost.why[0].upper()}{lost.why[1:]}.")
        if (lost.sense, lost.why) not in self._spoken_faults:
            self._spoken_faults.add((lost.sense, lost.why))
            self.session.say(_CONSEQUENCE[lost.sense], about="notice")

"""A table whose observations go straight into the pipeline."""

from dataclasses import replace
from unittest.mock import Mock

from referee.domain.cards import parse_card
from referee.domain.observations import Landed, Lifted, Reached
from referee.engine.setup import Setup
from referee.game.announcements import Announcement
from referee.game.command_parser import CommandParser
from referee.game.commands import Command
from referee.interpreter.track_record import TrackRecord
from referee.rules.loader import load_ruleset
from referee.runtime.pipeline import Pipeline
from referee.script import Script
from referee.script.notation import parse_event
from referee.vision.watcher import Watcher
from simulator.ideal_sensors import hearing, sensed_session
from simulator.scene import Scene
from tests.support.helpers import standing

PLAYERS = ("Ann", "Ben", "Cy", "Dee")
# Each matches the one before, from the five of hearts on.
RUN = [f"{rank}H" for rank in "9 2 3 4 6 7 8 10 J Q K".split()]
RUN += [f"{rank}D" for rank in "K 2 3 4 6 7 8 9 10 J Q".split()]


class Table:
    """Each call happens two seconds after the last. The five of hearts is flipped."""

    def __init__(
        self,
        reader,
        rules="catalina",
        first="Ann",
        hand=7,
        profile=None,
        quiet=False,
        before_the_flip=None,
        options=(),
        is_proven=True,
        players=PLAYERS,
        flipped_from=None,
        decks=None,
        session=None,
    ):
        setup = Setup(players, first=first, hand=hand, stated_decks=decks)
        script = Script(load_ruleset(rules, options), setup, ())
        profile = profile or Scene(PLAYERS).profile
        self.session, self.entries = session or sensed_session(script), []
        self.session.subscribers.append(self.entries.append)
        if quiet:
            self.session.set_modes(quiet=True)
        no_sound = Mock(unknown_words=frozenset())
        self.pipeline = Pipeline(self.session, profile, Watcher(profile, reader), no_sound)
        if is_proven:
            self.pipeline.interpreter.history.record = TrackRecord.proven()
        self.now, self.pile = 0.0, [None]
        if before_the_flip:
            self.sense(before_the_flip)
        self.lay(flipped_from, "5H")

    def sense(self, observation, after=2.0):
        self.now += after
        self.pipeline.observe(replace(observation, at=self.now))
        return self

    def play(self, player, card, sure=True, seats=None, after=2.0):
        self.pile.append(parse_card(card))
        odds = {self.pile[-1]: 1.0 if sure else 0.7}
        seats = seats or ({player: 1} if player else {})
        return self.sense(Landed(0, (odds,), self.pile[-2], seats=seats), after)

    def lay(self, bearing, card, arm=(), after=2.0, **more):
        """A play as the camera reports it, with only a bearing to say whose it is."""
        self.pile.append(parse_card(card))
        seen = Landed(0, ({self.pile[-1]: 1.0},), self.pile[-2], bearing=bearing, arm=arm, **more)
        return self.sense(seen, after)

    def take_back(self):
        self.pile.pop()
        return self.sense(Lifted(0))

    def draw(self, player, no_move=0):
        return self.sense(Reached(0, seats={player: 1}, no_move=no_move))

    def say(self, text, after=0.5, **changes):
        return self.sense(replace(hearing(self.now + after, text), **changes), after)

    def type(self, line):
        """A spoken command or a script's line, as if it could be typed at this table."""
        players, commands = self.round.setup.players, self.pipeline.commands
        if command := CommandParser(self.round.ruleset, players).command_typed(line):
            commands.obey(command)
        else:
            commands.run(Command("line", event=parse_event(self.round.now, line, players)))
        return self

    def wait(self, seconds):
        self.now += seconds
        self.pipeline.interpreter.advance(self.now)
        return self

    def idle(self, seconds):
        """Waits as at a live table, where the referee may ask who has won."""
        for _ in range(seconds):
            self.wait(1).pipeline.readiness.ask_who_won()
        return self

    @property
    def said(self):
        return [entry.text for entry in self.entries if isinstance(entry, Announcement)]

    @property
    def round(self):
        return self.session.round

    @property
    def suspicions(self):
        return [(p.player, p.rule, p.rival) for p in self.round.suspicions]

    def calls_a_wrong_card(self, player):
        """Plays a wrong card, and says whether it was penalised: the referee is still working."""
        before, top = self.penalties, self.round.top_card
        wrong = next(card for card in ("KD", "QC", "6H") if not set(card) & set(str(top)))
        return self.play(player, wrong).penalties == [*before, (player, "match")]

    @property
    def penalties(self):
        return standing(self.session.round)

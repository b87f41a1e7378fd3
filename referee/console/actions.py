"""What the page may ask for, and which view may ask for it."""

from abc import ABC, abstractmethod
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from referee.console.main_loop import MainLoop
from referee.demo import demo_options, demo_plan
from referee.devices.camera import list_cameras
from referee.devices.soundcard import Direction, device_names
from referee.domain.cards import parse_card
from referee.engine.setup import Setup, player_named, split_names
from referee.errors import RefereeError
from referee.game.announcements import Feedback
from referee.game.command_parser import Command
from referee.game.plan import Plan
from referee.practice.tutor import Move, seating
from referee.rules import loader
from referee.runtime.device_options import DeviceOptions
from referee.runtime.live_game import LiveGame
from referee.runtime.practice_game import PracticeGame
from referee.storage.table_profile import TableProfile, default_profile_file, load_profile
from referee.transcript.archive import find_session
from referee.transcript.stored_session import StoredSession

Text = Annotated[str, Field(max_length=400)]


class Action(BaseModel, ABC):
    @abstractmethod
    def do(self, loop: MainLoop) -> Any:
        """Runs on the main thread, and returns an answer for the page."""


class ForPlayers(Action):
    """The players' view may ask for these, and for nothing else."""


class Choices(Action):
    action: Literal["choices"]

    def do(self, loop: MainLoop) -> dict[str, Any]:
        try:
            profile = load_profile(None)
        except RefereeError:
            profile = TableProfile()  # starting a game replaces it
        shipped = {name: loader.load_ruleset(name).customs.about for name in loader.shipped_names()}
        return {
            "rulesets": shipped | dict.fromkeys(loader.own_names(), "Your own."),
            "options": {name: loader.catalogue()[name].about for name in loader.option_names()},
            "cameras": list(list_cameras().values()),
            "microphones": _sound_devices("input"),
            "speakers": _sound_devices("output"),
            "profile": profile.as_data(),
        }


class ShowCamera(Action):
    action: Literal["camera"]
    camera: Text = ""
    calibrate: Text = ""  # the players, to learn their seats

    def do(self, loop: MainLoop) -> None:
        _check_idle(loop)
        loop.preview.open(self.camera)
        if self.calibrate:
            loop.preview.calibrate(Setup(split_names(self.calibrate)).players)


class Start(Action):
    action: Literal["play", "resume", "practise", "demo"]
    players: Text = ""
    rules: Text = "catalina"
    options: Annotated[list[Text], Field(max_length=100)] = []
    secret: int = 0
    learner: Text = ""
    feedback: Feedback = Feedback.CALL
    quiet: bool = False
    speak: bool = False
    mute: bool = False
    evidence: bool = True
    camera: Text = ""
    microphone: Text = ""
    speaker: Text = ""
    profile: TableProfile | None = None

    def do(self, loop: MainLoop) -> None:
        _check_idle(loop)
        if self.action == "demo":
            options = demo_options(self.mute, self.speaker, real_time=True)
            loop.begin(LiveGame(StoredSession.new(demo_plan()), options, []))
        elif self.action == "practise":
            loop.begin(self._practice_game())
        else:
            stored_session = self._stored_session()
            if self.profile:
                self.profile.model_copy(update={"camera": self.camera}).save(default_profile_file())
            loop.preview.close()
            options = DeviceOptions(
                camera=self.camera,
                microphone=self.microphone,
                speaker=self.speaker,
                mute=self.mute,
                quiet=self.quiet,
                evidence=self.evidence,
            )
            loop.begin(LiveGame(stored_session, options, []))

    def _stored_session(self) -> StoredSession:
        if self.action == "resume":
            return StoredSession.resumed(find_session(None))
        setup = Setup(split_names(self.players))
        learners = {
            player_named(name, setup.players): self.feedback for name in split_names(self.learner)
        }
        ruleset = loader.load_ruleset(self.rules, self.options)
        return StoredSession.new(Plan(ruleset, setup, learners, self.secret).with_leeway())

    def _practice_game(self) -> PracticeGame:
        name = self.learner.strip() or "Newcomer"
        ruleset = loader.load_ruleset(self.rules, self.options)
        return PracticeGame(
            Plan(ruleset, seating(name, 2, None), {name: self.feedback}, self.secret),
            [],
            speaker=None if self.mute else self.speaker,
            microphone=self.microphone if self.speak else None,
        )


class Stop(Action):
    action: Literal["stop"]

    def do(self, loop: MainLoop) -> None:
        loop.close()


class Line(Action):
    """Anything that could be typed at `referee play --keyboard`."""

    action: Literal["line"]
    line: Text

    def do(self, loop: MainLoop) -> str:
        return loop.current_game().commands.do(self.line)


class Quiet(Action):
    action: Literal["quiet"]
    on: bool

    def do(self, loop: MainLoop) -> None:
        if isinstance(activity := loop.current_game(), LiveGame):
            activity.pipeline.set_quiet(self.on)


class Settle(ForPlayers):
    action: Literal["settle"]

    def do(self, loop: MainLoop) -> None:
        loop.current_game().commands.run_command(Command("settle"))


class Sentence(ForPlayers):
    action: Literal["guess", "add rule"]
    sentence: Text

    def do(self, loop: MainLoop) -> str:
        if not self.sentence.strip():
            raise RefereeError("Type the rule as a sentence, such as: eights skip")
        return loop.current_game().commands.do(f"{self.action} {self.sentence}")


class PracticeMove(ForPlayers):
    action: Literal["move", "again"]
    card: Text = ""
    draw: bool = False
    words: Text = ""
    knocks: Annotated[int, Field(ge=0, le=20)] = 0
    slap: bool = False
    new_secret: bool = False

    def do(self, loop: MainLoop) -> None:
        if not isinstance(practice_game := loop.current_game(), PracticeGame):
            raise RefereeError("This is a real game. Play your card on the table.")
        if self.action == "again":
            practice_game.next_round(self.new_secret)
        else:
            card = parse_card(self.card) if self.card else None
            practice_game.act(Move(card, self.draw, self.words, self.knocks, self.slap))


AnyAction = Annotated[
    Choices | ShowCamera | Start | Stop | Line | Quiet | Settle | Sentence | PracticeMove,
    Field(discriminator="action"),
]


def _check_idle(loop: MainLoop) -> None:
    if loop.activity:
        raise RefereeError("A game is being played. End it first.")


def _sound_devices(direction: Direction) -> list[str]:
    try:
        return list(device_names(direction).values())
    except RefereeError:
        return []

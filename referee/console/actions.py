"""What the page may ask for, and which view may ask for it."""

from abc import ABC, abstractmethod
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from referee.announcements import Feedback
from referee.cards import parse_card
from referee.console.desk import Desk
from referee.demo import demo_equipment, demo_plan
from referee.devices.camera import list_cameras
from referee.devices.soundcard import Direction, device_names
from referee.engine.setup import Setup, player_named, split_names
from referee.errors import RefereeError
from referee.interpreter.commands import Command
from referee.practising import Practising
from referee.refereeing import Equipment, Refereeing
from referee.rules import loader
from referee.sitting import Plan, Sitting
from referee.table import TableProfile, default_profile_file, load_profile
from referee.training.practice import Move, seating
from referee.transcript.archive import find_session

Text = Annotated[str, Field(max_length=400)]


class Action(BaseModel, ABC):
    @abstractmethod
    def do(self, desk: Desk) -> Any:
        """On the main thread. Returns an answer for the page."""


class ForPlayers(Action):
    """The players' view may ask for these, and for nothing else."""


class Choices(Action):
    action: Literal["choices"]

    def do(self, desk: Desk) -> dict[str, Any]:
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

    def do(self, desk: Desk) -> None:
        _check_idle(desk)
        desk.preview.open(self.camera)
        if self.calibrate:
            desk.preview.calibrate(Setup(split_names(self.calibrate)).players)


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

    def do(self, desk: Desk) -> None:
        _check_idle(desk)
        if self.action == "demo":
            equipment = demo_equipment(self.mute, self.speaker, real_time=True)
            desk.begin(Refereeing(Sitting.new(demo_plan()), equipment, []))
        elif self.action == "practise":
            desk.begin(self._practising())
        else:
            sitting = self._sitting()
            if self.profile:
                self.profile.model_copy(update={"camera": self.camera}).save(default_profile_file())
            desk.preview.close()
            equipment = Equipment(
                camera=self.camera,
                microphone=self.microphone,
                speaker=self.speaker,
                mute=self.mute,
                quiet=self.quiet,
                evidence=self.evidence,
            )
            desk.begin(Refereeing(sitting, equipment, []))

    def _sitting(self) -> Sitting:
        if self.action == "resume":
            return Sitting.resumed(find_session(None))
        setup = Setup(split_names(self.players))
        learners = {
            player_named(name, setup.players): self.feedback for name in split_names(self.learner)
        }
        ruleset = loader.load_ruleset(self.rules, self.options)
        return Sitting.new(Plan(ruleset, setup, learners, self.secret).with_leeway())

    def _practising(self) -> Practising:
        name, ruleset = (
            self.learner.strip() or "Newcomer",
            loader.load_ruleset(self.rules, self.options),
        )
        return Practising(
            Plan(ruleset, seating(name, 2, None), {name: self.feedback}, self.secret),
            [],
            speaker=None if self.mute else self.speaker,
            microphone=self.microphone if self.speak else None,
        )


class Stop(Action):
    action: Literal["stop"]

    def do(self, desk: Desk) -> None:
        desk.close()


class Line(Action):
    """Anything that could be typed at `referee play --keyboard`."""

    action: Literal["line"]
    line: Text

    def do(self, desk: Desk) -> str:
        return desk.playing().host.do(self.line)


class Quiet(Action):
    action: Literal["quiet"]
    on: bool

    def do(self, desk: Desk) -> None:
        if isinstance(activity := desk.playing(), Refereeing):
            activity.pipeline.set_quiet(self.on)


class Settle(ForPlayers):
    action: Literal["settle"]

    def do(self, desk: Desk) -> None:
        desk.playing().host.obey(Command("settle"))


class Sentence(ForPlayers):
    action: Literal["guess", "add rule"]
    sentence: Text

    def do(self, desk: Desk) -> str:
        if not self.sentence.strip():
            raise RefereeError("Type the rule as a sentence, such as: eights skip")
        return desk.playing().host.do(f"{self.action} {self.sentence}")


class PracticeMove(ForPlayers):
    action: Literal["move", "again"]
    card: Text = ""
    draw: bool = False
    words: Text = ""
    knocks: Annotated[int, Field(ge=0, le=20)] = 0
    slap: bool = False
    new_secret: bool = False

    def do(self, desk: Desk) -> None:
        if not isinstance(practising := desk.playing(), Practising):
            raise RefereeError("This is a real game. Play your card on the table.")
        if self.action == "again":
            practising.next_round(self.new_secret)
        else:
            card = parse_card(self.card) if self.card else None
            practising.act(Move(card, self.draw, self.words, self.knocks, self.slap))


AnyAction = Annotated[
    Choices | ShowCamera | Start | Stop | Line | Quiet | Settle | Sentence | PracticeMove,
    Field(discriminator="action"),
]


def _check_idle(desk: Desk) -> None:
    if desk.activity:
        raise RefereeError("A game is being played. End it first.")


def _sound_devices(direction: Direction) -> list[str]:
    try:
        return list(device_names(direction).values())
    except RefereeError:
        return []

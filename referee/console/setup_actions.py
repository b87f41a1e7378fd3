"""What the set-up page may ask for."""

from typing import Any, Literal

from pydantic import Field

from referee.console.action import Action, Text
from referee.console.main_loop import MainLoop
from referee.console.saved_games import saved_games
from referee.demo import demo_options, demo_plan
from referee.devices.camera import list_cameras
from referee.devices.soundcard import Direction, device_names
from referee.engine.setup import Setup, player_named, split_names
from referee.errors import RefereeError
from referee.game.announcements import Feedback
from referee.game.changes import Changes
from referee.game.group import Group
from referee.game.group_files import group_file, load_group, remove_rule
from referee.game.plan import Plan
from referee.practice.tutor import seating
from referee.rules import loader
from referee.runtime.device_options import DeviceOptions
from referee.runtime.live_game import LiveGame
from referee.runtime.practice_game import PracticeGame
from referee.storage.table_profile import TableProfile, default_profile_file, load_profile
from referee.transcript.archive import latest_evening
from referee.transcript.stored_session import StoredSession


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


class Saved(Action):
    action: Literal["saved"]

    def do(self, loop: MainLoop) -> dict[str, Any]:
        return saved_games()


class RemoveRule(Action):
    action: Literal["remove rule"]
    group: Text
    number: int

    def do(self, loop: MainLoop) -> str:
        return remove_rule(self.group, self.number)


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
    action: Literal["play", "play group", "resume", "practise", "demo"]
    players: Text = ""
    group: Text = ""
    rules: Text = "catalina"
    options: list[Text] = Field(default=[], max_length=100)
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
            return StoredSession.resumed(latest_evening())
        group = self._group() if self.group.strip() else None
        setup = Setup(group.players if group else split_names(self.players))
        learners = {
            player_named(name, setup.players): self.feedback for name in split_names(self.learner)
        }
        ruleset = group.ruleset if group else loader.load_ruleset(self.rules, self.options)
        plan = Plan(ruleset, setup, learners, self.secret, group=group)
        return StoredSession.new(plan.with_leeway())

    def _group(self) -> Group:
        players = split_names(self.players)
        if self.action == "play group":
            return load_group(self.group).changed(Changes(players))
        if group_file(self.group).exists():
            raise RefereeError(
                f"A group has the name '{self.group}' already. Start it with its own button, "
                "or choose another name."
            )
        return Group.founded(self.group, players, self.rules).changed(Changes(add=self.options))

    def _practice_game(self) -> PracticeGame:
        name = self.learner.strip() or "Newcomer"
        ruleset = loader.load_ruleset(self.rules, self.options)
        return PracticeGame(
            Plan(ruleset, seating(name, 2, None), {name: self.feedback}, self.secret),
            [],
            speaker=None if self.mute else self.speaker,
            microphone=self.microphone if self.speak else None,
        )


def _check_idle(loop: MainLoop) -> None:
    if loop.activity:
        raise RefereeError("A game is being played. End it first.")


def _sound_devices(direction: Direction) -> list[str]:
    try:
        return list(device_names(direction).values())
    except RefereeError:
        return []

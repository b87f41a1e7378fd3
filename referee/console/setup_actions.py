"""What the host may ask for before a game: the choices, the devices and the table."""

from contextlib import suppress
from typing import Any, Literal

from referee.console.action import Action
from referee.console.main_loop import MainLoop
from referee.console.remembered import Choices, Names, Text
from referee.engine.new_names import as_one_word, check_new_names
from referee.engine.setup import Setup, check_each_name
from referee.errors import RefereeError
from referee.practice.learner_file import NEWCOMER, last_learner
from referee.rules import loader
from referee.runtime import doctor
from referee.storage.table_profile import (
    Bearing,
    TableProfile,
    Zones,
    change_profile,
    default_profile_file,
    load_profile,
)


class ListChoices(Action):
    action: Literal["choices"]

    def do(self, loop: MainLoop) -> dict[str, Any]:
        with suppress(RefereeError):  # the preview reports a profile that cannot be read
            loop.choices.camera = loop.choices.camera or load_profile(None).camera
        with suppress(RefereeError):  # that learner is told when they practise
            if (name := last_learner()) != NEWCOMER:
                loop.choices.practiser = name
        shipped = {name: loader.load_ruleset(name).customs for name in loader.shipped_names()}
        return {
            "rulesets": {name: one.about for name, one in shipped.items()}
            | dict.fromkeys(loader.own_names(), "Your own."),
            "hands": {name: one.hand for name, one in shipped.items()},
            "options": {name: loader.catalogue()[name].about for name in loader.option_names()},
        }


class Remember(Action):
    """Only what is given is changed, so that a second screen undoes nothing."""

    action: Literal["remember"]
    choices: Choices

    def do(self, loop: MainLoop) -> None:
        changes = {name: getattr(self.choices, name) for name in self.choices.model_fields_set}
        loop.choices, loop.result = loop.choices.model_copy(update=changes), None
        loop.choices.save()


class CheckNames(Action):
    """Answers with the names as they will be spelt."""

    action: Literal["check names"]
    players: Names

    def do(self, loop: MainLoop) -> tuple[str, ...]:
        names = tuple(map(as_one_word, self.players))
        check_each_name(names)
        check_new_names(names, loader.load_ruleset("catalina"))
        return names


class OpenDevices(Action):
    action: Literal["camera"]
    camera: Text = ""
    microphone: Text = ""

    def do(self, loop: MainLoop) -> None:
        loop.check_idle()
        loop.preview.open(self.camera, self.microphone)


class TestVoice(Action):
    action: Literal["test voice"]
    speaker: Text = ""

    def do(self, loop: MainLoop) -> str:
        loop.check_idle()
        doctor.speak_a_test(self.speaker)
        return "If you heard nothing, turn the sound up or choose another loudspeaker."


class Calibrate(Action):
    action: Literal["calibrate"]
    players: Names = ()

    def do(self, loop: MainLoop) -> None:
        loop.preview.calibrate(self.players and Setup(self.players).players)


class AdjustTable(Action):
    """Only what is given is changed, so that looking at the picture never loses a saved seat."""

    action: Literal["adjust table"]
    zones: Zones | None = None
    seats: dict[Text, Bearing] | None = None
    mirrored: bool | None = None

    def do(self, loop: MainLoop) -> None:
        loop.check_idle()
        parts = {"zones": self.zones, "seats": self.seats, "mirrored": self.mirrored}
        change_profile({name: part for name, part in parts.items() if part is not None})
        loop.preview.reload_profile()


class ForgetTable(Action):
    action: Literal["forget table"]

    def do(self, loop: MainLoop) -> str:
        loop.check_idle()
        kept = TableProfile().replace_file(default_profile_file())
        loop.preview.reload_profile()
        return f"The table is forgotten. {kept}"

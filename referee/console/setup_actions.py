"""What the host may ask for before a game: the choices, the devices and the table."""

from contextlib import suppress
from typing import Any, Literal

from referee.console.action import Action
from referee.console.main_loop import MainLoop
from referee.console.remembered import Choices, Names, Text
from referee.domain.words import rule_id
from referee.engine.new_names import as_one_word, check_new_names
from referee.engine.setup import MOST_PLAYERS, Setup, check_each_name
from referee.errors import RefereeError
from referee.practice.learner_file import NEWCOMER, last_learner
from referee.rules import loader
from referee.rules.options import UNITS, options_by_topic
from referee.rules.schema import Rule
from referee.rules.traditions import CORE, title_of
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
        shipped = loader.shipped_names()
        own = [name for name in loader.own_names() if rule_id(name) not in (*shipped, CORE)]
        return {
            "rulesets": [_on_offer(name, is_own=name in own) for name in (*own, *shipped)],
            "topics": [
                {"title": topic, "options": [_option(*one) for one in options.items()]}
                for topic, options in options_by_topic().items()
            ],
        }


def _on_offer(name: str, is_own: bool) -> dict[str, Any]:
    offer = {"name": name, "title": name, "is_own": is_own}
    try:
        ruleset = loader.load_ruleset(loader.own_ruleset_file(name) if is_own else name)
    except RefereeError:  # choosing it tells the line
        return offer | {"about": "Its file has a mistake."}
    customs = ruleset.customs
    return offer | {
        "title": title_of(name, ruleset),
        "about": customs.about or "Your own.",
        "hand": customs.hand,
        "decks": customs.decks if customs.players_per_deck >= MOST_PLAYERS else None,
    }


def _option(name: str, rule: Rule) -> dict[str, Any]:
    return {"name": name, "unit": UNITS.get(name)} | rule.model_dump(
        include={"about", "group", "number"}
    )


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

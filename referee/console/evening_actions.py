"""Starting and ending an evening, and what the host may ask about those that are over."""

from typing import Any, Literal

from referee.console import past_evenings
from referee.console.action import Action
from referee.console.main_loop import MainLoop
from referee.console.remembered import Choices, Text
from referee.demo import demo_options, demo_plan
from referee.engine.new_names import as_one_word, check_new_names
from referee.engine.setup import Setup, player_named, split_names
from referee.errors import RefereeError
from referee.game.group import Group
from referee.game.group_files import group_file
from referee.game.lineup import Changes
from referee.game.plan import Plan
from referee.practice.learner_file import NEWCOMER
from referee.practice.tutor import seating
from referee.rules import loader
from referee.runtime.device_options import DeviceOptions
from referee.runtime.live_game import LiveGame
from referee.runtime.practice_game import PracticeGame
from referee.storage.table_profile import change_profile
from referee.transcript.folders import delete_session
from referee.transcript.group_keeper import current_group, remove_rule
from referee.transcript.stored_session import StoredSession
from referee.transcript.summary import latest_evening


class Start(Action, Choices):
    action: Literal["play", "play group", "resume", "practise", "demo"]
    evening: Text = ""  # the one to resume. By default, the latest
    only_check: bool = False

    def do(self, loop: MainLoop) -> None:
        loop.check_idle()
        if self.only_check:
            check_new_names((plan := self._plan()).setup.players, plan.ruleset)
        elif self.action == "demo":
            loop.preview.close()
            options = demo_options(self.mute, self.speaker, real_time=True)
            loop.begin(LiveGame(StoredSession.new(demo_plan()), options, []), is_demo=True)
        elif self.action == "practise":
            loop.preview.close()
            loop.begin(self._practice_game())
        else:
            try:
                change_profile({"camera": self.camera})
            except RefereeError as error:
                raise RefereeError(f"{error.message} Or tap “Forget the table”.") from None
            stored_session = self._stored_session(loop)
            loop.preview.close()
            options = DeviceOptions(
                camera=self.camera,
                microphone=self.microphone,
                speaker=self.speaker,
                mute=self.mute,
                quiet=self.quiet and self.action != "resume",
                evidence=self.evidence,
            )
            loop.begin(LiveGame(stored_session, options, []))

    def _stored_session(self, loop: MainLoop) -> StoredSession:
        if self.action == "resume":
            folder = loop.folder_of(self.evening) if self.evening else latest_evening()
            return StoredSession.resumed(folder)
        if self.group.strip():
            return StoredSession.of_a_group(self.group, self._plan)
        return StoredSession.new(self._plan())

    def _plan(self) -> Plan:
        group = self._group() if self.group.strip() else None
        players = group.players if group else self.players
        setup = Setup(players, hand=self.hand, stated_decks=self.decks)
        learners = {
            player_named(name, setup.players): self.feedback for name in split_names(self.learner)
        }
        ruleset = group.ruleset if group else loader.load_ruleset(self.rules, self.options)
        plan = Plan(ruleset, setup, learners, self.secret, group=group)
        plan.check_deal()
        return plan.with_leeway()

    def _group(self) -> Group:
        if self.action == "play group":
            return current_group(self.group).changed(Changes(self.players))
        if group_file(self.group).exists():
            raise RefereeError(
                f"A group has the name '{self.group}' already. Start its next evening from the "
                "home screen, or choose another name."
            )
        group = Group.founded(self.group, self.players, self.rules)
        return group.changed(Changes(add=self.options))

    def _practice_game(self) -> PracticeGame:
        name = as_one_word(self.practiser) or NEWCOMER
        group = current_group(self.practice_group) if self.practice_group else None
        ruleset = group.ruleset if group else loader.load_ruleset(self.rules, self.options)
        return PracticeGame(
            Plan(ruleset, seating(name, 2, None), {name: self.feedback}, self.secret, group=group),
            self.all_rules,
            speaker=None if self.mute else self.speaker,
            microphone=self.microphone if self.speak else None,
        )


class Stop(Action):
    action: Literal["stop"]

    def do(self, loop: MainLoop) -> None:
        activity = loop.activity
        loop.close()
        if activity and not loop.result and (mishaps := activity.stored_session.mishaps):
            raise RefereeError(" ".join(mishaps))  # a practice has no result that could show them


class Saved(Action):
    action: Literal["saved"]
    most: int | None = None

    def do(self, loop: MainLoop) -> dict[str, Any]:
        return past_evenings.groups() | {"evenings": past_evenings.evenings(self.most)}


class RemoveRule(Action):
    action: Literal["remove rule"]
    group: Text
    number: int

    def do(self, loop: MainLoop) -> str:
        return remove_rule(self.group, self.number)


class ReadResult(Action):
    action: Literal["result"]
    evening: Text

    def do(self, loop: MainLoop) -> dict[str, Any]:
        loop.check_idle()
        return past_evenings.read_result(loop.folder_of(self.evening)).view


class Delete(Action):
    action: Literal["delete"]
    evening: Text

    def do(self, loop: MainLoop) -> str:
        folder = loop.folder_of(self.evening)
        delete_session(folder)
        if loop.result and loop.result.folder == folder:
            loop.result = None
        return "The transcript is deleted."

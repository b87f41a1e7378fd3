"""Ending an evening, and what the host may ask once it is over."""

from typing import Any, Literal

from referee.console import past_evenings
from referee.console.action import Action
from referee.console.main_loop import MainLoop
from referee.console.remembered import Text
from referee.errors import RefereeError
from referee.transcript.folders import delete_session


class Stop(Action):
    action: Literal["stop"]

    def do(self, loop: MainLoop) -> None:
        activity = loop.activity
        loop.close()
        if activity and not loop.result and (mishaps := activity.stored_session.mishaps):
            raise RefereeError(" ".join(mishaps))  # a practice has no result that could show them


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

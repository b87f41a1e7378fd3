"""One request from the page, and which view may make it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from referee.console.main_loop import MainLoop


class Action(BaseModel, ABC):
    @abstractmethod
    def do(self, loop: MainLoop) -> Any:
        """Runs on the main thread, and returns an answer for the page, or a `Slow` one."""


class ForPlayers(Action):
    """The players' view may ask for these, and for nothing else."""


@dataclass(frozen=True)
class Slow:
    """Work that would hold up the camera. It is done in another process."""

    work: Callable[[], Any]
    finish: Callable[[Any], Any]  # makes the answer from the result, on the main thread

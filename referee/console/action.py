"""One request from the page, and which view may make it."""

from abc import ABC, abstractmethod
from typing import Annotated, Any

from pydantic import BaseModel, Field

from referee.console.main_loop import MainLoop

Text = Annotated[str, Field(max_length=400)]


class Action(BaseModel, ABC):
    @abstractmethod
    def do(self, loop: MainLoop) -> Any:
        """Runs on the main thread, and returns an answer for the page."""


class ForPlayers(Action):
    """The players' view may ask for these, and for nothing else."""

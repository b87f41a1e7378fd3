"""One request from the page, and which view may make it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

from pydantic import BaseModel

from referee.console.main_loop import MainLoop


class Action(BaseModel, ABC):
    @abstractmethod
    def do(self, loop: MainLoop) -> Any:
        """Runs on the main thread, and returns an answer for the page, or a `Slow` one."""


class ForPlayers(Action):
    """The players' view may ask for these, and for nothing else."""

    _phone: str | None = None

    @property
    def phone(self) -> str | None:
        """The id of the phone that asked. None if the host did."""
        return self._phone

    @property
    def name_field(self) -> str | None:
        """The one that says who asks. From a phone, it gets the name that the phone holds."""
        return "player" if "player" in type(self).model_fields else None

    def sent_by(self, phone: str, name: str) -> Self:
        action = self.model_copy(update={self.name_field: name} if self.name_field else {})
        action._phone = phone  # noqa: SLF001
        return action


@dataclass(frozen=True)
class Slow:
    """Work that would hold up the camera. It is done in another process."""

    work: Callable[[], Any]
    finish: Callable[[Any], Any]  # makes the answer from the result, on the main thread

"""What a learner keeps from one practice to the next. docs/training.md gives the format."""

import datetime
import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ValidationError

from referee.domain.words import fold
from referee.errors import RefereeError
from referee.rules.schema import Rule
from referee.storage import files

NEWCOMER = "Newcomer"


class Discovery(BaseModel):
    sentence: str  # as the learner put it
    reading: str
    date: datetime.date
    rule: str = ""  # its `key_of`. Older files lack it
    numbers: list[int] = []  # of the group's added rules that the guess was told it fits


class Course(BaseModel):
    """For one tradition or group."""

    secrets: dict[str, Rule] = {}
    notebook: list[Discovery] = []
    wrong_guesses: int = 0  # in a group, since they last went on to another round


class LearnerFile(BaseModel):
    format: Literal[1]
    name: str
    courses: dict[str, Course] = {}

    @classmethod
    def of(cls, name: str) -> Self:
        return cls.read(file) if (file := _file_of(name)).exists() else cls(format=1, name=name)

    @classmethod
    def read(cls, file: Path) -> Self:
        try:
            return cls.model_validate_json(file.read_bytes())
        except OSError as error:
            cause = str(error.strerror)
        except ValidationError as error:
            first = error.errors()[0]
            cause = "It is cut short" if "EOF" in first["msg"] else first["msg"]
            cause = "It is a later release's" if first["loc"] == ("format",) else cause
        raise RefereeError(
            f"Cannot read {file}, which holds a learner's notebook and secret rules. {cause}. "
            "Update referee, restore that file, or move it away to start those afresh."
        )

    def save(self) -> None:
        text = self.model_dump_json(indent=2, by_alias=True, exclude_defaults=True)
        files.write_atomically(_file_of(self.name), text, read_back=self.read)


@contextmanager
def changing_course(name: str, key: str) -> Iterator[Course]:
    """It is read afresh, since another practice may have written to the file."""
    with files.changing(_file_of(name)):
        file = LearnerFile.of(name)
        yield file.courses.setdefault(key, Course())
        file.save()


def last_learner() -> str:
    saved = sorted(_folder().glob("*.json"), key=lambda file: file.stat().st_mtime)
    return LearnerFile.read(saved[-1]).name if saved else NEWCOMER


def _folder() -> Path:
    return files.home() / "learners"


def _file_of(name: str) -> Path:
    """A name may hold any letter or sign, and a file's name may not."""
    return _folder() / f"{hashlib.sha256(fold(name).encode()).hexdigest()[:12]}.json"

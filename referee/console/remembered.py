"""What the console keeps from one start to the next: its address, and the host's choices."""

import secrets
import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field

from referee.engine.setup import MOST_DECKS, MOST_PLAYERS, split_names
from referee.errors import RefereeError
from referee.game.announcements import Feedback
from referee.rules.traditions import Tradition
from referee.runtime.device_options import DeviceOptions
from referee.storage import files

Text = Annotated[str, Field(max_length=400)]
Hand = Annotated[int, Field(ge=1, le=50)]
Decks = Annotated[int, Field(ge=1, le=MOST_DECKS)]
Names = Annotated[
    tuple[Text, ...],
    BeforeValidator(lambda names: split_names(names) if isinstance(names, str) else names),
    Field(max_length=MOST_PLAYERS),
]
Token = Annotated[
    str, Field(pattern=r"^[\w-]{22}$", default_factory=lambda: secrets.token_urlsafe(16))
]


class Remembered(BaseModel):
    """The evening goes on without these: a file that cannot be read or written is done without."""

    FILE: ClassVar[str]
    format: Literal[1] = 1

    @classmethod
    def file(cls) -> Path:
        return files.home() / "console" / cls.FILE

    @classmethod
    def load(cls) -> Self:
        with suppress(OSError, RefereeError):
            try:
                return cls.model_validate_json(cls.file().read_bytes())
            except ValueError:
                kept = files.set_aside(cls.file(), ".bak")
                cls().save()
                print(f"I cannot read {cls.file()}, so it starts afresh. {kept}", file=sys.stderr)
        return cls()

    def save(self) -> None:
        with suppress(RefereeError):
            self.save_or_raise()

    def save_or_raise(self) -> None:
        with suppress(OSError):  # writing the file reports it
            self.file().parent.mkdir(0o700, parents=True, exist_ok=True)  # the tokens are secret
        files.write_atomically(self.file(), self.model_dump_json(indent=2))


class Address(Remembered):
    FILE = "address.json"
    port: Annotated[int, Field(ge=0, le=65535)] = 0
    host_token: Token
    players_token: Token
    network: str = ""  # this computer's address when the host let phones in from the page


class LastTable(Remembered):
    FILE = "last-table.json"
    folder: Path | None = None  # of its session
    options: DeviceOptions = DeviceOptions()


class KnownPhone(BaseModel):
    name: Text = ""  # the last that it held
    holds: bool = False
    was_freed: bool = False  # by the host, so it must ask for any name
    asks_for: Text = ""
    code: int = 0  # which it shows while it asks
    rules: set[str] = set()  # hashes of those that were made on it, or that the host has let it see
    seen: float = 0.0  # in seconds since 1970, to the hour


class KnownPhones(Remembered):
    FILE = "phones.json"
    phones: dict[str, KnownPhone] = {}


class UnsavedTradition(Remembered):
    FILE = "tradition.json"
    tradition: Tradition | None = None


class PracticeChoices(BaseModel):
    """Those that an evening has too, kept apart so that a practice changes none of its own."""

    rules: Text = "catalina"
    options: list[Text] = Field(default=[], max_length=100)
    secret: int = 0
    feedback: Feedback = Feedback.CALL
    mute: bool = False


class Choices(Remembered):
    FILE = "choices.json"
    players: Names = ()
    group: Text = ""
    returning: bool = False  # the group has played before
    rules: Text = "catalina"
    options: list[Text] = Field(default=[], max_length=100)
    hand: Hand | None = None
    group_hands: dict[Text, Hand | None] = Field(default={}, max_length=1000)
    decks: Decks | None = None
    group_decks: dict[Text, Decks | None] = Field(default={}, max_length=1000)
    secret: int = 0
    learner: Text = ""  # the newcomers at a table, parted by commas
    feedback: Feedback = Feedback.CALL
    practiser: Text = ""
    practice_group: Text = ""  # whose rules are practised, in place of `practice.rules`
    practice: PracticeChoices = PracticeChoices()
    all_rules: bool = False
    quiet: bool = False
    speak: bool = False
    mute: bool = False
    evidence: bool = True
    camera: Text = ""
    microphone: Text = ""
    speaker: Text = ""

    def forget_the_deal(self, group: str, customs: Collection[str]) -> None:
        """A winner has changed these, so the group's next set-up must not choose the old again."""
        for custom, chosen in (("hand", self.group_hands), ("decks", self.group_decks)):
            if custom in customs and chosen.pop(group, None):
                self.save()

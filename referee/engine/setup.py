"""Who sits where, and how a round begins."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from referee.domain.words import fold
from referee.errors import RefereeError, did_you_mean
from referee.rules.schema import Customs

MOST_PLAYERS, MOST_DECKS = 20, 10
# A script line that starts with one of these is not about a player.
RESERVED_NAMES = frozenset(
    "flip end reshuffle assign overrule withdraw confirm penalise pause resume stop warm-up "
    "play-on correct set waive doubt suspend restore referee take-back stands".split()
)


@dataclass(frozen=True)
class Setup:
    players: tuple[str, ...]  # seated clockwise
    dealer: str | None = None  # None, here and below: as the ruleset has it
    first: str | None = None
    clockwise: bool | None = None
    hand: int | None = None
    leeway: Mapping[str, float] = field(default_factory=dict)  # extra seconds, by player
    stated_decks: int | None = None  # None unless the table has said how many it plays with

    def __post_init__(self) -> None:
        check_names(self.players)
        for name in (self.dealer, self.first, *self.leeway):
            if name is not None and name not in self.players:
                raise RefereeError(f"{name} is not playing. {did_you_mean(name, self.players)}")
        if self.hand is not None and not 1 <= self.hand <= 50:
            raise RefereeError(f"A hand of {self.hand} cannot be dealt. Choose 1 to 50 cards.")
        if self.stated_decks is not None and not 1 <= self.stated_decks <= MOST_DECKS:
            raise RefereeError(
                f"Mao cannot be played with {self.stated_decks} decks. Choose 1 to {MOST_DECKS}."
            )

    def starts_clockwise(self, customs: Customs) -> bool:
        return customs.direction == "clockwise" if self.clockwise is None else self.clockwise

    def decks(self, customs: Customs) -> int:
        usual = max(customs.decks, math.ceil(len(self.players) / customs.players_per_deck))
        return self.stated_decks or usual

    def cards_each(self, customs: Customs) -> int:
        crowded = 2 * customs.hand * len(self.players) > 52 * self.decks(customs) + customs.jokers
        return self.hand or (customs.small_hand if crowded else 0) or customs.hand


def check_names(names: tuple[str, ...]) -> None:
    """Stored rounds must pass this for ever. Newer limits are in `new_names`."""
    if not 2 <= len(names) <= MOST_PLAYERS:
        raise RefereeError(f"Mao takes 2 to {MOST_PLAYERS} players.", "List them as Ann,Ben,Cy.")
    check_each_name(names)


def check_each_name(names: tuple[str, ...]) -> None:
    for name in names:
        if not re.fullmatch(r"[^\s,:=#?\x00-\x1f\ud800-\udfff]{1,30}", name):
            raise RefereeError(
                f"'{name[:40]}' will not do as a name. Use up to 30 letters, "
                "with none of , : = # or ? in it.",
                "It must be one word, such as Mary-Jo.",
            )
        if fold(name) in RESERVED_NAMES:
            raise RefereeError(
                f"'{name}' will not do as a name: the referee has a use for that word. "
                "Use a nickname."
            )
    if len({fold(name) for name in names}) < len(names):
        raise RefereeError("Two players have the same name. Tell them apart, as Ann and Annie.")


def split_names(text: str) -> tuple[str, ...]:
    parts = re.split("[,;]", text) if re.search("[,;]", text) else text.split()
    return tuple(part.strip() for part in parts if part.strip())


def player_named(text: str, players: Iterable[str]) -> str:
    """The player whom this spelling means, whatever its case and accents."""
    names = {fold(name): name for name in players}
    if fold(text) not in names:
        raise RefereeError(f"{text} is not playing. {did_you_mean(text, names.values())}")
    return names[fold(text)]


def is_clockwise(text: str) -> bool:
    word = re.sub(r"[\s-]", "", text.lower())
    if word not in ("clockwise", "cw", "counterclockwise", "anticlockwise", "ccw"):
        raise RefereeError(f"'{text}' is not a direction. Use clockwise or counterclockwise.")
    return word in ("clockwise", "cw")

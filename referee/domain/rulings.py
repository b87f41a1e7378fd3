"""What the engine answers with."""

from dataclasses import dataclass

from referee.domain.events import NOBODY


@dataclass(frozen=True)
class Ruling:
    at: float


@dataclass(frozen=True)
class Penalty(Ruling):
    id: int  # stable within a round, even when a correction replays it
    player: str
    offence: str
    cards: int
    rule: str
    reason: str  # the traditional call: it names the fault, never the rule's trigger
    since: float  # when the foul was made, or the missed duty's window opened
    refused: bool = False  # the card must be taken back
    probability: float = 1.0  # of the foul, on the evidence of the senses
    rival: str = ""  # the likeliest other explanation, as in "Ben drew unseen"
    caller: str = ""  # the player who called it first, who may be NOBODY. Empty: the referee

    @property
    def foul_key(self) -> tuple[str, str, float]:
        """What tells one foul from another, whoever is blamed and whenever it is ruled."""
        return self.rule, self.offence, self.since

    @property
    def terms(self) -> tuple[int, str, str, int]:
        """What the table was told, which no replay may change in silence."""
        return self.id, self.player, self.rule, self.cards

    def is_for(self, foul: "Penalty") -> bool:
        return self.foul_key == foul.foul_key and self.player in (foul.player, NOBODY)


@dataclass(frozen=True)
class Suspicion(Ruling):
    """A penalty held back for doubt. It costs nothing unless it is confirmed."""

    penalty: Penalty


@dataclass(frozen=True)
class Withdrawn(Ruling):
    penalty: Penalty
    to_put_back: int = 0  # those of its cards that had been taken


@dataclass(frozen=True)
class Assigned(Ruling):
    penalty: Penalty


@dataclass(frozen=True)
class Refused(Ruling):
    """A card goes back at no cost."""

    player: str


@dataclass(frozen=True)
class Paused(Ruling):
    pass


@dataclass(frozen=True)
class Resumed(Ruling):
    pass


@dataclass(frozen=True)
class Eliminated(Ruling):
    player: str


@dataclass(frozen=True)
class Won(Ruling):
    player: str

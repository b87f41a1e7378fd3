"""One round as a journal holds it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from referee.domain.cards import Card
from referee.domain.events import Event
from referee.engine.round import Round
from referee.engine.setup import Setup
from referee.rules.ruleset import Ruleset
from referee.transcript.records import Record


@dataclass
class PastRound:
    number: int
    began: float
    setup: Setup
    ruleset: Ruleset
    hidden: frozenset[str]
    events: list[Event] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)  # among them one for each event, in order
    ended: float = 0.0
    line: int = 0  # of the journal, on which its rules are
    identities: dict[str, str] = field(default_factory=dict)  # of its rules, by name
    hands: dict[float, list[Card]] = field(default_factory=dict)  # a learner's, at each move
    is_damaged: bool = False  # so moves may be missing

    def replay(self, game: Round | None = None) -> Round:
        game = game or Round(self.ruleset, self.setup)
        for _ in self.steps(game):
            pass
        return game

    def steps(self, game: Round) -> Iterator[Event]:
        """Replays it on `game`, yielding each event once it has been applied."""
        game.advance(self.began)
        for event in self.events:
            game.apply(event)
            yield event
        game.advance(self.ended)

"""A turn clock that has run out. The player may be slow, or may have moved unseen."""

from referee import events
from referee.engine.clock import tidy
from referee.events import NOBODY
from referee.interpreter.bench import Bench
from referee.interpreter.talk import THANKS
from referee.interpreter.turns import CLEARLY
from referee.observations import Heard, Landed, Observation, Reached
from referee.rulings import Penalty
from referee.speech.check import may_hold

NEXT_MOVE_COMES_WITHIN = 3.0  # seconds, had they moved unseen


class Stall:
    """Holds the penalty until they move themselves, or nobody else does."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._held: Penalty | None = None

    @property
    def due(self) -> float | None:
        return tidy(self._held.at + NEXT_MOVE_COMES_WITHIN) if self._held else None

    def suspect(self, penalty: Penalty) -> None:
        self._held = self._held or penalty

    def weigh(self, seen: Observation) -> None:
        if not self._held:
            return
        if isinstance(seen, Landed | Reached):
            self._bench.shaky_moves.append(self._bench.now)  # they are too busy to say thanks
            theirs = seen.seats.get(self._held.player, 0) >= CLEARLY
            # Where a draw does not end the turn, this may be their second move of it.
            self.settle(guilty=theirs and self._bench.draw_ends_turn)
        elif isinstance(seen, Heard) and may_hold(seen, THANKS):
            # The table has carded somebody. It is them, unless another penalty is going begging.
            standing = self._bench.state.ledger.standing.values()
            self.settle(guilty=not any(p.player == NOBODY and seen.at - p.at < 6 for p in standing))

    def settle(self, guilty: bool) -> None:
        held, self._held = self._held, None
        if held and guilty and not self._bench.state.time.paused:
            self._bench.emit(events.Confirm(self._bench.now, held.id, held.player))
        elif held:
            self._bench.let_off_at[held.player] = self._bench.now

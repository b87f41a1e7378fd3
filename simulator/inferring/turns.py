"""Works out which ranks skip, reverse or give another turn, from the order in which people move."""

from dataclasses import dataclass

# Each effect is the seats by which the turn moves on, and what the direction is multiplied by.
EFFECTS = PLAIN, SKIP, REVERSE, AGAIN = (1, 1), (2, 1), (1, -1), (0, 1)
Effects = dict[str, tuple[int, int]]
ROUND_WEIGHTS = (1.0, 0.6, 0.4, 0.2)  # the latest first. A rule may be new
COST_OF_A_CHANGE, COST_OF_A_RULE = 0.5, 0.3  # in surprises


@dataclass(frozen=True)
class Turn:
    seat: int
    rank: str = ""  # of the card played. Empty for a draw
    is_known: bool = True  # False for a jump: it sets who is next, and shows nothing
    is_wrong: bool = False  # they were told that it was not their turn


class TurnOrder:
    def __init__(self, seats: int) -> None:
        self.rounds: list[list[Turn]] = []
        self._seats, self._effects = seats, Effects()

    def whose_turn(self) -> int | None:
        if not (turns := self.rounds[-1]):
            return None
        _, direction = min((cost, way) for way, cost in self._follow(turns, self._effects).items())
        latest = next((turn for turn in reversed(turns) if not turn.is_wrong), None)
        return self._next(latest, direction, self._effects)[0] if latest else None

    def note(self, turn: Turn) -> None:
        turns = self.rounds[-1]
        is_expected = (self.whose_turn() == turn.seat) != turn.is_wrong
        before = min(self._follow(turns, self._effects).values())
        turns.append(turn)
        if not is_expected or min(self._follow(turns, self._effects).values()) > before:
            self._think_again()

    def _think_again(self) -> None:
        while True:
            ranks = dict.fromkeys(turn.rank for turn in self.rounds[-1] if turn.rank)
            changed = [self._effects | {rank: effect} for rank in ranks for effect in EFFECTS]
            best = min(changed, key=self._cost, default=self._effects)
            if self._cost(best) + COST_OF_A_CHANGE >= self._cost(self._effects):
                return
            self._effects = best

    def _cost(self, effects: Effects) -> float:
        rounds = zip(ROUND_WEIGHTS, reversed(self.rounds), strict=False)
        surprises = sum(share * min(self._follow(one, effects).values()) for share, one in rounds)
        return surprises + COST_OF_A_RULE * sum(effect != PLAIN for effect in effects.values())

    def _follow(self, turns: list[Turn], effects: Effects) -> dict[int, float]:
        """For each direction that play may now have, the fewest surprises on the way there."""
        costs, latest = {1: 0.0, -1: 0.5}, None
        for turn in turns:
            if latest:
                after = {}
                for direction, cost in costs.items():
                    seat, turned = self._next(latest, direction, effects)
                    is_a_surprise = turn.is_known and (seat == turn.seat) == turn.is_wrong
                    after[direction if turn.is_wrong else turned] = cost + is_a_surprise
                costs = {way: min(after[way], after[-way] + 1) for way in after}
            latest = latest if turn.is_wrong else turn
        return costs

    def _next(self, turn: Turn, direction: int, effects: Effects) -> tuple[int, int]:
        step, turning = effects.get(turn.rank, PLAIN)
        return (turn.seat + step * direction * turning) % self._seats, direction * turning

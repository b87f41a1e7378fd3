"""Who made a move, and keeping the engine's turn in step with the table's."""

from collections import deque

from referee import events
from referee.interpreter.bench import Bench, Doubts
from referee.observations import Seats

FAVOUR = 8  # how much likelier an arm is to belong to a player who is expected to move
CLEARLY = 0.85
TIME_TO_DRAW_AND_PLAY = 3.8  # seconds, unless this table is seen to be slower
PASSING_TAKES = 5.0  # seconds at most, from a draw to the next player's move
TIME_FOR_TWO = 2.9  # seconds that two moves take at least, unless this table is seen to be faster


class Turns:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._gaps: deque[float] = deque([TIME_FOR_TWO] * 3, maxlen=15)

    def due(self) -> set[str]:
        """Those whom the engine would let move now."""
        state = self._bench.state
        has_drawn = state.drawer or (state.forced and state.forced.paid)
        return {state.turn, state.after(state.turn)} if has_drawn else {state.turn}

    def expected(self) -> set[str]:
        """Those who are due, or would be if one of our doubts went the other way."""
        state, doubts = self._bench.state, self._bench.doubts
        if doubts.turn and not state.moves:
            return set(state.seats)
        maybe = {
            doubts.may_have_drawn and state.after(doubts.may_have_drawn),
            doubts.may_not_have_moved,
            self._the_other_way() if doubts.direction else None,
        }
        return self.due() | {player for player in maybe if player}

    def mover(self, seats: Seats, also_expected: frozenset[str] = frozenset()) -> tuple[str, bool]:
        """The likeliest player, and whether the arm alone says so clearly."""
        state, expected = self._bench.state, self.expected() | also_expected
        seated = {player: seats.get(player, 0.0) for player in state.seats}
        if max(seated.values()) < 0.1:
            return state.turn, False
        weights = {
            player: odds * (FAVOUR if player in expected else 1) for player, odds in seated.items()
        }
        player = max(weights, key=lambda name: weights[name])
        rivals = sum(odds for name, odds in seated.items() if name in expected and name != player)
        return player, seated[player] >= CLEARLY or (
            player in expected and rivals < 0.15 <= seated[player]
        )

    def catch_up_with(self, player: str) -> None:
        """Before this player's move: settles whichever doubt their moving now answers."""
        bench, state, doubts, now = (
            self._bench,
            self._bench.state,
            self._bench.doubts,
            self._bench.now,
        )
        if state.time.paused:
            return
        victim, forced = state.turn, state.forced
        if forced and forced.paid and player == state.after(victim) != victim:
            bench.settle_debt(victim, forced.cards - forced.paid)  # one reach may take them all
            bench.emit(events.SetTurn(now, player))
        other_way = self._the_other_way()
        if player in self.due():
            # A move that would be due either way round says nothing about the direction.
            shaky = doubts.turn or doubts.may_not_have_moved is not None or not state.moves
            doubts.direction &= player == other_way or shaky
        elif player in self.expected():
            if doubts.may_have_drawn and player == state.after(doubts.may_have_drawn):
                bench.settle_debt(
                    doubts.may_have_drawn, more=not state.hands[doubts.may_have_drawn].owed
                )
                doubts.direction |= player == other_way and doubts.direction
            elif doubts.direction and player == other_way:
                bench.emit(events.SetDirection(now, not state.clockwise))
                doubts.direction = doubts.turn
            bench.emit(events.SetTurn(now, player))

    def time_for_an_unseen_move(self) -> bool:
        """Two brisk moves would fit in since a hand was last seen at the cards."""
        brisk = sorted(self._gaps)[len(self._gaps) // 5]
        return self._bench.now - self._bench.handled_at > min(2 * brisk, TIME_FOR_TWO)

    def allow_for_an_unseen_draw(self, player: str) -> None:
        """Before this player's play: an unusually long turn may have begun with a draw."""
        bench, slow = self._bench, sorted(self._gaps)[len(self._gaps) * 9 // 10]
        waited = bench.now - bench.handled_at > max(TIME_TO_DRAW_AND_PLAY, slow)
        if waited and bench.state.moves and not bench.draw_ends_turn:
            bench.doubt_counts(player)

    def allow_for_an_unseen_play(self, player: str) -> None:
        """Before this player's move: a card that we missed might explain it."""
        bench, state = self._bench, self._bench.state
        lapsed = state.moves and state.moves[0].kind == "draw" and state.moves[0].player != player
        unheard = (
            lapsed and not bench.draw_ends_turn and bench.now - bench.handled_at > PASSING_TAKES
        )
        if unheard or (player != state.turn and self.time_for_an_unseen_move()):
            bench.doubts.top = True
            if player not in self.expected():
                bench.doubts.lose_track()
                bench.doubt_counts()

    def moved(self) -> None:
        """After a move that was seen plainly."""
        bench = self._bench
        self._gaps.append(min(20.0, bench.now - bench.handled_at))
        bench.doubts = Doubts(direction=bench.doubts.direction and len(bench.state.seats) > 2)

    def _the_other_way(self) -> str | None:
        """Who would be next if play ran the other way from the latest mover."""
        state = self._bench.state
        if not state.moves or (last := state.moves[0].player) not in state.seats:
            return None
        steps = state.skips + 1 if state.moves[0].kind == "play" else 1
        return state.neighbour(last, not state.clockwise, steps)

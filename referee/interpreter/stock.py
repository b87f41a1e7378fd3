"""What a reach to the stock means: a move, a penalty card, a favour to a neighbour, or nothing."""

from referee import events
from referee.events import NOBODY
from referee.interpreter.bench import Bench
from referee.interpreter.turns import Turns
from referee.observations import Reached

CARDING_TAKES = 12.0  # seconds from a foul to its card being taken
THANKS_COME_WITHIN = 6.0
TIDYING_TAKES = 8.0


class StockReader:
    def __init__(self, bench: Bench, turns: Turns) -> None:
        self._bench, self._turns = bench, turns
        self._owed_since: dict[str, float] = {}
        self._began_collecting: set[str] = set()
        self._claims_seen_at = 0.0  # only the first card taken after a foul can claim it
        self.may_put_back: dict[str, float] = {}  # after an overrule, until when

    def reached(self, seen: Reached, pile_tidied_at: float) -> None:
        bench, state = self._bench, self._bench.state
        if state.over:
            return
        owed = frozenset(player for player in state.seats if state.hands[player].owed)
        player, clearly = self._turns.mover(seen.seats, owed)
        expected = player in self._turns.expected()
        if player in owed or (seen.sure and clearly and self._owns_up(player, expected)):
            self._collect(player, expected)
            if not (expected or state.refused):  # or else it may be a move, and our penalty ignored
                bench.accept(player)
        elif not state.started:
            return
        elif owed and not expected:  # handing it over
            self._collect(min(owed), expected=False)
            bench.doubts.lose_track()  # or the penalty was ours alone, and this was a move
        elif (
            self.may_put_back.pop(player, 0) > seen.at
            or state.time.paused
            or (seen.at - pile_tidied_at < TIDYING_TAKES and not seen.sure)
        ):
            self._perhaps(player, expected)
            bench.doubt_counts(player)
        elif not (seen.sure or (state.forced and player == state.turn)):
            self._perhaps(player, expected)
        elif expected or bench.doubts.turn:
            self._move(
                player, clearly, ambiguous=bool(owed) or seen.at - pile_tidied_at < TIDYING_TAKES
            )
        else:
            self._stray(player)

    def review_debts(self) -> None:
        """After a move. Cards that stay owed may have been taken unseen, or never."""
        bench = self._bench
        for player in list(bench.state.seats):
            if not bench.state.hands[player].owed:
                self._owed_since.pop(player, None)
                self._began_collecting.discard(player)
            elif (
                player in self._began_collecting
                or bench.now - self._owed_since.setdefault(player, bench.now) > CARDING_TAKES
            ):
                bench.settle_debt(player)

    def _owns_up(self, player: str, expected: bool) -> bool:
        """Taking a card that is no move claims a penalty on nobody, or confirms a suspicion."""
        bench, ledger = self._bench, self._bench.state.ledger
        thanked = bench.now - bench.thanked_at <= THANKS_COME_WITHIN
        if expected and (bench.state.forced or not thanked):
            return False
        passed_over, self._claims_seen_at = self._claims_seen_at, bench.now
        unclaimed = [p for p in ledger.standing.values() if p.player == NOBODY]
        suspected = [
            p
            for p in bench.suspected
            if p.player in (player, NOBODY) and p.id not in ledger.charged
            if thanked or p.offence != "too-slow"
        ]
        recent = {
            p.id: p
            for p in (*unclaimed, *suspected)
            if p.at > max(passed_over, bench.now - CARDING_TAKES)
        }
        clock, waited = bench.state.clock, bench.now - bench.state.moved_at
        may_be_for_delay = expected and clock is not None and waited > clock.limit
        if len(recent) != 1:
            return False
        [penalty] = recent.values()
        if penalty.player == NOBODY and (may_be_for_delay or bench.doubts.turn):
            return False
        bench.shaky_moves.append(bench.now)  # any thanks were given long before
        bench.emit(events.Confirm(bench.now, penalty.id, player))
        bench.thanked_at = -1000
        return True

    def _collect(self, player: str, expected: bool) -> None:
        bench = self._bench
        bench.emit(events.Collect(bench.now, player))
        bench.doubts.clock = True
        self._began_collecting.add(player)
        if expected and player == bench.state.turn:
            bench.doubts.may_have_drawn = player

    def _perhaps(self, player: str, expected: bool) -> None:
        """The hand may have taken nothing. What happens next will tell."""
        bench = self._bench
        bench.doubts.clock = True
        if expected:
            bench.doubts.may_have_drawn = player
        if not (expected and bench.draw_ends_turn):
            bench.doubt_counts(player)

    def _move(self, player: str, clearly: bool, ambiguous: bool) -> None:
        bench, state = self._bench, self._bench.state
        was_clockwise = state.clockwise
        self._turns.allow_for_an_unseen_play(player)
        self._turns.catch_up_with(player)
        if player == state.turn and state.drawer:
            self._stray(player)
            return
        followed = player not in self._turns.due()
        if followed:
            bench.emit(events.SetTurn(bench.now, player))
        unclaimed = (
            p.at for p in (*state.ledger.standing.values(), *bench.suspected) if p.player == NOBODY
        )
        lately = max(bench.let_off_at.get(player, -1000), bench.thanked_at, *unclaimed)
        carded = bench.now - lately < CARDING_TAKES / 2
        # The table may be carding on its own, for words that we could not hear or judge.
        talked = bench.now - bench.chatter_at < CARDING_TAKES / 2
        unheard = talked or bench.quiet or "hearing" in bench.lost
        before = bench.doubts
        if before.forced or before.turn:
            bench.shaky_moves.append(bench.now)
        with bench.holding("all"):
            bench.emit(events.Draw(bench.now, player))
        self._turns.moved()
        # A draw leaves the pile, and all doubt about it, as it was.
        bench.doubts.top, bench.doubts.forced = before.top, before.forced
        bench.doubts.turn = not clearly or (before.turn and (followed or not before.top))
        bench.doubts.direction |= followed or state.clockwise != was_clockwise
        bench.doubts.clock = bool(state.forced) or before.forced
        if carded or unheard or ambiguous or before.forced:
            bench.doubts.may_not_have_moved = player
        if carded or ambiguous or before.forced or not clearly:
            bench.doubt_counts(player)
        self.review_debts()

    def _stray(self, player: str) -> None:
        """Far more often a card for a foul that we missed than a draw out of turn."""
        bench = self._bench
        if player == bench.state.turn or not bench.state.drawer:
            with bench.holding("all"):
                bench.emit(events.Draw(bench.now, player))
        else:
            bench.emit(events.Collect(bench.now, player))
        bench.doubt_counts(player)
        bench.doubts.turn = bench.doubts.clock = True
        if self._turns.time_for_an_unseen_move():
            bench.doubts.lose_track()
            bench.doubt_counts(bench.state.turn)

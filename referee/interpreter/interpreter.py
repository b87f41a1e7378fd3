"""Feeds the engine what the senses report, and stands between each deadline and its penalty."""

from referee import events, observations
from referee.engine import deadlines
from referee.engine.clock import tidy
from referee.engine.duties import Duty
from referee.events import NOBODY, Event
from referee.interpreter.bench import MOVES_TO_WAIT, Bench, Doubts, Game, suspicions_in
from referee.interpreter.pile import PileReader
from referee.interpreter.stall import Stall
from referee.interpreter.stock import CARDING_TAKES, StockReader
from referee.interpreter.talk import TalkReader
from referee.interpreter.turns import Turns
from referee.observations import Observation
from referee.rulings import Penalty, Suspicion, Withdrawn

INSTANT = 1e-6
# Who spoke, and whether one phrase came before another that may have been misheard.
NEVER_CERTAIN = (NOBODY, "wrong-phrase", "name-of-game")


class Interpreter:
    def __init__(self, game: Game, sees_seats: bool, sees_stock: bool, quiet: bool = False) -> None:
        self.bench = Bench(game, sees_seats, sees_stock, quiet)
        self.talk = TalkReader(self.bench)
        self._turns = Turns(self.bench)
        self._pile = PileReader(self.bench, self._turns)
        self._stock = StockReader(self.bench, self._turns)
        self._stall = Stall(self.bench)

    def begin_round(self) -> None:
        """Unless told who starts and which way, the first two moves will say."""
        bench, setup = self.bench, self.bench.state.setup
        untold = setup.first is None
        bench.doubts = Doubts(turn=untold, direction=untold and setup.clockwise is None, clock=True)
        bench.unanswered, bench.accepted, bench.blurred_until = 0, set(), -1
        bench.suspected.clear()
        self._stall.settle(guilty=False)
        for kind in NEVER_CERTAIN:
            bench.emit(events.Suspend(bench.now, kind))
        self.set_quiet(bench.quiet)

    def set_quiet(self, quiet: bool) -> None:
        bench = self.bench
        bench.quiet, held = quiet, quiet or not bench.sees_seats
        if held != ("all" in bench.state.ledger.suspended):
            bench.emit((events.Suspend if held else events.Restore)(bench.now, "all"))

    def set_knowledge(self, sees_seats: bool, sees_stock: bool, guesses_stock: bool) -> None:
        """What the camera has learned of the table so far."""
        bench = self.bench
        has_changed, bench.sees_seats = sees_seats != bench.sees_seats, sees_seats
        bench.sees_stock, bench.guesses_stock = sees_stock, guesses_stock
        if has_changed and bench.state.started:
            self.set_quiet(bench.quiet)

    def may_make(self, seen: observations.Sighting) -> set[str]:
        """The players whose move this might rightly be."""
        state = self.bench.state
        owing = {player for player in state.seats if state.hands[player].owed}
        due = self._turns.expected() if state.moves or self.bench.sees_seats else {state.turn}
        return due | owing if isinstance(seen, observations.Reached) else due

    def pick_up_the_thread(self) -> None:
        """After a time in which anything may have happened unseen."""
        bench = self.bench
        self.talk.deaf_until = bench.now
        bench.doubts.pause = True
        for kind in sorted(bench.state.ledger.suspended - {*NEVER_CERTAIN, "all"}):
            bench.emit(events.Restore(bench.now, kind))
        self.set_quiet(bench.quiet)
        if bench.state.started and not bench.state.over:
            bench.doubts.lose_track()
            bench.doubt_counts()

    def observe(self, seen: Observation, is_command: bool = False) -> None:
        self.advance(seen.at)
        self._stall.weigh(seen)
        self._react()
        bench, moves_before = self.bench, self.bench.state.moved_at
        match seen:
            case observations.Landed():
                self.talk.doubt_what_was_said()
                self._pile.landed(seen)
                if bench.state.moved_at != moves_before:
                    self._stock.review_debts()
                self.talk.recount()
            case observations.Lifted():
                self._pile.lifted(seen)
            case observations.Rearranged():
                self._pile.rearranged(seen)
            case observations.Hovered() if not bench.state.started:
                bench.doubts.lose_track()  # that may have been the flip, and the next card a play
            case observations.ViewChanged() if bench.state.moves:
                bench.doubts.lose_track()  # a move may have been lost as the picture changed
            case observations.Hovered():
                bench.doubts.clock = True
            case observations.Cleared():
                self._pile.cleared(seen)
            case observations.Reached():
                self.talk.doubt_what_was_said()
                self._stock.reached(seen, self._pile.tidied_at)
            case observations.Heard():
                self.talk.heard(seen, is_command)
            case observations.Thumped():
                self.talk.thumped(seen)
            case observations.Spoke():
                self.talk.spoke(seen)
            case observations.Lost(_, sense):
                bench.lost.add(sense)
            case observations.Regained(_, sense):
                self._regained(sense)
        if isinstance(seen, observations.Landed | observations.Lifted | observations.Reached):
            bench.handled_at = seen.at
        if bench.unanswered and bench.state.moved_at != moves_before:
            bench.unanswered -= 1
        self._react(accepted=isinstance(seen, observations.Reached | observations.Lifted))

    def instruct(self, event: Event) -> None:
        """The table's own word, which outranks every sense."""
        bench, state = self.bench, self.bench.state
        refused = state.refused
        rulings = bench.emit(event)
        for penalty in (ruling.penalty for ruling in rulings if isinstance(ruling, Withdrawn)):
            if refused and penalty.refused and bench.state.refused:
                bench.emit(events.Stands(bench.now))
            self._stock.may_put_back[penalty.player] = bench.now + CARDING_TAKES
            bench.unanswered = 0
            if penalty.offence in ("wrong-card", "out-of-turn", "too-slow", "missing-action"):
                bench.doubts.lose_track()
        match event:
            case events.SetTurn():
                bench.doubts = Doubts(direction=bench.doubts.direction, top=bench.doubts.top)
            case events.SetDirection():
                bench.doubts.direction = False
            case events.CorrectCard() | events.SetTop() | events.CorrectPlayer():
                bench.doubts.turn = bench.doubts.direction = True
            case events.Pause() | events.Resume():
                bench.doubts.pause = False
            case events.Play() | events.Draw() | events.Flip():
                bench.doubts.lose_track()
        bench.doubts.clock = True
        self._stall.settle(guilty=False)
        self._react(accepted=True)

    def advance(self, moment: float) -> None:
        bench = self.bench
        while True:
            due, stall_due = deadlines.next_deadline(bench.state), self._stall.due
            if stall_due is not None and stall_due < min(moment, due or moment):
                bench.noted(bench.game.advance(stall_due))
                self._stall.settle(guilty=self._clock_is_fair())
            elif due is not None and due < moment:
                self._meet_deadline(due)
            else:
                break
            self._react()
        bench.noted(bench.game.advance(moment))

    def _meet_deadline(self, due: float) -> None:
        bench = self.bench
        bench.noted(bench.game.advance(due))
        time = bench.state.time
        for duty in [
            d for d in bench.state.open_duties() if not time.paused and time.when(d.closes) == due
        ]:
            # Silence where a winner would speak shows the engine that a doubtful count is wrong.
            stands = self.talk.surely_missed if duty.forgiven else self._is_fair
            if duty.is_open and not stands(duty):
                bench.emit(events.Waive(due, duty.player, duty.clause.rule))
                bench.let_off_at[duty.player] = due
        if deadlines.clock_runs_out(bench.state) != due:
            bench.noted(bench.game.advance(tidy(due + INSTANT)))
            return
        is_fair = self._clock_is_fair()
        with bench.holding("too-slow"):
            rulings = bench.noted(bench.game.advance(tidy(due + INSTANT)))
        for penalty in suspicions_in(rulings):
            if penalty.offence != "too-slow":
                continue
            if is_fair and not bench.quiet:
                self._stall.suspect(penalty)
            elif bench.follows_turns:
                bench.suspected.append(penalty)
                bench.let_off_at[penalty.player] = due

    def _is_fair(self, duty: Duty) -> bool:
        bench = self.bench
        if duty.set_at in bench.shaky_moves or "sight" in bench.lost or bench.doubts.pause:
            return False
        if duty.penalty is not None:
            # Nobody owes thanks for a penalty that they have not accepted.
            return duty.penalty in bench.accepted and self.talk.surely_missed(duty)
        if duty.clause.rests_on_history and duty.situation.plays <= bench.blurred_until:
            return False
        standing = bench.state.ledger.standing.values()
        disputed = any(p.player == duty.player and p.id not in bench.accepted for p in standing)
        if duty.clause.rests_on_count and disputed:
            return False
        return not bench.unanswered and self.talk.surely_missed(duty)

    def _clock_is_fair(self) -> bool:
        bench = self.bench
        self.talk.doubt_what_was_said()
        return bench.follows_turns and not (
            bench.lost or bench.unanswered or bench.doubts.stop_the_clock
        )

    def _regained(self, sense: observations.Sense) -> None:
        bench = self.bench
        bench.lost.discard(sense)
        if sense == "sight":
            self.pick_up_the_thread()
        else:
            self.talk.deaf_until, bench.doubts.pause = bench.now, True

    def _react(self, accepted: bool = False) -> None:
        """`accepted` means that the table itself brought these rulings about."""
        bench = self.bench
        while bench.fresh:
            ruling = bench.fresh.pop(0)
            if isinstance(ruling, Penalty) and not accepted and ruling.cards:
                self._await_answer(ruling)
            elif isinstance(ruling, Suspicion):
                self._suspect(ruling.penalty)

    def _await_answer(self, penalty: Penalty) -> None:
        """Until the table accepts a penalty, it may be our mistake, and one must not become two."""
        bench = self.bench
        if penalty.player != NOBODY or not bench.sees_seats:
            bench.unanswered = MOVES_TO_WAIT

    def _suspect(self, penalty: Penalty) -> None:
        bench = self.bench
        if penalty.player == NOBODY:
            self.talk.weigh(penalty)
        elif (
            penalty.offence in ("missing-phrase", "missing-action")
            and not penalty.refused
            and penalty.since < penalty.at
        ):
            if bench.quiet:
                bench.suspected.append(penalty)
            elif not bench.sees_seats:
                bench.emit(events.Confirm(bench.now, penalty.id, NOBODY))

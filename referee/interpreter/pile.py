"""What a change to the pile means for the game."""

from dataclasses import replace

from referee import events
from referee.cards import Card
from referee.engine.legality import identify, judge_play
from referee.engine.plays import BLURRED_PLAYS
from referee.events import NOBODY
from referee.interpreter.bench import Bench, Doubts, suspicions_in
from referee.interpreter.turns import Turns
from referee.observations import Cleared, Landed, Lifted, Rearranged
from referee.rules.situation import view_of
from referee.rulings import Penalty

MANY_CARDS = 40  # a count that wins nothing, for when draws cannot be seen


class PileReader:
    def __init__(self, bench: Bench, turns: Turns) -> None:
        self._bench, self._turns = bench, turns
        self._showing: list[Card | None] = []  # as the camera last saw the pile, top last
        self._cleared = False
        self.tidied_at = -1000.0
        self._undo: tuple[Doubts, str, list[Penalty]] | None = None  # for the latest play
        self._after_the_win: list[Landed] = []

    def landed(self, seen: Landed) -> None:
        bench, state = self._bench, self._bench.state
        card = seen.cards[-1] if seen.cards else None
        if state.over:
            self._landed_after_the_win(seen)
        elif not state.started:
            bench.emit(events.Flip(bench.now, card))
            if bench.doubts.top and seen.seats:  # the real flip may have gone unread
                bench.doubt_counts(self._turns.mover(seen.seats)[0])
            bench.doubts.top |= not seen.sure
        elif (self._cleared and not seen.beneath) or not self._showing:
            self._follow(card)
        else:
            self._play(seen)
        self._showing, self._cleared = [*self._showing[-3:], card], False

    def lifted(self, seen: Lifted) -> None:
        bench = self._bench
        self._showing = self._showing[:-1]
        if bench.state.over or not self._undo:
            self._follow(self._showing[-1] if self._showing else None)
            return
        (bench.doubts, player, suspected), self._undo = self._undo, None
        was_refused = bench.state.refused is not None
        bench.emit(events.TakeBack(bench.now))
        bench.accept(player)
        bench.doubts.clock = True
        if not was_refused:
            bench.let_off_at[player] = bench.now
            if not suspected:  # the table saw a fault that we did not, so we have lost our place
                bench.doubts.lose_track()
                bench.unanswered = 2
            for penalty in suspected:  # the table has judged it as we would have
                bench.emit(events.Confirm(bench.now, penalty.id, player))

    def rearranged(self, seen: Rearranged) -> None:
        self.tidied_at, self._cleared, self._bench.doubts.clock = seen.at, False, True
        if self._showing[-1:] != [seen.top]:
            self._follow(seen.top)
        self._showing = [*self._showing[:-1], seen.top]

    def cleared(self, seen: Cleared) -> None:
        self.tidied_at, self._cleared, self._bench.doubts.clock = seen.at, True, True

    def _follow(self, top: Card | None) -> None:
        """Takes the pile as it lies, whatever happened to it."""
        bench, state = self._bench, self._bench.state
        self._undo = None
        if state.over or not state.started:
            return
        if top and self._showing[-1:] == [top]:
            bench.emit(events.Reshuffle(bench.now))
            self.tidied_at = bench.now
            return
        unplayed = not state.moves
        if not (top and state.pile[0].face == view_of(top).face):
            bench.emit(events.SetTop(bench.now, top))
        bench.doubts.top = True
        if not unplayed:
            bench.doubts.lose_track()
            bench.doubt_counts()

    def _play(self, seen: Landed) -> None:
        bench, state = self._bench, self._bench.state
        if seen.beneath != self._showing[-1]:
            self._follow(seen.beneath)
        elif state.refused:
            bench.emit(events.Stands(bench.now))
            bench.doubts.lose_track()
        if state.time.paused and (bench.doubts.pause or bench.unanswered):
            bench.emit(events.Resume(bench.now))
        player, clearly = self._turns.mover(seen.seats)
        self._turns.allow_for_an_unseen_draw(player)
        self._turns.allow_for_an_unseen_play(player)
        before = replace(bench.doubts)
        self._turns.catch_up_with(player)
        in_turn = player in self._turns.due()
        if not bench.sees_stock:
            self._keep_counts_out_of_it(player, clearly)
            in_turn = True
        if not (seen.sure and clearly):
            bench.shaky_moves.append(bench.now)
        if before.top or not (seen.sure and in_turn):
            bench.blurred_until = state.plays + BLURRED_PLAYS
        rulings = bench.emit(
            events.Play(
                bench.now, player, seen.cards, self._is_unsure(seen, player, clearly, in_turn)
            )
        )
        suspected = suspicions_in(rulings)
        self._undo = (before, player, _if_taken_back(suspected, seen, clearly, before))
        if not bench.sees_seats:
            self._rule_without_a_name(seen, suspected, before)
        if bench.state.refused:
            return
        self._turns.moved()
        if not seen.sure or not in_turn or suspected:
            bench.doubts.lose_track()
        if not in_turn:
            bench.doubt_counts()
        elif (
            not seen.sure
            and seen.cards != ()
            and (len(seen.cards) > 1 or seen.cards[0] == seen.beneath)
        ):
            bench.doubt_counts(player)
        if not clearly and (before.turn or len(self._turns.expected()) > 2 or not seen.seats):
            bench.doubts.turn = bench.doubts.clock = True

    def _is_unsure(self, seen: Landed, player: str, clearly: bool, in_turn: bool) -> bool:
        bench, doubts = self._bench, self._bench.doubts
        if (
            not (seen.sure and clearly)
            or bench.quiet
            or bench.unanswered
            or doubts.top
            or doubts.forced
        ):
            return True
        if bench.state.forced and (bench.state.forced.paid or not bench.sees_stock):
            return True
        if in_turn:
            return False
        # A card that is wrong in two ways is just what a play that we missed would look like.
        cards = [identify(bench.state, card, player) for card in seen.cards]
        return (
            doubts.turn
            or doubts.direction
            or bench.guesses_stock
            or len(judge_play(bench.state, player, cards).faults) > 1
        )

    def _keep_counts_out_of_it(self, player: str, clearly: bool) -> None:
        """With draws unseen, whoever plays is on turn and nobody's count is known."""
        bench, state = self._bench, self._bench.state
        if state.hands[player].count < MANY_CARDS / 2:
            bench.emit(events.SetCount(bench.now, player, MANY_CARDS))
        bench.doubt_counts()
        if clearly and player != state.turn:
            bench.emit(events.SetTurn(bench.now, player))

    def _rule_without_a_name(self, seen: Landed, suspected: list[Penalty], before: Doubts) -> None:
        """A wrong card is wrong whoever played it."""
        bench = self._bench
        if seen.sure and bench.now in bench.shaky_moves:
            bench.shaky_moves.remove(bench.now)
        if seen.sure and not (before.top or bench.quiet or bench.unanswered):
            for penalty in suspected:
                if penalty.offence == "wrong-card":
                    bench.emit(events.Confirm(bench.now, penalty.id, NOBODY))

    def _landed_after_the_win(self, seen: Landed) -> None:
        """A new round starts on a bare table. Two more plain plays undo the win."""
        bench = self._bench
        if (self._cleared and not seen.beneath) or not self._showing:
            bench.game.next_round()
            self.landed(seen)
            return
        card = seen.cards[0] if seen.sure and len(seen.cards) == 1 else None
        if not (
            card
            and seen.beneath
            and (card.rank == seen.beneath.rank or card.suit == seen.beneath.suit)
        ):
            self._after_the_win = []
            return
        self._after_the_win.append(seen)
        if (
            len(self._after_the_win) >= 2
            and seen.at - self._after_the_win[-2].at > 1
            and bench.state.winners
        ):
            self._after_the_win = []
            bench.emit(events.PlayOn(bench.now))
            bench.emit(events.SetTop(bench.now, card))
            bench.doubts.lose_track()
            bench.doubt_counts()


def _if_taken_back(
    suspected: list[Penalty], seen: Landed, clearly: bool, doubts: Doubts
) -> list[Penalty]:
    """The suspicions that a take-back would confirm. It shows a fault, but not which of several."""
    if not clearly or (len(suspected) > 1 and (doubts.top or doubts.turn or not seen.sure)):
        return []
    return [penalty for penalty in suspected if seen.sure or penalty.offence == "out-of-turn"]

"""Whose turn it is, the turn clock, and leaving the round."""

from collections import Counter
from dataclasses import replace

from referee.domain.rulings import Eliminated, Won
from referee.engine.clock import TurnClock
from referee.engine.duties import Status
from referee.engine.state import REMEMBERED, State
from referee.rules.ruleset import ActiveClause
from referee.rules.situation import MoveView, Situation

SHORTEST_CLOCK = 0.5
MOST_MISSED_TURNS = 5  # that one player can have ahead of them


def give_turn(state: State, player: str) -> None:
    """The table has gone on to this player, so any turn that they were to miss is behind them."""
    if player != state.turn and state.to_miss:
        mover, to_miss = state.turn_after(state.turn)
        state.to_miss = to_miss if mover == player else _less_one(state.to_miss, player)
    begin_turn(state, player)


def begin_turn(state: State, player: str) -> None:
    state.turn, state.pending_play = player, None
    for hand in state.hands.values():
        hand.penalties_this_turn = 0
    set_clock(state)


def pass_turn(state: State) -> None:
    hand_on(state, state.turn)


def hand_on(state: State, player: str, steps: int = 1) -> None:
    """Begins the turn so many seats after this player, or further if somebody is to miss one."""
    mover, state.to_miss = state.turn_after(player, steps)
    begin_turn(state, mover)


def miss_next_turn(state: State, player: str) -> None:
    if state.to_miss.count(player) < MOST_MISSED_TURNS:
        state.to_miss += (player,)


def pass_if_missed(state: State) -> None:
    """Takes the turn from a player who was told to miss one as it came to them."""
    has_begun = state.moves[:1] == (MoveView("draw", state.turn),)
    if state.turn in state.to_miss and not has_begun:
        state.to_miss = _less_one(state.to_miss, state.turn)
        if not state.forced:  # a forced draw costs them this turn anyway
            pass_turn(state)


def _less_one(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple((Counter(names) - Counter([name])).elements())


def record_move(state: State, move: MoveView) -> None:
    state.moves = (move, *state.moves[: REMEMBERED - 1])
    state.moved_at, state.move_count = state.time.now, state.move_count + 1
    state.offers, state.refused = [], None
    for duty in state.open_duties():
        hand = state.hands[duty.player]
        if hand.doubtful and not hand.count and duty.player != move.player:
            # Play went on, so the hand was not empty, and a later "mao" is somebody else's.
            hand.count, duty.status = 1, Status.LAPSED


def set_clock(state: State) -> None:
    state.clock = None
    if state.ruleset.on("turn") and state.started:
        situation = state.situation(state.turn)
        for clause in state.ruleset.firing("turn", situation, "clock"):
            start_clock(state, clause, situation)


def start_clock(state: State, clause: ActiveClause, situation: Situation) -> None:
    if seconds := clause.amount(clause.does.clock, situation):
        limit = max(SHORTEST_CLOCK, seconds) + state.leeway(state.turn)
        state.clock = TurnClock(clause, limit, limit, state.time.sequence(), state.time.now)


def clock_runs(state: State) -> bool:
    return not (state.time.paused or state.pending_play or state.open_duties())


def restart_clock(state: State, clock: TurnClock) -> None:
    state.clock = replace(clock, left=clock.limit, sequence=state.time.sequence())


def eliminate(state: State, player: str) -> None:
    if player not in state.seats or state.over:
        return
    if player == state.turn:
        state.forced = None
    state.ledger.new_rulings.append(Eliminated(state.time.now, player))
    _unseat(state, player)
    if len(state.seats) == 1:
        declare_winner(state, state.seats[0])


def declare_winner(state: State, player: str) -> None:
    state.winners.append(player)
    state.ledger.new_rulings.append(Won(state.time.now, player))
    if goes_on_without(state, player):
        _unseat(state, player)
    else:
        end_round(state)


def goes_on_without(state: State, winner: str) -> bool:
    if not (clause := state.ruleset.setting("play_on")):
        return False
    few_enough = clause.amount(clause.does.play_on, state.situation(winner))
    return len(state.seats) - 1 > max(1, few_enough)


def end_round(state: State) -> None:
    state.over = True
    state.lapse_duties()
    for utterance in state.heard:
        utterance.judged = True


def play_on(state: State) -> None:
    """Takes the latest win back. The winner's count becomes uncertain, and at least one."""
    if state.winners:
        player = state.winners.pop()
        state.seats = [name for name in state.setup.players if name in (*state.seats, player)]
        state.hands[player].count = max(1, state.hands[player].count)
        state.hands[player].doubtful = True
        state.over = False
        set_clock(state)


def _unseat(state: State, player: str) -> None:
    state.seats.remove(player)
    for duty in state.open_duties():
        if duty.player == player:
            duty.status = Status.LAPSED
    if player == state.turn:
        pass_turn(state)

"""Cards taken from the stock: collected, forced, the turn's draw, or surplus."""

from referee.engine import consequences, turns
from referee.engine.cause import NO_CAUSE, Cause
from referee.engine.clock import round_time
from referee.engine.legality import ban_on_drawing, could_play_any_card
from referee.engine.state import PendingPlay, State
from referee.rules.situation import MoveView


def collect(state: State, player: str, cards: int) -> None:
    hand = state.hands[player]
    owed = min(cards, hand.owed)
    hand.owed -= owed
    hand.count += cards - owed
    if owed:
        consequences.fire(state, "collect", state.situation(player))


def draw(state: State, player: str, cards: int) -> None:
    """Draws cards beyond those owed. Any that the turn does not allow are a surplus draw."""
    hand = state.hands[player]
    if state.time.paused:
        hand.count += cards
        consequences.fire(state, "paused-move", state.situation(player))
        return
    end_drawers_turn(state, player)
    moved = False
    while cards and player == state.turn and not state.pending_play and not state.over:
        situation = state.situation(player, move=MoveView("draw", player))
        if ban := ban_on_drawing(state, player):
            if could_play_any_card(state):
                hand.count += cards
                consequences.penalise(state, ban, player, situation, "wrong-action")
                return
            # They may hold no card to play, so the draw must be able to end their turn.
            consequences.penalise(state, ban, player, situation, "wrong-action")
        cards -= 1
        hand.count += 1
        forced = state.forced is not None
        turns.record_move(state, situation.move)
        if forced:
            _pay_forced_draw(state)
        else:
            _take_turns_draw(state, player)
        if not moved:
            situation.next, situation.hand = state.turn, hand.count
            consequences.fire(state, "move", situation)
            if not forced:
                consequences.fire(state, "draw", situation)
        moved = True
    if cards:
        hand.count += cards
        hand.let_off, is_surplus = max(0, hand.let_off - cards), cards > hand.let_off
        if is_surplus:
            consequences.fire(state, "surplus-draw", state.situation(player))


def would_be_a_move(state: State, player: str) -> bool:
    """Whether it is their turn to draw, or would be once a refused card of another's stood."""
    if state.refused and state.ledger.callable:
        return player != state.refused.player
    is_part_paid = bool(state.forced and state.forced.paid)
    return player == state.next_to_move or (is_part_paid and player == state.following)


def cannot_draw(state: State, player: str) -> None:
    hand = state.hands[player]
    if consequences.fire(state, "no-cards", state.situation(player)):
        return
    if hand.owed:
        hand.count, hand.owed = hand.count - hand.owed, 0
        return
    end_drawers_turn(state, player, Cause(doubtful=True))
    if player == state.turn:
        state.forced = None
        turns.pass_turn(state)


def end_drawers_turn(state: State, player: str, cause: Cause = NO_CAUSE) -> None:
    """If the player on turn has drawn, even too few, a move by the next player ends that turn."""
    drawer, forced = state.turn, state.forced
    if player == drawer or player != state.following:
        return
    if forced and forced.paid:
        state.forced = None
        consequences.owe(state, drawer, forced.cards - forced.paid)
        consequences.fire(state, "short-draw", state.situation(drawer), cause)
        turns.give_turn(state, player)
    elif state.pending_play:
        turns.give_turn(state, player)


def _pay_forced_draw(state: State) -> None:
    assert state.forced
    state.forced.paid += 1
    if state.forced.paid < state.forced.cards:
        turns.set_clock(state)
    else:
        state.forced = None
        turns.pass_turn(state)


def _take_turns_draw(state: State, player: str) -> None:
    clause = state.ruleset.setting("turn_draw")
    if clause is None or clause.does.turn_draw == "ends-turn":
        turns.pass_turn(state)
        return
    turns.set_clock(state)
    if clause.does.turn_draw == "may-play":
        until = round_time(state.time.playing + clause.does.seconds + state.leeway(player))
        state.pending_play = PendingPlay(clause, state.time.now, until, state.time.sequence())

"""Cards that go from hand to hand. No sensor sees them, so the engine takes it as done."""

from collections.abc import Sequence

from referee.engine.clock import round_time
from referee.engine.state import Handover, State

TAKES = 6.0  # seconds for which the turn clock waits, while cards are picked and handed over


def give_card(state: State, giver: str, receivers: Sequence[str]) -> None:
    for receiver in receivers:
        if receiver != giver and _holds_a_card(state, giver):
            state.hands[giver].count -= 1
            state.hands[receiver].count += 1
            _record(state, [(giver, receiver)])


def swap_card(state: State, player: str, partners: Sequence[str]) -> None:
    for partner in partners:
        if partner != player and _holds_a_card(state, player) and _holds_a_card(state, partner):
            _record(state, [(player, partner), (partner, player)])


def pass_card(state: State, to_left: bool) -> None:
    """An empty hand is left out, so no count changes and nobody loses a win."""
    ring = [name for name in state.seats if _holds_a_card(state, name)]
    if not to_left:
        ring.reverse()
    if len(ring) > 1:
        _record(state, list(zip(ring, [*ring[1:], ring[0]], strict=True)))


def pass_hands(state: State, to_left: bool) -> None:
    held = {name: (hand.count - hand.owed, hand.doubtful) for name, hand in state.hands.items()}
    pairs = tuple((giver, state.neighbour(giver, to_left)) for giver in state.seats)
    for giver, receiver in pairs:
        hand = state.hands[receiver]
        hand.count, hand.doubtful = held[giver][0] + hand.owed, held[giver][1]
    state.handovers += (Handover(state.time.now, pairs, whole_hands=True),)


def is_under_way(state: State, at: float) -> bool:
    """Whether single cards may still be crossing the table."""
    return any(not one.whole_hands and at - one.at < TAKES for one in state.handovers[-1:])


def _holds_a_card(state: State, player: str) -> bool:
    return player in state.seats and state.hands[player].count > state.hands[player].owed


def _record(state: State, pairs: Sequence[tuple[str, str]]) -> None:
    state.handovers += (Handover(state.time.now, tuple(pairs)),)
    state.hold_clock(round_time(state.time.now + TAKES))

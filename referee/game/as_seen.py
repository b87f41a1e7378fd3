"""The moves, the pile and the hands as the table may be shown them.

The interpreter settles its doubts with the help of every rule. If nines are banned, it takes an
unclear nine for another card, and it explains a missed skip by a draw that nobody saw. So while a
rule is secret, a card is shown as the camera read it, and a camera's counts are not shown.
"""

from dataclasses import dataclass, replace

from referee.domain import events
from referee.domain.cards import Card
from referee.domain.events import RULINGS, Event
from referee.domain.rulings import Penalty, Refused
from referee.game.round_log import RoundLog


@dataclass(frozen=True)
class HandAsSeen:
    cards: int | None  # None if the count is kept back
    owed: int  # not among the `cards`
    doubtful: bool


def hand_as_seen(player: str, log: RoundLog) -> HandAsSeen:
    hand = log.game.player(player).hand_as_seen
    # Where the players call, a card that was refused in silence may count as taken back.
    is_a_guess = _is_settled_in_secret(log) or (log.secret_rules and log.game.holds_fouls)
    if is_a_guess and log.game.started:
        return HandAsSeen(None, hand.owed, doubtful=False)
    return HandAsSeen(hand.count - hand.owed, hand.owed, hand.doubtful)


def move_as_seen(seq: int, move: Event, log: RoundLog) -> Event:
    """`seq` is that of the move's record."""
    if not _is_settled_in_secret(log):
        return move
    match move, log.readings.get(seq):
        case events.Play(), tuple(cards):
            return replace(move, cards=cards)
        case events.Flip() | events.SetTop(), tuple(cards):
            return replace(move, card=cards[-1] if cards else None)
        case events.Collect(at, player, count), _:  # it may be for a foul that nobody announced
            return events.Draw(at, player, count)
    return move


def top_card(log: RoundLog) -> Card | None:
    """To leave out a card that nobody has been told to take back would be to call it."""
    if not _is_settled_in_secret(log):
        return log.game.showing
    top = beneath = None
    for record in log.records:
        entry = record.entry
        if record.seq in log.places:
            step = log.game.steps[log.places[record.seq]]
            if not step.corrected:
                continue
            entry = move_as_seen(record.seq, step.corrected[-1], log)
        match entry:
            case events.Flip(_, card):
                top = beneath = card
            case events.SetTop(_, card) if record.decision or record.seq in log.readings:
                top = beneath = card
            case events.Play(_, _, cards):
                top, beneath = cards[-1] if cards else None, top
            case events.TakeBack() | Refused() | Penalty(refused=True):
                top = beneath
    return top


def _is_settled_in_secret(log: RoundLog) -> bool:
    """Typed moves are facts, so only a round that the interpreter rules has doubts to settle."""
    return bool(log.secret_rules) and RULINGS in log.game.suspended

"""The moves, the pile and the hands as the table may be shown them.

The interpreter settles its doubts with the help of every rule. If nines are banned, it takes an
unclear nine for another card, and it explains a missed skip by a draw that nobody saw. So while a
rule is secret, a card is read by the camera and plain matching alone, and counts are not shown.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from referee.domain import events
from referee.domain.cards import Card
from referee.domain.events import Event
from referee.domain.observations import Landed
from referee.domain.rulings import Penalty, Refused
from referee.game.records import Entry, Record
from referee.game.round_log import RoundLog
from referee.rules.situation import shares_rank_or_suit

# The camera's odds from which a card is shown. About one card in ten is a foul.
IF_IT_MATCHES, IF_IT_DOES_NOT = 0.3, 0.9


@dataclass(frozen=True)
class HandAsShown:
    cards: int | None  # None if the count is kept back
    owed: int  # not among the `cards`
    doubtful: bool


def hand_as_shown(player: str, log: RoundLog) -> HandAsShown:
    hand = log.game.player(player).hand_as_seen
    if log.judges_in_secret and log.game.started:
        return HandAsShown(None, hand.owed, doubtful=False)
    return HandAsShown(hand.count - hand.owed, hand.owed, hand.doubtful)


def move_as_first_seen(seq: int, move: Event, log: RoundLog) -> Event:
    """`seq` is that of the move's record."""
    if isinstance(move, events.Collect) and log.judges_in_secret:
        return events.Draw(move.at, move.player, move.count)  # it may be for an unannounced foul
    return _with_cards(move, _read(log.landings[seq])) if seq in log.landings else move


def move_as_seen(seq: int, move: Event, log: RoundLog) -> Event:
    """With its card as the table last corrected it, if it has."""
    seen = move_as_first_seen(seq, move, log)
    if seq in log.landings and (card := log.card_as_corrected(seq)):
        return _with_cards(seen, (*getattr(seen, "cards", ())[:-1], card))
    return seen


def top_card(log: RoundLog) -> Card | None:
    """To leave out a card that nobody has been told to take back would be to call it."""
    if not log.judges_in_secret:
        return log.game.showing
    standing = {penalty.id for penalty in log.game.penalties}
    pile: list[Card | None] = []
    is_fresh = False  # the top card is that of the latest play, which is all that can go back
    for entry in _as_they_stand(log):
        match entry:
            case events.Flip(_, card) | events.SetTop(_, card):
                pile, is_fresh = [card], False
            case events.Play(_, _, cards):
                pile, is_fresh = [*pile, cards[-1] if cards else None], True
            case Penalty(refused=True) if entry.id not in standing:
                pass
            case events.TakeBack() | Refused() | Penalty(refused=True) if is_fresh:
                pile, is_fresh = pile[:-1], False
            case events.Undo():
                is_fresh = False
    return pile[-1] if pile else None


def _as_they_stand(log: RoundLog) -> Iterator[Entry]:
    """A play that was struck out is an `Undo`."""
    for record in log.records:
        seq, entry = record.seq, record.entry
        if seq not in log.places:
            yield entry
        elif not (parts := log.game.steps[log.places[seq]].applied):
            continue
        elif isinstance(entry, events.Play) and not isinstance(parts[-1], events.Play):
            yield events.Undo(entry.at)
        elif not _is_inferred(record, log):
            yield move_as_seen(seq, parts[-1], log)


def _is_inferred(record: Record, log: RoundLog) -> bool:
    """Whether it is a top card that neither the camera nor the table has given."""
    if not isinstance(record.entry, events.SetTop) or log.is_commanded(record):
        return False
    return not (record.seq in log.landings or log.card_as_corrected(record.seq))


def _read(seen: Landed) -> tuple[Card, ...]:
    """Empty if the top card is unread."""
    cards: list[Card | None] = [seen.beneath]
    for odds in seen.odds:
        likely = (card for card in odds if odds[card] >= _odds_needed(card, cards[-1]))
        cards.append(max(likely, key=odds.__getitem__, default=None))
    return tuple(filter(None, cards[1:])) if cards[-1] else ()


def _odds_needed(card: Card, beneath: Card | None) -> float:
    return IF_IT_DOES_NOT if beneath and not shares_rank_or_suit(card, beneath) else IF_IT_MATCHES


def _with_cards(move: Event, cards: tuple[Card, ...]) -> Event:
    if isinstance(move, events.Flip | events.SetTop):
        return replace(move, card=cards[-1] if cards else None)
    return replace(move, cards=cards) if isinstance(move, events.Play) else move

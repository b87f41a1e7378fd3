"""Events in the words of a transcript. None of these words names a rule."""

from collections.abc import Set
from dataclasses import replace

from referee.domain import events
from referee.domain.events import NOBODY, Event
from referee.domain.rulings import Penalty
from referee.domain.words import plural


def timestamp(seconds: float) -> str:
    minutes, seconds = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes:2}:{seconds:02}"


def as_shown(event: Event, unnamed: Set[str]) -> Event:
    """The moves of the `unnamed` are told as somebody's, since their seats are unsure."""
    if isinstance(event, events.CardMove) and event.player in unnamed:
        return replace(event, player=NOBODY)
    return event


def describe_doubt(penalty: Penalty) -> str:
    """The probability and the rival explanation. Empty if the penalty came from no sensor."""
    return penalty.rival and f"{min(penalty.probability, 0.999):.1%} likely, or {penalty.rival}."


def describe_move(event: Event) -> str:
    """The event as a sentence. Empty for the referee's own bookkeeping."""
    player = getattr(event, "player", NOBODY)
    who = "Someone" if player == NOBODY else player
    match event:
        case events.Flip(_, card):
            return f"The first card is {card.symbol if card else 'unreadable'}."
        case events.Play(_, _, cards):
            return f"{who} plays {' '.join(card.symbol for card in cards) or 'an unreadable card'}."
        case events.Draw(_, _, count):
            return f"{who} draws {plural(count, 'card')}."
        case events.Collect(_, _, count):
            return f"{who} takes {plural(count, 'card')}."
        case events.CannotDraw():
            return f"{who} cannot draw."
        case events.Say(_, _, text):
            return f"{who} says “{text}”."
        case events.Knock():
            return f"{who} knocks."
        case events.Slap():
            return f"{who} slaps the pile."
        case events.Leaves():
            return f"{who} leaves the round."
        case events.TakeBack():
            return "The card is taken back."
        case events.Reshuffle():
            return "The pile is reshuffled."
    return ""


def describe_correction(event: Event, secret: bool = False) -> str:
    """As the end of a sentence. The turn hints at rules, so it may be kept `secret`."""
    match event:
        case events.Undo(_, move_at):
            return f"{_which('move', move_at)} was never made."
        case events.CorrectCard(_, card, move_at):
            return f"{_which('card', move_at)} was {card.symbol}."
        case events.CorrectPlayer(_, player, move_at):
            return f"{_which('move', move_at)} was {player}'s."
        case events.CorrectSeats(_, 0):
            return "nobody has changed places."
        case events.CorrectSeats(_, steps):
            return f"those moves were each made {plural(steps, 'seat')} further clockwise."
        case events.SetTurn() | events.SetDirection() if secret:
            return "the turn was not as it seemed."
        case events.SetCount(_, player, count):
            return f"{player} holds {plural(count, 'card') if count else 'no cards'}."
        case events.SetTop(_, card):
            return f"the top card is {card.symbol if card else 'unreadable'}."
        case events.SetTurn(_, player):
            return f"it is {player} to play."
        case events.SetDirection(_, clockwise):
            return f"play goes {'clockwise' if clockwise else 'counterclockwise'}."
        case events.Stands():
            return "the card stays on the pile."
        case events.PlayOn():
            return "that was no win, and the round goes on."
        case events.Retract(_, decision):
            return f"the line at {timestamp(decision.at).strip()} does not count."
    return ""


def _which(noun: str, at: float | None) -> str:
    return f"that {noun}" if at is None else f"the {noun} at {timestamp(at).strip()}"

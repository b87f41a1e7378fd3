"""Events in the words of a transcript. None of these words names a rule."""

from referee.domain import events
from referee.domain.events import NOBODY, Event
from referee.domain.rulings import Penalty
from referee.domain.words import plural

_KEPT = "\n\u200c\u200d"  # the two joiners are part of some emoji, and of Persian and Indic words


def timestamp(seconds: float) -> str:
    minutes, seconds = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes:2}:{seconds:02}"


def printable(text: str) -> str:
    """Blanks out the control characters that a terminal would obey."""
    return "".join(letter if letter.isprintable() or letter in _KEPT else " " for letter in text)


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
        case events.Undo(_, None):
            return "The latest move is undone."
        case events.Reshuffle():
            return "The pile is reshuffled."
        case events.Undo():
            return f"Correction: {_which('move', event.move_at)} was never made."
        case events.CorrectCard(_, card, move_at):
            return f"Correction: {_which('card', move_at)} was {card.symbol}."
        case events.CorrectPlayer(_, _, move_at):
            return f"Correction: {_which('move', move_at) if move_at else 'that'} was {who}."
        case events.CorrectSeats(_, 0):
            return "Nobody has changed places."
        case events.CorrectSeats(_, steps):
            return (
                f"Correction: those moves were each made {plural(steps, 'seat')} further clockwise."
            )
    return ""


def describe_undoing(label: str) -> str:
    return f"The host undoes {label}."


def describe_correction(event: Event, secret: bool = False) -> str:
    """A change to how the round stands. The turn hints at rules, so it may be kept `secret`."""
    match event:
        case events.SetTurn() | events.SetDirection() if secret:
            return "The turn is corrected."
        case events.SetCount(_, player, count):
            return f"Correction: {player} holds {plural(count, 'card') if count else 'no cards'}."
        case events.SetTop(_, card):
            return f"Correction: the top card is {card.symbol if card else 'unreadable'}."
        case events.SetTurn(_, player):
            return f"Correction: it is {player} to play."
        case events.SetDirection(_, clockwise):
            return f"Correction: play goes {'clockwise' if clockwise else 'counterclockwise'}."
        case events.Stands():
            return "Correction: the card stays on the pile."
        case events.PlayOn():
            return "Correction: that was no win, and the round goes on."
        case events.Retract(_, events.End() | events.Wins()):
            return "Correction: the round goes on."
        case events.Retract(_, decision):
            text = describe_move(decision) or describe_correction(decision)
            return text and f"Undone: {text.removeprefix('Correction: ')}"
    return ""


def _which(noun: str, at: float | None) -> str:
    return f"that {noun}" if at is None else f"the {noun} at {timestamp(at).strip()}"

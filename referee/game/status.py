"""How things stand, in words: the top card, the turn, the hands and the scores."""

from referee.domain.cards import SUIT_WORDS
from referee.domain.words import plural
from referee.game.as_seen import hand_as_shown, top_card
from referee.game.evening import Evening, Total, totals
from referee.game.round_log import RoundLog
from referee.game.session import Session

OVER = "The round is over."


def whose_turn(session: Session) -> str:
    game = session.round
    if game.over:
        return OVER
    if game.anyone_may_start:
        return "Whoever moves first starts."
    if session.doubted_names:
        return "I do not yet know who sits where."
    if session.hidden:  # the turn gives away every rule that skips or reverses
        return "I may not say."
    return f"{game.turn} to play."


def status(session: Session) -> str:
    game = session.round
    table = [f"Round {session.evening.number}, dealt by {game.dealer}.", _top_card(session)]
    if game.paused and not game.over:
        table.append("Play is paused.")
    hands = [f"{name}: {_hand(session.evening.log, name)}" for name in game.setup.players]
    return "\n".join([" ".join([*table, _turn(session)]), *hands])


def scores(evening: Evening) -> str:
    rows = {row.player: row for row in totals(evening.rounds)}
    return "\n".join(
        f"{row.player}: rounds won {row.wins}, penalties {row.penalties}"
        + ("" if row.player in evening.lineup.players else " (left)")
        for row in (rows.get(name, Total(name)) for name in evening.everyone)
    )


def _top_card(session: Session) -> str:
    game = session.round
    if not game.started:
        return "No card has been turned up."
    if not (card := top_card(session.evening.log)):
        return "The top card is unread."
    suit = game.player(game.turn).situation().in_force.suit
    is_called = suit and suit != SUIT_WORDS.get(card.suit) and not session.hidden
    is_called = is_called and card == game.top_card
    return f"Top card {card.symbol}{f', and the suit is {suit}' if is_called else ''}."


def _turn(session: Session) -> str:
    game = session.round
    if game.over or game.anyone_may_start or session.doubted_names:
        return whose_turn(session)
    if session.hidden:
        return "The turn is not shown while a rule is secret."
    if game.players_call:
        return "The turn is not shown while the players call."
    player = game.player(game.turn)
    duty = "must draw" if player.must_draw else "has drawn" if player.has_drawn else "to play"
    return f"{game.turn} {duty}, going {'clockwise' if game.clockwise else 'counterclockwise'}."


def _hand(log: RoundLog, name: str) -> str:
    game = log.game
    if name in game.winners:
        return "won"
    if name not in game.still_in:
        return "out of the round"
    hand, held = hand_as_shown(name, log), "playing"
    if hand.cards is not None:
        held = f"{'about ' if hand.doubtful else ''}{plural(hand.cards, 'card')}"
    return f"{held}, and {plural(hand.owed, 'card')} to take" if hand.owed else held

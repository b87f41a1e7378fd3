"""Plays that have only a bearing and an arm to say whose they are."""

from referee.domain import events
from tests.support.table import RUN

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eve", "Finn", "Gus", "Hal", "Ivy")
SQUARE = {"Ann": 180, "Ben": 270, "Cy": 0, "Dee": 90}
ONE_CHAIR_OUT = {"Ann": 270, "Ben": 0, "Cy": 90, "Dee": 180}
UPSIDE_DOWN = {"Ann": 0, "Ben": 90, "Cy": 180, "Dee": 270}
ARMS = {name: (0.5 * n - 1, 0.4 * n - 0.8, 0.3 * n - 0.3) for n, name in enumerate(SQUARE)}


def play(game, players, seats=SQUARE, arms=None):
    for name in players.split() if isinstance(players, str) else players:
        game.lay(seats[name], RUN[len(game.pile) - 2], arm=arms[name] if arms else ())
    return game


def movers(game):
    return " ".join(one.player for one in game.round.history if isinstance(one, events.Play))


def blamed(game, bearing, arm=()):
    """Who is penalised for a wrong card from this bearing, by the time that it is taken back."""
    return {player for player, _ in game.lay(bearing, "AC", arm).take_back().penalties}


def next_round(game, dealer_at):
    game.pipeline.next_round()
    game.pile = [None]
    return game.lay(dealer_at, "5H")

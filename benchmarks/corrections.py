"""The CPU cost of correcting the latest card and undoing that, early and late in a round."""

import time

from referee.engine.setup import Setup
from referee.game.evening import Evening
from referee.game.lineup import Lineup
from referee.game.session import Session
from referee.rules.loader import load_ruleset
from referee.runtime.typed_game import TypedGame

PLAYERS = ("Ann", "Ben", "Cy")
LAPS = (10, 100, 400)  # of six moves, in which each player draws and then plays
MEASURED = 10  # the last laps, so that the distance from a snapshot evens out


def milliseconds_after(laps: int) -> float:
    session = Session(Evening(Lineup(load_ruleset("catalina"), PLAYERS)))
    session.begin_round(Setup(PLAYERS))
    game, taken = TypedGame(session), 0.0
    game.type("flip 5H")
    for lap in range(laps):
        for move in ("draws", "plays 3H"):
            for player in PLAYERS:
                game.type(f"{player} {move}")
                game.type(f"{player} says pass" if move == "draws" else "")
        if lap >= laps - MEASURED:
            began = time.process_time()
            game.type("top card is 6H")
            game.type("undo")
            taken += time.process_time() - began
    assert not session.round.over
    return 1000 * taken / MEASURED


def main() -> None:
    milliseconds_after(MEASURED)  # loads the wordings
    for laps in LAPS:
        print(f"After {6 * laps} moves: {milliseconds_after(laps):.1f} ms")


if __name__ == "__main__":
    main()

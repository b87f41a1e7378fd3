"""The games that the benchmarks play: every ruleset in turn, with two to six players."""

from referee.engine.setup import Setup
from referee.rules.loader import load_ruleset, shipped_names
from referee.script import Script
from referee.simulator.rehearsal import rehearse

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eve", "Finn")


def game_number(number: int, fouls: float = 0.14) -> Script:
    names = shipped_names()
    setup = Setup(NAMES[: (3, 4, 5, 2, 4, 6, 3)[number % 7]], first="Ann", hand=5)
    return rehearse(load_ruleset(names[number % len(names)]), setup, number, fouls, most_moves=45)

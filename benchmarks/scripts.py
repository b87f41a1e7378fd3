"""The games that the benchmarks play: every ruleset in turn, with two to six players."""

from referee.engine.setup import Setup
from referee.rules.loader import load_ruleset, shipped_names
from referee.rules.ruleset import Ruleset
from referee.script import Script
from simulator.script_generator import generate_script

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eve", "Finn")
FOULS, MOST_MOVES = 0.14, 45


def table_number(number: int) -> tuple[Ruleset, Setup]:
    names = shipped_names()
    setup = Setup(NAMES[: (3, 4, 5, 2, 4, 6, 3)[number % 7]], first="Ann", hand=5)
    return load_ruleset(names[number % len(names)]), setup


def game_number(number: int) -> Script:
    return generate_script(*table_number(number), number, FOULS, MOST_MOVES)

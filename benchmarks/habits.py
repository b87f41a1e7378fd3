"""Evenings at tables that play as people do, filmed afresh and refereed from pixels and sound.

By default they have the habits and lenses that were not trained on. Each evening is two rounds,
with two to nine players, and the referee is told only their names and who begins. Before some
second rounds two of them change places, and nobody says so.
"""

import argparse
import pickle
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
from tqdm import tqdm

from benchmarks import tally
from benchmarks.decks import DECKS
from benchmarks.games import moves_found, referee_of
from referee.domain.rulings import Assigned, Penalty, Suspicion, Won
from referee.engine.setup import Setup
from referee.game.evening import Evening
from referee.game.lineup import Lineup
from referee.game.records import Entry
from referee.game.session import Session
from referee.rules.loader import load_ruleset, shipped_names
from referee.script import Script
from referee.storage.table_profile import TableProfile
from simulator.habits import FITTED, KEPT_OUT
from simulator.scoring import score_penalties
from simulator.script_generator import LIVELY, ScriptGenerator
from simulator.simulated_game import GATHERING_TAKES, SimulatedGame
from simulator.soundtrack import CONDITIONS
from simulator.variety import FITTED_LENSES, KEPT_OUT_LENSES, any_appearance, any_scene

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eve", "Finn", "Gus", "Hal", "Ivy")
FOULS, MOST_MOVES = 0.14, 40
DEAL_TAKES = 5.0  # seconds
IN_TIME = 1.7  # seconds after a foul. The players take a wrong card back after two
SWAPS = 0.3  # the share of evenings, where the habits are those that were kept out


def rounds_of(number: int, may_swap: bool) -> list[Script]:
    rng, names = random.Random(number), shipped_names()
    ruleset, players = load_ruleset(names[number % len(names)]), NAMES[: rng.randint(2, 9)]
    decks = 2 if len(players) > 5 or rng.random() < 0.3 else 1
    setup = Setup(players, first="Ann", hand=4 if len(players) > 5 else 5, stated_decks=decks)
    first = ScriptGenerator(ruleset, setup, rng, LIVELY).play(FOULS, MOST_MOVES, DEAL_TAKES)
    session = Session(Evening(Lineup(ruleset, players)))
    session.begin_round(setup)
    for event in first.events:
        session.apply(event)
    setup, order = session.evening.next_setup(), list(players)
    if may_swap and rng.random() < SWAPS:
        one, other = rng.sample(range(len(order)), 2)
        order[one], order[other] = order[other], order[one]
    generator = ScriptGenerator(ruleset, replace(setup, players=tuple(order)), rng, LIVELY)
    flip_at = first.events[-1].at + GATHERING_TAKES + DEAL_TAKES
    return [first, generator.play(FOULS, MOST_MOVES, flip_at)]


def film(number: int, rounds: list[Script], is_kept_out: bool) -> list[Entry]:
    first, *later = rounds
    habits, lenses = (KEPT_OUT, KEPT_OUT_LENSES) if is_kept_out else (FITTED, FITTED_LENSES)
    scene = any_scene(first.setup.players, any_appearance(number, [*DECKS.values()], lenses))
    acoustics = CONDITIONS["room" if number % 2 else "quiet"]
    simulated = SimulatedGame(first, scene, acoustics, habits=habits, later_rounds=later)
    as_told = replace(first, setup=replace(first.setup, stated_decks=None))
    return referee_of(as_told, simulated, scene.profile if number % 3 == 0 else TableProfile())


def score(number: int, rounds: list[Script], entries: list[Entry]) -> Counter[str]:
    """A penalty or a win that is announced wrongly is wrongful, even if it is withdrawn later."""
    judged = [script.judge() for script in rounds]
    given = [penalty for one in judged for penalty in one.penalties]
    fouls = [foul for foul in given if foul.offence != "called"]
    # The table's own penalties need not be booked, but one that is booked must be right.
    true = fouls + [replace(one, rule="called") for one in given if one.offence == "called"]
    calls = [entry for entry in entries if isinstance(entry, Penalty)]
    named = [entry.penalty for entry in entries if isinstance(entry, Assigned)]
    suspected = [entry.penalty for entry in entries if isinstance(entry, Suspicion)]
    wrongful = [*score_penalties(true, calls).wrongful, *score_penalties(true, named).wrongful]
    starts = [script.events[0].at for script in rounds]
    wins = [
        (sum(one.at >= at for at in starts) - 1, one.player)
        for one in entries
        if isinstance(one, Won)
    ]
    true_wins = {(place, name) for place, one in enumerate(judged) for name in one.winners}
    for penalty in wrongful:
        tqdm.write(
            f"evening {number}: wrongful, {penalty.player} {penalty.rule} at {penalty.at:.1f}"
        )
    for place, name in set(wins) - true_wins:
        tqdm.write(f"evening {number}: a false win for {name} in round {place + 1}")
    late = score_penalties(fouls, calls, within=IN_TIME).missed
    counts = Counter(fouls=len(fouls), late=len(late), wrongful=len(wrongful), games=len(true_wins))
    counts.update(winners=len(true_wins & set(wins)), false_wins=len(set(wins) - true_wins))
    counts.update(f"late {foul.offence}" for foul in late)
    moves = moves_found([event for script in rounds for event in script.events], entries)
    return counts + moves + tally.claims(true, [*calls, *named, *suspected])


def play(arguments: argparse.Namespace, number: int) -> Counter[str]:
    cv2.setNumThreads(1)
    rounds, file = rounds_of(number, not arguments.fitted), arguments.keep / f"{number}.pickle"
    if not file.exists():
        file.write_bytes(pickle.dumps(film(number, rounds, not arguments.fitted)))
    return score(number, rounds, pickle.loads(file.read_bytes()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "keep", type=Path, help="a folder for each evening's result, to carry on from"
    )
    parser.add_argument("--evenings", type=int, default=50)
    parser.add_argument("--first", type=int, default=5000, help="the first evening's number")
    parser.add_argument("--fitted", action="store_true", help="use the habits that were fitted on")
    parser.add_argument("--jobs", type=int, default=None)
    arguments = parser.parse_args()
    arguments.keep.mkdir(parents=True, exist_ok=True)
    numbers = range(arguments.first, arguments.first + arguments.evenings)
    with ProcessPoolExecutor(arguments.jobs) as pool:
        results = pool.map(partial(play, arguments), numbers)
        n = sum(tqdm(results, total=len(numbers), disable=None), Counter[str]())
    tally.report("fitted habits" if arguments.fitted else "habits that were kept out", n)
    print(
        f"  false wins {n['false_wins']}, plays {n['plays found']}/{n['plays']}, "
        f"draws {n['draws found']}/{n['draws']}, {n['phantoms']} phantom moves"
    )


if __name__ == "__main__":
    main()

"""Simulated learners in every tradition, and a hundred invented rulesets in a row."""

import argparse
import contextlib
import os
import random
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from statistics import median

from tqdm import trange

from referee.bots.rule_inventor import Difficulty, Inventor, invent_rules, problems_with
from referee.domain.words import to_words
from referee.game.announcements import Feedback
from referee.game.plan import Plan
from referee.practice.tutor import Tutor, seating
from referee.rules.learnable import MATCH, learnable
from referee.rules.loader import load_ruleset, shipped_names
from referee.speech.model import load_recogniser
from simulator.learner import (
    NAME,
    Learner,
    adapting,
    erratic,
    fixed,
    inferring,
    knowing,
    naive,
    play_round,
)

MOST_ROUNDS, MOST_MOVES = 25, 150  # the targets
INFERRING, KNOWING, SLOW, EVERY_RULE = "inferring", "knowing", "knowing, slow", "naive, all rules"
JUMPING = "knowing, jumps in"
CAN_MASTER = (INFERRING, KNOWING, SLOW, JUMPING)
# These play any matching card once the table has been silent for so long.
TIMERS = {f"{seconds} s": fixed(seconds) for seconds in (1.5, 2.5, 3.3, 4.8)}
TIMERS |= {"erratic": erratic, "adapting": adapting}
THINKING = dict.fromkeys(TIMERS, 0.0) | {SLOW: 4.0}  # seconds before each move, if not the usual
LEARNERS: dict[str, Callable[[Tutor, random.Random], Learner]] = {
    INFERRING: inferring,
    KNOWING: lambda *_: knowing,
    SLOW: lambda *_: knowing,
    JUMPING: lambda *_: partial(knowing, jumps_in=True),
    "naive": lambda _, rng: naive(rng),
    EVERY_RULE: lambda _, rng: naive(rng),
    **{name: partial(lambda timer, _, rng: naive(rng, timer), one) for name, one in TIMERS.items()},
}


@dataclass(frozen=True)
class Course:
    kind: str
    tradition: str
    seed: int
    moves: list[int]  # in each round
    unmastered: set[str]  # at the end
    ever_mastered: set[str]  # after any round

    @property
    def misses(self) -> set[str]:
        if self.kind == INFERRING:
            return self.unmastered
        if self.kind in CAN_MASTER:  # they never slip, and so never owe thanks for a penalty
            rules = load_ruleset(self.tradition).rules
            return {name for name in self.unmastered if rules[name].on != "penalty"}
        return self.ever_mastered - {MATCH}


def take_course(kind: str, tradition: str, seed: int) -> Course:
    rng, ruleset = random.Random(seed), load_ruleset(tradition)
    plan = Plan(ruleset, seating(NAME, 2, None), {NAME: Feedback.CALL}, 0, Inventor(rng=rng))
    rules, moves, ever_mastered = set(learnable(ruleset)), list[int](), set[str]()
    with (
        tempfile.TemporaryDirectory() as os.environ["REFEREE_HOME"],
        contextlib.closing(Tutor(plan, kind == EVERY_RULE)) as tutor,
    ):
        tutor.open()
        learner = LEARNERS[kind](tutor, rng)
        while True:
            play_round(tutor, learner, THINKING.get(kind, 1.5))
            moves.append(tutor.round.moves)
            progress = tutor.progress
            mastered = {name for name in rules if progress.has_mastered(ruleset.rules[name])}
            ever_mastered |= mastered
            course = Course(kind, tradition, seed, moves, rules - mastered, ever_mastered)
            if len(moves) == MOST_ROUNDS or (kind in CAN_MASTER and not course.misses):
                return course
            tutor.next_round()


def curriculum(kinds: list[str], seeds: list[int]) -> bool:
    with ProcessPoolExecutor() as pool:
        runs = zip(*product(kinds, shipped_names(), seeds), strict=True)
        courses = list(pool.map(take_course, *runs))
    for tradition in shipped_names() if INFERRING in kinds else []:
        own = [one for one in courses if (one.kind, one.tradition) == (INFERRING, tradition)]
        rounds = ", ".join("never" if one.misses else str(len(one.moves)) for one in own)
        print(
            f"{tradition:14}{len(learnable(load_ruleset(tradition))):3} rules, in rounds: {rounds}"
        )
    for kind in kinds:
        own = [one for one in courses if one.kind == kind]
        moves = [count for one in own for count in one.moves]
        print(
            f"{kind}: {sum(not one.misses for one in own)} of {len(own)} courses on target, "
            f"of {median(len(one.moves) for one in own):.0f} rounds at the median. "
            f"{len(moves)} rounds of {median(moves):.0f} moves at the median and {max(moves)} at "
            f"most; {moves.count(MOST_MOVES)} were stopped"
        )
        for one in (one for one in own if one.misses):
            print(f"  {one.tradition}, seed {one.seed}: {', '.join(sorted(one.misses))}")
    has_missed = any(one.misses for one in courses)
    return not has_missed and all(max(one.moves) <= MOST_MOVES for one in courses)


def inventions() -> None:
    """Each rule is checked again, in the finished ruleset and on fresh games."""
    knows, passed = load_recogniser(None, print).knows, 0
    for seed in trange(100, disable=None):
        ruleset = load_ruleset(("core", "catalina")[seed % 2])
        rules = invent_rules(ruleset, Inventor(list(Difficulty)[seed % 3], random.Random(seed)), 3)
        ruleset = replace(ruleset, rules={**ruleset.rules, **rules})
        problems = [one for name in rules for one in problems_with(ruleset, name, 10**7 + seed)]
        words = [word for rule in rules.values() for word in to_words(rule.say)]
        problems += [word for word in words if not knows(word)]
        passed += not problems
        if problems:
            print(f"seed {seed}: {problems}")
    print(f"{passed} of 100 invented rulesets pass")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[101, 102, 103])
    parser.add_argument("--learners", nargs="+", choices=LEARNERS, default=list(LEARNERS))
    parser.add_argument("--inventions", action="store_true", help="check invented rules instead")
    arguments = parser.parse_args()
    if arguments.inventions:
        inventions()
    elif not curriculum(arguments.learners, arguments.seeds):
        sys.exit(1)


if __name__ == "__main__":
    main()

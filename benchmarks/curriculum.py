"""The curriculum's deals against random ones, and a hundred invented rulesets in a row."""

import random
from collections import Counter
from dataclasses import replace
from functools import partial

from tqdm import trange

from referee.bots.bot import Bot, play_out
from referee.bots.rule_inventor import Difficulty, Inventor, invent_rules, problems_with
from referee.bots.virtual_table import VirtualTable
from referee.domain.words import to_words
from referee.engine.round import Round
from referee.practice.curriculum import DeckStacker
from referee.practice.progress import learnable, sets_a_duty
from referee.practice.tutor import seating
from referee.rules.loader import load_ruleset, shipped_names
from referee.rules.ruleset import Ruleset
from referee.speech.model import load_recogniser
from referee.transcript.attempts import affects_turn_order

LEARNER, GAMES = "Pat", 6


def chances(ruleset: Ruleset, focus: frozenset[str], stacked: bool, seed: int) -> Counter[str]:
    """The learner plays any legal card. A chance is one of their own plays that sets a rule off."""
    table = VirtualTable(Round(ruleset, seating(LEARNER, 2, None)), random.Random(seed))
    tally = Counter[str]()
    dealer = DeckStacker(table, LEARNER, focus if stacked else frozenset())

    class Player(Bot):
        def move(self, at: float) -> None:
            before, plays = table.game.times_fired.copy(), table.game.plays
            if self.name != LEARNER:
                dealer.prepare(self.name)
            super().move(at)
            if self.name == LEARNER:
                tally.update(
                    plays=table.game.plays - plays,
                    chances=len(focus & set(table.game.times_fired - before)),
                )

    bots: dict[str, Bot] = {name: Player(table, name) for name in table.hands}
    for name in bots.keys() - {LEARNER}:
        bots[name].preference = partial(dealer.worth, name)
    table.deal(0)
    play_out(table, bots)
    return tally


def curriculum() -> None:
    """Each ruleset's rules about cards, two at a time, as the curriculum brings them in."""
    totals = {True: Counter[str](), False: Counter[str]()}
    for name in shipped_names():
        syllabus = load_ruleset(name)
        about_cards = {
            c.rule for c in syllabus.on("play") if sets_a_duty(c) or affects_turn_order(c)
        }
        rules = [rule for rule in learnable(syllabus) if rule in about_cards]
        for start in range(0, len(rules), 2):
            focus, later = frozenset(rules[start : start + 2]), rules[start + 2 :]
            taught = {key: rule for key, rule in syllabus.rules.items() if key not in later}
            lesson = replace(syllabus, rules=taught)
            for stacked, total in totals.items():
                for seed in range(GAMES):
                    total.update(chances(lesson, focus, stacked, seed), games=1)
    for stacked, total in totals.items():
        print(
            f"{'curriculum' if stacked else 'random'} deals: "
            f"{total['chances']} chances in {total['games']} games and {total['plays']} plays"
        )
    print(f"{totals[True]['chances'] / totals[False]['chances']:.1f} times as many")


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
    curriculum()
    inventions()


if __name__ == "__main__":
    main()

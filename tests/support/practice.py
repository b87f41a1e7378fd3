"""Setting up a practice, and putting chosen cards in it."""

import datetime
import random
from dataclasses import replace

from referee.bots.rule_inventor import Inventor
from referee.domain.cards import parse_card
from referee.game.announcements import Feedback
from referee.game.group import Group
from referee.game.lineup import Lineup
from referee.game.plan import Plan
from referee.practice.tutor import Tutor, seating
from referee.rules.added import Credit
from referee.rules.learnable import learnable
from referee.rules.loader import load_ruleset
from simulator.learner import play_round


def plan(rules, seed=0, feedback=Feedback.CALL, secret=0):
    inventor = Inventor(rng=random.Random(seed))
    return Plan(load_ruleset(rules), seating("Pat", 2, 5), {"Pat": feedback}, secret, inventor)


def opened(rules, seed=0, every_rule=False, secret=0):
    tutor = Tutor(plan(rules, seed, secret=secret), every_rule)
    tutor.open()
    return tutor


def opened_in_a_group(tradition, rules, seed=0, every_rule=False):
    """Ann has added each of the rules, as house-1 and so on."""
    usual = plan(tradition, seed)
    added = {f"house-{number}": rule for number, rule in enumerate(rules, 1)}
    credits = {
        name: Credit(number=number, author="Ann", date=datetime.date(2026, 1, 1))
        for number, name in enumerate(added, 1)
    }
    ruleset = replace(usual.ruleset, rules={**usual.ruleset.rules, **added})
    group = Group.of("Fridays", Lineup(ruleset, ("Ann", "Ben"), tuple(added), credits))
    tutor = Tutor(replace(usual, ruleset=ruleset, group=group), every_rule)
    tutor.open()
    return tutor


def play_rounds(tutor, learner, rounds):
    for number in range(rounds):
        if number:
            tutor.next_round()
        play_round(tutor, learner)


def wait_for_the_prompt(tutor):
    while not tutor.round.is_prompted:
        tutor.round.wait()


def given(tutor, card):
    """Swaps the learner's first card for this one."""
    hand = tutor.round.table.hands["Pat"]
    hand[0] = parse_card(card)
    return hand[0]


def own_penalties(tutor):
    return [one.rule for one in tutor.session.round.penalties if one.player == "Pat"]


def mastered(tutor):
    progress, rules = tutor.progress, tutor.syllabus.rules
    return {name for name in learnable(tutor.syllabus) if progress.has_mastered(rules[name])}

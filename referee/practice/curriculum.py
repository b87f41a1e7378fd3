"""Which rules a learner meets next. A rule that has come in never goes out again."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from referee.practice.progress import Progress
from referee.rules.learnable import BASICS, core_rules, learnable, without
from referee.rules.ruleset import Ruleset
from referee.rules.schema import Rule

CARD_PLACES = 2  # for new rules that a card sets off
RARE_PLACES = 1  # for those that wait for a penalty, or the end of a hand
USUAL_ROUNDS, ROUNDS_IF_SLIPPING = 2, 3  # for which a rule holds a place
ADDED_AT_ONCE, ROUNDS_FOR_ADDED = 3, 3  # a group's rules come faster, so as not to take longer
NEWS = "Something is new this round."
TRY_A_FOUL = "Some things show only when you slip. Try a foul on purpose."


@dataclass(frozen=True)
class Lesson:
    ruleset: Ruleset
    focus: tuple[str, ...]  # the rules in force that are still to be taught, less the basics
    added: tuple[str, ...]  # by a group
    to_show: tuple[str, ...]  # those of them in the focus. They may be rare
    hints: tuple[str, ...]  # said before the deal


def next_lesson(
    syllabus: Ruleset, progress: Progress, at_once: Collection[str] = (), added: Sequence[str] = ()
) -> Lesson:
    """Matching and turns first, then the rules that a group has `added`, then the tradition's.

    The rules in `at_once` are in force from the start. The hints, and when each rule comes in, do
    not depend on what an added rule does, since that is secret.
    """
    rules, shown = syllabus.rules, learnable(syllabus)
    unmastered = [name for name in shown if not progress.has_mastered(rules[name])]
    # Play cannot show that a ban is known. The tradition's come in all at once.
    bans = {clause.rule for clause in syllabus.on("speech")} - {*core_rules(), *added, *shown}
    to_teach = dict.fromkeys([*added, *unmastered, *bans])
    later = [name for name in to_teach if name not in {*BASICS, *at_once}]
    met = [name for name in later if _lessons_so_far(rules[name], progress)]
    waiting = [name for name in later if name not in met]
    fresh = [name for name in added if _lessons_so_far(rules[name], progress) < USUAL_ROUNDS]
    tradition = {name: rules[name] for name in met if name not in {*added, *bans}}
    if not met and any(_holds_a_place(rules[n], progress) for n in unmastered if n in BASICS):
        new = []
    elif own := [name for name in added if name in waiting]:
        new = own[: max(ADDED_AT_ONCE, math.ceil(len(added) / ROUNDS_FOR_ADDED))]
    else:
        waiting = [name for name in waiting if name not in bans]
        taken = [_is_rare(rule) for rule in tradition.values() if _holds_a_place(rule, progress)]
        taken += [False] * len(fresh)
        new = _for_free_places({name: rules[name] for name in waiting}, taken)
    withheld = set(waiting) - set(new)
    # An added rule that play cannot show to be known is taught all the same, for a while.
    taught = (*unmastered, *(name for name in fresh if name not in shown))
    focus = tuple(name for name in taught if name not in {*withheld, *BASICS})
    is_too_careful = bool(added and met) and progress.curve[-USUAL_ROUNDS:] == [1] * USUAL_ROUNDS
    needs_a_foul = is_too_careful or any(_needs_a_foul(one, progress) for one in tradition.values())
    hints = [NEWS] * bool(new) + [TRY_A_FOUL] * needs_a_foul
    to_show = tuple(name for name in focus if name in added)
    return Lesson(without(syllabus, withheld), focus, tuple(added), to_show, tuple(hints))


def _for_free_places(waiting: Mapping[str, Rule], taken: Sequence[bool]) -> list[str]:
    """`taken` tells of each place that is held whether it is one for a rare rule."""
    new = []
    for is_rare, places in ((False, CARD_PLACES), (True, RARE_PLACES)):
        places -= taken.count(is_rare)
        of_a_kind = [name for name, rule in waiting.items() if _is_rare(rule) == is_rare]
        # Thanks for a penalty can be practised only while penalties are still common.
        new += sorted(of_a_kind, key=lambda name: waiting[name].on != "penalty")[: max(0, places)]
    return new


def _lessons_so_far(rule: Rule, progress: Progress) -> int:
    """It stops counting once there have been the usual number."""
    return len(list(islice(progress.lessons(rule), USUAL_ROUNDS)))


def _is_rare(rule: Rule) -> bool:
    return rule.on not in ("play", "move")


def _needs_a_foul(rule: Rule, progress: Progress) -> bool:
    """A learner who has stopped slipping could otherwise never master a rule about penalties."""
    return rule.on == "penalty" and not any(islice(progress.lessons(rule), USUAL_ROUNDS))


def _holds_a_place(rule: Rule, progress: Progress) -> bool:
    rounds = list(islice(progress.lessons(rule), ROUNDS_IF_SLIPPING))
    return len(rounds) < (ROUNDS_IF_SLIPPING if rounds and None in rounds[0] else USUAL_ROUNDS)

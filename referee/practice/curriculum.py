"""Which rules a learner meets next. A rule that has come in never goes out again."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from referee.practice.progress import Progress
from referee.rules.learnable import BASICS, core_rules, learnable, without
from referee.rules.ruleset import Ruleset
from referee.rules.schema import Rule

CARD_PLACES = 2  # for new rules that a card sets off
RARE_PLACES = 1  # for those that wait for a penalty, or the end of a hand
USUAL_ROUNDS, ROUNDS_IF_SLIPPING = 2, 3  # for which a rule holds a place
NEWS = "Something is new this round."
TRY_A_FOUL = "Some things show only when you slip. Try a foul on purpose."


@dataclass(frozen=True)
class Lesson:
    ruleset: Ruleset
    focus: tuple[str, ...]  # the rules in force that are still to be mastered, less the basics
    hints: tuple[str, ...]  # said before the deal


def next_lesson(syllabus: Ruleset, progress: Progress, at_once: Iterable[str] = ()) -> Lesson:
    """Matching and turns first. The rules in `at_once` are in force from the start."""
    rules = syllabus.rules
    unmastered = [name for name in learnable(syllabus) if not progress.has_mastered(rules[name])]
    later = [name for name in unmastered if name not in {*BASICS, *at_once}]
    met = [name for name in later if next(progress.lessons(rules[name]), None) is not None]
    basics = (rules[name] for name in unmastered if name in BASICS)
    withheld, new = set(later) - set(met), []
    if met or not any(_holds_a_place(rule, progress) for rule in basics):
        for is_rare, places in ((False, CARD_PLACES), (True, RARE_PLACES)):
            of_a_kind = [name for name in later if _is_rare(rules[name]) == is_rare]
            places -= sum(_holds_a_place(rules[n], progress) for n in of_a_kind if n in met)
            # Thanks for a penalty can be practised only while penalties are still common.
            waiting = sorted(of_a_kind, key=lambda name: rules[name].on != "penalty")
            new += [name for name in waiting if name in withheld][: max(0, places)]
    else:
        bans = {clause.rule for clause in syllabus.on("speech")}
        withheld |= bans - {*core_rules(), *at_once}
    withheld -= set(new)
    focus = tuple(name for name in unmastered if name not in {*withheld, *BASICS})
    hints = [NEWS] * bool(new) + [TRY_A_FOUL] * any(_needs_a_foul(rules[n], progress) for n in met)
    return Lesson(without(syllabus, withheld), focus, tuple(hints))


def _is_rare(rule: Rule) -> bool:
    return rule.on not in ("play", "move")


def _needs_a_foul(rule: Rule, progress: Progress) -> bool:
    """A learner who has stopped slipping could otherwise never master a rule about penalties."""
    return rule.on == "penalty" and not any(islice(progress.lessons(rule), USUAL_ROUNDS))


def _holds_a_place(rule: Rule, progress: Progress) -> bool:
    rounds = list(islice(progress.lessons(rule), ROUNDS_IF_SLIPPING))
    return len(rounds) < (ROUNDS_IF_SLIPPING if rounds and None in rounds[0] else USUAL_ROUNDS)

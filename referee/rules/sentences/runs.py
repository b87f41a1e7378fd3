"""The meanings of the rules in runs.grammar about cards in a row."""

import re
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

from referee.rules.sentences.cards import Kind
from referee.rules.sentences.comparisons import different, higher, lower, same
from referee.rules.sentences.conditions import all_of, deeper, negation
from referee.rules.sentences.readings import Reading
from referee.rules.sentences.triggers import LONGEST_SEQUENCE, Trigger, both, either, the_card, when
from referee.rules.sentences.words import ORDINALS, Word
from referee.rules.situation import RANK_NAMES

LONGEST_RUN = 10
MOST_WITHOUT_IN_A_ROW = 4  # "three hearts" may be a run, but "seven hearts" is a card
_ONE_UP, _SAME_RANK = "card.value == beneath.value + 1", "card.rank == beneath.rank"
_ONE_DOWN = "card.value == beneath.value - 1"


@dataclass(frozen=True)
class Run:
    test: str
    times: int  # that the test holds in a row. Three cards of one suit are two matches

    def before_this_card(self) -> tuple[str, ...]:
        return tuple(deeper(self.test, depth) for depth in range(1, self.times + 1))


CONSTANTS = {
    "once": 1,
    "twice": 2,
    "thrice": 3,
    "a_pair": Run(_SAME_RANK, 1),
    "three_of_a_kind": Run(_SAME_RANK, 2),
    "four_of_a_kind": Run(_SAME_RANK, 3),
    "counting_down": _ONE_DOWN,
    "of_a_kind": _SAME_RANK,
    "of_one_suit": "card.suit == beneath.suit",
    "of_one_colour": "card.colour == beneath.colour",
    "rising": "card.value > beneath.value",
    "falling": "card.value < beneath.value",
    "consecutive": _ONE_UP,
}


def ordinal(word: Word) -> int:
    return ORDINALS.index(word.text) + 1


def multiplicity(word: Word) -> int:
    return 2 if word.text in ("pair of", "double", "back to back") else 3


def run_of_a_kind(cards: int, kind: Kind) -> Run | None:
    return Run(kind.test, cards) if kind.tests and 2 <= cards <= LONGEST_RUN else None


def bare_run(cards: int, kind: Kind) -> Run | None:
    """In "2 3 or 4", the 2 counts nothing."""
    may_be_a_card = cards > MOST_WITHOUT_IN_A_ROW and kind.facets & {"rank", "suit"}
    is_a_count = not (may_be_a_card or kind.is_one_rank)
    return run_of_a_kind(cards, kind) if is_a_count else None


def patterned(cards: int, pattern: str) -> Run | None:
    return Run(pattern, cards - 1) if 2 <= cards <= LONGEST_RUN else None


def pattern_repeated(pattern: str, times: int) -> Run | None:
    """The same suit three times is three cards, but going up three times takes four."""
    return patterned(times + (" == " not in pattern), pattern)


def pattern_for(pattern: str, cards: int) -> Run | None:
    return patterned(cards, pattern) if " == " in pattern else None


def as_in_the_example(trigger: Trigger, kinds: tuple[Kind, ...]) -> Trigger | None:
    is_an_example = all(kind.is_one_rank for kind in kinds) and "beneath" in trigger.test
    return replace(trigger, stands_alone=True) if is_an_example else None


def as_strict_as_the_example(trigger: Trigger, kinds: tuple[Kind, ...]) -> Trigger | None:
    """ "Going up, like 4 5 6" may mean by ones."""
    if not as_in_the_example(trigger, kinds):
        return None
    ranks = re.findall(r"rank == '(\w+)'", " ".join(kind.test for kind in kinds))
    values = [RANK_NAMES.index(rank) for rank in ranks]
    steps = {later - earlier for earlier, later in pairwise(values)}
    loose, strict = ("rising", _ONE_UP) if steps == {1} else ("falling", _ONE_DOWN)
    tests = tuple(test.replace(str(CONSTANTS[loose]), strict) for test in trigger.tests)
    return replace(trigger, tests=tests, stands_alone=True) if steps in ({1}, {-1}) else None


def run_of_the_same(aspects: tuple[str, ...]) -> Reading:
    return Reading(patterned(2, alike(aspects)), doubt="I take a run to be two cards or more.")


def flush(cards: int) -> Run | None:
    return unchanged_for(("card.suit",), cards)


def all_along(run: Run, pattern: str) -> Run | None:
    """As in "three going up, in the same suit". Three hearts are two steps."""
    if "beneath" in run.test:
        return Run(all_of([run.test, pattern]), run.times) if pattern not in run.test else None
    return Run(all_of([run.test, deeper(run.test), pattern]), run.times - 1)


def straight(cards: int) -> Run | None:
    return patterned(cards, _ONE_UP)


def run_of_changes(changes: int, change: Trigger) -> Run | None:
    return Run(change.test, changes) if 2 <= changes <= LONGEST_RUN else None


def twice_running(change: Trigger, *earlier: Trigger) -> Run | None:
    """As in "change the suit right after somebody else did"."""
    return run_of_changes(2, change) if all(one.tests == change.tests for one in earlier) else None


def alike(aspects: tuple[str, ...]) -> str:
    return same(aspects).test


def rising_by(step: int) -> str:
    return higher(step, None).test


def falling_by(step: int) -> str:
    return lower(step, None).test


def alternating(aspects: tuple[str, ...]) -> str:
    return different(aspects).test


def run_is_reached(run: Run) -> Trigger:
    return when(f"streak({run.test}) >= {run.times}")


def run_is_broken(run: Run) -> Trigger:
    return when(negation(run.test), *run.before_this_card())


def ups_and_downs(*trends: Word) -> Trigger | None:
    """As in "up, down, up": each is one step."""
    steps = (
        (higher if one.text in ("up", "higher") else lower)(None, None) for one in trends[::-1]
    )
    tests = [deeper(step.test, depth) for depth, step in enumerate(steps)]
    return when(*tests) if len(tests) < LONGEST_SEQUENCE else None


def and_after_that(trigger: Trigger) -> Trigger | None:
    """A rule on a run applies to each further card in any case."""
    return trigger if re.search(r"^streak\(.*\) >= \d+$", trigger.test) else None


def all_different(cards: int, aspects: tuple[str, ...]) -> Trigger | None:
    pairs = combinations([deeper(aspects[0], depth) for depth in range(cards)], 2)
    return when(*map(" != ".join, pairs)) if 2 <= cards <= 4 and len(aspects) == 1 else None


def unchanged_for(aspects: tuple[str, ...], cards: int) -> Run | None:
    return patterned(cards, alike(aspects))


def after_the_run(run: Run) -> Trigger | None:
    return laid_on_a_run(Trigger(), run)


def after_a_run(run: Run, kind: Kind) -> Trigger | None:
    return laid_on_a_run(the_card(kind), run)


def laid_on_a_run(trigger: Trigger, run: Run) -> Trigger | None:
    return both(trigger, Trigger(run.before_this_card(), has_beneath=True))


def either_run(cards: int, first: Kind, others: int, second: Kind) -> Trigger | None:
    """As in "five reds or five blacks in a row"."""
    one, other = run_of_a_kind(cards, first), run_of_a_kind(others, second)
    return either(run_is_reached(one), run_is_reached(other)) if one and other else None

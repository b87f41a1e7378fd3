"""A learner's right guesses: one for each rule, however it was worded."""

import datetime
from contextlib import suppress

from referee.errors import RefereeError
from referee.practice.guessing import Guess, judge
from referee.practice.learner_file import Discovery
from referee.rules.ruleset import Ruleset


def write_down(notebook: list[Discovery], guess: Guess) -> bool:
    """False if the notebook has that rule already."""
    if any(one.rule == guess.rule for one in notebook):
        return False
    today = datetime.date.today()
    notebook.append(
        Discovery(sentence=guess.sentence, reading=guess.reading, date=today, rule=guess.rule)
    )
    return True


def with_each_rule_once(notebook: list[Discovery], ruleset: Ruleset) -> list[Discovery]:
    """An entry that does not name its rule is judged again. If it fits none now, it is kept."""
    kept: list[Discovery] = []
    for one in notebook:
        if not one.rule:
            with suppress(RefereeError):
                one = one.model_copy(update={"rule": judge(one.sentence, ruleset).rule})
        if not one.rule or all(one.rule != earlier.rule for earlier in kept):
            kept.append(one)
    return kept

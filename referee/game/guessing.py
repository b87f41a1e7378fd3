"""Guesses at a real table. Each player has a few a round, so that nobody can try every rule."""

from collections.abc import Sequence

from referee.errors import RefereeError
from referee.game.evening import Evening
from referee.rules.added import Credit
from referee.rules.guesses import Judgement, judge_sentence
from referee.rules.ruleset import Ruleset

GUESSES_EACH = 3  # in a round, with the time after it


def guesses_left(evening: Evening, player: str) -> int:
    """With no name, as at the keyboard, a guess comes out of all that the table has."""
    made = evening.guesses.get(evening.number, ())
    at_the_table = GUESSES_EACH * len(evening.everyone) - len(made)
    return min(at_the_table, GUESSES_EACH - made.count(player)) if player else at_the_table


def check_may_guess(evening: Evening, player: str) -> None:
    if guesses_left(evening, player) < 1:
        raise RefereeError(
            f"{player or 'The table'} has no guess left in this round. Guess again in the next."
        )


def rules_to_guess(evening: Evening) -> list[Ruleset]:
    """The next round's, which has any new rule, and those of the round in play."""
    game, coming = evening.round, evening.lineup.ruleset
    return [coming] if game.over or game.rules_in_force == coming else [coming, game.rules_in_force]


def judge_guess(sentence: str, rulesets: Sequence[Ruleset]) -> Judgement:
    """It changes nothing, and may take seconds, so the console has it done in another process."""
    judgements = [judge_sentence(sentence, ruleset) for ruleset in rulesets]
    return max(judgements, key=lambda one: one.is_right)


def answer_to(judgement: Judgement, evening: Evening, player: str) -> str:
    credits = evening.log.lineup.added_rules | evening.lineup.added_rules
    found = [credits[name] for name in judgement.rules if name in credits]
    return (
        f"{right_about(found) if judgement.is_right else 'Wrong.'}\n"
        f"I read your guess as: {judgement.reading}\n"
        f"Guesses left in this round: {guesses_left(evening, player)}."
    )


def right_about(added: Sequence[Credit]) -> str:
    """Two players may have made the same rule. A tradition's has no number."""
    labels = ", and ".join(credit.label for credit in added)
    return f"Right. That is {labels}." if added else "Right."

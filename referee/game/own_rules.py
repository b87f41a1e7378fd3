"""A player's own rules, which only they may read, change or drop."""

from referee.domain.words import fold
from referee.errors import RefereeError
from referee.game.evening import Evening
from referee.rules.added import Credit


def rules_by(evening: Evening, player: str) -> dict[str, Credit]:
    credits = evening.lineup.added_rules.items()
    return {name: credit for name, credit in credits if fold(credit.author) == fold(player)}


def own_rule(evening: Evening, player: str, number: int) -> str:
    """Its id. Another's rule is refused just as one that does not exist."""
    for name, credit in rules_by(evening, player).items():
        if credit.number == number:
            return name
    raise RefereeError(f"{player or 'The table'} has no rule {number}. Choose one of your own.")

"""A player's own rules, which only they may read, change or drop, and whom those have caught."""

from collections.abc import Iterator
from dataclasses import dataclass

from referee.domain.rulings import Penalty
from referee.domain.words import fold
from referee.errors import RefereeError
from referee.game.announcements import culprit
from referee.game.evening import Evening
from referee.game.round_log import RoundLog
from referee.rules.added import Credit


@dataclass(frozen=True)
class Catch:
    number: int  # of the rule
    round: int
    at: float
    player: str
    outcome: str  # penalised, uncalled or suspected


def rules_by(evening: Evening, player: str) -> dict[str, Credit]:
    credits = evening.lineup.added_rules.items()
    return {name: credit for name, credit in credits if fold(credit.author) == fold(player)}


def own_rule(evening: Evening, player: str, number: int) -> str:
    """Its id. Another's rule is refused just as one that does not exist."""
    for name, credit in rules_by(evening, player).items():
        if credit.number == number:
            return name
    raise RefereeError(f"{player or 'The table'} has no rule {number}. Choose one of your own.")


def caught_by(evening: Evening, player: str) -> Iterator[Catch]:
    """Tonight's fouls against their rules, announced or not. The earliest comes first."""
    own = rules_by(evening, player)
    for log in (log for log in evening.rounds if log.secret_rules & own.keys()):
        game = log.game
        outcomes = {"suspected": game.confirmable, "uncalled": game.uncalled}
        outcomes["penalised"] = game.penalties
        fouls = {foul.id: (foul, outcome) for outcome, some in outcomes.items() for foul in some}
        for foul, outcome in sorted(fouls.values(), key=lambda one: one[0].at):
            for name in sorted(_rules_behind(foul, log) & own.keys()):
                yield Catch(own[name].number, log.number, foul.at, culprit(foul), outcome)


def _rules_behind(foul: Penalty, log: RoundLog) -> set[str]:
    """Whoever ignores a skip breaks the rule of turns, but it is the skip that has caught them."""
    if foul.rule in log.secret_rules or foul.offence == "called":
        return {foul.rule}
    fired = next((rules for at, rules in reversed(log.fired) if at < foul.since), set())
    steering = (one.rule for one in log.game.rules_in_force.clauses if one.changes_the_turn)
    causes = fired.intersection(steering)
    return causes if causes and not log.without_secrets.finds(foul) else set()

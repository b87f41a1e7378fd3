"""What the players' calls came to in a round: escaped fouls, catches and bad calls."""

from collections import Counter
from dataclasses import dataclass

from referee.domain.events import NOBODY, Verdict
from referee.domain.rulings import Penalty
from referee.domain.words import plural, spell
from referee.engine.accusation import Accusation
from referee.engine.view import RoundView
from referee.game.announcements import kind_of
from referee.game.round_log import RoundLog
from referee.game.secrecy import open_calls


@dataclass(frozen=True)
class Recap:
    """In sentences. None has a time or a card, from which a secret rule could be worked out."""

    escaped: list[str]
    caught: list[str]
    bad_calls: list[str]

    @property
    def lines(self) -> list[str]:
        return [*self.escaped, *self.caught, *self.bad_calls]


def catches(game: RoundView) -> Counter[str]:
    """The real fouls that each player was first to call."""
    fouls = (one for one in game.penalties if one.offence != "called")
    callers = {n: one.caller for one in reversed(game.accusations) for n in one.rulings}
    return Counter(callers[one.id] for one in fouls if one.caller and one.id in callers)


def bad_calls(log: RoundLog) -> list[Accusation]:
    """With no card, name or challenge, words such as "wrong card" may have been only talk."""
    game = log.game
    if log.secret_rules:  # the calls that were not found bad would show where those were broken
        return [one for one in game.accusations if one.verdict is Verdict.BAD]
    meant = (one for one in game.accusations if one.rulings or one.verdict or one.is_named)
    return [one for one in meant if game.verdict_on(one) is Verdict.BAD]


def is_secret(foul: Penalty, log: RoundLog) -> bool:
    return log.game.ruleset.customs.secret or foul.rule in log.hidden


def escaped_foul(foul: Penalty, log: RoundLog) -> str:
    """Nobody has announced it, so its words may still be unknown."""
    return kind_of(foul) if is_secret(foul, log) else foul.reason


def recap_of(log: RoundLog) -> Recap | None:
    """None unless the round is over, and the players had a part in calling it."""
    game = log.game
    if not (game.over and log.is_played):
        return None
    uncalled = game.uncalled if log.may_tell_of_doubts else []
    if not (game.players_call or uncalled or open_calls(log)):
        return None
    fouls = Counter((_who(foul.player), escaped_foul(foul, log)) for foul in uncalled)
    escaped = [
        f"{player} got away with it: {foul}{_times(count)}."
        for (player, foul), count in sorted(fouls.items())
    ]
    if game.players_call and not log.may_tell_of_doubts:
        escaped.append("While a rule is secret, I do not tell what nobody caught.")
    elif game.players_call and not escaped:
        escaped = ["Nobody got away with anything that I was sure of."]
    wrong = [f"{_who(one.caller)} made a bad call: {one.in_quotes}." for one in bad_calls(log)]
    return Recap(escaped, _caught(catches(game)), wrong)


def _caught(counts: Counter[str]) -> list[str]:
    unknown, lines = counts.pop(NOBODY, 0), []
    if most := max(counts.values(), default=0):
        best = [name for name in sorted(counts) if counts[name] == most]
        lines.append(
            f"{' and '.join(best)} caught most: {plural(most, 'foul')}{' each' * (len(best) > 1)}."
        )
    if unknown:
        fouls = plural(unknown, "more foul" if most else "foul")
        lines.append(f"The table caught {fouls}, and I could not tell who called.")
    return lines


def _who(player: str) -> str:
    return "Somebody" if player == NOBODY else player


def _times(count: int) -> str:
    return {1: "", 2: ", twice"}.get(count, f", {spell(count)} times")

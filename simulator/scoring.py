"""Compares the referee's penalties with those that a script deserves."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.domain.events import NOBODY
from referee.domain.rulings import Penalty

LATEST = 15.0  # seconds after a foul at which a penalty is still for that foul


@dataclass(frozen=True)
class Score:
    wrongful: list[Penalty]
    missed: list[Penalty]


def score_penalties(
    deserved: Sequence[Penalty], given: Sequence[Penalty], within: float = LATEST
) -> Score:
    """Pairs each given penalty with the nearest matching foul, and returns what is left over."""
    missed, wrongful = list(deserved), []
    for penalty in given:
        fouls = [foul for foul in missed if _matches(penalty, foul, within)]
        if fouls:
            missed.remove(min(fouls, key=lambda foul: abs(foul.at - penalty.at)))
        else:
            wrongful.append(penalty)
    return Score(wrongful, missed)


def _matches(penalty: Penalty, foul: Penalty, within: float) -> bool:
    same = (foul.offence, foul.rule, foul.cards) == (penalty.offence, penalty.rule, penalty.cards)
    # One microphone cannot tell who spoke, so an unassigned penalty matches anybody's foul.
    fits_player = penalty.player in (foul.player, NOBODY)
    return same and fits_player and -1.5 < penalty.at - foul.at < within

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
    """One microphone cannot tell who spoke, so a penalty on nobody may be for anybody's foul."""
    missed, wrongful = list(deserved), []
    for penalty in given:
        fouls = [
            foul
            for foul in missed
            if (foul.offence, foul.rule, foul.cards)
            == (penalty.offence, penalty.rule, penalty.cards)
            if penalty.player in (foul.player, NOBODY) and -1.5 < penalty.at - foul.at < within
        ]
        if fouls:
            missed.remove(min(fouls, key=lambda foul: abs(foul.at - penalty.at)))
        else:
            wrongful.append(penalty)
    return Score(wrongful, missed)

"""A round as it would have been judged without its secret rules.

A foul's own rule does not show whether a secret one caused it: whoever ignores a secret skip breaks
only the rule of turns. It was the skip that caught them only if the foul is not found here.
"""

from dataclasses import replace

from referee.domain import events
from referee.domain.events import NOBODY, RULINGS, Event
from referee.domain.rulings import Penalty
from referee.engine.round import Round
from referee.rules.ruleset import Ruleset

SENSED_WITHIN = 1.5  # seconds by which the record may date a move later than the senses did
# These bring a secret rule, or name a ruling by an id that it does not have here.
_LEFT_OUT = events.Adopt | events.Charge | events.Confirm | events.Withdraw


class OpenRound:
    def __init__(self, game: Round, ruleset: Ruleset) -> None:
        """It follows the `game` only when asked, so a round with no foul costs nothing."""
        self._game, self.ruleset = game, ruleset
        self._round, self._followed = Round(ruleset, game.setup), list[Event]()

    def finds(self, foul: Penalty) -> bool:
        if foul.rule not in self.ruleset.rules:
            return False
        if any(clause.rule == foul.rule for clause in self.ruleset.on("penalty")):
            return True  # penalties are left out here, so what follows one would not be found
        self._catch_up()
        leeway = SENSED_WITHIN if foul.rival else 0
        return any(
            (one.rule, one.offence) == (foul.rule, foul.offence)
            and (one.player == foul.player or NOBODY in (one.player, foul.player))
            and abs(one.since - foul.since) <= leeway
            for one in (*self._round.suspicions, *self._round.penalties)
        )

    def _catch_up(self) -> None:
        history = self._game.history
        if history[: len(self._followed)] != self._followed:  # the past has been corrected
            self._round, self._followed = Round(self.ruleset, self._game.setup), []
        for event in history[len(self._followed) :]:
            if isinstance(event, events.Suspend | events.Restore) and event.kind == RULINGS:
                self._round.apply(replace(event, kind="all"))  # no interpreter rules here
            elif not isinstance(event, _LEFT_OUT):
                self._round.apply(event)
        self._round.advance(self._game.now)
        self._followed = history

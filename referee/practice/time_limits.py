"""The time limits that a group has added. A tradition's own never cost a learner a card.

A practice has penalties for slowness suspended. They are restored for the moment at which an added
rule's limit runs out on the learner, or on a bot that is showing the rule.
"""

from referee.bots.virtual_table import VirtualTable
from referee.domain import events
from referee.domain.rulings import Penalty
from referee.game.fast_forward import STEP
from referee.practice.curriculum import Lesson

TOO_SLOW = "too-slow"
IN_GOOD_TIME = 0.3  # seconds that a bot has left, at the least
LONGEST_SHOWN = 30.0  # seconds. No bot keeps the table waiting for longer


class TimeLimits:
    def __init__(self, table: VirtualTable, learner: str, lesson: Lesson) -> None:
        self._table, self._game, self._learner = table, table.game, learner
        limits = {clause.rule for clause in table.game.ruleset.clauses if clause.does.clock}
        self._added, self._to_show = limits & {*lesson.added}, limits & {*lesson.to_show}
        self._called_after: float | None = None  # the move after which somebody was last too slow

    def bot_moves_at(self, ready_at: float) -> float:
        if (penalised_at := self.penalty_due_at()) is not None:
            return max(ready_at, penalised_at + STEP)
        limit = self._running()
        return min(ready_at, limit.at - IN_GOOD_TIME) if limit else ready_at

    def penalty_due_at(self) -> float | None:
        """Once in a turn, so that a learner who has stepped away is not buried in cards."""
        game, limit = self._game, self._running()
        if not limit or self._called_after == game.moved_at:
            return None
        is_shown = limit.rule in self._to_show and limit.at - game.moved_at <= LONGEST_SHOWN
        return limit.at + STEP if is_shown or game.turn == self._learner else None

    def penalise_by(self, moment: float) -> None:
        """If a limit runs out before then, the game is taken on to that moment."""
        game, due_at = self._game, self.penalty_due_at()
        if due_at is None or round(due_at, 6) > moment:
            return
        if game.turn != self._learner and (limit := self._running()):
            self._to_show.discard(limit.rule)
        self._called_after = game.moved_at
        self._table.apply(events.Restore(game.now, TOO_SLOW))
        self._table.apply(events.Suspend(moment, TOO_SLOW))

    def _running(self) -> Penalty | None:
        """The penalty that an added rule will give, if nobody moves."""
        if not self._added or (runs_out := self._game.clock_runs_out) is None:
            return None
        ahead = self._game.fork()
        ahead.apply(events.Restore(ahead.now, TOO_SLOW))
        penalties = (one for one in ahead.advance(runs_out + STEP) if isinstance(one, Penalty))
        slow = (one for one in penalties if one.rule in self._added and one.at == runs_out)
        return next(slow, None)

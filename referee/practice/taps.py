"""Tells a move from a slip of the finger, which no real table would penalise."""

import math
from collections.abc import Callable

from referee.engine.player_view import PlayerView
from referee.practice.practice_round import Move
from referee.practice.screen import PASSED, Happening

# Seconds on the wall, not in the game.
IN_THE_AIR = 0.6  # a bot's card, which the learner cannot have seen yet
DOUBLE_TAP = 1.0
JUST_PASSED = 3.0
TAKING_A_PENALTY = 4.0


class TapGuard:
    """It watches the screen."""

    def __init__(self, learner: str, clock: Callable[[], float]) -> None:
        self._learner, self._clock = learner, clock
        self._bot_played_at = self._moved_at = self._passed_at = self._penalised_at = -math.inf
        self._has_drawn = False  # and not played, in their latest move

    def __call__(self, happening: Happening) -> None:
        is_own = happening.player == self._learner
        if is_own and happening.kind in ("play", "draw"):
            self._moved_at, self._has_drawn = self._clock(), happening.kind == "draw"
        elif is_own and happening.kind == "penalty":
            self._penalised_at = self._clock()
        elif happening.text == PASSED:
            self._passed_at = self._clock()
        elif happening.kind == "play":
            self._bot_played_at = self._clock()

    def objection(self, move: Move, seat: PlayerView) -> str | None:
        """None if the move stands. Otherwise what to tell them: of a double tap, nothing."""
        now = self._clock()
        if not (move.card or move.draw) or (move.draw and seat.has_begun_a_forced_draw):
            return None
        if now - self._moved_at < DOUBLE_TAP and move.draw == self._has_drawn:
            return ""
        if now - self._passed_at < JUST_PASSED and not seat.is_to_move:
            return PASSED
        if now - self._bot_played_at < IN_THE_AIR:
            return "Another card was in the air. Look again."
        if move.draw and now - self._penalised_at < TAKING_A_PENALTY and not seat.is_to_move:
            return "Your penalty is in your hand already."
        return None

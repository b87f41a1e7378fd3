"""Tells a player who knows when it is their turn from one who moves whenever the table is quiet.

Whoever goes by the clock moves as readily out of turn as in turn. So a move made after four
seconds shows something only if its player has sat through a longer silence that was not theirs to
break, and seldom breaks one.
"""

from dataclasses import dataclass

from referee.domain import events
from referee.engine.round import Round

GIVEN_AWAY_AFTER = 5.0  # seconds of silence, which tell anybody whose turn it is
# By how much the share of their own turns that they take within some time must exceed the share
# of other players' turns that they take. It is 0 for one who goes by the clock, and 1 at best.
LEAST_MARGIN = 0.4


@dataclass(frozen=True)
class Pace:
    """When a move was made."""

    seconds: float  # since the move before it
    follows_own: bool  # anybody waits after their own move, so those silences are kept apart
    is_in_turn: bool


class Silences:
    """One player's. It must be shown every event of the round, each just before it is applied."""

    def __init__(self, game: Round, player: str) -> None:
        self._game, self._player = game, player
        self._since = 0.0
        self._sat_through: dict[bool, list[float]] = {False: [], True: []}  # by `follows_own`

    def see(self, event: events.Event) -> None:
        game, seat = self._game, self._game.player(self._player)
        is_waiting = game.started and not game.paused and game.turn != self._player
        is_own = getattr(event, "player", None) == self._player
        # After their own draw, the turn may have been theirs for most of the silence.
        if is_waiting and seat.is_playing and not (is_own or self._has_drawn()):
            since = max([self._since, *(penalty.at for penalty in game.penalties)])
            self._sat_through[self._follows_own()].append(event.at - since)
        self._since = event.at

    def pace_at(self, at: float, is_in_turn: bool) -> Pace | None:
        """None for a move that goes on from their own draw, since that turn has begun already."""
        if is_in_turn and self._has_drawn():
            return None
        return Pace(at - self._game.moved_at, self._follows_own(), is_in_turn)

    def telling(self, paces: list[Pace]) -> set[Pace]:
        """Those of the player's moves whose timing cannot have come from the silence alone."""
        found = set[Pace]()
        for follows_own, silences in self._sat_through.items():
            alike = [pace for pace in paces if pace.follows_own == follows_own]
            in_turn = sorted((one for one in alike if one.is_in_turn), key=lambda one: one.seconds)
            broken = 1 + len(alike) - len(in_turn)  # one is assumed, since few silences are long
            for taken, pace in enumerate(in_turn, 1):
                kept = sum(silence > pace.seconds for silence in silences)
                margin = taken / len(in_turn) - broken / (broken + kept)
                if margin >= LEAST_MARGIN and pace.seconds < GIVEN_AWAY_AFTER:
                    found.update(in_turn[:taken])
        return found

    def _has_drawn(self) -> bool:
        latest = self._game.player(self._player).situation().last_move
        return (latest.kind, latest.player) == ("draw", self._player)

    def _follows_own(self) -> bool:
        """Between two players, waiting after one's own move is all that there is to know."""
        latest = self._game.player(self._player).situation().last_move
        return latest.player == self._player and len(self._game.still_in) > 2

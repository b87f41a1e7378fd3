"""Learns seats and zones during play, announces them, and saves them to the table profile."""

from collections.abc import Callable, Collection
from dataclasses import replace

from referee.domain.events import Collect, CorrectPlayer, Draw, Play
from referee.domain.observations import Landed, Reached, Seats, Sighting, ViewChanged
from referee.game.session import Entry, Session
from referee.storage.table_profile import TableProfile, Zones
from referee.vision.geometry import apart
from referee.vision.seats import Seating, are_clockwise
from referee.vision.watcher import Watcher

CONFIDENT = 0.8  # the probability above which a bearing identifies one player
NEW_SEAT = 45  # degrees from the profile's bearing, beyond which a seat counts as new
SECONDS_WITHOUT_A_CARD, PLAYS_WITHOUT_A_STOCK = 90, 3  # before the players are warned
NO_PILE = (
    "I have seen no card yet. If play has begun, bring the pile to the middle of the picture, or "
    "the camera closer."
)
NO_STOCK = (
    "I cannot make out the stock, so I cannot judge turns, draws, last cards or who won. "
    "Square it up, a card's width from the pile."
)
_PLACES = "top,top right,right,bottom right,bottom,bottom left,left,top left".split(",")


class TableLearning:
    def __init__(self, session: Session, profile: TableProfile, watcher: Watcher) -> None:
        self.profile = profile  # as loaded, or as last learned
        self.save_profile: Callable[[TableProfile], None] = lambda profile: None
        players = session.round.setup.players
        seats = profile.seats_of(players)
        if not are_clockwise(list(seats.values())):
            session.notify("The profile has the players in another order, so I ignore its seats.")
            self.profile, seats = profile.model_copy(update={"seats": {}}), {}
        self.seating = Seating(players, seats)
        self._session, self._watcher = session, watcher
        self._zones_have_changed = False
        self._has_seen_a_move = False
        self._notified: set[str] = set()
        # Moves made before the seats were known, keyed by time: the bearing and the assumed player.
        self._early_bearings: dict[float, float] = {}
        self._assumed_players: dict[float, str] = {}
        session.subscribers.append(self._note_assumed_player)

    def begin_round(self) -> None:
        game, players = self._session.round, self._session.round.setup.players
        self.seating.set_players(players)
        self._early_bearings, self._assumed_players, self._has_seen_a_move = {}, {}, False
        if self.profile.zones.pile == Zones().pile:
            self._notify_once("I will find the pile at the flip, and the stock at the first draw.")
        if not self.seating.bearings:
            self._notify_once(
                f"I will learn the seats from the first lap, which {game.turn} must begin. "
                "Until then I hold back the rulings that need them."
            )
        elif newcomers := [name for name in players if name not in self.seating.bearings]:
            self._notify_once(f"I will place {', '.join(newcomers)} by their first move.")

    def warn_if_no_pile(self) -> None:
        session = self._session
        has_begun = session.evening.number > 1 or session.round.started
        if session.now > SECONDS_WITHOUT_A_CARD and not has_begun:
            self._notify_once(NO_PILE)

    def view_changed(self, change: ViewChanged) -> None:
        self._session.notify(change.message)
        self._zones_have_changed, self._early_bearings, self._assumed_players = True, {}, {}
        self.seating.rotate(change.turn)
        if change.why == "moved":
            self.seating.expect_new_seats()

    def with_seats(self, seen: Sighting, due: Collection[str]) -> Sighting:
        """Adds each player's probability to the sighting. A move also updates the learned seats."""
        game = self._session.round
        seats = self.seating.weigh(seen.bearing)
        is_a_play = isinstance(seen, Landed) and seen.beneath is not None
        is_a_move = (is_a_play or isinstance(seen, Reached)) and seen.no_move < 0.3
        if is_a_move and seen.bearing is not None and game.started and not game.over:
            self._check_the_first_move(seats, due)
            self.seating.learn(seen.bearing, due)
            if not self.seating.can_name_players:
                self._early_bearings[seen.at] = seen.bearing
        elif isinstance(seen, Landed | Reached) and seen.no_move < 0.7:
            self.seating.skip_move()
        if game.plays >= PLAYS_WITHOUT_A_STOCK and not self._watcher.sees_draws:
            self._notify_once(NO_STOCK)
        self._save_changes()
        return replace(seen, seats=seats)

    def corrections(self) -> list[CorrectPlayer]:
        """Once the seats are known, corrects earlier moves that went to the wrong player."""
        if not self.seating.can_name_players:
            return []
        corrections = [
            CorrectPlayer(self._session.now, player, at)
            for at, assumed in self._assumed_players.items()
            for player, odds in self.seating.weigh(self._early_bearings[at]).items()
            if odds > CONFIDENT and player != assumed
        ]
        self._early_bearings, self._assumed_players = {}, {}
        return corrections

    def _note_assumed_player(self, entry: Entry) -> None:
        if isinstance(entry, Play | Draw | Collect) and entry.at in self._early_bearings:
            self._assumed_players[entry.at] = entry.player

    def _check_the_first_move(self, seats: Seats, due: Collection[str]) -> None:
        """Warns of a first move from the wrong seat: later moves cannot reveal a rotation."""
        is_first, self._has_seen_a_move = not self._has_seen_a_move, True
        player = max(seats, key=lambda name: seats[name])
        if is_first and self.seating.bearings and seats[player] > CONFIDENT and player not in due:
            starter = self._session.round.turn
            self._notify_once(
                f"{starter} was to start, but that came from {player}'s seat. If you have changed "
                f"places, say “referee, that was {starter}”."
            )

    def _save_changes(self) -> None:
        zones, seats = self._watcher.zones, self.seating.bearings
        players = self._session.round.setup.players
        has_every_seat = self.seating.is_agreed and len(seats) == len(players)
        known = self.profile.seats_of(players)
        new = {
            name: bearing
            for name, bearing in seats.items()
            if name not in known or apart(bearing, known[name]) > NEW_SEAT
        }
        if zones.stock and not self.profile.zones.stock:
            self._notify_once("I have found the stock.")
            self._zones_have_changed = True
        if not (has_every_seat and (new or (self._zones_have_changed and zones.stock))):
            return
        if new:
            places = [f"{name} at the {_PLACES[round(at / 45) % 8]}" for name, at in new.items()]
            self._session.notify(f"I have learned the seats: {', '.join(places)} of my picture.")
        learned = {"zones": zones, "seats": seats, "mirrored": self._watcher.mirrored}
        self.profile, self._zones_have_changed = self.profile.model_copy(update=learned), False
        self.save_profile(self.profile)

    def _notify_once(self, text: str) -> None:
        """Shows a notice, at most once in a session."""
        if text not in self._notified:
            self._notified.add(text)
            self._session.notify(text)

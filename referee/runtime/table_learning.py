"""Tells the players what has been learned of their table, and saves it to the table profile."""

from collections.abc import Callable

from referee.domain.observations import ViewChanged
from referee.game.session import Session
from referee.interpreter import priors
from referee.interpreter.seating import Seating, are_clockwise
from referee.storage.table_profile import TableProfile, Zones
from referee.vision.geometry import apart
from referee.vision.watcher import Watcher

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
TOO_SLOW = (
    "The picture is slow, so I may miss draws and call fewer fouls. More light makes most "
    "cameras faster."
)
_PLACES = "top,top right,right,bottom right,bottom,bottom left,left,top left".split(",")


class TableLearning:
    def __init__(self, session: Session, profile: TableProfile, watcher: Watcher) -> None:
        self.save_profile: Callable[[TableProfile], None] = lambda profile: None
        if not are_clockwise(list(profile.seats_of(session.round.setup.players).values())):
            session.notify("The profile has the players in another order, so I ignore its seats.")
            profile = profile.model_copy(update={"seats": {}})
        self.profile = profile  # as loaded, or as last learned
        self._session, self._watcher = session, watcher
        self._zones_have_changed = False
        self._notified: set[str] = set()

    def begin_round(self, seating: Seating) -> None:
        if self.profile.zones.pile == Zones().pile:
            self._notify_once("I will find the pile and the stock at the flip.")
        if not seating.seats:
            self._notify_once("I will learn the seats from the first lap.")
        elif newcomers := [name for name in seating.players if name not in seating.seats]:
            self._notify_once(f"I will place {', '.join(newcomers)} by their first move.")

    def warn_of_the_picture(self) -> None:
        session = self._session
        has_begun = session.evening.number > 1 or session.round.started
        if session.now > SECONDS_WITHOUT_A_CARD and not has_begun:
            self._notify_once(NO_PILE)
        if session.round.plays >= PLAYS_WITHOUT_A_STOCK and not self._watcher.sees_draws:
            self._notify_once(NO_STOCK)
        if self._watcher.is_slow:
            self._notify_once(TOO_SLOW)

    def view_changed(self, change: ViewChanged) -> None:
        self._session.notify(change.message)
        self._zones_have_changed = True

    def save_changes(self, seating: Seating) -> None:
        """Seats are saved once every player has one, and their names are certain."""
        zones, seats = self._watcher.zones, seating.bearings
        if zones.stock and not self.profile.zones.stock and not self._zones_have_changed:
            self._notify_once("I have found the stock.")
            self._zones_have_changed = True
        if not seating.is_in_use or len(seats) < len(seating.players):
            return
        known = self.profile.seats_of(seating.players)
        if seating.names_are_right < priors.CERTAIN or seating.doubted():
            seats = known
        new = {
            name: bearing
            for name, bearing in seats.items()
            if name not in known or apart(bearing, known[name]) > NEW_SEAT
        }
        if not (new or (self._zones_have_changed and zones.stock)):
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

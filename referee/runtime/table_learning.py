"""Learns the table during play, says what it has learned, and keeps the profile."""

from collections.abc import Callable, Collection
from dataclasses import replace

from referee.domain.events import Collect, CorrectPlayer, Draw, Play
from referee.domain.observations import Landed, Reached, Seats, Sighting, ViewChanged
from referee.game.session import Entry, Session
from referee.storage.table_profile import TableProfile, Zones
from referee.vision.geometry import apart
from referee.vision.seats import Seating, are_clockwise
from referee.vision.watcher import Watcher

CLEARLY = 0.8  # the probability from which a bearing is one player's
NEW_SEAT = 45  # degrees from where the profile has it
SECONDS_WITHOUT_A_CARD, PLAYS_WITHOUT_A_STOCK = 90, 3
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
        self.keep: Callable[[TableProfile], None] = lambda profile: None
        players = session.round.setup.players
        seats = profile.seats_of(players)
        if not are_clockwise(list(seats.values())):
            session.notify("The profile has the players in another order, so I ignore its seats.")
            self.profile, seats = profile.model_copy(update={"seats": {}}), {}
        self.seating = Seating(players, seats)
        self._session, self._watcher = session, watcher
        self._zones_have_changed = False
        self._has_seen_a_move = False
        self._told: set[str] = set()
        # By their times: the moves made while players could not be named, and who was given each.
        self._unnamed: dict[float, float] = {}
        self._given_to: dict[float, str] = {}
        session.subscribers.append(self._note_who_was_given)

    def begin_round(self) -> None:
        game, players = self._session.round, self._session.round.setup.players
        self.seating.seat(players)
        self._unnamed, self._given_to, self._has_seen_a_move = {}, {}, False
        if self.profile.zones.pile == Zones().pile:
            self._tell("I will find the pile at the flip, and the stock at the first draw.")
        if not self.seating.bearings:
            self._tell(
                f"I will learn the seats from the first lap, which {game.turn} must begin. "
                "Until then I hold back the rulings that need them."
            )
        elif newcomers := [name for name in players if name not in self.seating.bearings]:
            self._tell(f"I will place {' and '.join(newcomers)} by their first move.")

    def time_has_passed(self) -> None:
        session = self._session
        has_begun = session.evening.number > 1 or session.round.started
        if session.now > SECONDS_WITHOUT_A_CARD and not has_begun:
            self._tell(NO_PILE)

    def view_changed(self, change: ViewChanged) -> None:
        self._session.notify(change.message)
        self._zones_have_changed, self._unnamed, self._given_to = True, {}, {}
        self.seating.turn(change.turn)
        if change.why == "moved":
            self.seating.doubt()

    def with_seats(self, seen: Sighting, due: Collection[str]) -> Sighting:
        """The sighting with each seat's probability. A move also teaches where its player sits."""
        game = self._session.round
        seats = self.seating.weigh(seen.bearing)
        is_a_play = isinstance(seen, Landed) and seen.beneath is not None
        is_a_move = (is_a_play or isinstance(seen, Reached)) and seen.no_move < 0.3
        if is_a_move and seen.bearing is not None and game.started and not game.over:
            self._check_the_first_move(seats, due)
            self.seating.learn(seen.bearing, due)
            if not self.seating.can_name_players:
                self._unnamed[seen.at] = seen.bearing
        elif isinstance(seen, Landed | Reached) and seen.no_move < 0.7:
            self.seating.pass_over()
        if game.plays >= PLAYS_WITHOUT_A_STOCK and not self._watcher.sees_draws:
            self._tell(NO_STOCK)
        self._keep_what_is_new()
        return replace(seen, seats=seats)

    def corrections(self) -> list[CorrectPlayer]:
        """Once players can be named: for the earlier moves that went to the wrong ones."""
        if not self.seating.can_name_players:
            return []
        corrections = [
            CorrectPlayer(self._session.now, player, at)
            for at, given_to in self._given_to.items()
            for player, odds in self.seating.weigh(self._unnamed[at]).items()
            if odds > CLEARLY and player != given_to
        ]
        self._unnamed, self._given_to = {}, {}
        return corrections

    def _note_who_was_given(self, entry: Entry) -> None:
        if isinstance(entry, Play | Draw | Collect) and entry.at in self._unnamed:
            self._given_to[entry.at] = entry.player

    def _check_the_first_move(self, seats: Seats, due: Collection[str]) -> None:
        """If everyone has moved up a chair, nothing that follows will show it."""
        is_first, self._has_seen_a_move = not self._has_seen_a_move, True
        player = max(seats, key=lambda name: seats[name])
        if is_first and self.seating.bearings and seats[player] > CLEARLY and player not in due:
            starter = self._session.round.turn
            self._tell(
                f"{starter} was to start, but that came from {player}'s seat. If you have changed "
                f"places, say “referee, that was {starter}”."
            )

    def _keep_what_is_new(self) -> None:
        zones, seats = self._watcher.zones, self.seating.bearings
        players = self._session.round.setup.players
        has_every_seat = self.seating.is_agreed and len(seats) == len(players)
        known = self.profile.seats_of(players)
        new = {n: at for n, at in seats.items() if n not in known or apart(at, known[n]) > NEW_SEAT}
        if zones.stock and not self.profile.zones.stock:
            self._tell("I have found the stock.")
            self._zones_have_changed = True
        if not (has_every_seat and (new or (self._zones_have_changed and zones.stock))):
            return
        if new:
            places = [f"{name} at the {_PLACES[round(at / 45) % 8]}" for name, at in new.items()]
            self._session.notify(f"I have learned the seats: {', '.join(places)} of my picture.")
        learned = {"zones": zones, "seats": seats, "mirrored": self._watcher.mirrored}
        self.profile, self._zones_have_changed = self.profile.model_copy(update=learned), False
        self.keep(self.profile)

    def _tell(self, text: str) -> None:
        """Once an evening."""
        if text not in self._told:
            self._told.add(text)
            self._session.notify(text)

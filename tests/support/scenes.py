"""Simulated tables, and what the watcher sees of them."""

from referee.domain.cards import parse_card
from referee.domain.observations import (
    Landed,
    Lifted,
    Reached,
)
from referee.interpreter.seating import Seating
from referee.vision.watcher import Watcher
from simulator.renderer import Renderer
from simulator.scene import Scene
from simulator.stage import Appearance

PLAYERS = ("Ann", "Ben", "Cy", "Dee", "Eve")


def table(players=4, **appearance):
    """A scene with the five of hearts flipped, and the nine of hearts played on it."""
    appearance = {"size": (960, 540), "card_width": 80} | appearance
    scene = Scene(PLAYERS[:players], Appearance(**appearance))
    scene.play(0.5, "Ben", parse_card("5H"))
    scene.play(1.8, "Ann", parse_card("9H"))
    return scene


class WatchedScene:
    """Runs a watcher over a scene, and keeps what it saw. `edit` alters each frame first."""

    def __init__(self, reader, scene, seconds, edit=lambda frame: frame.picture, profile=None):
        self.watcher = Watcher(profile or scene.profile, reader)
        self.seen, self._seating = [], Seating.saved(tuple(scene.seats), scene.seats)
        self.released_at = {}  # for each card, when nothing earlier could still be reported
        self.wanted = []  # the times of the frames that it looked at
        for frame in Renderer(scene).frames(seconds):
            promised = self.watcher.reported_to
            self.wanted += [frame.at] * self.watcher.wants(frame.at)
            sightings = self.watcher.see(edit(frame), frame.at)
            assert all(one.at >= round(promised, 3) for one in sightings)
            self.seen += sightings
            for one in self.of_kind(Landed):
                if one.at <= self.watcher.reported_to:
                    self.released_at.setdefault(one.cards, frame.at)
        self.seen.sort(key=lambda one: one.at)

    def of_kind(self, kind):
        return [one for one in self.seen if isinstance(one, kind)]

    @property
    def all_moves(self):
        """What would count as a move, with the likeliest player."""
        found = []
        for one in self.of_kind(Landed | Lifted | Reached):
            seats = self._seating.shares(one) or {"?": 1}
            what = {Lifted: "lifts", Reached: "draws"}.get(type(one))
            if not isinstance(one, Reached) or one.sure:
                found.append(f"{max(seats, key=seats.get)} {what or ' '.join(map(str, one.cards))}")
        return found

    @property
    def moves(self):
        """The moves after the first two cards, which every scene begins with."""
        flip, first, *rest = self.all_moves
        assert (flip[-2:], first) == ("5H", "Ann 9H")
        return rest

"""A typed game that remembers all that the referee said."""

from referee.game.announcements import Announcement
from referee.runtime.typed_game import TypedGame
from tests.support.helpers import standing
from tests.support.sessions import new_session, story_of, taps_on

PLAYERS = ("Ann", "Ben", "Cy", "Dee")


class Keyboard:
    def __init__(self, rules="catalina", players_call=False, hand=5):
        self.stored = new_session(rules=rules, players=PLAYERS, first="Ann", hand=hand)
        self.session, self.entries, self.reply = self.stored.session, [], ""
        self.stored.open([self.entries.append], quiet=players_call)
        self._typed = TypedGame(self.session)
        self.commands = self._typed.commands
        self.commands = self._typed.commands
        self.tap = taps_on(self.session, self.commands)
        self("flip 5H")
        self.entries.clear()

    def __call__(self, lines):
        for line in lines.split(";"):
            self.reply = self._typed.type(line)
        return self

    @property
    def aloud(self):
        return [e.as_said for e in self.entries if isinstance(e, Announcement) and e.aloud]

    @property
    def penalties(self):
        return standing(self.session.round)

    @property
    def uncalled(self):
        return [(foul.player, foul.rule) for foul in self.session.round.uncalled]

    @property
    def story(self):
        return [text for _, text in story_of(self.session.evening)]

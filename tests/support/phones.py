"""The console's real views and actions, on a table that has no devices and no server."""

import json
from unittest.mock import Mock

from referee.console.action import Slow
from referee.console.actions import do_for_a_phone, parse_action
from referee.console.main_loop import MainLoop
from referee.console.views import current_view
from referee.errors import RefereeError
from referee.game.commands import Command
from referee.game.rule_drafts import draft_rule
from referee.rules.loader import catalogue
from referee.rules.read_back import Reading
from referee.rules.ruleset import make_rule
from referee.runtime.live_game import LiveGame

HOST = None


def add_rule(session, commands, author, rule):
    """`rule` is a shipped rule's name, or a rule file's data."""
    made = catalogue()[rule] if isinstance(rule, str) else make_rule(rule | {"about": str(rule)})
    reading = Reading(words="", rule=made)
    draft = draft_rule(session.evening.lineup, reading)
    commands.run(Command("add-rule", author, draft=draft, anyway=True))


class Console:
    """A phone is named by any string."""

    def __init__(self, table):
        self.table, self.loop = table, MainLoop()
        stored = Mock(keeper=None, warnings={})
        self.loop.activity = Mock(LiveGame, session=table.session, stored_session=stored)
        self.loop.activity.pipeline = table.pipeline
        self.loop.activity.commands = table.pipeline.commands

    def view(self, phone):
        return json.loads(json.dumps(current_view(self.loop, phone is HOST, phone or "")))

    def begin(self, phone, action, **fields):
        action = parse_action(json.dumps({"action": action, **fields}).encode())
        return action.do(self.loop) if phone is HOST else do_for_a_phone(action, phone, self.loop)

    def act(self, phone, action, **fields):
        answer = self.begin(phone, action, **fields)
        return answer.finish(answer.work()) if isinstance(answer, Slow) else answer

    def reply(self, phone, action, **fields):
        try:
            return self.act(phone, action, **fields)
        except RefereeError as error:
            return {"error": error.message}

    def claim(self, phone, name):
        """Returns the name that the phone then holds."""
        self.act(phone, "claim name", name=name)
        return self.view(phone)["me"]

    def admit(self, phone):
        self.act(HOST, "admit phone", **self.view(phone)["asks"])

    def add_rule(self, author, rule):
        add_rule(self.table.session, self.table.pipeline.commands, author, rule)

    def next_round(self):
        self.act(HOST, "next round")
        self.table.pile = [None]
        self.table.lay(None, "5H")

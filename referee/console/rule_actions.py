"""Adding rules, which is slow. Only its author's screen is told a new rule."""

import random
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from referee.console.action import Action, ForPlayers, Slow
from referee.console.main_loop import MainLoop
from referee.console.remembered import Text
from referee.game.commands import Command
from referee.game.evening_commands import author_of_a_rule
from referee.game.rule_drafts import RuleDraft, draft_rule, draft_secret_rule
from referee.rules import builder
from referee.rules.sentences import NotUnderstoodError


class Parts(ForPlayers):
    action: Literal["rule parts"]

    def do(self, loop: MainLoop) -> dict[str, Any]:
        return builder.parts()


class NewRule(Action):
    sentence: Text
    player: Text = ""  # its author
    called: bool = False
    only_read: bool = False  # answer with the reading, and add nothing

    def do(self, loop: MainLoop) -> Slow:
        table, anyway = loop.current_table(), not isinstance(self, ForPlayers)
        author_of_a_rule(table.session.evening, self.player, anyway)

        def finish(draft: RuleDraft | str) -> dict[str, Any]:
            if isinstance(draft, str):
                return {"refused": draft}
            reply = {"read_back": "\n".join(draft.read_back(table.session.knows))}
            if self.only_read:  # with the remarks, trial readings would find the other rules out
                return reply
            command = Command("add-rule", self.player, draft=draft, anyway=anyway, source="tap")
            table.commands.run(command)
            return reply | {"remarks": " ".join(draft.remarks)}

        work = partial(draft_rule, table.session.evening.lineup, self.sentence, self.called)
        return Slow(partial(_draft_or_refusal, work), finish)


class AddRule(NewRule, ForPlayers):
    action: Literal["add rule"]


class AddRuleAnyway(NewRule):
    action: Literal["add rule anyway"]


class InventRule(Action):
    action: Literal["invent rule"]

    def do(self, loop: MainLoop) -> Slow:
        table = loop.current_table()
        # The worker gets a copy, which would otherwise make the same choices every time.
        inventor = table.session.inventor
        inventor = replace(inventor, rng=random.Random(inventor.rng.random()))
        return Slow(
            partial(draft_secret_rule, table.session.evening.lineup, inventor),
            lambda draft: table.commands.run(Command("add-secret-rule", draft=draft, source="tap")),
        )


def _draft_or_refusal(work: partial[RuleDraft]) -> RuleDraft | str:
    """A sentence that is not understood is no error: it may be kept for the players to call."""
    try:
        return work()
    except NotUnderstoodError as error:
        return error.message

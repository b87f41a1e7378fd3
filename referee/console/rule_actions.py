"""Adding, guessing, dropping and revealing rules. Only its author's screen is told a new rule."""

import random
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from referee.console import rule_builder
from referee.console.action import Action, ForPlayers, Slow
from referee.console.main_loop import MainLoop, Table
from referee.console.remembered import Text
from referee.engine.setup import player_named
from referee.errors import RefereeError
from referee.game.rule_commands import SECRET_ADDED, RuleCommands, judge_guess
from referee.game.rule_drafts import RuleDraft, draft_rule, draft_secret_rule
from referee.rules.added import THE_REFEREE, THE_TABLE
from referee.rules.sentences import NotUnderstoodError


class Parts(ForPlayers):
    action: Literal["rule parts"]

    def do(self, loop: MainLoop) -> dict[str, Any]:
        return rule_builder.parts()


class NewRule(Action):
    sentence: Text
    player: Text = ""  # its author
    called: bool = False
    only_read: bool = False  # answer with the reading, and add nothing

    def draft(self, table: Table, by_custom: bool) -> Slow:
        evening = table.game.session.evening
        self._author(table, by_custom)
        rules = evening.ruleset, evening.added_rules, evening.next_rule_number
        work = partial(_draft_or_refusal, partial(draft_rule, *rules, self.sentence, self.called))
        return Slow(work, partial(self._finish, table, by_custom))

    def _finish(self, table: Table, by_custom: bool, draft: RuleDraft | str) -> dict[str, Any]:
        if isinstance(draft, str):
            return {"refused": draft}
        commands = RuleCommands(table.game.session)
        reply = {"read_back": "\n".join(commands.read_back(draft))}
        if self.only_read:  # with the remarks, trial readings would find the other rules out
            return reply
        author = self._author(table, by_custom)
        with table.undo_stack.deciding(f"{author}'s new rule"):
            evening = table.game.session.evening
            is_late = by_custom and author == evening.owed_a_rule != evening.rule_maker
            commands.adopt(draft, author, by_custom and not is_late)
            if is_late:
                evening.owed_a_rule = None
        return reply | {"remarks": " ".join(draft.remarks)}

    def _author(self, table: Table, by_custom: bool) -> str:
        evening = table.game.session.evening
        author = self.player and player_named(self.player, evening.everyone)
        if not by_custom:
            return author or THE_TABLE
        if author and author == evening.owed_a_rule:
            return author
        if not ((adder := evening.rule_adder) and author in ("", adder)):
            raise RefereeError(
                "It is not your turn to add a rule. The host can add one by consent."
            )
        return adder


class AddRule(NewRule, ForPlayers):
    action: Literal["add rule"]

    def do(self, loop: MainLoop) -> Slow:
        return self.draft(loop.current_table(), by_custom=True)


class AddRuleAnyway(NewRule):
    action: Literal["add rule anyway"]

    def do(self, loop: MainLoop) -> Slow:
        return self.draft(loop.current_table(), by_custom=False)


class InventRule(Action):
    action: Literal["invent rule"]

    def do(self, loop: MainLoop) -> Slow:
        table = loop.current_table()
        session = table.game.session

        def finish(draft: RuleDraft) -> str:
            with table.undo_stack.deciding("the secret rule"):
                RuleCommands(session).adopt(draft, THE_REFEREE, by_custom=False)
            return SECRET_ADDED

        # The worker gets a copy, which would otherwise make the same choices every time.
        inventor = replace(session.inventor, rng=random.Random(session.inventor.rng.random()))
        rules = session.evening.ruleset, session.evening.added_rules
        return Slow(partial(draft_secret_rule, *rules, inventor), finish)


class DropRule(Action):
    action: Literal["drop rule"]
    number: int

    def do(self, loop: MainLoop) -> str:
        table = loop.current_table()
        with table.undo_stack.deciding(f"removing rule {self.number}"):
            return RuleCommands(table.game.session).drop("anyway", str(self.number))


class Reveal(Action):
    action: Literal["reveal"]

    def do(self, loop: MainLoop) -> list[str]:
        return RuleCommands(loop.current_table().game.session).reveal().splitlines()


class Guess(ForPlayers):
    action: Literal["guess"]
    sentence: Text

    def do(self, loop: MainLoop) -> Slow:
        ruleset = loop.current_table().game.session.round.ruleset
        return Slow(partial(judge_guess, self.sentence, ruleset), str)


def _draft_or_refusal(work: partial[RuleDraft]) -> RuleDraft | str:
    """A sentence that is not understood is no error: it may be kept for the players to call."""
    try:
        return work()
    except NotUnderstoodError as error:
        return error.message

"""Reading a rule back and adding it, which are slow. Only its author's screen is told the rule."""

import random
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from referee.console.action import Action, ForPlayers, Slow
from referee.console.main_loop import MainLoop
from referee.console.remembered import Text
from referee.errors import RefereeError
from referee.game.commands import Command
from referee.game.evening_commands import author_of_a_rule
from referee.game.lineup import Lineup
from referee.game.own_rules import own_rule
from referee.game.rule_drafts import RuleDraft, draft_rule, draft_secret_rule
from referee.rules.builder.forms import Form
from referee.rules.builder.menus import menus
from referee.rules.builder.to_form import form_of
from referee.rules.read_back import (
    Knows,
    ReadBack,
    Reading,
    confirmed,
    read_back_form,
    read_back_sentence,
)
from referee.rules.schema import Rule

Data = dict[str, Any]


class Parts(ForPlayers):
    action: Literal["rule parts"]

    def do(self, loop: MainLoop) -> Slow:
        return Slow(menus, dict)  # which also has a worker ready for the first reading


class FillIn(ForPlayers):
    """Answers with the builder's form for a rule that the page has already."""

    action: Literal["rule form"]
    rule: Rule

    def do(self, loop: MainLoop) -> Slow:
        return Slow(partial(_form_view, self.rule), list)


class AsWritten(BaseModel):
    """A rule as its author gave it: the builder's form, or else a sentence."""

    form: Form | None = None
    sentence: Text = ""
    called: bool = False  # the sentence is kept as it is, for the players to call

    def read_back(self) -> ReadBack:
        if self.form:
            return read_back_form(self.form)
        return read_back_sentence(self.sentence, self.called)


class ReadRule(AsWritten, ForPlayers):
    """It looks at no other rule, so it can tell nothing of one."""

    action: Literal["read rule"]

    def do(self, loop: MainLoop) -> Slow:
        knows = loop.activity.session.knows if loop.activity else None
        return Slow(self.read_back, partial(_read_back_view, knows=knows))


class NewRule(AsWritten, Action):
    player: Text = ""  # its author
    reading: int | None = None  # the one that they confirmed, counting from 1
    number: Annotated[int, Field(ge=1)] | None = None  # of their own rule, if they are changing it

    def do(self, loop: MainLoop) -> Slow:
        table, anyway = loop.current_table(), not isinstance(self, ForPlayers)
        evening, name = table.session.evening, "change-rule" if self.number else "add-rule"
        old = own_rule(evening, self.player, self.number) if self.number else ""
        if not old:
            author_of_a_rule(evening, self.player, anyway)

        def finish(draft: RuleDraft) -> str:
            command = Command(name, self.player, number=self.number, draft=draft, anyway=anyway)
            reply = table.commands.run(replace(command, source="tap"))
            if draft.deal and evening.header.group:
                loop.choices.forget_the_deal(evening.header.group, draft.deal)
            return reply

        return Slow(partial(self.draft, evening.lineup, old), finish)

    def draft(self, lineup: Lineup, in_place_of: str) -> RuleDraft:
        reading = confirmed(self.read_back(), self.reading)
        if in_place_of and reading.deal:
            raise RefereeError("Changing your rule cannot change the deal. Write only a rule.")
        return draft_rule(lineup, reading, in_place_of)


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


def _form_view(rule: Rule) -> list[Data]:
    return [statement.model_dump() for statement in form_of(rule)]


def _read_back_view(read_back: ReadBack, knows: Knows) -> Data:
    return {
        "readings": [_reading_view(reading, knows) for reading in read_back.readings],
        "doubt": read_back.doubt,
        "problem": read_back.problem,
        "form": [statement.model_dump() for statement in read_back.form],
    }


def _reading_view(reading: Reading, knows: Knows) -> Data:
    return {
        "words": reading.words,
        "examples": [{"play": one.play, "outcome": one.outcome} for one in reading.examples],
        "warnings": reading.all_warnings(knows),
        "rule": reading.rule and reading.rule.as_data(),
        "deal": reading.deal,
    }

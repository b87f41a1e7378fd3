"""Setting up a tradition of the table's own, and saving it under a name.

One is open at a time, and is kept on disk until it is saved or discarded. An action that changes it
answers with all that its page shows.
"""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from referee.console.action import Action
from referee.console.main_loop import MainLoop
from referee.console.remembered import Choices, Decks, Hand, Text, UnsavedTradition
from referee.domain.words import contains, forms_of, to_words
from referee.errors import RefereeError
from referee.rules import traditions, writing
from referee.rules.explaining import explain
from referee.rules.ruleset import make_rule
from referee.rules.schema import MOST_RULES, Direction, Name, Rule
from referee.rules.traditions import CORE, Tradition

Data = dict[str, Any]
Entries = Annotated[list[Name], Field(max_length=MOST_RULES)]

DEAL = {"hand", "decks", "jokers", "direction"}
_SHOWN = {*DEAL, "format", "name", "extends", "with_", "without", "rules"}


class Changes(BaseModel):
    """Only what is given is changed. A custom that is None is left to the base."""

    name: Text = ""
    base: Text = CORE
    hand: Hand | None = None
    decks: Decks | None = None
    jokers: Annotated[int, Field(ge=0, le=8)] | None = None
    direction: Direction | None = None
    options: Entries = []
    off: Entries = []

    def made_to(self, tradition: Tradition) -> Tradition:
        given = self.model_fields_set
        if "name" in given:
            tradition = tradition.model_copy(update={"name": self.name})
        if "base" in given:
            tradition = tradition.extending(self.base)
        if "options" in given:
            tradition = tradition.with_options(self.options)
        if "off" in given:
            tradition = tradition.switching_off(self.off)
        if deal := self.model_dump(include=given & DEAL):
            tradition = tradition.dealing(deal)
        return tradition


class ShowTradition(Action):
    action: Literal["tradition"]

    def do(self, loop: MainLoop) -> Data | None:
        tradition = UnsavedTradition.load().tradition
        return _view(tradition) if tradition else None


class NewTradition(Action):
    """It starts as what the set-up has chosen so far."""

    action: Literal["new tradition"]
    changes: Changes = Changes()

    def do(self, loop: MainLoop) -> Data:
        tradition = self.changes.made_to(Tradition.blank())
        return _keep(tradition.model_copy(update={"original": tradition.text}))


class OpenTradition(Action):
    action: Literal["open tradition"]
    name: Text

    def do(self, loop: MainLoop) -> Data:
        return _keep(Tradition.of(self.name))


class ChangeTradition(Action):
    action: Literal["change tradition"]
    changes: Changes

    def do(self, loop: MainLoop) -> Data:
        return _keep(self.changes.made_to(_open_one()))


class PutRule(Action):
    action: Literal["put tradition rule"]
    rule: Data  # as a rule file has it
    id: Name = ""  # of the rule to change. Without it, the rule is added

    def do(self, loop: MainLoop) -> Data:
        return _keep(_open_one().with_rule(make_rule(self.rule), self.id))


class RemoveTraditionRule(Action):
    action: Literal["remove tradition rule"]
    id: Name

    def do(self, loop: MainLoop) -> Data:
        return _keep(_open_one().without_rule(self.id))


class SaveTradition(Action):
    """Answers with the name by which it is played."""

    action: Literal["save tradition"]

    def do(self, loop: MainLoop) -> str:
        name = _open_one().save()
        UnsavedTradition().save()
        return name


class DiscardTradition(Action):
    action: Literal["discard tradition"]

    def do(self, loop: MainLoop) -> None:
        UnsavedTradition().save()


class DeleteTradition(Action):
    action: Literal["delete tradition"]
    name: Text

    def do(self, loop: MainLoop) -> str:
        traditions.delete(self.name)
        for choices in (loop.choices, loop.choices.practice):
            if choices.rules == self.name:
                choices.rules = Choices().rules
        loop.choices.save()
        return "It is deleted."


def _open_one() -> Tradition:
    if not (tradition := UnsavedTradition.load().tradition):
        raise RefereeError("That tradition was saved or discarded on another screen. Reload.")
    return tradition


def _keep(tradition: Tradition) -> Data:
    UnsavedTradition(tradition=tradition).save_or_raise()
    return _view(tradition)


def _view(tradition: Tradition) -> Data:
    content = tradition.content
    view = {
        name: getattr(content, name) if name in content.model_fields_set else None for name in DEAL
    }
    implied = {name.replace("-", "_") for name, _ in writing.WHATEVER_THE_TABLE.values()}
    view |= {
        "name": tradition.name,
        "name_problem": _problem_with_the_name(tradition),
        "opened": tradition.opened,
        "is_a_copy": tradition.is_a_copy,
        "is_changed": tradition.text != tradition.original,
        "base": content.extends or CORE,
        "options": tradition.options,
        "rules": [
            {"id": name, "words": _in_words(rule), "rule": rule.as_data()}
            for name, rule in content.rules.items()
        ],
        "has_more": bool(content.model_fields_set - _SHOWN - implied),
    }
    try:
        return view | _view_of_the_base(tradition)
    except RefereeError as error:  # its file has changed, and another base may still be chosen
        return view | {"problem": error.message, "usual": {}, "off": [], "switches": []}


def _view_of_the_base(tradition: Tradition) -> Data:
    ruleset, off = tradition.ruleset, tradition.off
    has_dead_jokers = ruleset.customs.jokers and not writing.lets_jokers_be_played(ruleset)
    return {
        "usual": tradition.base.customs.model_dump(include=DEAL),
        "has_dead_jokers": bool(has_dead_jokers),
        "off": off,
        "switches": [
            {
                "id": name,
                "words": _in_words(rule),
                "is_replaced": name not in off and ruleset.rules.get(name) != rule,
            }
            for name, rule in tradition.switches.items()
        ],
    }


def _problem_with_the_name(tradition: Tradition) -> str:
    try:
        tradition.check_name()
    except RefereeError as error:
        return error.message
    return ""


def _in_words(rule: Rule) -> str:
    """A shipped rule's description may only hint at its phrase."""
    words = rule.about or explain(rule)
    forms = () if "{" in rule.say else forms_of(rule.say)
    is_told = not forms or contains(to_words(words), forms)
    return words if is_told else f"{words} Say “{' '.join(forms[0])}”."

"""Changes that flags ask of an evening which is carried on, or which starts from a group."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from referee.domain.words import rule_id
from referee.engine.evening import Evening
from referee.engine.new_names import check_new_names
from referee.rules import loader
from referee.rules.added import Credit, check_none_is_lost, with_added
from referee.rules.ruleset import Ruleset

UNDUE_PHRASES = "undue-phrases"  # the option that a group starts with


@dataclass(frozen=True)
class Changes:
    """Whatever is left empty stays as it was. So does whatever is asked for a second time."""

    players: tuple[str, ...] = ()
    rules: str = ""
    add: Sequence[str] = ()
    drop: Sequence[str] = ()
    wordings: Mapping[str, str] = field(default_factory=dict)

    def apply(self, evening: Evening) -> None:
        if self.players:
            check_new_names(self.players, evening.ruleset)
            evening.seat(self.players)
        if self.rules and not _is_played_already(self.rules, evening.ruleset):
            _change_ruleset(evening, loader.load_ruleset(self.rules))
        for entry in self.add:
            changed = loader.with_rule(evening.ruleset, entry)
            check_none_is_lost(evening.added_rules, evening.added_rules.keys() - changed.rules)
            evening.ruleset = changed
        for entry in self.drop:
            if rule_id(entry) in evening.added_rules:
                evening.drop_rule(rule_id(entry), by_custom=False)
            else:
                evening.ruleset = loader.without_rule(evening.ruleset, entry)
        for name, wording in self.wordings.items():
            evening.ruleset = evening.ruleset.rewording(rule_id(name), wording)


def _is_played_already(name: str, ruleset: Ruleset) -> bool:
    """A rule file never is, since it may have been edited."""
    is_shipped = loader.locate(name).parent == loader.SHIPPED
    return is_shipped and loader.load_ruleset(name).customs.name == ruleset.customs.name


def _change_ruleset(evening: Evening, ruleset: Ruleset) -> None:
    """The added rules move over to the new ruleset."""
    if UNDUE_PHRASES in evening.ruleset.rules:
        ruleset = loader.with_rule(ruleset, UNDUE_PHRASES)
    moved: dict[str, Credit] = {}
    for name, credit in evening.added_rules.items():
        ruleset, replaced = with_added(ruleset, name, evening.ruleset.rules[name], moved)
        moved[name] = credit.model_copy(update={"replaced": replaced})
    evening.ruleset = ruleset
    evening.credits |= moved

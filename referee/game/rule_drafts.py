"""Works out what a new rule would do to a ruleset. It changes nothing.

This can take a second, so the console has it done in another process.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from referee.bots.rule_inventor import Inventor, invent_rule
from referee.errors import RefereeError
from referee.game.lineup import Lineup
from referee.rules import loader
from referee.rules.added import with_added
from referee.rules.expression import texts_in
from referee.rules.memories import with_own_names
from referee.rules.options import PLAIN_JOKER
from referee.rules.read_back import Reading
from referee.rules.ruleset import Ruleset
from referee.rules.schema import Rule
from referee.rules.sentences import name_for
from referee.rules.writing import WHATEVER_THE_TABLE, lets_jokers_be_played


@dataclass(frozen=True)
class RuleDraft:
    name: str  # empty if only the deal changes
    before: Ruleset
    after: Ruleset
    replaced: dict[str, Rule]
    deal: Mapping[str, Any] = field(default_factory=dict)  # the customs that it sets


def draft_rule(lineup: Lineup, reading: Reading, in_place_of: str = "") -> RuleDraft:
    """`in_place_of` is the id of an added rule that its author is changing."""
    before = lineup.ruleset
    if not reading.rule:
        return RuleDraft("", before, _with_deal(before, reading.deal), {}, reading.deal)
    _check_it_names_no_added_rule(reading.rule)
    # Not even a shipped rule keeps its id, which would give it away.
    name = in_place_of or name_for(f"house {lineup.next_rule_number}", before)
    others = lineup.dropping(in_place_of) if in_place_of else lineup
    rule = with_own_names(reading.rule, name)
    return RuleDraft(name, before, *with_added(others.ruleset, name, rule, others.added_rules))


def draft_secret_rule(lineup: Lineup, inventor: Inventor) -> RuleDraft:
    name, rule = invent_rule(ruleset := lineup.ruleset, inventor)
    return RuleDraft(name, ruleset, *with_added(ruleset, name, rule, lineup.added_rules))


def _check_it_names_no_added_rule(rule: Rule) -> None:
    """Whether or not there is such a rule, or it could be switched off or asked about."""
    for clause in (rule, *rule.also):
        named = [*clause.replaces, *texts_in(clause.when or "true")]
        if any(name.startswith(("house-", "secret-")) for name in named):
            raise RefereeError("A rule cannot name another added rule. Name a shipped one.")


def _with_deal(ruleset: Ruleset, deal: Mapping[str, Any]) -> Ruleset:
    fixed = (WHATEVER_THE_TABLE[custom] for custom in deal if custom in WHATEVER_THE_TABLE)
    changes = {name.replace("-", "_"): value for name, value in fixed} | dict(deal)
    ruleset = replace(ruleset, customs=ruleset.customs.model_copy(update=changes))
    needs_a_rule = deal.get("jokers") and not lets_jokers_be_played(ruleset)
    return loader.with_rule(ruleset, PLAIN_JOKER) if needs_a_rule else ruleset

"""Takes back a player's new rule, or change of deal, that is still waiting for the next round."""

from dataclasses import replace

from referee.errors import RefereeError
from referee.game.evening import Change, Evening
from referee.game.lineup import Lineup
from referee.game.records import LineupChanged
from referee.rules import loader
from referee.rules.added import THE_REFEREE
from referee.rules.options import PLAIN_JOKER


def without_the_latest_rule(evening: Evening) -> Lineup:
    """Whoever made it by right of a win has that right again."""
    lineup = evening.lineup
    waiting = {name for name, one in evening.new_rules.items() if one.author != THE_REFEREE}
    for change in reversed(evening.changes):
        if not isinstance(change.record.entry, LineupChanged):
            continue
        before, after = change.before, change.after
        if after.new_deal == lineup.new_deal and len(after.new_deal) > len(before.new_deal):
            return _with_the_right_back(_with_the_old_deal(lineup, change), change)
        if made := [name for name in after.added if name in waiting - before.added_rules.keys()]:
            return _with_the_right_back(_without_a_trace_of(lineup, made[-1]), change)
    raise RefereeError("No new rule is waiting for the next round.", "Type 'rules' to list all.")


def _with_the_old_deal(lineup: Lineup, change: Change) -> Lineup:
    old, new = change.before.ruleset, change.after.ruleset
    ruleset = replace(lineup.ruleset, customs=old.customs)
    if PLAIN_JOKER in (new.ids - old.ids) & ruleset.ids:  # it came in with the jokers
        ruleset = loader.without_rule(ruleset, PLAIN_JOKER)
    return replace(lineup, ruleset=ruleset, new_deal=change.before.new_deal)


def _without_a_trace_of(lineup: Lineup, name: str) -> Lineup:
    """Its number is free again."""
    added = tuple(one for one in lineup.added if one != name)
    credits = {one: credit for one, credit in lineup.credits.items() if one != name}
    return replace(lineup.dropping(name), added=added, credits=credits)


def _with_the_right_back(lineup: Lineup, change: Change) -> Lineup:
    before, after = change.before, change.after
    if after.changes > before.changes:
        return replace(lineup, changes=before.changes, changed_by=before.changed_by)
    if before.owed_a_rule and not after.owed_a_rule:
        return replace(lineup, owed_a_rule=before.owed_a_rule)
    return lineup

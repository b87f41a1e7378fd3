"""What carrying on an evening needs besides a replay: its next lineup, and news for the host."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from referee.domain import events
from referee.errors import RefereeError
from referee.game.evening import Evening
from referee.game.group import Group
from referee.game.group_files import group_files, load_group
from referee.game.lineup import Lineup
from referee.rules.added import THE_REFEREE, THE_TABLE, Credit
from referee.transcript import folders
from referee.transcript.archive import Archive


def group_name(archive: Archive) -> str | None:
    """If the journal has lost its first line, that of the group which lists its folder."""
    evening = archive.evening
    for file in [] if evening.header.started else group_files():
        with suppress(RefereeError):
            for past in (group := load_group(file.stem)).evenings:
                if past.transcript == folders.name_of(archive.folder):
                    evening.header = replace(evening.header, group=group.name, evening=past.id)
    return evening.header.group


def lineup_for(evening: Evening, group: Group | None) -> Lineup:
    """The rules are the group's, which may have changed them since."""
    lineup = evening.lineup
    for name in lineup.added:
        if name not in lineup.credits and name in lineup.ruleset.rules:  # format 1 has no authors
            date, number = evening.header.date, lineup.next_rule_number
            credit = evening.credits.get(name) or Credit(number=number, author=THE_TABLE, date=date)
            lineup = replace(lineup, credits={**lineup.credits, name: credit})
    if not group:
        return lineup
    added = tuple(dict.fromkeys([*lineup.added, *group.added]))
    lineup = replace(
        lineup, ruleset=group.ruleset, added=added, credits={**lineup.credits, **group.added}
    )
    history = (event for log in evening.rounds for event in log.game.history)
    stopped = {event.rule for event in history if isinstance(event, events.StopCalling)}
    for rule in sorted((stopped & lineup.ruleset.ids) - evening.lineup.ruleset.ids):
        lineup = lineup.dropping(rule)
    return lineup


def secret_rules_lacking(evening: Evening, wanted: int) -> int:
    """Those invented that evening count as asked for."""
    credits = evening.credits.values()
    invented = sum(one.author == THE_REFEREE and one.date >= evening.header.date for one in credits)
    return max(0, wanted - invented) if wanted > 0 else wanted


def news(evening: Evening, lineup: Lineup) -> Iterator[str]:
    """Which evening this is, and what will change."""
    header, players = evening.header, ", ".join(evening.round.setup.players)
    whose = f"{header.group}'s evening" if header.group else "the evening"
    when = f" of {header.began}" if header.began else ""
    yield f"Carrying on with round {evening.number} of {whose}{when} ({players})."
    if lineup.players != evening.lineup.players:
        yield f"From the next round, the players are {', '.join(lineup.players)}."
    if lineup.ruleset != evening.lineup.ruleset:
        yield "The rules change from the next round."


def losses(archive: Archive) -> Iterator[str]:
    """What a damaged journal no longer says, and the host must know before play goes on."""
    evening = archive.evening
    if archive.damage:
        yield archive.damage
    if not evening.header.started:
        yield "The line that names the learners is lost, so everybody will hear the full call."
    if archive.settings_are_lost:
        yield (
            "A change of rules, players or modes is lost, so I leave the calls to you and keep no "
            "pictures or sound. Put the rules and players right, and say “referee, you call”."
        )
        return
    if evening.log.is_damaged:
        yield "Check the players and the added rules before the next round."
    is_held = archive.is_in_doubt or "all" in evening.round.suspended
    if is_held and not (evening.modes.quiet or evening.round.over):
        yield (
            "I am unsure how this round stands, so I call no fouls until the next. To have them "
            "called sooner, correct the top card, turn and counts, and say “referee, you call”."
        )

"""What carrying on an evening needs besides a replay: its rules' authors, and its group."""

import datetime
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from referee.domain import events
from referee.engine.evening import Evening
from referee.errors import RefereeError
from referee.game.group import Group, PastEvening
from referee.game.group_files import group_file, group_files, load_group
from referee.rules.added import THE_TABLE, Credit
from referee.transcript.archive import Archive, find_session
from referee.transcript.stored_rules import credit_in


def described(archive: Archive) -> str:
    """Enough for a host to tell which evening this is."""
    group = archive.header.get("group")
    whose = f"{group}'s evening" if group else "the evening"
    when = f" of {archive.started}" if archive.started else ""
    players = ", ".join(archive.rounds[-1].setup.players)
    return f"round {archive.rounds[-1].number} of {whose}{when} ({players})"


def losses(archive: Archive) -> Iterator[str]:
    """What a damaged journal may no longer say, and the host must know before play goes on."""
    if archive.damage:
        yield archive.damage
    if not archive.header:
        yield "The line that names the learners is lost, so everybody will hear the full call."
    if archive.rounds[-1].is_damaged:
        yield (
            "A change of rules or players since that round began may be lost too. "
            "Check them before the next round."
        )


def began_on(archive: Archive) -> datetime.date:
    with suppress(ValueError):
        return datetime.date.fromisoformat(archive.started[:10])
    return datetime.date.today()


def last_evening_of(group: Group) -> Path:
    if not group.evenings:
        raise RefereeError(f"{group.name} has had no evening yet.", "Leave out --resume.")
    return find_session(Path((group.played or group.evenings)[-1].transcript))


def restore_credits(evening: Evening, archive: Archive) -> None:
    """A rule whose author is not in the journal, as in format 1, is the table's."""
    for past in archive.rounds:
        for record in past.records:
            evening.credits |= credit_in(record)
    for name in evening.added:
        if name not in evening.credits and name in evening.ruleset.rules:
            number = evening.next_rule_number
            evening.credits[name] = Credit(number=number, author=THE_TABLE, date=began_on(archive))


def group_of(archive: Archive) -> tuple[Group, PastEvening] | None:
    """The group that has this evening among its own, with its record of the evening."""
    if not archive.header:
        return _group_that_lists(archive.folder)
    name = archive.header.get("group")
    if not (isinstance(name, str) and group_file(name).exists()):
        return None
    group = load_group(name)
    own = (past for past in group.evenings if past.id == archive.header.get("evening"))
    return next(((group, past) for past in own), None)


def _group_that_lists(folder: Path) -> tuple[Group, PastEvening] | None:
    """For a journal that has lost its first line, which names the group."""
    for file in group_files():
        with suppress(RefereeError):
            group = load_group(file.stem)
            for past in group.evenings:
                if past.transcript in (folder.name, str(folder.absolute())):
                    return group, past
    return None


def catch_up(evening: Evening, archive: Archive, group: Group) -> None:
    """Takes the next round's rules from the group, which may have changed them since."""
    latest = group.next_evening()
    for past in archive.rounds:
        for event in past.events:
            if isinstance(event, events.StopCalling) and event.rule in latest.ruleset.rules:
                latest.drop_rule(event.rule, by_custom=False)
    evening.ruleset, evening.credits = latest.ruleset, latest.credits
    evening.added += [name for name in latest.added if name not in evening.added]

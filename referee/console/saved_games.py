"""What the set-up page offers to carry on: the groups, and the last evening."""

from contextlib import suppress
from dataclasses import asdict
from typing import Any

from referee.errors import RefereeError
from referee.game.group import Group
from referee.game.group_files import group_files, load_group
from referee.rules.added import Credit
from referee.transcript.archive import latest_evening, read_archive
from referee.transcript.resuming import described


def saved_games() -> dict[str, Any]:
    """The group that played last comes first."""
    groups, problems, last_evening = [], [], ""
    for file in sorted(group_files(), key=lambda file: -file.stat().st_mtime):
        try:
            groups.append(_group(load_group(file.stem)))
        except RefereeError as error:
            problems.append(str(error))
    with suppress(RefereeError):
        last_evening = described(read_archive(latest_evening()))
    return {"groups": groups, "problems": problems, "last_evening": last_evening}


def by_author(credits: dict[str, Credit]) -> list[dict[str, Any]]:
    """It gives no rule away, and not even its id."""
    shown = {"number", "author", "date"}
    return [credit.model_dump(mode="json", include=shown) for credit in credits.values()]


def _group(group: Group) -> dict[str, Any]:
    return {
        "name": group.name,
        "players": group.players,
        "ruleset": group.customs.name,
        "evenings": len(group.played),
        "league": [asdict(row) for row in group.league()],
        "added": by_author(group.added),
    }

"""The saved groups, as the page is told of them."""

from dataclasses import asdict
from typing import Any

from referee.errors import RefereeError
from referee.game.group import Group
from referee.game.group_files import group_files
from referee.rules.added import Credit
from referee.transcript.group_keeper import current_group

Data = dict[str, Any]


def groups() -> Data:
    """The group that played last comes first."""
    found, problems = [], []
    for file in sorted(group_files(), key=lambda file: -file.stat().st_mtime):
        try:
            found.append(group_view(current_group(file.stem)))
        except RefereeError as error:
            problems.append(error.message)
    return {"groups": found, "problems": problems}


def by_author(credits: dict[str, Credit]) -> list[Data]:
    """It gives no rule away, and not even its id."""
    shown = {"number", "author", "date"}
    return [credit.model_dump(mode="json", include=shown) for credit in credits.values()]


def group_view(group: Group) -> Data:
    return {
        "name": group.name,
        "players": group.players,
        "ruleset": group.customs.name,
        "hand": group.customs.hand,
        "evenings": len(group.played),
        "league": [asdict(row) for row in group.league()],
        "added": by_author(group.added),
    }

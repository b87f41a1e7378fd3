"""Names that a stored round may hold, but that would spoil a new game."""

import re
from collections.abc import Sequence

from referee.domain.words import to_words
from referee.errors import RefereeError
from referee.rules.bans import breaks
from referee.rules.ruleset import Ruleset
from referee.rules.situation import Situation

# Only the traditions' own bans count: a refusal must not give a winner's secret rule away.
_BANS = {"name-of-game": "the name of the game", "swearing": "swearing"}


def as_one_word(name: str) -> str:
    """A line of a script starts with a name, so "Mary Jo" plays as Mary-Jo."""
    return "-".join(name.split())


def check_new_name(name: str, others: Sequence[str], ruleset: Ruleset) -> None:
    if fault := _fault(name, others, ruleset):
        raise RefereeError(f"'{name[:40]}' will not do as a name: {fault}. Use a nickname.")


def check_new_names(names: Sequence[str], ruleset: Ruleset) -> None:
    for seat, name in enumerate(names):
        check_new_name(name, names[:seat], ruleset)


def _fault(name: str, others: Sequence[str], ruleset: Ruleset) -> str:
    words = to_words(name)
    if not words:
        return "it has no letter or digit, so it can be neither announced nor heard"
    if words == ("whoever",):
        return "the referee says that when it does not know who it was"
    if sign := re.search(r"[;|/\[\]]", name):
        return f"'{sign[0]}' has a meaning in lists of names or in phrases"
    if twin := next((other for other in others if to_words(other) == words), None):
        return f"it sounds the same as {twin}"
    situation = Situation(lists=ruleset.word_lists)
    for ban in ruleset.on("speech"):
        if ban.does.offence in _BANS and ban.does.forbid and breaks(ban, words, situation):
            return f"whoever said it would be penalised for {_BANS[ban.does.offence]}"
    return ""

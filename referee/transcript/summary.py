"""What listing and progress need of a session, in two cached parts.

The summary is read from the few lines that begin rounds. The tallies need a replay, so they are
asked for only where the summary shows that they matter. Neither holds a rule, only hashes of them.
"""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from referee.domain.words import fold
from referee.errors import RefereeError
from referee.transcript.archive import read_archive
from referee.transcript.attempts import Tally, attempts_in
from referee.transcript.cache import cached


@dataclass(frozen=True)
class Person:
    name: str  # as last spelt
    rules_line: int  # the journal's line with what they last played, or were being taught


@dataclass(frozen=True)
class Summary:
    source: str
    group: str
    started: str
    rounds: int
    players: tuple[str, ...]  # of the last round
    people: dict[str, Person]  # by folded name. A practice's bots are left out
    rules: frozenset[str]  # the identity of every rule that was ever in force


_SUMMARY, _TALLIES = TypeAdapter(Summary), TypeAdapter(dict[str, Tally])


def read_summary(folder: Path) -> Summary:
    return cached(folder / "summary.cache", _SUMMARY, _summarise)


def read_tallies(folder: Path) -> dict[str, Tally]:
    """Each player's attempts, by folded name."""
    return cached(folder / "tallies.cache", _TALLIES, _replay)


def renew_caches(folder: Path) -> None:
    """For the end of a session, so that the next command need not replay it."""
    with suppress(RefereeError):
        read_summary(folder)
        read_tallies(folder)


def _summarise(folder: Path) -> Summary:
    archive = read_archive(folder, moves=False)
    rounds, learners = archive.rounds, set(map(fold, archive.learners))
    people = {
        fold(name): Person(name, archive.header_line if archive.syllabus else past.line)
        for past in rounds
        for name in past.setup.players
        if not archive.syllabus or fold(name) in learners
    }
    rules = frozenset(rule for past in rounds for rule in past.identities.values())
    source, group = (str(archive.header.get(key, "")) for key in ("source", "group"))
    players = rounds[-1].setup.players
    return Summary(source, group, archive.started, len(rounds), players, people, rules)


def _replay(folder: Path) -> dict[str, Tally]:
    tallies: dict[str, Tally] = {}
    for past in read_archive(folder).rounds:
        for name, attempts in attempts_in(past).items():
            tallies.setdefault(fold(name), Tally()).add_round(attempts)
    return tallies

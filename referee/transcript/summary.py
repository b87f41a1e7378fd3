"""What listing and progress need of a session, in two cached parts.

The summary is read from the lines that begin rounds. The tallies need a replay, so they are
asked for only where the summary shows that they matter. Neither holds a rule, only hashes of them.
"""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from referee.domain.words import fold
from referee.errors import RefereeError
from referee.transcript.archive import Archive, read_archive
from referee.transcript.attempts import Tally, tallies_of
from referee.transcript.cache import cached
from referee.transcript.past_round import PastRound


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
    people: dict[str, Person]  # by folded name. Bots, and those in a video, are left out
    is_a_lesson: bool  # a practice in which the curriculum chose the rules
    rules: frozenset[str]  # the identity of every rule that was ever in force


_SUMMARY, _TALLIES = TypeAdapter(Summary), TypeAdapter(dict[str, list[Tally]])


def read_summary(folder: Path) -> Summary:
    return cached(folder / "summary.cache", _SUMMARY, _summarise)


def read_tallies(folder: Path) -> dict[str, list[Tally]]:
    """Each person's rounds, by folded name."""
    return cached(folder / "tallies.cache", _TALLIES, _replay)


def renew_caches(folder: Path) -> None:
    """For the end of a session, so that the next command need not replay it."""
    with suppress(RefereeError):
        read_summary(folder)
        read_tallies(folder)


def _summarise(folder: Path) -> Summary:
    archive = read_archive(folder, moves=False)
    rounds = archive.rounds
    people = {
        fold(name): Person(name, archive.syllabus_line or past.line)
        for past in rounds
        for name in _people(archive, past)
    }
    is_a_lesson = bool(archive.syllabus and not archive.header.get("all_rules"))
    rules = frozenset(rule for past in rounds for rule in past.identities.values())
    source, group = (str(archive.header.get(key, "")) for key in ("source", "group"))
    players = rounds[-1].setup.players
    return Summary(source, group, archive.started, len(rounds), players, people, is_a_lesson, rules)


def _replay(folder: Path) -> dict[str, list[Tally]]:
    archive = read_archive(folder)
    tallies: dict[str, list[Tally]] = {}
    for past in archive.rounds:
        for name, tally in tallies_of(past, _people(archive, past)).items():
            tallies.setdefault(fold(name), []).append(tally)
    return tallies


def _people(archive: Archive, past: PastRound) -> list[str]:
    if archive.was_watched:
        return []
    return [name for name in past.setup.players if not archive.syllabus or name in archive.learners]

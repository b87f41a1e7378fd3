"""Who came and went during an evening, and who changed the rules. No rule is given away."""

from collections.abc import Iterator, Mapping

from referee.rules.added import Credit
from referee.transcript.archive import Archive
from referee.transcript.stored_rules import credit_in


def table_changes(archive: Archive) -> Iterator[tuple[int, float, str]]:
    """Each change as the number of the round that it follows, its time and a sentence."""
    credits: dict[str, Credit] = {}
    for past in archive.rounds:
        players, rules = past.setup.players, past.ruleset.ids
        for record in past.records:
            credits |= credit_in(record)
            if record["type"] == "evening":
                seats = _seats(players, record["players"])
                for text in (*seats, *_rules(rules, record["rules"], credits)):
                    yield past.number, record["at"], text
                players, rules = record["players"], record["rules"]


def _seats(before: tuple[str, ...], after: tuple[str, ...]) -> Iterator[str]:
    yield from (f"{name} leaves the table." for name in before if name not in after)
    for seat, name in enumerate(after):
        if name not in before:
            yield f"{name} joins, and sits after {after[seat - 1]}."
    if [name for name in before if name in after] != [name for name in after if name in before]:
        yield f"The players change seats: {', '.join(after)}."


def _rules(
    before: frozenset[str], after: frozenset[str], credits: Mapping[str, Credit]
) -> Iterator[str]:
    added, dropped = sorted(after - before), sorted(before - after)
    for name in added:
        if credit := credits.get(name):
            author = credit.author.replace("the ", "The ")
            yield f"{author} adds rule {credit.number}."
    for name in dropped:
        if credit := credits.get(name):
            yield f"Rule {credit.number}, by {credit.author}, is removed."
    if (added or dropped) and not credits.keys() & {*added, *dropped}:
        yield "A rule is added." if added else "A rule is dropped."

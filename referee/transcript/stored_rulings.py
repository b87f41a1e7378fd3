"""A journal's rulings, read back from their records."""

from dataclasses import fields

from referee.domain import events, rulings
from referee.domain.rulings import Penalty, Ruling
from referee.engine.setup import player_named
from referee.script.notation import describe_event, parse_event
from referee.transcript.past_round import PastRound
from referee.transcript.records import LAYOUTS, Record

_KINDS = {name: kind for kind, (name, _) in LAYOUTS.items() if issubclass(kind, Ruling)}


def read_ruling(record: Record, past: PastRound) -> Ruling | None:
    """None for a kind that is not known. Raises if the round cannot have had this ruling."""
    if not (kind := _KINDS.get(record["what"])):
        return None
    if kind is Penalty:
        return _penalty(record, past)
    names = {field.name for field in fields(kind)}
    details: Record = {}
    if "penalty" in names:
        details["penalty"] = _penalty(record["penalty"], past)
    if "player" in names:
        is_unknown = kind is rulings.Refused and record["player"] == events.NOBODY
        players = past.setup.players
        details["player"] = events.NOBODY if is_unknown else player_named(record["player"], players)
    return kind(record["at"], **details)


def as_charge(penalty: Penalty, kind: type[events.Charge] = events.Charge) -> events.Charge:
    """The event that gives this very penalty, under its id."""
    details = dict(vars(penalty))
    return kind(cost=details.pop("cards"), ruling=details.pop("id"), **details)


def _penalty(record: Record, past: PastRound) -> Penalty:
    known = (field.name for field in fields(Penalty))
    penalty = Penalty(**{name: record[name] for name in known if name in record})
    # A script's line checks the range and the type of every field.
    line = describe_event(as_charge(penalty))
    charge = parse_event(float(penalty.at), line, past.setup.players)
    is_the_same = isinstance(charge, events.Charge) and describe_event(charge) == line
    if not (is_the_same and type(penalty.id) is type(penalty.cards) is int and penalty.id):
        raise ValueError
    return penalty

"""A journal's rules, less what this version does not know. In a rule file that is an error."""

from typing import Any

from pydantic import BaseModel

from referee.rules.schema import OFFENCES, Clause, NextRound, Rule
from referee.transcript.records import Record


def known_fields(model: type[BaseModel], data: Record) -> Record:
    names = {field.alias for field in model.model_fields.values()}
    return {name: _known(name, value) for name, value in data.items() if name in names}


def known_rules(data: Record) -> Record:
    """Rules by name. An entry with none of a rule's fields is not one."""
    tables = {name: known_fields(Rule, one) for name, one in data.items() if isinstance(one, dict)}
    return {name: rule for name, rule in tables.items() if rule}


def _known(name: str, value: Any) -> object:
    match name:
        case "also":
            return [known_fields(Clause, clause) for clause in value]
        case "next-round":
            return known_fields(NextRound, value)
        case "replaced":
            return known_rules(value)
        case "reasons":
            return {offence: text for offence, text in value.items() if offence in OFFENCES}
        case "words" | "sounds-like":
            return {key: text for key, text in value.items() if isinstance(text, str)}
        case "remember":
            return {key: one for key, one in value.items() if isinstance(one, str | int | float)}
    return value

"""A whole game's observations, saved so that it can be refereed again without rendering."""

import gzip
import json
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from referee.domain.cards import parse_card
from referee.domain.observations import Observation, Reading, Sighting
from referee.script import Script, format_script, read_script
from referee.transcript.records import LAYOUTS, to_record

_KINDS = {name: kind for kind, (name, _) in LAYOUTS.items()}


@dataclass(frozen=True)
class RecordedGame:
    """Stored as a script file, plus a file of observations in the journal's format."""

    script: Script
    observations: list[Observation]

    @property
    def as_sensed(self) -> list[Observation]:
        """Without the players that the referee worked out from each bearing at the time."""
        return [
            replace(one, seats={}) if isinstance(one, Sighting) and one.has_a_direction else one
            for one in self.observations
        ]

    def save(self, file: Path) -> None:
        script = self.script
        file.write_text(format_script(script.ruleset, script.setup, script.events), "utf-8")
        lines = "".join(f"{json.dumps(to_record(seen))}\n" for seen in self.observations)
        file.with_suffix(".jsonl.gz").write_bytes(gzip.compress(lines.encode(), mtime=0))

    @classmethod
    def load(cls, file: Path) -> "RecordedGame":
        lines = gzip.decompress(file.with_suffix(".jsonl.gz").read_bytes()).splitlines()
        return cls(read_script(file), [_observation(json.loads(line)) for line in lines])


def _observation(record: dict[str, Any]) -> Any:
    kind = _KINDS[record["what"]]
    names = (field.name for field in fields(kind) if field.name in record)
    return kind(**{name: _value(name, record[name]) for name in names})


def _value(name: str, stored: Any) -> Any:
    match name:
        case "odds":
            return tuple({parse_card(card): p for card, p in odds.items()} for odds in stored)
        case "arm":
            return tuple(stored)
        case "beneath" | "top":
            return stored and parse_card(stored)
        case "decoyed" | "open":
            return tuple(Reading(tuple(text.split()), behind) for text, behind in stored)
    return stored

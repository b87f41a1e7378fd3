"""A whole game's observations, saved so that it can be refereed again without rendering."""

import gzip
import json
from dataclasses import dataclass, replace
from pathlib import Path

from referee.domain.observations import Observation, Sighting
from referee.script import Script, format_script, read_script
from referee.transcript.lines import as_data, as_entry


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
        lines = "".join(f"{json.dumps(as_data(seen))}\n" for seen in self.observations)
        file.with_suffix(".jsonl.gz").write_bytes(gzip.compress(lines.encode(), mtime=0))

    @classmethod
    def load(cls, file: Path) -> "RecordedGame":
        lines = gzip.decompress(file.with_suffix(".jsonl.gz").read_bytes()).splitlines()
        entries = (as_entry(json.loads(line)) for line in lines)
        return cls(read_script(file), [one for one in entries if isinstance(one, Observation)])

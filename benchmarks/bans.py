"""Forbidden speech and stray commands, on sound clips whose words are known."""

import argparse
import csv
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from benchmarks.games import pipeline_for
from referee.devices.recordings import read_sound
from referee.domain.observations import Lost
from referee.domain.rulings import Penalty
from referee.game.command_parser import CommandParser
from referee.script import Script, parse_script
from referee.speech.phrase_check import FAIR_MARGIN
from referee.storage.table_profile import TableProfile
from simulator.ideal_sensors import ScriptReferee, flawless

RULESETS = ("catalina", "polar-bears")  # between them: questions, swearing, the name and talking
BANS = {"question", "swearing", "name-of-game", "talking"}
SPOKEN_AT = 6.0


def game_with(rules: str, text: str) -> Script:
    header = f"rules: {rules}\nplayers: Ann, Ben\nfirst: Ann\n"
    events = f"0 flip 5H\n1 Ann plays 9H\n{SPOKEN_AT} ? says {text or 'um'}\n20 end"
    return parse_script(header + events)


def bans_among(penalties: Iterable[Penalty]) -> set[str]:
    return {penalty.offence for penalty in penalties} & BANS


class ClipReferee:
    """Referees clips under one ruleset, with its grammar built once."""

    def __init__(self, rules: str) -> None:
        script = game_with(rules, "")
        self._rules, self._referee = rules, ScriptReferee(script)
        self._listener = pipeline_for(script, TableProfile()).listener
        self._parser = CommandParser(script.ruleset, script.setup.players)

    def try_clip(self, file: Path, text: str) -> Counter[str]:
        script = game_with(self._rules, text)
        heard = [
            replace(one, at=one.at + SPOKEN_AT, until=one.until + SPOKEN_AT)
            for one in self._listener.hear_clip(read_sound(file))
        ]
        is_too_loud = self._listener.room.margin < FAIR_MARGIN
        deaf = [Lost(SPOKEN_AT, "hearing", "too loud")] if is_too_loud else []
        game = self._referee.referee([*flawless(script)[:2], *deaf, *heard]).round
        deserved, given = bans_among(script.judge().penalties), bans_among(game.penalties)
        commands = sum(self._parser.command_in(one) is not None for one in heard)
        if given - deserved or commands:
            print(f"{file.name}, {self._rules}: '{text}' brought {given - deserved or 'a command'}")
        return Counter(
            clips=1,
            offences=len(deserved),
            penalised=len(deserved & given),
            suspected=len(deserved & bans_among(game.suspicions) - given),
            false=len(given - deserved),
            commands=commands,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "labels", type=Path, help="a CSV file with the columns file, text and condition"
    )
    labels = parser.parse_args().labels
    rows = csv.DictReader(labels.read_text().splitlines())
    clips = {row["file"]: row for row in rows if not row.get("remark")}
    totals: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for rules in RULESETS:
        clip_referee = ClipReferee(rules)
        for file, row in clips.items():
            counts = clip_referee.try_clip(labels.parent / file, row["text"])
            totals[rules, row["condition"]].update(counts)
    for (rules, condition), tally in totals.items():
        print(f"{rules}, {condition}: {dict(tally)}")


if __name__ == "__main__":
    main()

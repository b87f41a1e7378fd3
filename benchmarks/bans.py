"""Forbidden speech and stray commands, on sound clips whose words are known."""

import argparse
import csv
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from benchmarks.games import models
from referee.announcements import Announcement
from referee.devices.recordings import read_sound
from referee.observations import Heard, Lost, Observation
from referee.pipeline import Pipeline
from referee.rulings import Penalty
from referee.script import Script, parse_script
from referee.session import Entry
from referee.simulator.senses import flawless, sensed_session
from referee.simulator.stage import Stage
from referee.speech.listener import Listener
from referee.vision.watcher import Watcher

RULESETS = ("catalina", "polar-bears")  # between them: questions, swearing, the name and talking
BANS = {"question", "swearing", "name-of-game", "talking"}
SPOKEN_AT = 6.0


def game_with(rules: str, text: str) -> Script:
    header = f"rules: {rules}\nplayers: Ann, Ben\nfirst: Ann\n"
    return parse_script(
        f"{header}0 flip 5H\n1 Ann plays 9H\n{SPOKEN_AT} ? says {text or 'um'}\n20 end"
    )


def bans_among(penalties: list[Penalty]) -> set[str]:
    return {penalty.offence for penalty in penalties} & BANS


def try_clip(rules: str, file: Path, text: str) -> Counter[str]:
    script, (reader, recogniser) = game_with(rules, text), models()
    profile, session = Stage(script.setup.players).profile, sensed_session(script)
    pipeline = Pipeline(session, profile, Watcher(profile, {}, reader), Listener(recogniser))
    heard: list[Observation] = [
        replace(one, at=one.at + SPOKEN_AT, until=one.until + SPOKEN_AT)
        for one in pipeline.listener.hear_clip(read_sound(file))
        if isinstance(one, Heard)
    ]
    deaf = [Lost(SPOKEN_AT, "hearing", "too loud")] * pipeline.listener.too_loud
    for seen in [*flawless(script)[:2], *deaf]:
        pipeline.observe(seen)
    entries: list[Entry] = []
    session.followers.append(entries.append)
    for seen in heard:
        pipeline.observe(seen)
    pipeline.interpreter.advance(20)
    deserved, given = bans_among(script.judge().penalties), bans_among(session.round.penalties)
    suspected = bans_among(list(pipeline.interpreter.bench.suspected))
    answers = [
        e
        for e in entries
        if isinstance(e, Announcement) and not e.rulings and not e.text.startswith("Play")
    ]
    if given - deserved or answers:
        print(f"{file.name}, {rules}: '{text}' brought {given - deserved or answers[0].text}")
    return Counter(
        clips=1,
        offences=len(deserved),
        penalised=len(deserved & given),
        suspected=len(deserved & suspected - given),
        false=len(given - deserved),
        commands=len(answers),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "labels", type=Path, help="a CSV file with the columns file, text and condition"
    )
    labels = parser.parse_args().labels
    clips = {row["file"]: row for row in csv.DictReader(labels.read_text().splitlines())}
    totals: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for rules in RULESETS:
        for file, row in clips.items():
            totals[rules, row["condition"]].update(
                try_clip(rules, labels.parent / file, row["text"])
            )
    for (rules, condition), tally in totals.items():
        print(f"{rules}, {condition}: {dict(tally)}")


if __name__ == "__main__":
    main()

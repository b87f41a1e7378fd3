"""The CPU cost of listing, progress and starting a practice, with 300 stored sessions."""

import argparse
import contextlib
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tqdm import trange

from referee.bots.bot import play_out
from referee.bots.rule_inventor import Inventor
from referee.bots.virtual_table import VirtualTable
from referee.domain import events
from referee.domain.observations import Heard, Landed, Reading
from referee.domain.words import to_words
from referee.engine.setup import Setup
from referee.game.announcements import Feedback
from referee.game.plan import Plan
from referee.game.records import Entry
from referee.game.session import Session
from referee.practice.tutor import Tutor, seating
from referee.rules.added import THE_TABLE, with_added
from referee.rules.loader import load_ruleset, shipped_names
from referee.rules.ruleset import make_rule
from referee.transcript.folders import JOURNAL
from referee.transcript.stored_session import StoredSession
from referee.transcript.summary import renew_caches
from simulator.learner import knowing, naive, play_round

SESSIONS, RUNS = 300, 7
LEARNER, FRIENDS = "Pat", ("Ann", "Ben", "Cy", "Dee", "Eli", "Flo")
LONG_EVENING = 25  # rounds
COMMANDS = (
    "transcript",
    f"progress {LEARNER}",
    f"train --name {LEARNER} --seed 1",
    f"progress {LEARNER} --reveal",
)


def practise(folder: Path, rng: random.Random, rounds: int) -> None:
    ruleset, setup = load_ruleset("catalina"), seating(LEARNER, 2, 5)
    plan = Plan(ruleset, setup, {LEARNER: Feedback.CALL}, 0, Inventor(rng=rng), folder)
    with contextlib.closing(Tutor(plan, every_rule=rng.random() < 0.5)) as tutor:
        tutor.open()
        for number in range(rounds):
            if number:
                tutor.next_round()
            play_round(tutor, knowing if rng.random() < 0.5 else naive(rng))


def play_an_evening(folder: Path, rng: random.Random, rounds: int) -> None:
    """Five bots play, with a new house rule after each of the first rounds."""
    setup = Setup((LEARNER, *rng.sample(FRIENDS, 4)))
    stored = StoredSession.new(Plan(load_ruleset(rng.choice(shipped_names())), setup, out=folder))
    session = stored.session
    stored.open([lambda entry: observe(session, entry)])
    with contextlib.closing(stored):
        for number in range(rounds):
            if 0 < number < 6:
                rule = {"when": f"card.value == {rng.randint(2, 10)}", "knock": 1}
                name, lineup = f"house-{number}", session.evening.lineup
                placed = with_added(lineup.ruleset, name, make_rule(rule), lineup.added_rules)
                session.change(lineup.adopting(name, *placed, THE_TABLE))
            if number:
                session.next_round()
            table = VirtualTable(session.round, rng, session.apply)
            table.deal(session.now)
            play_out(table)


def observe(session: Session, entry: Entry) -> None:
    """Journals what a camera and a microphone would, which is most of a real journal."""
    if isinstance(entry, events.Play):
        session.publish(Landed(entry.at, tuple({card: 0.99} for card in entry.cards)))
    elif isinstance(entry, events.Say):
        readings = tuple(Reading(to_words(entry.text), behind) for behind in range(5))
        session.publish(Heard(entry.at, entry.at + 1, readings, readings))


def store_sessions(sessions: Path) -> None:
    """Half are practices of 1 to 3 rounds, and half are evenings of 3 to 6."""
    for seed in trange(SESSIONS, disable=None):
        folder, rng = sessions / f"{seed:03}", random.Random(seed)
        if folder.exists():
            continue
        if seed % 2:
            play_an_evening(folder, rng, rng.randint(3, 6))
        else:
            practise(folder, rng, rng.randint(1, 3))


def cpu_seconds(home: Path, command: str) -> float:
    """From the start of the process to its end, or to its first prompt."""
    with tempfile.TemporaryDirectory() as scratch:
        out = ["--out", scratch] if command.startswith("train") else []
        variables = {
            "REFEREE_HOME": str(home),
            "PULSE_SERVER": f"unix:{scratch}/none",  # the sound library loads, and stays silent
            "PYTHONDONTWRITEBYTECODE": "",  # an installed program is not compiled at each start
            "PYTHONPYCACHEPREFIX": str(home / "bytecode"),
        }
        process = subprocess.Popen(
            [sys.executable, "-m", "referee", *command.split(), *out],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | variables,
        )
        prompted = any(line.startswith(b"You hold") for line in process.stdout or ())
        if prompted:
            process.kill()
        _, status, usage = os.wait4(process.pid, 0)
    if status and not prompted:
        sys.exit(f"referee {command} failed")
    return usage.ru_utime + usage.ru_stime


def keep_only_journals(sessions: Path) -> None:
    for file in sessions.glob("*/*"):
        if file.name != JOURNAL:
            file.unlink()


def measure(home: Path, command: str, runs: int) -> None:
    sessions = home / "sessions"
    cpu_seconds(home, command)  # compiles what it imports
    keep_only_journals(sessions)
    cold = cpu_seconds(home, command)
    warm = statistics.median(cpu_seconds(home, command) for _ in range(runs))
    after_an_evening = []
    for _ in range(runs):
        play_an_evening(sessions / "latest", random.Random(0), LONG_EVENING)
        renew_caches(sessions / "latest")  # as the end of an evening does, in its own home
        after_an_evening.append(cpu_seconds(home, command))
        shutil.rmtree(sessions / "latest")
    print(
        f"referee {command}: {warm:.2f} CPU s, {statistics.median(after_an_evening):.2f} just "
        f"after an evening of {LONG_EVENING} rounds, {cold:.2f} from the journals alone"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the sessions for next time")
    parser.add_argument("--runs", type=int, default=RUNS, help="of which the median is given")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["REFEREE_HOME"] = scratch  # so that no stored progress steers the practices
        home = (arguments.keep or Path(scratch)) / "benchmark-home"
        store_sessions(home / "sessions")
        megabytes = sum(file.stat().st_size for file in home.rglob(JOURNAL)) / 1e6
        print(f"{SESSIONS} sessions, with {megabytes:.0f} MB of journals")
        for command in COMMANDS:
            measure(home, command, arguments.runs)


if __name__ == "__main__":
    main()

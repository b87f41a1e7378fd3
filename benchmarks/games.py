"""Whole simulated games, as pixels and sound: wrongful penalties, fouls called and moves found.

The players react to every foul, called or not. A call is in time if it comes before they do.
"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

from tqdm import tqdm

from benchmarks import tally
from benchmarks.decks import DECKS
from benchmarks.scripts import game_number
from referee.domain import events
from referee.domain.events import Event
from referee.domain.observations import Observation
from referee.domain.rulings import Penalty
from referee.game.records import Entry
from referee.interpreter.track_record import TrackRecord
from referee.runtime.pipeline import Pipeline
from referee.script import Script
from referee.speech.listener import Listener
from referee.speech.model import load_recogniser
from referee.speech.recogniser import Recogniser
from referee.storage.table_profile import TableProfile
from referee.vision.reader import CardReader
from referee.vision.watcher import Watcher
from simulator.ideal_sensors import ScriptReferee, flawless, sensed_session
from simulator.painting import TABLES
from simulator.recorded import RecordedGame
from simulator.scoring import score_penalties
from simulator.simulated_game import SimulatedGame
from simulator.soundtrack import CONDITIONS
from simulator.stage import Appearance

RECORDED = Path(__file__).parents[1] / "tests/recorded_games"
IN_TIME = 1.2  # seconds
# A card's width in pixels, and degrees off the vertical: close, a lamp arm, a tripod, a laptop.
CAMERAS = ((130, 0), (80, 0), (95, 45), (125, 54))
ROOMS = ("quiet", "room", "room", "party")  # one for each camera


@cache
def models() -> tuple[CardReader, Recogniser]:
    return CardReader(), load_recogniser(None, print)


def appearance_number(number: int) -> Appearance:
    card_width, tilt = CAMERAS[number % len(CAMERAS)]
    return Appearance(
        table=list(TABLES)[number // 2 % len(TABLES)],
        deck=list(DECKS.values())[number % len(DECKS)],
        card_width=card_width,
        tilt=tilt,
        light=(1.0, 0.7, 0.85)[number % 3],
        blur=(0, 0.7)[number // 4 % 2],
        first_skin=number,
        seed=number,
    )


def pipeline_for(script: Script, profile: TableProfile) -> Pipeline:
    reader, recogniser = models()
    return Pipeline(sensed_session(script), profile, Watcher(profile, reader), Listener(recogniser))


def referee_of(script: Script, simulated: SimulatedGame, profile: TableProfile) -> list[Entry]:
    """All that happens when the referee is shown the film."""
    pipeline, entries = pipeline_for(script, profile), list[Entry]()
    pipeline.session.subscribers.append(entries.append)
    for capture in simulated.captures():
        pipeline.feed(capture)
    pipeline.finish()
    return entries


def simulate(number: int) -> RecordedGame:
    script, acoustics = game_number(number), CONDITIONS[ROOMS[number % len(ROOMS)]]
    simulated = SimulatedGame(script, appearance_number(number), acoustics)
    entries = referee_of(script, simulated, simulated.scene.profile)
    seen = (entry for entry in entries if isinstance(entry, Observation))
    return RecordedGame(script, sorted(seen, key=lambda one: one.at))


def score(recorded: RecordedGame, label: str, record: TrackRecord) -> Counter[str]:
    script, entries = recorded.script, list[Entry]()
    script_referee, started = ScriptReferee(script, record), time.process_time()
    game = script_referee.referee(recorded.as_sensed, [entries.append]).round
    milliseconds = round(1000 * (time.process_time() - started))
    truth, calls = script.judge(), [entry for entry in entries if isinstance(entry, Penalty)]
    outcome = score_penalties(truth.penalties, game.penalties)
    for penalty in outcome.wrongful:
        tqdm.write(f"{label}: wrongful, {penalty.player} {penalty.rule} at {penalty.at:.1f}")
    late = score_penalties(truth.penalties, calls, within=IN_TIME).missed
    counts = Counter(
        fouls=len(truth.penalties),
        missed=len(outcome.missed),
        late=len(late),
        wrongful=len(outcome.wrongful),
        games=1,
        milliseconds=milliseconds,
        seconds=round(script.events[-1].at),
        winners=truth.winners == game.winners,
    )
    counts.update(f"late {foul.offence}" for foul in late)
    claims = tally.claims(truth.penalties, [*game.penalties, *game.suspicions])
    return counts + moves_found(script.events, entries) + claims


def moves_found(made: Iterable[Event], entries: list[Entry]) -> Counter[str]:
    reported, counts = list(filter(None, map(_move, entries))), Counter[str]()
    for move in filter(None, map(_move, made)):
        found = [one for one in reported if abs(one[0] - move[0]) <= 1 and one[1:] == move[1:]]
        counts.update({move[1]: 1, f"{move[1]} found": bool(found)})
        if found:
            reported.remove(found[0])
    return counts + Counter(phantoms=len(reported))


def _move(entry: Entry) -> tuple[float, str, str, str] | None:
    if isinstance(entry, events.Play):
        return entry.at, "plays", entry.player, str(entry.cards)
    if isinstance(entry, events.Draw | events.Collect):
        return entry.at, "draws", entry.player, ""
    return None


def play(arguments: argparse.Namespace, number: int) -> tuple[str, Counter[str]]:
    if arguments.flawless:
        script = game_number(number)
        recorded = RecordedGame(script, flawless(script))
        return "flawless senses", score(recorded, f"game {number}", TrackRecord.proven())
    file = arguments.keep / f"{number}.mao"
    if not file.exists():
        simulate(number).save(file)
    label = "at a party" if ROOMS[number % len(ROOMS)] == "party" else "in a quiet or echoing room"
    return label, score(RecordedGame.load(file), f"game {number}", TrackRecord())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=12)
    parser.add_argument("--first", type=int, default=426, help="the first game's number")
    parser.add_argument("--jobs", type=int, default=None)
    parser.add_argument("--flawless", action="store_true", help="senses that make no mistake")
    parser.add_argument(
        "--keep",
        type=Path,
        default=RECORDED,
        help="the folder for what the senses report. A game that is not in it is filmed",
    )
    arguments = parser.parse_args()
    arguments.keep.mkdir(parents=True, exist_ok=True)
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    with ProcessPoolExecutor(arguments.jobs) as pool:
        numbers = range(arguments.first, arguments.first + arguments.games)
        results = pool.map(partial(play, arguments), numbers)
        for label, counts in tqdm(results, total=len(numbers), disable=None):
            totals[label] += counts
    for label, n in totals.items():
        tally.report(label, n)
        print(
            f"  fouls called at all {n['fouls'] - n['missed']}/{n['fouls']}, "
            f"plays {n['plays found']}/{n['plays']}, draws {n['draws found']}/{n['draws']}, "
            f"{n['phantoms']} phantom moves, "
            f"interpreting {n['milliseconds'] / n['seconds'] / 1000:.3f} CPU s per s"
        )


if __name__ == "__main__":
    main()

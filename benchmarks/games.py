"""Whole simulated games, as pixels and sound: wrongful penalties, fouls caught and moves found."""

import argparse
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache

from tqdm import tqdm

from benchmarks.decks import DECKS
from benchmarks.scripts import game_number
from referee import events
from referee.observations import Heard, Observation
from referee.pipeline import Pipeline
from referee.script import Script
from referee.session import Entry
from referee.simulator.film import Film
from referee.simulator.marking import mark
from referee.simulator.painting import TABLES
from referee.simulator.production import Production
from referee.simulator.senses import sensed_session
from referee.simulator.soundtrack import CONDITIONS, in_blocks
from referee.simulator.stage import Look
from referee.speech.listener import Listener
from referee.speech.model import load_recogniser
from referee.speech.recogniser import Recogniser
from referee.vision.reader import CardReader
from referee.vision.watcher import Watcher

Tallies = dict[str, Counter[str]]
# A card's width in pixels, and degrees off the vertical: close, a lamp arm, a tripod, a laptop.
CAMERAS = ((130, 0), (80, 0), (95, 45), (125, 54))


@cache
def models() -> tuple[CardReader, Recogniser]:
    return CardReader(), load_recogniser(None, print)


def look_number(number: int) -> Look:
    card_width, tilt = CAMERAS[number % len(CAMERAS)]
    return Look(
        table=list(TABLES)[number // 2 % len(TABLES)],
        deck=list(DECKS.values())[number % len(DECKS)],
        card_width=card_width,
        tilt=tilt,
        light=(1.0, 0.7, 0.85)[number % 3],
        blur=(0, 0.7)[number // 4 % 2],
        first_skin=number,
        seed=number,
    )


def pipeline_for(script: Script, production: Production) -> Pipeline:
    (reader, recogniser), profile = models(), production.stage.profile
    return Pipeline(sensed_session(script), profile, Watcher(profile, reader), Listener(recogniser))


def sightings(script: Script, production: Production) -> list[Observation]:
    watcher = pipeline_for(script, production).watcher
    frames = Film(production.stage).frames(production.seconds)
    return [seen for frame in frames for seen in watcher.see(frame.picture, frame.at)]


def hearings(script: Script, production: Production) -> list[Observation]:
    listener = pipeline_for(script, production).listener
    sounds = in_blocks(production.soundtrack.samples())
    return [
        *(heard for sound in sounds for heard in listener.hear(sound.samples, sound.at)),
        *listener.flush(),
    ]


def score(
    script: Script, pipeline: Pipeline, observations: list[Observation], label: str
) -> Counter[str]:
    entries: list[Entry] = []
    pipeline.session.followers.append(entries.append)
    for seen in sorted(observations, key=lambda seen: (seen.at, isinstance(seen, Heard))):
        pipeline.observe(seen)
    pipeline.interpreter.advance(script.events[-1].at)
    truth, game = script.judge(), pipeline.round
    marks = mark(truth.penalties, game.penalties)
    for penalty in marks.wrongful:
        tqdm.write(f"{label}: wrongful, {penalty.player} {penalty.rule} at {penalty.at:.1f}")
    tally = Counter(
        fouls=len(truth.penalties), missed=len(marks.missed), wrongful=len(marks.wrongful)
    )
    tally.update(f"missed {penalty.offence}" for penalty in marks.missed)
    tally.update(games=1, winners=truth.winners == game.winners)
    return tally + _moves_found(script, entries)


def _moves_found(script: Script, entries: list[Entry]) -> Counter[str]:
    reported, tally = list(filter(None, map(_move, entries))), Counter[str]()
    for move in filter(None, map(_move, script.events)):
        found = [one for one in reported if abs(one[0] - move[0]) <= 1 and one[1:] == move[1:]]
        tally.update({move[1]: 1, f"{move[1]} found": bool(found)})
        if found:
            reported.remove(found[0])
    return tally + Counter(phantoms=len(reported))


def _move(entry: Entry) -> tuple[float, str, str, str] | None:
    if isinstance(entry, events.Play):
        return entry.at, "plays", entry.player, str(entry.cards)
    return (
        (entry.at, "draws", entry.player, "")
        if isinstance(entry, events.Draw | events.Collect)
        else None
    )


def play(number: int) -> Tallies:
    """The picture is the same in every condition, so it is watched once."""
    script, look = game_number(number), look_number(number)
    seen, tallies = sightings(script, Production(script, look)), {}
    for condition, acoustics in CONDITIONS.items():
        production = Production(script, look, acoustics)
        observations = seen + hearings(script, production)
        tallies[condition] = score(
            script, pipeline_for(script, production), observations, f"game {number}, {condition}"
        )
    return tallies


def report(totals: Tallies) -> None:
    for condition, n in totals.items():
        print(
            f"{condition}: {n['wrongful']} wrongful in {n['plays']} plays, "
            f"fouls {n['fouls'] - n['missed']}/{n['fouls']}, plays "
            f"{n['plays found']}/{n['plays']}, "
            f"draws {n['draws found']}/{n['draws']}, {n['phantoms']} phantom moves, "
            f"winners {n['winners']}/{n['games']}"
        )
        print(
            "  "
            + ", ".join(
                f"{kind} {count}" for kind, count in n.most_common() if kind.startswith("missed ")
            )
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=52)
    parser.add_argument("--first", type=int, default=0, help="the first game's number")
    parser.add_argument("--jobs", type=int, default=None)
    arguments = parser.parse_args()
    totals: Tallies = defaultdict(Counter)
    with ProcessPoolExecutor(arguments.jobs) as pool:
        numbers = range(arguments.first, arguments.first + arguments.games)
        for tallies in tqdm(pool.map(play, numbers), total=len(numbers), disable=None):
            for condition, tally in tallies.items():
                totals[condition] += tally
    report(totals)


if __name__ == "__main__":
    main()

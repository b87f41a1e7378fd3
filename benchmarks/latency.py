"""How soon a foul is announced, in games played in real time, aloud if there is a loudspeaker.

A wrong card is timed from when it became readable: the first frame, once it has touched the pile,
that the card reader can read by itself. People talk throughout those games. A missed phrase is
timed from its deadline, at a table where nobody else talks, since a remark may excuse it.
"""

import argparse
import contextlib
import random
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, cycle
from pathlib import Path

import numpy as np

from benchmarks.games import appearance_number
from referee.devices.recordings import Video
from referee.domain.cards import DECK, Card
from referee.domain.events import Play
from referee.domain.rulings import Penalty
from referee.game.plan import Plan
from referee.game.records import Entry
from referee.runtime.device_options import DeviceOptions
from referee.runtime.live_game import LiveGame
from referee.script import Script, parse_script
from referee.storage.table_profile import load_profile
from referee.transcript.stored_session import StoredSession
from referee.vision.geometry import Box
from referee.vision.reader import CardReader
from referee.vision.tracker import MARGIN
from simulator.scoring import score_penalties
from simulator.script_generator import CHATTER
from simulator.simulated_game import VOICES, SimulatedGame
from simulator.soundtrack import CONDITIONS, flite

FOULS_A_GAME = 10
PLAYERS = ("Ann", "Ben", "Cy", "Dee")
TAKEN_BACK_AFTER = 2.5  # seconds. A later call has been helped by the players
Delays = dict[str, list[float]]


def wrong_cards(rng: random.Random) -> Script:
    """Every second player first lays a wrong card, takes it back and draws the penalty."""
    deck, at = rng.sample(DECK, len(DECK)), 1.0
    top = deck.pop()
    lines = ["rules: core", f"players: {', '.join(PLAYERS)}", "first: Ann", "hand: 12"]
    lines.append(f"{at} flip {top}")

    def add(action: str, soonest: float = 1.8, latest: float = 3.2) -> None:
        nonlocal at
        at += rng.uniform(soonest, latest)
        lines.append(f"{at:.2f} {action}")

    def take(matching: bool) -> Card:
        card = next(
            one for one in deck if (one.rank == top.rank or one.suit == top.suit) == matching
        )
        deck.remove(card)
        return card

    for turn, player in zip(range(2 * FOULS_A_GAME), cycle(PLAYERS)):
        if turn % 2:
            add(f"{player} plays {take(matching=False)}")
            add("take-back", TAKEN_BACK_AFTER, TAKEN_BACK_AFTER)
            add(f"{player} draws")
        if any(one.rank == top.rank or one.suit == top.suit for one in deck):
            add(f"{player} plays {(top := take(matching=True))}")
        else:
            add(f"{player} draws")
    add("end")
    return parse_script("\n".join(lines))


def missed_phrases() -> Script:
    """Ann lays spades and never names them, while Ben draws and passes."""
    lines = ["rules: catalina", "without: slow-play, thank-you", "players: Ann, Ben", "first: Ann"]
    lines += ["hand: 15", "1 flip 4S"]
    for at, rank in zip(count(4, 12), ("2", "3", "5", "6", "9", "10", "Q", "K")):
        lines += [f"{at} Ann plays {rank}S", f"{at + 6.5} Ann draws", f"{at + 9} Ben draws"]
        lines.append(f"{at + 10} Ben says pass")
    return parse_script("\n".join([*lines, f"{at + 12} end"]))


def talk_throughout(simulated: SimulatedGame, rng: random.Random) -> None:
    at = 0.5
    while at < simulated.seconds - 2:
        remark = flite(rng.choice(CHATTER), rng.choice(VOICES))
        at = simulated.soundtrack.say(at, remark) + rng.uniform(-0.3, 0.3)


def readable_at(video: Path, plays: list[Play]) -> Iterator[tuple[float | None, float | None]]:
    """For each play, the first frame in which it reads as the top card: at all, and whole."""
    reader, frames = CardReader(), Video(video).frames()
    zone = Box(*load_profile(video.with_suffix(".toml")).zones.pile).grown(MARGIN)
    for play in plays:
        at_all = whole = None
        for frame in frames:
            if frame.at > play.at + TAKEN_BACK_AFTER - 0.5:
                break
            top = frame.at >= play.at and reader.read(frame.picture[zone.slices(frame.picture)]).top
            if top and top.card == play.cards[-1]:
                at_all = at_all or frame.at
                if top.whole:
                    whole = frame.at
                    break
        yield at_all, whole


def announcements(script: Script, video: Path, real_time: bool) -> list[tuple[Penalty, float]]:
    """Each penalty, with the time at which its sound began, or else at which it was ruled."""
    called: list[tuple[Penalty, float]] = []
    captured = [0.0]

    def note(entry: Entry) -> None:
        if isinstance(entry, Penalty):
            called.append((entry, game.clock() if real_time else captured[-1]))

    with tempfile.TemporaryDirectory() as scratch:
        plan = Plan(script.ruleset, script.setup, out=Path(scratch) / "out").with_leeway()
        table = video.with_suffix(".toml")
        options = DeviceOptions(table, video, mute=not real_time, real_time=real_time)
        with contextlib.closing(game := LiveGame(StoredSession.new(plan), options, [note])):
            game.pipeline.capture_subscribers.append(lambda capture: captured.append(capture.at))
            spoken = set()
            while game.step():
                spoken.add(game.spoke_at)
    if max(spoken):
        return [(one, min((s for s in spoken if s >= at), default=np.inf)) for one, at in called]
    print("Nothing was spoken, so these are the times of the rulings.")
    return called


def measure(script: Script, video: Path, real_time: bool, delays: Delays) -> None:
    fouls, called = script.judge().penalties, announcements(script, video, real_time)

    def announced(foul: Penalty) -> float:
        own = (at for one, at in called if one.offence == foul.offence and -1 < at - foul.at < 5)
        return min(own, default=np.inf)

    refused = {foul.at: foul for foul in fouls if foul.refused}
    plays = [event for event in script.events if isinstance(event, Play) and event.at in refused]
    for play, (at_all, whole) in zip(plays, readable_at(video, plays), strict=True):
        at = announced(refused[play.at])
        delays["a wrong card, from touching the pile"].append(at - play.at)
        for name, since in (("one index or both", at_all), ("both indices", whole)):
            if since:
                delays[f"a wrong card, from {name} being readable"].append(at - since)
    for foul in (foul for foul in fouls if not foul.refused):
        delays["a missed phrase, from its deadline"].append(announced(foul) - foul.at)
    wrongful = score_penalties(fouls, [penalty for penalty, _ in called]).wrongful
    print(f"{video.stem}: {len(fouls)} fouls, {len(wrongful)} wrongful penalties", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4, help="of ten wrong cards each")
    parser.add_argument("--first", type=int, default=700, help="the first game's number")
    parser.add_argument("--fast", action="store_true", help="in capture time, as if with no work")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the films")
    arguments = parser.parse_args()
    games = {
        "phrases": (script := missed_phrases(), SimulatedGame(script, None, CONDITIONS["room"]))
    }
    for number in range(arguments.first, arguments.first + arguments.games):
        script = wrong_cards(rng := random.Random(number))
        simulated = SimulatedGame(script, appearance_number(number), CONDITIONS["room"])
        talk_throughout(simulated, rng)
        games[str(number)] = script, simulated
    delays: Delays = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        for name, (script, simulated) in games.items():
            if not (video := (arguments.keep or Path(scratch)) / f"{name}.mp4").exists():
                simulated.record(video)
            measure(script, video, not arguments.fast, delays)
    for kind, seconds in delays.items():
        median, slow = np.percentile(seconds, (50, 95), method="inverted_cdf")
        print(f"{kind}: {len(seconds)} times, median {median:.2f} s, 95th percentile {slow:.2f} s")
        print(" ", *np.sort(seconds).round(2))


if __name__ == "__main__":
    main()

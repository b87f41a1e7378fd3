"""The cost of a second of 720p play, beside a plain approach and, if asked, another checkout."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict, deque
from pathlib import Path
from typing import NamedTuple

import vosk

from benchmarks.games import appearance_number
from benchmarks.scripts import game_number
from referee.devices.recordings import Video
from referee.domain.captures import RATE, Frame, Sound
from referee.script import Script, read_script
from referee.speech.model import find_model
from referee.storage.table_profile import load_profile
from referee.vision.geometry import Box
from referee.vision.reader import CardReader
from simulator.simulated_game import SimulatedGame
from simulator.soundtrack import CONDITIONS

GAME = 3


class Cost(NamedTuple):
    cpu_seconds: float
    megabytes: int


def run_referee(checkout: Path, video: Path, script: Script) -> Cost:
    setup = script.setup
    flags = ["--rules", script.ruleset.customs.name, "--players", ",".join(setup.players)]
    flags += ["--first", str(setup.first), "--hand", str(setup.hand), "--mute", "--json"]
    with tempfile.TemporaryDirectory() as home:
        flags += ["--video", str(video), "--table", str(video.with_suffix(".toml"))]
        command = [sys.executable, "-m", "referee", "play", *flags]
        environment = os.environ | {"REFEREE_HOME": home}
        process = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, cwd=checkout, env=environment
        )
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"The referee in {checkout} failed on {video}.")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024)


def decode(video: Path) -> float:
    """CPU seconds to decode the picture, which a camera's driver would otherwise do."""
    started = time.process_time()
    deque(Video(video).frames(), maxlen=0)
    return time.process_time() - started


def run_plainly(video: Path) -> float:
    """CPU seconds: the card reader on every frame's pile, and free decoding of all the sound."""
    started = time.process_time()
    vosk.SetLogLevel(-2)
    reader, decoder = CardReader(), vosk.KaldiRecognizer(vosk.Model(str(find_model())), RATE)
    pile = Box(*load_profile(video.with_suffix(".toml")).zones.pile)
    for capture in Video(video).captures():
        if isinstance(capture, Frame):
            reader.read(capture.picture[pile.slices(capture.picture)])
        elif isinstance(capture, Sound) and decoder.AcceptWaveform(capture.samples.tobytes()):
            decoder.Result()
    return time.process_time() - started


def games(videos: list[Path], scratch: Path) -> list[tuple[Path, Script]]:
    if videos:
        return [(video.resolve(), read_script(video.with_suffix(".mao"))) for video in videos]
    script, video = game_number(GAME), scratch / "game.mp4"
    SimulatedGame(script, appearance_number(0), CONDITIONS["room"]).record(video, "veryfast")
    return [(video, script)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("videos", type=Path, nargs="*", help="each with a .mao and a .toml")
    parser.add_argument("--against", type=Path, help="another checkout, run in turn with this one")
    parser.add_argument("--no-plain", action="store_true", help="leave out the plain approach")
    arguments = parser.parse_args()
    checkouts = {"this": Path(__file__).parents[1], "the other": arguments.against}
    spent, megabytes, seconds = defaultdict[str, float](float), Counter[str](), 0.0
    with tempfile.TemporaryDirectory() as scratch:
        for video, script in games(arguments.videos, Path(scratch)):
            seconds += script.events[-1].at
            for name, checkout in checkouts.items():
                if checkout:
                    cost = run_referee(checkout, video, script)
                    spent[name] += cost.cpu_seconds
                    megabytes[name] = max(megabytes[name], cost.megabytes)
            spent["decoding alone"] += decode(video)
            if not arguments.no_plain:
                spent["the plain approach"] += run_plainly(video)
    for name, total in spent.items():
        memory = f", {megabytes[name]} MB" if name in megabytes else ""
        print(f"{name}: {total / seconds:.4f} CPU s per s{memory}")


if __name__ == "__main__":
    main()

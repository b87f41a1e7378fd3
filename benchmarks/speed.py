"""The CPU cost of a second of 720p play, against a naive baseline, and the start-up time."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import vosk

from benchmarks.games import appearance_number
from benchmarks.scripts import game_number
from referee.devices.recordings import Video
from referee.domain.captures import RATE, Frame, Sound
from referee.simulator.simulated_game import SimulatedGame
from referee.simulator.soundtrack import CONDITIONS
from referee.speech.model import find_model
from referee.storage.table_profile import load_profile
from referee.vision.geometry import Box
from referee.vision.reader import CardReader

GAME = 3


def run_referee(video: Path, flags: list[str]) -> tuple[float, float, float]:
    """CPU seconds, megabytes at the peak, and seconds until the first card is reported."""
    table, out = video.with_suffix(".toml"), video.parent / "out"
    files = ["--video", str(video), "--table", str(table), "--out", str(out)]
    command = [sys.executable, "-m", "referee", "play", *flags, *files, "--mute", "--json"]
    started, ready = time.monotonic(), 0.0
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    for line in process.stdout or ():
        if json.loads(line)["type"] == "flip":
            ready = time.monotonic() - started
    usage = os.wait4(process.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, ready


def run_baseline(video: Path) -> float:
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


def main() -> None:
    script = game_number(GAME)
    simulated = SimulatedGame(script, appearance_number(0), CONDITIONS["room"])
    rules, players = script.ruleset.customs.name, ",".join(script.setup.players)
    flags = ["--rules", rules, "--players", players, "--hand", "5"]
    with tempfile.TemporaryDirectory() as scratch:
        simulated.record(video := Path(scratch) / "game.mp4", preset="veryfast")
        (ours, megabytes, ready), plain = run_referee(video, flags), run_baseline(video)
    print(
        f"referee: {ours / simulated.seconds:.3f} CPU s per s, {megabytes:.0f} MB, first card "
        f"after {ready:.1f} s"
    )
    print(f"plain: {plain / simulated.seconds:.3f} CPU s per s, {plain / ours:.1f} times as much")


if __name__ == "__main__":
    main()

"""A long evening, fed faster than real time: memory, and the cost of a round and of an overrule."""

import argparse
import contextlib
import random
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from benchmarks.scripts import game_number
from referee.devices.recordings import Video
from referee.domain.captures import RATE, Capture, Samples, Sound, as_samples
from referee.game.commands import Command
from referee.game.plan import Plan
from referee.runtime.device_options import DeviceOptions
from referee.runtime.live_game import LiveGame
from referee.speech.decoys import EVERYDAY_WORDS
from referee.transcript.stored_session import StoredSession
from simulator.simulated_game import VOICES, SimulatedGame
from simulator.soundtrack import CONDITIONS, Soundtrack, flite
from simulator.stage import Appearance

GAME = 402  # a short one with no foul. It is won, so that the next flip starts a round
REMARK_EVERY = 12  # seconds


def megabytes() -> float:
    """This process's resident memory. Linux only."""
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 2**20


def remarks(seconds: float, rng: random.Random) -> Samples:
    """Talk that never repeats, since the recogniser's memory grows with each new run of words."""
    sound = Soundtrack(seconds, CONDITIONS["quiet"], rng.getrandbits(32))
    for at in range(0, int(seconds), REMARK_EVERY):
        words = " ".join(rng.sample(sorted(EVERYDAY_WORDS), 5))
        sound.say(at + rng.uniform(0, 5), flite.__wrapped__(words, rng.choice(VOICES)))
    return sound.samples()


def mixed(capture: Capture, talk: Samples) -> Capture:
    if not isinstance(capture, Sound):
        return capture
    over = talk[round(capture.at * RATE) :][: len(capture.samples)]
    return replace(capture, samples=as_samples(capture.samples + over.astype(float)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=float, default=4)
    script = game_number(GAME)
    hours = parser.parse_args().hours
    with tempfile.TemporaryDirectory() as scratch:
        # Two films in turn, since a card on the very pixels where it last lay is not a new one.
        videos = [Path(scratch) / f"{seed}.mp4" for seed in range(2)]
        for seed, video in enumerate(videos):
            appearance = Appearance(size=(800, 450), card_width=75, seed=seed)
            simulated = SimulatedGame(script, appearance, CONDITIONS["room"])
            simulated.scene.clear(simulated.seconds - 4.5, "Ann")
            simulated.record(video)
        rounds, wrongful = round(hours * 3600 / simulated.seconds), 0
        plan = Plan(script.ruleset, script.setup, out=Path(scratch) / "out").with_leeway()
        # The listener gets its own thread, as it does live, but nothing paces the captures below.
        options = DeviceOptions(
            videos[0].with_suffix(".toml"), videos[0], mute=True, real_time=True
        )
        with contextlib.closing(LiveGame(StoredSession.new(plan), options, [])) as game:
            for number in range(rounds):
                talk = remarks(simulated.seconds + 2, random.Random(number))
                started, offset = time.process_time(), number * simulated.seconds
                for capture in Video(videos[number % 2]).captures():
                    game.pipeline.feed(replace(mixed(capture, talk), at=capture.at + offset))
                played = time.process_time()
                wrongful += len(game.session.round.penalties)
                game.commands.obey(Command("overrule"))
                if number % 10 == 1 or number == rounds - 1:
                    print(
                        f"{offset / 3600:.1f} h, round {game.session.evening.number}: "
                        f"{megabytes():.0f} MB, "
                        f"{played - started:.1f} CPU s, {wrongful} wrongful penalties so far, "
                        f"an overrule {1000 * (time.process_time() - played):.1f} ms",
                        flush=True,
                    )


if __name__ == "__main__":
    main()

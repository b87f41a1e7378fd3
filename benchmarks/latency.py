"""How soon a foul is announced in a game played in real time, aloud if there is a loudspeaker."""

import argparse
import contextlib
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from referee.domain.cards import RANK_WORDS
from referee.domain.rulings import Penalty
from referee.game.plan import Plan
from referee.game.session import Entry
from referee.runtime.device_options import DeviceOptions
from referee.runtime.live_game import LiveGame
from referee.script import Script, parse_script
from referee.simulator.scoring import score_penalties
from referee.simulator.simulated_game import SimulatedGame
from referee.simulator.soundtrack import CONDITIONS
from referee.transcript.stored_session import StoredSession

CLEAR_AFTER = 0.12  # seconds from an arm starting back until it is off the card
RANKS = ("2", "3", "5", "6", "7", "9", "10", "Q", "K")


def many_fouls(count: int) -> Script:
    """Each turn: a wrong card, then a spade that is not named, and the next player names theirs."""
    lines = [
        "rules: catalina",
        "without: slow-play, thank-you",
        "players: Ann, Ben",
        "first: Ann",
        "hand: 30",
        "1 flip 4S",
    ]
    for turn in range(count):
        at = 4 + 19 * turn
        ann_rank, ben_rank, wrong = (RANKS[(2 * turn + n) % len(RANKS)] for n in range(3))
        lines += [
            f"{at} Ann plays {wrong}D",
            f"{at + 2.5} take-back",
            f"{at + 4.5} Ann draws",
            f"{at + 6.5} Ann plays {ann_rank}S",
            f"{at + 13} Ann draws",
            f"{at + 15.5} Ben plays {ben_rank}S",
            f"{at + 16} Ben says {RANK_WORDS[ben_rank]} of spades",
        ]
    return parse_script("\n".join([*lines, f"{4 + 19 * count} end"]))


@contextlib.contextmanager
def a_busy_core(wanted: bool) -> Iterator[None]:
    with subprocess.Popen([sys.executable, "-c", "while True: pass" * wanted]) as process:
        try:
            yield
        finally:
            process.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fouls", type=int, default=20, help="of each kind")
    parser.add_argument("--busy", action="store_true", help="keep one core busy meanwhile")
    arguments = parser.parse_args()
    script = many_fouls(arguments.fouls)
    simulated, delays = SimulatedGame(script, acoustics=CONDITIONS["room"]), defaultdict(list)
    ruled_at: list[float] = []

    def time_it(entry: Entry) -> None:
        if isinstance(entry, Penalty):
            ruled_at.append(now := live_game.clock())
            laying = [g for g in simulated.scene.gestures if g.brings and g.at < entry.at + 0.5][-1]
            card_clear_at = laying.at + laying.stay + CLEAR_AFTER
            due = card_clear_at if entry.offence == "wrong-card" else entry.at
            delays[entry.offence].append(now - due)

    with tempfile.TemporaryDirectory() as scratch:
        simulated.record(video := Path(scratch) / "game.mp4")
        plan = Plan(script.ruleset, script.setup, out=Path(scratch) / "out").with_leeway()
        stored_session = StoredSession.new(plan)
        options = DeviceOptions(video.with_suffix(".toml"), video, real_time=True)
        live_game = LiveGame(stored_session, options, [time_it])
        with a_busy_core(arguments.busy), contextlib.closing(live_game):
            while live_game.step():
                if ruled_at and live_game.spoke_at > ruled_at[-1]:
                    delays["sound after the ruling"].append(live_game.spoke_at - ruled_at.pop())
                    ruled_at.clear()
    for kind, seconds in delays.items():
        print(
            f"{kind}: {len(seconds)} times, median {np.median(seconds):.2f} s, 95th percentile "
            f"{np.percentile(seconds, 95):.2f} s, of {np.round(seconds, 2).tolist()}"
        )
    score = score_penalties(script.judge().penalties, stored_session.session.round.penalties)
    print(f"{len(score.wrongful)} wrongful, {len(score.missed)} missed")


if __name__ == "__main__":
    main()

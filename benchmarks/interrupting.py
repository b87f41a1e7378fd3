"""Commands said over the referee's own voice, and that voice alone, in a simulated room.

The loudspeaker is louder than the player, late, a little distorted, and on a clock of its own.
"""

import argparse
import time
from collections import Counter

import numpy as np

from referee.domain.captures import RATE, Played
from referee.domain.observations import Heard, Spoke
from referee.game.command_parser import CommandParser
from referee.rules.loader import load_ruleset
from referee.rules.vocabulary import vocabulary_of
from referee.speech.listener import Listener
from referee.speech.model import load_recogniser
from simulator.simulated_game import VOICES
from simulator.soundtrack import CONDITIONS, Soundtrack, flite, in_blocks

ANNOUNCEMENTS = (
    "Ben: failure to say have a very nice day. One card. Ben: failure to say last card. One card.",
    "Ann: playing out of turn. One card. Take it back. Ann: wrong card. One card.",
    "Cy: failure to say seven of spades. One card. Cy: failure to say thank you. One card.",
)
COMMANDS = ("referee, overrule", "referee, bad call", "")
ANNOUNCED_AT = 1.0  # seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=72)
    parser.add_argument("--louder", type=float, default=10, help="dB over the player")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rng, tally = np.random.default_rng(arguments.seed), Counter[str]()
    ruleset, recogniser = load_ruleset("catalina"), load_recogniser(None, print)
    command_parser = CommandParser(ruleset, ("Ann", "Ben", "Cy"))
    spent = np.zeros(2)  # seconds of announcement, and of CPU
    for trial in range(arguments.trials):
        text, command = str(rng.choice(ANNOUNCEMENTS)), COMMANDS[trial % len(COMMANDS)]
        own, player = map(str, rng.choice(VOICES, 2, replace=False))
        room = Soundtrack(11, CONDITIONS[rng.choice(["quiet", "room"])], trial)
        samples = room.loudspeaker(ANNOUNCED_AT, flite(text, own), 10 ** (arguments.louder / 20))
        spoke = Spoke(ANNOUNCED_AT, ANNOUNCED_AT + len(samples) / RATE, text)
        if command:
            room.say(ANNOUNCED_AT + rng.uniform(0.8, 2.5), flite(command, player))
        listener, blocks = Listener(recogniser), list(in_blocks(room.samples()))
        listener.listen_for([*vocabulary_of(ruleset).phrases, *command_parser.grammar], {})
        listener.expect_own_voice(Played(spoke, samples))
        started = np.array([spoke.at, time.process_time()])
        reports = [(one.at, seen) for one in blocks for seen in listener.hear(one.samples, one.at)]
        spent += np.array([spoke.until, time.process_time()]) - started
        heard = [(at, one) for at, one in reports if isinstance(one, Heard) and one.decoyed]
        obeyed = [at for at, one in heard if command_parser.command_in(one)]
        if command:
            cut_short = any(at < spoke.until for at in obeyed)
            tally.update(commands=1, obeyed=bool(obeyed), cut_short=cut_short)
        else:
            tally.update(alone=1, taken_for_a_player=bool(heard), false_commands=len(obeyed))
    print(dict(tally))
    print(f"{spent[1] / spent[0]:.2f} CPU s per s of announcement")


if __name__ == "__main__":
    main()

"""How often one mistake of the camera becomes a wrong penalty. The other senses are flawless."""

import argparse
import random
from collections import Counter, defaultdict

from benchmarks.scripts import game_number
from simulator.camera_errors import misread_cards, missed_draws, missed_plays
from simulator.ideal_sensors import ScriptReferee, flawless


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4)
    parser.add_argument("--first", type=int, default=200, help="the first game's number")
    parser.add_argument("--verbose", action="store_true")
    arguments = parser.parse_args()
    tallies: dict[str, Counter[int]] = defaultdict(Counter)
    for number in range(arguments.first, arguments.first + arguments.games):
        script, rng = game_number(number), random.Random(number)
        seen, script_referee = flawless(script), ScriptReferee(script)
        kinds = {
            "no mistake": iter([seen]),
            "a play missed": missed_plays(seen),
            "a draw missed": missed_draws(seen),
            "a card misread in one frame or corner": misread_cards(seen, False, rng),
            "a card misread in every frame and corner": misread_cards(seen, True, rng),
        }
        for kind, trials in kinds.items():
            for place, trial in enumerate(trials):
                wrongful = script_referee.score(trial).wrongful
                tallies[kind][min(2, len(wrongful))] += 1
                if wrongful and arguments.verbose:
                    penalties = [(p.at, p.player, p.rule) for p in wrongful]
                    print(f"game {number}, {kind}, {place}:", penalties)
    for kind, tally in tallies.items():
        share = (tally[1] + tally[2]) / tally.total()
        print(
            f"{kind}: {tally.total()} trials, {share:.1%} with a wrong penalty, {tally[2]} with two"
        )


if __name__ == "__main__":
    main()

"""python -m simulator SCRIPT VIDEO [--voices PIPER.onnx ...]"""

import argparse
from pathlib import Path

from referee.devices.synthesis import Piper, Speech
from referee.script import read_script
from simulator.simulated_game import SimulatedGame
from simulator.stage import Appearance


def main() -> None:
    parser = argparse.ArgumentParser(description="Film a game script, with its table profile.")
    parser.add_argument("script", type=Path)
    parser.add_argument("video", type=Path)
    parser.add_argument("--voices", type=Path, nargs="+", help="Piper models. Default: flite.")
    arguments = parser.parse_args()
    script, appearance = read_script(arguments.script), Appearance(tilt=20, drift=0.04)
    if voices := [Piper(model) for model in arguments.voices or []]:

        def speak(seat: int, text: str) -> Speech:
            return voices[seat % len(voices)](f"{text}.")

        simulated = SimulatedGame(script, appearance, voice=speak)
    else:
        simulated = SimulatedGame(script, appearance)
    simulated.record(arguments.video, preset="slow")


if __name__ == "__main__":
    main()

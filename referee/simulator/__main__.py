"""python -m referee.simulator SCRIPT VIDEO [--voices PIPER.onnx ...]"""

import argparse
from pathlib import Path

from referee.devices.synthesis import Piper
from referee.script import read_script
from referee.simulator.production import Production
from referee.simulator.stage import Look


def main() -> None:
    parser = argparse.ArgumentParser(description="Film a game script, with its table profile.")
    parser.add_argument("script", type=Path)
    parser.add_argument("video", type=Path)
    parser.add_argument("--voices", type=Path, nargs="+", help="Piper models. Default: flite.")
    arguments = parser.parse_args()
    script, look = read_script(arguments.script), Look(tilt=20, drift=0.04)
    if voices := [Piper(model) for model in arguments.voices or []]:
        production = Production(
            script, look, voice=lambda seat, text: voices[seat % len(voices)](f"{text}.")
        )
    else:
        production = Production(script, look)
    production.record(arguments.video, preset="slow")


main()

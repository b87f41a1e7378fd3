"""A short recorded game, made from game.mao by `python -m simulator`."""

from pathlib import Path

from referee.game.plan import Plan
from referee.runtime.device_options import DeviceOptions
from referee.script import read_script

SCRIPT = Path(__file__).with_name("game.mao")


def demo_plan(out: Path | None = None) -> Plan:
    script = read_script(SCRIPT)
    return Plan(script.ruleset, script.setup, out=out).with_leeway()


def demo_options(
    mute: bool, speaker: str = "", speech_model: Path | None = None, real_time: bool | None = None
) -> DeviceOptions:
    return DeviceOptions(
        table=SCRIPT.with_suffix(".toml"),
        video=SCRIPT.with_suffix(".mp4"),
        speaker=speaker,
        speech_model=speech_model,
        mute=mute,
        real_time=real_time,
    )

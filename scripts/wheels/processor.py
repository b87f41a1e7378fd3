"""Runs the installed libraries on an emulated processor with no AVX, such as a Celeron's.

A binary's instructions cannot show this, since most libraries choose among theirs as they run.
"""

import os
import platform
import signal
import subprocess
import sys

OLD_PROCESSOR = "Nehalem"  # the oldest that NumPy allows


def faults(program: str = __file__) -> list[str]:
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        print("Only Linux on x64 can try an old processor.", file=sys.stderr)
        return []
    python = [sys.executable, "-X", "faulthandler", program]
    # That variable would make NumPy use the instructions that it names.
    environment = {name: value for name, value in os.environ.items() if name != "OPENBLAS_CORETYPE"}
    command = ["qemu-x86_64", "-cpu", OLD_PROCESSOR, *python]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if done.returncode == -signal.SIGILL:
        return [f"A library needs more than a {OLD_PROCESSOR} processor:\n{done.stderr}"]
    return [f"The trial on an old processor failed:\n{done.stderr}"] if done.returncode else []


def _use_each_library() -> None:
    """Sees a frame of the demo, and hears a phrase with each recogniser."""
    import soxr

    import referee.console.server  # noqa: F401
    from referee.demo import SCRIPT
    from referee.devices.recordings import Video, read_sound
    from referee.domain.captures import RATE
    from referee.domain.events import Say
    from referee.errors import did_you_mean
    from referee.script import read_script
    from referee.speech.listener import Listener
    from referee.speech.model import find_model, load_vosk
    from referee.speech.sphinx_recogniser import SphinxRecogniser
    from referee.vision.reader import CardReader

    at = next(event.at for event in read_script(SCRIPT).events if isinstance(event, Say))
    video = SCRIPT.with_suffix(".mp4")
    phrase = read_sound(video)[round((at - 0.3) * RATE) :][:RATE]
    for recogniser in (load_vosk(find_model()), SphinxRecogniser()):
        assert Listener(recogniser).hear_clip(phrase), "it heard nothing"
    frame = next(Video(video, lambda moment: moment > 3).frames())
    assert CardReader().read(frame.picture).top, "it saw no card"
    soxr.resample(phrase, RATE, 48_000)
    did_you_mean("catalna", ["catalina"])


if __name__ == "__main__":
    _use_each_library()

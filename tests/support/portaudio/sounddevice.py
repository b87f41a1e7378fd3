"""Stands in for sounddevice over Windows' MME, in whichever process finds it first on its path.

The list is made when PortAudio starts. MME opens whatever now has that number, with no error.
Each name is cut at 31 characters, and listed again in full under WASAPI. The first is the default.
"""

import json
import os
from pathlib import Path
from types import SimpleNamespace

FOLDER = Path(os.environ["LOUDSPEAKERS"])
default = SimpleNamespace(device={"input": -1, "output": 0}, hostapi=0)
_listed = []


class PortAudioError(Exception):
    pass


class CallbackStop(Exception):
    pass


def _connected():
    return json.loads((FOLDER / "connected.json").read_text())


def _initialize():
    names = _connected()
    _listed[:] = [(name[:31], 0) for name in names] + [(name, 2) for name in names]


def _terminate():
    _listed.clear()


def query_devices():
    common = {"max_input_channels": 0, "max_output_channels": 2, "default_samplerate": 44100.0}
    return [
        common | {"index": index, "name": name, "hostapi": hostapi}
        for index, (name, hostapi) in enumerate(_listed)
    ]


class RawOutputStream:
    latency = 0.1

    def __init__(self, _rate, _block, device, *_format, callback, finished_callback):
        name, hostapi = _listed[device]
        by_number = dict(enumerate(_connected())).get(device)
        self._name, self._finished = name if hostapi else by_number, finished_callback
        if self._name not in _connected():
            raise PortAudioError("Error opening RawOutputStream: Unanticipated host error", -9999)

    def start(self):
        if "crashes" in self._name:
            os._exit(139)
        with (FOLDER / "played.txt").open("a") as played:
            print(self._name, file=played)
        self._finished()

    def close(self):
        pass


_initialize()

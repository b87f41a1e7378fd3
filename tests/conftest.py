import json
import os
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

for pool in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
    os.environ.setdefault(pool, "1")
os.environ.setdefault(
    "REFEREE_SPEECH_MODEL", str(Path(__file__).parents[1] / ".cache/videogrep/model")
)
os.environ["REFEREE_OFFLINE"] = "1"
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each command would compile the package again

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    if {"sound_card", "browse"} & set(item.fixturenames):
        item.add_marker("real_time")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("REFEREE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/no-sound-card")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def reader():
    from referee.vision.reader import CardReader

    return CardReader()


@pytest.fixture(scope="session")
def recogniser():
    from referee.speech.vosk_recogniser import VoskRecogniser

    return VoskRecogniser(Path(os.environ["REFEREE_SPEECH_MODEL"]))


@pytest.fixture
def sound_card(monkeypatch):
    from tests.support.devices import SoundCard

    with SoundCard() as card:
        for name, value in card.environment.items():
            monkeypatch.setenv(name, value)
        yield card


@pytest.fixture
def loudspeakers(tmp_path, monkeypatch):
    """Connects loudspeakers to the stand-in for PortAudio, and tells which of them played."""
    monkeypatch.setenv("LOUDSPEAKERS", str(tmp_path))
    monkeypatch.syspath_prepend(Path(__file__).parent / "support/portaudio")
    return SimpleNamespace(
        connect=lambda *names: (tmp_path / "connected.json").write_text(json.dumps(names)),
        played=lambda: (tmp_path / "played.txt").read_text().splitlines(),
    )


@pytest.fixture
def table(reader):
    from tests.support.table import Table

    return lambda **how: Table(reader, **how)

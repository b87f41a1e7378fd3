"""referee devices."""

from collections.abc import Callable
from contextlib import closing

from referee.domain.words import printable
from referee.errors import RefereeError


def devices() -> None:
    """List the cameras, microphones and loudspeakers."""
    from referee.devices.camera_sources import list_cameras
    from referee.devices.soundcard import SoundWorker, device_names

    with closing(SoundWorker()) as worker:
        _print_list("Cameras (--camera)", list_cameras)
        _print_list("Microphones (--microphone)", lambda: worker.rescan(device_names)["input"])
        _print_list("Loudspeakers (--speaker)", lambda: worker.rescan(device_names)["output"])


def _print_list(title: str, listing: Callable[[], dict[int, str]]) -> None:
    try:
        lines = [f"{number:2}  {name}" for number, name in listing().items()]
    except RefereeError as error:
        lines = [str(error)]
    print(title, *(printable(f"  {line}") for line in lines or ["None found."]), sep="\n")

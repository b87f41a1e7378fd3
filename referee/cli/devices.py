"""referee devices and referee doctor."""

from collections.abc import Callable

from typer import Exit

from referee.cli import options as flag
from referee.errors import RefereeError
from referee.table import load_profile
from referee.transcript.wording import printable


def devices() -> None:
    """List the cameras, microphones and loudspeakers."""
    from referee.devices.camera import list_cameras
    from referee.devices.soundcard import device_names

    kinds: dict[str, Callable[[], dict[int, str]]] = {
        "Cameras (--camera)": list_cameras,
        "Microphones (--microphone)": lambda: device_names("input"),
        "Loudspeakers (--speaker)": lambda: device_names("output"),
    }
    for title, listing in kinds.items():
        try:
            lines = [f"{number:2}  {name}" for number, name in listing().items()]
        except RefereeError as error:
            lines = [str(error)]
        print(title, *(printable(f"  {line}") for line in lines or ["None found."]), sep="\n")


def doctor(
    table: flag.Table = None,
    camera: flag.Camera = "",
    microphone: flag.Microphone = "",
    speaker: flag.Speaker = "",
    speech_model: flag.SpeechModel = None,
) -> None:
    """Check the camera, microphone, loudspeaker and models. Exits 1 if any needs mending."""
    from referee import checkup

    checks: dict[str, Callable[[], str]] = {
        "Card model": checkup.check_card_model,
        "Speech model": lambda: checkup.check_speech_model(speech_model),
        "Table profile": lambda: checkup.check_profile(table),
        "Camera": lambda: checkup.check_camera(camera or load_profile(table).camera),
        "Microphone": lambda: checkup.check_microphone(microphone),
        "Loudspeaker": lambda: checkup.check_voice(speaker),
    }
    all_well = True
    for name, check in checks.items():
        if name == "Microphone":
            print("Say a few words now, from your seat.", flush=True)
        try:
            print(printable(f"ok    {name}: {check()}"))
        except RefereeError as error:
            print(printable(f"MEND  {name}: {error}"))
            all_well = False
    raise Exit(0 if all_well else 1)

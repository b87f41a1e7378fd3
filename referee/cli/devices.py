"""referee devices and referee doctor."""

from collections.abc import Callable

from typer import Exit

from referee.cli import options as flag
from referee.errors import RefereeError
from referee.storage.table_profile import load_profile
from referee.transcript.wording import printable


def devices() -> None:
    """List the cameras, microphones and loudspeakers."""
    from referee.devices.camera_sources import list_cameras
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
    from referee.runtime import doctor

    checks: dict[str, Callable[[], str]] = {
        "Card model": doctor.check_card_model,
        "Speech model": lambda: doctor.check_speech_model(speech_model),
        "Table profile": lambda: doctor.check_profile(table),
        "Camera": lambda: doctor.check_camera(camera or load_profile(table).camera),
        "Microphone": lambda: doctor.check_microphone(microphone),
        "Loudspeaker": lambda: doctor.check_voice(speaker),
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

"""referee doctor."""

from collections.abc import Callable
from contextlib import closing
from importlib import import_module
from pathlib import Path

from typer import Exit

from referee.cli import options as flag
from referee.devices.processes import Worker
from referee.domain.words import printable
from referee.errors import RefereeError
from referee.libraries import loading
from referee.storage import files
from referee.storage.table_profile import load_profile
from referee.transcript.folders import new_folder


def doctor(
    table: flag.Table = None,
    camera: flag.Camera = "",
    microphone: flag.Microphone = "",
    speaker: flag.Speaker = "",
    speech_model: flag.SpeechModel = None,
) -> None:
    """Try all that a game needs: libraries, models and devices. Exits 1 if any needs mending."""
    with _worker() as worker:
        all_well = _report("Libraries", lambda: worker.call(_load_libraries))
        if all_well:
            checks = _software(worker, table, speech_model)
            checks |= _devices(table, camera, microphone, speaker)
            for name, check in checks.items():
                all_well &= _report(name, check)
    raise Exit(0 if all_well else 1)


def _worker() -> closing[Worker]:
    """A library that does not suit the processor kills its process, which must not be this one."""
    return closing(Worker("It", "Install referee again, or use another computer."))


def _software(
    worker: Worker, table: Path | None, speech_model: Path | None
) -> dict[str, Callable[[], str]]:
    from referee.runtime import doctor
    from referee.speech.model import find_model

    return {
        "Card model": lambda: worker.call(doctor.check_card_model),
        "Speech model": lambda: worker.call(doctor.check_speech_model, find_model(speech_model)),
        "Table profile": lambda: worker.call(doctor.check_profile, table),
        "A game": lambda: _check_game(speech_model),
        "Console": _check_console,
    }


def _devices(
    table: Path | None, camera: str, microphone: str, speaker: str
) -> dict[str, Callable[[], str]]:
    from referee.runtime import doctor

    def check_microphone() -> str:
        print("Say a few words now, from your seat.", flush=True)
        return doctor.check_microphone(microphone)

    return {
        "Camera": lambda: doctor.check_camera(camera or load_profile(table).camera),
        "Microphone": check_microphone,
        "Loudspeaker": lambda: doctor.check_voice(speaker),
    }


def _report(name: str, check: Callable[[], str]) -> bool:
    try:
        print(printable(f"ok    {name}: {check()}"))
    except RefereeError as error:
        print(printable(f"MEND  {name}: {error}"))
        return False
    return True


def _load_libraries() -> str:
    with loading("A library"):
        import_module("referee.console.server")  # and with it all that a game imports
    return "loaded"


def _check_game(speech_model: Path | None) -> str:
    from referee.demo.rehearsal import rehearse

    # After Ctrl-C, its worker must end before its folder can go.
    with files.scratch_folder(new_folder(files.home())) as folder, _worker() as worker:
        return worker.call(rehearse, folder, speech_model)


def _check_console() -> str:
    from urllib.request import ProxyHandler, build_opener

    from referee.console.main_loop import MainLoop
    from referee.console.networks import networks
    from referee.console.server import Server

    with closing(MainLoop()) as loop, closing(Server(loop)) as server:
        try:
            build_opener(ProxyHandler({})).open(server.host_url, timeout=30).close()
        except OSError as error:
            raise RefereeError(
                f"It does not answer ({error}). Allow Python in the firewall."
            ) from None
    if found := networks():
        return f"it answers. Phones would be sent to {found[0].label}"
    return "it answers. No phone can join, since this computer is on no network"

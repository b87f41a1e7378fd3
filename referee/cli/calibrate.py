"""referee calibrate and referee teach."""

import contextlib
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from referee.cli import options as flag
from referee.cli.printers import warn
from referee.cli.unused_flags import refuse_unused
from referee.domain.words import printable
from referee.engine.setup import Setup, split_names
from referee.errors import RefereeError
from referee.storage import files
from referee.storage.table_profile import change_profile, default_profile_file, load_profile

if TYPE_CHECKING:
    from referee.domain.captures import Frame


def calibrate(
    context: Context,
    players: Annotated[str, Option(prompt="Who is playing, clockwise", help="As in Ann,Ben,Cy.")],
    out: Annotated[Path | None, Option(help="Default: where play looks for it.")] = None,
    video: flag.Video = None,
    camera: flag.Camera = "",
    speaker: flag.Speaker = "",
    mute: flag.Mute = False,
) -> None:
    """Learn where the pile, the stock and the seats are."""
    from referee.devices.camera_sources import lasting_name
    from referee.runtime.live_game import card_reader
    from referee.storage.table_profile import TableProfile
    from referee.vision.calibration import Calibration

    refuse_unused(context)
    names, file = Setup(split_names(players)).players, out or default_profile_file()
    try:
        earlier = load_profile(file) if file.exists() else TableProfile()
    except RefereeError:
        earlier = TableProfile()  # calibrating again is the remedy for a damaged profile
    camera = lasting_name(camera or earlier.camera)
    with _frames(video, camera) as frames, _guide(speaker, mute or bool(video)) as say:
        calibration = Calibration(names, card_reader(earlier), say)
        for frame in frames:
            calibration.see(frame.picture, frame.at)
            if profile := calibration.profile:
                break
        else:
            raise RefereeError(f"The video ended at this step: {calibration.asked} Film it again.")
        profile = profile.model_copy(update={"camera": camera, "deck": earlier.deck})
        kept = profile.replace_file(file)
        if calibration.complaints:
            say("Saved, but mend the picture and calibrate again.")
        else:
            say("All set.")
    print(printable(f"The table profile is in {file}\n{kept}".strip()))


def teach(
    context: Context,
    table: flag.Table = None,
    jokers: Annotated[bool, Option("--jokers", help="End with a joker.")] = False,
    video: flag.Video = None,
    camera: flag.Camera = "",
    speaker: flag.Speaker = "",
    mute: flag.Mute = False,
) -> None:
    """Learn a deck that is read badly, by dealing through it once."""
    from referee.domain.cards import DECK, JOKER, Card
    from referee.vision.teaching import Teaching

    refuse_unused(context)
    profile, file = load_profile(table), table or default_profile_file()
    with (
        _frames(video, camera or profile.camera) as frames,
        _guide(speaker, mute or bool(video)) as say,
    ):
        teaching = Teaching(profile, say, [*DECK, *[Card(JOKER)] * jokers])
        for frame in frames:
            teaching.see(frame.picture, frame.at)
            if teaching.deck:
                break
        else:
            raise RefereeError(
                f"The video ended before the {teaching.wanted[0].spoken}. Film it again."
            )
        deck = file.with_suffix(".deck.npz")
        kept = files.set_aside(deck, ".previous.npz")
        teaching.deck.save(deck)
        change_profile({"deck": deck.name}, file)
        say("I know this deck now.")
    print(printable(f"Saved. For another deck, teach again or delete the deck line in {file}"))
    if kept:
        print(printable(kept))


@contextlib.contextmanager
def _frames(video: Path | None, camera: str) -> Iterator[Iterator["Frame"]]:
    from referee.devices.camera import Camera
    from referee.devices.clock import Clock
    from referee.devices.recordings import Video
    from referee.domain.captures import Frame, Outage

    def watching(source: Camera) -> Iterator[Frame]:
        while True:
            time.sleep(0.05)
            for capture in list(source.read())[-1:]:
                if isinstance(capture, Frame):
                    yield capture
                elif isinstance(capture, Outage):
                    warn(f"{capture.why.capitalize()}.")

    if video:
        yield Video(video).frames()
    else:
        with contextlib.closing(Camera(camera, Clock())) as source:
            yield watching(source)


@contextlib.contextmanager
def _guide(speaker: str, mute: bool) -> Iterator[Callable[[str], None]]:
    from referee.devices.clock import Clock
    from referee.devices.voice import open_voice

    voice = None if mute else open_voice(speaker, Clock(), warn)

    def say(text: str) -> None:
        print(printable(text))
        if voice:
            voice.say(text)

    try:
        yield say
    finally:
        if voice:
            voice.close()

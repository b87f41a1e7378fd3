"""referee see: what the camera alone makes of photographs or a video, with no rules."""

import contextlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from referee.cli import options as flag
from referee.cli.printers import print_json, warn
from referee.domain.observations import (
    Landed,
    Lifted,
    Lost,
    Observation,
    Reached,
    Sighting,
    ViewChanged,
)
from referee.domain.words import printable
from referee.errors import RefereeError
from referee.game.wording import timestamp
from referee.storage import files
from referee.storage.table_profile import TableProfile, learned_deck_file, load_profile

if TYPE_CHECKING:
    from referee.domain.captures import Image
    from referee.vision.reader import CardReader

VIDEO_SUFFIXES = frozenset(
    ".mp4 .m4v .mov .mkv .webm .avi .wmv .mpg .mpeg .mts .3gp .ogv .flv .ts".split()
)
NAMING_THRESHOLD = 0.8  # the probability from which a card or a player is named


def see(
    pictures: Annotated[list[Path], Argument(help="Photographs of a pile, or a film of a game.")],
    overlay: Annotated[
        Path | None, Option(help="A folder for copies with what was seen drawn on them.")
    ] = None,
    table: Annotated[
        Path | None,
        Option(help="A table profile, for a film's zones and seats, and for its deck."),
    ] = None,
    json: flag.Json = False,
) -> None:
    """Read the top card of a pile, or list the cards that land in a film."""
    from referee.devices.recordings import read_picture
    from referee.runtime.live_game import card_reader
    from referee.vision.learned_deck import LearnedDeck

    # A picture is likely to be of the saved table's deck, but not from its camera.
    saved = load_profile(table)
    profile, reader = saved if table else TableProfile(), card_reader(saved)
    reader.learned = LearnedDeck.load(learned_deck_file(table))
    for file in pictures:
        if file.suffix.lower() in VIDEO_SUFFIXES:
            if len(pictures) > 1 and not json:
                print(printable(f"{file}:"))
            _see_a_video(file, profile, reader, overlay, json)
        else:
            _see_a_picture(file, read_picture(file), reader, overlay, json)


def _see_a_picture(
    file: Path, picture: "Image", reader: "CardReader", overlay: Path | None, json: bool
) -> None:
    from referee.vision.overlay import as_jpeg, draw_view

    view = reader.read(picture)
    top, cards = view.top and str(view.top.card), [str(card) for card in view.cards]
    if json:
        print_json(file=str(file), top=top, cards=cards)
    else:
        others = f" (showing {' '.join(cards)})" if cards and cards != [top] else ""
        unnamed = "unsure" if cards or any(face.is_legible for face in view.faces) else "no card"
        print(printable(f"{file}: {top or unnamed}{others}"))
    if overlay:
        drawn = as_jpeg(draw_view(picture, view), width=1600)
        files.write_atomically(overlay / f"{file.stem}.read.jpg", drawn)


def _see_a_video(
    file: Path, profile: TableProfile, reader: "CardReader", overlay: Path | None, json: bool
) -> None:
    from referee.devices.recorder import Recorder
    from referee.devices.recordings import Video
    from referee.domain.captures import Frame
    from referee.interpreter.seating import Seating
    from referee.vision.overlay import draw_table
    from referee.vision.watcher import Watcher

    video, watcher = Video(file), Watcher(profile, reader)
    seating, captions = Seating.saved(tuple(profile.seats), profile.seats), list[str]()

    def report(observations: list[Observation]) -> None:
        nonlocal seating
        for seen in observations:
            if isinstance(seen, ViewChanged):
                warn(f"{timestamp(seen.at)}  {seen.message}")
                seating = Seating.unknown(()) if seen.why == "moved" else seating.turned(seen.turn)
            elif isinstance(seen, Lost):
                warn(f"{timestamp(seen.at)}  {seen.why.capitalize()}.")
            elif isinstance(seen, Sighting):
                for line in _lines(replace(seen, seats=seating.shares(seen))):
                    captions.append(_in_words(line))
                    if json:
                        print_json(file=str(file), **line)
                    else:
                        print(printable(captions[-1]))

    with contextlib.ExitStack() as stack:
        copy = _overlay_file(overlay, file) if overlay else None
        recorder = stack.enter_context(contextlib.closing(Recorder(copy))) if copy else None
        for frame in video.frames():
            report(watcher.see(frame.picture, frame.at))
            if recorder:
                drawn = draw_table(frame.picture, watcher, seating.bearings, captions[-3:])
                recorder.capture(Frame(frame.at, drawn))
    if video.ended_early:
        warn(f"{file} is cut short at {video.reached:.0f} seconds. Copy it again to see the rest.")
    if not captions:
        warn(f"No card landed in {file}. Film the pile in the middle, with cards 70 pixels wide.")
    if copy:
        warn(f"The film with what was seen is {copy}")


def _overlay_file(folder: Path, video: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RefereeError(
            f"Cannot make the folder {folder}: {error.strerror}. Choose another with --overlay."
        ) from None
    return folder / f"{video.stem}.read.mp4"


def _likely_key(odds: Mapping[str, float]) -> str | None:
    return next((key for key in odds if odds[key] >= NAMING_THRESHOLD), None)


def _lines(seen: Sighting) -> list[dict[str, Any]]:
    player = _likely_key(seen.seats)
    who = {"at": seen.at, "player": player, "seats": seen.seats, "no_move": seen.no_move}
    if isinstance(seen, Landed):
        odds = [{str(card): probability for card, probability in one.items()} for one in seen.odds]
        cards = [_likely_key(one) for one in odds]
        return [
            {"type": "lands", "card": card, **who, "odds": one}
            for card, one in zip(cards, odds, strict=True)
        ]
    if isinstance(seen, Lifted):
        return [{"type": "lifted", **who}]
    return [{"type": "drawn", **who}] if isinstance(seen, Reached) and seen.sure else []


def _in_words(line: dict[str, Any]) -> str:
    what = {
        "lands": f"{line.get('card') or 'An unread card'} lands",
        "lifted": "The top card is taken back",
        "drawn": "A card is drawn",
    }[line["type"]]
    return f"{timestamp(line['at'])}  {what}" + (f" ({line['player']})" if line["player"] else "")

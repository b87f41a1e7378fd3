"""referee judge and hear: the engine and the ears, each by itself."""

import csv
import io
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from referee import files
from referee.announcements import announce
from referee.cli import options as flag
from referee.cli.printers import print_json, summary_of, warn
from referee.errors import RefereeError
from referee.rulings import Ruling, Won
from referee.script import read_script
from referee.transcript.wording import printable, timestamp

LARGEST_LIST = 5_000_000  # bytes


def judge(
    scripts: Annotated[list[Path], Argument(help="Games written as .mao scripts.")],
    json: flag.Json = False,
) -> None:
    """Rule on games that are written down."""
    for file in scripts:
        game = read_script(file).judge()
        if json:
            print_json(type="summary", file=str(file), **summary_of(game))
            continue
        print(printable(f"{file}:{'' if game.penalties else ' no penalty'}"))
        standing: list[Ruling] = [*game.penalties]
        for ruling in [*standing, *(Won(game.state.moved_at, name) for name in game.winners)]:
            for line in announce([ruling], game.ruleset.customs, {}):
                print(printable(f"{timestamp(line.at)}  {line.text}"))


def hear(
    clips: Annotated[Path, Option("--list", help="A CSV file with the columns file and phrase.")],
    speech_model: flag.SpeechModel = None,
    json: flag.Json = False,
) -> None:
    """Check whether a phrase is said in each of some sound clips."""
    from referee.devices.recordings import read_sound
    from referee.rules.vocabulary import shipped_phrases
    from referee.speech.clips import ClipChecker
    from referee.speech.model import load_recogniser

    rows = _read_list(clips)
    checker = ClipChecker(load_recogniser(speech_model, warn), shipped_phrases())
    for file, phrase in rows:
        verdict, text = checker.check(read_sound(file), phrase)
        if json:
            print_json(file=str(file), verdict=verdict, text=text)
        else:
            print(printable(f"{file}: {verdict} (heard “{text}”)"))


def _read_list(file: Path) -> list[tuple[Path, str]]:
    text = files.read_text(file, LARGEST_LIST).lstrip()
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    try:
        header, *rows = [
            *csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        ] or [[]]
    except csv.Error as error:
        raise RefereeError(f"{file} is not a CSV file: {error}. Save it again as CSV.") from None
    clips = []
    for line, row in enumerate(rows, 2):
        cells = {
            name.strip().lower(): cell.strip() for name, cell in zip(header, row, strict=False)
        }
        if not any(cells.values()):
            continue
        if not (cells.get("file") and cells.get("phrase")):
            raise RefereeError(
                f"{file}:{line}: no file or no phrase. Start with the line file,phrase."
            )
        beside = file.parent / cells["file"]
        clips.append((beside if beside.is_file() else Path(cells["file"]), cells["phrase"]))
    if not {"file", "phrase"} <= {name.strip().lower() for name in header}:
        raise RefereeError(f"{file}:1: the columns are not named. Start with the line file,phrase.")
    return clips

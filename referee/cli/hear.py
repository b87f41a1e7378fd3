"""referee hear: the phrase check by itself, on a list of sound clips."""

import csv
import io
import re
from pathlib import Path
from typing import Annotated

from typer import Option

from referee.cli import options as flag
from referee.cli.printers import print_json, warn
from referee.domain.words import printable
from referee.errors import RefereeError
from referee.storage import files

LARGEST_LIST = 5_000_000  # bytes
_BEFORE_THE_HEADER = re.compile(r'\A\s*("?sep=.*\n\s*)?', re.I)  # Excel may write a sep= line
_NAME_THE_COLUMNS = "Start with the line file,phrase."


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
    from referee.speech.recogniser import NoRecogniser

    rows = _read_list(clips)
    if isinstance(recogniser := load_recogniser(speech_model, warn), NoRecogniser):
        raise RefereeError("No clip can be checked without a speech recogniser.")
    checker = ClipChecker(recogniser, shipped_phrases())
    for file, phrase in rows:
        verdict, text, is_a_call = checker.check(read_sound(file), phrase)
        if json:
            print_json(file=str(file), verdict=verdict, text=text, call=is_a_call)
        else:
            print(printable(f"{file}: {verdict} (heard {'the call ' * is_a_call}“{text}”)"))


def _read_list(file: Path) -> list[tuple[Path, str]]:
    text = files.read_text(file, LARGEST_LIST)
    table = _BEFORE_THE_HEADER.sub("", text)
    lines_skipped = text.count("\n") - table.count("\n")
    try:
        delimiter = csv.Sniffer().sniff(table.partition("\n")[0], ",;\t").delimiter
        header, *rows = csv.reader(io.StringIO(table), delimiter=delimiter, skipinitialspace=True)
    except csv.Error as error:
        raise RefereeError(f"{file} is not a CSV file: {error}. {_NAME_THE_COLUMNS}") from None
    columns = [name.strip().lower() for name in header]
    if not {"file", "phrase"} <= set(columns):
        place = f"{file}:{lines_skipped + 1}"
        raise RefereeError(f"{place}: the columns are not named. {_NAME_THE_COLUMNS}")
    clips = []
    for line, row in enumerate(rows, lines_skipped + 2):
        cells = dict(zip(columns, map(str.strip, row), strict=False))
        if not any(cells.values()):
            continue
        if not (cells.get("file") and cells.get("phrase")):
            raise RefereeError(f"{file}:{line}: no file or no phrase. Give each row both.")
        beside = file.parent / cells["file"]
        clips.append((beside if beside.is_file() else Path(cells["file"]), cells["phrase"]))
    return clips

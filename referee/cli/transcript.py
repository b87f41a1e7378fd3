"""referee transcript."""

import io
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from referee.cli.printers import warn
from referee.domain.words import plural
from referee.errors import RefereeError
from referee.storage import files
from referee.transcript import exports
from referee.transcript.archive import Archive, find_session, read_archive
from referee.transcript.journal import list_sessions, sessions_folder
from referee.transcript.narrative import narrate
from referee.transcript.summary import read_summary
from referee.transcript.wording import printable


class Format(StrEnum):
    MD = "md"
    HTML = "html"
    CSV = "csv"
    SRT = "srt"
    MAO = "mao"


def transcript(
    session: Annotated[
        Path | None, Argument(help="Its folder, or its name in the list. Default: the latest.")
    ] = None,
    format_: Annotated[Format | None, Option("--format", case_sensitive=False)] = None,
    number: Annotated[int | None, Option("--round", help="Only this round.")] = None,
    reveal: Annotated[bool, Option("--reveal", help="Show the rules, secret ones too.")] = False,
    out: Annotated[Path | None, Option(help="Write to this new file.")] = None,
) -> None:
    """List the sessions, or export one."""
    if not (session or format_ or out):
        _list()
        return
    archive = read_archive(find_session(session))
    if archive.damage:
        warn(archive.damage)
    matching = (kind for kind in Format if out and out.suffix.lower() == f".{kind}")
    by_suffix = next(matching, Format.MD)
    if out and not format_ and out.suffix.lower() not in ("", ".txt", f".{by_suffix}"):
        raise RefereeError(f"I cannot write {out.suffix} files. Use one of: {', '.join(Format)}.")
    kind = format_ or by_suffix
    text = _export(archive, kind, number, reveal)
    if out:
        # Excel takes a CSV file for UTF-8 only if it starts with a byte order mark.
        files.write_new(out, "\ufeff" + text if kind is Format.CSV else text)
        warn(f"Saved {out}")
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    print(text, end="")


def _export(archive: Archive, kind: Format, number: int | None, reveal: bool) -> str:
    if kind is Format.MAO:
        return exports.as_script(archive.round(number), reveal)
    narratives = narrate(archive, reveal, number)
    match kind:
        case Format.HTML:
            from referee.transcript.page import as_page

            return as_page(archive, narratives)
        case Format.CSV:
            return exports.as_csv(narratives)
        case Format.SRT:
            return exports.as_subtitles(narratives)
        case Format.MD:
            return exports.as_markdown(archive, narratives)


def _list() -> None:
    for folder in list_sessions():
        try:
            summary = read_summary(folder)
        except RefereeError:
            print(printable(f"{folder.name}  cannot be read"))
            continue
        rounds, players = plural(summary.rounds, "round"), ", ".join(summary.players)
        print(printable(f"{folder.name}  {summary.source:9} {rounds}: {players}"))
    warn(f"Sessions are kept in {sessions_folder()}. Read one with: referee transcript NAME")

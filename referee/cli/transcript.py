"""referee transcript."""

import io
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from referee.cli.printers import warn
from referee.cli.unused_flags import refuse_unused
from referee.domain.words import plural, printable
from referee.errors import RefereeError
from referee.storage import files
from referee.transcript.archive import Archive
from referee.transcript.exports import Format, export
from referee.transcript.folders import find_session, list_sessions, sessions_folder
from referee.transcript.summary import read_summary


def transcript(
    context: Context,
    session: Annotated[
        Path | None, Argument(help="Its folder, or its name in the list. Default: the latest.")
    ] = None,
    format_: Annotated[Format | None, Option("--format", case_sensitive=False)] = None,
    number: Annotated[int | None, Option("--round", help="Only this round.")] = None,
    reveal: Annotated[bool, Option("--reveal", help="Show the rules, secret ones too.")] = False,
    out: Annotated[Path | None, Option(help="Write to this new file.")] = None,
) -> None:
    """List the sessions, or export one."""
    refuse_unused(context)
    if not (session or format_ or out):
        _list()
        return
    archive = Archive(find_session(session))
    if archive.damage:
        warn(archive.damage)
    matching = (kind for kind in Format if out and out.suffix.lower() == f".{kind}")
    by_suffix = next(matching, Format.MD)
    if out and not format_ and out.suffix.lower() not in ("", ".txt", f".{by_suffix}"):
        raise RefereeError(f"I cannot write {out.suffix} files. Use one of: {', '.join(Format)}.")
    kind = format_ or by_suffix
    text = export(archive, kind, number, reveal)
    if out:
        files.write_new(out, kind.for_a_file(text))
        warn(f"Saved {out}")
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    print(text, end="", flush=True)


def _list() -> None:
    if not (folders := list_sessions()):
        warn(f"No session is saved in {sessions_folder()} yet.")
        return
    for folder in folders:
        try:
            summary = read_summary(folder)
        except RefereeError:
            print(printable(f"{folder.name}  cannot be read"))
            continue
        rounds, players = plural(summary.rounds, "round"), ", ".join(summary.players)
        state = "" if summary.is_closed else " (interrupted)"
        print(printable(f"{folder.name}  {summary.source:9} {rounds}: {players}{state}"))
    warn(f"Sessions are kept in {sessions_folder()}. Read one with: referee transcript NAME")

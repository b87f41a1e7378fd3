"""Every command, in the order that `referee --help` lists them."""

from importlib import metadata
from typing import Annotated

import typer

from referee.cli import (
    calibrate,
    devices,
    doctor,
    group,
    hear,
    judge,
    play,
    rules,
    see,
    train,
    transcript,
)
from referee.cli.options import Lan, Network, NoBrowser, Port, chosen_network
from referee.cli.printers import report_mishaps
from referee.cli.unused_flags import refuse_unused
from referee.domain.words import printable
from referee.errors import RefereeError
from referee.storage import files

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback(invoke_without_command=True)
def console(
    context: typer.Context,
    lan: Lan = False,
    network: Network = "",
    port: Port = 0,
    no_browser: NoBrowser = False,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A referee for the card game Mao. With no command, it opens the console in your browser."""
    refuse_unused(context)
    if version:
        print(f"referee {metadata.version('referee')}")
    elif context.invoked_subcommand is None:
        phones = chosen_network(lan, network)
        report_mishaps(play.serve_console(None, phones, port, browser=not no_browser))


for command in (
    play.demo,
    play.play,
    train.train,
    train.progress,
    calibrate.calibrate,
    calibrate.teach,
    devices.devices,
    doctor.doctor,
    transcript.transcript,
    judge.judge,
    see.see,
    hear.hear,
):
    app.command()(command)
app.add_typer(group.app, name="group")
app.add_typer(rules.app, name="rules")


def run() -> int:
    """Returns the exit status."""
    files.keep_home_private()
    try:
        status = int(app(prog_name="referee", standalone_mode=False) or 0)
        print(end="", flush=True)
        return status
    except OSError as error:
        if files.is_for_lack_of_space(error):
            raise files.cannot_write("the output", error) from None
        if not error.filename:
            raise
        raise RefereeError(
            f"Cannot use {error.filename}: {error.strerror}. Check the path."
        ) from None
    except UnicodeEncodeError as error:
        text = printable(error.object[max(0, error.start - 20) : error.end + 20])
        raise RefereeError(
            f"'{text}' is not UTF-8. Set the terminal to that, and type it again."
        ) from None
    except typer.Abort:
        raise KeyboardInterrupt from None
    except typer.TyperException as error:
        message = error.format_message().replace("Value error, ", "")
        raise RefereeError(f"{message} (See --help.)") from None

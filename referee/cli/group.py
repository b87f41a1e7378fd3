"""referee group new, list, show, rules, remove, export and import."""

import itertools
import shlex
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, confirm

from referee.cli import options as flag
from referee.cli.printers import warn
from referee.domain.words import plural, printable
from referee.engine.setup import Setup, split_names
from referee.errors import RefereeError
from referee.game import group_files
from referee.game.evening import deal_of
from referee.game.group import Group, PastEvening, group_id
from referee.game.group_files import holding, save_group
from referee.rules import added
from referee.storage import files
from referee.transcript.group_keeper import current_group, remove_rule

app = Typer(help="Groups, which keep their players, rules and scores from week to week.")

Name = Annotated[str, Argument(help="The group's name.")]


@app.command()
def new(
    name: Name,
    players: flag.Players,
    rules: flag.Rules = flag.DEFAULT_RULES,
    add: flag.With = None,
    without: flag.Without = None,
    phrase: flag.Phrase = None,
) -> None:
    """Start a group. So does referee play, given --group and --players."""
    group = Group.founded(name, split_names(players), rules)
    deal_of(Setup(group.players), group.customs).check(at_terminal="Change the ruleset's deal.")
    _save_as_new(group.changed(flag.chosen_changes("", "", add, without, phrase)))


@app.command("list")
def list_() -> None:
    """List the groups."""
    for file in group_files.group_files():
        try:
            print(printable(current_group(file.stem).greeting()))
        except RefereeError as error:
            warn(str(error))
    warn(f"Groups are kept in {group_files.groups_folder()}. See one with: referee group show NAME")


@app.command()
def show(name: Name) -> None:
    """Show a group's league table, evenings and authors. It gives no rule away."""
    group = current_group(name)
    evenings = "\n".join(map(_evening_line, group.played))
    parts = [group.greeting(), _league_table(group), added.listing(group.added), evenings]
    print(printable("\n\n".join(filter(None, parts))))


@app.command()
def rules(
    name: Name,
    by: Annotated[str, Option(help="Only this author's rules.")] = "",
    reveal: Annotated[bool, Option("--reveal", help="Say what each rule is.")] = False,
) -> None:
    """List the rules that a group has added, by number, author and date."""
    group = current_group(name)
    credits = group.rules_by(by) if by else group.added
    print(printable(added.listing(credits, group.ruleset if reveal else None)))


@app.command()
def remove(
    name: Name,
    number: Annotated[int, Argument(help="The rule's number in: referee group rules")],
) -> None:
    """Remove an added rule, without revealing it."""
    if sys.stdin.isatty():
        group = current_group(name)
        credit = group.added[added.numbered(number, group.added)]
        if not confirm(printable(f"Remove {credit.label}? {group.name} loses it for good.")):
            return
    print(printable(remove_rule(name, number)))


@app.command()
def export(
    name: Name,
    out: Annotated[Path | None, Option(help="Write to this new file. Default: NAME.toml.")] = None,
) -> None:
    """Save a group as one file, for a backup or another computer."""
    file = out or files.toml_named(Path(), group_id(name))
    files.write_new(file, group_files.as_toml(current_group(name).without_paths()))
    print(printable(f"Saved {file}. Whoever opens it can read the secret rules."))


@app.command("import")
def import_(
    file: Annotated[Path, Argument(help="A file that referee group export wrote.")],
    name: Annotated[str, Option(help="Give the group another name.")] = "",
    replace: Annotated[
        bool,
        Option("--replace", help="Replace a group of that name. A .bak file keeps it."),
    ] = False,
) -> None:
    """Take in a group from a file."""
    group = group_files.read_group(file)
    if name:
        group = group.model_copy(update={"name": name.strip()})
    _save_as_new(group, replace, "Choose another with --name, or give --replace.")


def play_command(group: Group) -> str:
    return f"referee play --group {shlex.quote(group.name)}"


def _save_as_new(group: Group, replace: bool = False, remedy: str = "Choose another.") -> None:
    file = group_files.group_file(group.name)
    with holding(group.name):
        if file.exists() and not replace:
            raise RefereeError(f"A group has the name '{group.name}' already. {remedy}")
        endings = (f".{n}.bak" if n > 1 else ".bak" for n in itertools.count(1))
        unused = next(ending for ending in endings if not file.with_suffix(ending).exists())
        if kept := files.set_aside(file, unused):
            warn(kept)
        save_group(group)
    print(printable(f"{group.greeting()}\nPlay with: {play_command(group)}"))


def _league_table(group: Group) -> str:
    rows = group.league()
    width = max(len("Player"), *(len(row.player) for row in rows))
    lines = [
        f"{row.player:{width}}{row.evenings:10}{row.wins:6}{row.penalties:11}"
        f"{row.catches:9}{row.bad_calls:11}"
        for row in rows
    ]
    return "\n".join([f"{'Player':{width}}  Evenings  Wins  Penalties  Catches  Bad calls", *lines])


def _evening_line(evening: PastEvening) -> str:
    wins = ", ".join(f"{name} {count}" for name, count in evening.wins.items()) or "none"
    rounds = plural(evening.rounds, "round")
    transcript = evening.transcript and f" Transcript: {evening.transcript}"
    return f"{evening.date}  {rounds}. Wins: {wins}.{transcript}"

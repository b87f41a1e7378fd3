"""referee judge: rulings on games that are written down."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from referee.cli import options as flag
from referee.cli.printers import print_json, summary_of
from referee.domain.rulings import Ruling, Won
from referee.domain.words import printable
from referee.game.announcements import announce
from referee.game.wording import timestamp
from referee.script import read_script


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
        for ruling in [*standing, *(Won(game.moved_at, name) for name in game.winners)]:
            for line in announce([ruling], game.ruleset.customs, {}):
                print(printable(f"{timestamp(line.at)}  {line.text}"))

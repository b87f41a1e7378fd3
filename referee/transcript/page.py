"""A session as one HTML page that needs no other file."""

import base64
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import jinja2

from referee.game.evening import totals
from referee.game.round_log import RoundLog
from referee.game.wording import timestamp
from referee.transcript.folders import evidence_file
from referee.transcript.story import Story

SIZE = 100  # of a strip of the plot, each way, before it is stretched to fit
_MEDIA = {".jpg": "image/jpeg", ".wav": "audio/wav"}


@dataclass(frozen=True)
class Strip:
    player: str
    outline: str  # this and the next are SVG paths
    penalties: str
    cards_left: int


@dataclass(frozen=True)
class Plot:
    most: int
    start: float
    end: float
    strips: list[Strip]


def as_page(title: str, remarks: list[str], stories: list[Story], folder: Path) -> str:
    return _template().render(
        title=title,
        remarks=remarks,
        stories=stories,
        totals=totals,
        plot=_plot,
        timestamp=timestamp,
        embedded=partial(_embedded, folder),
    )


@cache
def _template() -> jinja2.Template:
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    environment = jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    return environment.get_template("page.html")


def _plot(log: RoundLog) -> Plot:
    """A strip for each player, all to one scale, since lines in one frame hide each other."""
    start, most = log.began.at, max(n for _, hands in log.holdings for n, _ in hands.values())
    end = max(log.game.moved_at + 2, log.holdings[-1][0] + 1)

    def across(at: float) -> str:
        return f"{(at - start) / (end - start) * SIZE:.1f}"

    strips = []
    for player in log.game.setup.players:
        sizes = [(at, hands[player][0]) for at, hands in log.holdings]
        steps = "".join(f"H{across(at)}V{SIZE * (1 - size / most):.0f}" for at, size in sizes)
        marks = "".join(
            f"M{across(p.at)} 0V{SIZE}" for p in log.game.penalties if p.player == player
        )
        strips.append(Strip(player, f"M0 {SIZE}{steps}H{SIZE}V{SIZE}", marks, sizes[-1][1]))
    return Plot(most, start, end, strips)


def _embedded(folder: Path, name: object) -> str:
    """An evidence file as a data URL. Empty if the file has been deleted."""
    if not (file := evidence_file(folder, str(name))):
        return ""
    return f"data:{_MEDIA[file.suffix]};base64,{base64.b64encode(file.read_bytes()).decode()}"

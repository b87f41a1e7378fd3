"""A session as one HTML page that needs no other file."""

import base64
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import jinja2

from referee.transcript.archive import Archive, evidence_file
from referee.transcript.narrative import RoundNarrative, totals
from referee.transcript.wording import timestamp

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


def as_page(archive: Archive, narratives: list[RoundNarrative]) -> str:
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    environment = jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    return environment.get_template("page.html").render(
        title=archive.title,
        narratives=narratives,
        totals=totals(narratives),
        plot=_plot,
        timestamp=timestamp,
        embedded=partial(_embedded, archive.folder),
    )


def _plot(narrative: RoundNarrative) -> Plot:
    """A strip for each player, all to one scale, since lines in one frame hide each other."""
    points = [point for sizes in narrative.hand_sizes.values() for point in sizes]
    start, most = min(at for at, _ in points), max(size for _, size in points)
    end = max(start + 1, narrative.game.moved_at + 2, *(at + 1 for at, _ in points))

    def across(at: float) -> str:
        return f"{(at - start) / (end - start) * SIZE:.1f}"

    strips = []
    for player, sizes in narrative.hand_sizes.items():
        steps = "".join(f"H{across(at)}V{SIZE * (1 - size / most):.0f}" for at, size in sizes)
        marks = "".join(f"M{across(p.at)} 0V{SIZE}" for p in narrative.penalties_of(player))
        strips.append(Strip(player, f"M0 {SIZE}{steps}H{SIZE}V{SIZE}", marks, sizes[-1][1]))
    return Plot(most, start, end, strips)


def _embedded(folder: Path, name: object) -> str:
    """An evidence file as a data URL. Empty if the file has been deleted."""
    if not (file := evidence_file(folder, str(name))):
        return ""
    return f"data:{_MEDIA[file.suffix]};base64,{base64.b64encode(file.read_bytes()).decode()}"

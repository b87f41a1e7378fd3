"""A session as one HTML page that needs no other file."""

import base64
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import jinja2

from referee.transcript.archive import Archive, evidence_file
from referee.transcript.narrative import RoundNarrative
from referee.transcript.wording import timestamp

WIDTH, HEIGHT = 600, 160  # of the plot
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b88400", "#56b4e9", "#6a4c93", "#555555")
_MEDIA = {".jpg": "image/jpeg", ".wav": "audio/wav"}


@dataclass(frozen=True)
class Plot:
    most: int
    start: float
    end: float
    paths: dict[str, str]  # by player


def as_page(archive: Archive, chapters: list[RoundNarrative]) -> str:
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    environment = jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    return environment.get_template("page.html").render(
        started=archive.started,
        chapters=chapters,
        colours=COLOURS,
        plot=_plot,
        timestamp=timestamp,
        embedded=partial(_embedded, archive.folder),
    )


def _plot(chapter: RoundNarrative) -> Plot:
    points = [point for sizes in chapter.hand_sizes.values() for point in sizes]
    start, most = min(at for at, _ in points), max(size for _, size in points)
    end = max(start + 1, chapter.game.moved_at + 2, *(at for at, _ in points))
    paths = {}
    for seat, (player, sizes) in enumerate(chapter.hand_sizes.items()):
        # Each line is a little lower than the last, so that equal hands both show.
        steps = (
            f"H{(at - start) / (end - start) * WIDTH:.0f}"
            f"V{HEIGHT * (1 - size / most) + 2 * seat:.0f}"
            for at, size in sizes
        )
        paths[player] = (
            f"M0 {HEIGHT * (1 - sizes[0][1] / most) + 2 * seat:.0f}{''.join(steps)}H{WIDTH}"
        )
    return Plot(most, start, end, paths)


def _embedded(folder: Path, name: object) -> str:
    """Empty if the file has been deleted."""
    if not (file := evidence_file(folder, str(name))):
        return ""
    return f"data:{_MEDIA[file.suffix]};base64,{base64.b64encode(file.read_bytes()).decode()}"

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


def as_page(archive: Archive, narratives: list[RoundNarrative]) -> str:
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    environment = jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    return environment.get_template("page.html").render(
        started=archive.started,
        narratives=narratives,
        colours=COLOURS,
        plot=_plot,
        timestamp=timestamp,
        embedded=partial(_embedded, archive.folder),
    )


def _plot(narrative: RoundNarrative) -> Plot:
    points = [point for sizes in narrative.hand_sizes.values() for point in sizes]
    start, most = min(at for at, _ in points), max(size for _, size in points)
    end = max(start + 1, narrative.game.moved_at + 2, *(at for at, _ in points))
    paths = {}
    for seat, (player, sizes) in enumerate(narrative.hand_sizes.items()):
        # Each line is a little lower than the last, so that equal hands both show.
        xs = [(at - start) / (end - start) * WIDTH for at, _ in sizes]
        ys = [HEIGHT * (1 - size / most) + 2 * seat for _, size in sizes]
        steps = "".join(f"H{x:.0f}V{y:.0f}" for x, y in zip(xs, ys, strict=True))
        paths[player] = f"M0 {ys[0]:.0f}{steps}H{WIDTH}"
    return Plot(most, start, end, paths)


def _embedded(folder: Path, name: object) -> str:
    """An evidence file as a data URL. Empty if the file has been deleted."""
    if not (file := evidence_file(folder, str(name))):
        return ""
    return f"data:{_MEDIA[file.suffix]};base64,{base64.b64encode(file.read_bytes()).decode()}"

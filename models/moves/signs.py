"""Films busy tables through the watcher, and labels what it saw with what really happened."""

from dataclasses import astuple, dataclass, field, fields, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from referee.domain.cards import Card
from referee.storage.weights import run
from referee.vision.odds import PileSigns, Question, Signs, StockSigns
from referee.vision.reader import CardReader
from referee.vision.watcher import Watcher
from simulator.deck import BLACK_DECK
from simulator.renderer import Renderer
from simulator.stage import TrueMove
from simulator.variety import any_appearance

from .scenes import DECKS, busy_scene

SECONDS = 40
BLACK = replace(BLACK_DECK, four_corners=True)
GAPS = ((0.25, 0.6), (0.55, 1.3), (0.55, 1.3), (0.8, 2.0))  # between actions, from frantic to usual
# On real film the table network sees a moving card less plainly than on the scenes that it was
# trained on. So each example is used again with the cards on the move made fainter.
FAINT = ("came", "went")
# Seconds before and after a sighting's time, within which a move is the one that was seen.
WINDOWS: dict[Question, tuple[float, float]] = {
    "laid": (1.6, 0.9),
    "lifted": (1.0, 1.0),
    "drawn": (0.8, 0.35),
}
HIDDEN, PENALTY = 12, 0.3  # each member's width, and the L2 penalty
Table = NDArray[Any]
Row = tuple[Question, tuple[float, ...], bool]


@dataclass
class Truth:
    """Answers in place of the fitted odds, and keeps each question with its answer."""

    moves: list[TrueMove]
    rows: list[Row] = field(default_factory=list)
    _found: list[TrueMove] = field(default_factory=list)

    def __call__(self, question: Question, signs: Signs, at: float, card: Card | None) -> float:
        before, after = WINDOWS[question]
        near = [
            move
            for move in self.moves
            if move.kind == question and -before < move.at - at < after and move not in self._found
        ]
        # A top card that was misread has still been laid.
        is_any = not card or (
            isinstance(signs, PileSigns) and signs.is_new and not signs.is_beneath_another
        )
        fitting = [move for move in near if card in move.cards] or near * is_any
        if (
            question == "drawn"
            and isinstance(signs, StockSigns)
            and not (signs.stayed or signs.went)
        ):
            fitting = []  # an arm that crossed the stock just then, and not the one that drew
        self._found += sorted(fitting, key=lambda move: abs(move.at - at))[:1]
        self.rows.append((question, astuple(signs), bool(fitting)))
        return float(bool(fitting))


def signs_of(seed: int, reader: CardReader) -> list[Row]:
    rng, look = np.random.default_rng([seed, 4]), any_appearance(seed, [*DECKS, BLACK])
    look = replace(
        look,
        size=(1120, 640),
        card_width=look.card_width * rng.choice([1, 1, 1, 0.7]),
        blur=rng.choice([0, 0.7, 0.7, 1.2]),
        is_squared=(is_squared := rng.random() < 0.25),
        untidiness=look.untidiness * rng.choice([0.1, 0.3] if is_squared else [1, 1, 1, 0.15]),
        lens=replace(look.lens, quality=int(rng.choice([0, 0, 0, 15, 30]))),
    )
    scene = busy_scene(look, SECONDS, GAPS[seed % len(GAPS)], crowding=rng.uniform(0, 1) ** 4)
    scene.clutter.set(0, ())  # a card that lies apart would be taken for the first flip
    truth = Truth(scene.moves)
    watcher = Watcher(scene.profile, reader, truth)
    for frame in Renderer(scene).frames(SECONDS):
        watcher.see(frame.picture, frame.at)
    return truth.rows


def fit_odds(rows: list[Row], work: Path) -> None:
    """Fits a network for each question, and first tries it on a fifth that it has not seen."""
    from models.fitting import fit  # only this stage needs scikit-learn

    for question in WINDOWS:
        own = [(signs, truth) for asked, signs, truth in rows if asked == question]
        inputs, labels = (np.array(part) for part in zip(*own, strict=True))
        file, split = work / f"{question}.npz", len(own) * 4 // 5
        fit(
            *_with_fainter(question, inputs[:split], labels[:split]),
            HIDDEN,
            PENALTY,
            file,
            keeps_prior=True,
        )
        with np.load(file) as weights:
            odds = 1 / (1 + np.exp(-run(weights, inputs[split:])))
        print(f"{question}: {len(own)} examples. Of the unseen ones, those that were true:")
        for least, most in pairwise((0, 0.02, 0.2, 0.5, 0.8, 0.98, 1.01)):
            band = labels[split:][(odds >= least) & (odds < most)]
            print(f"  from {least}: {band.sum()} of {len(band)}")
        fit(*_with_fainter(question, inputs, labels), HIDDEN, PENALTY, file, keeps_prior=True)


def _with_fainter(question: Question, inputs: Table, labels: Table) -> tuple[Table, Table]:
    names = [one.name for one in fields(StockSigns if question == "drawn" else PileSigns)]
    fainter, rng = inputs.copy(), np.random.default_rng(0)
    fainter[:, [names.index(name) for name in FAINT]] *= rng.uniform(0.15, 0.8, (len(inputs), 1))
    return np.vstack([inputs, fainter]), np.concatenate([labels, labels])

"""For each network: a random batch cut from the scenes, and the loss on it."""

import cmath
import math
import random
from collections.abc import Sequence
from functools import cache

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from referee.domain.captures import Image
from referee.vision import patches
from referee.vision.indices import UNIT_HEIGHT, IndexReader
from referee.vision.patches import (
    FINDER_STRIDE,
    RANK_CLASSES,
    SIGN_CLASSES,
    SUIT_CLASSES,
    Outline,
    Point,
)

from .scenes import CardLabel, IndexLabel, Scene

CROP = 128
CELLS = CROP // FINDER_STRIDE
READABLE = 0.88  # the visible share of an index above which it must be read
HIDDEN = 0.5  # the visible share below which it must not be read
BARE = 0.03  # the share of a card that may be covered, if its face is to be read
NO_SUIT = -100  # ignored by the loss
SYMMETRIC = ("A", "8", "Q", "V", "H", "T", "W", "Д", "1", "JK", "strange")  # or nearly, in a mirror

Example = tuple[Image, str, str]  # a patch, its sign or rank, and its suit


def _run(network: nn.Module, batch: Image) -> Tensor:
    output: Tensor = network(torch.from_numpy(batch).contiguous(memory_format=torch.channels_last))
    return output


def finder_loss(network: nn.Module, scenes: Sequence[Scene]) -> Tensor:
    crops, targets = [], []
    for scene in random.sample(scenes, 12):
        picture = scene.picture()
        size, shown = (
            len(picture),
            [index.centre for index in scene.indices if index.visible > READABLE],
        )
        for _ in range(2):
            aims = random.choice([shown, shown, shown, shown, scene.backs, []])
            aim = random.choice(aims) if aims else np.random.rand(2) * size
            x, y = np.clip(aim - np.random.uniform(16, CROP - 16, 2), 0, size - CROP).astype(int)
            crops.append(picture[y : y + CROP, x : x + CROP])
            targets.append(_finder_target(scene.indices, x, y))
    output = _run(network, patches.picture_batch(crops))
    target = torch.from_numpy(np.stack(targets))
    heat, heat_mask, shape_mask = target[:, 0], target[:, 6], target[:, 7]
    error = functional.binary_cross_entropy_with_logits(output[:, 0], heat, reduction="none")
    focal_weight = (output[:, 0].sigmoid() - heat).abs() ** 1.5
    shape = functional.smooth_l1_loss(output[:, 1:], target[:, 1:6], reduction="none", beta=0.1)
    heat_loss = (error * focal_weight * heat_mask).sum()
    shape_loss = (shape.sum(1) * shape_mask).sum()
    return (heat_loss * 3 + shape_loss) / (shape_mask.sum() + 1)


def _finder_target(indices: list[IndexLabel], left: int, top: int) -> Image:
    """Planes: heatmap, offset (2), up (2), log height, heatmap mask, shape mask."""
    target = np.zeros((8, CELLS, CELLS), np.float32)
    target[6] = 1
    rows, columns = np.mgrid[:CELLS, :CELLS] + 0.5
    for index in indices:
        x, y = (index.centre[0] - left) / FINDER_STRIDE, (index.centre[1] - top) / FINDER_STRIDE
        distance = np.hypot(x - columns, y - rows)
        whole = min(x, y, CELLS - x, CELLS - y) * FINDER_STRIDE > index.height * 0.35
        if index.visible > READABLE and whole and 11 < index.height < 66:
            near = distance < 1.1
            target[0] = np.maximum(target[0], np.clip(1.6 - distance * 1.1, 0, 1))
            values = (x - columns, y - rows, *index.up, np.log(index.height / UNIT_HEIGHT))
            for plane, value in enumerate(values, 1):
                target[plane] = np.where(near, value, target[plane])
            target[7][near] = 1
        elif index.visible > HIDDEN:
            target[6][distance < 1.8] = 0
    return target


def reader_loss(network: nn.Module, scenes: Sequence[Scene]) -> Tensor:
    examples: list[Example] = []
    while len(examples) < 128:
        examples += _reader_examples(random.choice(scenes))
    return _naming_loss(network, examples[:128], SIGN_CLASSES)


def _naming_loss(network: nn.Module, examples: list[Example], classes: Sequence[str]) -> Tensor:
    """For a network that gives one of these classes, and then a suit."""
    output = _run(network, patches.patch_batch([patch for patch, _, _ in examples]))
    names = [classes.index(name) for _, name, _ in examples]
    suits = [
        NO_SUIT if name in ("JK", "nothing") else SUIT_CLASSES.index(suit)
        for _, name, suit in examples
    ]
    name_loss, suit_loss = (
        functional.cross_entropy(logits, torch.tensor(labels), label_smoothing=0.01)
        for logits, labels in zip(output.split(len(classes), 1), (names, suits), strict=True)
    )
    return name_loss + suit_loss


def _reader_examples(scene: Scene) -> list[Example]:
    picture, indices = scene.picture(), scene.indices
    shown = [index for index in indices if index.visible > READABLE and index.height > 9]
    chosen = random.sample(shown, min(5, len(shown)))
    examples = [(_jittered(picture, index), index.sign, index.suit) for index in chosen]
    if (
        shown
        and (negative := _negative_example(picture, indices, random.choice(shown))) is not None
    ):
        examples.append((negative, "nothing", ""))
    if scene.backs or random.random() < 0.2:
        up, height = _turned((0, 1), random.uniform(0, 7)), random.uniform(10, 45)
        spot = (
            random.choice(scene.backs) if scene.backs else tuple(np.random.rand(2) * len(picture))
        )
        if not _is_at_an_index(spot, indices):
            examples.append((patches.index_patch(picture, spot, up, height), "nothing", ""))
    if random.random() < 0.35:
        alarms = _false_alarms(picture, indices, shown[0].height if shown else 25)
        examples += [(patch, "nothing", "") for patch in alarms[:3]]
    return examples


def _false_alarms(picture: Image, indices: list[IndexLabel], height: float) -> list[Image]:
    """What the shipped finder takes for an index and is none: the hardest negative examples."""
    return [
        one.patch(picture)
        for one in _shipped().detect(picture, height)
        # A joker's word is longer than its label, and any part of it is rightly read as a joker.
        if all(
            math.dist(one.centre, index.centre)
            > index.height * (1.8 if index.sign == "JK" else 0.6)
            for index in indices
            if index.visible > 0.1
        )
    ]


@cache
def _shipped() -> IndexReader:
    return IndexReader()


def _is_at_an_index(spot: Point, indices: list[IndexLabel]) -> bool:
    showing = (index for index in indices if index.visible > HIDDEN)
    return any(math.dist(spot, index.centre) < index.height * 0.45 for index in showing)


def _negative_example(picture: Image, indices: list[IndexLabel], index: IndexLabel) -> Image | None:
    """A negative example: a patch that the finder might offer, and that is no upright index."""
    kind = random.random()
    if kind < 0.2 and index.sign != "JK":
        return _jittered(picture, index, turn=random.choice([np.pi, np.pi, np.pi / 2, -np.pi / 2]))
    if kind < 0.3 and index.sign not in SYMMETRIC:  # a mirrored 2 must not be a 5
        return _jittered(picture, index)[:, ::-1]
    if kind < 0.45 and (cut := [i for i in indices if 0.1 < i.visible < HIDDEN]):
        return _jittered(picture, random.choice(cut))
    x, y = np.random.normal(index.centre, index.height * 1.6)
    if _is_at_an_index((x, y), indices):
        return None
    up = _turned(index.up, random.choice([0, np.pi, random.uniform(0, 7)]))
    return patches.index_patch(picture, (x, y), up, index.height * random.uniform(0.6, 1.8))


def _turned(direction: Point, angle: float) -> Point:
    turned = complex(*direction) * cmath.exp(1j * angle)
    return turned.real, turned.imag


def _as_detected(index: IndexLabel, turn: float = 0) -> tuple[Point, Point, float]:
    """The index's centre, direction and height, with errors like the finder's."""
    x, y = np.random.normal(index.centre, index.height * 0.05)
    up = _turned(index.up, turn + random.gauss(0, 0.13))
    return (x, y), up, index.height * math.exp(random.gauss(0, 0.11))


def _jittered(picture: Image, index: IndexLabel, turn: float = 0) -> Image:
    return patches.index_patch(picture, *_as_detected(index, turn))


def cover_loss(network: nn.Module, scenes: Sequence[Scene]) -> Tensor:
    examples: list[tuple[Image, list[float]]] = []
    while len(examples) < 64:
        examples += _cover_examples(random.choice(scenes))
    cut, labels = zip(*examples[:64], strict=True)
    output, target = _run(network, patches.patch_batch(cut)), torch.tensor(labels)
    errors = functional.binary_cross_entropy_with_logits(
        output[:, :2], target[:, :2], reduction="none"
    )
    outline = functional.smooth_l1_loss(output[:, 2:], target[:, 2:8], reduction="none", beta=0.1)
    return (
        errors[:, 0].mean() + 0.3 * errors[:, 1].mean() + (outline.sum(1) * target[:, 8]).mean() / 2
    )


def _cover_examples(scene: Scene) -> list[tuple[Image, list[float]]]:
    """Bare cards, and about as many covered ones. Those that show both indices are the hardest.

    The labels are: covered, held, the outline of the bare card that lies there, and if one does.
    """
    cards = [card for card in scene.cards if _readable_corners(card)]
    bare = [card for card in cards if card.covered == 0]
    covered = [card for card in cards if card.covered > 0.04]
    covered.sort(key=lambda card: card.covered - len(_readable_corners(card)) + random.random())
    picture, examples = scene.picture(), []
    for card in [*bare[-2:], *covered[: random.randint(1, 2)]]:
        shown = _readable_corners(card)
        first, second = random.choice(shown)
        span = math.dist(first.centre, second.centre)
        # A hidden corner is only ever guessed, by the extent network.
        error = 0.015 if len(shown) == 2 and random.random() < 0.8 else 0.06
        upper = tuple(np.random.normal(first.centre, 0.015 * span))
        lower = tuple(np.random.normal(second.centre, error * span))
        uppermost = _bare_card_at(card.outline, scene)
        offsets = patches.outline_offsets((uppermost or card).outline, upper, lower)
        labels = [float(card.covered > 0), float(card.held), *offsets, float(bool(uppermost))]
        examples.append((patches.cover_patch(picture, upper, lower), labels))
    return examples


def _bare_card_at(outline: Outline, scene: Scene) -> CardLabel | None:
    """The card that lies uncovered at about this place and angle, as on a squared pile."""
    for card in scene.cards[::-1]:
        is_near = abs(card.outline.centre - outline.centre) < 0.45 * abs(outline.down)
        is_aligned = abs(math.sin(cmath.phase(card.outline.down / outline.down))) < 0.45
        if card.covered < BARE and is_near and is_aligned:
            return card
    return None


def face_loss(network: nn.Module, scenes: Sequence[Scene]) -> Tensor:
    examples: list[Example] = []
    while len(examples) < 96:
        examples += _face_examples(random.choice(scenes))
    return _naming_loss(network, examples[:96], RANK_CLASSES)


def _face_examples(scene: Scene) -> list[Example]:
    """Bare cards. Now and then cards that overlap, or a part of one, which are read as nothing."""
    named = [
        (card.outline, card.rank, card.suit)
        for card in scene.cards
        if card.covered < BARE and card.visible > 0.5
        if card.rank != "nothing" or card.indices or random.random() < 0.3
    ]
    covered = [card for card in scene.cards if card.covered > 0.2]
    if covered and random.random() < 0.2:
        outline = random.choice(covered).outline
        named += [] if _bare_card_at(outline, scene) else [(outline, "nothing", "")]
    if named and random.random() < 0.15:
        named.append((_part_of(random.choice(named)[0]), "nothing", ""))
    picture = scene.picture()
    return [(_face_as_outlined(picture, outline), rank, suit) for outline, rank, suit in named]


def _part_of(card: Outline) -> Outline:
    """Where a false index may put a card. One pip there is no ace, and half a king no joker."""
    shift = card.right * random.uniform(-0.7, 0.7) + card.down * random.uniform(-0.7, 0.7)
    turn = cmath.rect(random.uniform(0.3, 0.7), random.choice([0, random.uniform(0, 7)]))
    return Outline(card.centre + shift, card.right * turn, card.down * turn)


def _face_as_outlined(picture: Image, outline: Outline) -> Image:
    """With errors like the cover network's, and either way up or round."""
    error = random.choice([0.03, 0.05, 0.09]) * math.sqrt(abs(outline.right * outline.down))
    centre, right, down = (complex(*np.random.normal(0, error, 2)) for _ in range(3))
    right, down = (
        (side + slip) * random.choice([-1, 1])
        for side, slip in ((outline.right, right), (outline.down, down))
    )
    return patches.face_patch(picture, Outline(outline.centre + centre, right, down))


def extent_loss(network: nn.Module, scenes: Sequence[Scene]) -> Tensor:
    cut: list[Image] = []
    offsets = []
    while len(cut) < 64:
        scene = random.choice(scenes)
        picture = scene.picture()
        bare = [card for card in scene.cards if card.indices and card.covered < 0.3]
        for index, opposite in (pair for card in bare[-2:] for pair in _readable_corners(card)):
            centre, up, height = _as_detected(index)
            cut.append(patches.surroundings_patch(picture, centre, up, height))
            offset = (complex(*opposite.centre) - complex(*centre)) / (complex(*up) * 1j * height)
            offsets.append((offset.real, offset.imag))
    output = _run(network, patches.patch_batch(cut))
    return functional.smooth_l1_loss(output, torch.tensor(offsets, dtype=torch.float32), beta=0.2)


def _readable_corners(card: CardLabel) -> list[tuple[IndexLabel, IndexLabel]]:
    """Each index that can be read, with the one opposite."""
    pairs = zip(card.indices[:2], card.indices[1::-1], strict=True)
    return [pair for pair in pairs if pair[0].visible > 0.8 and pair[0].height > 10]

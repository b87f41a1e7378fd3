"""For each network: a random batch cut from the scenes, and the loss on it."""

import cmath
import math
import random
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from referee.domain.captures import Image
from referee.vision import patches
from referee.vision.indices import UNIT_HEIGHT
from referee.vision.patches import FINDER_STRIDE, RANK_CLASSES, SUIT_CLASSES, Point

from .photography import SIZE
from .scenes import FaceLabel, IndexLabel, Scene

CROP = 128
CELLS = CROP // FINDER_STRIDE
READABLE = 0.88  # the visible share of an index above which it must be read
HIDDEN = 0.5  # the visible share below which it must not be read
NOTHING = RANK_CLASSES.index("nothing")
NO_SUIT = -100  # ignored by the loss


def _run(network: nn.Module, batch: Image) -> Tensor:
    output: Tensor = network(torch.from_numpy(batch).contiguous(memory_format=torch.channels_last))
    return output


def finder_loss(network: nn.Module, scenes: Sequence[Scene]) -> Tensor:
    crops, targets = [], []
    for scene in random.sample(scenes, 12):
        picture = scene.picture()
        shown = [index.centre for index in scene.indices if index.visible > READABLE]
        for _ in range(2):
            aims = random.choice([shown, shown, shown, shown, scene.backs, []])
            aim = random.choice(aims) if aims else np.random.rand(2) * SIZE
            x, y = np.clip(aim - np.random.uniform(16, CROP - 16, 2), 0, SIZE - CROP).astype(int)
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
    examples: list[tuple[Image, int, int]] = []
    while len(examples) < 128:
        examples += _reader_examples(random.choice(scenes))
    cut, ranks, suits = zip(*examples[:128], strict=True)
    output = _run(network, patches.patch_batch(cut))
    split = len(RANK_CLASSES)
    rank_logits, suit_logits = output[:, :split], output[:, split:]
    rank_loss = functional.cross_entropy(rank_logits, torch.tensor(ranks), label_smoothing=0.01)
    suit_loss = functional.cross_entropy(suit_logits, torch.tensor(suits), label_smoothing=0.01)
    return rank_loss + suit_loss


def _reader_examples(scene: Scene) -> list[tuple[Image, int, int]]:
    picture, examples = scene.picture(), []
    shown = [index for index in scene.indices if index.visible > READABLE and index.height > 10]
    for index in random.sample(shown, min(6, len(shown))):
        suit = NO_SUIT if index.rank == "JK" else SUIT_CLASSES.index(index.suit)
        examples.append((_jittered(picture, index), RANK_CLASSES.index(index.rank), suit))
    if shown:
        for _ in range(2):
            negative = _negative_example(picture, scene.indices, random.choice(shown))
            examples += [] if negative is None else [(negative, NOTHING, NO_SUIT)]
    if scene.backs:
        up, height = _turned((0, 1), random.uniform(0, 7)), random.uniform(10, 45)
        spot = random.choice(scene.backs)
        examples.append((patches.index_patch(picture, spot, up, height), NOTHING, NO_SUIT))
    return examples


def _negative_example(picture: Image, indices: list[IndexLabel], index: IndexLabel) -> Image | None:
    """A negative example: a patch that the finder might offer, and that is no upright index."""
    kind = random.random()
    if kind < 0.2 and index.rank != "JK":
        return _jittered(picture, index, turn=random.choice([np.pi, np.pi, np.pi / 2, -np.pi / 2]))
    if kind < 0.3 and index.rank not in ("A", "8", "Q", "JK"):  # a mirrored 2 must not be a 5
        return _jittered(picture, index)[:, ::-1]
    if kind < 0.45 and (cut := [i for i in indices if 0.1 < i.visible < HIDDEN]):
        return _jittered(picture, random.choice(cut))
    x, y = np.random.normal(index.centre, index.height * 1.6)
    showing = [one for one in indices if one.visible > HIDDEN]
    if any(np.hypot(x - one.centre[0], y - one.centre[1]) < one.height * 0.45 for one in showing):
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
    examples: list[tuple[Image, float, float]] = []
    while len(examples) < 64:
        examples += _cover_examples(random.choice(scenes))
    cut, covered, held = zip(*examples[:64], strict=True)
    output = _run(network, patches.patch_batch(cut))
    target = torch.tensor([covered, held]).T
    errors = functional.binary_cross_entropy_with_logits(output, target, reduction="none")
    return errors[:, 0].mean() + 0.3 * errors[:, 1].mean()


def _cover_examples(scene: Scene) -> list[tuple[Image, float, float]]:
    """Bare cards, and about as many covered ones. Those that show both indices are the hardest."""
    faces = [face for face in scene.faces if _readable_corners(face)]
    bare = [face for face in faces if face.covered == 0]
    covered = [face for face in faces if face.covered > 0.04]
    covered.sort(key=lambda face: face.covered - len(_readable_corners(face)) + random.random())
    picture, examples = scene.picture(), []
    for face in [*bare[-2:], *covered[: random.randint(1, 2)]]:
        shown = _readable_corners(face)
        first, second = random.choice(shown)
        span = math.dist(first.centre, second.centre)
        # A hidden corner is only ever guessed, by the extent network.
        error = 0.015 if len(shown) == 2 and random.random() < 0.8 else 0.06
        upper = np.random.normal(first.centre, 0.015 * span)
        lower = np.random.normal(second.centre, error * span)
        patch = patches.face_patch(picture, tuple(upper), tuple(lower))
        examples.append((patch, float(face.covered > 0), float(face.held)))
    return examples


def extent_loss(network: nn.Module, scenes: Sequence[Scene]) -> Tensor:
    cut: list[Image] = []
    offsets = []
    while len(cut) < 64:
        scene = random.choice(scenes)
        picture = scene.picture()
        bare = [face for face in scene.faces if face.covered < 0.3]
        for index, opposite in (pair for face in bare[-2:] for pair in _readable_corners(face)):
            centre, up, height = _as_detected(index)
            cut.append(patches.surroundings_patch(picture, centre, up, height))
            offset = (complex(*opposite.centre) - complex(*centre)) / (complex(*up) * 1j * height)
            offsets.append((offset.real, offset.imag))
    output = _run(network, patches.patch_batch(cut))
    return functional.smooth_l1_loss(output, torch.tensor(offsets, dtype=torch.float32), beta=0.2)


def _readable_corners(face: FaceLabel) -> list[tuple[IndexLabel, IndexLabel]]:
    """Each index that can be read, with the one opposite."""
    pairs = ((face.upper, face.lower), (face.lower, face.upper))
    return [pair for pair in pairs if pair[0].visible > 0.8 and pair[0].height > 10]

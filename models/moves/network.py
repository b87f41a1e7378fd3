"""The table network, and its training."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.cards.networks import layer
from models.exporting import ANY_SIZE, export
from referee.vision.patches import table_input

from .examples import SIZE, Example

BATCH, CHECKPOINT_STEPS = 16, 1000
LOSS_WEIGHTS = torch.tensor([2.0, 10, 16, 10])[:, None, None]  # peaks cover little of a picture


class TableNetwork(nn.Module):  # type: ignore[misc, unused-ignore]
    """A small U-Net. Its six outputs are the first six labels of an `Example`."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(6, 16, 2), layer(16, 24, 2), layer(24, 24))
        self.middle = nn.Sequential(layer(24, 48, 2), layer(48, 48))
        self.coarse = nn.Sequential(
            layer(48, 64, 2), layer(64, 64), layer(64, 64), nn.Conv2d(64, 48, 1)
        )
        self.middle_again = nn.Sequential(layer(48, 48), nn.Conv2d(48, 24, 1))
        self.outputs = nn.Sequential(layer(24, 24), last := nn.Conv2d(24, 6, 1))
        last.bias = nn.Parameter(torch.tensor([-2.0, -4, -4, -4, 0, 0]))  # most cells are empty

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        middle = self.middle(fine)
        middle = middle + functional.interpolate(self.coarse(middle), scale_factor=2.0)
        fine = fine + functional.interpolate(self.middle_again(middle), scale_factor=2.0)
        outputs: Tensor = self.outputs(fine)
        return outputs


def train(examples: Sequence[Example], steps: int, work: Path) -> None:
    """Carries on from the checkpoint in `work`, if there is one."""
    network, rng = TableNetwork().to(memory_format=torch.channels_last), np.random.default_rng(0)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, steps, pct_start=0.1)
    parts, checkpoint, recent = (network, optimiser, schedule), work / "table.pt", []
    for part, state in zip(
        parts, torch.load(checkpoint) if checkpoint.exists() else (), strict=False
    ):
        part.load_state_dict(state)
    for step in range(schedule.last_epoch + 1, steps + 1):
        batch = [_varied(examples[n], rng) for n in rng.integers(len(examples), size=BATCH)]
        inputs, labels = (torch.from_numpy(np.stack(part)) for part in zip(*batch, strict=True))
        with torch.autocast("cpu", torch.bfloat16):
            outputs = network.train()(inputs.contiguous(memory_format=torch.channels_last))
        losses = _losses(outputs.float(), labels.float())
        optimiser.zero_grad()
        losses.sum().backward()
        optimiser.step()
        schedule.step()
        recent.append(losses.detach().numpy())
        if step % CHECKPOINT_STEPS == 0 or step == steps:
            print(f"table {step}/{steps}: losses {np.mean(recent, axis=0).round(4)}", flush=True)
            recent.clear()
            torch.save([part.state_dict() for part in parts], checkpoint)
            export(network, (6, *SIZE[::-1]), ANY_SIZE, work / "table.onnx")


def _losses(outputs: Tensor, labels: Tensor) -> Tensor:
    """One for each of the four maps, and one for the way to the seat."""
    maps = functional.binary_cross_entropy_with_logits(
        outputs[:, :4], labels[:, :4], reduction="none"
    )
    arms = labels[:, 6] * (0.3 + labels[:, 1].sqrt())  # the way is needed most near the fingertips
    error = (outputs[:, 4:] - labels[:, 4:6]).abs().sum(dim=1)
    way = (error * arms).sum() / arms.sum()
    return torch.cat([(maps * LOSS_WEIGHTS).mean(dim=(0, 2, 3)), 0.6 * way[None]])


def _varied(example: Example, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """An example's input and labels, flipped at random and in another light."""
    gains, gamma = rng.normal(1, 0.09, 3) * rng.uniform(0.6, 1.6), rng.uniform(0.9, 1.45) ** 2
    curve = np.clip(255 * (np.arange(256)[:, None, None] / 255) ** gamma * gains, 0, 255)
    pictures = [
        cv2.LUT(one, curve.astype(np.uint8)) for one in (example.picture, example.background)
    ]
    if rng.random() < 0.3:  # a soft or heavily compressed picture
        pictures = [cv2.GaussianBlur(one, (3, 3), 0) for one in pictures]
    labels = example.labels.copy()
    for axis, chance, way in ((1, 0.5, 4), (0, 0.15, 5)):
        if rng.random() < chance:
            pictures, labels = [cv2.flip(one, axis) for one in pictures], np.flip(labels, axis + 1)
            labels[way] *= -1
    return table_input(*pictures), labels

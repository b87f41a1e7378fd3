"""python -m models.training WORK scenes|finder|reader|cover COUNT"""

import argparse
import pickle
import random
from pathlib import Path

import cv2
import numpy as np
import torch

from models.training.artwork import with_more_courts
from referee.vision.patches import FACE_PATCH, INDEX_PATCH

from . import lessons, networks
from .artwork import load_artwork
from .scenes import draw_scenes

COURSES = {
    "finder": (networks.finder, lessons.finder_loss, (lessons.CROP, lessons.CROP)),
    "reader": (networks.reader, lessons.reader_loss, INDEX_PATCH),
    "cover": (networks.cover, lessons.cover_loss, FACE_PATCH),
}
CHECKPOINT_STEPS = 500


def train(name: str, steps: int, work: Path, refine: bool) -> None:
    """Trains one network, carrying on from its checkpoint if there is one."""
    build, loss_on, size = COURSES[name]
    scenes = [s for f in sorted(work.glob("scenes-*.pickle")) for s in pickle.loads(f.read_bytes())]
    network = build().to(memory_format=torch.channels_last)
    checkpoint = work / f"{name}.checkpoint"
    if refine:
        network.load_state_dict(torch.load(checkpoint)[0])
        checkpoint = work / f"{name}.refined.checkpoint"
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 2e-3 if refine else 4e-3, total_steps=steps, pct_start=0.08
    )
    parts = (network, optimiser, schedule)
    if checkpoint.exists():
        for part, state in zip(parts, torch.load(checkpoint), strict=True):
            part.load_state_dict(state)
    losses = []
    for step in range(schedule.last_epoch + 1, steps + 1):
        loss = loss_on(network, scenes)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % CHECKPOINT_STEPS == 0 or step == steps:
            print(
                f"{name} {step}/{steps}: loss {np.mean(losses[-CHECKPOINT_STEPS:]):.3f}", flush=True
            )
            torch.save([part.state_dict() for part in parts], checkpoint)
            _export(network, size, work / f"{name}.onnx", any_size=name == "finder")


def _export(network: torch.nn.Module, size: tuple[int, int], file: Path, any_size: bool) -> None:
    free = {0: "batch", 2: "height", 3: "width"} if any_size else {0: "batch"}
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 3, size[1], size[0]),),
        file,
        input_names=["input"],
        output_names=["output"],
        dynamic_axes={"input": free},
        opset_version=13,
        dynamo=False,
    )
    network.train()


def main() -> None:
    parser = argparse.ArgumentParser(description="Render scenes, or train one card network.")
    parser.add_argument("work", type=Path, help="folder for artwork, scenes and checkpoints")
    parser.add_argument("stage", choices=["scenes", *COURSES])
    parser.add_argument("count", type=int, help="scenes to render, or steps to train")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--refine", action="store_true", help="second pass: more varied courts")
    arguments = parser.parse_args()
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(arguments.seed)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    if arguments.stage == "scenes":
        art = load_artwork(arguments.work)
        scenes = draw_scenes(with_more_courts(art) if arguments.refine else art, arguments.count)
        (arguments.work / f"scenes-{arguments.seed}.pickle").write_bytes(pickle.dumps(scenes))
    else:
        train(arguments.stage, arguments.count, arguments.work, arguments.refine)


main()

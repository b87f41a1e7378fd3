"""python -m models.cards WORK scenes|finder|reader|face|cover|extent|score [COUNT]"""

import argparse
import pickle
import random
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
import torch

from models.exporting import ANY_BATCH, ANY_SIZE, export
from referee.vision.patches import COVER_PATCH, FACE_PATCH, INDEX_PATCH, SURROUNDINGS_PATCH
from referee.vision.reader import CardReader

from . import losses, networks
from .artwork import load_artwork
from .scenes import Scene, draw_scenes

NETWORKS = {
    "finder": (networks.finder, losses.finder_loss, (losses.CROP, losses.CROP)),
    "reader": (networks.reader, losses.reader_loss, INDEX_PATCH),
    "face": (networks.face, losses.face_loss, FACE_PATCH),
    "cover": (networks.cover, losses.cover_loss, COVER_PATCH),
    "extent": (networks.extent, losses.extent_loss, SURROUNDINGS_PATCH),
}
CHECKPOINT_STEPS = 500
VALIDATION_SEED = 0  # its scenes are never trained on
VALIDATION_BATCHES = 20


def load_scenes(work: Path, validation: bool) -> list[Scene]:
    files = sorted(work.glob("scenes-*.pickle"))
    chosen = [f for f in files if (f.stem == f"scenes-{VALIDATION_SEED}") == validation]
    return [scene for file in chosen for scene in pickle.loads(file.read_bytes())]


def train(name: str, steps: int, work: Path, start: Path | None) -> None:
    """Trains one network, carrying on from its checkpoint if there is one."""
    build, loss_on, size = NETWORKS[name]
    scenes, held_out = load_scenes(work, validation=False), load_scenes(work, validation=True)
    network = build().to(memory_format=torch.channels_last)
    if start:
        networks.start_from(network, start / f"{name}.onnx", lambda: loss_on(network, scenes))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 1.5e-3 if start else 4e-3, total_steps=steps, pct_start=0.08
    )
    parts, checkpoint = (network, optimiser, schedule), work / f"{name}.checkpoint"
    if checkpoint.exists():
        for part, state in zip(parts, torch.load(checkpoint), strict=True):
            part.load_state_dict(state)
    recent = []
    for step in range(schedule.last_epoch + 1, steps + 1):
        loss = loss_on(network.train(), scenes)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        recent.append(loss.item())
        if step % CHECKPOINT_STEPS == 0 or step == steps:
            with torch.no_grad():
                unseen = [loss_on(network.eval(), held_out) for _ in range(VALIDATION_BATCHES)]
            figures = f"loss {np.mean(recent):.3f}, on the validation scenes {np.mean(unseen):.3f}"
            print(f"{name} {step}/{steps}: {figures}", flush=True)
            recent.clear()
            torch.save([part.state_dict() for part in parts], checkpoint)
            free_axes = ANY_BATCH | ANY_SIZE if name == "finder" else ANY_BATCH
            export(network, (3, *size[::-1]), free_axes, work / f"{name}.onnx")


def score(work: Path) -> None:
    """How often the networks in `work`, together, name the top card of a validation pile."""
    reader, tally = CardReader(weights=work), Counter[str]()
    for scene in load_scenes(work, validation=True):
        top = reader.read(scene.picture()).top
        tally["unsure" if not top else "right" if str(top.card) == scene.top else "wrong"] += 1
    shares = ", ".join(f"{kind} {count / tally.total():.1%}" for kind, count in tally.items())
    print(f"top cards of {tally.total()} validation scenes: {shares}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Render scenes, or train or score the networks.")
    parser.add_argument("work", type=Path, help="folder for artwork, scenes and checkpoints")
    parser.add_argument("stage", choices=["scenes", *NETWORKS, "score"])
    parser.add_argument("count", type=int, nargs="?", help="scenes to render, or steps to train")
    parser.add_argument("--seed", type=int, default=1, help="0 makes the validation scenes")
    parser.add_argument("--start", type=Path, help="a folder of exported networks to refine")
    arguments = parser.parse_args()
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(arguments.seed)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    if arguments.stage == "score":
        score(arguments.work)
    elif not arguments.count:
        parser.error("give a count")
    elif arguments.stage == "scenes":
        scenes = draw_scenes(load_artwork(arguments.work), arguments.count)
        (arguments.work / f"scenes-{arguments.seed}.pickle").write_bytes(pickle.dumps(scenes))
    else:
        train(arguments.stage, arguments.count, arguments.work, arguments.start)


if __name__ == "__main__":
    main()

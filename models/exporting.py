"""Saves a trained network as `referee.vision.networks` reads it."""

from collections.abc import Mapping
from pathlib import Path

import torch

ANY_BATCH, ANY_SIZE = {0: "batch"}, {2: "height", 3: "width"}


def export(
    network: torch.nn.Module, shape: tuple[int, ...], free_axes: Mapping[int, str], file: Path
) -> None:
    """`shape` is that of one input: its planes, height and width."""
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, *shape),),
        file,
        input_names=["input"],
        output_names=["output"],
        dynamic_axes={"input": free_axes},
        opset_version=13,
        dynamo=False,
    )

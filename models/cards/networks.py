"""The small convolutional networks, in operations that every `cv2.dnn` runs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from referee.vision.patches import RANK_CLASSES, SIGN_CLASSES, SUIT_CLASSES


def layer(inputs: int, outputs: int, stride: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def finder() -> nn.Module:
    """Per cell of 8 px: is an index centred here, its offset, up direction and log height."""
    return nn.Sequential(
        layer(3, 16, 2),
        layer(16, 32, 2),
        layer(32, 32),
        layer(32, 48, 2),
        layer(48, 48),
        layer(48, 48),
        layer(48, 48),
        nn.Conv2d(48, 6, 1),
    )


def reader() -> nn.Module:
    """The sign and suit of an upright index."""
    return nn.Sequential(
        layer(3, 16),
        layer(16, 32, 2),
        layer(32, 32),
        layer(32, 64, 2),
        layer(64, 64),
        layer(64, 64, 2),
        nn.Flatten(),
        nn.Dropout(0.1),
        nn.Linear(64 * 4 * 6, 128),
        nn.ReLU(),
        nn.Linear(128, len(SIGN_CLASSES) + len(SUIT_CLASSES)),
    )


def face() -> nn.Module:
    """The rank and suit of a card, from its pips or picture."""
    return nn.Sequential(
        layer(3, 24, 2),
        layer(24, 32, 2),
        layer(32, 32),
        layer(32, 48, 2),
        layer(48, 48),
        layer(48, 64, 2),
        layer(64, 64),
        nn.Flatten(),
        nn.Dropout(0.1),
        nn.Linear(64 * 4 * 6, 96),
        nn.ReLU(),
        nn.Linear(96, len(RANK_CLASSES) + len(SUIT_CLASSES)),
    )


def cover() -> nn.Module:
    """Whether this card is covered, whether it is held, and the uppermost card's outline."""
    return nn.Sequential(
        layer(3, 16, 2),
        layer(16, 32),
        layer(32, 32, 2),
        layer(32, 48),
        layer(48, 48, 2),
        layer(48, 48, 2),
        nn.Flatten(),
        nn.Linear(48 * 5 * 6, 128),
        nn.ReLU(),
        nn.Linear(128, 8),
    )


def extent() -> nn.Module:
    """From one index, how far across and down its card's opposite index is, in index heights."""
    return nn.Sequential(
        layer(3, 16, 2),
        layer(16, 32, 2),
        layer(32, 32),
        layer(32, 48, 2),
        layer(48, 48),
        layer(48, 48, 2),
        nn.Flatten(),
        nn.Linear(48 * 4 * 5, 64),
        nn.ReLU(),
        nn.Linear(64, 2),
    )


def start_from(network: nn.Module, file: Path, warm_up: Callable[[], object]) -> None:
    """Takes the weights of an exported network, for every layer whose shape is the same.

    Export folds each batch norm into its convolution. `warm_up` runs one batch, so that the norms
    can be set to pass their input through as the folded layers did.
    """
    graph = onnx.load(file).graph
    stored = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}
    exported = [node for node in graph.node if node.op_type in ("Conv", "Gemm")]
    layers = [one for one in network.modules() if isinstance(one, nn.Conv2d | nn.Linear)]
    norms = (one for one in network.modules() if isinstance(one, nn.BatchNorm2d))
    hooks = []
    for layer, node in zip(layers, exported, strict=True):
        weight, bias = (torch.tensor(stored[name]) for name in node.input[1:])
        if weight.shape != layer.weight.shape:
            break
        layer.weight.data.copy_(weight)
        if layer.bias is None:
            hooks.append(next(norms).register_forward_pre_hook(partial(_pass_through, bias)))
        else:
            layer.bias.data.copy_(bias)
    warm_up()
    for hook in hooks:
        hook.remove()


def _pass_through(bias: Tensor, norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
    spread, mean = torch.std_mean(inputs[0].detach(), dim=(0, 2, 3))
    norm.weight.data.copy_(spread)
    norm.bias.data.copy_(mean + bias)

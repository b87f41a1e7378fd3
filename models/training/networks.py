"""The three small convolutional networks, in operations that every `cv2.dnn` runs."""

from torch import nn

from referee.vision.patches import RANK_CLASSES, SUIT_CLASSES


def _layer(inputs: int, outputs: int, stride: int = 1, dilation: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def finder() -> nn.Module:
    """Per cell of 8 px: is an index centred here, its offset, up direction and log height."""
    return nn.Sequential(
        _layer(3, 16, 2),
        _layer(16, 32, 2),
        _layer(32, 32),
        _layer(32, 48, 2),
        _layer(48, 48),
        _layer(48, 48),
        _layer(48, 48),
        nn.Conv2d(48, 6, 1),
    )


def reader() -> nn.Module:
    """The rank and suit of an upright index."""
    return nn.Sequential(
        _layer(3, 16),
        _layer(16, 32, 2),
        _layer(32, 32),
        _layer(32, 64, 2),
        _layer(64, 64),
        _layer(64, 64, 2),
        nn.Flatten(),
        nn.Dropout(0.1),
        nn.Linear(64 * 4 * 6, 128),
        nn.ReLU(),
        nn.Linear(128, len(RANK_CLASSES) + len(SUIT_CLASSES)),
    )


def cover() -> nn.Module:
    """Whether another card lies on this one."""
    return nn.Sequential(
        _layer(3, 16, 2),
        _layer(16, 32),
        _layer(32, 32, 2),
        _layer(32, 48),
        _layer(48, 48, 2),
        _layer(48, 48, 2),
        nn.Flatten(),
        nn.Linear(48 * 4 * 5, 48),
        nn.ReLU(),
        nn.Linear(48, 1),
    )

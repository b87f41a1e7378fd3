"""Following a card or an arm, in pictures drawn for the purpose."""

import cv2
import numpy as np
import pytest

from referee.vision.frame_history import FrameHistory
from referee.vision.paths import arm, follow


@pytest.mark.parametrize("rate", [15, 7.5])
def test_a_quick_card_is_followed_though_dim_light_has_slowed_the_webcam(rate):
    bare, width, speed = np.full((180, 320, 3), 60, np.uint8), 25, 650  # pixels a second

    def with_the_card(at):
        left = 60 + round(speed * at)
        return at, cv2.rectangle(bare.copy(), (left - 12, 75, 25, 30), (255, 255, 255), -1)

    frames = [with_the_card(number / rate) for number in range(4)]
    path = follow(frames, bare, 60 + 90j, width, lambda picture: np.float32(picture[..., 0] / 255))
    assert path[0].place == pytest.approx(60 + speed / rate + 90j, abs=8)


def test_an_arm_of_the_tables_own_hue_still_shows_whose_card_it_was():
    history, bare = FrameHistory(), np.full((180, 320, 3), (50, 90, 140), np.uint8)
    with_an_arm = bare.copy()
    with_an_arm[90:, 150:170] = (26, 54, 92)
    for frame in range(45):
        history.add(with_an_arm if frame > 38 else bare, frame / 15)
    [point] = arm(history, 160 + 90j, 2.5, card_width=25)
    assert point.place == pytest.approx(160 + 150j, abs=5)

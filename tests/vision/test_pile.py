"""What the pile makes of a card at rest."""

import numpy as np
import pytest

from referee.vision.indices import CARDS, Detection, Index
from referee.vision.pile import Pile, PileChange
from referee.vision.reader import Face


@pytest.mark.parametrize(("confidence", "no_move"), [(0.99, 0.04), (0.87, 0.13)])
def test_a_lone_index_that_reads_badly_may_be_no_new_card(confidence, no_move):
    odds = np.zeros(len(CARDS))
    odds[0] = confidence
    face = Face((Index(Detection((40, 30), (0, -1), 20), odds),), odds, opposite=(80, 100))
    assert Pile().meaning_of(face, np.zeros((130, 120))) == (PileChange.LAID, no_move)

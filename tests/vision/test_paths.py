"""Tracing a card back to where it came from."""

from types import SimpleNamespace

from referee.vision.paths import trace_back
from referee.vision.table_view import Peak

RESTING_HAND = Peak(-20 - 25j, 0.45)  # which the table network takes for a card


def views_of(*frames):
    return [
        SimpleNamespace(at=place / 15, card_width=10, loose_cards=peaks, stocks=[])
        for place, peaks in enumerate(frames)
    ]


def test_a_card_never_came_from_something_that_stood_still():
    assert trace_back(views_of(*[[RESTING_HAND]] * 6, [], [], [], []), 0j, 0.53).steps == ()


def test_a_faint_card_that_moves_is_followed_though_something_plainer_stands_still():
    tossed = [[Peak(complex(x), 0.3)] for x in (26, 19, 12, 5)]
    path = trace_back(views_of(*[[RESTING_HAND]] * 6, *tossed), 0j, 0.53)
    assert path.heading(0j) == 90

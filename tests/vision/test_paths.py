"""Tracing a card back to where it came from."""

from referee.vision.paths import trace_back
from referee.vision.table_view import Peak, TableView

FAR = Peak(-20 - 25j, 0.45)  # which the table network takes for a card


class View(TableView):
    def __init__(self, at, loose_cards, hands):
        self.at, self.card_width = at, 10
        self.loose_cards, self.hands, self.stocks = loose_cards, hands, []


def views_of(*frames, hands=()):
    return [View(place / 15, peaks, hands) for place, peaks in enumerate(frames)]


def test_a_card_never_came_from_a_hand_that_rested_all_along():
    views = views_of(*[[FAR]] * 6, [], [], [], [], hands=[FAR])
    assert trace_back(views, 0j, 0.53).steps == ()


def test_a_faint_card_that_moves_is_followed_though_a_resting_hand_is_plainer():
    tossed = [[Peak(complex(x), 0.3)] for x in (26, 19, 12, 5)]
    path = trace_back(views_of(*[[FAR]] * 6, *tossed, hands=[FAR]), 0j, 0.53)
    assert path.heading(0j) == 90


def test_a_card_that_is_held_still_and_then_tossed_unseen_came_from_where_it_was_held():
    views = views_of([], [], [], [FAR], [FAR], [FAR], [], [], [], [])
    views[5].hands = [FAR]
    assert {step.card for step in trace_back(views, 0j, 0.53).steps} == {FAR}

"""How likely a right card was to be luck."""

import pytest

from referee.bots.ignorance import Ignorance
from referee.domain.cards import parse_card
from referee.domain.events import Flip
from referee.engine.round import Round
from referee.engine.setup import Setup
from referee.rules.loader import load_ruleset


@pytest.mark.parametrize(
    ("hand", "luck"),
    [
        ("6S 9S JS KS", 1 / 4),
        ("6S 9S JS KS 2H 5D", 1 / 4),  # cards that match are no gamble
        ("6S 4D 9S JS KS", 2 / 5),
        ("6S 4D", 1 / 2),  # any card would do, but they had to dare
        ("6S 9S JS KS 9D JD KD 9C JC KC 2C 3C", 1 / 10),
        ("", 1 / 10),  # at a real table, nobody sees the hand
    ],
)
def test_a_card_that_only_the_rule_allows_may_be_a_lucky_pick(hand, luck):
    """In this tradition, a card one rank up or down matches too."""
    game = Round(load_ruleset("polar-bears"), Setup(("Ann", "Ben", "Cy"), first="Ann"))
    game.apply(Flip(0, parse_card("5H")))
    signs = Ignorance(game).signs("Ann", parse_card("6S"), [*map(parse_card, hand.split())] or None)
    assert {sign.rule: sign.luck for sign in signs}["match-neighbours"] == pytest.approx(luck)

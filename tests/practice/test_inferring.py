"""The simulated learner, on whom the figures for the curriculum rest."""

from referee.domain.cards import parse_card
from referee.practice.screen import Happening
from simulator.inferring.induction import Evidence, Occasions
from simulator.inferring.memory import Memory


def test_a_suit_said_with_a_refused_card_is_not_called():
    memory = Memory("Pat", ["Ada", "Pat"])
    memory.begin_round()
    seen = [
        Happening(0, "flip", "", "", parse_card("5H")),
        Happening(1, "play", "Ada", "", parse_card("JH")),
        Happening(1, "say", "Ada", "", words="spades"),
        Happening(3, "play", "Pat", "", parse_card("JD")),
        Happening(3, "penalty", "Pat", "Pat: bad card. One card. Take it back."),
        Happening(3, "back", "", ""),
        Happening(3, "say", "Pat", "", words="hearts"),
    ]
    memory.see(seen, {"Ada": 4, "Pat": 5})
    assert memory.matches(parse_card("2S")) and not memory.matches(parse_card("2H"))


def test_two_exceptions_are_found_behind_a_better_single_one():
    """Nothing may follow a seven but a seven or a jack, and most of those changed the suit."""
    occasions, barred, allowed = Occasions(), 0, 0
    for rank in "7J" * 4:
        allowed |= occasions.add(("after 7", f"rank {rank}", "new suit"))
    for rank in "7J":
        allowed |= occasions.add(("after 7", f"rank {rank}"))
    for rank in "2345689":
        barred |= occasions.add(("after 7", f"rank {rank}"))

    def seems_barred(*facts):
        return occasions.predicts("barred", Evidence(barred, allowed), ("after 7", *facts))

    assert seems_barred("rank K")
    assert not seems_barred("rank 7") and not seems_barred("rank J")

import pytest

from referee.errors import RefereeError
from referee.rules.explaining import explain
from referee.rules.sentences import parse_sentence

KING = "card.rank == 'king'"


@pytest.mark.parametrize(
    ("sentence", "rule"),
    [
        (
            "when a king is played, say long live the king",
            {"when": KING, "say": "long live the king"},
        ),
        ("Say “draw two or else” when you play a King.", {"when": KING, "say": "draw two or else"}),
        ("eights skip", {"when": "card.rank == 'eight'", "skip": 1}),
        ("8s reverse", {"when": "card.rank == 'eight'", "reverse": True}),
        (
            "hearts on a club: knock twice",
            {"when": "card.suit == 'hearts' and beneath.suit == 'clubs'", "knock": 2},
        ),
        ("on a king the next player draws two", {"when": KING, "draw": 2}),
        (
            "you can't play a king on a queen",
            {"when": f"{KING} and beneath.rank == 'queen'", "refuse": True},
        ),
        (
            "say last card when you have one card",
            {"on": "play-done", "when": "hand == 1", "say": "last card"},
        ),
        ("on a king everyone draws a card", {"when": KING, "who": "everyone", "gift": 1}),
        ("kings are wild", {"when": KING, "wild": True, "call-suit": "player"}),
        ("on a king everyone says all rise", {"when": KING, "who": "everyone", "say": "all rise"}),
        ("kings skip and reverse", {"when": KING, "skip": 1, "reverse": True}),
        ("when you draw, say oh well", {"on": "draw", "say": "oh well"}),
        (
            "with two cards left say nearly",
            {"on": "play-done", "when": "hand == 2", "say": "nearly"},
        ),
        (
            "the third red card in a row: slap",
            {"when": "streak(card.colour == 'red') >= 3", "slap": 1},
        ),
        ("no kings on queens", {"when": f"{KING} and beneath.rank == 'queen'", "refuse": True}),
        ("on a king, say its suit", {"when": KING, "say": "{card.suit}"}),
    ],
)
def test_a_sentence_becomes_its_rule(sentence, rule):
    assert parse_sentence(sentence).as_data() == {"about": sentence, **rule}


@pytest.mark.parametrize(
    "sentence",
    [
        "",
        "kings",
        "eights skip on tuesdays",
        "eights do not skip",
        "when a king is played, say hello unless it is red",
        "when a king is played, stand on one leg",
        "two kings reverse",
        "on a red seven or eight, knock",
        "when the suit changes, say the new suit",
        "on a seven, say have a nice day to the next player",
        "on a king, say hail the chief and salute",
        "on a six, say what you played",
        "on a ten, say a fruit",
        "on a five, say high five before playing it",
        "on an ace, say ace loudly",
        "on a queen, say god save the queen in a british accent",
        "on a king say the name of the player to your left",
    ],
)
def test_what_is_not_wholly_understood_is_refused(sentence):
    with pytest.raises(RefereeError, match="Try it like"):
        parse_sentence(sentence)


def test_it_is_read_back_in_words():
    rule = parse_sentence("a red even card on an ace: knock twice")
    assert explain(rule) == (
        "When a card is played and it is red and it is even and the one beneath is an ace: "
        "the player must give two knocks."
    )

"""Challenges to a player's call, and disputes with the referee."""

import pytest

from referee.console.timeline_views import disputes
from referee.game.evening import totals
from referee.transcript.archive import Archive


@pytest.mark.parametrize(
    ("lines", "verdict", "left"),
    [
        (
            "Ann plays 9C; Cy says wrong card",
            "Good call. Ann: wrong card. Ann played the nine of clubs on the five of hearts.",
            [("Ann", "match")],
        ),
        (
            "Ann plays 6H; Cy says wrong card; Ann draws",
            "Bad call. Ann played the six of hearts on the five of hearts.",
            [],
        ),
        (
            "Ann plays 5S; Ann says five of spades; Cy says failure to name your spade; Ann draws",
            "Bad call. Ann played the five of spades on the five of hearts. "
            "I heard “five of spades”.",
            [],
        ),
        (
            "Ann plays 9C; Ben plays 2C; Cy says Ann, wrong card; Ann draws",
            "That was a foul, but play had moved on. "
            "Ann played the nine of clubs on the five of hearts.",
            [],
        ),
        ("Cy says Ben, penalty for smirking; Ben draws", "I could not tell.", [("Ben", "")]),
    ],
)
@pytest.mark.parametrize("challenge", ["bad call", "Ann says that's a bad call!"])
def test_a_challenge_gets_its_verdict(keyboard, lines, verdict, left, challenge):
    game = keyboard(players_call=True)(f"{lines}; {challenge}")
    assert (game.aloud[0], game.penalties) == (verdict, left)


def test_where_the_tradition_says_so_the_card_goes_back_to_the_caller(keyboard):
    lines = "Ann plays 6H; Cy says Ann, wrong card; Ann draws; bad call"
    game = keyboard("evansville", players_call=True)(lines)
    assert game.penalties == [("Cy", "bad-call")]
    assert game.aloud[1] == "Ann: penalty withdrawn. Put the card back."
    assert game("bad call").penalties == [("Cy", "bad-call")]
    assert game("undo").penalties == [("Ann", "")]


def test_no_call_is_bad_that_may_be_for_a_rule_that_only_players_know(keyboard):
    game = keyboard(players_call=True)("add anyway called rule: bow on a six; new round; flip 5H")
    game("Ben plays 6H; Cy says failure to say your majesty; Ben draws; bad call")
    assert game.aloud[-1].endswith("the table decides.") and game.penalties == [("Ben", "")]


def test_bad_call_still_overrules_the_referee_but_only_if_it_is_addressed(keyboard):
    game = keyboard("baltimore")("Ann plays 9C; Cy says wrong card; Ann says bad call")
    assert game.penalties == [("Ann", "match")]
    assert game("Ann says referee, bad call").penalties == []
    assert game.aloud[-1] == "Ann: penalty withdrawn."


@pytest.mark.parametrize(
    "lines",
    [
        "Ben plays 9H; Cy says Ben, you can't play that",
        "Ben plays 9H; Cy says Ben, wrong card",
        "Ann plays 9C; Cy says hang on Ben, Ann played a wrong card",
        "Ann plays 5S; Cy says failure to say five of spades; Ann says five of spades; Ann draws",
        "Ann plays 6H; Ben says Ann, wrong card; penalty on Dee for sulking",
    ],
)
def test_a_caller_who_had_a_point_never_pays(keyboard, lines):
    game = keyboard("evansville", players_call=True)(f"{lines}; bad call")
    assert "bad-call" not in dict(game.penalties).values() and "Bad call" not in str(game.aloud)


def test_bad_call_overrules_the_referee_again_after_a_verdict(keyboard):
    lines = "Ann plays 6H; Ben says Ann, wrong card; bad call; Ben plays 9C; bad call"
    assert keyboard("baltimore")(lines).penalties == []


@pytest.mark.parametrize(
    ("answer", "result"), [("uphold", "stands"), ("grant dispute", "withdrawn")]
)
def test_a_dispute_outlasts_its_round_until_the_host_ends_it(keyboard, answer, result):
    game = keyboard("baltimore")("Ann plays 9C")
    game.tap("dispute", player="Ann", rulings=[1])
    game("end; new round; flip 5H; new round; new round; flip 5H")
    assert game.aloud.count("Ann disputed a penalty. Host, does it stand?") == 1
    assert [one["outcome"] for one in disputes(game.session.evening, is_host=True)] == ["open"]
    game.tap(answer, rulings=[1], number=1)
    assert game.aloud[-1].startswith("Ann: the penalty in round 1 ") and result in game.aloud[-1]
    game.stored.close()
    for evening in (game.session.evening, Archive(game.stored.folder).evening):
        assert not evening.rounds[0].open_disputes
        assert sum(row.penalties for row in totals(evening.rounds)) == (result == "stands")

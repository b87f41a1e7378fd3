"""Doubt about choices, remembered values and phrases that were not due."""

import pytest

from referee.domain.cards import parse_card
from referee.domain.observations import Landed
from referee.rules.sentences import parse_sentence
from referee.rules.writing import append_rule

UNDUE = ["undue-phrases"]


@pytest.fixture
def with_rule(table, tmp_path):
    def start(sentence, **how):
        append_rule(tmp_path / "ours.toml", "house", parse_sentence(sentence), "core")
        return table(rules=tmp_path / "ours.toml", **how)

    return start


def test_the_player_who_was_named_is_skipped(with_rule):
    game = with_rule("on a king pick a player to miss a turn").play("Ann", "KH").say("cy")
    game.play("Ben", "2H").play("Dee", "3H").play("Ann", "4H").wait(5)
    assert game.penalties == []
    assert game.calls_a_wrong_card("Ben")


@pytest.mark.parametrize("heard", [("dee", {}), ("some thing", {"margin": 6})])
def test_a_misheard_name_costs_nobody_a_card(with_rule, heard):
    game = with_rule("on a king pick a player to miss a turn").play("Ann", "KH")
    game.say(heard[0], **heard[1]).wait(2).play("Cy", "2H").play("Dee", "3H").play("Ann", "4H")
    assert game.wait(5).penalties == []


def test_a_misheard_rank_may_still_be_wild(with_rule):
    game = with_rule("on an ace pick a rank, and that rank is wild").play("Ann", "AH").say("five")
    assert game.play("Ben", "9C").wait(5).penalties == []


def test_a_choice_that_was_never_made_is_called(with_rule):
    game = with_rule("on an ace pick a rank").play("Ann", "AH").wait(5)
    assert game.said == ["Ann: failure to say a rank. One card."]


def test_any_sound_of_a_voice_may_be_the_something_that_was_due(with_rule):
    rule = "on a 4 say something"
    assert with_rule(rule).play("Ann", "4H").wait(5).penalties == [("Ann", "house")]
    assert with_rule(rule).play("Ann", "4H").say("hm", margin=5).wait(5).penalties == []


def test_a_count_is_not_enforced_after_a_card_that_was_not_read(with_rule):
    game = with_rule("count the spades").play("Ann", "5S").say("one")
    assert game.play("Ben", "6S").wait(5).penalties == [("Ben", "house")]
    game = with_rule("count the spades").play("Ann", "5S").say("one")
    game.sense(Landed(0, ({},), parse_card("5S"), seats={"Ben": 1}))
    game.play("Cy", "6S").say("three").play("Dee", "7S").say("four")
    assert game.wait(5).penalties == []


def test_a_phrase_recited_with_a_plain_card_is_called(with_rule):
    game = with_rule("on a king say long live the king", options=UNDUE)
    game.play("Ann", "6H").say("long live the king").wait(3)
    assert game.said == ["Whoever said that: unnecessary call. One card."]


@pytest.mark.parametrize("doubt", ["no card", "an unsure card", "a faint voice"])
def test_a_phrase_that_may_have_been_due_is_not(with_rule, doubt):
    game = with_rule("on a king say long live the king", options=UNDUE).wait(6)
    if doubt != "no card":
        game.play("Ann", "6H", sure=doubt != "an unsure card")
    game.say("long live the king", margin=6 if doubt == "a faint voice" else 30)
    assert game.wait(5).penalties == []

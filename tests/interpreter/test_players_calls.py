"""A player's call at a real table: as evidence, with its card, and under challenge."""

from dataclasses import replace

import pytest

from referee.domain.observations import Reached, Reading
from referee.domain.words import to_words
from referee.game.announcements import Announcement
from simulator.ideal_sensors import hearing


def aloud(game):
    return [one.as_said for one in game.entries if isinstance(one, Announcement) and one.aloud]


def test_a_call_wins_nothing_and_is_not_repeated(table):
    game = table(hand=1).play("Ann", "6H").say("failure to say mao", after=2).wait(3)
    assert (game.penalties, game.round.winners) == ([("Ann", "say-mao")], [])
    assert aloud(game) == ["Ann: one card."]
    assert game.say("thank you").draw("Ann").wait(7).penalties == [("Ann", "say-mao")]


def test_a_call_is_no_reason_to_penalise_a_phrase_that_was_said(table):
    game = table().play("Ann", "5S").say("five of spades").say("failure to say five of spades", 1.5)
    assert game.wait(4).penalties == []


@pytest.mark.parametrize(
    "words", ["hear a mao", "for got the mao", "fell ya to same mao", "have that ben mao"]
)
def test_what_may_be_a_call_neither_meets_the_duty_nor_tells_against_it(table, words):
    game = table(hand=1).play("Ann", "6H").say(words, after=1.2).wait(3)
    assert game.penalties == [] and "mao" not in str(game.round.history)


@pytest.mark.parametrize("words", ["whats to come mao have another", "mao is what you wanted"])
def test_a_misheard_call_leaves_its_phrase_suspected(table, words):
    game = table(hand=1).play("Ann", "6H").say(words, after=1.2).wait(3)
    assert (game.penalties, [one[:2] for one in game.suspicions]) == ([], [("Ann", "say-mao")])


def test_a_padded_phrase_that_comes_with_its_card_is_the_players_own(table):
    game = table(hand=1).play("Ann", "6H").say("have that ben mao", after=0.3).wait(5)
    assert game.round.winners == ["Ann"] and "ben mao" in str(game.round.history)


def test_a_call_makes_a_likely_foul_sure_but_never_an_unlikely_one(table):
    def played(sureness):
        game = table().play("Ann", "9H").play("Ben", "2H")
        return game.play("Dee", "3H", seats={"Dee": sureness, "Cy": 1 - sureness}, after=1.5)

    assert played(0.999).penalties == []
    assert played(0.999).say("playing out of turn", after=1).penalties == [("Dee", "turn-order")]
    assert played(0.9).say("playing out of turn", after=1).wait(2).penalties == []


def test_the_tables_own_penalty_is_booked_in_its_words_and_moves_no_turn(table):
    game = table().play("Ann", "9H").say("penalty for being smug")
    game.draw("Ben").play("Ben", "2H").play("Cy", "3H")
    assert [(one.player, one.reason) for one in game.round.penalties] == [
        ("Ben", "“penalty for being smug”")
    ]
    assert (game.suspicions, aloud(game)) == ([], [])
    assert game.round.player("Ben").holding == (7, 0)


@pytest.mark.parametrize(("sureness", "booked"), [(0.96, "?"), (0.9999, "Cy")])
def test_the_tables_own_penalty_has_a_name_only_if_that_is_certain(table, sureness, booked):
    game = table().play("Ann", "9H").say("penalty for being smug")
    game.sense(Reached(0, seats={"Cy": sureness, "Dee": 1 - sureness})).play("Ben", "2H").wait(2)
    assert game.penalties == [(booked, "called")]


def test_a_doubtful_reach_is_not_booked_before_the_tables_card_comes(table):
    game = table().play("Ann", "9H").say("penalty for being smug")
    game.draw("Cy", no_move=0.08).draw("Dee").play("Ben", "2H").wait(2)
    assert game.penalties in ([("Dee", "called")], [("?", "called")])


def test_telling_a_player_to_draw_is_no_penalty(table):
    game = table().play("Ann", "6H").say("ben draw a card").draw("Ben").say("pass")
    assert game.play("Cy", "7H").penalties == []


@pytest.mark.parametrize("quiet", [False, True])
def test_a_prompt_call_and_its_card_are_one_penalty(table, quiet):
    game = table(rules="baltimore", options=["name-spades"], quiet=quiet).play("Ann", "5S")
    game.say("ann failure to say five of spades", after=1).draw("Ann").play("Ben", "5D").wait(6)
    assert [player for player, _ in game.penalties] == ["Ann"]
    assert game.round.player("Ann").holding == (7, 0)


@pytest.mark.parametrize("quiet", [False, True])
def test_a_spoken_penalty_for_a_real_foul_is_not_given_twice(table, quiet):
    game = table(rules="baltimore", quiet=quiet).play("Ann", "9C")
    game.say("referee penalty on ann for wrong card").take_back().draw("Ann").wait(3)
    assert game.penalties == [("Ann", "match")]


@pytest.mark.parametrize(
    "words",
    [
        "oops forgot to say five of spades",
        "wrong card five of spades",
        "no five of spades",
        "in case you didnt hear five of spades",
        "you didnt hear me five of spades",
        "have to say five of spades for you",
        "dee you forgot to say last card five of spades",
    ],
)
def test_a_call_that_may_be_the_players_own_phrase_brings_no_penalty(table, words):
    assert table().play("Ann", "5S").say(words, after=2).wait(4).penalties == []


def test_a_spoken_penalty_for_anything_takes_its_reason_from_the_open_decoding(table):
    heard = hearing(0, "referee penalty on then for being smug")
    grammar = (Reading(to_words("referee penalty on ben for peeking"), 9.0),)
    game = table().sense(replace(heard, decoyed=grammar, until=4))
    assert game.said == ["Ben: being smug. One card."]


def test_where_the_players_call_an_escaped_card_stands_and_brings_no_chain(table):
    game = table(quiet=True).play("Ann", "9C").play("Ben", "2C").play("Cy", "3C").play("Dee", "6C")
    assert [(foul.player, foul.rule) for foul in game.round.uncalled] == [("Ann", "match")]
    assert (len(game.suspicions), game.penalties, game.round.turn) == (1, [], "Ann")
    assert game.round.player("Ann").holding == (6, 0)


def test_a_right_call_is_booked_in_silence_and_upheld_when_challenged(table):
    game = table(quiet=True).play("Ann", "9C").say("wrong card", after=1)
    assert (game.penalties, aloud(game)) == ([("Ann", "match")], [])
    assert aloud(game.say("bad call", after=2))[0].startswith("Good call. Ann: wrong card.")


@pytest.mark.parametrize(
    ("sure", "verdict", "left"),
    [(True, "Bad call.", [("?", "bad-call")]), (False, "I could not tell.", [("Ann", "called")])],
)
def test_a_call_is_bad_only_if_the_card_was_plainly_read(table, sure, verdict, left):
    game = table(rules="baltimore", options=["bad-call"], quiet=True).play("Ann", "6H", sure=sure)
    game.say("ann wrong card", after=1).draw("Ann").say("referee bad call", after=2)
    assert aloud(game)[0].startswith(verdict) and game.penalties == left
    assert ("Ann: penalty withdrawn. Put the card back." in aloud(game)) == sure


@pytest.mark.parametrize(
    ("said", "verdict"),
    [
        (["five of spades", "failure to say five of spades"], "Bad call."),
        (["failure to say five of spades", "five of spades"], "I could not tell."),
    ],
)
def test_a_call_of_a_phrase_is_bad_only_if_that_was_heard_before_it(table, said, verdict):
    game = table(quiet=True).play("Ann", "5S").say(said[0], after=0.2).say(said[1], after=2)
    assert aloud(game.say("bad call", after=3))[0].startswith(verdict)


def test_a_dealers_opening_speech_is_not_talking_however_long(table):
    game = table(rules="polar-bears").say("this is five card mao everybody")
    game.say("play starts with ann and goes left", after=2).wait(3)
    assert game.penalties == []
    assert game.say("i never get anything good", after=2).wait(3).penalties == [("?", "no-talking")]


@pytest.mark.parametrize(
    "words", ["that is a powerful feeling smug", "our for breathing too loudly"]
)
def test_talk_that_is_a_little_like_a_call_is_only_suspected(table, words):
    game = table(rules="polar-bears").say(words, after=4).wait(3)
    assert (game.penalties, [one[:2] for one in game.suspicions]) == ([], [("?", "no-talking")])


@pytest.mark.parametrize("voices", [1, 3])
def test_one_microphone_hears_a_chorus_as_met(table, voices):
    game = table(rules="core", options=["satan-chorus"])
    game.play("Ann", "6H").play("Ben", "6C").play("Cy", "6D")
    for _ in range(voices):
        game.say("hail satan")
    assert (game.wait(5).penalties, game.suspicions) == ([], [])


def test_a_pause_is_ended_in_the_usual_words_and_never_begun_by_them(table):
    assert not table().say("point of order over").round.paused
    game = table().say("point of order")
    assert game.round.paused and not game.say("point taken", after=3).round.paused
    assert game.penalties == []

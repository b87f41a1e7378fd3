"""The players' own calls at the keyboard, in both ways to play."""

import random
import shutil

import pytest

from referee.domain import events
from referee.errors import RefereeError
from referee.game.evening import totals
from referee.script import parse_script, read_script
from referee.transcript.archive import Archive
from referee.transcript.exports import Format, export
from tests.support.helpers import SAMPLES, json_lines, referee, standing
from tests.support.keyboard import PLAYERS
from tests.support.sessions import story_of


def test_the_referee_does_not_repeat_a_call_and_one_foul_is_one_card(keyboard):
    game = keyboard()("Ann plays 5S; Cy says failure to say five of spades; Dee says Ann, penalty")
    game("Ann draws; Ann says thank you; Ben plays 5D")
    assert (game.penalties, game.aloud) == ([("Ann", "name-spades")], ["Ann: one card."])
    assert "Ann: failure to say five of spades. One card." in game.story
    assert game.session.round.player("Ann").holding == (5, 0)
    assert {row.player: row.catches for row in totals(game.session.evening.rounds)}["Cy"] == 1


def test_a_call_after_the_referees_adds_nothing(keyboard):
    game = keyboard("baltimore")("Ann plays 9C; Cy says Ann, wrong card; Ann draws; Ann draws")
    assert (game.penalties, game.session.round.turn) == ([("Ann", "match")], "Ben")
    assert not any(row.catches for row in totals(game.session.evening.rounds))


@pytest.mark.parametrize("players_call", [False, True])
@pytest.mark.parametrize("taker", ["Ben", "Dee"])  # on turn, and not
def test_the_tables_own_penalty_is_on_whoever_gets_the_card(keyboard, players_call, taker):
    game = keyboard("baltimore", players_call)("Ann plays 6H; Cy says Penalty for being smug!")
    game(f"{taker} draws; Ben plays 7H")
    assert (game.penalties, game.uncalled) == ([(taker, "")], [])
    assert f"{taker}: “Penalty for being smug”. One card." in game.story
    assert not any("smug" in text for text in game.aloud)


@pytest.mark.parametrize("start", ["", "referee, ", "Cy says referee "])
def test_the_referee_gives_a_penalty_for_anything(keyboard, start):
    game = keyboard()(f"{start}penalty on Ben for humming the whole of Bohemian Rhapsody, for ages")
    assert game.aloud == ["Ben: humming the whole of Bohemian Rhapsody, for ages. One card."]
    assert keyboard()(f"{start}penalty on Ben for flinching").penalties == [("Ben", "flinching")]


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        ("mau-mau", "Ann plays 7H; Ann says Ben, take two; Ben draws 2; Cy plays 6H"),
        (
            "mau-mau",
            "Ann plays 7H; Ben draws; Ann says Ben, take another card; Ben draws; Cy plays 6H",
        ),
        ("baltimore", "Ann plays 6H; Ann says sorry for talking; Ben draws; Cy plays 7H"),
        ("baltimore", "Ann plays 6H; Ann says oh no, a penalty; Ben draws; Cy plays 7H"),
        ("baltimore", "Ann plays 6H; Ann says Ben got skipped; Ben draws; Cy plays 7H"),
        (
            "evansville",
            "Ann plays 6H; Ben draws; Cy says take another card; Ben draws; Ben plays 3H",
        ),
        (
            "baltimore",
            "Ann plays 6H; Ben says Ann, penalty for being smug; Ben plays 7H; Cy plays 8H; "
            "Dee plays 9H; Ann draws; Ben plays 2H",
        ),
        ("catalina", "Ann plays 5S; Ann says oops, forgot to say five of spades; Ben plays 5D"),
        ("grandmaster", "Ann plays 7H; Ann says two cards for Ben, have a nice day; Ben draws 2"),
        ("catalina", "Ann plays 5S; Ann says still waiting for that five of spades; Ben plays 5D"),
        ("baltimore", "Ann plays 6H; Cy says Ben, excessive eye rolling, one card; Ben draws"),
        ("baltimore", "Cy says point of order; Ben says can we resume play"),
    ],
)
def test_words_that_sound_like_a_call_cost_a_lawful_move_nothing(keyboard, rules, lines):
    game = keyboard(rules)(f"{lines};")
    assert [one for one in game.penalties if one[1] != "no-questions"] == []
    assert not any(row.bad_calls for row in totals(game.session.evening.rounds))


@pytest.mark.parametrize(
    ("lines", "players"),
    [
        ("Cy says Ben, taking too long; Ben draws 2; Cy plays 7H", "Ben"),
        ("Cy says Ben, taking too long; Ben draws; Cy plays 7H", "Ben"),
        ("Cy says Ann, wrong card; Ann draws; Ann plays 5C; Ben plays 7C", "Ann"),
        (
            "Ben says Ann, penalty for sulking, two cards; Ann draws; Ann draws; Ben plays 7H",
            "Ann Ann",
        ),
        ("Cy says Ann, wrong card; Ann draws; bad call; Cy draws; Ben plays 7H", "Cy"),
        (
            "Cy says point of order; Cy says Ben, penalty for peeking, end point of order; "
            "Ben draws; Ben plays 7H",
            "Ben",
        ),
    ],
)
def test_a_table_that_obeys_its_own_call_is_penalised_for_nothing_more(keyboard, lines, players):
    game = keyboard("baltimore")(f"Ann plays 6H; {lines};")
    assert game.penalties == [(player, "") for player in players.split()]


@pytest.mark.parametrize("players_call", [False, True])
@pytest.mark.parametrize(
    "lines",
    [
        "Ann plays 6H; penalty on Ann for failure to say mao;",
        "Ann plays 9C; penalty on Ann for wrong card; Ann draws; Ann plays 6H; Ann says mao",
    ],
)
def test_a_penalty_for_a_real_foul_is_not_given_twice(keyboard, players_call, lines):
    game = keyboard("baltimore", players_call, hand=1)(lines)
    assert (len(game.penalties), game.uncalled) == (1, [])


def test_a_short_draw_that_escapes_leaves_no_debt(keyboard):
    game = keyboard("mau-mau", players_call=True)("Ann plays 7H; Ben draws; Cy plays 3H")
    game("Dee plays 6H; Ann plays 9H; Ben draws; Cy plays 2H")
    assert game.uncalled == [("Ben", "must-draw")]


def test_where_the_players_call_a_foul_costs_nothing_until_they_do(keyboard):
    game = keyboard("baltimore", players_call=True)("Ann plays 9C")
    assert (game.penalties, game.uncalled) == ([], [("Ann", "match")])
    game("Ben says out of turn")
    assert game.penalties == []
    game("Cy says wrong card; Ann draws; Ann plays 6H")
    assert (game.penalties, game.uncalled, game.aloud) == ([("Ann", "match")], [], [])


@pytest.mark.parametrize(
    ("lines", "escaped"),
    [
        ("Ann plays 9C; Ben plays 2C; Cy plays 3C; Dee plays 6C", "Ann match"),
        ("Cy plays 6H; Dee plays 9H; Ann plays 2H; Ben plays 3H", "Cy turn-order"),
        ("Cy plays 6H; Ann plays 9H; Ben plays 2H; Cy plays 3H", "Cy turn-order"),
        ("Ben draws; Cy plays 6H; Dee plays 9H; Ann plays 2H", "Ben turn-order"),
        ("Ann plays 8H; Ben plays 6H; Cy plays 9H; Dee plays 2H; Ann plays 3H", "Ben turn-order"),
        ("Ann plays AH; Ben plays 6H; Cy plays 9H; Dee plays 2H", "Ben turn-order"),
        ("Ann plays 4H; Ann says paul; Ben plays 6H; Cy plays 9H", "Ben must-draw"),
        ("Ben plays JC; Ben says diamonds; Cy plays 2D; Dee plays 3D", "Ben turn-order"),
        ("Ann plays 5S; Ben plays 5D; Cy plays 2D", "Ann name-spades"),
    ],
)
def test_a_foul_that_escapes_brings_no_chain(keyboard, lines, escaped):
    game = keyboard(players_call=True)(f"{lines};")
    assert (game.uncalled, game.penalties) == ([tuple(escaped.split())], [])
    assert len(game.session.round.suspicions) == 1
    assert str(game.session.round.top_card) == lines.split()[-1]


@pytest.mark.parametrize("card", ["6H", "9C"])
def test_a_last_card_can_be_called_before_it_wins(keyboard, card):
    assert keyboard(players_call=True, hand=1)(f"Ann plays {card};").session.round.winners
    game = keyboard(players_call=True, hand=1)(f"1 Ann plays {card}; 4.5 Cy says Ann, penalty;")
    assert len(game.penalties) == 1 and not game.session.round.winners


def test_who_calls_can_be_changed_at_any_time(keyboard):
    game = keyboard("baltimore")("players call; Ann plays 9C; Ben plays 2C; referee calls")
    assert game("Cy plays 9D").penalties == [("Cy", "match")]
    assert game("referee, the players call; Cy plays 9D").penalties == [("Cy", "match")]
    assert game("referee, you call").session.quiet is False


def test_a_group_plays_the_way_that_it_ended_last_time():
    def evening(typed, *flags):
        flags = ("--keyboard", "--json", "--group", "Fridays", "--players", "Ann,Ben", *flags)
        done = referee("play", *flags, "--first", "Ann", typed=f"flip 5H\nAnn plays 9C\n{typed}")
        return len(json_lines(done)[-1]["penalties"])

    assert [evening("", "--players-call"), evening("referee calls"), evening("")] == [0, 0, 1]


@pytest.mark.parametrize("owed", ["say banana", "knock"])
@pytest.mark.parametrize("call", ["", "Dee says Ben, penalty;", "Dee says you didn't slap;"])
def test_a_card_from_the_table_tells_no_more_of_a_rule_than_its_caller_did(keyboard, owed, call):
    game = keyboard("baltimore", players_call=True)(f"add anyway rule on a six {owed}; new round")
    game(f"flip 5H; Ben plays 6H; ; {call} Ben draws")
    assert [player for player, _ in game.penalties] == ["Ben"]
    assert owed.split()[-1] not in str(game.story)


@pytest.mark.parametrize(("speaker", "missed"), [("?", ["Ann"]), ("Cy", ["Ann"]), ("Ann", [])])
def test_a_phrase_that_a_call_refers_back_to_is_only_quoted(keyboard, speaker, missed):
    game = keyboard()(f"Ann plays 5S; {speaker} says Five of spades, you didn't say it;")
    assert [player for player, _ in game.penalties] == missed


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        ("catalina", "1.8 Ann says not forgetting five of spades; 2 Ann plays 5S"),
        ("catalina", "Ann plays 5S; Ann says you missed it, five of spades"),
        ("catalina", "Ann plays 5S; Ann says don't say I didn't warn you, five of spades"),
        ("catalina", "Ann plays 5S; ? says I said five of spades, you didn't hear"),
        ("catalina", "Ann plays JH; Ann says Ben, you can't play that now, clubs; Ben plays 9C"),
        ("grandmaster", "1.8 Ann says have a nice day, Ben, take two; 2 Ann plays 7H; Ben draws 2"),
        ("grandmaster", "Ann plays 7H; ? says have a nice day, Ben, take two; Ben draws 2"),
    ],
)
def test_what_sounds_like_a_call_does_not_cost_speakers_their_own_words(keyboard, rules, lines):
    assert keyboard(rules)(f"{lines};").penalties == []


def test_a_caller_may_add_a_phrase_of_their_own(keyboard):
    game = keyboard(players_call=True)("Ann plays 5S; ; Ben plays 6S")
    game("Ben says Ann, you forgot to say five of spades, six of spades;")
    assert "Ben" not in str(game.uncalled + game.penalties)


@pytest.mark.parametrize("call", ["Ann went out without a mao", "Ann never said last card"])
def test_a_call_may_end_by_starting_or_ending_a_pause(keyboard, call):
    game = keyboard()(f"Ann plays 6H; Cy says {call}, point of order")
    assert game.session.round.paused
    assert game(f"Cy says {call}, end of point of order; Ben plays 9H;").penalties == []


@pytest.mark.parametrize(
    "words", ["name your card Ann", "Ann, card please", "aren't you forgetting something, Ann"]
)
def test_a_loose_call_of_a_real_foul_is_not_talking(keyboard, words):
    game = keyboard("polar-bears")(f"Ann plays 5S; Cy says {words};")
    assert "Cy" not in str(game.penalties) and game.penalties


@pytest.mark.parametrize(("card", "words"), [("6H", "name your card Ann"), ("5S", "nice one Ann")])
def test_other_talk_still_is(keyboard, card, words):
    game = keyboard("polar-bears")(f"Ann plays {card}; Cy says {words};")
    assert ("Cy", "no-talking") in game.penalties


def test_where_the_players_call_a_penalty_keeps_the_words_that_it_was_given_in(keyboard):
    game = keyboard(players_call=True)("Ann plays 5S; ; penalty on Ann for not saying the card")
    assert game.penalties == [("Ann", "name-spades")]
    assert "Ann: “Ann, penalty for not saying the card”. One card." in game.story


def test_too_many_cards_may_be_about_a_hand_so_it_is_never_a_bad_call(keyboard):
    game = keyboard("evansville", players_call=True)("Ann plays 6H; Cy says Ann has too many cards")
    assert game("bad call").aloud == ["I could not tell."] and game.penalties == []


@pytest.mark.parametrize("seed", range(12))
def test_any_round_of_calls_is_the_same_when_read_back_and_as_a_script(keyboard, seed):
    rng = random.Random(seed)
    game = keyboard(rng.choice(["catalina", "evansville", "polar-bears"]), seed % 3 > 0)
    calls = ["wrong card", "out of turn", "failure to say it", "penalty for that", "bad call"]
    for _ in range(60):
        player, other = rng.choice([game.session.round.turn] * 4 + [*PLAYERS]), rng.choice(PLAYERS)
        lines = [f"{player} plays {rng.choice('2345678J')}{rng.choice('HHHS')}"] * 3
        lines += [f"{other} says {rng.choice(['', player])} {rng.choice(calls)}"] * 2
        lines += [f"{other} draws", rng.choice(["undo", "overrule", "quiet on", "quiet off"])]
        try:
            game(rng.choice(lines))
        except RefereeError:
            continue
        refusals = [one.foul_key for one in game.session.round.penalties if one.rule == "match"]
        assert len(set(refusals)) == len(refusals)
    game.stored.close()
    archive = Archive(game.stored.folder)
    assert story_of(archive.evening) == story_of(game.session.evening) and not archive.is_in_doubt
    assert standing(parse_script(export(archive, Format.MAO)).judge()) == game.penalties


def test_the_samples_with_calls_open_whole(tmp_path):
    shutil.copytree(SAMPLES / "session-3-calls", tmp_path / "session")
    archive, game = Archive(tmp_path / "session"), read_script(SAMPLES / "script-3.mao").judge()
    assert standing(game) == [("Ben", "name-spades"), ("Dee", "bad-call"), ("Ann", "")]
    assert [(foul.player, foul.rule) for foul in game.uncalled] == [
        ("Ann", "match"),
        ("Cy", "nines"),
    ]
    assert any(isinstance(event, events.Adopt) for event in game.history)
    assert archive.damage == "" and archive.evening.learned
    assert {row.player: row.penalties for row in totals(archive.rounds)}["Ben"] == 0

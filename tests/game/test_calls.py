"""The players' own calls at the keyboard: both ways to play, challenges, the recap and disputes."""

import random
import shutil

import pytest

from referee.console.call_views import disputed_lines, outcome
from referee.domain import events
from referee.errors import RefereeError
from referee.game.announcements import Announcement
from referee.game.evening import totals
from referee.game.group_files import load_group
from referee.game.recap import recap_of
from referee.runtime.typed_game import TypedGame
from referee.script import parse_script, read_script
from referee.transcript.archive import Archive
from referee.transcript.exports import Format, export
from tests.support.helpers import SAMPLES, json_lines, referee, script, standing
from tests.support.sessions import new_session, story_of, taps_on

PLAYERS = ("Ann", "Ben", "Cy", "Dee")


class Keyboard:
    def __init__(self, rules="catalina", players_call=False, hand=5):
        self.stored = new_session(rules=rules, players=PLAYERS, first="Ann", hand=hand)
        self.session, self.entries, self.reply = self.stored.session, [], ""
        self.stored.open([self.entries.append], quiet=players_call)
        self._typed = TypedGame(self.session)
        self.tap = taps_on(self.session, self._typed.commands)
        self("flip 5H")
        self.entries.clear()

    def __call__(self, lines):
        for line in lines.split(";"):
            self.reply = self._typed.type(line)
        return self

    @property
    def aloud(self):
        return [e.as_said for e in self.entries if isinstance(e, Announcement) and e.aloud]

    @property
    def penalties(self):
        return standing(self.session.round)

    @property
    def uncalled(self):
        return [(foul.player, foul.rule) for foul in self.session.round.uncalled]

    @property
    def story(self):
        return [text for _, text in story_of(self.session.evening)]


@pytest.fixture
def keyboard():
    opened = []
    yield lambda *rules, **how: (opened.append(Keyboard(*rules, **how)), opened[-1])[1]
    for one in opened:
        one.stored.close()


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
    game("Ben plays 6H; Cy says failure to say your majesty; bad call")
    assert game.aloud[-1] == "I could not tell."


def test_bad_call_still_overrules_the_referee_but_only_if_it_is_addressed(keyboard):
    game = keyboard("baltimore")("Ann plays 9C; Cy says wrong card; Ann says bad call")
    assert game.penalties == [("Ann", "match")]
    assert game("Ann says referee, bad call").penalties == []
    assert game.aloud[-1] == "Ann: penalty withdrawn."


def test_who_calls_can_be_changed_at_any_time(keyboard):
    game = keyboard("baltimore")("players call; Ann plays 9C; Ben plays 2C; referee calls")
    assert game("Cy plays 9D").penalties == [("Cy", "match")]
    assert game("referee, the players call; Cy plays 9D").penalties == [("Cy", "match")]
    assert game("referee, you call").session.quiet is False


A_ROUND = (
    "Ann plays 9C; Ben plays 9S; Cy says failure to name your spade; Ben draws; Cy plays 9D; "
    "Dee says wrong card; bad call; Dee plays 3D; end"
)


def test_the_recap_tells_what_escaped_who_caught_most_and_the_bad_calls(keyboard):
    assert keyboard("evansville", players_call=True)(f"{A_ROUND}; recap").reply.splitlines() == [
        "Ann got away with it: wrong card.",
        "Ben got away with it: something was not said.",
        "Dee got away with it: something was not said, twice.",
        "Cy caught most: one foul.",
        "Dee made a bad call: “wrong card”.",
    ]


def test_nothing_gives_away_a_secret_rule_that_nobody_called(keyboard):
    game = keyboard(players_call=True)("add anyway rule on a six say banana; new round; flip 5H")
    game("Ben plays 6H; Cy plays 5H; was that a foul; Dee plays 6H; Ann says failure to say pear")
    assert "banana" not in str(game("bad call; end").aloud)
    assert recap_of(game.session.evening.log).escaped[0].endswith("something was not said.")
    game.stored.close()
    for kind in set(Format) - {Format.MAO}:
        assert "banana" not in export(Archive(game.stored.folder), kind)
    assert "banana" in export(Archive(game.stored.folder), Format.MD, reveal=True)


def test_the_league_counts_catches_and_bad_calls_where_it_knows_the_caller():
    lines = f"flip 5H; {A_ROUND}; new round; flip 5H; Ann plays 9C; ? says wrong card"
    flags = ("--keyboard", "--players-call", "--group", "Fridays", "--players", ",".join(PLAYERS))
    done = referee("play", *flags, typed=lines.replace("; ", "\n"))
    assert "Cy caught most: one foul." in done.stdout
    rows = {row.player: (row.catches, row.bad_calls) for row in load_group("Fridays").league()}
    assert rows == {"Ann": (0, 0), "Ben": (0, 0), "Cy": (1, 0), "Dee": (0, 1)}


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


@pytest.mark.parametrize(
    ("answer", "result"), [("uphold", "stands"), ("grant dispute", "withdrawn")]
)
def test_a_dispute_outlasts_its_round_until_the_host_ends_it(keyboard, answer, result):
    game = keyboard("baltimore")("Ann plays 9C")
    game.tap("dispute", player="Ann", rulings=[1])
    game("end; new round; flip 5H; new round; new round; flip 5H")
    assert game.aloud.count("Ann disputed a penalty. Host, does it stand?") == 1
    assert [outcome(line) for _, line in disputed_lines(game.session.evening)] == ["open"]
    game.tap(answer, rulings=[1], number=1)
    assert game.aloud[-1].startswith("Ann: the penalty in round 1 ") and result in game.aloud[-1]
    game.stored.close()
    for evening in (game.session.evening, Archive(game.stored.folder).evening):
        assert not evening.rounds[0].open_disputes
        assert sum(row.penalties for row in totals(evening.rounds)) == (result == "stands")


def test_a_winner_of_beatles_may_learn_a_rule_in_place_of_making_one(keyboard):
    game = keyboard("beatles", hand=1)("add anyway rule by Ben: on a nine say banana")
    game("Ann plays 6H; Ann says Norwegian Wood, mao; ; learn rule")
    assert "banana" in game.reply and not any("banana" in text for text in game.story)
    for line in ("learn rule", "add rule eights skip"):
        with pytest.raises(RefereeError, match=r"winner|not your turn"):
            game(line)
    with pytest.raises(RefereeError, match="nobody is told a rule"):
        keyboard(hand=1)("Ann plays 6H; Ann says mao; ; learn rule")


def test_in_dictator_a_rule_made_in_a_pause_holds_at_once_and_stays_secret():
    lines = "flip 5H; Ann says point of order; add rule by Cy: on a nine say banana; "
    lines += "Ben says point taken; Ann plays 9H; ; Cy plays 9D; Cy says banana"
    flags = ("--keyboard", "--rules", "dictator", "--players", "Ann,Ben,Cy", "--json")
    summary = json_lines(referee("play", *flags, typed=lines.replace("; ", "\n")))[-1]
    assert [(one["player"], one["rule"]) for one in summary["penalties"]] == [("Ann", "")]
    assert "secret rules" in referee("transcript", "--format", "mao", status=2).stderr
    exported = referee("transcript", "--format", "mao", "--reveal").stdout
    assert standing(parse_script(exported).judge()) == [("Ann", "house-one")]


def test_elsewhere_a_pause_gives_nobody_the_right_to_a_rule(keyboard):
    with pytest.raises(RefereeError, match="not your turn"):
        keyboard()("Ann says point of order; add rule nines skip")


SIXES = "0 flip 5H; 1 Ann plays 6H; 2 Cy plays 6C; 3 Ben plays 6D;"


@pytest.mark.parametrize("voices", ["?", "? ?", "? Ann Ben Cy", "Ann ? ? ? ?"])
def test_one_voice_or_several_meet_a_chorus(voices):
    said = "".join(f"3.5 {voice} says hail satan;" for voice in voices.split())
    game = script(f"{SIXES} {said} 9 end", "dictator", more="with: satan-chorus, unnecessary-call")
    assert standing(game.judge()) == []


@pytest.mark.parametrize(
    ("rules", "start", "end"),
    [
        ("catalina", "point of order", "end of the point of order"),
        ("catalina", "P of O", "point taken"),
        ("catalina", "wrong card, point of order", "point of order is over"),
        ("band-camp", "coffee break", "coffee break over"),
        ("band-camp", "coffee break", "end of coffee break"),
    ],
)
def test_the_usual_words_start_and_end_a_pause(rules, start, end):
    paused = f"0 flip 5H; 1 Cy says {start};"
    assert script(paused, rules).judge().paused
    game = script(f"{paused} 5 Cy says {end}; 6 Ann plays 6H; 9 end", rules).judge()
    assert standing(game) == []


def test_a_call_that_names_the_pause_starts_none():
    assert not script("0 flip 5H; 1 Cy says failure to say point of order").judge().paused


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

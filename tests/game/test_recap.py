"""What is told of the calls once a round is over."""

from referee.game.group_files import load_group
from referee.game.recap import recap_of
from referee.transcript.archive import Archive
from referee.transcript.exports import Format, export
from tests.support.helpers import referee
from tests.support.keyboard import PLAYERS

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
    assert game.uncalled[0] == ("Ben", "house-one")
    assert "Ben" not in str(recap_of(game.session.evening.log))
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


def test_a_typed_games_clock_does_not_show_which_card_had_a_secret_duty(keyboard):
    def times(rule):
        game = keyboard(players_call=True)(f"add anyway rule {rule}; new round; flip 5H")
        game("Ben plays 9H; Cy plays 6H; Dee plays 3H")
        return [move.at for _, move in game.session.evening.log.moves()]

    assert times("on a nine say banana") == times("on a six knock")

"""Lines typed at the keyboard."""

import pytest

from referee.domain import events
from referee.engine.new_names import check_new_names
from referee.engine.setup import Setup
from referee.errors import RefereeError
from referee.game.announcements import Announcement
from referee.game.evening import Evening
from referee.game.lineup import Lineup
from referee.game.session import Session
from referee.rules.loader import load_ruleset
from referee.runtime.typed_game import TypedGame
from referee.script import format_script, parse_script
from referee.transcript.archive import Archive
from referee.transcript.exports import Format, export
from tests.support.helpers import json_lines, referee, script, standing


class Keyboard:
    """Lines are parted by semicolons. The five of hearts is flipped."""

    def __init__(self, lines="", players=("Ann", "Ben", "Cy"), first=None):
        self.entries = []
        self.session = Session(Evening(Lineup(load_ruleset("catalina"), players)))
        self.session.subscribers.append(self.entries.append)
        self.session.begin_round(Setup(players, first=first))
        self.type = TypedGame(self.session).type
        for line in f"flip 5H; {lines}".split(";"):
            self.type(line)

    @property
    def round(self):
        return self.session.round

    @property
    def said(self):
        return [entry.text for entry in self.entries if isinstance(entry, Announcement)]


@pytest.mark.parametrize(
    ("lines", "turn", "penalties"),
    [
        ("Ben plays 6H", "Cy", []),
        ("Cy draws; Cy says pass", "Ann", []),
        ("60 Ben plays 6H", "Cy", []),
        ("Ben plays 9C", "Ben", [("Ben", "match")]),
        ("Ben plays 6H; Ann plays 9H", "Cy", [("Ann", "turn-order")]),
        ("Ben plays 6H; undo; Cy plays 6H", "Ann", []),
        ("Ben plays 6H; that was Cy", "Ann", []),
        ("penalty on Cy; Cy says thank you; Cy draws; Ben plays 6H", "Cy", [("Cy", "")]),
        ("it is Ann to play; Ben plays 6H", "Ann", [("Ben", "turn-order")]),
        ("first: Cy; Ben plays 6H", "Cy", [("Ben", "turn-order")]),
        ("Ann plays 6H; new round; flip 5H; Cy plays 6H", "Ann", []),
    ],
)
def test_whoever_moves_first_starts(lines, turn, penalties):
    game = Keyboard(lines).round
    assert (game.turn, standing(game)) == (turn, penalties)


def test_a_named_first_player_must_start():
    assert standing(Keyboard("Ben plays 6H", first="Ann").round) == [("Ben", "turn-order")]


def test_status_shows_the_top_card_turn_and_counts():
    keyboard = Keyboard("Ann plays JH; Ann says clubs; Ben plays 2D; Cy leaves")
    assert keyboard.type("status").splitlines() == [
        "Round 1, dealt by Ben. Top card J♥, and the suit is clubs. Ben to play, going clockwise.",
        "Ann: six cards",
        "Ben: seven cards, and one card to take",
        "Cy: out of the round",
    ]


def test_status_keeps_the_turn_secret_while_a_rule_is():
    keyboard = Keyboard("add anyway rule nines skip; new round; flip 5H; Ann plays 9H")
    assert "to play" not in (text := keyboard.type("status")) and "Ann: six cards" in text


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("bad call", "Ben: penalty withdrawn."),
        ("Referee, overrule!", "Ben: penalty withdrawn."),
        ("Cy says referee overrule", "Ben: penalty withdrawn."),
        ("2 stop calling that  # too harsh", "I will not call that again tonight."),
        ("top card is 9H", "The top card is the nine of hearts."),
        ("the top card is the nine of hearts", "The top card is the nine of hearts."),
        ("ben has 4 cards", "Ben has four cards."),
        ("it's Cy to play", "Cy to play."),
        ("whose turn is it?", "Ben to play."),
        ("penalty on Cy for flinching", "Cy: flinching. One card."),
        ("say again", "Ben: wrong card. One card. Take it back."),
        ("warm up", "Warming up. Fouls cost nothing this round."),
    ],
)
def test_a_spoken_command_can_be_typed(line, answer):
    assert answer in Keyboard(f"Ann plays 6H; Ben plays 9C; {line}").said[1:]


@pytest.mark.parametrize(
    "name", ["1", "2", "2.5", "Join", "Leave", "Guess", "Mao", "🙂", "Undo", "Top", "Okay", "KH"]
)
def test_any_name_that_a_stored_round_may_hold_works(name):
    moves = f"{name} draws; Ben plays 6H; 3 {name} plays 4H; top card is 9H; {name} has 2 cards"
    keyboard = Keyboard(moves, (name, "Ben"))
    game = keyboard.round
    happened = [entry for entry in keyboard.entries if isinstance(entry, events.Event)]
    for one in (game, parse_script(format_script(game.ruleset, game.setup, happened)).judge()):
        assert (standing(one), str(one.top_card), one.player(name).hand.count) == ([], "9H", 2)
    assert keyboard.session.evening.lineup.players == (name, "Ben")


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Mao", "the name of the game"),
        ("Chairman-Mao", "the name of the game"),
        ("Fuck", "swearing"),
        ("🙂", "neither announced nor heard"),
        ("Jo/Jo", "'/' has a meaning"),
        ("One", "the same as 1"),
        ("Pause", "a use for that word"),
    ],
)
def test_a_name_that_would_spoil_a_new_game_is_refused_with_the_reason(name, reason):
    usable = ("1", "Join", "Will", "Zoë", "李")
    check_new_names(usable, load_ruleset("catalina"))
    with pytest.raises(RefereeError, match=reason):
        check_new_names(Setup((*usable, name)).players, load_ruleset("catalina"))


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("Ann says we're #1", "we're #1"),
        ("Ann says # one", "# one"),
        ("2 Ann says C# \\# # a script's comment", "C# #"),
    ],
)
def test_speech_keeps_its_hash_sign_in_a_script_too(line, text):
    keyboard = Keyboard(f"# Ben says nothing; Ann plays 6H # a comment; {line}")
    [say] = [entry for entry in keyboard.entries if isinstance(entry, events.Say)]
    game = keyboard.round
    assert say.text == text
    assert parse_script(format_script(game.ruleset, game.setup, [say])).events == (say,)


def test_in_a_script_a_bare_hash_sign_starts_a_comment():
    assert script("1 Ann says hello #loudly").events[0].text == "hello"


@pytest.mark.parametrize(
    ("lines", "remedy"),
    [
        ("Ann plais 6H", "Did you mean '<player> plays <cards>'"),
        ("dance", "Type 'help'"),
        ("undo; undo", "nothing to undo"),
        ("Ben leaves; Ben plays 6H", "Ben is out of this round"),
        ("end; Ann draws", "new round"),
    ],
)
def test_a_line_that_cannot_be_followed_says_what_to_do(lines, remedy):
    with pytest.raises(RefereeError, match=remedy):
        Keyboard(lines)


@pytest.mark.parametrize(
    "command",
    ["overrule", "stop calling that", "penalty on Cy", "top card is 9H", "Cy has 2 cards", "pause",
     "it is Cy to play", "that was Cy", "warm up", "leave Cy", "join Dee", "new round", "Cy leaves",
     "add anyway rule nines skip", "drop anyway rule thank-you", "withdraw 1", "set turn Ann",
     "Ann calls Cy flinching", "undo at 0.02"],
)  # fmt: skip
def test_undo_takes_a_command_back_and_then_the_move_before_it(command):
    def state():
        game = keyboard.round
        rules = keyboard.session.evening.lineup, game.rules_in_force
        return keyboard.type("status"), game.penalties, rules, game.copy_of_state().ledger.warm_up

    keyboard = Keyboard("Ann plays 6H; Ben plays 9C")
    before = state()
    keyboard.type(command)
    assert state() != before
    assert keyboard.type("undo").startswith("I have undone") and state() == before
    assert keyboard.type("undo") == "Undone: Ben plays 9♣."


def test_an_undo_with_a_time_is_a_script_s_and_takes_back_the_move():
    game = Keyboard("Ann plays 6H; penalty on Cy; 1 undo").round
    assert (str(game.top_card), standing(game)) == ("5H", [("Cy", "")])


def test_an_undo_survives_resuming_and_exporting(tmp_path):
    play = ("play", "--keyboard", "--json", "--out", tmp_path / "s")
    typed = "flip 5H\nBen plays 6H\nBen says #1\nCy plays 9C\nundo\nCy plays 2D\n"
    done = referee(*play, "--players", "Ann,Ben,Cy", typed=typed)
    assert "Undone: Cy plays 9♣." in done.stderr
    assert "undo" in [line["type"] for line in json_lines(done)]
    done = referee(*play, "--resume", typed="undo\nstatus\n")
    assert "Top card 6♥. Cy to play" in done.stderr and json_lines(done)[-1]["penalties"] == []
    archive = Archive(tmp_path / "s")
    text = export(archive, Format.MD)
    assert "~~Cy plays 9♣.~~" in text and "` Ben plays 6♥." in text and "\\#1" in text
    game = parse_script(export(archive, Format.MAO)).judge()
    assert (standing(game), game.turn) == ([], "Cy")

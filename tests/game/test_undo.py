"""What an undo takes back, and that the journal reads back the same afterwards."""

import pytest

from referee.domain import events
from referee.domain.cards import parse_card
from referee.errors import RefereeError
from referee.game.lineup import Changes
from referee.runtime.typed_game import TypedGame
from referee.transcript.archive import Archive
from referee.transcript.stored_session import StoredSession
from tests.support.sessions import new_session, story_of, taps_on, type_into
from tests.support.table import Table


def after(folder, lines):
    session = type_into(new_session(folder, first="Ann"), lines.split("; "))
    archive = Archive(folder)
    assert (archive.damage, archive.is_in_doubt) == ("", False)
    assert story_of(archive.evening) == story_of(session.evening)
    assert archive.evening.round.penalties == session.round.penalties
    return session


@pytest.mark.parametrize(
    ("lines", "stand"),
    [
        ("? says damn; ; that was Ben; undo; penalty on Cy", [("?", 1), ("Cy", 1)]),
        ("quiet on; Ann plays 9C; Ben plays 4D; good call; undo; good call", [("Ben", 1)]),
        ("penalise Ben; retract 0.02 penalise Ben; undo; Ann plays 6H", []),
        ("Ann plays 6H; quiet on; undo; Ben plays 9C", [("Ben", 1)]),
    ],
)
def test_the_penalties_that_stand_after_an_undo(tmp_path, lines, stand):
    penalties = after(tmp_path, f"flip 5H; {lines}").round.penalties
    assert [(one.player, one.cards) for one in penalties] == stand


def test_a_penalty_s_cost_never_changes_in_silence(reader):
    game = Table(reader)
    game.type("warm up").say("referee penalty on ben").wait(1)
    [warm_up] = (past for past in game.round.history if isinstance(past, events.WarmUp))
    game.pipeline.instruct(events.Retract(game.round.now, warm_up))
    assert game.said[-2:] == ["Ben: penalty withdrawn.", "Ben: called by the table. One card."]


def test_an_undone_win_is_not_announced_again(reader):
    game = Table(reader)
    tap = taps_on(game.session, game.pipeline.commands)
    tap("missed", player="Ann", card="9H")
    tap("wins", player="Ben")
    tap("undo")
    assert game.said.count("Ben wins.") == 1 and not game.round.over


def test_a_correction_tells_apart_two_moves_of_one_moment(tmp_path):
    session = after(tmp_path, "1 flip 5H; 5 Ann plays 6H; 5 Ben plays 9H")
    _, (ann_s, _), _ = session.evening.log.moves()
    taps_on(session, TypedGame(session).commands)("correct", move=ann_s, card="4H")
    assert story_of(session.evening)[1:3] == [("move", "Ann plays 4♥."), ("move", "Ben plays 9♥.")]


def test_a_command_that_cannot_be_undone_shields_the_move_before_it(tmp_path):
    after(tmp_path, "flip 5H; Ann plays 6H; add anyway rule fours skip")
    resumed = StoredSession.resumed(tmp_path, Changes(players=("Ann", "Ben")))
    with pytest.raises(RefereeError, match="cannot be undone"):
        type_into(resumed, ["undo"])
    assert resumed.session.round.top_card == parse_card("6H")

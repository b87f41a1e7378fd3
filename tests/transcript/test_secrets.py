"""What an export keeps back, and what it has when the rules are asked for."""

import base64
import shutil

import pytest

from referee.errors import RefereeError
from referee.game.records import EvidenceKept
from referee.runtime.typed_game import TypedGame
from referee.script import parse_script
from referee.transcript.archive import Archive
from referee.transcript.exports import Format, export
from referee.transcript.stored_session import StoredSession
from tests.support.helpers import SAMPLES, referee
from tests.support.sessions import new_session, story_of, type_into

TWO_WINS = [
    *("flip 5H", "Ann wins", "add rule on a nine say purple elephant", "new round"),
    *("flip 5H", "Ben wins", "add rule on a ten say green giraffe"),
]


def two_wins():
    type_into(stored := new_session(), TWO_WINS)
    return stored.folder


@pytest.mark.parametrize("kind", Format)
def test_with_the_rules_an_export_has_each_added_one_and_its_author(kind):
    lines = export(Archive(two_wins()), kind, reveal=True).splitlines()
    for credit, words in [("Rule 1, by Ann", "elephant"), ("Rule 2, by Ben", "giraffe")]:
        assert any(credit in line and words in line for line in lines)
    if kind is Format.MAO:
        assert parse_script("\n".join(lines)).judge().winners == ["Ben"]


def test_a_page_has_the_pile_and_never_the_whole_picture(tmp_path):
    stored = new_session(new := tmp_path / "new")
    stored.open([])
    for line in ("flip 5H", "Ann plays 9C"):
        TypedGame(stored.session).type(line)
    stored.session.publish(
        EvidenceKept(0, 1, picture="evidence/1-1.jpg", pile="evidence/1-1-pile.jpg")
    )
    stored.close()
    old = shutil.copytree(SAMPLES / "session-1", tmp_path / "old")  # it has only whole pictures
    for folder in (new, old):
        (folder / "evidence").mkdir()
        (folder / "evidence/1-1.jpg").write_bytes(b"the hands")
        (folder / "evidence/1-1-pile.jpg").write_bytes(b"the pile")
        page = export(Archive(folder), Format.HTML, reveal=True)
        assert base64.b64encode(b"the hands").decode() not in page
        assert (base64.b64encode(b"the pile").decode() in page) == (folder == new)


def test_no_export_has_a_path_on_the_hosts_disk(tmp_path):
    (rules := tmp_path / "ours.toml").write_text('extends = "catalina"')
    flags = "--keyboard", "--group", "Fridays", "--players", "Ann,Ben", "--rules", rules
    referee("play", *flags, "--out", out := tmp_path / "out", typed="flip 5H\nAnn plays 9C\n")
    referee("group", "export", "Fridays", "--out", exported := tmp_path / "fridays.toml")
    texts = [export(Archive(out), kind, reveal=True) for kind in Format]
    assert tmp_path.name not in "".join([exported.read_text(encoding="utf-8"), *texts])
    referee("group", "import", exported, "--name", "Sundays")
    assert "one round" in referee("group", "show", "Sundays").stdout


def test_guesses_are_counted_through_a_restart_and_kept_without_their_words():
    stored = StoredSession.resumed(two_wins())
    stored.open([])
    keyboard = TypedGame(stored.session)
    assert keyboard.type("guess on a ten say green giraffe").startswith("Right. That is rule")
    for _ in range(8):
        assert keyboard.type("guess sixes say zebra").startswith("Wrong.\n")
    stored.close()
    assert "zebra" not in (stored.folder / "journal.jsonl").read_text(encoding="utf-8")
    assert story_of(Archive(stored.folder).evening)[-1] == ("table", "Somebody guesses at a rule.")
    with pytest.raises(RefereeError, match="no guess left"):
        type_into(StoredSession.resumed(stored.folder), ["guess sixes skip"])

"""What is stored is its owner's alone, and a file that cannot be read is never replaced unasked."""

import os
import shutil
import threading

import pytest

from referee.console.remembered import Choices
from referee.errors import RefereeError
from referee.practice.learner_file import LearnerFile, changing_course
from referee.storage.table_profile import change_profile, default_profile_file, load_profile
from tests.support.helpers import SAMPLES, referee, refusal, spawn


def open_to_others(folder):
    return [path.name for path in (folder, *folder.rglob("*")) if path.stat().st_mode & 0o077]


def left_open(folder):
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o755 if path.is_dir() else 0o644)
    return folder


def test_all_that_an_evening_and_a_practice_write_is_private(home, tmp_path):
    os.umask(0o022)
    spawn(["play", "--keyboard", "--group", "Fri", "--players", "Ann,Ben"], "flip 5H\n")
    spawn(["train", "--mute", "--out", str(tmp_path / "out")], "quit\n")
    assert len([*home.rglob("*")]) > 8
    assert open_to_others(home) + open_to_others(tmp_path / "out") == []


def test_so_is_what_an_earlier_release_left_open(home, tmp_path):
    for name, sample in [("sessions/old", "session-2"), ("console", "console-1")]:
        shutil.copytree(SAMPLES / sample, home / name)
    shutil.copy(SAMPLES / "table-1.toml", home / "table.toml")
    shutil.copytree(SAMPLES / "session-2", tmp_path / "out")
    left_open(tmp_path)
    referee("play", "--keyboard", "--resume", "--out", tmp_path / "out")
    assert open_to_others(home) + open_to_others(tmp_path / "out") == []


def test_the_user_s_other_files_are_left_as_they_are(home, tmp_path):
    (home / "sessions").mkdir(parents=True)
    (home / "notes.txt").write_text("mine")
    (tmp_path / "photo.jpg").write_text("mine")
    (home / "sessions/link").symlink_to(tmp_path / "photo.jpg")
    left_open(tmp_path)
    referee("play", "--keyboard", "--players", "Ann,Ben", "--out", tmp_path)
    assert sorted(open_to_others(tmp_path)) == sorted(
        [tmp_path.name, "home", "notes.txt", "photo.jpg", "link"]
    )


def test_a_profile_that_is_cut_short_is_refused_and_left_as_it_is():
    change_profile({"seats": {"Ann": 200, "Ben": 20}})
    file = default_profile_file()
    file.write_text(cut := file.read_text().split("Ben")[0])
    with pytest.raises(RefereeError, match="is cut short"):
        change_profile({"camera": "1"})
    assert file.read_text() == cut


def test_a_line_typed_below_a_profile_s_last_one_counts():
    change_profile({"seats": {"Ann": 200}})
    with default_profile_file().open("a") as file:
        file.write("Ben = 20\n")
    assert load_profile(None).seats == {"Ann": 200, "Ben": 20}


def test_a_learner_s_file_that_is_cut_short_is_refused_with_the_cause(home):
    with changing_course("Pat", "catalina"):
        pass
    [file] = home.glob("learners/*.json")
    file.write_text(file.read_text()[:-5])
    with pytest.raises(RefereeError, match="It is cut short"):
        LearnerFile.of("Pat")


def test_two_practices_at_once_both_keep_their_changes():
    def change(key):
        with changing_course("Pat", key):
            pass

    with changing_course("Pat", "first"):
        (second := threading.Thread(target=change, args=["second"])).start()
        second.join(0.3)
    second.join()
    assert LearnerFile.of("Pat").courses.keys() == {"first", "second"}


def test_choices_that_cannot_be_read_are_kept_and_reported(capsys):
    Choices().save()
    Choices.file().write_text("{")
    assert Choices.load() == Choices() and "choices.bak" in capsys.readouterr().err
    assert Choices.file().with_suffix(".bak").read_text() == "{"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["group", "new", "G", "--players", "Ren\udce9,Ben"], "will not do as a name"),
        (["group", "new", "G", "--players", "A,B", "--phrase", "last-card=d\udce9"], ""),
        (["transcript", "x" * 300], "too long"),
    ],
)
def test_text_that_no_file_can_hold_is_refused_in_one_line(arguments, cause):
    assert cause in refusal(*arguments)

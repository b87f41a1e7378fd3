"""Reading text, and writing files so that nothing is lost."""

import os

import pytest

from referee.errors import RefereeError
from referee.storage.files import read_text, write_atomically


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_what_the_user_typed_is_left_alone(tmp_path, encoding):
    text = "Zoë &amp; <b>“Ben’s”</b> …\n"
    (tmp_path / "a.txt").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_text(tmp_path / "a.txt", 1000) == text


def test_a_file_cut_off_within_a_character_is_refused_with_a_remedy(tmp_path):
    (tmp_path / "a.txt").write_bytes("mao".encode("utf-16")[:-1])
    with pytest.raises(RefereeError, match="Save it again"):
        read_text(tmp_path / "a.txt", 1000)


def test_the_content_is_on_the_disk_before_it_replaces_the_old_file(tmp_path, monkeypatch):
    file, at_the_flush = tmp_path / "table.toml", []
    file.write_text("old")

    def fsync(descriptor):
        at_the_flush.append((os.fstat(descriptor).st_size, file.read_text()))

    monkeypatch.setattr(os, "fsync", fsync)
    write_atomically(file, "newer")
    assert at_the_flush == [(5, "old")]
    assert file.read_text() == "newer" and list(tmp_path.iterdir()) == [file]


def test_a_write_that_fails_leaves_no_draft(tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(RefereeError, match="Cannot write"):
        write_atomically(tmp_path / "taken", "new")
    assert [file.name for file in tmp_path.iterdir()] == ["taken"]

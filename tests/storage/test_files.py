"""Reading text, and writing files so that nothing is lost."""

import os
from pathlib import Path

import pytest

from referee.errors import RefereeError
from referee.game.group_files import load_group, save_group
from referee.rules.loader import load_ruleset, own_names
from referee.storage.files import read_text, write_atomically
from tests.support.helpers import referee, refusal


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


def test_a_file_that_a_scanner_holds_for_a_moment_is_saved(tmp_path, monkeypatch):
    replace, refusals = Path.replace, [PermissionError(13, "Access is denied")] * 3

    def replace_unless_held(draft, file):
        if refusals:
            raise refusals.pop()
        return replace(draft, file)

    monkeypatch.setattr(Path, "replace", replace_unless_held)
    write_atomically(tmp_path / "table.toml", "new")
    assert (tmp_path / "table.toml").read_text() == "new"
    refusals += [PermissionError(13, "Access is denied")] * 1000
    with pytest.raises(RefereeError, match="Access is denied"):
        write_atomically(tmp_path / "table.toml", "newer")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["new"]


@pytest.mark.parametrize("name", ["Con", "NUL", "aux", "Com1", "lpt9"])
def test_a_name_that_windows_keeps_for_a_device_can_be_a_group_or_a_ruleset(
    home, monkeypatch, tmp_path, name
):
    monkeypatch.chdir(tmp_path)
    referee("group", "new", name, "--players", "Ann,Ben")
    referee("group", "export", name)
    referee("rules", "add", "eights skip", "--to", name, "--extends", "core")
    assert [file.stem for file in tmp_path.rglob("*.toml")] == [f"_{name.lower()}"] * 3
    assert name in referee("group", "list").stdout and own_names() == [name.lower()]
    assert f"Did you mean '{name.lower()}'?" in refusal("group", "show", f"{name}n")
    assert load_ruleset(name).as_data() != load_ruleset("core").as_data()


def test_a_group_that_was_saved_under_such_a_name_stays_in_its_file(home):
    referee("group", "new", "Con", "--players", "Ann,Ben")
    file = (home / "groups/_con.toml").rename(home / "groups/con.toml")
    save_group(load_group("Con"))
    assert [*home.glob("groups/*.toml")] == [file]

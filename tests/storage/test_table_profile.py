"""The table profile as a file."""

from pathlib import Path

from referee.storage.table_profile import TableProfile, load_profile


def test_a_profile_in_another_folder_keeps_its_deck_when_it_is_saved_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = Path("tables/kitchen.toml")
    TableProfile(deck="kitchen.deck.npz").save(file)
    load_profile(file).save(file)
    assert Path(load_profile(file).deck) == tmp_path / "tables/kitchen.deck.npz"

import pytest

from referee.storage.table_profile import TableProfile


@pytest.fixture
def seated(table):
    """Dee turns up the first card, at a table with no rules but matching and turns."""

    def seated(saved=None, **changes):
        profile = TableProfile(seats=saved or {})
        return table(**{"rules": "core", "profile": profile, "flipped_from": 90} | changes)

    return seated

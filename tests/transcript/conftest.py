import pytest

from tests.support.journals import whole_journals


@pytest.fixture(scope="session")
def journals(tmp_path_factory):
    return whole_journals(tmp_path_factory.mktemp("whole"))

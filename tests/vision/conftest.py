import pytest

from tests.support.scenes import WatchedScene


@pytest.fixture
def watch(reader):
    return lambda *arguments, **options: WatchedScene(reader, *arguments, **options)

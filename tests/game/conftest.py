import pytest

from tests.support.keyboard import Keyboard


@pytest.fixture
def keyboard():
    opened = []
    yield lambda *rules, **how: (opened.append(Keyboard(*rules, **how)), opened[-1])[1]
    for one in opened:
        one.stored.close()

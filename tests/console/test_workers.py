"""Nobody's slow work waits for anybody else's."""

import os
import time
from contextlib import closing
from functools import partial

import pytest

from referee.console.workers import MOST_WAITING, Workers
from referee.errors import RefereeError
from tests.support.helpers import PATIENCE

FOR_EVER = partial(time.sleep, 3600)


def test_endless_work_holds_up_only_its_own_phone_and_not_the_end():
    with closing(Workers()) as workers:
        stuck = [workers.submit("one", FOR_EVER)]
        stuck += [workers.submit("one", os.getpid) for _ in range(MOST_WAITING - 1)]
        with pytest.raises(RefereeError, match="still working"):
            workers.submit("one", os.getpid)
        processes = {workers.submit(asker, os.getpid).result(PATIENCE) for asker in ("two", None)}
        assert len(processes) == 1  # an idle one is used again
        assert workers.is_working_for("one") and not any(one.done() for one in stuck)
    assert all(isinstance(one.exception(PATIENCE), RefereeError) for one in stuck)

"""The listener's thread: a slow recogniser holds up no frame, and nothing changes order."""

import threading
from types import SimpleNamespace

import pytest

from referee.domain.observations import Heard
from referee.runtime.listener_thread import MOST_WAITING, ListenerThread
from tests.support.helpers import PATIENCE


class SlowListener(SimpleNamespace):
    """Hears one utterance for each call, once it is allowed to."""

    def __init__(self):
        super().__init__(reported_to=0.0, may_go_on=threading.Event())

    def hear(self, at):
        assert self.may_go_on.wait(PATIENCE)
        self.reported_to = at + 1
        return [Heard(at, at + 1)]


def test_the_game_goes_on_while_the_listener_works_and_time_waits_for_its_results():
    thread = ListenerThread(listener := SlowListener(), real_time=True)
    for at in range(3):
        thread.submit(listener.hear, at)
    assert (thread.take_results(), thread.reported_to) == ([], 0)
    listener.may_go_on.set()
    assert [one.at for one in thread.take_results(wait=True)] == [0, 1, 2]
    assert thread.reported_to == 3


def test_a_listener_that_falls_far_behind_is_waited_for():
    thread = ListenerThread(listener := SlowListener(), real_time=True)
    for at in range(MOST_WAITING + 5):
        thread.submit(listener.hear, at)
    threading.Timer(0.05, listener.may_go_on.set).start()
    assert len(thread.take_results()) >= 5


def test_a_recording_at_full_speed_gets_each_result_at_once():
    thread = ListenerThread(listener := SlowListener(), real_time=False)
    listener.may_go_on.set()
    thread.submit(listener.hear, 4)
    assert [one.at for one in thread.take_results()] == [4]


def test_an_error_on_the_thread_reaches_the_game():
    thread = ListenerThread(listener := SlowListener(), real_time=True)
    listener.may_go_on.set()
    thread.submit(listener.hear, None)
    with pytest.raises(TypeError):
        thread.take_results(wait=True)

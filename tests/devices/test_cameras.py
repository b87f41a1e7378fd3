"""The camera that was asked for is the one that films, on a Mac and on Windows."""

from contextlib import closing
from dataclasses import replace

import pytest

from referee.console.preview import Devices
from referee.devices import macos
from referee.devices.camera import Camera
from referee.devices.camera_sources import lasting_name, list_cameras, open_source
from referee.devices.clock import Clock
from referee.domain.captures import Frame, Outage
from referee.errors import RefereeError
from tests.support.helpers import until
from tests.support.webcams import ALLOWED, DENIED, NOT_ASKED, RESTRICTED, Mac, Webcam, Windows

BUILT_IN = Webcam("Built-in Camera", product=1, socket=5, shade=10)
C920 = Webcam("HD Pro Webcam C920", product=2, socket=2, shade=20)
TWIN = replace(C920, socket=3, shade=30)


@pytest.fixture(params=[Mac, Windows])
def laptop(request, monkeypatch):
    monkeypatch.setattr("referee.devices.camera.REOPEN_EVERY", 0.01)
    return request.param(monkeypatch, BUILT_IN, C920)


def shades(camera):
    """Waits for frames, and returns the shade of each camera that took one."""
    return until(lambda: {one.picture[0, 0, 0] for one in camera.read() if isinstance(one, Frame)})


def unplug_and_wait(laptop, webcam, camera):
    """Leaves it out until the referee has looked for it, and must have filmed nothing."""
    laptop.cameras.remove(webcam)
    until(lambda: any(isinstance(one, Outage) for one in camera.read()))
    looks, look = [], camera._source.open
    camera._source.open = lambda: looks.append(None) or look()

    def has_looked():
        assert not list(camera.read())
        return len(looks) > 2

    until(has_looked)


def test_each_listed_name_and_number_opens_its_own_camera(laptop):
    assert list_cameras() == {0: C920.name, 1: BUILT_IN.name}
    for wanted, meant in {"c920": C920, "0": C920, "built": BUILT_IN, "1": BUILT_IN}.items():
        with closing(Camera(wanted, Clock())) as camera:
            assert (camera.name, shades(camera)) == (meant.name, {meant.shade})


def test_a_number_is_stored_as_a_name_unless_two_cameras_share_that(laptop):
    assert [*map(lasting_name, ["0", "7", "c920", ""])] == [C920.name, "7", "c920", ""]
    laptop.cameras.append(TWIN)
    assert lasting_name("0") == "0"


@pytest.mark.parametrize(("wanted", "socket"), [("C920", 2), ("0", 2), ("", 9)])
def test_a_replugged_camera_is_found_again_in_any_socket(laptop, wanted, socket):
    with closing(Camera(wanted, Clock())) as camera:
        unplug_and_wait(laptop, C920, camera)
        laptop.cameras.append(replace(C920, socket=socket))
        assert shades(camera) == {C920.shade}
    assert BUILT_IN not in laptop.opened


@pytest.mark.parametrize("empty_reads", [range(1, 2), range(1, 25), range(10, 11)])
def test_empty_reads_at_the_start_or_one_later_are_waited_out(laptop, empty_reads):
    laptop.empty_reads, captures = empty_reads, []
    with closing(Camera("", Clock())) as camera:
        until(lambda: captures.extend(camera.read()) or len(captures) > 20)
    assert all(isinstance(one, Frame) for one in captures) and len(laptop.opened) == 1


def test_set_up_offers_and_opens_what_is_plugged_in_later(laptop, loudspeakers, monkeypatch):
    monkeypatch.setattr("referee.console.device_lists.LOOKS_EVERY", 0.05)
    laptop.cameras.clear()
    loudspeakers.connect()
    with closing(Devices("", "")) as devices:
        assert "No camera was found" in devices.problems["camera"]
        laptop.cameras.append(C920)
        loudspeakers.connect("USB Speaker")
        assert until(devices.read).picture[0, 0, 0] == C920.shade
        until(lambda: devices.lists.view()["speakers"])
        assert devices.lists.view()["cameras"] == [C920.name] and "camera" not in devices.problems


def test_another_of_the_same_model_does_not_stand_in(laptop):
    laptop.cameras.append(TWIN)
    with closing(Camera("0", Clock())) as camera:
        unplug_and_wait(laptop, C920, camera)
        laptop.cameras.append(replace(C920, socket=9))
        assert shades(camera) == {C920.shade}


def test_another_model_in_the_same_socket_does_not_stand_in(monkeypatch):
    laptop = Windows(monkeypatch, BUILT_IN, C920)
    source, _ = open_source("0")
    laptop.cameras[1] = Webcam("Brio", product=3, socket=C920.socket, shade=40)
    assert source.open() is None


def test_a_camera_that_inherits_the_number_while_it_opens_is_not_used(monkeypatch):
    laptop = Windows(monkeypatch, BUILT_IN, C920)
    laptop.while_opening = lambda: laptop.cameras.remove(C920)
    with pytest.raises(RefereeError, match="Cannot open camera HD Pro Webcam C920"):
        open_source("C920")
    assert laptop.opened == [BUILT_IN]


def test_a_missing_camera_is_refused_with_the_choices(laptop):
    for wanted in ("Brio", "2"):
        with pytest.raises(RefereeError, match=f"no camera called '{wanted}'.*{BUILT_IN.name}"):
            open_source(wanted)
    laptop.cameras.clear()
    with pytest.raises(RefereeError, match="No camera was found"):
        open_source("")


def test_the_first_use_on_a_mac_waits_for_the_answer_to_the_prompt(monkeypatch):
    mac = Mac(monkeypatch, BUILT_IN)
    mac.permission, mac.answer = NOT_ASKED, ALLOWED
    for _ in range(2):
        with closing(Camera("", Clock())) as camera:
            assert shades(camera) == {BUILT_IN.shade}
    assert mac.prompts == 1


@pytest.mark.parametrize(
    ("permission", "answer"),
    [(NOT_ASKED, DENIED), (NOT_ASKED, NOT_ASKED), (DENIED, None), (RESTRICTED, None)],
)
def test_a_mac_that_gives_no_permission_names_the_setting(monkeypatch, permission, answer):
    monkeypatch.setattr(macos, "WAITS_FOR", 0.3)
    mac = Mac(monkeypatch, BUILT_IN)
    mac.permission, mac.answer = permission, answer
    with pytest.raises(RefereeError, match="Privacy & Security > Camera"):
        Camera("", Clock())
    assert mac.prompts == (permission == NOT_ASKED)

"""The watcher finds the table, and keeps it when the camera or the light changes."""

import cv2
import numpy as np
import pytest

from referee.domain.cards import parse_card
from referee.domain.observations import (
    Landed,
    Lost,
    Rearranged,
    Regained,
    ViewChanged,
)
from referee.storage.table_profile import TableProfile, Zones
from referee.vision.geometry import Box
from referee.vision.watcher import Watcher
from simulator.renderer import Renderer
from simulator.scene import Scene
from simulator.stage import Appearance
from tests.support.scenes import PLAYERS, table

C = parse_card


@pytest.mark.parametrize(
    ("shift", "roll"), [(14 - 9j, 0), (-150 + 40j, 12)], ids=["bump", "swivel"]
)
def test_a_camera_that_moves_is_followed(watch, shift, roll):
    scene = table()
    scene.shift_camera(3, shift, roll)
    scene.play(5, "Ben", C("KH"))
    scene.draw(6.5, "Cy")
    game = watch(scene, 8)
    [change] = game.of_kind(ViewChanged)
    assert (change.why, change.turn) == ("knocked", pytest.approx(roll, abs=2))
    assert [move.split()[1] for move in game.moves] == ["KH", "draws"]
    assert {one.top for one in game.of_kind(Rearranged)} == {C("9H")}


def test_darkness_is_reported_and_sight_returns(watch):
    scene = table()
    scene.change_light(3, 0.02)
    scene.change_light(4.5, 1)
    scene.play(6, "Ben", C("KH"))
    game = watch(scene, 7.5)
    assert [type(one) for one in game.of_kind(Lost | Regained)] == [Lost, Regained]
    assert game.moves == ["Ben KH"]


def after_a_deal(**appearance):
    scene = Scene(PLAYERS[:4], Appearance(**{"size": (960, 540), "card_width": 80} | appearance))
    scene.deal(0.5, "Dee", 3)
    scene.play(4, "Dee", C("5H"))
    scene.play(5.6, "Ann", C("9H"))
    scene.draw(7.2, "Ben")
    scene.play(8.8, "Cy", C("KH"))
    return scene


def holds(zone, place, scene):
    picture, camera = Renderer(scene).picture(0), scene.cameras.at(0)
    return Box(*zone).grown(-0.25).holds(camera.pixel(place), picture)


def test_with_no_profile_it_finds_the_pile_and_the_stock(watch):
    appearance = {"tilt": 45, "card_width": 90, "table": "driftwood"}
    game = watch(scene := after_a_deal(**appearance), 10.2, profile=TableProfile())
    assert game.moves == ["Ben draws", "Cy KH"] and not game.of_kind(ViewChanged)
    assert holds(game.watcher.zones.pile, 0, scene)
    assert holds(game.watcher.zones.stock, scene.appearance.stock, scene)


def test_a_mirrored_picture_is_flipped_back(watch):
    game = watch(after_a_deal(), 10.2, lambda frame: cv2.flip(frame.picture, 1))
    assert game.moves == ["Ben draws", "Cy KH"]
    assert [one.why for one in game.of_kind(ViewChanged)] == ["mirrored"]


@pytest.mark.parametrize(
    "edit",
    [
        lambda frame: cv2.rotate(frame.picture, cv2.ROTATE_180),
        lambda frame: np.roll(frame.picture, -260, axis=1),
    ],
    ids=["upside-down", "moved"],
)
def test_a_picture_that_does_not_fit_the_profile_is_reported_and_read(watch, edit):
    game = watch(after_a_deal(), 10.2, edit)
    assert game.of_kind(ViewChanged)[0].why == "moved"
    assert game.of_kind(ViewChanged)[0].at < game.of_kind(Landed)[1].at
    assert [move.split()[1] for move in game.all_moves] == ["5H", "9H", "draws", "KH"]


def test_a_picture_on_its_side_is_read_though_only_the_pile_is_where_it_was(watch):
    game = watch(after_a_deal(), 10.2, lambda frame: np.rot90(frame.picture, -1).copy())
    assert [move.split()[1] for move in game.all_moves] == ["5H", "9H", "draws", "KH"]


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_card_that_lay_there_before_the_first_frame_is_found(reader, mirrored):
    scene, watcher = table(mirrored=mirrored), Watcher(TableProfile(), reader)
    frames = Renderer(scene).frames(6, start=3.5)
    seen = [one for frame in frames for one in watcher.see(frame.picture, frame.at)]
    assert [one.cards for one in seen if isinstance(one, Landed)] == [(C("9H"),)]
    assert watcher.mirrored == mirrored


def test_a_video_that_is_dark_throughout_ends_quietly(watch):
    game = watch(table(light=0.02), 0.5)
    assert [type(one) for one in game.seen] == [Lost]


def test_a_card_across_the_edge_of_the_zone_is_survived(watch):
    scene = table()
    x, y, width, height = scene.profile.zones.pile
    zones = Zones(pile=(x + 0.55 * width, y, width, height))
    game = watch(scene, 4.5, profile=scene.profile.model_copy(update={"zones": zones}))
    assert game.watcher.tracker.top.card == C("9H")

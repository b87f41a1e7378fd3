"""Pictures and videos of simulated tables, for more than one test file."""

import numpy as np

from referee.domain.cards import parse_card
from simulator import fidgets
from simulator.painting import card_corners, paint_card, table_top
from simulator.scene import Scene
from simulator.stage import Appearance

PLAYERS = ("Ann", "Ben", "Cy", "Dee")


def photograph(*faces, turn=0.4, table="wood"):
    picture = table_top(table, (420, 420), np.random.default_rng(0))
    for place, face in enumerate(faces):
        centre = complex(190 + 22 * place, 200 + 9 * place)
        paint_card(picture, face, card_corners(centre, turn + 0.7 * place, 140))
    return picture


def calibration_scene(every=2, touch=0.4, **appearance):
    """A king is laid. From 3 s, the players touch it in turn, `every` seconds apart."""
    scene = Scene(PLAYERS, Appearance(**{"size": (960, 540), "card_width": 90} | appearance))
    scene.play(0.6, "Ann", parse_card("KH"))
    for place, player in enumerate(PLAYERS):
        fidgets.touch(scene, 3 + every * place, player, touch, 0j)
    return scene

"""Weighs a visit to the stock. A draw is a hand that stops on it, and leaves with a card back.

An arm that crosses the stock or waves over it also makes a visit, but carries nothing away. Red
backs are close to skin in colour, so the colours that the hand came with are discounted.
"""

import math
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.vision.colours import Colouring, card_colouring
from referee.vision.comparison import CHANGED, difference
from referee.vision.paths import PathPoint, follow, moving_patches
from referee.vision.visits import Spot, Visit

LEAVING_TAKES = 0.35  # seconds from the fingers closing to the hand being clear of the stock
RING = (0.9, 2.2)  # card widths from the stock, where a drawn card is first seen
LEAST_REPORTED = 0.015  # a hurried draw may show no more than that a hand was there

# The log odds of a draw: one of these four, plus what the hand took away beyond what it brought.
STOPPED_ON_IT, NEVER_STOPPED, REACHED_PAST_IT, BRUSHED_PAST_IT = 0.0, -3.5, -4.0, -12.0
PER_BACK_CARRIED = 20.0  # a whole card in plain view counts 0.3 to 0.6


@dataclass(frozen=True)
class Draw:
    at: float
    probability: float
    start: complex
    path: list[PathPoint]


def weigh_visit(stock: Spot, visit: Visit, card_width: float) -> Draw | None:
    """The draw that this visit may have been. None if it is too unlikely to report."""
    turned_at = max(visit.left_at - LEAVING_TAKES, (visit.began + visit.left_at) / 2 - 0.05)
    table = visit.table[stock.near]
    coming = [frame[stock.near] for at, frame in visit.frames if at <= turned_at]
    going = [*coming[-1:], *(frame[stock.near] for at, frame in visit.frames if at > turned_at)]
    colouring = _colouring(stock, coming, table)
    ring = (np.abs(stock.places) > RING[0]) & (np.abs(stock.places) < RING[1])

    def carried(pictures: list[Image]) -> float:
        backs = (
            moving_patches(picture, before, table, card_width, colouring)[ring]
            for before, picture in pairwise(pictures)
        )
        return max((float(patches.max(initial=0)) for patches in backs), default=0.0)

    log_odds = _pose_log_odds(stock, visit) + PER_BACK_CARRIED * carried(going)
    if _probability(log_odds) < LEAST_REPORTED:
        return None  # whatever it brought
    probability = _probability(log_odds - PER_BACK_CARRIED * carried(coming))
    if probability < LEAST_REPORTED:
        return None
    # Any colour counts a little, so that the hand is followed if it hides the card.
    path = follow(
        [(at, frame) for at, frame in visit.frames if at > turned_at - 0.1],
        visit.table,
        stock.centre,
        card_width,
        lambda picture: 0.15 + 0.85 * colouring(picture),
    )
    return Draw(turned_at, probability, stock.centre, path)


def _probability(log_odds: float) -> float:
    return 0.99 / (1 + math.exp(-log_odds))


def _colouring(stock: Spot, coming: list[Image], table: Image) -> Colouring:
    """Tells the stock's colours from those that the hand showed on its way in."""
    off_the_stock = np.abs(stock.places) > RING[0]
    hand = [
        cv2.blur(picture, (3, 3))[off_the_stock & (difference(picture, table) > CHANGED)]
        for picture in coming[-12:]
    ]
    return card_colouring(cv2.blur(table, (3, 3))[stock.core], hand)


def _pose_log_odds(stock: Spot, visit: Visit) -> float:
    pose = stock.pose_in(visit)
    if pose and not pose.ends_on_the_spot:
        had_time = visit.left_at - visit.began > LEAVING_TAKES
        return REACHED_PAST_IT if had_time else BRUSHED_PAST_IT
    return STOPPED_ON_IT if pose and pose.stopped else NEVER_STOPPED

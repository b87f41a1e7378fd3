"""Turns what the networks give into odds for each card, and weighs one witness against another.

A card has two witnesses: its corner indices, and its face (the pips or the picture). They are read
apart, and either may be wrong however sure it seems. So:

    corners     face        together
    8H          8H          sure
    8H          10H         either of those, so unsure
    smeared     10H         10H
    8H          no pips     8H, but not sure
"""

from collections.abc import Mapping

import numpy as np

from referee.domain.captures import Image
from referee.domain.cards import DECK, JOKER, RANKS, Card
from referee.vision import alphabets
from referee.vision.patches import RANK_CLASSES, SIGN_CLASSES, SUIT_CLASSES

CARDS = (*DECK, Card(JOKER))
COURTS = slice(RANKS.index("J"), len(RANKS))

ONE_ERRS = 0.02  # how often a witness is wrong though it seems sure. Judged, so that one never is
LEAST_ERROR = 0.002  # spread over all the cards, so that no reading rules one out
RULED_OUT = 0.02  # of the odds of the corners' best card, below which they deny a card
LEAST_DOUBT = 0.005  # the reader gives any rival about this much, however plain the print
PLAIN_FACE = 0.8  # the odds of its likeliest kind, below which a face counts for less
A_GUESS = 0.35  # the odds of a kind, up to which a face may only be guessing among the suits
MAYBE_A_JESTER = 0.002  # the odds of a joker from a face, below which its index counts for less
MAYBE_UNKNOWN = 0.35  # the share of a court letter's odds of being a number that go to any court
FIGURE_TELLS = 0.6  # the weight of a court's picture on whether it is a jack, queen or king

RANK_OF = np.array([RANK_CLASSES.index(card.rank) for card in CARDS])
SUIT_OF = np.array([*(SUIT_CLASSES.index(card.suit) for card in DECK), len(SUIT_CLASSES)])
# What a face can tell apart: the court cards are one rank, and those of a suit one kind.
_FACE_RANK_OF = np.where(COURTS.stop > RANK_OF, np.minimum(RANK_OF, COURTS.start), RANK_OF)
_KIND_OF = _FACE_RANK_OF + len(RANK_CLASSES) * SUIT_OF


def ranks_of_signs(letters_seen: Mapping[str, int]) -> Image:
    """For each sign that an index may show, the odds of each rank. A strange one may be any."""
    meanings = {sign: {sign: 1.0} for sign in SIGN_CLASSES} | alphabets.meanings(letters_seen)
    meanings["strange"] = dict.fromkeys(RANKS, 1 / len(RANKS))
    return np.array([[meanings[sign].get(rank, 0) for rank in RANK_CLASSES] for sign in meanings])


def split_output(logits: Image) -> tuple[Image, Image]:
    """A network's odds for each sign or rank, and for each suit."""
    return _softmax(logits[:, : -len(SUIT_CLASSES)]), _softmax(logits[:, -len(SUIT_CLASSES) :])


def by_card(ranks: Image, suits: Image) -> Image:
    """The odds of each of CARDS. What is left of 1 is the chance that it is none of them."""
    with_joker = np.column_stack([suits, np.ones(len(suits))])
    return np.asarray(ranks[:, RANK_OF] * with_joker[:, SUIT_OF])


def of_indices(ranks: Image, suits: Image) -> Image:
    """What reads partly as a court's letter and partly as a number may be an unknown letter.

    Otherwise a picture, by ruling out the number, would make the nearest known letter sure.
    """
    numbers, courts = ranks[:, : COURTS.start], ranks[:, COURTS]
    unknown = MAYBE_UNKNOWN * numbers * courts.sum(axis=1, keepdims=True)
    any_court = unknown.sum(axis=1, keepdims=True) / courts.shape[1]
    doubted = np.hstack([numbers - unknown, courts + any_court, ranks[:, COURTS.stop :]])
    return by_card(doubted, suits)


def of_faces(logits: Image) -> Image:
    """Every artist draws a jack differently, so a figure says little more than "a court card"."""
    ranks, suits = split_output(logits)
    courts, of_cards = ranks[:, COURTS], ranks[:, : RANK_CLASSES.index("nothing")]
    # A face that is in doubt is of an unfamiliar kind, and its guesses are worth little.
    is_familiar = _plainness(np.column_stack([of_cards, courts.sum(axis=1)]))
    any_court = courts.mean(axis=1, keepdims=True)
    ranks[:, COURTS] = FIGURE_TELLS * courts + (1 - FIGURE_TELLS) * any_court
    # Some courts have no suit sign in their picture, and are courts all the same.
    shows_a_suit = _plainness(suits)
    suits = shows_a_suit * suits + (1 - shows_a_suit) / len(SUIT_CLASSES)
    return np.asarray(by_card(ranks, suits) * is_familiar)


def _plainness(odds: Image) -> Image:
    return np.asarray(np.minimum(1, odds.max(axis=1, keepdims=True) / PLAIN_FACE) ** 2)


def of_both_corners(first: Image, second: Image) -> Image:
    """They are the same print, so a doubt that they share is not lessened by their agreement."""
    is_a_card = 1 - (1 - first.sum()) * (1 - second.sum())
    first, second = _or_any_card(first), _or_any_card(second)
    best = (first * second).argmax()
    first, second = first / first[best], second / second[best]
    joint = np.maximum(first * second, np.minimum(first, second) - LEAST_DOUBT)
    return np.asarray(is_a_card * joint / joint.sum())


def of_two_matches(first: Image, second: Image) -> Image:
    """For indices that were each matched with taught examples, and so err apart."""
    joint = _or_any_card(first) * _or_any_card(second)
    return np.asarray(joint / joint.sum())


def as_one_witness(odds: Image) -> Image:
    return np.asarray(odds * (1 - ONE_ERRS) + odds.mean() * ONE_ERRS)


def without_stray_lettering(corners: Image, face: Image) -> Image:
    """A joker's index is a word or an emblem, so other print can pass for one. It needs a face."""
    return np.append(corners[:-1], corners[-1] * min(1, face[-1] / MAYBE_A_JESTER))


def with_the_face(corners: Image, face: Image, covered: float) -> tuple[Image, float]:
    """The card's odds by both witnesses, and the chance that it is covered after all.

    The face that shows is another card's if this one is `covered`.
    """
    joint = _or_any_card(corners) * _or_any_card(as_one_witness(face))
    if_bare = (1 - covered) * joint.sum() * len(CARDS)
    covered_by_both = covered / (covered + if_bare)
    # A little cover leaves a face readable, so agreement does not prove a card bare. Nor does
    # disagreement prove it covered: it may be misread.
    alone = min(covered, covered_by_both)
    is_a_card = 1 - (1 - corners.sum()) * (1 - face.sum())
    denied = conflict(corners, face)
    by_both = (1 - denied) * is_a_card * joint / joint.sum() + denied * (corners + face) / 2
    return alone * corners + (1 - alone) * by_both, float(max(covered, covered_by_both))


def conflict(corners: Image, face: Image) -> float:
    """Near 1 if the face is sure of what the corners deny. Then neither may outvote the other."""
    denied = 0.0
    for kinds in (_FACE_RANK_OF, _KIND_OF):
        by_corners, by_face = np.bincount(kinds, corners), np.bincount(kinds, face)
        denied = max(denied, np.max(by_face * (by_corners < RULED_OUT * by_corners.max())))
    return float(max(0, (denied - A_GUESS) / (1 - A_GUESS)))


def _or_any_card(odds: Image) -> Image:
    """What a witness cannot tell is spread over all the cards."""
    trusted = odds * (1 - LEAST_ERROR)
    return np.asarray(trusted + (1 - trusted.sum()) / len(CARDS))


def _softmax(logits: Image) -> Image:
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))

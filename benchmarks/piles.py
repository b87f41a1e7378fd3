"""Films cards that are laid one on another, and counts those that the camera alone gets right."""

import argparse
import random
from collections import Counter
from dataclasses import replace

import cv2

from benchmarks.decks import DECKS, OTHER_DECKS
from referee.domain.cards import DECK
from referee.domain.observations import Landed
from referee.vision.reader import CardReader
from referee.vision.watcher import Watcher
from simulator.lens import Lens
from simulator.painting import ANY_TABLE
from simulator.renderer import Renderer
from simulator.scene import Scene
from simulator.stage import Appearance

PLAYERS, CARDS, EVERY = ("Ann", "Ben", "Cy"), 12, 1.3  # and the seconds between two cards
NAMED = 0.8  # the odds from which `referee see` names a card
_USUAL = Appearance(table=ANY_TABLE, size=(800, 450), card_width=80)
_SQUARED = replace(_USUAL, is_squared=True, untidiness=0.04)
PILES = {
    "an untidy pile": _USUAL,
    "a squared pile": _SQUARED,
    "a squared pile, on poor video": replace(
        _SQUARED, card_width=62, blur=0.7, lens=Lens(quality=20)
    ),
}


def film(reader: CardReader, look: Appearance) -> Counter[str]:
    scene, cards = Scene(PLAYERS, look), random.Random(look.seed).sample(DECK, CARDS)
    times = [1 + EVERY * place for place in range(CARDS)]
    for place, card in enumerate(cards):
        scene.play(times[place], PLAYERS[place % len(PLAYERS)], card)
    watcher, frames = Watcher(scene.profile, reader), Renderer(scene).frames(times[-1] + 2.5)
    sightings = [seen for frame in frames for seen in watcher.see(frame.picture, frame.at)]
    tally, unseen = Counter(cards=CARDS), dict(zip(cards, times, strict=True))
    for seen in (one for one in sightings if isinstance(one, Landed)):
        for card in (card for odds in seen.odds for card in odds if odds[card] >= NAMED):
            is_right = abs(unseen.pop(card, -1) - seen.at) < 1
            tally.update(["right"] if is_right else ["wrong", *["sure and wrong"] * seen.sure])
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    arguments, reader = parser.parse_args(), CardReader()
    cv2.setNumThreads(1)
    for name, look in PILES.items():
        n = Counter[str]()
        for number, (label, deck) in enumerate((DECKS | OTHER_DECKS).items()):
            own = film(reader, replace(look, deck=deck, seed=100 * arguments.seed + number))
            n += own
            if own["right"] < CARDS or own["wrong"]:
                print(f"  {label}: {own['right']}/{CARDS} right, {own['wrong']} wrong")
        figures = f"{n['right']}/{n['cards']} right, {n['wrong']} wrong or twice"
        print(f"{name}: {figures}, of which {n['sure and wrong']} were sure", flush=True)


if __name__ == "__main__":
    main()

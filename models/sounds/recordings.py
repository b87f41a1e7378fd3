"""Real talk and clatter to train on, from the data packages of Debian games.

`models/README.md` names the packages, and says how to unpack them into one folder.
"""

import re
from functools import cache
from pathlib import Path

import numpy as np
import soxr

from referee.devices.recordings import read_sound
from referee.devices.synthesis import VOICE_RATE, Speech
from referee.domain.captures import RATE

_FILLETS, _STAMPS = "games/fillets-ng/sound", "tuxpaint/stamps"
_MINETEST, _SONIC_PI = "games/minetest/games/minetest_game/mods", "sonic-pi/samples"
PATTERNS = {
    # Actors in Czech and Dutch, and volunteers naming things in a dozen languages.
    "sentences": (f"{_FILLETS}/*/cs/*.ogg", f"{_FILLETS}/*/nl/*.ogg"),
    "words": (f"{_STAMPS}/**/*_desc*.ogg",),
    # Blows on wood, and a hand on a drum.
    "knocks": (
        *(f"{_MINETEST}/default/sounds/*{name}.?.ogg" for name in ("wood*", "choppy", "node")),
        *(f"{_SONIC_PI}/{name}*.flac" for name in ("tabla_ke", "tabla_te", "elec_wood")),
    ),
    # Glass, metal, water and machines. Nothing wooden, since that may be a knock.
    "clatter": (
        f"{_STAMPS}/household/dishes/*.ogg",
        f"{_STAMPS}/household/**/scissors*.ogg",
        *(f"{_MINETEST}/**/*{name}*.ogg" for name in ("glass", "metal", "water", "ice", "fire")),
        *(f"{_SONIC_PI}/*{name}*.flac" for name in ("cymbal", "bell", "till", "triangle", "3d")),
        *(f"games/lincity-ng/sounds/{name}*.wav" for name in ("Blacksmith", "Market", "Pottery")),
    ),
}
TALK = ["sentences", "words"]
LONGEST = 4  # seconds
EMPTY = 5000  # bytes: a smaller file has only its header


class Recordings:
    def __init__(self, folder: Path) -> None:
        self._files: dict[str, list[Path]] = {}
        for kind, patterns in PATTERNS.items():
            files = sorted(file for one in patterns for file in (folder / "usr/share").glob(one))
            if kind in TALK:
                self._files[kind] = [file for file in files if file.stat().st_size > EMPTY][::3]
            else:
                self._files[kind] = [file for file in files if "_desc" not in file.name]

    def any_of(self, kind: str, rng: np.random.Generator) -> Speech:
        """Played faster or slower, one recording passes for many."""
        sound = _read(self._files[kind][rng.integers(len(self._files[kind]))])
        spread = 0.12 if kind in TALK else 0.35
        return np.asarray(
            soxr.resample(sound, RATE, VOICE_RATE * rng.uniform(1 - spread, 1 + spread))
        )

    def talk(self, rng: np.random.Generator) -> Speech:
        return self.any_of(rng.choice(TALK), rng)

    def knock(self, rng: np.random.Generator) -> Speech:
        """It begins with the blow."""
        sound = self.any_of("knocks", rng)
        start = max(0, int(np.argmax(abs(sound) > 0.3 * abs(sound).max())) - 20)
        return sound[start : start + VOICE_RATE // 5]


def subtitles(folder: Path) -> list[str]:
    """English sentences, from the game whose actors speak Czech and Dutch."""
    scripts = sorted(folder.glob("usr/share/games/fillets-ng/script/*/dialogs_en.lua"))
    lines = (re.findall(r', "([A-Z][A-Za-z ,.?!’]{8,70})"\)', one.read_text()) for one in scripts)
    return [line.replace("’", "'") for found in lines for line in found]


@cache
def _read(file: Path) -> Speech:
    return (read_sound(file)[: LONGEST * RATE] / 32768).astype(np.float32)

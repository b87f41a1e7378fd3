"""Whether the microphone is working at this moment.

Two things show it: a sound, and the room's own noise going on as it did at the latest sound. Zeros
and hiss show nothing, since a muted microphone gives the same. So behind a noise gate, or in a
silent room, the microphone is proven only while there is a sound.
"""

import math
from collections import deque

from referee.speech.levels import RoomLevels, bass_excess, smoothed
from referee.speech.segmenter import Block

FAINTEST_SOUND = -56.0  # dB: the least that counts. Cards on a table peak at -53 to -40
MIN_RISE = 8.0  # dB by which a sound must exceed the noise. Steady noise peaks 3 dB over its level
MIN_FALL = 6.0  # dB under the noise's quietest block. A steady room stays within 2 dB of that
HISS = -65.0  # dB: noise below this may be the sound card's own. Rooms measure -60 or more
ROOM_BASS = 4.0  # dB of `bass_excess`: hiss has 0, give or take 1, and a room's pink noise has 7
SOFT_VOICE = 12.0  # dB under the usual voice. Seats differ by up to 9 dB
CLEAR_VOICE = -42.0  # dB at its peak. Usual voices peak at -20, so -50 with the gain 30 dB down
NOISE_BLOCKS = 100  # about 10 s, in which even steady talk has a pause
LAPSE_BLOCKS = 3  # about 0.3 s without proof, in which no phrase fits, are let pass
BACK_FOR = 2.0  # seconds that fallen noise must be back. Faint speech has a pause sooner
CARD_SOUND_WINDOW = 0.8  # seconds before a card comes to rest, in which it is heard to land
CARD_SOUND_LAG = 0.3  # seconds by which its sound may follow its picture


class Liveness:
    def __init__(self, room: RoomLevels) -> None:
        self.last_sound_at = -math.inf
        self._room = room
        self._noise = -math.inf  # dB, at the latest sound or louder since
        self._levels: deque[float] = deque(maxlen=NOISE_BLOCKS)  # less those that fell below it
        self._latest: deque[float] = deque(maxlen=LAPSE_BLOCKS)
        self._fell_at = -math.inf  # the latest time at which the noise was missing
        self._needs_a_sound = True
        self._lapse = 0  # blocks since the latest proof
        self._cards_heard: deque[bool] = deque(maxlen=5)
        self._heard_to = -math.inf
        self._awaited_card: float | None = None  # seen to land before the sound had got that far

    @property
    def may_be_off(self) -> bool:
        """Whether it has yet to work, or something suggests that it has stopped."""
        return self._needs_a_sound or self._fell_at > -math.inf

    @property
    def is_proven(self) -> bool:
        return not self.may_be_off and self._lapse < LAPSE_BLOCKS

    def listen(self, block: Block) -> None:
        level, peak = float(smoothed(block.levels)[0]), float(block.levels.max())
        is_sound = peak > max(FAINTEST_SOUND, self._room.background + MIN_RISE)
        is_loud = is_sound and peak > max(CLEAR_VOICE, self._room.speech - SOFT_VOICE)
        self._follow_the_noise(block.at, level, is_loud)
        if is_sound:
            self.last_sound_at, self._needs_a_sound = block.at, False
            self._noise = min(self._levels)
        elif not self._needs_a_sound:  # it is not lowered, or it would follow a slow fade
            self._noise = max(self._noise, min(self._levels))
        is_proof = is_sound or level > HISS or bass_excess(block.samples) > ROOM_BASS
        self._lapse = 0 if is_proof else self._lapse + 1
        self._heard_to, card = block.at, self._awaited_card
        if card is not None and block.at > card + CARD_SOUND_LAG:
            self.card_landed(card)

    def card_landed(self, at: float) -> None:
        """If recent cards were all heard to land and this one was not, noise is no longer proof."""
        is_heard = self.last_sound_at > at - CARD_SOUND_WINDOW
        self._awaited_card = at if not is_heard and self._heard_to < at else None
        if self._awaited_card is not None:  # on a busy computer, the microphone may lag
            return
        if not is_heard and len(self._cards_heard) > 1 and all(self._cards_heard):
            self._needs_a_sound = True
        self._cards_heard.append(is_heard)

    def _follow_the_noise(self, at: float, level: float, is_as_loud_as_a_voice: bool) -> None:
        """When the noise falls, either the room or the microphone has gone quiet.

        It was the room if a voice is as loud as ever. A fainter sound does not settle it, since
        the gain may have been turned down.
        """
        self._latest.append(level)
        least, had_fallen = self._noise - MIN_FALL, self._fell_at > -math.inf
        if max(self._latest) < least or (had_fallen and level < least):
            self._fell_at = at
        elif had_fallen and is_as_loud_as_a_voice:
            self._levels.append(min(self._latest))
            self._fell_at = -math.inf
        elif at > self._fell_at + BACK_FOR:
            self._fell_at = -math.inf
        if level >= least and self._fell_at == -math.inf:
            self._levels.append(level)

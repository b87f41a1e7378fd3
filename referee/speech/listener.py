"""Turns a stream of sound into hearings."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from referee.cards import DECK
from referee.observations import Heard, Lost, Observation, Regained, Spoke, likeliest
from referee.speech.check import FAIR_MARGIN
from referee.speech.levels import RATE, Samples, frame_levels, smoothed
from referee.speech.recogniser import Recogniser, Spelling
from referee.speech.segmenter import BLOCK, Segmenter, Stretch
from referee.speech.thumps import find_thumps
from referee.words import Words, to_words

ECHO = 0.35  # seconds that the referee's voice hangs in the room and the sound card
SHORTEST_WORD = 4  # loud frames
TOO_LOUD = "it is too loud to judge"
_CARD_NAMES = [to_words(card.spoken) for card in DECK]  # rivals for a phrase that names one


class Listener:
    def __init__(self, recogniser: Recogniser) -> None:
        self.reported_to = 0.0  # nothing earlier than this will be reported
        self.unknown_words: frozenset[str] = frozenset()
        self.too_loud = False
        self._recogniser = recogniser
        self._spelling = Spelling(recogniser.knows, {})
        self._next_grammar: list[str] | None = None
        self._segmenter = Segmenter()
        self._waiting = np.zeros(0, np.int16)
        self._own: list[Spoke] = []
        self._over_own_voice = False

    def listen_for(self, phrases: Iterable[Words], sounds_like: Mapping[str, str]) -> None:
        """Takes effect from the next utterance."""
        wanted = list(phrases)
        self._spelling = Spelling(self._recogniser.knows, sounds_like)
        self._next_grammar = self._spelling.grammar(wanted + _CARD_NAMES)
        self.unknown_words = frozenset(
            w for phrase in wanted for w in phrase if not self._spelling.of(w)
        )

    def expect_own_voice(self, spoke: Spoke) -> None:
        self._own.append(replace(spoke, until=round(spoke.until + ECHO, 3)))

    def hear(self, samples: Samples, at: float) -> list[Observation]:
        """`at` is the capture time of the first sample."""
        at -= len(self._waiting) / RATE
        sound = np.concatenate([self._waiting, samples])
        whole = len(sound) // BLOCK * BLOCK
        self._waiting = sound[whole:]
        heard: list[Observation] = []
        for start in range(0, whole, BLOCK):
            heard += self._hear_block(sound[start : start + BLOCK], at + start / RATE)
        return heard

    def flush(self) -> list[Observation]:
        """The sound has stopped, perhaps in the middle of a word."""
        self._waiting = self._waiting[:0]
        return self._end_own_voice() if self._over_own_voice else self._end_stretch()

    def hear_clip(self, samples: Samples) -> list[Observation]:
        """A recording on its own: the room and the voice are judged from it alone."""
        self._segmenter, self.too_loud = Segmenter(), False
        room = self._segmenter.room
        room.listen(frame_levels(samples))
        heard: list[Observation] = []
        for start in range(0, len(samples) - BLOCK + 1, BLOCK):
            block = samples[start : start + BLOCK]
            heard += self._segment(block, start / RATE)
        if self._segmenter.stretch:
            self._segmenter.stretch.quiet += 2  # the clip's end cuts nobody off
        heard += self._end_stretch()
        self.too_loud = room.speech - room.masking < FAIR_MARGIN
        return heard

    def _hear_block(self, block: Samples, at: float) -> list[Observation]:
        end, heard = at + BLOCK / RATE, []
        while self._own and self._own[0].until <= at:
            heard += self._end_own_voice()
        if self._own and self._own[0].at < end:
            heard += self._end_stretch()
            self._over_own_voice = True
            self._recogniser.feed(block)
            return heard
        self._segmenter.room.listen(frame_levels(block))
        heard += self._segment(block, at) + self._check_noise(at)
        stretch = self._segmenter.stretch
        self.reported_to = max(self.reported_to, stretch.at - 0.05 if stretch else end)
        return heard

    def _segment(self, block: Samples, at: float) -> list[Observation]:
        if self._next_grammar is not None and not self._segmenter.stretch:
            self._recogniser.listen_for(self._next_grammar)
            self._next_grammar = None
        self._segmenter.push(block, frame_levels(block), at)
        if not (stretch := self._segmenter.stretch):
            return []
        # A click as short as a card landing is no word, and decoding it would be wasted.
        # So would decoding a party: then only a voice raised for a command is worth it.
        drowned = self.too_loud and max(stretch.levels) < self._segmenter.room.masking
        if stretch.loud_frames >= SHORTEST_WORD and not drowned:
            for sound in stretch.sound[stretch.fed : stretch.spoken_blocks]:
                self._recogniser.feed(sound)
            stretch.fed = stretch.spoken_blocks
        return self._end_stretch() if stretch.ended else []

    def _end_stretch(self) -> list[Observation]:
        if not (stretch := self._segmenter.close()):
            return []
        room = self._segmenter.room
        heard: list[Observation] = list(
            find_thumps(stretch.samples, stretch.first_sample_at, room.speech)
        )
        if stretch.fed:
            heard.insert(0, self._decode(stretch))
        return heard

    def _decode(self, stretch: Stretch) -> Heard:
        room = self._segmenter.room
        level = float(np.percentile(smoothed(np.array(stretch.levels)), 95))
        heard = self._finish(stretch.at, stretch.until, level - room.masking, not stretch.cut)
        if (
            likeliest(heard.strict)
            and likeliest(heard.open)
            and level > room.background + FAIR_MARGIN
        ):
            room.note_voice(level)
        return heard

    def _finish(self, at: float, until: float, margin: float, whole: bool) -> Heard:
        decodings = self._recogniser.finish()
        ways = (
            tuple(map(self._spelling.restore, way))
            for way in (decodings.strict, decodings.decoyed, decodings.open)
        )
        strict, decoyed, free = ways
        return Heard(
            round(at, 3),
            round(until, 3),
            strict,
            decoyed,
            free,
            round(margin, 1),
            whole and self._recogniser.reliable,
        )

    def _end_own_voice(self) -> list[Observation]:
        spoke = self._own.pop(0)
        over = self._finish(spoke.at, spoke.until, 20, False) if self._over_own_voice else None
        self._over_own_voice = False
        self._segmenter.after_interruption()
        return [replace(spoke, over=over)]

    def _check_noise(self, at: float) -> list[Observation]:
        room = self._segmenter.room
        # It takes a clearly better margin to start judging again, so that it does not flicker.
        too_loud = room.speech - room.masking < FAIR_MARGIN + 2 * self.too_loud
        if too_loud == self.too_loud or not room.is_known:
            return []
        self.too_loud = too_loud
        return [Lost(at, "hearing", TOO_LOUD) if too_loud else Regained(at, "hearing")]

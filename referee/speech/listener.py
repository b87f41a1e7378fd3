"""Turns a stream of sound into hearings."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from referee.domain.captures import RATE, Played, Samples
from referee.domain.cards import DECK
from referee.domain.observations import Heard, Observation, likeliest
from referee.domain.words import Words, to_words
from referee.speech.audibility import TOO_LOUD, Audibility
from referee.speech.detector import SpeechDetector
from referee.speech.levels import RoomLevels
from referee.speech.own_voice import OwnVoice
from referee.speech.phrase_check import FAIR_MARGIN
from referee.speech.recogniser import Recogniser, Spelling
from referee.speech.segmenter import BLOCK, Segment, Segmenter, segments_in
from referee.speech.thumps import ThumpDetector

REPORTS_WITHIN = 0.12  # seconds, unless somebody is speaking
LEVEL_KNOWN_AFTER = 10  # blocks. The recogniser is given every voice at one level
_CARD_NAMES = [to_words(card.spoken) for card in DECK]  # rivals for a phrase that names one


class Listener:
    def __init__(self, recogniser: Recogniser) -> None:
        self.reported_to = 0.0  # nothing earlier than this will be reported
        self.unknown_words: frozenset[str] = frozenset()
        self.room = RoomLevels()
        self.audibility = Audibility(self.room)
        self._recogniser = recogniser
        self._spelling = Spelling(recogniser.knows, {})
        self._next_grammar: list[str] | None = None
        self._detector, self._segmenter = SpeechDetector(), Segmenter()
        self._thumps = ThumpDetector()
        self._waiting = np.zeros(0, np.int16)
        self._to_be_played: list[Played] = []
        self._own_voice: OwnVoice | None = None

    def listen_for(self, phrases: Iterable[Words], sounds_like: Mapping[str, str]) -> None:
        """Takes effect from the next utterance."""
        wanted = list(phrases)
        self._spelling = Spelling(self._recogniser.knows, sounds_like)
        self._next_grammar = self._spelling.grammar(wanted + _CARD_NAMES)
        self.unknown_words = frozenset(
            w for phrase in wanted for w in phrase if not self._spelling.of(w)
        )

    def expect_own_voice(self, played: Played) -> None:
        self._to_be_played.append(played)

    def own_voice_stops(self, at: float) -> None:
        if self._own_voice:
            self._own_voice.stop(at)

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
        if self._own_voice:
            return self._interruptions(self._own_voice.flush())
        return self._end_stretch()

    def hear_clip(self, samples: Samples) -> list[Heard]:
        """A recording on its own: `room` and the voice are judged from it alone."""
        blocks, self.room = self._detector.blocks(samples, 0), RoomLevels()
        if blocks:
            levels, speech = ([one.levels for one in blocks], [one.speech for one in blocks])
            self.room.listen(np.concatenate(levels), np.concatenate(speech))
        # The clip's end cuts nobody off.
        return [self._decode(replace(stretch, cut=False)) for stretch in segments_in(blocks)]

    def _hear_block(self, samples: Samples, at: float) -> list[Observation]:
        heard: list[Observation] = []
        while self._to_be_played and self._to_be_played[0].spoke.at < at + BLOCK / RATE:
            heard += self._begin_own_voice(self._to_be_played.pop(0))
        if self._own_voice:
            heard += self._interruptions(self._own_voice.hear(samples, at))
            self.reported_to = max(self.reported_to, self._own_voice.reported_to - REPORTS_WITHIN)
            return heard + (self._end_own_voice(self._own_voice) if self._own_voice.is_over else [])
        block = self._detector.next_block(samples, at)
        self.room.listen(block.levels, block.speech)
        self._segmenter.push(block)
        if stretch := self._segmenter.stretch:
            if stretch.ended:
                heard += self._end_stretch()
            elif len(stretch.blocks) >= LEVEL_KNOWN_AFTER:
                self._feed(stretch)
        heard += self._thumps.hear(samples, at, self.room.speech) + self.audibility.check(block)
        unreported = self._segmenter.stretch.at if self._segmenter.stretch else block.until
        self.reported_to = max(self.reported_to, unreported - REPORTS_WITHIN)
        return heard

    def _begin_own_voice(self, played: Played) -> list[Observation]:
        heard = self._end_own_voice(self._own_voice) if self._own_voice else self._end_stretch()
        self._own_voice = OwnVoice(played, self._detector)
        return [*heard, replace(played.spoke, until=round(self._own_voice.until, 3))]

    def _end_own_voice(self, own_voice: OwnVoice) -> list[Observation]:
        heard = self._interruptions([] if own_voice.is_over else own_voice.flush())
        if own_voice.may_have_hidden_words(self.room.speech):
            at = round(own_voice.reported_to, 3)
            heard.append(
                Heard(at, max(at, round(own_voice.until, 3)), reliable=False, interrupts=True)
            )
        self._own_voice, self._thumps = None, ThumpDetector()
        self._detector.forget()
        self._segmenter = Segmenter(after_a_gap=True)
        return heard

    def _interruptions(self, stretches: list[Segment]) -> list[Observation]:
        heard = (one for one in map(self._decode, stretches) if likeliest(one.decoyed))
        return [replace(one, reliable=False, interrupts=True) for one in heard]

    def _end_stretch(self) -> list[Observation]:
        return [self._decode(stretch)] if (stretch := self._segmenter.close()) else []

    def _feed(self, stretch: Segment) -> None:
        if self._next_grammar is not None and not stretch.fed:
            self._recogniser.listen_for(self._next_grammar)
            self._next_grammar = None
        # At a party, only a voice that is raised for a command is worth decoding.
        if self.audibility.fault != TOO_LOUD or stretch.level > self.room.masking:
            for samples in stretch.unfed():
                self._recogniser.feed(samples)

    def _decode(self, stretch: Segment) -> Heard:
        self._feed(stretch)
        decodings, level = self._recogniser.finish(), stretch.level
        decoyed, free = (
            tuple(map(self._spelling.restore, way)) for way in (decodings.decoyed, decodings.open)
        )
        if likeliest(decoyed) and likeliest(free) and level > self.room.background + FAIR_MARGIN:
            self.room.voices.append(level)
        return Heard(
            round(stretch.at, 3),
            round(stretch.until, 3),
            decoyed,
            free,
            margin=round(level - self.room.masking, 1),
            voice=round(stretch.voice, 3),
            reliable=self._recogniser.reliable and not stretch.cut,
        )

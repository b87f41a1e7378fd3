"""Turns a stream of sound into observations: speech, knocks and microphone faults."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from referee.domain.captures import RATE, Played, Samples
from referee.domain.cards import DECK
from referee.domain.observations import Heard, Observation, likeliest
from referee.domain.words import Words, to_words
from referee.speech.audibility import TOO_LOUD, Audibility
from referee.speech.detector import NoDetector, SpeechDetector
from referee.speech.levels import RoomLevels
from referee.speech.own_voice import OwnVoice
from referee.speech.phrase_check import FAIR_MARGIN
from referee.speech.recogniser import NoRecogniser, Recogniser, Spelling
from referee.speech.segmenter import BLOCK, Segment, Segmenter, segments_in
from referee.speech.thumps import ThumpDetector

REPORTS_WITHIN = 0.12  # seconds by which a report may lag, unless somebody is speaking
LEVEL_KNOWN_AFTER = 10  # blocks needed to set an utterance's gain, before decoding starts
_CARD_NAMES = [to_words(card.spoken) for card in DECK]  # so that a wrong name is heard as such


class Listener:
    def __init__(self, recogniser: Recogniser) -> None:
        self.reported_to = 0.0  # nothing earlier than this will be reported
        self.unknown_words: frozenset[str] = frozenset()
        self.room = RoomLevels()
        has_recogniser = not isinstance(recogniser, NoRecogniser)
        self.audibility = Audibility(self.room, has_recogniser)
        self._recogniser = recogniser
        self._spelling = Spelling(recogniser.knows, {})
        self._next_grammar: list[str] | None = None
        self._detector = SpeechDetector() if has_recogniser else NoDetector()
        self._segmenter, self._thumps = Segmenter(), ThumpDetector()
        self._partial_block = np.zeros(0, np.int16)
        self._to_be_played: list[Played] = []
        self._own_voice: OwnVoice | None = None

    def listen_for(self, phrases: Iterable[Words], sounds_like: Mapping[str, str]) -> None:
        """Sets the phrases to recognise, from the next utterance on."""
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
        """Processes more sound. `at` is the capture time of the first sample."""
        at -= len(self._partial_block) / RATE
        sound = np.concatenate([self._partial_block, samples])
        whole = len(sound) // BLOCK * BLOCK
        self._partial_block = sound[whole:]
        heard: list[Observation] = []
        for start in range(0, whole, BLOCK):
            heard += self._hear_block(sound[start : start + BLOCK], at + start / RATE)
        return heard

    def flush(self) -> list[Observation]:
        """Reports any utterance in progress, because the sound has stopped."""
        self._partial_block = self._partial_block[:0]
        if self._own_voice:
            return self._interruptions(self._own_voice.flush())
        return self._end_segment()

    def hear_clip(self, samples: Samples) -> list[Heard]:
        """Decodes a standalone clip. `room` is replaced with levels from that clip alone."""
        blocks, self.room = self._detector.blocks(samples, 0), RoomLevels()
        if blocks:
            levels = np.concatenate([block.levels for block in blocks])
            speech = np.concatenate([block.speech for block in blocks])
            self.room.listen(levels, speech)
        # Speech that runs to the end of a clip counts as complete.
        return [self._decode(replace(segment, cut=False)) for segment in segments_in(blocks)]

    def _hear_block(self, samples: Samples, at: float) -> list[Observation]:
        heard: list[Observation] = []
        while self._to_be_played and self._to_be_played[0].spoke.at < at + BLOCK / RATE:
            heard += self._begin_own_voice(self._to_be_played.pop(0))
        if self._own_voice:
            heard += self._interruptions(self._own_voice.hear(samples, at))
            self.reported_to = max(self.reported_to, self._own_voice.reported_to - REPORTS_WITHIN)
            return heard + (self._end_own_voice(self._own_voice) if self._own_voice.is_over else [])
        background = self.room.background if self.room.is_known else -math.inf
        block = self._detector.next_block(samples, at, background)
        self.room.listen(block.levels, block.speech)
        self._segmenter.push(block)
        if segment := self._segmenter.segment:
            if segment.ended:
                heard += self._end_segment()
            elif len(segment.blocks) >= LEVEL_KNOWN_AFTER:
                self._feed(segment)
        heard += self._thumps.hear(samples, at, self.room.speech, block.is_background)
        heard += self.audibility.check(block)
        unreported = self._segmenter.segment.at if self._segmenter.segment else block.until
        self.reported_to = max(self.reported_to, unreported - REPORTS_WITHIN)
        return heard

    def _begin_own_voice(self, played: Played) -> list[Observation]:
        heard = self._end_own_voice(self._own_voice) if self._own_voice else self._end_segment()
        self._own_voice = OwnVoice(played, self._detector)
        return [*heard, replace(played.spoke, until=round(self._own_voice.until, 3))]

    def _end_own_voice(self, own_voice: OwnVoice) -> list[Observation]:
        heard = self._interruptions([] if own_voice.is_over else own_voice.flush())
        if own_voice.may_have_hidden_words(self.room.speech):
            at = round(own_voice.reported_to, 3)
            until = max(at, round(own_voice.until, 3))
            heard.append(Heard(at, until, reliable=False, interrupts=True))
        self._own_voice, self._thumps = None, ThumpDetector()
        self._detector.reset()
        self._segmenter = Segmenter(after_a_gap=True)
        return heard

    def _interruptions(self, segments: list[Segment]) -> list[Observation]:
        """Decodes what players said while the referee was speaking."""
        heard = (one for one in map(self._decode, segments) if likeliest(one.decoyed))
        return [replace(one, reliable=False, interrupts=True) for one in heard]

    def _end_segment(self) -> list[Observation]:
        return [self._decode(segment)] if (segment := self._segmenter.close()) else []

    def _feed(self, segment: Segment) -> None:
        if self._next_grammar is not None and not segment.fed:
            self._recogniser.listen_for(self._next_grammar)
            self._next_grammar = None
        # At a party, only a voice that is raised for a command is worth decoding.
        if self.audibility.fault != TOO_LOUD or segment.level > self.room.masking:
            for samples in segment.take_unfed():
                self._recogniser.feed(samples)

    def _decode(self, segment: Segment) -> Heard:
        self._feed(segment)
        decodings, level = self._recogniser.finish(), segment.level
        decoyed = tuple(map(self._spelling.restore, decodings.decoyed))
        free = tuple(map(self._spelling.restore, decodings.open))
        if likeliest(decoyed) and likeliest(free) and level > self.room.background + FAIR_MARGIN:
            self.room.voices.append(level)
        return Heard(
            round(segment.at, 3),
            round(segment.until, 3),
            decoyed,
            free,
            margin=round(level - self.room.masking, 1),
            voice=round(segment.voice, 3),
            reliable=self._recogniser.reliable and not segment.cut,
        )

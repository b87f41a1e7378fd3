"""Acts a script out as a scene and a soundtrack."""

import heapq
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path

from referee.devices.recorder import Recorder
from referee.devices.synthesis import Speech
from referee.domain import events
from referee.domain.captures import Capture
from referee.domain.cards import Card
from referee.script import Script
from referee.simulator.renderer import Renderer
from referee.simulator.scene import Appearance, Scene
from referee.simulator.soundtrack import CONDITIONS, Acoustics, Soundtrack, flite, in_blocks

VOICES = ("slt", "rms", "awb", "kal16")
BETWEEN_KNOCKS = 0.28
LULL = 3.4  # seconds between events, in which somebody may fidget
TOSSES, FINGERS = 0.15, 0.12  # shares of plays that are tossed, or have a finger linger
WAVES, NUDGES = 0.3, 0.15  # shares of lulls with a waved hand, or a nudged pile


def _flite_voice(seat: int, text: str) -> Speech:
    return flite(text, VOICES[seat % len(VOICES)])


class SimulatedGame:
    """`scene` and `soundtrack` may be added to before anything is captured."""

    def __init__(
        self,
        script: Script,
        appearance: Appearance | None = None,
        acoustics: Acoustics = CONDITIONS["quiet"],
        voice: Callable[[int, str], Speech] = _flite_voice,
    ) -> None:
        """`voice` speaks a text as the player in a seat would."""
        self.seconds = script.events[-1].at
        self.scene = scene = Scene(script.setup.players, appearance)
        self.soundtrack = sound = Soundtrack(self.seconds, acoustics, scene.appearance.seed)
        players, laid_by, hands_free_at = script.setup.players, script.setup.players[-1], 0.0
        if (dealing := script.events[0].at - 1.5) > 2:
            scene.deal(0.5, script.setup.dealer or players[-1], dealing)
        for event, following in pairwise([*script.events, script.events[-1]]):
            match event:
                case events.Flip(at, card) if card:
                    scene.play(at, script.setup.dealer or players[-1], card)
                case events.Play(at, laid_by, cards):
                    self._play(at, laid_by, cards)
                    sound.card(at)
                case events.TakeBack(at):
                    scene.take_back(at, laid_by)
                case events.Draw(at, player, count) | events.Collect(at, player, count):
                    scene.draw(at, player, count)
                    sound.card(at)
                case events.Reshuffle(at):
                    scene.clear(at, players[-1], keep_top=True)
                case events.Say(at, player, text):
                    sound.say(at, voice(players.index(player) if player in players else 0, text))
                case events.Knock(at) | events.Slap(at):
                    hands_free_at = max(at, hands_free_at) + BETWEEN_KNOCKS
                    thump = sound.knock if isinstance(event, events.Knock) else sound.slap
                    thump(hands_free_at - BETWEEN_KNOCKS)
            if following.at - event.at > LULL:
                self._fidget(event.at + LULL / 2)

    def _play(self, at: float, player: str, cards: tuple[Card, ...]) -> None:
        chance = self.scene.rng.random()
        finger = self.scene.rng.uniform(0.4, 1.0) if chance > 1 - FINGERS else 0
        self.scene.play(at, player, *cards, toss=chance < TOSSES, finger=finger)

    def _fidget(self, at: float) -> None:
        scene, chance = self.scene, self.scene.rng.random()
        player = list(scene.people)[scene.rng.integers(len(scene.people))]
        if chance < WAVES:
            scene.wave(at, player, 0.6, stock=chance < WAVES / 2)
        elif chance < WAVES + NUDGES:
            scene.nudge(at, player)

    def captures(self, grain: float = 2.5) -> Iterator[Capture]:
        frames = Renderer(self.scene, grain).frames(self.seconds)
        sounds = in_blocks(self.soundtrack.samples())
        return heapq.merge(frames, sounds, key=lambda capture: capture.at)

    def record(self, video: Path, preset: str = "ultrafast") -> None:
        """Writes the video, and its table profile beside it."""
        recorder = Recorder(video, quality=("-preset", preset, "-crf", "25"))
        for capture in self.captures(grain=1):
            recorder.capture(capture)
        recorder.close()
        self.scene.profile.save(video.with_suffix(".toml"))

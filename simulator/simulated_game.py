"""Acts a script out as a scene and a soundtrack."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from referee.devices.recorder import Recorder
from referee.devices.synthesis import Speech
from referee.domain import events
from referee.domain.captures import Capture
from referee.engine.round import Round
from referee.script import Script
from simulator.habits import TIDY, Habits
from simulator.renderer import Renderer
from simulator.scene import Scene
from simulator.soundtrack import CONDITIONS, Acoustics, Soundtrack, flite, in_blocks
from simulator.stage import Appearance

VOICES = ("slt", "rms", "awb", "kal16")
BETWEEN_KNOCKS, GATHERING_TAKES = 0.28, 3.0  # seconds
_MOVES = (
    events.Flip | events.Play | events.TakeBack | events.Draw | events.Collect | events.Reshuffle
)


def _flite_voice(seat: int, text: str) -> Speech:
    return flite(text, VOICES[seat % len(VOICES)])


class SimulatedGame:
    """`scene` and `soundtrack` may be added to before anything is captured."""

    def __init__(
        self,
        script: Script,
        look: Appearance | Scene | None = None,
        acoustics: Acoustics = CONDITIONS["quiet"],
        voice: Callable[[int, str], Speech] = _flite_voice,
        habits: Habits = TIDY,
        later_rounds: Sequence[Script] = (),
    ) -> None:
        """`voice` speaks a text as the player in a seat would.

        A later round's times run on from the last, and its players sit in the order that it gives.
        """
        players, self.seconds = script.setup.players, [script, *later_rounds][-1].events[-1].at
        self.scene = look if isinstance(look, Scene) else Scene(players, look)
        self.soundtrack = Soundtrack(self.seconds, acoustics, self.scene.appearance.seed)
        self._voice, self._habits, self._speakers = voice, habits, players
        self._act(script, 0.5)
        for before, following in pairwise([script, *later_rounds]):
            ended = before.events[-1].at
            self.scene.clear(ended, following.setup.dealer or players[-1])
            self.scene.change_seats(ended + GATHERING_TAKES / 2, following.setup.players)
            self._act(following, ended + GATHERING_TAKES)

    def _act(self, script: Script, deals_at: float) -> None:
        scene, sound, habits, players = self.scene, self.soundtrack, self._habits, self._speakers
        laid_by = dealer = script.setup.dealer or players[-1]
        game, hands_free_at, moved_at = Round(script.ruleset, script.setup), 0.0, 0.0
        if (dealing := script.events[0].at - deals_at - 1) > 2:
            scene.deal(deals_at, dealer, dealing)
        for event in script.events:
            if isinstance(event, _MOVES):
                if moved_at and event.at - moved_at > habits.lull:
                    habits.fidget(scene, (moved_at + event.at) / 2 - 0.3)
                moved_at = event.at
            match event:
                case events.Flip(at, card) if card:
                    scene.play(at, dealer, card)
                case events.Play(at, laid_by, cards):
                    habits.play(scene, at, laid_by, cards)
                    sound.card(at)
                case events.TakeBack(at):
                    habits.take_back(scene, at, laid_by)
                case events.Draw(at, player, count) | events.Collect(at, player, count):
                    game.advance(at)
                    habits.draw(scene, at, player, count, bool(game.player(player).hand.owed))
                    sound.card(at)
                case events.Reshuffle(at):
                    scene.clear(at, dealer, keep_top=True)
                case events.Say(at, player, text):
                    sound.say(
                        at, self._voice(players.index(player) if player in players else 0, text)
                    )
                case events.Knock(at) | events.Slap(at):
                    hands_free_at = max(at, hands_free_at) + BETWEEN_KNOCKS
                    thump = sound.knock if isinstance(event, events.Knock) else sound.slap
                    thump(hands_free_at - BETWEEN_KNOCKS)
            game.apply(event)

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

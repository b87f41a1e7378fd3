"""A practice in real time, with its microphone and voice, for the terminal and the page alike."""

import time
from contextlib import ExitStack
from pathlib import Path

from referee.devices.clock import Clock
from referee.devices.voice import Voice, open_voice
from referee.game.plan import Plan
from referee.practice.practice_round import Move
from referee.practice.screen import Happening
from referee.practice.taps import TapGuard
from referee.practice.tutor import Tutor
from referee.runtime.practice_microphone import PracticeMicrophone

STEP = 0.02  # seconds
LONGEST_STEP = 0.25  # a laptop that was busy or asleep costs the learner no time
WATCHED_FOR = 1.2  # after each sign that the learner is looking
TYPING_PAUSE = 2.5  # after each key, since typing is slower than speech


class PracticeGame:
    """Time passes only while the learner is looking, and is not in the middle of a phrase."""

    def __init__(
        self,
        plan: Plan,
        every_rule: bool = False,
        speaker: str | None = None,
        microphone: str | None = None,
        speech_model: Path | None = None,
    ) -> None:
        """With no `speaker` it is silent, and with no `microphone` phrases are typed."""
        self.tutor, self._clock = Tutor(plan, every_rule), Clock()
        self.stored_session, self.session = self.tutor.stored_session, self.tutor.session
        self._notices: list[str] = []  # any thread may add one
        self._guard = TapGuard(self.tutor.learner, self._clock)
        self._voice: Voice | None = None
        self._microphone: PracticeMicrophone | None = None
        # A microphone would take the page's voice for the learner's. It can cancel out our own.
        self.page_may_speak, self._page_speaks = speaker is not None and microphone is None, False
        with ExitStack() as opened:
            if microphone is not None:
                self._microphone = PracticeMicrophone(
                    microphone, speech_model, self._clock, self._notices.append
                )
                opened.callback(self._microphone.close)
            if speaker is not None:
                self._voice = open_voice(speaker, self._clock, self._notices.append)
            if self._voice:
                opened.callback(self._voice.close, finish=False)
            self.tutor.screen.watchers += [self._guard, self._speak]
            opened.callback(self.tutor.close)
            self.tutor.open()
            self._closing = opened.pop_all()
        self._stepped_at = self._watched_until = self._typing_until = self._clock()

    @property
    def listens(self) -> bool:
        return self._microphone is not None

    def watch(self, page_speaks: bool = False) -> None:
        self._watched_until = self._clock() + WATCHED_FOR
        self._page_speaks = page_speaks and self.page_may_speak

    def wait_for_typing(self) -> None:
        self._typing_until = self._clock() + TYPING_PAUSE

    def tap(self, move: Move) -> str | None:
        """Makes the move, or answers why it was taken for a slip of the finger."""
        seat = self.session.round.player(self.tutor.learner)
        if (objection := self._guard.objection(move, seat)) is None:
            self.act(move)
        return objection

    def act(self, move: Move) -> None:
        self._typing_until = self._clock()
        self.tutor.round.act(move)
        if self._microphone:
            self._microphone.somebody_moved()

    def listen(self) -> None:
        played = self._voice.take_played() if self._voice else []
        if self._microphone:
            self._microphone.listen(self.tutor, played)
        while self._notices:
            self.session.notify(self._notices.pop(0))

    def keep_up(self) -> None:
        """Lets the time pass that has passed on the wall."""
        self.listen()
        before, self._stepped_at = self._stepped_at, self._clock()
        is_speaking = self._microphone and self._microphone.is_mid_phrase
        if self._typing_until <= self._stepped_at < self._watched_until and not is_speaking:
            self.tutor.round.pass_time(min(LONGEST_STEP, self._stepped_at - before))

    def step(self) -> bool:
        time.sleep(STEP)
        self.keep_up()
        return True

    def close(self) -> None:
        self._closing.close()

    def _speak(self, happening: Happening) -> None:
        if self._voice and happening.aloud and not self._page_speaks:
            self._voice.say(happening.aloud)

"""A practice game with its microphone and voice, for the terminal and the console alike."""

import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from referee.devices.clock import Clock
from referee.devices.microphone import Microphone
from referee.devices.voice import Voice, open_voice
from referee.domain.captures import Sound
from referee.domain.observations import Heard, Observation, Thumped
from referee.game.command_handler import CommandHandler
from referee.game.plan import Plan
from referee.game.session import Subscriber, speaking_subscriber
from referee.practice.tutor import Move, Tutor
from referee.speech.listener import Listener
from referee.speech.model import load_recogniser

LISTENS_FOR = 2.5  # seconds after a move, and then until the learner stops speaking
LONGEST_WAIT = 8.0
BEFORE_A_MOVE = 6.0  # seconds before a move in which words still count for it


class PracticeGame:
    def __init__(
        self,
        plan: Plan,
        subscribers: Sequence[Subscriber],
        every_rule: bool = False,
        speaker: str | None = None,
        microphone: str | None = None,
        speech_model: Path | None = None,
    ) -> None:
        """With no `speaker` it is silent, and with no `microphone` phrases are typed."""
        self._clock = Clock()
        notices: list[str] = []
        with ExitStack() as opened:
            self._voice: Voice | None = None
            if speaker is not None:
                self._voice = open_voice(speaker, self._clock, notices.append)
            if voice := self._voice:
                opened.callback(voice.close, finish=False)
            self._microphone: Microphone | None = None
            self._listener: Listener | None = None
            if microphone is not None:
                self._listener = Listener(load_recogniser(speech_model, notices.append))
                self._microphone = Microphone(microphone, self._clock)
                opened.callback(self._microphone.close)
            speaking = [speaking_subscriber(voice.say)] if voice else []
            self.tutor = Tutor(plan, [*subscribers, *speaking], every_rule)
            opened.callback(self.tutor.close)
            self._closing = opened.pop_all()
        self.stored_session, self.session = self.tutor.stored_session, self.tutor.session
        self.commands = CommandHandler(self.session)
        self.commands.next_round = self.next_round
        for notice in notices:
            self.session.notify(notice)
        self._update_grammar()

    @property
    def listens(self) -> bool:
        return self._microphone is not None

    def act(self, move: Move) -> None:
        if self.listens and not move.words:
            heard = self._listen(LISTENS_FOR if move.card or move.draw else 0.3)
            thumps = [one.kind for one in heard if isinstance(one, Thumped)]
            sound_is_due = any(not duty.spoken for duty in self.session.round.open_duties())
            move = replace(
                move,
                heard=[one for one in heard if isinstance(one, Heard)],
                # A key being struck sounds like a knock, so knocks count only where one may be due.
                knocks=move.knocks or thumps.count("knock") * bool(move.card or sound_is_due),
            )
        self.tutor.act(move)

    def next_round(self, new_secret: bool = False) -> None:
        self.tutor.next_round(new_secret)
        self._update_grammar()

    def step(self) -> bool:
        time.sleep(0.02)
        return True

    def close(self) -> None:
        self._closing.close()

    def _update_grammar(self) -> None:
        if self._listener:
            self._listener.listen_for(self.tutor.phrases, self.tutor.syllabus.customs.sounds_like)

    def _listen(self, seconds: float) -> list[Observation]:
        assert self._microphone and self._listener
        microphone, listener, start = self._microphone, self._listener, self._clock()
        heard: list[Observation] = []
        while listener.reported_to < start + seconds and self._clock() < start + LONGEST_WAIT:
            for played in self._voice.take_played() if self._voice else []:
                listener.expect_own_voice(played)
            for capture in microphone.read():
                if isinstance(capture, Sound):
                    heard += listener.hear(capture.samples, capture.at)
            time.sleep(0.02)
        listener.audibility.somebody_moved(start)
        if listener.audibility.complaint or listener.reported_to < start:
            self.session.notify("I cannot hear well. Check the microphone, or type your words.")
        if listener.audibility.fault:  # anything may have been said
            heard.append(Heard(start, self._clock(), reliable=False))
        return [one for one in heard if one.at > start - BEFORE_A_MOVE]

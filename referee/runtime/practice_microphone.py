"""Listens to a learner all through a practice."""

from collections.abc import Callable
from pathlib import Path

from referee.devices.clock import Clock
from referee.devices.microphone import Microphone
from referee.domain.captures import Played, Sound
from referee.domain.observations import Heard, Thumped
from referee.domain.words import forms_of
from referee.engine.duties import KNOCK, SLAP
from referee.practice.practice_round import Move
from referee.practice.tutor import Tutor
from referee.rules.call_wordings import LISTENED_FOR
from referee.speech.listener import Listener
from referee.speech.model import load_recogniser

USUAL_LAG, STALLED_AFTER = 0.4, 2.0  # seconds
SPEAK_UP = "Say anything, so that I know that I can hear you."


class PracticeMicrophone:
    def __init__(
        self, name: str, speech_model: Path | None, clock: Clock, notify: Callable[[str], None]
    ) -> None:
        self._listener = Listener(load_recogniser(speech_model, notify))
        self._microphone, self._clock, self._notify = Microphone(name, clock), clock, notify
        self._sound_at, self._complaint = clock(), ""
        self._round = 0  # whose phrases are listened for
        self._doubted_at = -1.0  # in the game
        notify(SPEAK_UP)

    @property
    def is_mid_phrase(self) -> bool:
        return not self._has_stalled and self._listener.reported_to < self._sound_at - USUAL_LAG

    def somebody_moved(self) -> None:
        self._listener.audibility.somebody_moved(self._clock())

    def listen(self, tutor: Tutor, own_voice: list[Played]) -> None:
        """Passes on to the round all that has been heard since the last call."""
        listener, practice = self._listener, tutor.round
        if self._round != tutor.session.evening.number:
            self._round = tutor.session.evening.number
            listener.listen_for(
                [*practice.phrases, *forms_of(LISTENED_FOR)], tutor.syllabus.customs.sounds_like
            )
        for played in own_voice:
            listener.expect_own_voice(played)
        for sound in (one for one in self._microphone.read() if isinstance(one, Sound)):
            self._sound_at = self._clock()
            for one in listener.hear(sound.samples, sound.at):
                if isinstance(one, Heard):
                    practice.hear(one)
                elif isinstance(one, Thumped):
                    # A key or a mouse sounds much the same, so it counts only as what is due.
                    due = {duty.forms[0] for duty in practice.own_duties if not duty.spoken}
                    if due and not practice.is_over:
                        practice.act(Move(knocks=(KNOCK,) in due, slap=(SLAP,) in due))
        self._allow_for_faults(tutor)

    def close(self) -> None:
        self._microphone.close()

    @property
    def _has_stalled(self) -> bool:
        return self._clock() - self._sound_at > STALLED_AFTER

    @property
    def _is_lost(self) -> bool:
        return self._has_stalled or bool(self._microphone.problem)

    def _allow_for_faults(self, tutor: Tutor) -> None:
        audibility, now = self._listener.audibility, tutor.session.now
        complaint = (
            "there is no sound from the microphone" if self._is_lost else audibility.complaint
        )
        if complaint and complaint != self._complaint:
            self._notify(f"I cannot hear: {complaint}. You can type your words.")
        self._complaint = complaint
        is_new = any(duty.set_at > self._doubted_at for duty in tutor.round.own_duties)
        if is_new and (complaint or audibility.fault):  # anything may have been said
            self._doubted_at = now
            tutor.round.hear(Heard(now, now, reliable=False))

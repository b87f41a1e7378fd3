"""Runs the phrase check of live play on a single sound clip."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.domain.captures import Samples
from referee.domain.observations import Heard, HeardCall, likeliest
from referee.domain.words import Words, forms_of
from referee.errors import RefereeError
from referee.rules.call_wordings import LISTENED_FOR
from referee.rules.loader import load_ruleset
from referee.rules.samples import SOME_PLAYERS
from referee.rules.spoken_calls import CallFinder
from referee.speech.audibility import FAINTEST_VOICE
from referee.speech.heard_calls import with_any_call
from referee.speech.listener import Listener
from referee.speech.phrase_check import FAIR_MARGIN, Verdict, check_phrase
from referee.speech.recogniser import Recogniser
from referee.speech.segmenter import BLOCK


class Checked(NamedTuple):
    verdict: Verdict
    text: str  # as decoded with no grammar
    is_a_call: bool  # of a foul


class ClipChecker:
    def __init__(self, recogniser: Recogniser, rivals: Sequence[Words]) -> None:
        """`rivals` are the other phrases in the grammar, which compete with the one checked."""
        self._listener, self._rivals = Listener(recogniser), list(rivals)
        self._grammar: list[Words] = []

    def check(self, samples: Samples, phrase: str) -> Checked:
        if not (forms := forms_of(phrase)):
            raise RefereeError(f"'{phrase}' has no words in it. Write the phrase to listen for.")
        as_heard = self.hear(samples, forms)
        finder = CallFinder(load_ruleset("core"), SOME_PLAYERS, self._grammar)
        heard = [with_any_call(one, finder, forms) for one in as_heard]
        verdict = check_phrase(forms, heard)
        has_unknown_word = any(self._listener.unknown_words & set(form) for form in forms)
        may_be_misheard = bool(heard) and has_unknown_word
        if verdict is Verdict.NOT_SAID and (may_be_misheard or not self._would_have_heard(samples)):
            verdict = Verdict.UNSURE
        text = " ".join(word for one in as_heard for word in likeliest(one.open))
        return Checked(
            verdict, text, any(isinstance(one, HeardCall) and one.words for one in heard)
        )

    def hear(self, samples: Samples, forms: Sequence[Words]) -> list[Heard]:
        if (grammar := list(dict.fromkeys([*self._rivals, *forms]))) != self._grammar:
            self._listener.listen_for([*grammar, *forms_of(LISTENED_FOR)], {})
            self._grammar = grammar
        return self._listener.hear_clip(samples)

    def _would_have_heard(self, samples: Samples) -> bool:
        room, has_sound = self._listener.room, bool(samples.any()) and len(samples) >= BLOCK
        return has_sound and room.margin >= FAIR_MARGIN and room.speech >= FAINTEST_VOICE

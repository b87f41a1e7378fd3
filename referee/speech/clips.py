"""Runs the phrase check of live play on a single sound clip."""

from collections.abc import Sequence

from referee.domain.captures import Samples
from referee.domain.observations import Heard, likeliest
from referee.domain.words import Words, forms_of
from referee.errors import RefereeError
from referee.speech.audibility import FAINTEST_VOICE
from referee.speech.listener import Listener
from referee.speech.phrase_check import FAIR_MARGIN, Verdict, check_phrase
from referee.speech.recogniser import Recogniser
from referee.speech.segmenter import BLOCK


class ClipChecker:
    def __init__(self, recogniser: Recogniser, rivals: Sequence[Words]) -> None:
        """`rivals` are the other phrases in the grammar, which compete with the one checked."""
        self._listener, self._rivals = Listener(recogniser), list(rivals)
        self._grammar: list[Words] = []

    def check(self, samples: Samples, phrase: str) -> tuple[Verdict, str]:
        """Returns the verdict, and the clip's text as decoded with no grammar."""
        if not (forms := forms_of(phrase)):
            raise RefereeError(f"'{phrase}' has no words in it. Write the phrase to listen for.")
        heard = self.hear(samples, forms)
        verdict = check_phrase(forms, heard)
        has_unknown_word = any(self._listener.unknown_words & set(form) for form in forms)
        may_be_misheard = bool(heard) and has_unknown_word
        if verdict is Verdict.NOT_SAID and (may_be_misheard or not self._would_have_heard(samples)):
            verdict = Verdict.UNSURE
        return verdict, " ".join(word for one in heard for word in likeliest(one.open))

    def hear(self, samples: Samples, forms: Sequence[Words]) -> list[Heard]:
        if (grammar := list(dict.fromkeys([*self._rivals, *forms]))) != self._grammar:
            self._listener.listen_for(grammar, {})
            self._grammar = grammar
        return self._listener.hear_clip(samples)

    def _would_have_heard(self, samples: Samples) -> bool:
        room, has_sound = self._listener.room, bool(samples.any()) and len(samples) >= BLOCK
        return has_sound and room.margin >= FAIR_MARGIN and room.speech >= FAINTEST_VOICE

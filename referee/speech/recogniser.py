"""What every recogniser offers, and how the game's words are spelt for one."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol

from referee.domain.captures import Samples
from referee.domain.observations import Reading
from referee.domain.words import Words, forms_of, to_words
from referee.speech.decoys import EVERYDAY_WORDS

_CONTRACTIONS = {
    word.replace("'", ""): word
    for word in EVERYDAY_WORDS
    if "'" in word and word.replace("'", "") not in EVERYDAY_WORDS
}


@dataclass(frozen=True)
class Decodings:
    decoyed: tuple[Reading, ...] = ()
    open: tuple[Reading, ...] = ()


class Recogniser(Protocol):
    """A speech decoder. The libraries abort if two threads use one at once, but for `knows`."""

    reliable: bool

    def knows(self, word: str) -> bool: ...

    def listen_for(self, phrases: list[str]) -> None:
        """Sets the grammar. Call it only between utterances, and only with known words."""

    def feed(self, samples: Samples) -> None: ...

    def finish(self) -> Decodings: ...


class NoRecogniser:
    """Stands in when there is no recogniser, so that cards and turns are still refereed."""

    reliable = False

    def knows(self, word: str) -> bool:
        return True  # another spelling would not help, so none should be asked for

    def listen_for(self, phrases: list[str]) -> None:
        pass

    def feed(self, samples: Samples) -> None:
        pass

    def finish(self) -> Decodings:
        return Decodings()


class Spelling:
    """Maps the game's words to words that the recogniser knows, and what it hears back again."""

    def __init__(self, knows: Callable[[str], bool], sounds_like: Mapping[str, str]) -> None:
        self._knows = knows
        self._sounds_like = {
            "".join(to_words(word)): forms_of(like) for word, like in sounds_like.items()
        }
        self._original_words: dict[Words, str] = {}

    def of(self, word: str) -> str | None:
        """A spelling of the word that the recogniser knows, or None if there is none."""
        plain = (_CONTRACTIONS.get(word), word, f"{word[:-1]}'{word[-1:]}")
        sound_alikes = self._sounds_like.get(word, ())
        given = [" ".join(_CONTRACTIONS.get(w, w) for w in form) for form in sound_alikes]
        halves = (f"{word[:cut]} {word[cut:]}" for cut in range(4, len(word) - 3))
        for spelling in (*given, *plain, *halves):
            if spelling and all(map(self._knows, spelling.split())):
                if to_words(spelling) != (word,):
                    self._original_words[to_words(spelling)] = word
                return spelling
        return None

    def grammar(self, phrases: Iterable[Words]) -> list[str]:
        spelt = ([self.of(word) for word in phrase] for phrase in phrases)
        return list(dict.fromkeys(" ".join(filter(None, words)) for words in spelt if any(words)))

    def restore(self, reading: Reading) -> Reading:
        text = f" {' '.join(reading.words)} "
        for spelling, word in self._original_words.items():
            text = text.replace(f" {' '.join(spelling)} ", f" {word} ")
        return Reading(tuple(text.split()), reading.behind)

"""What the senses have reported lately, whichever hypothesis is true."""

import math
from bisect import insort
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import pairwise
from statistics import fmean, median
from typing import TypeVar

from referee.domain.observations import (
    Background,
    Cleared,
    Heard,
    Landed,
    Lifted,
    Lost,
    Observation,
    Reached,
    Regained,
    Sense,
    Sighting,
    likeliest,
)
from referee.engine.duties import Duty
from referee.interpreter import priors
from referee.interpreter.following import Following
from referee.interpreter.track_record import Skill, TrackRecord
from referee.rules.vocabulary import Vocabulary
from referee.speech.audibility import BETWEEN_SOUNDS
from referee.speech.phrase_check import (
    CLOSE_BEHIND,
    best_words,
    has_words,
    is_all_phrases,
    is_clear,
    may_contain,
)

Kind = TypeVar("Kind", bound=Observation)
MOST_KEPT = 80  # observations
NEVER = (math.inf, math.inf)
THANKS = (("thank", "you"), ("thanks",))


def may_be_thanks(heard: Heard) -> bool:
    return has_words(heard) and may_contain(heard, THANKS)


class SensorHistory:
    def __init__(self) -> None:
        self.reported_to: dict[Sense, float] = {"sight": 0.0, "hearing": 0.0}
        self.vocabulary = Vocabulary()
        self.unknown_words: frozenset[str] = frozenset()  # to the recogniser
        self.watches_stock = self.knows_stock = True
        self.record, self.following = TrackRecord(), Following()
        self._music_since = math.inf  # inf while there is none
        self._heard_at: dict[str, float] = {}  # when each player last met a duty aloud
        self._recent: list[Observation] = []
        self._doubts: deque[float] = deque([0.0] * 5, maxlen=MOST_KEPT)
        self._plain: deque[Heard] = deque(maxlen=MOST_KEPT)
        self._faint: deque[bool] = deque([False] * 10, maxlen=10)  # the latest voices
        # The start and end of the latest outage, by sense and by whether the outage is certain.
        self._outages: dict[tuple[Sense, bool], tuple[float, float]] = {}
        # The same, for each time that a gated microphone gave no sound.
        self._silences: deque[tuple[float, float]] = deque(maxlen=MOST_KEPT)

    def add(self, seen: Observation) -> None:
        insort(self._recent, seen, key=lambda one: one.at)
        del self._recent[:-MOST_KEPT]
        if isinstance(seen, Landed):
            runners_up = sorted(seen.odds[-1].values())[:-1]
            self._doubts.append(min(priors.MOST_DOUBT, sum(runners_up)))
        elif isinstance(seen, Heard) and likeliest(seen.decoyed) and not seen.interrupts:
            self._faint.append(
                seen.margin < priors.FAINT_MARGIN and seen.voice < priors.FAINT_VOICE_SCORE
            )
            if self._is_plain(seen):
                self._plain.append(seen)
        elif isinstance(seen, Background):
            self._music_since = seen.at if seen.hides_soft_voices else math.inf
        elif isinstance(seen, Lost) and seen.why == BETWEEN_SOUNDS:
            self._silences.append((seen.at, math.inf))
        elif isinstance(seen, Lost):
            began, ended = self._outages.get((seen.sense, seen.is_sure), NEVER)
            is_the_same = began < seen.at < ended + priors.WORDS_LAST
            self._outages[seen.sense, seen.is_sure] = began if is_the_same else seen.at, math.inf
        elif isinstance(seen, Regained):
            if seen.sense == "hearing":
                for place, (began, ended) in enumerate(list(self._silences)):
                    self._silences[place] = began, min(ended, seen.at)
            for key, (began, ended) in self._outages.items():
                self._outages[key] = began, min(ended, seen.at) if key[0] == seen.sense else ended

    @property
    def misread(self) -> float:
        """The probability that a sure reading is of another card."""
        hard_to_read = priors.HARD_TO_READ * fmean(self._doubts)
        return priors.MISREAD + self.record.errors(Skill.CARDS) + hard_to_read

    @property
    def unheard(self) -> float:
        """The probability that a phrase leaves no trace, which is higher among faint voices."""
        faint = priors.FAINT_AND_MISSED * fmean(self._faint)
        return priors.SOUND_MISSED + self.record.errors(Skill.WORDS) + faint

    def note_who_was_heard(self, duties: Iterable[Duty]) -> None:
        self._heard_at |= {
            duty.player: duty.set_at for duty in duties if duty.spoken and duty.phrase
        }

    def too_soft(self, player: str) -> float:
        """The probability that this player's voice is lost in the music."""
        is_unproven = self._heard_at.get(player, -math.inf) < self._music_since < math.inf
        return priors.SOFT_SPOKEN * is_unproven

    def between(self, kind: type[Kind], since: float, until: float) -> Iterator[Kind]:
        for one in self._recent:
            if isinstance(one, kind) and one.at <= until and getattr(one, "until", one.at) >= since:
                yield one

    def missed(self, sense: Sense, since: float, until: float) -> bool:
        """Whether the sense was lost for some of that time, or has yet to report on it."""
        return until > self.reported_to[sense] + 1e-3 or self.was_lost(sense, since, until)

    def was_lost(self, sense: Sense, since: float, until: float, surely: bool = True) -> bool:
        began, ended = self._outages.get((sense, surely), NEVER)
        return began <= until and ended > since

    def may_be_deaf(self, since: float, until: float, due: float | None = None) -> bool:
        """Behind a noise gate, any sound from `due` (or else `since`) on shows that it hears."""
        due = since if due is None else due
        if any(began <= due and ended > until for began, ended in self._silences):
            return True
        return self.missed("hearing", since, until) or self.was_lost("hearing", since, until, False)

    def is_bare(self, at: float) -> bool:
        """Whether the pile has been cleared away, and no card has shown there since."""
        changes = [one for one in self.between(Sighting, 0, at) if not isinstance(one, Reached)]
        return bool(changes) and isinstance(changes[-1], Cleared)

    def was_cleared(self, seen: Landed) -> bool:
        """Whether the card landed on an empty pile, as opposed to an unreadable one."""
        earlier = [one for one in self._recent if isinstance(one, Landed) and one.at < seen.at]
        cleared = self.between(Cleared, earlier[-1].at if earlier else 0, seen.at)
        return not seen.beneath and (not earlier or bool(earlier[-1].cards) or any(cleared))

    def is_plain(self, heard: Heard) -> bool:
        """Whether it is one clear voice saying game phrases, with no other words under it."""
        return any(one is heard for one in reversed(self._plain))

    def _is_plain(self, heard: Heard) -> bool:
        words = best_words(heard, self.vocabulary.phrases)
        is_likeliest = any(
            one.words == words and one.behind < CLOSE_BEHIND for one in heard.decoyed
        )
        return is_clear(heard) and is_likeliest and is_all_phrases(words, self.vocabulary.phrases)

    def may_have_talked(self, until: float) -> bool:
        since = until - priors.WORDS_LAST
        heard = self.between(Heard, since, until)
        return self.may_be_deaf(since, until) or not all(map(self.is_plain, heard))

    def thanked(self, until: float) -> bool:
        heard = self.between(Heard, until - priors.WORDS_LAST, until)
        return any(map(may_be_thanks, heard))

    def pace(self, before: float) -> tuple[float, float]:
        """When a hand last moved a card, and the table's usual gap between moves."""
        moves = (one for one in self._recent if isinstance(one, Landed | Lifted | Reached))
        times = [move.at for move in moves if move.no_move < priors.A_MOVE and move.at < before]
        gaps = [later - earlier for earlier, later in pairwise(times[-16:])]
        return max(times, default=-math.inf), median([*gaps, *[priors.USUAL_PACE] * 3])

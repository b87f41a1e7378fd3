"""Duties (phrases, knocks or slaps that a player owes), and the utterances that meet them."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from enum import Enum

from referee.domain.events import NOBODY
from referee.domain.words import Words, find_phrases
from referee.engine.copying import QuickCopy
from referee.rules.ruleset import ActiveClause
from referee.rules.situation import RANK_NAMES, SUIT_NAMES, Situation

# A knock or slap is heard as one word that nobody can say.
KNOCK, SLAP = "<knock>", "<slap>"
SUIT_FORMS = tuple((suit,) for suit in SUIT_NAMES)
SOMETHING = (("something",),)  # stands for any words, in an announcement or a bot's mouth


@dataclass
class Utterance(QuickCopy):
    player: str
    words: Words
    at: float
    playing_time: float
    sequence: int
    situation: Situation  # how things stood when it was spoken
    judged: bool = False
    is_about_a_foul: bool = False  # it may be a call, in words that are not known for one
    unspent: list[str | None] = field(init=False)  # `words`, with None for each one used up

    def __post_init__(self) -> None:
        self.unspent = list(self.words)

    def fork(self) -> "Utterance":
        twin = copy(self)
        twin.unspent = list(self.unspent)
        return twin

    def may_be_from(self, player: str) -> bool:
        return self.player in (player, NOBODY)

    def find(self, forms: Sequence[Words]) -> range | None:
        places = find_phrases(self.unspent, forms)
        if forms == SUIT_FORMS:
            places = (place for place in places if not self._ends_card_name(place.start))
        return next(places, None)

    def spend(self, place: range) -> Words:
        self.unspent[place.start : place.stop] = [None] * len(place)
        return self.words[place.start : place.stop]

    def take(self, forms: Sequence[Words]) -> Words | None:
        place = self.find(forms)
        return None if place is None else self.spend(place)

    def find_choice(self, forms: Sequence[Words]) -> range | None:
        """Naming a card, as in "six of spades", chooses nothing."""
        places = find_phrases(self.unspent, forms)
        return next((place for place in places if not self._starts_card_name(place.start)), None)

    def _starts_card_name(self, index: int) -> bool:
        rank, of, suit = (*self.words[index : index + 3], "", "")[:3]
        return rank in RANK_NAMES and of == "of" and suit in SUIT_NAMES

    def _ends_card_name(self, index: int) -> bool:
        return index >= 2 and self.words[index - 1] == "of" and self.words[index - 2] in RANK_NAMES


class Status(Enum):
    OPEN = "open"
    MET = "met"
    MISSED = "missed"
    LAPSED = "lapsed"  # cancelled, with no penalty


@dataclass
class Duty(QuickCopy):
    player: str
    clause: ActiveClause
    forms: tuple[Words, ...]
    situation: Situation
    set_at: float
    opens: float
    closes: float  # in playing time
    sequence: int
    cards: int
    left: int = 1  # knocks or slaps still to come
    forgiven: bool = False  # it depends on an uncertain fact, so missing it costs nothing
    causes: tuple[str, ...] = ()  # the rules whose duties were missed on the way here
    penalty: int | None = None  # the penalty that brought it
    catch: tuple[Words, ...] = ()  # words with which another player closes the window early
    any_words: bool = False  # whatever is said meets it
    options: Mapping[Words, str] = field(default_factory=dict)  # of a choice, by each wording
    for_the_chosen: tuple[ActiveClause, ...] = ()  # the clauses that wait for that choice
    status: Status = Status.OPEN
    met_by: tuple[int, int] = (0, 0)  # the utterance's sequence number, and the place in it
    phrase: Words = ()

    @property
    def is_open(self) -> bool:
        return self.status is Status.OPEN

    @property
    def spoken(self) -> bool:
        return self.forms[0][0] not in (KNOCK, SLAP)

    @property
    def offence(self) -> str:
        """If it is missed."""
        return self.clause.does.offence or ("missing-phrase" if self.spoken else "missing-action")

    @property
    def wanted(self) -> str:
        """What was not said or done, as it is announced."""
        if self.options:
            return "a rank" if self.clause.does.choose == "rank" else "a name"
        return "a suit" if self.forms == SUIT_FORMS else " ".join(self.forms[0]).strip("<>")

    @property
    def is_a_chorus(self) -> bool:
        return self.clause.does.who in ("everyone", "others") and self.spoken and not self.options

    def is_in_chorus_with(self, other: "Duty") -> bool:
        """One microphone cannot count voices, so an unknown one speaks for them all."""
        return self.is_a_chorus and (self.clause, self.set_at) == (other.clause, other.set_at)

    def covers(self, heard: Utterance) -> bool:
        return self.opens <= heard.at and heard.playing_time <= self.closes


def pay_duties(duties: list[Duty], heard: list[Utterance]) -> Iterator[Duty]:
    """Spends words on open duties, the longest match first, and yields each duty that is met."""
    while True:
        matches = [
            (duty, utterance, place)
            for duty in duties
            if duty.is_open
            for utterance in heard
            if utterance.may_be_from(duty.player) and duty.covers(utterance)
            if (place := _longest(utterance, duty)) is not None
        ]
        if not matches:
            return
        duty, utterance, place = min(matches, key=_longest_then_oldest)
        duty.phrase = utterance.spend(place)
        duty.left -= 1
        if not duty.left:
            duty.status, duty.met_by = Status.MET, (utterance.sequence, place.start)
            yield duty
            for other in duties if utterance.player == NOBODY else ():
                if other.is_open and other.is_in_chorus_with(duty):
                    other.status, other.met_by, other.phrase = Status.MET, duty.met_by, duty.phrase
                    yield other


def _longest_then_oldest(match: tuple[Duty, Utterance, range]) -> tuple[int, int, int]:
    duty, utterance, place = match
    return -len(place), duty.sequence, utterance.sequence


def _longest(utterance: Utterance, duty: Duty) -> range | None:
    if duty.any_words:  # it spends none of them, so they may meet another duty or break a ban
        return None if utterance.words in ((), (KNOCK,), (SLAP,)) else range(0)
    if duty.options:
        return utterance.find_choice(duty.forms)
    if duty.forms == SUIT_FORMS:
        return utterance.find(duty.forms)
    return max(find_phrases(utterance.unspent, duty.forms), key=len, default=None)

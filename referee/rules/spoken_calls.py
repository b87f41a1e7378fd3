"""Finds a player's call of a foul in an utterance.

A call has an *opening*, such as "failure to say" or "wrong card". Names and small words may lead up
to it, and all that follows is its reason. In "last card, and Ben, you forgot to say mao", the call
starts at "and", accuses Ben, and names the rule that asks for "mao". Only "last card" is said.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from referee.domain.events import NOBODY
from referee.domain.words import Words, contains, find_phrases, forms_of, to_words
from referee.rules import call_wordings as wordings
from referee.rules.bans import without
from referee.rules.call_wordings import UNJUDGED, UNSAID, Needs
from referee.rules.ruleset import Ruleset
from referee.rules.vocabulary import phrases_by_clause, vocabulary_of

SHORT_REASON = 2  # words
Meaning = tuple[Needs, frozenset[str]]  # of an opening, with its offences


@dataclass(frozen=True)
class SpokenCall:
    start: int  # the place of its first word
    stop: int  # the words from here on may still pause the game
    opening: range
    accused: str = NOBODY
    offences: frozenset[str] = frozenset()  # those that it may mean. Empty: any
    rules: frozenset[str] = frozenset()  # those whose phrases it quotes
    fouls: int = 1  # how many it names
    is_a_challenge: bool = False  # "bad call", which accuses nobody of a foul in play

    def names(self, offence: str, rule: str) -> bool:
        is_another_phrase = offence == UNSAID and self.rules and rule not in self.rules
        is_the_kind = offence in self.offences or not self.offences
        return is_the_kind and not (is_another_phrase or self.is_a_challenge)


class CallFinder:
    def __init__(
        self, ruleset: Ruleset, players: tuple[str, ...], more_phrases: Sequence[Words] = ()
    ) -> None:
        self._ruleset, self._players, self._more = ruleset, players, more_phrases
        self.openings = dict(_openings(ruleset, players))
        self._by_first_word: dict[str, list[Words]] = {}
        for form in sorted(self.openings, key=len, reverse=True):
            self._by_first_word.setdefault(form[0], []).append(form)
        self._names = {to_words(name): name for name in players if to_words(name)}
        self._leads = (*forms_of(wordings.LEAD_INS), *self._names)

    @cached_property
    def phrases(self) -> list[Words]:
        """What the rules ask for. A name stays a name, though a rule may ask for one."""
        asked_for = (*vocabulary_of(self._ruleset, self._players).phrases, *self._more)
        return [words for words in asked_for if words not in self._names]

    def find(self, words: Words) -> SpokenCall | None:
        if _is_a_challenge(words, self._leads):
            return SpokenCall(0, len(words), range(len(words)), is_a_challenge=True)
        if not ((closing := self._closing(words)) or any(self._places(words))):
            return None
        rest = without(words, self.phrases)
        if closing and any(rest[closing.start : closing.stop]):
            start = next(place for place, word in enumerate(rest) if word)
            return self._call(words, rest, start, range(start, closing.stop))
        for place in self._openings_in(words, rest):
            start = self._lead_start(words, rest, place.start)
            if self._is_a_call(words, rest, start, place):
                return self._call(words, rest, start, place)
        return None

    def _openings_in(self, words: Words, rest: Sequence[str | None]) -> Iterator[range]:
        """Not within a phrase of the rules, since a table may well have to say "too slow"."""
        return (place for place in self._places(words) if any(rest[place.start : place.stop]))

    def _closing(self, words: Words) -> range | None:
        """The words that give a card, if they end a complaint about somebody else."""
        if wordings.OF_ONESELF & set(words):
            return None
        complaints = (("no",), ("you",), *self._names)
        for place in find_phrases(words, forms_of(wordings.CLOSINGS)):
            before, after = words[: place.start], words[place.stop :]
            complains = contains(before, complaints) or any(self._places(before))
            if complains and not any(without(after, self._leads)):
                return place
        return None

    def _places(self, words: Words) -> Iterator[range]:
        """Of the longest opening that begins at each word."""
        for start, word in enumerate(words):
            forms = self._by_first_word.get(word, ())
            if form := next((one for one in forms if words[start:][: len(one)] == one), None):
                yield range(start, start + len(form))

    def _lead_start(self, words: Words, rest: Sequence[str | None], opening: int) -> int:
        spare, start = without(words[:opening], self._leads), opening
        while start and spare[start - 1] is None and rest[start - 1]:
            start -= 1
        return start

    def _is_a_call(
        self, words: Words, rest: Sequence[str | None], start: int, place: range
    ) -> bool:
        lead, reason = words[start : place.start], words[place.stop :]
        addressed = (*self._names, *forms_of(wordings.YOU))
        is_first = not any(without(rest[:start], self._leads))
        is_of_oneself = bool(wordings.OF_ONESELF & set(words[:start][-2:]))
        is_led = is_first or (contains(lead, addressed) and not is_of_oneself)
        is_alone = is_led and not any(without(reason, [*self._leads, *self.openings]))
        forbidden = vocabulary_of(self._ruleset, self._players).forbidden
        quotes = None in rest[place.stop :] or contains(reason, forbidden)
        is_on_the_game = quotes or bool(wordings.GAME_WORDS & set(reason))
        return {
            Needs.NOTHING: not is_of_oneself,
            Needs.LEAD: is_led,
            Needs.TOPIC: is_led and (is_on_the_game or len(reason) <= SHORT_REASON),
            Needs.PHRASE: is_led and is_on_the_game,
            Needs.NAME: is_alone and contains((*lead, *reason), addressed),
            Needs.ALONE: is_alone,
            Needs.PENALTY: False,
        }[self.openings[words[place.start : place.stop]][0]]

    def _call(
        self, words: Words, rest: Sequence[str | None], start: int, opening: range
    ) -> SpokenCall:
        places = [place for place in self._openings_in(words, rest) if place.stop > start]
        named = [self.openings[words[one.start : one.stop]][1] for one in _longest(places)]
        kinds, reason = list(dict.fromkeys(filter(None, named))), words[start:]
        end = max((place.stop for place in places), default=len(words))
        if not kinds and words[end - 1] == "for" and any(without(words[end:], self._leads)):
            kinds = [frozenset([UNJUDGED])]
        quoted = (
            clause.rule
            for clause, forms in phrases_by_clause(self._ruleset, self._players)
            if contains(reason, forms)
        )
        rules, is_open_ended = frozenset(quoted), words[end - 1] in wordings.OPEN_ENDED
        # A name in a quoted phrase is no accusation.
        names = (words[one.start : one.stop] for one in find_phrases(rest, list(self._names)))
        return SpokenCall(
            start,
            len(words) if is_open_ended else end,
            opening,
            next((self._names[name] for name in names), NOBODY),
            frozenset().union(*kinds),
            rules,
            max(1, len(kinds), len(rules)),
        )


@lru_cache(maxsize=8)
def call_finder(ruleset: Ruleset, players: tuple[str, ...]) -> CallFinder:
    return CallFinder(ruleset, players)


def _openings(ruleset: Ruleset, players: tuple[str, ...]) -> Iterator[tuple[Words, Meaning]]:
    """The ruleset's own announcements, then the usual wordings. Of two alike, the last holds."""
    own = [(text, offence) for offence, text in ruleset.customs.reasons.items()]
    for does in (clause.does for clause in ruleset.clauses):
        own.append((does.reason, UNJUDGED if does.on == "called" else does.offence or ""))
    for text, offence in own:
        if words := to_words(text.partition("{")[0]):
            needs = Needs.LEAD if len(words) > SHORT_REASON or "{" in text else Needs.ALONE
            yield words, (needs, frozenset(offence.split()))
    for needs, offences, wording in reversed(wordings.OPENINGS):
        for named in {wording.replace("NAME", " ".join(to_words(name))) for name in players}:
            yield from ((form, (needs, frozenset(offences.split()))) for form in forms_of(named))


def _longest(places: list[range]) -> Iterator[range]:
    """Leaves out each opening that lies within another."""
    reached = 0
    for place in places:
        if place.stop > reached:
            reached = place.stop
            yield place


def _is_a_challenge(words: Words, leads: Sequence[Words]) -> bool:
    challenges = forms_of(wordings.CHALLENGE)
    return contains(words, challenges) and not any(without(without(words, challenges), leads))

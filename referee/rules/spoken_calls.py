"""Finds a player's call of a foul in an utterance.

A call has an *opening*, such as "failure to say" or "wrong card". Names and small words may lead up
to it, and all that follows is its reason. In "last card, and Ben, you forgot to say mao", the call
starts at "and", accuses Ben, and names the rule that asks for "mao". Only "last card" is said.
Words with no known opening are a call if `call_odds.py` finds that very likely.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby

from referee.domain.events import NOBODY
from referee.domain.words import Words, contains, find_phrases, forms_of, to_words
from referee.rules import call_wordings as wordings
from referee.rules.bans import without
from referee.rules.call_odds import NAME, PHRASE, offence_odds
from referee.rules.call_wordings import UNJUDGED, UNSAID, Needs
from referee.rules.ruleset import Ruleset
from referee.rules.vocabulary import phrases_by_clause, vocabulary_of

SHORT_REASON = 2  # words
FEWEST_TO_GUESS = 3  # words. Every shorter call is among the openings
LIKELY_A_CALL, LIKELY_OFFENCE = 0.85, 0.7
_ADDRESSING = forms_of(f"{wordings.YOU}/he/she/failure/penalty/nobody")
_HEARING, _I_SAID_IT = {"hear", "heard"}, forms_of("i [just/already] said | i did say")
_ARTICLES = {"a", "the", "your"}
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
    is_an_order: bool = False  # it only tells them to take cards, and gives no reason
    # If not, a phrase in it may be the speaker's own, as in "oops, forgot to say mao".
    blames_another_for_a_phrase: bool = False
    is_a_challenge: bool = False  # "bad call", which accuses nobody of a foul in play
    is_guessed: bool = False  # it has no known opening, so it may be talk after all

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

    @cached_property
    def _duties(self) -> list[Words]:
        """The phrases that can be missed. A suit or a Beatle is a choice."""
        asked_for = phrases_by_clause(self._ruleset, self._players)
        own = [form for clause, forms in asked_for if clause.does.say for form in forms]
        return [form for form in (*own, *self._more) if form not in self._names]

    def find(self, words: Words) -> SpokenCall | None:
        return self.by_its_opening(words) or self._by_its_odds(words)

    def probability(self, words: Words) -> float:
        """That the words are a call, by their odds alone."""
        return sum(offence_odds(self.in_general(words)).values())

    def in_general(self, words: Words) -> Words:
        """With a placeholder for each name and for each duty's phrase."""
        rest = without(words, self._duties)
        names = {place for span in find_phrases(rest, list(self._names)) for place in span}
        general = (NAME if place in names else word or PHRASE for place, word in enumerate(rest))
        return tuple(word for word, _ in groupby(general))

    def _by_its_odds(self, words: Words) -> SpokenCall | None:
        rest = without(words, self.phrases)
        may_be_one = len(words) >= FEWEST_TO_GUESS and any(rest) and not contains(words, _I_SAID_IT)
        if not may_be_one or self.probability(words) < LIKELY_A_CALL:
            return None
        offences = self._likely_offence(words)
        is_quoted_first = UNSAID in offences and self._begins_with_a_phrase(words)
        start = 0 if is_quoted_first else next(place for place, word in enumerate(rest) if word)
        whole = range(start, len(words))
        accused, rules = self._accused(words, rest, whole), self._rules_quoted(words[start:])
        stop = self._before_a_last_phrase(words, start)
        return SpokenCall(start, stop, whole, accused, offences, rules, is_guessed=True)

    def _likely_offence(self, words: Words) -> frozenset[str]:
        """One, or none."""
        odds = offence_odds(self.in_general(words))
        return frozenset(one for one in odds if odds[one] > LIKELY_OFFENCE * sum(odds.values()))

    def by_its_opening(self, words: Words) -> SpokenCall | None:
        if _is_a_challenge(words, self._leads):
            return SpokenCall(0, len(words), range(len(words)), is_a_challenge=True)
        if not ((closing := self._closing(words)) or any(self._places(words))):
            return None
        rest = without(words, self.phrases)
        if closing and rest[closing.start]:
            start = next(place for place, word in enumerate(rest) if word)
            return self._call(words, rest, start, range(start, closing.stop))
        for place in self._openings_in(words, rest):
            start = self._lead_start(words, rest, place.start)
            if self._is_a_call(words, rest, start, place):
                return self._call(words, rest, start, place)
        return None

    def _openings_in(self, words: Words, rest: Sequence[str | None]) -> Iterator[range]:
        """Not within a phrase of the rules, since a table may well have to say "too slow"."""
        for place in self._places(words):
            is_unmistakable = self._meaning(words, place)[0] is Needs.NOTHING
            if rest[place.start] or (is_unmistakable and rest[place.stop - 1]):
                yield place

    def _meaning(self, words: Words, opening: range) -> Meaning:
        return self.openings[words[opening.start : opening.stop]]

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
        is_of_oneself = bool(wordings.OF_ONESELF & set(words[:start][-2:])) and "you" not in words
        is_led = is_first or contains(words[start : place.start + 1], addressed)
        is_alone = is_led and not any(without(reason, [*self._leads, *self.openings]))
        forbidden = vocabulary_of(self._ruleset, self._players).forbidden
        quotes = None in rest[place.stop :] or contains(reason, forbidden)
        is_on_the_game = quotes or bool(wordings.GAME_WORDS & set(reason))
        return {
            Needs.NOTHING: not is_of_oneself,
            Needs.LEAD: is_led,
            Needs.TOPIC: is_led and (is_on_the_game or len(reason) <= SHORT_REASON),
            Needs.PHRASE: is_led and is_on_the_game,
            Needs.QUOTE: is_led and self._begins_with_a_phrase(reason),
            Needs.NAME: is_alone and contains((*lead, *reason), addressed),
            Needs.ALONE: is_alone,
            Needs.PENALTY: False,
        }[self._meaning(words, place)[0]]

    def _begins_with_a_phrase(self, words: Words) -> bool:
        words = words[words[:1] in (("a",), ("the",)) :]
        return any(words[: len(form)] == form for form in self._duties)

    def _rules_quoted(self, words: Words) -> frozenset[str]:
        asked_for = phrases_by_clause(self._ruleset, self._players)
        return frozenset(clause.rule for clause, forms in asked_for if contains(words, forms))

    def _call(
        self, words: Words, rest: Sequence[str | None], start: int, opening: range
    ) -> SpokenCall:
        places = [place for place in self._openings_in(words, rest) if place.stop > start]
        named = [self._meaning(words, one)[1] for one in _longest(places)]
        kinds, reason = list(dict.fromkeys(filter(None, named))), words[start:]
        end = max((place.stop for place in places), default=len(words))
        if not kinds and words[end - 1] == "for" and any(without(words[end:], self._leads)):
            kinds = [frozenset([UNJUDGED])]
        offences, rules = frozenset[str]().union(*kinds), self._rules_quoted(reason)
        accused = self._accused(words, rest, opening)
        is_addressed = accused != NOBODY or contains(words[start:end], _ADDRESSING)
        blames = UNSAID in offences and is_addressed and self._only_quotes(words, start, places)
        # In "mao, Ann, you didn't say it", the phrase may be quoted or the speaker's own.
        if UNSAID in offences and not rules and contains(words, self._duties):
            is_a_protest = contains(words[:start], _I_SAID_IT)
            start, blames = start if is_a_protest else 0, False
        if UNJUDGED in offences:  # the table's own words may name a foul that the rules know too
            offences |= self._likely_offence(reason)
        return SpokenCall(
            start,
            self._end_of_the_reason(words, end),
            opening,
            accused,
            offences,
            rules,
            fouls=max(1, len(kinds), len(rules)),
            is_an_order=not (kinds or wordings.PENALTY_WORDS & set(reason)),
            blames_another_for_a_phrase=blames,
        )

    def _only_quotes(self, words: Words, start: int, openings: Sequence[range]) -> bool:
        """Whether each phrase is what was missed, unlike that in "you didn't hear me, mao"."""
        after_an_opening = {
            one.stop for one in openings if words[one.stop - 1] not in _HEARING or "i" in words
        }
        phrases = sorted(find_phrases(words, self._duties), key=lambda one: (one.start, -len(one)))
        for phrase in (one for one in _longest(phrases) if one.start >= start):
            place = phrase.start - (words[phrase.start - 1] in _ARTICLES)
            if place not in after_an_opening and words[place - 1] not in ("and", "or"):
                return False
        return True

    def _accused(self, words: Words, rest: Sequence[str | None], opening: range) -> str:
        """The last name before the opening, or else the first after. One in a phrase is neither."""
        places = list(find_phrases(rest, list(self._names)))
        before = [place for place in places if place.start < opening.start]
        chosen = (before[-1:] or places)[:1]
        return next((self._names[words[one.start : one.stop]] for one in chosen), NOBODY)

    def _end_of_the_reason(self, words: Words, openings_end: int) -> int:
        """An open-ended reason runs on, but for a last phrase that stands apart from it."""
        if words[openings_end - 1] not in wordings.OPEN_ENDED:
            return openings_end
        return self._before_a_last_phrase(words, openings_end)

    def _before_a_last_phrase(self, words: Words, after: int) -> int:
        last = next((p.start for p in find_phrases(words, self.phrases) if p.stop == len(words)), 0)
        is_apart = last > after and words[last - 1] not in wordings.WITHIN_A_REASON
        return last if is_apart else len(words)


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
    """Leaves out each place that lies within another."""
    reached = 0
    for place in places:
        if place.stop > reached:
            reached = place.stop
            yield place


def _is_a_challenge(words: Words, leads: Sequence[Words]) -> bool:
    place = next(find_phrases(words, forms_of(wordings.CHALLENGE)), None)
    return place is not None and not any(without(words[: place.start], leads))

"""The words to listen for, derived from the active rules."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from referee.domain.words import Words
from referee.rules import loader
from referee.rules.choices import options
from referee.rules.expression import PLACEHOLDER
from referee.rules.ruleset import ActiveClause, Ruleset
from referee.rules.samples import SOME_PLAYERS, situations
from referee.rules.situation import SUIT_NAMES

MOST_PHRASES_OF_A_CLAUSE = 200
LONG_LIST, BEST_KNOWN = 60, 24  # wordings of one phrase, such as the titles of songs
_ASKED_FOR = ("say", "if_said", "catch", "pass_words", "pause", "resume")


@dataclass(frozen=True)
class Vocabulary:
    phrases: tuple[Words, ...] = ()  # what the game asks for or acts on
    of_cards: tuple[Words, ...] = ()  # those of them that go with a card being played
    forbidden: tuple[Words, ...] = ()


@lru_cache(maxsize=8)
def vocabulary_of(ruleset: Ruleset, players: tuple[str, ...] = SOME_PLAYERS) -> Vocabulary:
    phrases: list[Words] = []
    of_cards: list[Words] = []
    forbidden: list[Words] = []
    for clause in ruleset.clauses:
        own = phrases_of(ruleset, clause, players)
        phrases += own
        of_cards += own if clause.does.on in ("play", "play-done") else []
        if clause.does.forbid and not clause.does.opening_after:
            forbidden += _possible_forms(ruleset, clause, clause.does.forbid, players)
    return Vocabulary(*(tuple(dict.fromkeys(words)) for words in (phrases, of_cards, forbidden)))


def shipped_phrases() -> list[Words]:
    """Of a long list only the first few, or it would outweigh all the other traditions."""
    phrases: list[Words] = []
    for ruleset in map(loader.load_ruleset, loader.shipped_names()):
        for clause in ruleset.clauses:
            own = phrases_of(ruleset, clause)
            phrases += own[:BEST_KNOWN] if _is_a_long_list(clause.does.say) else own
    return list(dict.fromkeys(phrases))


def _is_a_long_list(wording: str) -> bool:
    return wording.count("|") >= LONG_LIST


def phrases_of(
    ruleset: Ruleset, clause: ActiveClause, players: tuple[str, ...] = SOME_PLAYERS
) -> list[Words]:
    phrases: list[Words] = [(suit,) for suit in SUIT_NAMES if clause.does.call_suit]
    if clause.does.choose:
        phrases += options(clause.does.choose, players)
    for setting in _ASKED_FOR:
        if wording := getattr(clause.does, setting):
            phrases += _possible_forms(ruleset, clause, wording, players)
    starts = clause.does.pause and _possible_forms(ruleset, clause, clause.does.pause, players)
    for start in (starts or [])[:1]:
        phrases += [("end", "of", *start), (*start, "over")]  # the commonest of `usual_ways`
    return phrases


@lru_cache(maxsize=8)
def phrases_by_clause(
    ruleset: Ruleset, players: tuple[str, ...]
) -> tuple[tuple[ActiveClause, tuple[Words, ...]], ...]:
    """The set phrases that each clause asks for or rewards, without calls, choices or pauses.

    One filled-in word, such as a suit, a number or a name, is everyday talk and no set phrase.
    """

    def set_phrases(clause: ActiveClause, wording: str) -> tuple[Words, ...]:
        forms = _possible_forms(ruleset, clause, wording, players)
        if _is_a_long_list(wording):  # it is full of everyday words
            return ()
        return tuple(form for form in forms if len(form) > 1 or not re.search("[{/]", wording))

    return tuple(
        (clause, set_phrases(clause, wording))
        for clause in ruleset.clauses
        for wording in (clause.does.say, clause.does.if_said)
        if wording
    )


def _possible_forms(
    ruleset: Ruleset, clause: ActiveClause, wording: str, players: tuple[str, ...]
) -> list[Words]:
    varies = any(not text.startswith("words(") for text in PLACEHOLDER.findall(wording))
    if varies:
        cases = situations(ruleset, clause, players)
    else:
        unconditional = replace(clause, does=clause.does.model_copy(update={"when": ""}))
        cases = islice(situations(ruleset, unconditional, players), 1)
    if clause.does.remember:  # its phrase is made of the values that it has just set
        cases = (replace(case, remembered=clause.remembering(case)) for case in cases)
    forms = dict.fromkeys(form for situation in cases for form in clause.forms(wording, situation))
    return list(forms)[:MOST_PHRASES_OF_A_CLAUSE]

"""Rules typed as a sentence. What is in doubt is asked about, and never guessed.

`words.py` splits the sentence into tokens, and `spelling.py` lists the words that each may be.
`lattice.py` adds the ways to pass over words that mean nothing. `chart.py` then matches the rules
in the .grammar files. Each rule has a builder of the same name (see `meanings.py`) that gives its
meaning, or None for nonsense such as "a red black card". Every liberty has a cost, and the
cheapest meaning wins. If two tie, or the winner carries a doubt, `understanding.py` says so. With
no sure meaning, it tries once more with paraphrases.grammar. If there is still none,
`fragments.py` finds what was understood.

In "ur 7s skpi lol", "ur" is passed over (4), "skpi" is mended (3) and "lol" is passed over (1).
"Sevens" is a kind of card and "skip" an effect, so the one reading costs 8.

To teach it a new word, add it to words.grammar. For a new form, add a line to a .grammar file, and
its builder to the module that the file names.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from referee.domain.words import to_words
from referee.errors import RefereeError
from referee.rules.ruleset import Ruleset, make_rule
from referee.rules.schema import Rule
from referee.rules.sentences.descriptions import may_describe

LONGEST_SENTENCE = 300
UNNAMED_FAULT = "breaking a house rule"


class NotUnderstoodError(RefereeError):
    """A sentence that the referee cannot judge. It may still be kept for players to call."""


@dataclass(frozen=True)
class Understanding:
    """What was made of a sentence."""

    rules: tuple[Rule, ...] = ()  # its readings, the likeliest first
    doubt: str = ""  # why its author must be asked. Empty only if it is safe to adopt unasked
    deal: Mapping[str, Any] = field(default_factory=dict)  # hand, decks, direction and jokers
    # With no reading: the clauses that were understood. Each may lack its trigger or its effects.
    part: tuple[dict[str, Any], ...] = ()
    problem: str = ""  # with no reading and no deal: what was not followed, and what would do


def read_sentence(sentence: str) -> Understanding:
    """Raises a RefereeError only if the sentence has no words, or is past a limit."""
    from referee.rules.sentences.understanding import understand  # it imports this module

    return understand(_tidied(sentence))


def parse_sentence(sentence: str) -> Rule:
    """The one rule that the sentence means beyond doubt."""
    read = read_sentence(sentence)
    if read.deal:
        raise NotUnderstoodError("That is about the deal, which belongs to a whole tradition.")
    if read.doubt or not read.rules:
        raise NotUnderstoodError(read.doubt or read.problem)
    return read.rules[0]


def may_be_a_description(words: str) -> bool:
    """Whether these words may tell what to say, as "new suit" does, and not be the phrase."""
    return may_describe(" ".join(to_words(words)))


def called_rule(sentence: str) -> Rule:
    """A rule in its author's words, which only players can call."""
    return make_rule({"about": _tidied(sentence), "on": "called", "reason": UNNAMED_FAULT})


def name_for(sentence: str, ruleset: Ruleset) -> str:
    """An id for the sentence's rule that no active rule has."""
    stop_words = {"when", "a", "an", "the", "is", "are", "played", "say", "you", "if"}
    keywords = [word for word in to_words(sentence) if word not in stop_words]
    stem = "-".join(keywords[:4])[:40] or "house"
    names = (stem if n == 1 else f"{stem}-{n}" for n in range(1, len(ruleset.rules) + 2))
    return next(name for name in names if name not in ruleset.rules)


def _tidied(sentence: str) -> str:
    if len(sentence) > LONGEST_SENTENCE:
        raise RefereeError(
            f"That is over {LONGEST_SENTENCE} characters. Make it two rules, or use a rule file."
        )
    if not to_words(sentence):
        raise RefereeError("That has no words in it. Type the rule, such as: on a nine, say hello")
    return " ".join(sentence.split())

"""Rules typed as a sentence. What is not wholly understood is refused, never guessed.

`words.py` reduces the sentence to plain words, and `grammar.py` parses them with the .lark files.
`readings.py` then works up the tree. Each rule of the grammar has a function or a constant of the
same name that gives its meaning, or None for nonsense such as "a red black card". The cheapest
meaning wins, and `understanding.py` says what went wrong if there is none.

To teach it a new word, add it to words.lark. For a new form, add a line to a .lark file, and its
meaning to the module that the file names.
"""

from referee.domain.words import to_words
from referee.errors import RefereeError
from referee.rules.ruleset import Ruleset, make_rule
from referee.rules.schema import Rule

LONGEST_SENTENCE = 300
UNNAMED_FAULT = "breaking a house rule"


class NotUnderstoodError(RefereeError):
    """A sentence that the referee cannot judge. It may still be kept for players to call."""


def parse_sentence(sentence: str) -> Rule:
    from referee.rules.sentences.understanding import understand  # Lark is slow to load

    about = _tidied(sentence)
    return understand(about) or called_rule(about)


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

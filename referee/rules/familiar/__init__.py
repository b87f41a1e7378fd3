"""Reads a guess at one of the rules that nobody adds to a game, and so the grammar lacks.

These are the basics, the usual bans, thanks for a penalty and a few more. `terms.py` reduces a
sentence to terms, `stances.py` parts what is done from whether it must, may or may not be done, and
`topics.py` lists the things that can be done, with the rule that each stance on them describes:

    if you don't match the suit or number you get a card
    IF MISMATCH SUIT OR RANK PENALTY
    may not: MISMATCH SUIT OR RANK

A word that has no term may turn the meaning round, so a sentence that holds one is not read here.
To teach it a wording, add it to terms.toml.
"""

from referee.rules.familiar.stances import stances_in
from referee.rules.familiar.terms import to_terms
from referee.rules.familiar.topics import TOPICS, Statement


def read_familiar(sentence: str) -> Statement | None:
    for stance, act in stances_in(to_terms(sentence)):
        for topic in TOPICS:
            if topic.is_about(act):
                return Statement(topic, stance)
    return None

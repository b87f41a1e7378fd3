"""Compares a guess with a rule that only players can call. Such a rule is nothing but its words.

Both are cut down to what is done and on which cards, so that the order of the two and the small
words make no difference. Any other word must be in both, since it may change the rule:

    when somebody plays a king they have to touch their nose
    cards: king       deed: touch nose
"""

import re
from typing import NamedTuple

from referee.domain.cards import RANK_WORDS, SUIT_WORDS
from referee.domain.words import to_words
from referee.rules.schema import Rule
from referee.rules.sentences import UNNAMED_FAULT

_SMALL_WORDS = """
    a an the any each every you youre youve your they their his her he she it its we our own player
    someone somebody anyone anybody whoever who that is are be been gets get has have got must
    should need needs to gotta supposed do does ever always then when
    whenever if after on upon for time play plays played playing lay lays laid card cards i think
    at during game rule there theres
""".split()
_DENIALS = """
    no not never dont doesnt cant cannot mustnt shouldnt isnt arent nobody banned forbidden illegal
""".split()
_PERMISSIONS = ("can", "may", "allowed", "permitted")
_OF_CARDS = (*RANK_WORDS.values(), *SUIT_WORDS.values(), *"red black odd even court joker".split())
# Wordings that would otherwise be taken word by word.
_SET_PHRASES = (
    (r"\b(face|picture|court) cards?\b", "court"),
    (r"\b(dont|doesnt|not|no|never) (have|need) to\b", "needless"),
    (r"\bno one\b", "nobody"),
    (r"\beverybody\b|\ball players\b|\b(each|every) player\b", "everyone"),
    (r"\b(puts?|putting|lays?|laid) down\b", "play"),
    (
        r"\b(at the table|(or|or else|otherwise) (you )?(get|take) a (penalty card|penalty|card))$",
        "",
    ),
    (r"\b(is a|gets you a) (foul|penalty)$", "not"),
)


class Gist(NamedTuple):
    cards: tuple[str, ...]
    deed: tuple[str, ...]


def is_worded_as(sentence: str, rule: Rule) -> bool:
    """A shipped rule is also known by its call, as "No arguing …" is by "no quibbling"."""
    if not any(clause.on == "called" for clause in (rule, *rule.also)):
        return False
    is_a_ban = rule.on == "called" and not rule.reason.startswith((UNNAMED_FAULT, "failure to"))
    wordings = [rule.about, *[f"no {rule.reason}"] * is_a_ban]
    return bool((gist := gist_of(sentence)).deed) and gist in map(gist_of, wordings)


def gist_of(sentence: str) -> Gist:
    """A denial goes with the next word, or at the end of the sentence with the deed."""
    text = " ".join(to_words(sentence))
    for pattern, replacement in _SET_PHRASES:
        text = re.sub(pattern, replacement, text)
    words = [word for word in text.split() if word not in _SMALL_WORDS]
    if any(word in _DENIALS for word in words):  # "may not" is "must not", but "may" is not "must"
        words = [word for word in words if word not in _PERMISSIONS]
    cards, deed, denial = list[str](), list[str](), list[str]()
    for word in words:
        if word in _DENIALS:
            denial.append("not")
        else:
            (cards if stem(word) in map(stem, _OF_CARDS) else deed).extend([*denial, stem(word)])
            denial = []
    return Gist(tuple(cards), (*denial, *deed))


def stem(word: str) -> str:
    """The same for "clap", "claps" and "clapping", and for "wave" and "waving"."""
    word = re.sub(r"(?<=..)(?<!s)s$", "", word)
    word = re.sub(r"(?<=...)(ing|ed)$|(?<=..)e$", "", word)
    return re.sub(r"(.)\1$", r"\1", word)

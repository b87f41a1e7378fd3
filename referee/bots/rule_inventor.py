"""Invents rules that nobody at the table knows, and checks each by playing it."""

import random
from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum

from rapidfuzz import fuzz

from referee.bots.bot import LONGEST_ROUND, play_out
from referee.bots.virtual_table import VirtualTable
from referee.domain.cards import RANK_WORDS, SUIT_WORDS
from referee.domain.words import contains, to_words
from referee.engine.round import Round
from referee.engine.setup import Setup
from referee.errors import RefereeError
from referee.rules.ruleset import ActiveClause, Ruleset
from referee.rules.samples import SOME_PLAYERS, spread
from referee.rules.schema import Rule
from referee.rules.sentences import parse_sentence
from referee.rules.vocabulary import vocabulary_of

MOST_RULES = 12
TRIAL_PLAYS = 600
RAREST, COMMONEST = 0.05, 0.4  # shares of plays on which a learnable rule fires
SAMPLING_MARGIN = 1.65  # a new rule must clear those by this factor, as its trial is a sample
MOST_ALIKE = 60  # per cent, between the letters of two phrases
# Each has words that the recogniser knows, and sounds like no other and like no card.
PHRASES = (
    "purple elephant", "mind the gap", "banana split", "open sesame", "happy birthday",
    "rubber chicken", "chocolate pudding", "silver lining", "monkey business", "captain obvious",
    "lemon squeeze", "giant octopus", "winter is coming", "magic carpet", "peanut butter",
    "electric guitar", "flying saucer", "secret garden", "tropical island", "frozen yogurt",
    "welcome aboard", "dinosaur bones", "midnight express", "crocodile tears", "umbrella weather",
    "grandfather clock", "strawberry jam", "emergency exit", "volcano warning", "pirate treasure",
)  # fmt: skip
_RANKS, _SUITS = list(RANK_WORDS.values()), [word[:-1] for word in SUIT_WORDS.values()]
_TURN_EFFECTS = ("skip", "reverse", "again", "draw", "gift")


class Difficulty(StrEnum):
    EASY = "easy"  # the card alone
    MEDIUM = "medium"  # the card and the one beneath
    HARD = "hard"  # runs and arithmetic


_TRIGGERS = {
    Difficulty.EASY: [
        *(f"a {rank} is played" for rank in _RANKS),
        *(f"a {suit} is played" for suit in _SUITS),
        "a court card is played",
        "a red court card is played",
        "a black court card is played",
    ],
    Difficulty.MEDIUM: [
        "the suit changes",
        "the colour changes",
        *(f"the suit changes to {suit}s" for suit in _SUITS),
        *(f"any card is played on a {rank}" for rank in _RANKS),
        *(
            f"a {colour} {kind} card is played"
            for colour in ("red", "black")
            for kind in ("even", "odd")
        ),
        *(f"a {suit} is played on a {suit}" for suit in _SUITS),
        "any card is played on a court card",
        "an even card is played on an even card",
        "an odd card is played on an even card",
    ],
    Difficulty.HARD: [
        *(
            f"the third {kind} in a row is played"
            for kind in ("red card", "black card", "odd card", *_SUITS)
        ),
        *(
            f"a card is {step} {way} than the card beneath"
            for step in ("one", "two")
            for way in ("higher", "lower")
        ),
        *(
            f"the cards add up to {total}"
            for total in ("twelve", "thirteen", "fourteen", "a prime")
        ),
        *(f"a prime card is played on {other} card" for other in ("a prime", "an even", "a court")),
        "the third card in a row of one suit is played",
        "the fourth card in a row of one colour is played",
        "an odd card is played on a court card",
    ],
}


@dataclass
class Inventor:
    difficulty: Difficulty = Difficulty.MEDIUM
    rng: random.Random = field(default_factory=random.Random)


def invent_rules(ruleset: Ruleset, inventor: Inventor, count: int) -> dict[str, Rule]:
    if not 1 <= count <= MOST_RULES:
        raise RefereeError(
            f"I can invent 1 to {MOST_RULES} rules at a time. Ask for a number in between."
        )
    invented = {}
    for _ in range(count):
        name, invented[name] = invent_rule(ruleset, inventor)
        ruleset = ruleset.adding(name, invented[name])
    return invented


def invent_rule(ruleset: Ruleset, inventor: Inventor) -> tuple[str, Rule]:
    """Returns a name that gives nothing away, and a rule whose `about` is its sentence."""
    rng = inventor.rng
    name = next(name for n in range(1, 1000) if (name := f"secret-{n}") not in ruleset.rules)
    triggers = _TRIGGERS[inventor.difficulty]
    for trigger in rng.sample(triggers, len(triggers)) * 2:
        phrase = f'say "{rng.choice(PHRASES)}"'
        effects = [phrase] * 6 + ["knock"] if not ruleset.silent else ["knock"]
        effect = rng.choice([*effects, "skip the next player", "reverse", "play again"])
        sentence = f"When {trigger}, {effect}.".replace(" a a", " an a").replace(" a e", " an e")
        rule = parse_sentence(sentence)
        candidate = ruleset.adding(name, rule)
        if not problems_with(candidate, name, rng.randrange(10**6), SAMPLING_MARGIN):
            return name, rule
    raise RefereeError(
        "I could not invent a rule that fits these. Drop a rule, or choose another difficulty."
    )


def problems_with(ruleset: Ruleset, name: str, seed: int, margin: float = 1) -> list[str]:
    """Why one rule of a ruleset would make a poor secret. The cheaper checks come first."""
    return _clashes(ruleset, name) or _trial_problems(ruleset, name, seed, margin)


def _clashes(ruleset: Ruleset, name: str) -> list[str]:
    rule, others = ruleset.rules[name], ruleset.dropping(name)
    problems = []
    if rule.say:
        own = to_words(rule.say)
        vocabulary = vocabulary_of(others)
        similarities = (fuzz.ratio(rule.say, " ".join(phrase)) for phrase in vocabulary.phrases)
        if any(similarity > MOST_ALIKE for similarity in similarities):
            problems.append("its phrase is like another")
        if contains(own, [*vocabulary.phrases, *vocabulary.forbidden]):
            problems.append("its phrase holds another, or a forbidden word")
    mine = next(clause for clause in ruleset.clauses if clause.rule == name)
    plays = [replace(case, active=ruleset.ids) for case in spread()[::2] if case.matches]
    fires = [mine.holds(case) for case in plays]
    for other in others.on("play"):
        if other.does.refuse:
            continue
        theirs = [other.holds(case) for case in plays]
        same_kind = any(
            _has_effect(mine, kind) and _has_effect(other, kind)
            for kind in (_TURN_EFFECTS, ("knock",))
        )
        if theirs == fires:
            problems.append("another rule has the same trigger")
        elif same_kind and any(a and b for a, b in zip(fires, theirs, strict=True)):
            problems.append("it contradicts another rule")
    return problems


def _has_effect(clause: ActiveClause, effects: tuple[str, ...]) -> bool:
    return any(getattr(clause.does, effect) for effect in effects)


def _trial_problems(ruleset: Ruleset, name: str, seed: int, margin: float) -> list[str]:
    least, most = RAREST * margin, COMMONEST / margin**0.5
    rng, tally = random.Random(seed), Counter[str]()
    while tally["plays"] < TRIAL_PLAYS:
        table = VirtualTable(Round(ruleset, Setup(SOME_PLAYERS[:3])), rng)
        table.deal(0)
        if play_out(table) == LONGEST_ROUND:
            return ["a game did not finish"]
        if table.game.penalties:
            return ["a perfect player was penalised"]
        tally.update(plays=table.game.plays, fired=table.game.times_fired[name])
        share = tally["fired"] / tally["plays"]
        if margin > 1 and tally["plays"] > TRIAL_PLAYS / 6 and not least * 0.9 < share < most * 1.1:
            break  # clearly out of range, and there are other candidates to try
    return [] if least <= share <= most else [f"it fires on {share:.0%} of plays"]

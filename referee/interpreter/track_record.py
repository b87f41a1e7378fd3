"""How well each sense has done at this table, and which kinds of call that has earned.

Passes alone cannot earn 0.99 in an evening: that needs fewer than one error in a thousand, which
only thousands of moves could show. So each sense is taken to be in one of a few conditions, from
good to failing (`priors.CONDITIONS`), and play is the evidence for which. A sense in a poor
condition is often unsure of itself, so a few sure readings that fit the game make that unlikely.
One that is sure and wrong shows in fouls that come too fast, and in calls that the table overrules
or ignores. Conditions change, so old evidence fades, and a call that was lost can be earned again.

The expected rate of error goes into every hypothesis. A kind of call is also switched off outright
while a sense that it needs is above its limit.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from referee.interpreter import priors


class Skill(StrEnum):
    """One thing that the senses do, and may do badly at some table."""

    CARDS = auto()  # seeing a card laid, and reading it
    SEATS = auto()  # telling whose move it was
    DRAWS = auto()
    WORDS = auto()


class Outcome(Enum):
    CLEAN = auto()  # it was sure, and what it said fitted the game
    UNSURE = auto()
    FOUL = auto()  # it was sure of something that would be a foul
    UPHELD = auto()  # and then the table acted on the call, or took the card back unasked
    REJECTED = auto()  # or else overruled it, or played on regardless
    WRONG = auto()  # it was corrected, by the table or by later play


class Call(StrEnum):
    CARDS = "Wrong cards"
    TURNS = "Turns and slow play"
    PHRASES = "Phrases and knocks"
    SPEECH = "Forbidden speech"


NEEDS = {
    Call.CARDS: (Skill.CARDS,),
    Call.TURNS: (Skill.CARDS, Skill.SEATS, Skill.DRAWS),
    Call.PHRASES: (Skill.CARDS, Skill.WORDS),
    Call.SPEECH: (Skill.WORDS,),
}
_CALLS = {
    "wrong-card": Call.CARDS,
    **dict.fromkeys(("out-of-turn", "wrong-action", "too-slow"), Call.TURNS),
    **dict.fromkeys(("missing-phrase", "wrong-phrase", "missing-action"), Call.PHRASES),
    "point-of-order": Call.PHRASES,
}
# The skill that is to blame if such a call is wrong.
BLAMED = {
    Call.CARDS: Skill.CARDS,
    Call.TURNS: Skill.SEATS,
    Call.PHRASES: Skill.WORDS,
    Call.SPEECH: Skill.WORDS,
}
_AT_FIRST = tuple(condition.share for condition in priors.CONDITIONS)


def call_for(offence: str) -> Call:
    return _CALLS.get(offence, Call.SPEECH)


@dataclass(frozen=True)
class TrackRecord:
    # For each skill that has been tried, the probability of each of the conditions.
    beliefs: Mapping[Skill, tuple[float, ...]] = field(default_factory=dict)
    faulted: frozenset[Skill] = frozenset()  # those against which anything has told

    @classmethod
    def proven(cls) -> "TrackRecord":
        """The record of senses that are known to be good, as a script's are."""
        return cls(dict.fromkeys(Skill, (1.0, *[0.0] * (len(_AT_FIRST) - 1))))

    def errors(self, skill: Skill) -> float:
        """How much more often it is expected to err than in the best conditions."""
        beliefs = self.beliefs.get(skill, _AT_FIRST)
        return sum(p * one.errors for p, one in zip(beliefs, priors.CONDITIONS, strict=True))

    def lacking(self, call: Call) -> list[Skill]:
        """The skills that have not earned this kind of call."""
        return [skill for skill in NEEDS[call] if self.errors(skill) > priors.MOST_ERRORS[skill]]

    def after(self, outcomes: Iterable[tuple[Skill, Outcome]]) -> "TrackRecord":
        beliefs, faulted = dict(self.beliefs), self.faulted
        for skill, outcome in outcomes:
            faulted |= {skill} if outcome not in (Outcome.CLEAN, Outcome.UPHELD) else set()
            weights = [
                (p + priors.CONDITIONS_CHANGE * (one.share - p)) * _likelihood(outcome, one)
                for p, one in zip(beliefs.get(skill, _AT_FIRST), priors.CONDITIONS, strict=True)
            ]
            beliefs[skill] = tuple(weight / sum(weights) for weight in weights)
        return TrackRecord(beliefs, faulted)


def _likelihood(outcome: Outcome, condition: priors.Condition) -> float:
    sure, errors, fouls = 1 - condition.unsure, condition.errors, priors.FOUL_RATE
    rejected = (fouls * priors.OVERRULED + errors * priors.OBJECTS) / (fouls + errors)
    return {
        Outcome.CLEAN: sure * (1 - errors),
        Outcome.UNSURE: condition.unsure,
        Outcome.FOUL: sure * (fouls + errors),
        Outcome.UPHELD: 1 - rejected,
        Outcome.REJECTED: rejected,
        Outcome.WRONG: priors.ERRS_AT_BEST + errors,
    }[outcome]

"""Rulings in the words that the table hears. No wording here states a rule's trigger."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import groupby
from typing import Annotated, Literal, Self

from pydantic import Field

from referee.domain import rulings
from referee.domain.events import NOBODY
from referee.domain.rulings import Penalty, Ruling
from referee.domain.words import plural
from referee.rules.ruleset import Ruleset
from referee.rules.schema import Customs
from referee.rules.vocabulary import phrases_of

About = Literal["ruling", "notice", "verdict", "other"]
TAKE_IT_BACK = "Take it back."
_KINDS = {
    "wrong-card": "wrong card",
    "out-of-turn": "out of turn",
    "too-slow": "too slow",
    "missing-phrase": "something was not said",
    "missing-action": "something was not done",
    "wrong-phrase": "something was wrongly said",
    "wrong-action": "something was wrongly done",
    "question": "something was wrongly said",
    "swearing": "something was wrongly said",
    "name-of-game": "something was wrongly said",
    "talking": "something was wrongly said",
    "point-of-order": "misuse of a pause",
    "called": "called by the table",
}
_SPOKEN = ("question", "swearing", "name-of-game", "talking", "wrong-phrase", "point-of-order")


class Feedback(StrEnum):
    """How much a player is told about a penalty."""

    PENALTY = "penalty"
    KIND = "kind"
    CALL = "call"


@dataclass(frozen=True)
class Announcement:
    at: float
    text: str
    rulings: tuple[int, ...] = ()  # the penalties that it announces
    aloud: bool = True
    # A notice is about a device, and no part of the game's story.
    about: About = "other"
    shortened: str = ""  # what is said in place of the text, since a player has said the rest
    # The text in pieces, each of which is spoken from a prepared recording where there is one.
    parts: Annotated[tuple[str, ...], Field(exclude=True)] = field(default=(), compare=False)

    @property
    def as_said(self) -> str:
        return self.shortened or self.text

    @classmethod
    def of(cls, at: float, parts: Sequence[str], rulings: tuple[int, ...] = ()) -> Self:
        return cls(at, " ".join(parts), rulings, parts=tuple(parts))


def reason_for(penalty: Penalty, customs: Customs, feedback: Mapping[str, Feedback]) -> str:
    match feedback.get(penalty.player, Feedback.CALL):
        case Feedback.PENALTY:
            return "penalty"
        case Feedback.KIND:
            return kind_of(penalty)
    if penalty.reason.startswith("“"):
        return penalty.reason  # the caller's own words
    return customs.call.replace("{reason}", penalty.reason)


def kind_of(penalty: Penalty) -> str:
    """It gives no rule away."""
    return _KINDS[penalty.offence]


def culprit(penalty: Penalty) -> str:
    if penalty.player != NOBODY:
        return penalty.player
    return "Whoever said that" if penalty.offence in _SPOKEN else "Whoever did that"


def cost(cards: int) -> str:
    return f"{plural(cards, 'card').capitalize()}." if cards else "No card."


def announce(
    new_rulings: list[Ruling], customs: Customs, feedback: Mapping[str, Feedback]
) -> Iterator[Announcement]:
    """Penalties that fall together on one player are merged."""
    by_culprit = groupby(
        new_rulings, lambda ruling: isinstance(ruling, Penalty) and culprit(ruling)
    )
    for name, group in by_culprit:
        if name:
            penalties = [ruling for ruling in group if isinstance(ruling, Penalty)]
            yield _announce_penalties(penalties, customs, feedback)
        else:
            for ruling in group:
                if parts := _other_ruling(ruling):
                    yield Announcement.of(ruling.at, parts)


def _announce_penalties(
    penalties: list[Penalty], customs: Customs, feedback: Mapping[str, Feedback]
) -> Announcement:
    def parts_for(explained: list[Penalty]) -> tuple[str, ...]:
        reasons = dict.fromkeys(f"{reason_for(p, customs, feedback)}." for p in explained)
        first, *others = *reasons, cost(sum(p.cards for p in penalties))
        sentences = (text[0].upper() + text[1:] for text in others)
        ending = [TAKE_IT_BACK] * any(p.refused for p in penalties)
        return f"{culprit(penalties[0])}:", first if reasons else first.lower(), *sentences, *ending

    call = Announcement.of(penalties[-1].at, parts_for(penalties), tuple(p.id for p in penalties))
    if (parts := parts_for([one for one in penalties if not one.caller])) == call.parts:
        return call
    is_news = any(one.offence != "called" or not one.caller for one in penalties)
    return replace(call, aloud=is_news, shortened=" ".join(parts), parts=parts)


def likely_parts(ruleset: Ruleset, players: tuple[str, ...]) -> list[str]:
    """The parts of announcements that are worth synthesising in advance, the likeliest first."""
    customs = ruleset.customs
    reasons = [*customs.reasons.values(), *(clause.does.reason for clause in ruleset.clauses)]
    for clause in ruleset.clauses:
        if clause.does.say:
            for words in phrases_of(ruleset, clause, players)[:15]:
                template = clause.does.reason or customs.reasons["missing-phrase"]
                reasons.append(template.replace("{phrase}", " ".join(words)))
    complete = [text for text in reasons if text and "{" not in text]
    calls = [f"{customs.call.replace('{reason}', text)}." for text in complete]
    names = [f"{name}:" for name in (*players, "Whoever said that")]
    parts = [*names, cost(1), TAKE_IT_BACK, *calls, cost(2), "penalty withdrawn."]
    return list(dict.fromkeys(parts))


def _other_ruling(ruling: Ruling) -> tuple[str, ...]:
    match ruling:
        case rulings.Withdrawn(_, penalty, taken):
            put_back = f"Put {'the card' if taken == 1 else plural(taken, 'card')} back."
            return (f"{culprit(penalty)}:", "penalty withdrawn.", *[put_back] * bool(taken))
        case rulings.Assigned(_, penalty):
            return (f"{penalty.player}:", "that card is yours.")
        case rulings.Refused(_, player):
            return (f"{player}:", TAKE_IT_BACK)
        case rulings.Paused():
            return ("Play is paused.",)
        case rulings.Resumed():
            return ("Play on.",)
        case rulings.Eliminated(_, player):
            return (f"{player} is out.",)
        case rulings.Won(_, player):
            return (f"{player} wins.",)
    return ()

"""What a rule file may hold. docs/rules.md explains each setting."""

import re
from collections.abc import Callable
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from referee.domain.cards import RANK_WORDS, SUIT_WORDS, rank_named, suit_named
from referee.domain.words import forms_of, rule_id
from referee.errors import RefereeError, did_you_mean
from referee.rules.expression import PLACEHOLDER, compile_expression
from referee.storage.toml_files import TomlTable

FORMAT = 1
MOST_RULES = 200
MOST_CLAUSES = 16
MOST_REMEMBERED = 8  # values that one clause sets
LONGEST_ABOUT = 400

Offence = Literal[
    "wrong-card", "out-of-turn", "too-slow", "missing-phrase", "missing-action", "wrong-phrase",
    "wrong-action", "question", "swearing", "name-of-game", "talking", "point-of-order", "called",
]  # fmt: skip
Trigger = Literal[
    "play", "play-done", "draw", "move", "collect", "penalty", "duty-met", "call", "called",
    "speech", "knock", "slap", "count", "turn", "no-cards", "refusal", "handful", "surplus-draw",
    "short-draw", "paused-move", "table",
]  # fmt: skip
Who = Literal[
    "player", "next", "previous", "left", "right", "dealer", "everyone", "others", "skipped",
    "caller", "most-cards", "fewest-cards", "self", "chosen",
]  # fmt: skip
OFFENCES: tuple[str, ...] = get_args(Offence)


def _checked(check: Callable[[str], object]) -> AfterValidator:
    def validate(value: Any) -> Any:
        try:
            if isinstance(value, str) and value:
                check(value)
        except RefereeError as error:
            raise ValueError(str(error)) from None
        return value

    return AfterValidator(validate)


def _check_template(text: str) -> str:
    for expression in PLACEHOLDER.findall(text):
        compile_expression(expression)
    plain = PLACEHOLDER.sub("word", text)
    if re.search("[{}]", plain):
        raise RefereeError(f"The {{braces}} in '{text}' do not pair up. Mend them.")
    return plain


def _check_wording(text: str) -> None:
    if not forms_of(_check_template(text)):
        raise RefereeError(f"'{text}' has no words in it. Write what must be said.")


def _check_offence(text: str) -> None:
    if text not in OFFENCES:
        raise RefereeError(f"'{text}' is not an offence. {did_you_mean(text, OFFENCES)}")


def _keyword(value: Any) -> Any:
    return rule_id(value) if isinstance(value, str) else value


def _listed(value: Any) -> Any:
    return [part for part in value.split(",") if part.strip()] if isinstance(value, str) else value


def _joined(value: Any) -> Any:
    return " | ".join(map(str, value)) if isinstance(value, list) else value


def _rank(value: Any) -> str:
    if not (rank := rank_named(str(value))):
        raise ValueError(f"'{value}' is not a rank. Use ace, 2 to 10, jack, queen or king.")
    return RANK_WORDS[rank]


def _suit(value: Any) -> str:
    if not (suit := suit_named(str(value))):
        raise ValueError(f"'{value}' is not a suit. Use clubs, diamonds, hearts or spades.")
    return SUIT_WORDS[suit]


def _amount(value: Any) -> str | float:
    if isinstance(value, str) or (isinstance(value, int | float) and abs(value) <= 3600):
        return int(value) if isinstance(value, bool) else value
    raise ValueError("This takes a number up to 3600, or an expression in quotes. Change it.")


def _direction(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return re.sub("^(anti|counter)-?", "counter", rule_id(value))


Keyword = BeforeValidator(_keyword)
Name = Annotated[str, Keyword, Field(max_length=80)]
Names = Annotated[tuple[Name, ...], BeforeValidator(_listed)]
Condition = Annotated[str, _checked(compile_expression)]
Amount = Annotated[str | int | float, BeforeValidator(_amount), _checked(compile_expression)]
Wording = Annotated[str, BeforeValidator(_joined), Field(max_length=4000), _checked(_check_wording)]
Template = Annotated[str, Field(max_length=200), _checked(_check_template)]
Seconds = Annotated[float, Field(ge=0, le=3600)]
Direction = Annotated[Literal["clockwise", "counterclockwise"], BeforeValidator(_direction)]
OffenceName = Annotated[str, _checked(_check_offence), Keyword]


_MOMENTS_IN_PLAY = (
    "play", "play-done", "draw", "move", "collect", "penalty", "duty-met", "call", "knock", "slap",
    "count", "no-cards", "surplus-draw", "short-draw",
)  # fmt: skip
# Settings that mean something under only some triggers. The first is assumed if `on` is absent.
_NEEDS_TRIGGER: dict[tuple[str, ...], str] = {
    ("speech",): "forbid forbid-all-but opening-after unless always at-once free forbid-undue",
    ("table",): "turn-draw pass-words pause resume free-speech play-on winners-call silent",
    ("play",): "wild answers jump-in together counts-as shift-rank skip reverse again draw stack "
    "call-suit must-call pass-hands no-win if-said replaces counts-as-suit",
    ("play", "turn"): "clock",
    ("play", "draw", "call"): "refuse",
    ("call",): "ignore",
    _MOMENTS_IN_PLAY: "remember choose say-anything miss-turn give-card swap-card pass-card",
}
# The effects by which two rules are compared, to judge a guess or to find an overlap.
AMOUNT_EFFECTS = ("knock", "slap", "skip", "draw", "gift", "clock")
OTHER_EFFECTS = (
    "reverse", "again", "wild", "refuse", "pass_hands", "remember", "choose", "say_anything",
    "miss_turn", "counts_as", "counts_as_suit", "give_card", "swap_card", "pass_card", "jump_in",
    "together", "no_win", "penalise", "eliminate",
)  # fmt: skip
EFFECTS = ("say", "call_suit", *AMOUNT_EFFECTS, *OTHER_EFFECTS)
_NOT_OF_A_REFUSED_CARD = (
    "say", "knock", "slap", "skip", "draw", "remember", "choose", "say_anything", "miss_turn",
    "give_card", "swap_card", "pass_card",
)  # fmt: skip
_NOT_AN_EFFECT = {
    "on",
    "when",
    "who",
    "window",
    "offence",
    "cards",
    "reason",
    "about",
    "group",
    "number",
    "fallback",
}


def moments_for(setting: str) -> tuple[str, ...]:
    """The moments under which a setting means something. Empty if it does under any."""
    return next((on for on, names in _NEEDS_TRIGGER.items() if setting in names.split()), ())


class Clause(TomlTable):
    """A trigger, a condition, and what follows."""

    on: Annotated[Trigger, Keyword] = "play"
    when: Condition = ""
    who: Annotated[Who, Keyword] = "player"

    say: Wording = ""
    say_anything: bool = False
    choose: Annotated[Literal["", "rank", "player"], Keyword] = ""
    knock: Amount = 0
    slap: Amount = 0
    window: tuple[Amount, Amount] = (-2, 3)
    race: bool = False
    catch: Wording = ""
    caught_cards: Amount = 1
    takes_pile: bool = False

    refuse: bool = False
    wild: bool = False
    answers: bool = False
    jump_in: bool = False
    together: bool = False
    counts_as: Annotated[str, BeforeValidator(_rank)] = ""
    counts_as_suit: Annotated[str, BeforeValidator(_suit)] = ""
    copies: Annotated[int, Field(ge=1, le=8)] = 1
    shift_rank: Amount = 0

    skip: Amount = 0
    miss_turn: bool = False
    reverse: bool = False
    again: bool = False
    draw: Amount = 0
    stack: bool = False
    if_said: Wording = ""
    gift: Amount = 0
    call_suit: Annotated[Literal["", "player", "anyone"], Keyword] = ""
    anyone_after: Seconds = 0
    must_call: bool = False
    pass_hands: Annotated[Literal["", "left", "right"], Keyword] = ""
    pass_card: Annotated[Literal["", "left", "right"], Keyword] = ""
    give_card: bool = False
    swap_card: bool = False
    no_win: bool = False
    clock: Amount = 0
    repeats: bool = False
    replaces: Names = ()
    mark: Name = ""
    unmark: Name = ""
    remember: dict[Name, Amount] = Field(default={}, max_length=MOST_REMEMBERED)

    penalise: bool = False
    eliminate: bool = False
    ignore: bool = False
    offence: Annotated[Offence | None, Keyword] = None
    cards: Amount = 1
    reason: Template = ""

    forbid: Wording = ""
    forbid_all_but: Wording = ""
    forbid_undue: bool = False
    opening_after: Wording = ""
    unless: Wording = ""
    always: bool = False
    at_once: bool = False
    free: Annotated[int, Field(ge=0, le=1000)] = 0

    turn_draw: Annotated[Literal["", "may-play", "ends-turn", "until-play"], Keyword] = ""
    pass_words: Wording = ""
    seconds: Seconds = 5
    pause: Wording = ""
    resume: Wording = ""
    opener: Annotated[Literal["anyone", "dealer"], Keyword] = "anyone"
    closer: Annotated[Literal["opener", "anyone", "dealer"], Keyword] = "opener"
    free_speech: bool = False
    play_on: Amount = 0
    winners_call: bool = False
    silent: bool = False

    @classmethod
    def with_defaults(cls, values: dict[str, Any]) -> dict[str, Any]:
        for triggers, keys in _NEEDS_TRIGGER.items():
            for key in (key for key in keys.split() if key in values):
                if _keyword(values.setdefault("on", triggers[0])) not in triggers:
                    raise ValueError(
                        f"'{key}' needs on = \"{triggers[0]}\". "
                        "Move it to an [[also]] clause of its own."
                    )
        return values

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if bool(self.pause) != bool(self.resume):
            raise ValueError("A pause needs both 'pause' and 'resume'. Add the missing wording.")
        if self.on not in ("called", "table") and not set(self.as_data()) - _NOT_AN_EFFECT:
            raise ValueError(
                'This rule does nothing. Give it an effect, such as say = "…" or skip = 1.'
            )
        if self.if_said and not self.draw:
            raise ValueError("'if-said' decides whether a forced draw happens. Add draw = N.")
        if self.refuse and any(getattr(self, effect) for effect in _NOT_OF_A_REFUSED_CARD):
            raise ValueError("A refused card has no effects. Move them to an [[also]] clause.")
        if self.who == "self" and (self.give_card or self.swap_card):
            raise ValueError("Players cannot hand a card to themselves. Choose another player.")
        if self.who == "chosen" and (self.skip or self.draw):
            raise ValueError(
                "'skip' and 'draw' always fall on the next player. "
                "For the chosen one, use miss-turn = true or gift = N."
            )
        if "" in self.remember or "" in self.remember.values():
            raise ValueError('Give each value a name and an expression, as {suit = "card.suit"}.')
        return self


class Rule(Clause):
    about: Annotated[str, Field(max_length=LONGEST_ABOUT)] = ""
    group: Name = ""
    fallback: bool = False  # it returns whenever its group is left empty
    adds: Names = ()
    number: Annotated[float, Field(gt=0, le=3600)] | None = None
    words: dict[Name, Wording] = Field(default={}, max_length=20)
    also: Annotated[tuple[Clause, ...], Field(max_length=MOST_CLAUSES)] = ()


class NextRound(TomlTable):
    dealer: Annotated[Literal["winner", "rotates"], Keyword] = "winner"
    chooser: Annotated[Literal["winner", "dealer"], Keyword] = "winner"
    may_add: bool = True
    may_learn: bool = False  # be told a rule, in place of adding one
    may_drop: Annotated[Literal["nothing", "added", "any"], Keyword] = "nothing"
    wins_needed: Annotated[int, Field(ge=1, le=100)] = 1


class Customs(TomlTable):
    """A tradition's deal, ceremony and way of announcing."""

    name: Annotated[str, Field(max_length=80)] = "house"
    about: Annotated[str, Field(max_length=400)] = ""
    hand: Annotated[int, Field(ge=1, le=50)] = 7
    direction: Direction = "clockwise"
    decks: Annotated[int, Field(ge=1, le=10)] = 1
    players_per_deck: Annotated[int, Field(ge=1, le=20)] = 5
    jokers: Annotated[int, Field(ge=0, le=8)] = 0
    small_hand: Annotated[int, Field(ge=0, le=50)] = 0  # dealt if `hand` would take half the cards
    secret: bool = True
    opening: Annotated[str, Field(max_length=400)] = ""
    call: Annotated[str, Field(max_length=200)] = "{reason}"
    reasons: dict[OffenceName, Annotated[str, Field(max_length=200)]] = {}
    next_round: NextRound = NextRound()
    rules_in_a_pause: bool = False  # they may be changed in one, with effect at once
    sounds_like: dict[Name, Wording] = Field(default={}, max_length=200)


class RuleFile(Customs):
    format: int = FORMAT
    extends: Annotated[str, Field(max_length=1000)] = ""
    with_: Names = ()
    without: Names = ()
    wordings: dict[Name, Wording] = {}
    words: dict[Name, Wording] = {}
    rules: dict[Name, Rule] = Field(default={}, max_length=MOST_RULES)

    @model_validator(mode="before")
    @classmethod
    def _has_a_known_format(cls, values: Any) -> Any:
        if isinstance(values, dict) and str(values.get("format", FORMAT)) != str(FORMAT):
            raise ValueError(
                f"This file is in format {values['format']}, not {FORMAT}. Update referee."
            )
        return values

"""The things that a familiar guess can be about, and the rule that each stance describes."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from referee.domain.words import forms_of
from referee.rules.familiar.stances import Stance
from referee.rules.ruleset import Ruleset
from referee.rules.schema import Rule

# A rule is known by what it does, since a table may rename, reword or replace it.
Test = Callable[[Rule, Ruleset], bool]
MUST, ONLY, MAY, MAY_NOT = Stance.MUST, Stance.ONLY, Stance.MAY, Stance.MAY_NOT


@dataclass(frozen=True)
class Topic:
    doing: str  # it follows "A player must"
    pattern: str  # of terms
    ignoring: str = ""  # terms that add nothing here
    whole: Mapping[Stance, Test] = field(default_factory=dict)
    in_part: Mapping[Stance, Test] = field(default_factory=dict)
    mistaken_for: Test | None = None  # a rule that the grammar may read into it

    def is_about(self, act: str) -> bool:
        terms = "".join(f"{term} " for term in act.split() if term not in self.ignoring.split())
        return bool(re.fullmatch(self.pattern, terms))


@dataclass(frozen=True)
class Statement:
    topic: Topic
    stance: Stance

    @property
    def words(self) -> str:
        return f"A player {self.stance} {self.topic.doing}."

    def is_all_of(self, rule: Rule, ruleset: Ruleset) -> bool:
        return self.stance in self.topic.whole and self.topic.whole[self.stance](rule, ruleset)

    def denies(self, rule: Rule, ruleset: Ruleset) -> bool:
        """Whether the rule is the one that another stance on the topic describes."""
        tests = filter(None, [*self.topic.whole.values(), self.topic.mistaken_for])
        is_on_the_topic = any(test(rule, ruleset) for test in tests)
        return is_on_the_topic and not self.is_all_of(rule, ruleset)

    def is_part_of(self, rule: Rule, ruleset: Ruleset) -> bool:
        test = self.topic.in_part.get(self.stance)
        return bool(test and test(rule, ruleset))


def _having(**settings: object) -> Test:
    """Unless `when` is given, the rule must hold always."""
    wanted = {"when": "", "who": "player"} | settings
    return lambda rule, _: all(getattr(rule, name) == value for name, value in wanted.items())


def _affirmed(test: Test) -> dict[Stance, Test]:
    return dict.fromkeys((MUST, ONLY, MAY), test)


def _any_matching(rule: Rule, _: Ruleset) -> bool:
    return rule.group == "match"


def _neighbours_match(rule: Rule, _: Ruleset) -> bool:
    return rule.group == "match" and "abs(card.value - in_force.value) in [1, 12]" in rule.when


def _going(direction: str) -> Test:
    return lambda rule, ruleset: _TURNS(rule, ruleset) and ruleset.customs.direction == direction


def _strict_turns(rule: Rule, ruleset: Ruleset) -> bool:
    return _TURNS(rule, ruleset) and not any(one.does.jump_in for one in ruleset.clauses)


def _one_draw(rule: Rule, ruleset: Ruleset) -> bool:
    goes_on = any(_DRAW_UNTIL(one, ruleset) for one in ruleset.rules.values())
    return rule.on == "surplus-draw" and rule.penalise and not goes_on


def _but_in_a_pause(ban: Test) -> Test:
    return lambda rule, ruleset: ban(rule, ruleset) and not rule.always


def _thanks(rule: Rule, ruleset: Ruleset) -> bool:
    is_always_due = _having(on="penalty")(rule, ruleset) and "{" not in rule.say
    return is_always_due and bool({("thank", "you"), ("thanks",)} & set(forms_of(rule.say)))


def _beatle_fours(rule: Rule, _: Ruleset) -> bool:
    return "ringo" in rule.if_said and rule.when == "card.rank == 'four'" and rule.draw == 4


_MATCHING = _having(on="play", when="not matches", refuse=True)
_TURNS = _having(on="play", when="not in_turn", refuse=True)
_SINGLY = _having(on="handful", penalise=True)
_DRAW_ENDS, _DRAW_UNTIL = _having(turn_draw="ends-turn"), _having(turn_draw="until-play")
_CLOCK = _having(on="turn")
_QUESTIONS = _having(on="speech", offence="question")
_SWEARING = _having(on="speech", offence="swearing")
_TALKING = _having(on="speech", offence="talking", when="not excused")
_NAMING = _having(on="speech", forbid="mao")
_SONG = _having(when="card.suit == 'hearts'", reason="failure to name a Beatles song")

_OF_CARDS, _OF_TURNS, _OF_SPEECH = "PLAY CARD TOP NEXT TURN HAND", "PLAY CARD IF", "SAY CARD"
_ALIKE = "(?=.*SAME )(SAME )*"
_EITHER = "(SUIT (SAME )*(OR|ELSE) (SAME )*RANK |RANK (SAME )*(OR|ELSE) (SAME )*SUIT )"
_OR_DRAW = "((OR |ELSE |(AND )?STUCK )DRAW (ONE )?)?"
_WHEN_DUE = "(UNLESSDUE )?"
_IN_A_PAUSE = "UNLESS (IF )?PAUSE "

TOPICS = (
    # Matching
    Topic(
        "play a card with the suit or the rank of the top card",
        f"(IF )?{_ALIKE}{_EITHER}(SAME )*{_OR_DRAW}",
        _OF_CARDS,
        _affirmed(_MATCHING),
        {MAY: _any_matching},
    ),
    Topic(
        "play a card with neither the suit nor the rank of the top card",
        f"MISMATCH {_EITHER}|DIFFERENT (SUIT AND (DIFFERENT )?RANK |RANK AND (DIFFERENT )?SUIT )",
        f"{_OF_CARDS} IF",
        {MAY_NOT: _MATCHING},
    ),
    Topic(
        "play a card of the same suit or rank, or one rank higher or lower",
        "(?=.*SUIT )((SUIT |RANK )(OR )?)+NEIGHBOUR (RANK )?",
        f"{_OF_CARDS} SAME",
        _affirmed(_neighbours_match),
    ),
    Topic(
        "play a card one rank higher or lower than the top card",
        "(RANK )?NEIGHBOUR (RANK )?",
        f"{_OF_CARDS} SAME",
        {MAY: _neighbours_match},
    ),
    Topic(
        "play a card of the same suit",
        f"{_ALIKE}SUIT (SAME )*",
        _OF_CARDS,
        in_part={MAY: _any_matching},
    ),
    Topic(
        "play a card of the same rank",
        f"{_ALIKE}RANK (SAME )*",
        _OF_CARDS,
        in_part={MAY: _any_matching},
    ),
    Topic(
        "play a card with both the suit and the rank of the top card",
        f"{_ALIKE}{_EITHER.replace('OR|ELSE', 'AND')}(SAME )*",
        _OF_CARDS,
    ),
    Topic(
        "match the top card by its colour",
        f"(?=.*COLOUR ){_ALIKE}((SUIT |RANK |COLOUR )(SAME |OR |AND )*)+",
        _OF_CARDS,
    ),
    Topic("play a card of another suit or rank", f"DIFFERENT {_EITHER}", _OF_CARDS),
    Topic("play any card", "PLAY CARD (PLAY )?(CARD )?|CARD PLAY CARD "),
    Topic("play a card that matches", "SAME ", _OF_CARDS, in_part=_affirmed(_any_matching)),
    Topic(
        "play a card that does not match",
        "MISMATCH |DIFFERENT ",
        _OF_CARDS,
        in_part={MAY_NOT: _any_matching},
    ),
    # Turns
    Topic(
        "move on their own turn",
        "(WAIT (UNTIL )?|OR DRAW )?(TURN )+",
        _OF_TURNS,
        {MUST: _TURNS, ONLY: _TURNS},
        {MAY: _TURNS},
    ),
    Topic("move out of turn", "(OR DRAW |DRAW OR )?OFFTURN ", _OF_TURNS, {MAY_NOT: _TURNS}),
    Topic("jump in", "JUMP (OFFTURN )?", _OF_TURNS, {MAY_NOT: _strict_turns}),
    Topic("draw out of turn", "DRAW OFFTURN ", "IF", in_part={MAY_NOT: _TURNS}),
    *(
        Topic(
            f"move in turn, going {way}",
            f"(TURN )*{way.upper()} (TURN )*",
            "PLAY AND",
            {MUST: _going(way), ONLY: _going(way)},
        )
        for way in ("clockwise", "counterclockwise")
    ),
    Topic(
        "play one card at a time",
        "(PLAY |TURN )*(ONE (CARD )?(PLAY )*ATONCE |CARD (PLAY )*ONE ATONCE "
        "|ONE CARD (PLAY |TURN )*)(PLAY )*",
        whole=_affirmed(_SINGLY),
    ),
    Topic(
        "play several cards at once",
        "MANY (CARD (ATONCE |TURN )?|ATONCE )",
        "PLAY HAND",
        {MAY_NOT: _SINGLY},
    ),
    Topic("take too long over a move", "(TURN )?SLOW (TURN )?", _OF_TURNS, {MAY_NOT: _CLOCK}),
    Topic(
        "move within a time limit",
        "(TURN |ATONCE )?FAST (TURN |ATONCE )?",
        _OF_TURNS,
        {MUST: _CLOCK},
    ),
    # Drawing
    Topic(
        "draw a card when they cannot play",
        "(TURN )?(STUCK DRAW (ONE )?|DRAW (ONE )?STUCK |PLAY (CARD )?(OR |ELSE )DRAW (ONE )?)"
        "((AND )?PASS )?",
        whole={MUST: _one_draw, MAY: _one_draw},
        in_part={MUST: _DRAW_UNTIL, MAY: _DRAW_UNTIL},
    ),
    Topic("draw several cards when they cannot play", "STUCK DRAW MANY |DRAW MANY STUCK "),
    Topic("draw on every turn", "DRAW ATONCE "),
    Topic("draw a card", "DRAW "),
    Topic("pass without drawing when they cannot play", "STUCK PASS "),
    Topic("draw one card on a turn", "DRAW ONE (ATONCE |TURN )?", whole=_affirmed(_one_draw)),
    Topic("draw several cards on a turn", "DRAW MANY (ATONCE |TURN )?", whole={MAY_NOT: _one_draw}),
    Topic(
        "end their turn when they draw",
        "(STUCK |IF )?DRAW (ONE )?(AND )?ENDS |ENDS IF DRAW ",
        whole={MUST: _DRAW_ENDS},
    ),
    Topic(
        "play after drawing",
        "(IF )?DRAW (AND |SAME )*PLAY (IF (SAME |PLAY ))?|PLAY (IF )?DRAW (IF (SAME |PLAY ))?",
        "CARD",
        {MAY: _having(turn_draw="may-play"), MAY_NOT: _DRAW_ENDS},
        {MAY: _DRAW_UNTIL},
    ),
    Topic(
        "go on drawing until they can play",
        "(STUCK )?DRAW UNTIL (GET |PENALTY )?(PLAY |SAME )*",
        "CARD ONE",
        {MUST: _DRAW_UNTIL, MAY: _DRAW_UNTIL},
    ),
    # Speech
    Topic(
        "ask a question",
        "(QUESTION )+(DEALER |OTHERS )?(QUESTION )?",
        _OF_SPEECH,
        {MAY_NOT: _QUESTIONS},
    ),
    Topic(
        "ask a question outside a point of order",
        f"(QUESTION )+{_IN_A_PAUSE}",
        _OF_SPEECH,
        {MAY_NOT: _but_in_a_pause(_QUESTIONS)},
    ),
    Topic(
        "swear outside a point of order",
        f"SWEAR {_IN_A_PAUSE}",
        _OF_SPEECH,
        {MAY_NOT: _but_in_a_pause(_SWEARING)},
    ),
    Topic("swear", "SWEAR ((OR |AND )?SWEAR )*", _OF_SPEECH, {MAY_NOT: _SWEARING}),
    Topic("keep from swearing", "CLEAN ", whole={MUST: _SWEARING}),
    Topic(
        "talk, beyond what the rules ask for",
        f"TALK (OR TALK )?{_WHEN_DUE}",
        "NEEDLESSLY",
        {MAY_NOT: _TALKING},
    ),
    Topic(
        "talk outside a point of order",
        f"TALK {_IN_A_PAUSE}",
        "SAY",
        {MAY_NOT: _but_in_a_pause(_TALKING)},
    ),
    Topic(
        "keep silent, beyond what the rules ask for",
        f"SILENT {_WHEN_DUE}",
        "PLAY",
        {MUST: _TALKING},
    ),
    Topic("say “Mao” when they go out", "MAO (IF |PLAY )*WIN ", "SAY", {ONLY: _NAMING}),
    Topic(
        "say “Mao”",
        "(MAO )+((UNLESS |UNTIL )(IF |PLAY )*WIN |BEFOREWIN )?",
        "SAY",
        {MAY_NOT: _NAMING},
    ),
    Topic(
        "say “thank you” for a penalty",
        "(THANK )+IF PENALTY |THANK DEALER (IF )?PENALTY |(IF )?PENALTY (THANK )+(DEALER )?",
        "SAY REPLY",
        {MUST: _thanks},
    ),
    Topic(
        "be thanked by whoever gives them a penalty",
        "DEALER (PENALTY THANK |THANK (IF )?PENALTY )|(IF )?PENALTY DEALER THANK ",
        "SAY",
        mistaken_for=_thanks,
    ),
    Topic("say “thank you” before a penalty", "THANK TOP PENALTY ", "SAY", mistaken_for=_thanks),
    Topic("say “thank you”", "THANK (DEALER )?", "SAY", in_part={MUST: _thanks}),
    Topic(
        "say “point of order” to pause the game",
        "PAUSE HALT |HALT PAUSE ",
        "SAY IF",
        _affirmed(_having(pause="point of order")),
    ),
    Topic(
        "move during a point of order",
        "PLAY (OR DRAW )?PAUSE |PAUSE PLAY ",
        "CARD IF",
        {MAY_NOT: _having(on="paused-move", penalise=True)},
    ),
    Topic("explain the rules", "EXPLAIN ", whole={MAY_NOT: _having(reason="explaining the rules")}),
    Topic(
        "name a Beatles song on a heart",
        "(?=.*SONG )(?=.*BEATLE )(HEART (SONG |BEATLE )+|(SONG |BEATLE )+HEART )",
        "SAY PLAY CARD IF GET",
        {MUST: _SONG},
    ),
    Topic(
        "name a four's Beatle, to make the next player draw four",
        "(FOUR BEATLE |BEATLE FOUR )VICTIM DRAW FOUR ",
        "SAY PLAY CARD IF AND",
        {MUST: _beatle_fours, MAY: _beatle_fours},
    ),
)

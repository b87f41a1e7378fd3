"""The meanings of the rules in effects.lark: settings, and the player whom they are about."""

from dataclasses import dataclass, replace
from typing import Any

from referee.domain.cards import rank_named
from referee.domain.words import to_words
from referee.rules.sentences import UNNAMED_FAULT, phrases
from referee.rules.sentences.cards import Kind
from referee.rules.sentences.triggers import Trigger
from referee.rules.sentences.words import Word, typed
from referee.rules.situation import RANK_NAMES

Amount = int | str
TO_BE_CHOSEN = "a player to choose"  # one who is named when the card is played
LENGTH_OF_THE_RUN = "length of the run"
MOST_REPEATS = 5
_TOLD_FROM_A_PHRASE = {"skip", "reverse", "again", "draw", "knock", "slap"}
EARLIEST = -2  # seconds before its card from which a duty may be met


@dataclass(frozen=True)
class Effect:
    """Settings by their names in a rule file. `clauses.py` resolves the few that are not."""

    settings: dict[str, Any]
    who: str | None = None  # None if the words name nobody
    is_subject: bool = False  # and so "and says ouch" is about the same player


def does(**settings: Any) -> Effect:
    return Effect({name.replace("_", "-"): value for name, value in settings.items()})


NAME_THE_CARD = does(say=phrases.CONSTANTS["the_whole_card"])
COUNT_ALOUD = does(say=phrases.CONSTANTS["running_count"])
CONSTANTS = {
    "the_player": "player",
    "next_player": "next",
    "previous_player": "previous",
    "dealer": "dealer",
    "everyone": "everyone",
    "others": "others",
    "skipped_player": "skipped",
    "fullest_hand": "most-cards",
    "emptiest_hand": "fewest-cards",
    "a_player_to_choose": TO_BE_CHOSEN,
    "chosen_player": "chosen",
    "length_of_the_run": LENGTH_OF_THE_RUN,
    "reverse": does(reverse=True),
    "skip_half": does(skip="players // 2"),
    "again": does(again=True),
    "answer": does(answers=True),
    "wild": does(wild=True),
    "wild_and_call": does(wild=True, call_suit="player"),
    "call_suit": does(call_suit="player"),
    "anyone_calls": does(call_suit="anyone"),
    "must_call": does(call_suit="player", must_call=True),
    "choose_rank": does(choose="rank"),
    "choose_player": does(choose="player"),
    "jump_in": does(jump_in=True),
    "together": does(together=True),
    "refuse": does(refuse=True),
    "no_win": does(no_win=True),
    "eliminate": does(eliminate=True),
    "end_the_turn": does(turn_draw="ends-turn"),
    "silence": does(forbid_all_but="{words('noises')} | {words('free-phrases')}"),
    "say_anything": does(say_anything=True),
    "name_the_card": NAME_THE_CARD,
    "count_aloud": COUNT_ALOUD,
}


def one_effect(effect: Effect) -> tuple[Effect, ...]:
    return (effect,)


def more_effects(earlier: tuple[Effect, ...], effect: Effect) -> tuple[Effect, ...]:
    if effect.settings in (one.settings for one in earlier if effect.who in (one.who, "player")):
        return earlier  # it is said twice, and is not to be done twice
    if earlier[-1].is_subject and not effect.who:
        effect = replace(effect, who=earlier[-1].who, is_subject=True)
    return *earlier, effect


def stacking(earlier: tuple[Effect, ...], *_rank: Word) -> tuple[Effect, ...]:
    return more_effects(earlier, does(stack=True))


def after_a_phrase(earlier: tuple[Effect, ...], effect: Effect) -> tuple[Effect, ...] | None:
    """With no comma, "say hello go again" has two readings that tie, and so it is refused."""
    is_plain = effect.is_subject or effect.settings.keys() & _TOLD_FROM_A_PHRASE
    may_be_its_end = "say" in earlier[-1].settings and is_plain and effect not in (draw(), knock(1))
    return more_effects(earlier, effect) if may_be_its_end else None


def done_by(who: str | None, effect: Effect) -> Effect | None:
    if who is None or (who == "player" and effect.who):  # as in "you skip the next player"
        return effect
    return None if effect.who else replace(effect, who=who, is_subject=True)


def neighbour(side: Word) -> str:
    return side.text


def skip(players: Amount = 1) -> Effect:
    return does(skip=players)


def skip_somebody(who: str = "next") -> Effect:
    """To "skip a player" is to skip the next one."""
    return replace(skip(), who="next" if who == "player" else who)


def draw(cards: Amount = 1) -> Effect:
    return does(draw=cards)


def draw_for_each(cards: Amount, *_rank: Word) -> Effect:
    return does(draw=cards, stack=True)


def draw_as_a_noun(word: Word) -> Effect | None:
    """As in "sevens are draw twos"."""
    rank = rank_named(word.text) or ""
    return draw(int(rank)) if rank.isdigit() else None


def take(cards: Amount) -> Effect:
    return does(gift=cards)


def gift(*parts: Amount) -> Effect | None:
    """The player and the number come in either order."""
    who, cards = sorted(parts, key=lambda part: isinstance(part, int))
    return replace(take(cards), who=str(who)) if isinstance(cards, int) else None


def clock(seconds: int) -> Effect:
    return does(clock=seconds)


def penalty(cards: Amount | None) -> Effect:
    return does(penalise=True) if cards in (None, 1) else does(penalise=True, cards=cards)


def must_follow(required: Trigger) -> Effect | None:
    return does(next_card=required.test) if required.on == "play" and required.tests else None


def counts_as(rank: Kind) -> Effect:
    return does(counts_as=rank.test.split("'")[1])


def is_worth(value: int) -> Effect | None:
    return does(counts_as=RANK_NAMES[value - 1]) if 1 <= value <= len(RANK_NAMES) else None


def counts_as_suit(suit: Kind) -> Effect:
    return does(counts_as_suit=suit.test.split("'")[1])


def stack(*_rank: Word) -> Effect:
    return does(stack=True)


def pass_hands(side: Word) -> Effect:
    return does(pass_hands=_side(side))


def pass_card(side: Word) -> Effect:
    return does(pass_card=_side(side))


def _side(word: Word) -> str:
    return "left" if word.text in ("left", "clockwise") else "right"


def give_card(who: str) -> Effect:
    return replace(does(give_card=True), who=who)


def swap_card(who: str) -> Effect:
    return replace(does(swap_card=True), who=who)


def forbid(wording: str) -> Effect | None:
    return does(forbid=wording) if "{" not in wording else None


def say(wording: str) -> Effect:
    if wording == "{hand}":  # a player may leave out the cards that they have yet to take
        wording += " | {hand - owed}"
    return does(say=wording)


def say_repeatedly(wording: str, times: int) -> Effect | None:
    fits = 1 <= times <= MOST_REPEATS and "|" not in wording
    return say(" ".join([wording] * times)) if fits else None


def knock(times: Amount | None) -> Effect:
    return does(knock=times or 1)


def slap(times: Amount | None) -> Effect:
    return does(slap=times or 1)


def addressed(duty: Effect, who: str) -> Effect | None:
    """No microphone can tell to whom words are said."""
    return duty if "say" in duty.settings and who != "player" else None


def within(duty: Effect, seconds: int) -> Effect:
    return _with(duty, window=[EARLIEST, seconds])


def beforehand(duty: Effect) -> Effect:
    return within(duty, 0)


def or_take(duty: Effect, cards: Amount) -> Effect:
    return _with(duty, cards=cards)


def or_take_the_pile(duty: Effect) -> Effect:
    return _with(duty, takes_pile=True)


def _with(effect: Effect, **settings: Any) -> Effect:
    return replace(effect, settings=effect.settings | does(**settings).settings)


def gesture(verb: Word, *rest: Word) -> Effect | None:
    """Its reason is announced, so it has the deed and not the trigger."""
    if any(word.text in ("and", "then", "if", "when", "whenever", "say") for word in rest):
        return None
    return does(called=" ".join(["failure to", verb.text, *to_words(typed(rest))]))


def naming(*words: Word) -> Effect | None:
    """As in "name a Beatle"."""
    return gesture(Word("name", ""), *words[1:])


def manner(*_words: Word) -> Effect:
    return does(called=UNNAMED_FAULT)

"""The meanings of the rules in effects.grammar: settings, and the player whom they are about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from referee.domain.cards import rank_named
from referee.rules.sentences import comparisons, grammar
from referee.rules.sentences.cards import Kind
from referee.rules.sentences.conditions import deeper, is_about_the_card, negation
from referee.rules.sentences.readings import Reading
from referee.rules.sentences.triggers import Trigger
from referee.rules.sentences.words import NUMBERS, Token, Word
from referee.rules.situation import RANK_NAMES

Amount = int | str
DUTIES = frozenset({"say", "say-anything", "knock", "slap"})
BANS = frozenset({"refuse", "no-win", "does-not-win", "forbid", "forbid-all-but"})
TO_BE_CHOSEN = "a player to choose"  # one who is named when the card is played
LAST_PLAYER = "last"  # who ends a run, or else the one before
NTH_PLAYER = "nth"  # who ends a run, as in "the third one says so"
NEIGHBOURS = "left and right"
# Amounts that depend on the trigger
LENGTH_OF_THE_RUN, THAT_MANY = "<length of the run>", "<that many>"


@dataclass(frozen=True)
class Effect:
    """Settings by their names in a rule file. `clauses.py` resolves the few that are not."""

    settings: dict[str, Any]
    who: str | None = None  # None if the words name nobody
    is_subject: bool = False  # and so "and says ouch" is about the same player
    tests: tuple[str, ...] = ()  # that must hold as well as the trigger
    takes_for_granted: tuple[Kind, ...] = ()  # "another seven" fits only a rule about sevens
    is_for_a_fault: bool = False  # "a joker is five cards" is no penalty, but "jack on jack" may be

    def having(self, **settings: Any) -> "Effect":
        return replace(self, settings=self.settings | does(**settings).settings)


Effects = tuple[Effect, ...]


def are_duties(effects: Sequence[Effect]) -> bool:
    return all(effect.settings.keys() & DUTIES for effect in effects)


def does(**settings: Any) -> Effect:
    return Effect({name.replace("_", "-"): value for name, value in settings.items()})


CONSTANTS = {
    "the_player": "player",
    "next_player": "next",
    "previous_player": "previous",
    "last_player": LAST_PLAYER,
    "neighbours": NEIGHBOURS,
    "nth_player": NTH_PLAYER,
    "dealer": "dealer",
    "everyone": "everyone",
    "others": "others",
    "skipped_player": "skipped",
    "fullest_hand": "most-cards",
    "emptiest_hand": "fewest-cards",
    "a_player_to_choose": TO_BE_CHOSEN,
    "chosen_player": "chosen",
    "that_many": THAT_MANY,
    "reverse": does(reverse=True),
    "miss_a_turn": does(miss_turn=True),
    "miss_ones_own_turn": replace(does(miss_turn=True), who="player"),
    "skip_two": does(skip=2),
    "skip_half": does(skip="players // 2"),
    "again": does(again=True),
    "answer": does(answers=True),
    "wild": does(wild=True),
    "wild_and_call": does(wild=True, call_suit="player"),
    "call_suit": does(call_suit="player"),
    "anyone_calls": does(call_suit="anyone"),
    "choose_rank": does(choose="rank"),
    "choose_player": does(choose="player"),
    "jump_in": does(jump_in=True),
    "together": does(together=True),
    "refuse": does(refuse=True),
    "refuse_a_draw": does(refuse_a_draw=True),
    "no_win": does(no_win=True),
    "does_not_win": does(does_not_win=True),
    "eliminate": does(eliminate=True),
    "eliminate_the_player": replace(does(eliminate=True), who="player"),
    "end_the_turn": does(turn_draw="ends-turn"),
}


def next_plays(who: str, required: Trigger) -> Effect | None:
    """As in "tens make the next player play lower"."""
    return must_follow(required) if who == "next" else None


def hits(who: str, cards: Amount) -> Effect | None:
    return done_by(who, draw(cards))


def done_by(who: str | None, effect: Effect) -> Effect | None:
    if who is None or (who == "player" and effect.who):  # as in "you skip the next player"
        return effect
    if effect.settings.keys() & {"counts-as", "counts-as-suit", "shift-rank"}:
        return None  # only a card can
    return None if effect.who else replace(effect, who=who, is_subject=True)


def by_everyone(deed: Effect) -> Effect | None:
    return done_by("everyone", deed) if deed.settings.keys() & {"draw", *DUTIES} else None


def goes(who: str, words: str) -> Effect | None:
    """As in "everyone goes hooray". Words of place, as in "goes round", are not said."""
    is_a_place = grammar.terminal("_A_WAY").first.intersection(words.split()[:1])
    return None if is_a_place else done_by(who, does(say=words))


def done_to(effect: Effect, who: str) -> Effect | None:
    """As in "two cards for the next player"."""
    return done_by(who, effect) if effect.settings.keys() & {"draw", "clock"} else None


def stacks_or_draws(who: str, *parts: Kind | Amount) -> Effect | None:
    """As in "the next player must play another seven or draw two"."""
    ranks = (one for one in parts if isinstance(one, Kind))
    if who != "next" or not isinstance(cards := parts[-1], int) or cards < 2:
        return None
    return done_by(who, draw_for_each(cards, *ranks))


def one_card_for(who: str) -> Effect | None:
    return hits(who, 1)


def all_round(cards: Amount) -> Effect | None:
    return hits("everyone", cards)


def neighbour(side: Word) -> str:
    return side.text


def skip(players: Amount = 1) -> Effect:
    return does(skip=players)


def skip_somebody(who: str = "next") -> Effect | None:
    """To "skip a player" is to skip the next one. To skip everyone is to go again."""
    if who in ("everyone", "others"):
        return None
    return replace(skip(), who="next" if who == "player" else who)


def skip_their_turn(who: str) -> Effect | None:
    """To "skip your turn" is to miss it."""
    return None if who == "player" else skip_somebody(who)


def draw(cards: Amount = 1) -> Effect:
    return does(draw=cards)


def draw_one(*, tokens: Sequence[Token]) -> Effect | None:
    """ "The pickup" is one that is owed already."""
    return None if tokens[0].plain == "the" else draw()


def draw_oneself(cards: Amount) -> Effect:
    return replace(draw(cards), who="player")


def draw_instead(cards: Amount) -> Effect:
    return does(draw=cards, in_all=True)


def draw_for_each(cards: Amount, *ranks: Kind) -> Effect:
    return replace(does(draw=cards, stack=True), takes_for_granted=ranks)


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


def clock_for(who: str, seconds: int) -> Effect | None:
    return done_by(who, clock(seconds))


def penalty(cards: Amount | None) -> Effect:
    return does(penalise=True) if cards in (None, 1) else does(penalise=True, cards=cards)


def bare_penalty(cards: int) -> Effect:
    return replace(penalty(cards), is_for_a_fault=True)


def must_call(*, tokens: Sequence[Token]) -> Reading:
    may_be_a_demand = any(token.forms.keys() & {"change", "switch"} for token in tokens)
    doubt = "I cannot tell if the suit is changed by calling one, or by playing one."
    effect = does(call_suit="player", must_call=True)
    return Reading(effect, int(may_be_a_demand), doubt * may_be_a_demand)


def must_follow(required: Trigger) -> Effect | None:
    fits = required.on == "play" and is_about_the_card(required.test) and not required.has_beneath
    return does(next_card=required.test) if fits else None


def only_these_follow(required: Trigger) -> Reading:
    """As in "after a ten, only even cards"."""
    return Reading(must_follow(required), 2)


def must_stay(aspects: tuple[str, ...]) -> Effect | None:
    return must_follow(comparisons.same(aspects))


def must_change(aspects: tuple[str, ...]) -> Effect | None:
    return must_follow(comparisons.different(aspects))


def next_must_not(banned: Trigger) -> Effect | None:
    return must_follow(banned) and does(next_card=negation(banned.test))


def must_not_follow(who: str, banned: Trigger) -> Effect | None:
    effect = next_must_not(banned)
    return effect and done_by(who, effect)


def may_follow(who: str | None, kind: Kind) -> Effect | None:
    return done_by(who, replace(does(next_card_is_wild=True), tests=kind.tests))


def anything_may_follow(who: str | None = None) -> Effect | None:
    return may_follow(who, Kind())


def wild_except(beneath: Kind | None) -> Effect | None:
    """With no kind, as in "except each other"."""
    test = deeper(negation(beneath.test)) if beneath else "card.rank != beneath.rank"
    return replace(does(wild=True), tests=(test,))


def wild_but_never_on(beneath: Kind) -> Effect | None:
    """It ties with the reading in which the card may still be played there if it matches."""
    wild = wild_except(beneath)
    return wild and wild.having(never_on=deeper(beneath.test))


def not_on_top_of(beneath: Kind | None) -> Effect | None:
    """As in "jacks change the suit, but cannot go on another jack"."""
    test = deeper(beneath.test) if beneath else "card.rank == beneath.rank"
    return replace(does(refuse=True), tests=(test,)) if test else None


def counts_as(rank: Kind) -> Effect:
    return does(counts_as=rank.test.split("'")[1])


def is_a_rank(rank: Kind, *, tokens: Sequence[Token]) -> Reading:
    """ "Jokers are fives" gives them a rank, but "jokers are five" may be cards to draw."""
    words = [token.plain for token in tokens]
    is_a_number = words[-1] in NUMBERS and not {"a", "an"} & set(words)
    doubt = f"I cannot tell if '{words[-1]}' is a rank or a number of cards." * is_a_number
    return Reading(counts_as(rank), doubt=doubt)


def is_worth(value: int) -> Effect | None:
    return does(counts_as=RANK_NAMES[value - 1]) if 1 <= value <= len(RANK_NAMES) else None


def counts_as_suit(suit: Kind) -> Effect:
    return does(counts_as_suit=suit.test.split("'")[1])


def counts_higher(ranks: int) -> Effect:
    return does(shift_rank=ranks)


def counts_lower(ranks: int) -> Effect:
    return does(shift_rank=-ranks)


def stack(*ranks: Kind) -> Effect:
    return replace(does(stack=True), takes_for_granted=ranks)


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

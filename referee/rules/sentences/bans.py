"""The meanings of the rules in bans.grammar that forbid, demand or allow something."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from referee.rules.sentences import cards, comparisons, duties, piles, quantities, runs, triggers
from referee.rules.sentences.cards import Kind
from referee.rules.sentences.conditions import (
    all_of,
    breach_of,
    deeper,
    is_about_the_card,
    negation,
    one_of,
)
from referee.rules.sentences.effects import Amount, Effect, does
from referee.rules.sentences.piles import laid_on, on_top_of
from referee.rules.sentences.provisos import only_if
from referee.rules.sentences.readings import Reading
from referee.rules.sentences.statements import Statement, Statements, at_all_times, statement
from referee.rules.sentences.triggers import Trigger, both, the_card, when
from referee.rules.sentences.words import Token, Word, plain_words

_MATCHING = {"card.suit == beneath.suit", "card.rank == beneath.rank"}
_PLAYED_JUST_BEFORE = "last_move.player == (right if direction == 'clockwise' else left)"

SILENCE = does(forbid_all_but="{words('noises')} | {words('free-phrases')}")
CONSTANTS = {
    "silence": SILENCE,
    "swearing": does(forbid="{words('swear')}", offence="swearing"),
    "using_names": does(forbid="{names()}"),
    "draw_until_playable": Statement(when(on="draw"), (does(turn_draw="until-play"),)),
    "draw_ends_the_turn": Statement(when(on="draw"), (does(turn_draw="ends-turn"),)),
    "may_play_the_draw": Statement(when(on="draw"), (does(turn_draw="may-play"),)),
    "may_lay_a_set": Statement(when("card.rank == beneath.rank"), (does(together=True),)),
    "may_lay_a_run": Statement(
        when("card.suit == beneath.suit", "abs(card.value - beneath.value) == 1"),
        (does(together=True),),
    ),
}


def banned(trigger: Trigger | None) -> Statement | None:
    return _plainly(trigger, refuse=True)


def not_on(trigger: Trigger, beneath: Kind) -> Statement | None:
    return banned(laid_on(trigger, beneath))


def not_so(kind: Kind, relation: Trigger) -> Statement | None:
    return banned(both(the_card(kind), relation))


def not_under(beneath: Kind, trigger: Trigger) -> Statement | None:
    return banned(both(trigger, on_top_of(beneath)))


def no_longer_than(run: runs.Run) -> Statement | None:
    return banned(runs.run_is_reached(replace(run, times=run.times + 1)))


def must_end_a_run(run: runs.Run, demand: Trigger) -> Statement | None:
    """As in "after three of a suit you must change suit"."""
    return banned(runs.laid_on_a_run(when(breach_of(demand.test)), run))


def not_in_a_row(cards: int, kind: Kind) -> Statement | None:
    run = runs.run_of_a_kind(cards, kind)
    return no_run(run) if run else None


def not_making(total: quantities.Size) -> Statement | None:
    return banned(quantities.cards_make(total))


def not_first(kind: Kind) -> Statement | None:
    return banned(piles.opening_with(kind))


def not_on_one_that_is(kind: Kind, relation: Trigger) -> Statement | None:
    return banned(piles.laid_on_one_that_is(the_card(kind), relation))


def never_so_often(aspects: tuple[str, ...], cards: int) -> Statement | None:
    return unchanged_at_most(aspects, cards - 1)


def no_more_often(pattern: str, times: int) -> Statement | None:
    run = runs.pattern_repeated(pattern, times)
    return no_longer_than(run) if run else None


def no_more_in_a_row(kind: Kind, times: int) -> Statement | None:
    return not_in_a_row(times + 1, kind)


def no_run(run: runs.Run) -> Statement | None:
    return banned(runs.run_is_reached(run))


def never_side_by_side(first: Kind, second: Kind) -> Statement | None:
    return banned(piles.side_by_side(first, second))


def never_on_its_like(kind: Kind) -> Statement | None:
    return banned(piles.both_are(kind))


def not_so_early(trigger: Trigger, plays: int) -> Statement | None:
    return banned(both(trigger, when(f"plays <= {plays}")))


def only_on(kind: Kind, beneath: Kind) -> Statement | None:
    other = cards.negated(beneath)
    return not_on(the_card(kind), other) if other else None


def only_on_one_that_is(kind: Kind, relation: Trigger) -> Statement | None:
    required = piles.laid_on_one_that_is(Trigger(), relation)
    return not_so(kind, when(breach_of(required.test))) if required and kind.tests else None


def talk_only_when(condition: Trigger) -> Statement | None:
    fits = condition.tests and condition.on == "play" and "hand" not in condition.test
    return statement(when(negation(condition.test)), (SILENCE,)) if fits else None


def only_when(kind: Kind, condition: Trigger) -> Statement | None:
    fits = kind.tests and condition.tests and condition.on == "play"
    return not_so(kind, when(negation(condition.test))) if fits else None


def only_last(kind: Kind) -> Statement | None:
    return not_so(kind, when("hand > 1")) if kind.tests else None


def must_be_so(kind: Kind, relation: Trigger) -> Reading | None:
    """ "Jacks must follow suit" is about jacks, but "jacks must change suit" may be a call."""
    ban = not_so(kind, when(breach_of(relation.test))) if kind.tests else None
    return Reading(ban, 0 if relation.test == "card.suit != beneath.suit" else -1)


def only_these_may(kind: Kind, relation: Trigger) -> Statement | None:
    other = cards.negated(kind)
    return not_so(other, relation) if other else None


def none_on(kind: Kind, beneath: Kind) -> Statement | None:
    return not_on(the_card(kind), beneath)


def not_the_dealer(trigger: Trigger) -> Statement | None:
    return banned(triggers.by_the_dealer(trigger))


def until_played(ban: Statement, count: int | None, kind: Kind) -> Statement | None:
    """The card that is being judged would count itself, so it must be of another kind."""
    is_a_ban = all(effect.settings.keys() & {"refuse", "no-win"} for effect in ban.effects)
    is_another_kind = bool(kind.tests) and kind.test not in ban.trigger.test
    too_few = when(f"{piles.count_of(kind)} < {count or 1}")
    return only_if(ban, too_few) if is_a_ban and is_another_kind and ban.trigger.card else None


def only_the_dealer(kind: Kind) -> Statement | None:
    return not_so(kind, when("player != dealer")) if kind.tests else None


def only_the_dealer_says(wording: str) -> Statement | None:
    return statement(when("player != dealer", on="table"), (forbid(wording),))


def only_the_dealer_talks() -> Statement | None:
    return statement(when("player != dealer", on="table"), (SILENCE,))


def only_the_winner_says(wording: str) -> Statement | None:
    return statement(when("hand > 0"), (forbid(wording),))


def in_silence() -> Statement | None:
    return forbidden_speech(SILENCE)


def always(demand: Trigger) -> Statement | None:
    """It must say how each card is to follow the last, and no more."""
    compares = demand.tests and all("beneath" in test for test in demand.tests)
    is_matching = set(demand.test.split(" or ")) == _MATCHING  # which every game has already
    fits = compares and not is_matching and not demand.has_beneath and "streak" not in demand.test
    return banned(replace(demand, tests=(breach_of(demand.test),))) if fits else None


def colours_alternate(first: Word, second: Word, *_more: Word) -> Statement | None:
    return always_changes(("card.colour",)) if first.text != second.text else None


def unchanged_at_most(aspects: tuple[str, ...], cards: int) -> Statement | None:
    run = runs.unchanged_for(aspects, cards)
    return no_longer_than(run) if run else None


def always_changes(aspects: tuple[str, ...]) -> Statement | None:
    return always(comparisons.different(aspects))


def only_under(beneath: Kind, allowed: Trigger) -> Statement | None:
    fits = is_about_the_card(allowed.test)
    return not_under(beneath, when(negation(allowed.test))) if fits else None


def no_win_on(card: Trigger | Kind) -> Statement | None:
    return _plainly(when(*card.tests), no_win=True)


def win_only_on(card: Trigger | Kind) -> Statement | None:
    return no_win_on(when(negation(card.test))) if card.tests else None


def allowed(trigger: Trigger | None) -> Statement | None:
    """It must say on what: "you can play kings" allows nothing new."""
    if not trigger or not (trigger.has_beneath or "beneath" in trigger.test):
        return None
    if triggers.GOING_OUT in trigger.tests or "streak(" in trigger.test:
        return None  # "you can play three in a row" may be about laying them together
    alike = (test for test in trigger.tests if re.fullmatch(r"card.(rank|suit) == '\w+'", test))
    matches_anyway = _MATCHING.intersection(trigger.tests) or any(
        deeper(test) in trigger.tests for test in alike
    )
    return None if matches_anyway else _plainly(trigger, wild=True)


def enough_for(relation: Trigger, kind: Kind) -> Statement | None:
    return allowed(both(the_card(kind), relation))


def matching_by(aspects: tuple[str, ...]) -> Statement | None:
    return allowed(comparisons.same(aspects))


def on_anything(kind: Kind) -> Statement | None:
    return _plainly(the_card(kind), wild=True)


def allowed_anyway(trigger: Trigger) -> Statement | None:
    return _plainly(trigger, wild=True)


def allowed_on(trigger: Trigger, beneath: Kind) -> Statement | None:
    return allowed(laid_on(trigger, beneath)) if beneath.tests else None


def allowed_twice(trigger: Trigger, beneath: Kind, kind: Kind, other: Kind) -> Statement | None:
    first, second = laid_on(trigger, beneath), piles.kind_on_kind(kind, other)
    return allowed(first and second and triggers.either(first, second))


def go_both_ways(kind: Kind, beneath: Kind, *others: Kind) -> Statement | None:
    return allowed_twice(the_card(kind), beneath, *others) if beneath.tests else None


def anything_goes_on(beneath: Kind) -> Statement | None:
    return allowed_on(Trigger(), beneath)


def wild_both_ways(kind: Kind, beneath: Kind) -> Statements | None:
    first, second = statement(the_card(kind), (does(wild=True),)), anything_goes_on(beneath)
    return (first, second) if first and second and kind.tests else None


def goes_on_any(kind: Kind, beneath: Kind) -> Statement | None:
    return allowed_on(the_card(kind), beneath)


def may_jump_in(trigger: Trigger) -> Statement | None:
    return _plainly(trigger, jump_in=True)


def may_lay_together(trigger: Trigger) -> Statement | None:
    return _plainly(trigger, together=True)


def holder_may_jump_in(kind: Kind) -> Statement | None:
    return may_jump_in(the_card(kind))


def passes_a_skip_on(kind: Kind, *answers: Kind) -> Statement | None:
    is_alike = all(answer.tests == kind.tests for answer in answers)
    return (
        may_jump_in(when(*kind.tests, deeper(kind.test), _PLAYED_JUST_BEFORE)) if is_alike else None
    )


def interchangeable(first: Kind, second: Kind) -> Statements | None:
    one_way = laid_on(the_card(first), second)
    both_ways = allowed(one_way and triggers.both_ways(one_way))
    return (both_ways,) if both_ways else None


def go_on_each_other(kind: Kind) -> Statements | None:
    one = allowed(piles.both_are(kind))
    return (one,) if one else None


def order_of_suits(*suits: Kind) -> Statements | None:
    """Each suit goes on the one before it whatever their ranks, and nothing else does."""
    steps = (all_of([deeper(a.test), b.test]) for a, b in pairwise([*suits, suits[0]]))
    in_order = one_of(steps)
    wild, ban = allowed(when(in_order)), banned(when(negation(in_order)))
    return (wild, ban) if wild and ban and len({suit.test for suit in suits}) == 4 else None


def cancels(trigger: Trigger, beneath: Kind) -> Statement | None:
    return _plainly(laid_on(trigger, beneath), answers=True) if beneath.tests else None


def cancelled_by(beneath: Kind, trigger: Trigger) -> Statement | None:
    return cancels(triggers.after(beneath, trigger), beneath)


def cancels_any(trigger: Trigger) -> Statement | None:
    return _plainly(trigger, answers=True)


def forbid(wording: str) -> Effect:
    return does(forbid=wording)


def questions() -> Effect:
    """As the shipped rule has them."""
    from referee.rules.loader import catalogue  # it reads every shipped ruleset

    data = catalogue()["no-questions"].as_data()
    return Effect({key: data[key] for key in ("forbid", "opening-after", "unless", "offence")})


def forbidden_speech(ban: Effect) -> Statement | None:
    return at_all_times((ban,))


def forbidden_words(wording: str) -> Statement | None:
    return forbidden_speech(forbid(wording))


def priced_speech(
    ban: Effect, trigger: Trigger | None, price: Amount, *, tokens: Sequence[Token]
) -> Statement | None:
    """ "Say sorry and it's a card" bans the word, but "say sorry before you draw" does not."""
    words = plain_words(tokens)
    has_a_bare_verb = {"say", "call", "shout", "yell", "announce"}.intersection(words[:2])
    is_an_order = has_a_bare_verb and words[0] != "if" and not {"and", "n"} & set(words)
    may_pay = ban.settings.get("forbid", "").endswith(("| you", "| u", "| its"))
    return None if is_an_order or may_pay else price_of_speech(price, ban, trigger)


def price_of_speech(price: Amount, ban: Effect, trigger: Trigger | None) -> Statement | None:
    priced = duties.costing((ban,), price)
    return statement(trigger or when(on="table"), priced) if priced else None


def _plainly(trigger: Trigger | None, **settings: bool) -> Statement | None:
    fits = trigger and trigger.tests and trigger.on == "play"
    return statement(trigger, (does(**settings),)) if fits else None

"""The meanings of the rules in statements.grammar that join one trigger to its effects."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.rules.sentences import comparisons, duties, phrases, tallies, triggers
from referee.rules.sentences.cards import Kind
from referee.rules.sentences.clauses import clauses_of
from referee.rules.sentences.effect_lists import more_effects
from referee.rules.sentences.effects import (
    DUTIES,
    LENGTH_OF_THE_RUN,
    Amount,
    Effect,
    Effects,
    are_duties,
    counts_as,
    does,
    done_by,
    draw_instead,
)
from referee.rules.sentences.piles import on_top_of
from referee.rules.sentences.readings import Reading
from referee.rules.sentences.triggers import Trigger, both, the_card, when
from referee.rules.sentences.words import Token, Word, plain_words

LONGEST_BARE_PHRASE = 2  # words
_SAID_WITH_ONE_CARD_LEFT = ("last card", "one card", "one card left", "uno")


@dataclass(frozen=True)
class Statement:
    trigger: Trigger
    effects: Effects
    proviso: str = ""  # the part of the trigger that "otherwise" denies, if not all of it


Statements = tuple[Statement, ...]


def statement(trigger: Trigger | None, effects: Effects) -> Statement | None:
    if not trigger or (trigger.card and trigger.card.is_another and not trigger.has_beneath):
        return None  # "another king" may be the second, and "other cards" those not yet named
    is_out = any("eliminate" in one.settings and not one.who for one in effects)
    if is_out and trigger.card and not trigger.has_a_subject:
        return None  # in "the queen is out", it is the card that is out
    fits = _is_timely(trigger, effects) and clauses_of(trigger, effects)
    return Statement(trigger, effects) if fits else None


def _is_timely(trigger: Trigger, effects: Effects) -> bool:
    """Some phrases tell whether "on your last card" is as it goes down, or before."""
    said = effects[0].settings.get("say", "")
    if trigger.is_a_stretch:
        is_a_duty = effects[0].settings.keys() & DUTIES
        return bool(is_a_duty) and not re.search(r"\b(mao|mau mau|win|won|out|bye|good\w*)\b", said)
    return not (trigger.tests == (triggers.GOING_OUT,) and said in _SAID_WITH_ONE_CARD_LEFT)


def glossed(trigger: Trigger, effects: Effects) -> Statement | None:
    """In "tens wash, all hands go left", the effects say what the verb means. A duty would not."""
    is_a_duty = effects[0].settings.keys() & {"called", *DUTIES}
    return None if is_a_duty or not trigger.tests else statement(trigger, effects)


def effects_first(
    effects: Effects, trigger: Trigger, *, tokens: Sequence[Token]
) -> Statement | None:
    return None if _opens_with_a_noun(effects, tokens) else statement(trigger, effects)


def _opens_with_a_noun(effects: Effects, tokens: Sequence[Token]) -> bool:
    """As "saying mao when …" and "pick ups can be …" do. They ask nothing of anybody."""
    is_a_noun = re.match(r"\w+ing\b|pick ?ups|draws", " ".join(plain_words(tokens)))
    return bool(is_a_noun and not effects[0].who and effects[0].settings.keys() & {"say", "draw"})


def for_these_only(kind: Kind, effects: Effects) -> Statement | None:
    """ "Only kings skip" says no more than "kings skip", but "only kings may …" is a ban."""
    allows = any(effect.settings.keys() & {"wild", "call-suit", "next-card"} for effect in effects)
    return None if allows else statement(the_card(kind), effects)


def card_does(kind: Kind, effect: Effect) -> Statement | None:
    return statement(the_card(kind), (effect,))


def wild_kind(kind: Kind) -> Statement | None:
    return statement(the_card(kind), (does(wild=True, call_suit="player"),)) if kind.tests else None


def effects_around(
    first: Effects, trigger: Trigger, rest: Effects, *, tokens: Sequence[Token]
) -> Statement | None:
    joined = None if _opens_with_a_noun(first, tokens) else more_effects(first, rest[0])
    return statement(trigger, (*joined, *rest[1:])) if joined else None


def just_before(effects: Effects, trigger: Trigger) -> Statement | None:
    if not are_duties(effects):
        return None
    return statement(trigger, tuple(map(duties.beforehand, effects)))


def required(trigger: Trigger, duty: Effect) -> Statement | None:
    """As in "to play a king, you must say please"."""
    return statement(trigger, (duty,))


def if_it_changes(kind: Kind, change: Trigger, effects: Effects) -> Statement | None:
    """Without the "if", "a jack changes the suit" lets its player call one."""
    return statement(both(the_card(kind), change), effects)


def at_all_times(effects: Effects) -> Statement | None:
    lasting = {"forbid", "forbid-all-but", "clock", "called"}
    is_lasting = all(effect.settings.keys() & lasting for effect in effects)
    return statement(when(on="table"), effects) if is_lasting else None


def on_every_card(effects: Effects) -> Statement | None:
    return statement(Trigger(), effects)


def on_each_card_meanwhile(effects: Effects) -> Statement | None:
    """ "They draw until they get a red" does not make each card bring a draw."""
    return None if any("draw" in one.settings for one in effects) else on_every_card(effects)


def just_the_phrase(trigger: Trigger, wording: str) -> Statement | None:
    return statement(trigger, (duties.say(wording),))


def greeted_by(trigger: Trigger, who: str, wording: str) -> Statement | None:
    return statement(trigger, (replace(duties.say(wording), who=who),))


def greeting(kind: Kind, wording: str) -> Statement | None:
    return just_the_phrase(the_card(kind), wording)


def perhaps_the_phrase(trigger: Trigger, words: str) -> Reading:
    doubt = f"I cannot tell if '{words}' is something to say."
    return Reading(just_the_phrase(trigger, words), phrases.DOUBTFUL, doubt)


def just_the_words(trigger: Trigger, words: str, who: str | None = None) -> Statement | None:
    """With no quotes and no "say" before them, only a few words are plainly a phrase."""
    is_short = len(words.split()) <= LONGEST_BARE_PHRASE and not re.match(
        "(you|u|any|every)", words
    )
    return statement(trigger, (replace(duties.say(words), who=who),)) if is_short else None


def with_so_many_cards(count: int, effects: Effects) -> Statement | None:
    return statement(tallies.holding(count), effects)


def on_the_next_card(
    word: Word, kind: Kind, effects: Effects, *, tokens: Sequence[Token]
) -> Reading | None:
    """ "After a ten, knock" may be for whoever plays on the ten.

    It surely is if it works with the card's own value, which on a ten would never vary, or
    with "your" card.
    """
    is_own = are_duties(effects) and all(one.who in (None, "player") for one in effects)
    later = statement(on_top_of(kind), effects) if is_own and kind.tests else None
    wanted = " ".join(str(value) for one in effects for value in one.settings.values())
    uses_the_value = (
        re.search(r"card\.(value|rank)(?!} of| ==)", wanted) and "beneath" not in wanted
    )
    if word.text != "on" and "{card." in wanted and any("your" in one.forms for one in tokens):
        return Reading(later, -1)
    if uses_the_value and re.fullmatch(r"card.rank == '\w+'", kind.test):
        return Reading(later, -1 if word.text != "on" else 0)
    return Reading(later) if word.text != "on" else None


def for_the_next_player(kind: Kind, effects: Effects) -> Statement | None:
    """As in "the player after a five is skipped"."""
    theirs = tuple(replace(effect, who="next") for effect in effects)
    is_theirs = all(not one.who and one.settings.keys() & {"draw", "miss-turn"} for one in effects)
    return statement(the_card(kind), theirs) if is_theirs else None


def for_a_neighbour(side: str, trigger: Trigger, effect: Effect) -> Statement | None:
    """As in "the player to the left of whoever plays a five draws one"."""
    theirs = done_by(side, effect)
    return statement(trigger, (theirs,)) if theirs and trigger.has_a_subject else None


def for_whoever_does(trigger: Trigger, effects: Effects) -> Statement | None:
    return statement(triggers.by_somebody(trigger), effects)


def for_the_victim(kind: Kind, effect: Effect) -> Statement | None:
    """As in "if a two is played on you, draw two"."""
    is_theirs = not effect.who and effect.settings.keys() & {"draw", "miss-turn", *DUTIES}
    return statement(the_card(kind), (replace(effect, who="next"),)) if is_theirs else None


def next_draws(kind: Kind, count: Amount) -> Statement | None:
    """ "Twos make you draw two" is said from the next player's side as often as not."""
    return statement(the_card(kind), (does(draw=count),))


def draws_for_each(count: Amount, kind: Kind) -> Statement | None:
    return statement(the_card(kind), (does(draw=count, stack=True),))


def draws_more(count: Amount) -> Statement | None:
    return statement(when(on="draw"), (draw_instead(count),))


def swapped_ranks(first: Kind, second: Kind) -> Statements | None:
    one = statement(the_card(first), (counts_as(second),))
    other = statement(the_card(second), (counts_as(first),))
    return (one, other) if one and other and first.tests != second.tests else None


def gives_a_card(kind: Kind, who: str) -> Statement | None:
    """A player may give one of their own cards, but a card has none."""
    return statement(the_card(kind), (replace(does(draw=1), who=who),))


def next_misses(kind: Kind) -> Statement | None:
    return statement(the_card(kind), (does(skip=1),))


def too_slow(seconds: int, price: Amount) -> Statement | None:
    priced = duties.costing((does(clock=seconds),), price)
    return at_all_times(priced) if priced else None


def the_dealers_duty(duty: Effect, deed: Trigger) -> Statement | None:
    return statement(triggers.by_the_dealer(deed), (duty,))


def to_win(effects: Effects) -> Statement | None:
    return statement(when(triggers.GOING_OUT), effects) if are_duties(effects) else None


def must_be_covered(kind: Kind) -> Statement | None:
    return card_does(kind, does(again=True))


def when_skipped(kind: Kind | None, duty: Effect) -> Statement | None:
    return statement(the_card(kind or Kind()), (replace(duty, who="skipped"),))


def skips_as_well(kind: Kind | None, duty: Effect) -> Statement | None:
    """The card may skip already, under another rule."""
    effects = does(skip=1), replace(duty, who="skipped")
    return statement(the_card(kind), effects) if kind else None


def forgotten(duty: Effect, trigger: Trigger, price: Amount) -> Statement | None:
    priced = duties.costing((duty,), price)
    return statement(trigger, priced) if priced else None


def customary_call(duty: Effect) -> Statement | None:
    """A phrase that says by itself when it is due."""
    is_customary = duty.settings.get("say") in _SAID_WITH_ONE_CARD_LEFT
    return statement(tallies.holding(1), (duty,)) if is_customary else None


def announce_the_last_card() -> Statement | None:
    return customary_call(duties.say("last card"))


def forgotten_call(duty: Effect, price: Amount) -> Statement | None:
    return customary_call(duty) and forgotten(duty, tallies.holding(1), price)


def renamed(kind: Kind, name: str) -> Reading | None:
    """The words give a name, but not when it must be said."""
    name = re.sub(r" (now|from now on|instead)\b", "", name)
    said = statement(the_card(kind), (duties.say(name),)) if kind.tests else None
    doubt = f"I cannot tell when '{name}' must be said, or how."
    return Reading((said,), doubt=doubt) if said else None


def renamed_in_full(kind: Kind, name: str) -> Reading | None:
    wordings = {"suit": f"{{card.rank}} of {name}", "rank": f"{name} of {{card.suit}}"}
    wording = wordings.get(" ".join(kind.facets))
    in_full, plainly = wording and renamed(kind, wording), renamed(kind, name)
    if not (in_full and plainly):
        return None
    return Reading(in_full.meaning, -1 if "suit" in kind.facets else 1, plainly.doubt)


def gesture_first(gesture: Word, *_rest: Word | None) -> Statement | None:
    """The referee cannot tell when such a rule applies, so it judges none of it."""
    is_sure = not any(token.is_mended for token in gesture.tokens)
    is_only_a_gesture = gesture.text not in ("eat", "show", "fold", "point", "cross", "raise")
    return at_all_times((duties.manner(),)) if is_sure and is_only_a_gesture else None


def name_each(trigger: Trigger) -> Statement | None:
    return statement(trigger, (duties.NAME_THE_CARD,)) if trigger.card else None


def count_each(trigger: Trigger) -> Statement | None:
    return statement(trigger, (duties.COUNT_ALOUD,))


def count_of_each(kind: Kind, *named: Kind) -> Statement | None:
    return count_each(the_card(kind)) if all(one.tests == kind.tests for one in named) else None


def total_each(kind: Kind, *named: Kind) -> Statement | None:
    is_alike = all(one.tests == kind.tests for one in named)
    return just_the_phrase(the_card(kind), phrases.CONSTANTS["running_total"]) if is_alike else None


def say_for_each(wording: str, trigger: Trigger) -> Statement | None:
    duty = duties.say_repeatedly(wording, LENGTH_OF_THE_RUN)
    return statement(trigger, (duty,)) if duty else None


def knock_for_each(trigger: Trigger) -> Statement | None:
    return statement(trigger, (duties.knock(LENGTH_OF_THE_RUN),))


def says_what_changed(aspect: Word) -> Statement | None:
    """As in "say the suit when it changes"."""
    aspects = comparisons.aspects(aspect)
    is_named = aspect.text in ("suit", "colour")
    if not is_named:
        return None
    return just_the_phrase(comparisons.different(aspects), f"{{{aspects[0]}}}")

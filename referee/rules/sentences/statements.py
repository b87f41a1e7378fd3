"""The meanings of the rules in statements.lark, up to the data of a whole rule."""

from dataclasses import dataclass, replace
from typing import Any

from referee.errors import RefereeError
from referee.rules.ruleset import make_rule
from referee.rules.sentences import cards, comparisons, effects, triggers
from referee.rules.sentences.cards import Kind
from referee.rules.sentences.clauses import clauses_of, name_of_a_value, remembering_last_cards
from referee.rules.sentences.conditions import negation
from referee.rules.sentences.effects import Effect, does
from referee.rules.sentences.triggers import Trigger, both, laid_on, on_top_of, the_card, when

Effects = tuple[Effect, ...]


@dataclass(frozen=True)
class Statement:
    trigger: Trigger
    effects: Effects
    proviso: str = ""  # the part of the trigger that "otherwise" denies, if not all of it


Statements = tuple[Statement, ...]

CONSTANTS = {
    "draw_until_playable": Statement(when(on="draw"), (does(turn_draw="until-play"),)),
}


def sentence(statements: Statements) -> dict[str, Any] | None:
    clauses = []
    for one in statements:
        if one.trigger.refers_back and not one.trigger.tests:
            return None
        clauses += clauses_of(one.trigger, one.effects) or []
    clauses += remembering_last_cards(clauses)
    # A rule is listed and compared by its first clause, so that should be one that is judged.
    first, *others = sorted(clauses, key=lambda clause: clause.get("on") == "called")
    data = first | ({"also": others} if others else {})
    try:
        make_rule(data)
    except RefereeError:
        return None
    return data


def statement(trigger: Trigger | None, effects: Effects) -> Statement | None:
    return Statement(trigger, effects) if trigger and clauses_of(trigger, effects) else None


def effects_first(effects: Effects, trigger: Trigger) -> Statement | None:
    return statement(trigger, effects)


def effects_around(first: Effects, trigger: Trigger, rest: Effects) -> Statement | None:
    return statement(trigger, (*first, *rest))


def if_it_changes(kind: Kind, change: Trigger, effects: Effects) -> Statement | None:
    """Without the "if", "a jack changes the suit" lets its player call one."""
    return statement(both(the_card(kind), change), effects)


def at_all_times(effects: Effects) -> Statement | None:
    lasting = {"forbid", "forbid-all-but", "clock"}
    is_lasting = all(effect.settings.keys() <= lasting for effect in effects)
    return statement(when(on="table"), effects) if is_lasting else None


def on_every_card(effects: Effects) -> Statement | None:
    return statement(Trigger(), effects)


def only_if(earlier: Statement, condition: Trigger) -> Statement | None:
    trigger = (
        replace(earlier.trigger, on="play") if earlier.trigger.on == "table" else earlier.trigger
    )
    narrower = statement(both(trigger, condition), earlier.effects)
    return narrower and replace(narrower, proviso=condition.test)


def unless(earlier: Statement, exception: Trigger) -> Statement | None:
    fits = exception.tests and exception.on == "play"
    return only_if(earlier, when(negation(exception.test))) if fits else None


def with_an_aside(earlier: Statement, aside: tuple[tuple[str, str], ...]) -> Statement | None:
    return statement(comparisons.qualified(earlier.trigger, aside), earlier.effects)


def aside_first(aside: tuple[tuple[str, str], ...], later: Statement) -> Statement | None:
    return with_an_aside(later, aside)


def and_vice_versa(earlier: Statement) -> Statement | None:
    return statement(triggers.both_ways(earlier.trigger), earlier.effects)


def just_the_phrase(trigger: Trigger, wording: str) -> Statement | None:
    return statement(trigger, (effects.say(wording),))


def with_so_many_cards(count: int, effects: Effects) -> Statement | None:
    return statement(triggers.holding(count), effects)


def cancels(kind: Kind, beneath: Kind) -> Statement | None:
    return _plainly(laid_on(the_card(kind), beneath), answers=True)


def alone(one: Statement) -> Statements:
    return (one,)


def several(earlier: Statements, later: Statements) -> Statements | None:
    *others, last = earlier
    first, *rest = later
    if _narrows(first.trigger, last.trigger):
        tests = tuple(test for test in last.trigger.tests if test != last.proviso)
        inherited = Statement(replace(last.trigger, tests=tests), first.effects)
        narrower = only_if(inherited, first.trigger)
        return (*earlier, narrower, *rest) if narrower else None
    if first.trigger.test.startswith(f"streak({last.trigger.test})") and _both_speak(last, first):
        # In "on a 7 say one thing, on a second 7 say another", the second says only the other.
        last = unless(last, first.trigger) or last
    return *others, last, *later


def _narrows(later: Trigger, earlier: Trigger) -> bool:
    """In "kings skip, and if it is red say hello", the second rule is about kings too."""
    is_a_rank = earlier.card and "rank" in earlier.card.facets and not earlier.refers_back
    return (
        later.refers_back and bool(is_a_rank) and not (later.card and "rank" in later.card.facets)
    )


def _both_speak(first: Statement, second: Statement) -> bool:
    return "say" in first.effects[-1].settings and "say" in second.effects[0].settings


def run_together(earlier: Statements, later: Statements) -> Statements | None:
    """With no comma, the end of a phrase could pass for a rule."""
    ends_in_a_phrase = "say" in earlier[-1].effects[-1].settings
    is_clear = _both_speak(earlier[-1], later[0]) or not ends_in_a_phrase
    return several(earlier, later) if is_clear else None


def and_another_phrase(earlier: Statements, wording: str, trigger: Trigger) -> Statements | None:
    """As in "say hello on a king and goodbye on a queen"."""
    last = earlier[-1].effects[-1]
    same_duty = statement(trigger, (replace(last, settings={"say": wording}),))
    return (*earlier, same_duty) if same_duty and "say" in last.settings else None


def for_the_chosen_rank(earlier: Statements, effects: Effects) -> Statements | None:
    has_chosen = earlier[-1].effects[-1].settings.get("choose") == "rank"
    later = statement(the_card(cards.CONSTANTS["chosen_rank"]), effects)
    return (*earlier, later) if later and has_chosen else None


def otherwise(usual: Statement, effects: Effects) -> Statements | None:
    if not (denied := usual.proviso or usual.trigger.test):
        return None
    kept = [test for test in usual.trigger.tests if usual.proviso and test not in denied]
    other = statement(replace(usual.trigger, tests=(*kept, negation(denied))), effects)
    return (usual, other) if other else None


def otherwise_say(usual: Statement, wording: str) -> Statements | None:
    last = usual.effects[-1]
    is_a_phrase = "say" in last.settings
    return otherwise(usual, (replace(last, settings={"say": wording}),)) if is_a_phrase else None


def interchangeable(first: Kind, second: Kind) -> Statements | None:
    one_way = laid_on(the_card(first), second)
    both_ways = allowed(one_way and triggers.both_ways(one_way))
    return (both_ways,) if both_ways else None


def mode(start: Trigger, body: Statement, end: Trigger | None = None) -> Statements | None:
    """The body holds from the card after `start`. With no `end`, it holds for the round."""
    if {start.on, end.on if end else "play"} != {"play"} or not start.tests:
        return None
    name = name_of_a_value("mode", start.test)
    is_on = f"memory('{name}')"
    if end and end.test in ("", start.test):  # "until the next one"
        switches = [Statement(start, (does(remember={name: negation(is_on)}),))]
        end = start
    else:
        settings = ((start, 1), (end, 0))
        switches = [Statement(one, (does(remember={name: on}),)) for one, on in settings if one]
    # "Everyone must say it" means each player in their turn.
    own = tuple(replace(e, who=None) if e.who == "everyone" else e for e in body.effects)
    lasting = when(is_on, *([negation(end.test)] if end and body.trigger.on == "play" else []))
    during = only_if(replace(body, effects=own), lasting)
    return (during, *switches) if during else None


def mode_last(body: Statement, start: Trigger, end: Trigger | None = None) -> Statements | None:
    return mode(start, body, end)


def name_each(trigger: Trigger) -> Statement | None:
    return statement(trigger, (effects.NAME_THE_CARD,)) if trigger.card else None


def count_each(trigger: Trigger) -> Statement | None:
    return statement(trigger, (effects.COUNT_ALOUD,))


def knock_for_each(trigger: Trigger) -> Statement | None:
    return statement(trigger, (effects.knock(effects.LENGTH_OF_THE_RUN),))


def say_of_each(wording: str, trigger: Trigger) -> Statement | None:
    return statement(trigger, (effects.say(wording),))


def banned(trigger: Trigger | None) -> Statement | None:
    return _plainly(trigger, refuse=True)


def not_on(kind: Kind, beneath: Kind) -> Statement | None:
    return banned(laid_on(the_card(kind), beneath))


def not_so(kind: Kind, relation: Trigger) -> Statement | None:
    return banned(both(the_card(kind), relation))


def not_under(beneath: Kind, trigger: Trigger) -> Statement | None:
    return banned(both(trigger, on_top_of(beneath)))


def only_on(kind: Kind, beneath: Kind) -> Statement | None:
    other = cards.negated(beneath)
    return not_on(kind, other) if other else None


def only_under(beneath: Kind, allowed: Trigger) -> Statement | None:
    return not_under(beneath, when(negation(allowed.test))) if allowed.tests else None


def only_these_on(allowed: Trigger, beneath: Kind) -> Statement | None:
    return only_under(beneath, allowed)


def treated_as(kind: Kind, effect: Effect) -> Statement | None:
    return statement(the_card(kind), (effect,))


def no_win_on(card: Trigger | Kind) -> Statement | None:
    return _plainly(when(*card.tests), no_win=True)


def win_only_on(card: Trigger | Kind) -> Statement | None:
    return no_win_on(when(negation(card.test))) if card.tests else None


def allowed(trigger: Trigger | None) -> Statement | None:
    """It must say on what: "you can play kings" allows nothing new."""
    is_new = trigger and (trigger.has_beneath or "beneath" in trigger.test)
    return _plainly(trigger, wild=True) if is_new else None


def allowed_on(kind: Kind, beneath: Kind) -> Statement | None:
    return allowed(laid_on(the_card(kind), beneath))


def may_jump_in(trigger: Trigger) -> Statement | None:
    return _plainly(trigger, jump_in=True)


def may_lay_together(trigger: Trigger) -> Statement | None:
    return _plainly(trigger, together=True)


def forbidden_word(wording: str) -> Statement | None:
    ban = effects.forbid(wording)
    return at_all_times((ban,)) if ban else None


def _plainly(trigger: Trigger | None, **settings: bool) -> Statement | None:
    fits = trigger and trigger.tests and trigger.on == "play"
    return statement(trigger, (does(**settings),)) if fits else None

"""Takes a sentence's one meaning, or its several, or says which words stood in the way."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from referee.domain.words import to_words
from referee.rules.ruleset import Ruleset, make_rule
from referee.rules.samples import spread
from referee.rules.schema import Customs, Rule
from referee.rules.sentences import Understanding, fragments, grammar
from referee.rules.sentences.chart import Budget, Chart, OutOfStepsError
from referee.rules.sentences.descriptions import ends_in_a_subject
from referee.rules.sentences.phrases import DOUBTFUL
from referee.rules.sentences.possible import can_hold
from referee.rules.sentences.readings import Reading

MOST_STEPS = 250_000  # to read the whole sentence
MOST_RULES = 3  # readings that the author is asked about
MOST_COMPARED, MOST_REWORDED = 4, 2  # readings, and conditions in each, that are tried on samples
NEAR = 2  # how much dearer than a doubted reading another may be, and still be offered
_TWO_WAYS = "That can be read in more than one way."
_LEAVES_OUT = "I cannot see into a hand, under a card, or who gave a penalty. Check this reading."
_DEAL_AND_RULE = "That sets the deal and makes a rule. Give each in a sentence of its own."


def understand(sentence: str) -> Understanding:
    chart = Chart(sentence, Budget(MOST_STEPS))
    found = _by_the_grammar(sentence, chart)
    is_judged = not found.doubt and any(rule.on != "called" for rule in found.rules)
    if is_judged and any(chart.lattice.begins("_UNSEEN", at) for at in range(len(chart.tokens))):
        return replace(found, doubt=_LEAVES_OUT)
    return found


def _by_the_grammar(sentence: str, chart: Chart) -> Understanding:
    try:
        if deals := chart.readings("deal"):
            return _checked(deals[0].meaning)
        readings = _readings(chart)
        is_a_price = readings and "cards" in readings[0].meaning  # "no swearing, two cards each"
        if not is_a_price and chart.readings("deal_and_rule"):
            return Understanding(problem=_DEAL_AND_RULE)
    except OutOfStepsError:
        return fragments.too_tangled(chart)
    strict = _chosen(sentence, readings) if readings else None
    if not readings or readings[0].doubt:
        with suppress(OutOfStepsError):
            readings = _readings(Chart(sentence, chart.budget, is_lenient=True))
            if readings and not (strict and readings[0].doubt):
                return _chosen(sentence, readings)
    return strict or fragments.half_understood(sentence, chart)


def _readings(chart: Chart) -> list[Reading]:
    return [one for one in chart.readings("sentence") if _may_apply(one.meaning)]


def _may_apply(rule: dict[str, Any]) -> bool:
    return all(can_hold(clause.get("when", "")) for clause in (rule, *rule.get("also", ())))


def _chosen(sentence: str, readings: Sequence[Reading]) -> Understanding:
    """The cheapest reading, with any that its author must be asked about."""
    best = readings[0]
    tied = [one for one in readings if one.cost == best.cost]
    # A reading whose phrase is plain is never ruled out by its cost alone.
    tied += [one for one in readings if not one.doubt and _takes_more_as_said(one, best)]
    tied += [one for one in readings if not one.doubt and _bans_more(one, best)]
    tied += [one for one in readings if not one.doubt and _ends_in_a_condition(best, one)]
    doubt = next((one.doubt for one in tied if one.doubt), "")
    near = [one for one in readings if _is_rival(one, best, sentence)]
    rules = _distinct(sentence, [*tied, *near] if doubt else tied)
    return Understanding(tuple(rules[:MOST_RULES]), doubt or _TWO_WAYS * (len(rules) > 1))


def _is_rival(reading: Reading, best: Reading, sentence: str) -> bool:
    """Whether it is for the same cards, and is as likely or takes the phrase word for word."""
    phrase = reading.meaning.get("say") or reading.meaning.get("forbid", "")
    is_literal = bool(phrase) and phrase in " ".join(to_words(sentence))
    most = best.cost + (2 * DOUBTFUL if is_literal else NEAR)
    return _is_for_the_same_cards(reading, best) and reading.cost <= most


def _takes_more_as_said(reading: Reading, best: Reading) -> bool:
    """Whether its phrase has words that the best reading cut off, or took for a description."""
    phrase, other = (one.meaning.get("say", "") for one in (reading, best))
    is_literal = phrase and other and not re.search("[{|]", phrase)
    is_longer = phrase.startswith(f"{other} ") and set(phrase.split()) != set(other.split())
    is_longer = is_longer and not ends_in_a_subject(phrase)
    return (
        bool(is_literal) and _is_for_the_same_cards(reading, best) and (is_longer or "{" in other)
    )


def _ends_in_a_condition(best: Reading, reading: Reading) -> bool:
    """Whether this reading takes the end of the best one's phrase for when the rule applies."""
    phrase, shorter = (
        one.meaning.get("say") or one.meaning.get("forbid", "") for one in (best, reading)
    )
    rest = phrase.removeprefix(f"{shorter} ").split()
    is_cut_short = phrase.startswith(f"{shorter} ") and rest[0] in grammar.terminal("_WHEN").first
    return is_cut_short and best.meaning.get("when") != reading.meaning.get("when")


def _bans_more(reading: Reading, best: Reading) -> bool:
    """Whether it bans a word that the best reading passed over, as in "no saying um, er"."""
    words, fewer = (one.meaning.get("forbid", "").split(" | ") for one in (reading, best))
    more = set(words) - set(fewer)
    is_otherwise_alike = reading.meaning | {"forbid": ""} == best.meaning | {"forbid": ""}
    are_passable = more <= grammar.terminal("_FILLER").first | grammar.terminal("_CHAT").first
    return is_otherwise_alike and set(fewer) < set(words) and are_passable


def _is_for_the_same_cards(reading: Reading, best: Reading) -> bool:
    is_no_longer = len(reading.meaning.get("also", ())) <= len(best.meaning.get("also", ()))
    return is_no_longer and all(
        reading.meaning.get(k) == best.meaning.get(k) for k in ("on", "when")
    )


def _checked(deal: dict[str, int | str]) -> Understanding:
    for name, value in deal.items():
        limits = Customs.model_json_schema()["properties"][name]
        if isinstance(value, int) and not limits["minimum"] <= value <= limits["maximum"]:
            things = "cards in a hand" if name == "hand" else name
            problem = f"There may be from {limits['minimum']} to {limits['maximum']} {things}."
            return Understanding(problem=problem)
    return Understanding(deal=deal)


def _distinct(sentence: str, readings: Sequence[Reading]) -> list[Rule]:
    """One rule for each behaviour, since two readings may word the same condition differently."""
    meanings = list({repr(one.meaning): one.meaning for one in readings}.values())
    rules: list[Rule] = []
    for number, meaning in enumerate(meanings[: MOST_COMPARED + 1]):
        rule = make_rule({"about": sentence, **meaning})
        if number == MOST_COMPARED or not any(_rule_alike(rule, earlier) for earlier in rules):
            rules.append(rule)
    return rules


def _rule_alike(first: Rule, second: Rule) -> bool:
    ours, theirs = (Ruleset(rules={"": rule}) for rule in (first, second))
    if len(ours.clauses) != len(theirs.clauses):
        return False
    pairs = list(zip(ours.clauses, theirs.clauses, strict=True))
    if any(
        a.does.model_dump(exclude={"when", "also"}) != b.does.model_dump(exclude={"when", "also"})
        for a, b in pairs
    ):
        return False
    reworded = [(a, b) for a, b in pairs if a.does.when != b.does.when]
    if len(reworded) > MOST_REWORDED or (reworded and ours.memories):
        return False
    return all(a.holds(case) == b.holds(case) for a, b in reworded for case in spread())

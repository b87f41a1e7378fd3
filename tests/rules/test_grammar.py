"""The sentence grammar as a whole: that it is complete, and that its work is bounded."""

import inspect
import random
import sys
from functools import cache
from itertools import product
from types import NoneType, UnionType
from typing import get_args, get_origin

import pytest

from benchmarks.sentences import grammatical_words, joined_sentences, random_words, usual_sentences
from referee.rules.sentences import grammar, read_sentence
from referee.rules.sentences.meanings import builder_for, wants_tokens
from referee.rules.sentences.patterns import Choice, Repeat, Series, Terminal
from referee.rules.sentences.readings import Reading
from referee.rules.sentences.words import Word, split

MOST_CALLS = 1_500_000  # of functions, for one sentence: about half a second's worth
RULES = [pattern for pattern in grammar.patterns().values() if isinstance(pattern, Choice)]


def classes_in(annotation):
    """A `Reading` stands for a meaning of any class, so it tells nothing."""
    is_a_union = get_origin(annotation) is UnionType
    members = get_args(annotation) if is_a_union else [annotation]
    return {get_origin(one) or one for one in members} - {Reading}


@cache
def classes_made_by(builder):
    build = builder_for(builder)
    if "return" not in build.__annotations__:
        return frozenset([type(build())])
    return frozenset(classes_in(build.__annotations__["return"]) - {NoneType})


@cache
def parts_from(pattern):
    """Each series of meanings that it may hand to a builder, as the classes that each may have."""
    if isinstance(pattern, Terminal):
        return {(frozenset([Word]),) * pattern.is_kept}
    if isinstance(pattern, Series):
        return {sum(parts, ()) for parts in product(*map(parts_from, pattern.items))}
    if isinstance(pattern, Repeat):
        once = parts_from(pattern.item)
        absent = {(frozenset([NoneType]),) * pattern.holds_its_place}
        twice = {2 * parts for parts in once if pattern.may_repeat}
        return once | twice | (absent if pattern.may_be_empty else set())
    if not pattern.forms[0].builder:
        return set().union(*(parts_from(form.pattern) for form in pattern.forms))
    return {(classes_of(pattern),)}


@cache
def classes_of(rule):
    """Those that its builders make, and those of a rule that it only passes up."""
    built = (classes_made_by(form.builder) for form in rule.forms if not form.passes_one_up)
    firsts = (
        form.pattern.items[0]
        for form in rule.forms
        if form.passes_one_up and len(form.pattern.items) == 1
    )
    return frozenset().union(*built, *(classes_of(one) for one in firsts if one in RULES))


def is_passed_up(form, parts):
    return not form.builder or (form.passes_one_up and len(parts) == 1)


def calls_to_read(sentence):
    calls = 0

    def count(_frame, event, _argument):
        nonlocal calls
        calls += event == "call"

    sys.setprofile(count)
    try:
        read = read_sentence(sentence)
    finally:
        sys.setprofile(None)
    return calls, read


def test_every_line_of_the_grammar_has_a_builder_that_takes_its_parts():
    lines = [(form, {()}) for rule in RULES for form in rule.forms]
    lines += [(form, parts_from(rule)) for rule in RULES for form in rule.extensions]
    misfits = set()
    for form, openings in lines:
        for opening, rest in product(openings, parts_from(form.pattern)):
            if not is_passed_up(form, parts := opening + rest):
                misfits |= misfits_of(form.builder, [parts[n] for n in form.order] or parts)
    assert misfits == set()


def misfits_of(builder, parts):
    signature = inspect.signature(builder_for(builder))
    given = signature.bind(*parts, **{"tokens": ()} if wants_tokens(builder) else {})
    return {
        (builder, name, one.__name__)
        for name, classes in given.arguments.items()
        for one in (classes if isinstance(classes, frozenset) else frozenset().union(*classes))
        if not issubclass(one, tuple(classes_in(signature.parameters[name].annotation)))
    }


def test_every_word_of_the_grammar_can_be_typed():
    words = (word for word in grammar.vocabulary() if word.isalpha())
    lost = {word for word in words if word not in split(word)[0].forms}
    assert lost == set()


def test_any_words_get_a_reading_or_a_reason():
    rng = random.Random(0)
    for _ in range(120):
        read = read_sentence(grammatical_words(rng)[:120])
        assert bool(read.rules or read.deal) != bool(read.problem)


@pytest.mark.parametrize(
    "sentence",
    [
        "♥♠" * 50 + " skip",
        "2 " * 140 + "on tuesdays",
        "ok " * 95 + "skip",
        "say hi " * 42,
        random_words(random.Random(0)),
        joined_sentences(random.Random(0), usual_sentences()),
    ],
    ids=["suits", "numbers", "fillers", "phrases", "random", "joined"],
)
def test_the_work_on_a_sentence_is_bounded(sentence):
    read_sentence("three hearts say hi")  # loads the grammar and the sample situations
    calls, read = calls_to_read(sentence)
    assert calls < MOST_CALLS
    assert read.rules or read.problem


def test_a_sentence_that_is_too_tangled_is_told_so_and_keeps_what_was_clear():
    read = read_sentence("kings skip, " + "♥♠" * 100 + " reverse")
    assert "too tangled" in read.problem
    assert read.part[0] == {"on": "play", "when": "card.rank == 'king'", "skip": 1}


def test_a_long_plain_sentence_is_within_the_bound():
    ranks = "aces twos threes fours fives sixes sevens eights nines tens jacks queens kings".split()
    read = read_sentence(", ".join(f"{rank} say good day" for rank in ranks))
    assert not read.doubt and len(read.rules[0].also) == 12

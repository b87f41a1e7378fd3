"""The sentence grammar as a whole: that it is complete, and that its work is bounded."""

import inspect
import random
import sys

import pytest

from benchmarks.sentences import grammatical_words, joined_sentences, random_words, usual_sentences
from referee.rules.sentences import grammar, read_sentence
from referee.rules.sentences.meanings import builder_for, wants_tokens
from referee.rules.sentences.patterns import Choice, Repeat, Series, Terminal
from referee.rules.sentences.words import split

MOST_CALLS = 1_500_000  # of functions, for one sentence: about half a second's worth
RULES = [pattern for pattern in grammar.patterns().values() if isinstance(pattern, Choice)]


def part_counts(pattern):
    """How many meanings the pattern may hand to a builder."""
    if isinstance(pattern, Terminal):
        return {int(pattern.is_kept)}
    if isinstance(pattern, Series):
        counts = {0}
        for item in pattern.items:
            counts = {before + more for before in counts for more in part_counts(item)}
        return counts
    if isinstance(pattern, Repeat):
        counts = part_counts(pattern.item)
        absent = {int(pattern.holds_its_place)} if pattern.may_be_empty else set()
        return counts | absent | {2 * count for count in counts if pattern.may_repeat}
    return set().union(*({1} if one.builder else part_counts(one.pattern) for one in pattern.forms))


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
    for rule in RULES:
        for form in (one for one in (*rule.forms, *rule.extensions) if one.builder):
            for count in part_counts(form.pattern):
                count += form in rule.extensions
                assert all(part < count for part in form.order), form.builder
                count = len(form.order) or count
                if not (form.passes_one_up and count == 1):
                    tokens = {"tokens": ()} if wants_tokens(form.builder) else {}
                    inspect.signature(builder_for(form.builder)).bind(*[None] * count, **tokens)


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

"""Rules typed as sentences: what they mean, and how they are refused."""

import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.errors import RefereeError
from referee.rules.ruleset import make_rule
from referee.rules.sentences import NotUnderstoodError, grammar, parse_sentence, read_sentence
from referee.rules.sentences.readings import COST_OF, builder_for
from referee.rules.sentences.words import split

MEANINGS = tomllib.loads(Path(__file__).with_name("sentences.toml").read_text(encoding="utf-8"))
TRIGGERS = {
    "a red seven": "card.colour == 'red' and card.rank == 'seven'",
    "a picture card on a 4": "card.court and beneath.rank == 'four'",
    "the same number": "card.rank == beneath.rank",
    "two higher than the last card": "card.value == beneath.value + 2",
    "three clubs in a row": "streak(card.suit == 'clubs') >= 3",
    "anything but a king": "not (card.rank == 'king')",
}
EFFECTS = {
    "say long live the king": {"say": "long live the king"},
    "knock twice": {"knock": 2},
    "flip the direction": {"reverse": True},
    "you go again": {"again": True},
    "slap the pile": {"slap": 1},
}


def refusal(sentence):
    with pytest.raises(NotUnderstoodError) as raised:
        parse_sentence(sentence)
    return str(raised.value)


@pytest.mark.parametrize("sentence", MEANINGS)
def test_a_sentence_becomes_its_rule(sentence):
    rule = parse_sentence(sentence)
    assert rule == make_rule({"about": sentence, **MEANINGS[sentence]})


@settings(max_examples=60)
@given(
    st.sampled_from(["if you play {}, {}", "{}: {}", "On {} {}.", "{1} whenever you play {0}"]),
    st.sampled_from(list(TRIGGERS)),
    st.lists(st.sampled_from(list(EFFECTS)), min_size=1, max_size=3, unique=True),
    st.sampled_from([", ", " and ", ", then "]),
)
def test_any_trigger_goes_with_any_effects(shape, trigger, effects, joint):
    sentence = shape.format(trigger, joint.join(effects))
    settings = {name: value for effect in effects for name, value in EFFECTS[effect].items()}
    expected = {"about": sentence, "when": TRIGGERS[trigger], **settings}
    assert parse_sentence(sentence).as_data() == expected


@pytest.mark.parametrize(
    ("sentence", "problem", "offer"),
    [
        ("eights skip on tuesdays", "'on tuesdays'", "eights skip"),
        ("eigths revrse", "'eigths revrse'", "eights reverse"),
        ("eights do not skip", "'do not'", "eights skip"),
        ("king -> all hail", "'all hail'", 'king, say "all hail"'),
        ("on a five say thank you, sir", "'sir'", 'on a five say "thank you, sir"'),
        ("on an ace, say ace loudly", "'loudly'", "on an ace, say ace"),
        ("on a 6 say hi unless it rains", "'unless it rains'", "on a 6 say hi"),
        ("on a 6 say hello backwards", "'backwards'", "on a 6 say hello"),
        ("kings", "half a rule", "kings, say hello"),
        ("go again", "half a rule", "on a nine, go again"),
    ],
)
def test_a_refusal_names_the_words_and_offers_sentences_that_work(sentence, problem, offer):
    message = refusal(sentence)
    offers = re.findall("‘(.*?)’", message)
    assert problem in message and offer in offers
    assert all(parse_sentence(one).on != "called" for one in offers)


@pytest.mark.parametrize("sentence", ["on a queen say hello go again", "three hearts say hi"])
def test_two_readings_are_both_shown(sentence):
    assert len(read_sentence(sentence).rules) == 2


@pytest.mark.parametrize(
    ("sentence", "limit"), [("kings skip " * 30, "300 characters"), ("2 " * 21, "20 numbers")]
)
def test_a_sentence_past_a_limit_is_refused(sentence, limit):
    with pytest.raises(RefereeError, match=limit):
        parse_sentence(sentence)


def test_every_rule_of_the_grammar_has_a_meaning_and_every_word_can_be_typed():
    for rule in grammar.compiled()[1]:
        passes_its_child_up = rule.options.expand1 and not rule.alias
        if not (passes_its_child_up or rule.origin.name.startswith("_")):
            assert callable(builder_for(str(rule.alias or rule.origin.name)))
    assert all(map(builder_for, COST_OF))
    known = grammar.vocabulary()
    lost = {word for word in known if [one.text for one in split(word, known)] != [word]}
    assert lost == {"a"}  # which `split` puts in only where it matters

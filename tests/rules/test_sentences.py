"""Rules typed as sentences: what they mean, when they are in doubt, and how they are refused."""

import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.errors import RefereeError
from referee.rules.ruleset import Ruleset, make_rule
from referee.rules.samples import with_memory
from referee.rules.sentences import (
    NotUnderstoodError,
    may_be_a_description,
    parse_sentence,
    read_sentence,
)
from referee.rules.sentences.fragments import EXAMPLE
from referee.rules.sentences.possible import can_hold
from referee.script import parse_script
from tests.support.helpers import ROOT
from tests.support.reference_rules import REFERENCE_RULES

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
NINE = "card.rank == 'nine'"
# Settings that do not change what a player must do, or that a reference leaves at their default
UNCOMPARED = {"on", "when", "who", "also", "about", "reason", "window", "remember", "cards"}


def conduct(rule):
    """What the rule asks in each of many situations, however it is written."""
    ruleset, asked = Ruleset(rules={"rule": rule}), []
    clauses = [(clause, clause.does.as_data()) for clause in ruleset.clauses]
    for case in with_memory(ruleset)[::2]:
        if len(case.pile) > 3 and not any(card.joker for card in case.pile):
            cases = {"speech": replace(case, in_force=case.card)} if rule.on == "speech" else {}
            asked.append(
                {
                    demand_of(one, key, data[key], case)
                    for one, data in clauses
                    if one.holds(cases.get(one.does.on, case))
                    for key in data.keys() - UNCOMPARED
                }
            )
    return asked


def demand_of(clause, key, value, case):
    is_a_wording = key in ("say", "forbid", "forbid-all-but")
    who = "player" if key == "choose" else clause.does.who
    value = clause.forms(value, case)[:1] if is_a_wording else value
    return clause.does.on, who, clause.does.cards, key, value


def data_of(read):
    return [{k: v for k, v in rule.as_data().items() if k != "about"} for rule in read.rules]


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


def test_no_reference_rule_is_misread_and_nine_in_ten_are_understood():
    reads = {sentence: read_sentence(sentence) for sentence in REFERENCE_RULES}
    sure = {text: read.rules[0] for text, read in reads.items() if read.rules and not read.doubt}
    misread = [
        text for text, rule in sure.items() if conduct(rule) != conduct(REFERENCE_RULES[text])
    ]
    assert misread == []
    assert len(sure) >= 0.9 * len(reads)


@pytest.mark.parametrize(
    "phrase",
    [
        "the king is gone", "thats the badger", "last card", "card deleted", "i have orange juice",
        "your majesty", "what a shame", "its a trap", "one card left", "nice suit", "high five",
        "rock and roll", "me too", "im fine", "knock knock", "draw two", "thank you very much",
        "the ace of spades", "sorry dealer", "slip", "lucky number seven", "off with their heads",
        "trick or treat", "double or nothing", "who goes there", "who do we appreciate",
    ],
)  # fmt: skip
def test_a_plain_phrase_is_taken_as_it_is_typed(phrase):
    assert parse_sentence(f"on a nine say {phrase}").say == phrase
    assert not may_be_a_description(phrase)


@pytest.mark.parametrize(
    "words",
    [
        "the total so far", "new suit", "the total of all the spades played so far", "your age",
        "the magic word", "whose turn it is", "it", "a rude word", "the suit you want", "the time",
        "the same as the last player", "what the next card is", "daves name", "number", "its twin",
        "what its changed to", "both suits", "the usual", "that many hos", "todays date",
        "hello once for each player", "the highest card in your hand", "the first thing you see",
        "half of it", "it on each one",
    ],
)  # fmt: skip
def test_a_description_is_never_silently_made_the_phrase(words):
    read = read_sentence(f"on a spade say {words}")
    assert may_be_a_description(words)
    assert read.doubt or all(rule.say != words for rule in read.rules)
    assert parse_sentence(f'on a spade say "{words}"').say == words


@pytest.mark.parametrize(
    "words",
    [
        "hello backwards", "ace loudly", "sorry like you mean it", "hello go again", "hi and wait",
        "plan a", "happy because i am",
        "hello lol", "thank you, sir", "cheers, mate", "hi or lose a turn", "hi unless it rains",
        "hi or knock", "quack louder each time", "cheers or drink", "shine bright like a diamond",
    ],
)  # fmt: skip
def test_a_phrase_with_no_clear_end_is_not_adopted(words):
    with pytest.raises(NotUnderstoodError):
        parse_sentence(f"on a nine say {words}")


@pytest.mark.parametrize(
    ("sentence", "key", "readings"),
    [
        ("when the suit changes say new suit", "say", ["{card.suit}", "new suit"]),
        ("spades are called shovels now", "say", ["{card.rank} of shovels", "shovels"]),
        ("on a queen say hello go again", "say", ["hello", "hello go again"]),
        ("after a nine, knock", "when", [NINE, "beneath.rank == 'nine'"]),
        ("knock on your last card", "when", ["hand == 1", "hand == 0"]),
        ("play a queen and pick up 2", "draw", [2, None]),
        ("on a nine give the next player a card", "gift", [1, None]),
        ("on a nine say heads or tails", "say", ["heads | tails", "heads or tails"]),
        ("no saying um, er", "forbid", ["um", "um | er"]),
        ("an ace can be played any time", "wild", [True, None]),
        ("kings skap", "skip", [1, None]),
        ("2s go on anything but a king", "wild", [True, True]),
    ],
)
def test_two_natural_readings_are_both_given(sentence, key, readings):
    read = read_sentence(sentence)
    assert read.doubt
    assert sorted(repr(data.get(key)) for data in data_of(read)) == sorted(map(repr, readings))


@pytest.mark.parametrize(
    "sentence",
    [
        "eights skip on tuesdays", "eights skip, except for dave", "eights do not skip",
        "fridays: eights skip", "eights skip, thats optional", "nights skip",
        "eights sometimes skip", "on a 3 whisper hello", "kings knock, that number is wild",
        "on a king sway gently", "on a 5 the next player picks the suit", "black jacks are 7",
        "2s draw 2 unless they have a king", "if you have a king say hi",
        "if you cant play, draw a card",
        "kings knock and thank you", "on a queen point at someone and they draw 2",
        "if you play another king say hi", "on a 6 everyone slaps, last one picks up",
        "nobody can play a face card as their first card", "say seven plus the last card on a 9",
        "2s draw 2, jokers draw 5, and they stack", "eights are sticky and skip",
        "when play reverses everyone knocks", "for every 7 add another very",
        "once the queen of spades is out, everyone has to knock on every card",
        "you can answer a 2 with a 2 and the next person gets 4", "say mao too early and take 3",
        "4s skip, unless they put down a 4 too", "someone plays an 8, you miss a go",
        "on a 7 you say hello and they say thank you", "you can play three of a kind in one go",
        "the third king reverses", "three cards that go up by a prime say hi",
        "first red after a king say hi", "calling mao early costs you 5",
        "on a 5 draw a card then play again", "2s draw 2 and you can add a joker",
        "2s draw 2, another 2 makes it 7", "play straight after getting a penalty and say hi",
        "aces are wild but cant be played on a pick up", "on a 9 everyone goes outside",
        "a 9 makes the person two seats away draw", "pick ups can be passed on with the same card",
        "a heart in a run of three spades, knock", "you cant finish on a power card",
        "if you have a 7 in your hand say lucky", "jacks might reverse", "7s double the pickup",
        "your second king of the round, say hi", "same suit as your last card, say hi",
        "anyone else has to knock on a queen", "on a 5 they draw until they get a red",
        "kings explode, say boom", "you must play two cards after a king", "hearts beat spades",
        "knock when you draw or get a penalty", "2, 4, 6 etc say even",
    ],
)  # fmt: skip
def test_words_that_could_change_the_rule_are_never_passed_over(sentence):
    with pytest.raises(NotUnderstoodError):
        parse_sentence(sentence)


@pytest.mark.parametrize("deed", ["swearing", "saying mao", "talking", "a king", "questions"])
@pytest.mark.parametrize("verdict", ["fine", "ok", "allowed", "not banned", "totally fine"])
def test_a_permission_is_never_read_as_a_ban_or_a_penalty(deed, verdict):
    assert not read_sentence(f"{deed} is {verdict}").rules


@pytest.mark.parametrize("deed", ["knock on a 5", "say hi on a 5", "play a king on a queen"])
@pytest.mark.parametrize("opening", ["you dont have to", "no need to", "you never need to"])
def test_what_need_not_be_done_is_neither_asked_for_nor_banned(opening, deed):
    assert not read_sentence(f"{opening} {deed}").rules


@pytest.mark.parametrize(
    ("sentence", "moves", "penalised"),
    [
        ("nobody can open the round with an ace", ["Ann plays AS"], ["Ann"]),
        ("nobody can open the round with an ace", ["Ann plays 2S", "Ben plays AS"], []),
        ("if you draw when you have 3 cards, knock", ["Ann draws"], ["Ann"]),
        ("if you draw when you have 4 cards, knock", ["Ann draws"], []),
        ("draw and end up with 4 cards, knock", ["Ann draws"], ["Ann"]),
    ],
)
def test_a_count_is_taken_at_the_moment_that_the_words_mean(sentence, moves, penalised):
    lines = [f"{10 * number} {move}" for number, move in enumerate(moves, 1)]
    heading = ["rules: core", "players: Ann, Ben, Cy", "hand: 3", "0 flip 5S"]
    script = parse_script("\n".join([*heading, *lines, "60 end"]))
    game = replace(script, ruleset=script.ruleset.adding("new", parse_sentence(sentence))).judge()
    assert [penalty.player for penalty in game.penalties] == penalised


@pytest.mark.parametrize(
    ("sentence", "deal"),
    [
        ("five cards each", {"hand": 5}),
        ("everyone starts with 9 cards", {"hand": 9}),
        ("hand size is six", {"hand": 6}),
        ("we use three decks", {"decks": 3}),
        ("shuffle 2 packs together", {"decks": 2}),
        ("play goes counterclockwise", {"direction": "counterclockwise"}),
        ("we go anti-clockwise", {"direction": "counterclockwise"}),
        ("play passes to the left", {"direction": "clockwise"}),
        ("take the jokers out", {"jokers": 0}),
        ("deal 5 each and use 2 packs with 4 jokers", {"hand": 5, "decks": 2, "jokers": 4}),
    ],
)
def test_a_sentence_about_the_deal_gives_customs(sentence, deal):
    read = read_sentence(sentence)
    assert (read.deal, read.rules, read.problem) == (deal, (), "")


@pytest.mark.parametrize("sentence", ["4 players", "play a joker", "you have 3 cards"])
def test_half_a_rule_is_not_taken_for_the_deal(sentence):
    assert not read_sentence(sentence).deal


@pytest.mark.parametrize("sentence", ["five cards each, eights skip", "8s skip and use two decks"])
def test_a_deal_and_a_rule_in_one_sentence_are_asked_for_separately(sentence):
    read = read_sentence(sentence)
    assert "sentence of its own" in read.problem and not (read.rules or read.deal)


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("card.rank == beneath.rank and card.suit != beneath.suit", True),
        ("card.rank == beneath.rank and card.value < beneath.value", False),
        ("streak(card.suit == 'hearts') >= 2 and card.colour == 'black'", False),
        ("card.joker and hand == 0", True),
    ],
)
def test_a_condition_that_no_cards_can_meet_is_told(condition, holds):
    assert can_hold(condition) == holds


def test_a_number_too_large_to_read_is_named_as_the_problem():
    assert "too large" in read_sentence("on a 9 the next player draws 9999").problem


def test_a_deal_out_of_range_is_told_the_range():
    assert "from 1 to 50 cards" in read_sentence("60 cards each").problem


@pytest.mark.parametrize(
    ("sentence", "problem", "part"),
    [
        ("nines", "half a rule", {"on": "play", "when": NINE}),
        ("nines are purple", "'are purple'", {"on": "play", "when": NINE}),
        ("go again", "half a rule", {"again": True}),
        ("when it rains, knock twice", "'when it rains'", {"knock": 2}),
        ("nines skip on tuesdays", "'on tuesdays'", {"on": "play", "when": NINE, "skip": 1}),
        ("nines sometimes skip", "'sometimes'", {"on": "play", "when": NINE, "skip": 1}),
    ],
)
def test_a_half_understood_sentence_gives_its_half_and_names_the_rest(sentence, problem, part):
    read = read_sentence(sentence)
    assert problem in read.problem and read.part == (part,) and not read.rules


@pytest.mark.parametrize(
    ("sentence", "offers"),
    [
        ("nines skip on tuesdays", {"nines skip": {"skip": 1}}),
        ("nine -> all hail", {'nine, say "all hail"': {"say": "all hail"}}),
        ("nines", {"nines, say hello": {"say": "hello"}}),
        ("go again", {"on a nine, go again": {"again": True}}),
        (
            "on a nine say thank you, sir",
            {
                'on a nine say "thank you, sir"': {"say": "thank you sir"},
                "on a nine say thank you": {"say": "thank you"},
            },
        ),
    ],
)
def test_each_sentence_that_a_refusal_offers_means_what_it_says(sentence, offers):
    assert re.findall("‘(.*?)’", read_sentence(sentence).problem) == list(offers)
    for offer, effect in offers.items():
        assert parse_sentence(offer) == make_rule({"about": offer, "when": NINE, **effect})


def test_each_sentence_that_a_screen_suggests_means_what_it_says():
    files = [*(ROOT / "referee").rglob("*.py"), *(ROOT / "referee/console/static").glob("*.js")]
    text = "".join(file.read_text(encoding="utf-8") for file in files)
    suggested = set(
        re.findall(r'(?:uch as:? "?|placeholder: "|guess )([Oo]n a \w+,? [\w ]+)', text)
    )
    assert suggested
    for sentence in suggested:
        assert data_of(read_sentence(sentence)) == [{"when": NINE, "say": "hello"}], sentence


def test_each_sentence_in_the_manual_has_its_meaning_in_the_table():
    manual = (ROOT / "docs/sentences.md").read_text(encoding="utf-8")
    shown = {*re.findall(r'rules add "(.+?)"', manual), EXAMPLE}
    rows = re.findall(r"^\|[^|]+\| (`.+`) \|$", manual, re.MULTILINE)
    shown |= {sentence for row in rows for sentence in re.findall("`(.+?)`", row)}
    assert len(shown) > 50
    assert shown - MEANINGS.keys() - REFERENCE_RULES.keys() == set()


@pytest.mark.parametrize(
    ("sentence", "problem"), [("kings skip " * 30, "300 characters"), ("?!", "no words")]
)
def test_a_sentence_past_the_limit_or_with_no_words_is_refused(sentence, problem):
    with pytest.raises(RefereeError, match=problem):
        read_sentence(sentence)


@pytest.mark.parametrize("remark", ["its annoying", "were too british", "i hate it"])
def test_a_remark_after_a_ban_is_never_silently_banned_too(remark):
    read = read_sentence(f"no saying sorry, {remark}")
    assert read.doubt or [rule.forbid for rule in read.rules] == ["sorry"]


@pytest.mark.parametrize(
    "sentence",
    [
        "if all your cards are hearts say love",
        "if your last two cards are red say rose",
        "playing a card face down reverses",
        "whoever carded you says sorry",
        "the player who gave you a penalty knocks",
        "the person who penalised you says thank you",
    ],
)
def test_what_the_referee_cannot_see_is_never_silently_taken_for_something_else(sentence):
    read = read_sentence(sentence)
    assert read.doubt or not read.rules

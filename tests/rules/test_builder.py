"""The builder reaches the whole rule language, and makes of each form the rule that it reads as."""

import random
import re
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest

from referee.errors import RefereeError
from referee.rules.builder.choices import choices_of, table
from referee.rules.builder.forms import WRITTEN, Part, Statement, parts_of
from referee.rules.builder.menus import menus
from referee.rules.builder.to_form import form_of, form_of_clauses
from referee.rules.builder.to_rule import rule_of
from referee.rules.builder.wording import form_in_words
from referee.rules.explaining import explain
from referee.rules.functions import FUNCTIONS
from referee.rules.loader import catalogue, load_ruleset
from referee.rules.memories import with_own_names
from referee.rules.read_back import read_back_form
from referee.rules.ruleset import Ruleset, make_rule
from referee.rules.samples import with_memory
from referee.rules.schema import AMOUNT_EFFECTS, Clause, Trigger, Who
from referee.rules.situation import ATTRIBUTES, FACTS
from tests.support.helpers import ROOT, script, standing
from tests.support.reference_rules import REFERENCE_RULES

MEANINGS = tomllib.loads(Path(__file__).with_name("sentences.toml").read_text(encoding="utf-8"))
PAGE = menus()
PERSONAL = {"say", "say-anything", "knock", "slap", "gift", "miss-turn", "penalise", "eliminate"}


def tapped(kind, wanted, on=None):
    """Starts from a button of this kind's menu, as the page does, and fills each of its slots."""
    if kind in PAGE["typed"]:
        assert kind != "written" and not re.search(r"[=(){}\[\]]", wanted.text)
        return Part(text=wanted.text)
    offered = [one for one in PAGE["menus"][kind] if on in one.get("moments", [on])]
    part = Part(**next(one["part"] for one in offered if one["part"]["choice"] == wanted.choice))
    for place, slot in enumerate(PAGE["layouts"][part.choice]["slots"]):
        assert slot["is_a_list"] or len(wanted.slots[place]) == 1
        part.slots[place] = [tapped(slot["kind"], one) for one in wanted.slots[place]]
    return part


def tapped_form(form):
    for one in form:
        moment = tapped("moment", one.moment[0])
        on = next(m["on"] for m in PAGE["menus"]["moment"] if m["part"]["choice"] == moment.choice)
        tests = [tapped("test", test) for test in one.tests]
        effects = [tapped("effect", effect, on) for effect in one.effects]
        yield Statement(moment=[moment], tests=tests, effects=effects)


def behaviour(rule, every=4):
    """In each of many situations, all that its clauses would do, and to whom."""
    alone, found = Ruleset(rules={"rule": with_own_names(rule, "rule")}), []
    settings = [
        {k: v for k, v in clause.does.as_data().items() if k in Clause.model_fields or "-" in k}
        for clause in alone.clauses
    ]
    for case in map(replace, with_memory(alone)[::every]):
        done = set()
        for clause, data in zip(alone.clauses, settings, strict=True):
            for name in data.keys() - {"on", "when", "who"} if clause.holds(case) else ():
                value, who = data[name], clause.does.who
                if name in AMOUNT_EFFECTS:
                    value = clause.amount(value, case)
                elif name in ("say", "forbid"):
                    value = clause.forms(value, case)
                elif name == "remember":
                    value = clause.remembering(case)
                if name in ("gift", "miss-turn") and (who, clause.does.on) == ("player", "play"):
                    who = "next"
                who = who.replace("self", "player") if name in PERSONAL else ""
                done.add((clause.does.on, who, name, repr(value).lower()))
        found.append(done)
    return found


@pytest.mark.parametrize("sentence", REFERENCE_RULES)
def test_every_reference_rule_is_built_from_the_menus_with_no_typed_expression(sentence):
    reference = REFERENCE_RULES[sentence]
    built = rule_of(list(tapped_form(form_of(reference))))
    assert behaviour(built) == behaviour(reference)


def test_whatever_a_sentence_means_fills_the_builder_in_and_reads_as_plain_words():
    for sentence, data in MEANINGS.items():
        rule = make_rule({"about": sentence, **data})
        assert behaviour(rule_of(list(tapped_form(form_of(rule)))), 40) == behaviour(rule, 40), data
        assert not re.search(r"[=_{}\[\]]|\w\.\w|\w\(|: \.", explain(rule))


def test_shipped_rules_and_the_manuals_come_back_from_the_builder_as_they_were():
    examples = load_ruleset(ROOT / "docs/examples/house-rules.toml").rules
    for name, rule in {**catalogue(), **examples}.items():
        if name != "word-lists" and not rule.number:
            assert behaviour(rule_of(form_of(rule)), 40) == behaviour(rule, 40), name


def test_every_setting_moment_target_fact_and_function_has_a_choice():
    kinds = [*table("choices"), *table("fragments")]
    codes = [choice.code for kind in kinds for choice in choices_of(kind).values()]
    settings = {name.replace("-", "_") for code in codes for name in code}
    words = set(re.findall(r"[a-z_-]+", " ".join(text for code in codes for text in code.values())))
    assert Clause.model_fields.keys() <= settings
    assert {*get_args(Trigger), *get_args(Who), *FACTS, *ATTRIBUTES, *FUNCTIONS} - words == {
        "number"  # of an option in a rule file, for --with to set
    }


def random_part(kind, rng, depth=0, on=None):
    if kind in PAGE["typed"]:
        return Part(
            text=rng.choice(["2", "3"] if kind == "count" else ["total", "Oh, {no} | [x]/y"])
        )
    entries = [one for one in PAGE["menus"][kind] if on in one.get("moments", [on])]
    if depth > 2:
        entries = sorted(entries, key=lambda one: str(one["part"]).count("None"))[:4]
    return filled(Part(**rng.choice(entries)["part"]), rng, depth)


def filled(part, rng, depth):
    slots = PAGE["layouts"][part.choice]["slots"] if part.choice else []
    for slot, parts in zip(slots, part.slots, strict=True):
        parts += [None] * (slot["is_a_list"] and depth < 2 and rng.random() < 0.3)
        for place, one in enumerate(parts):
            fresh = one is None
            parts[place] = (
                random_part(slot["kind"], rng, depth + 1) if fresh else filled(one, rng, depth + 1)
            )
    return part


def test_any_taps_give_a_rule_that_fills_the_builder_in_again_or_else_a_plain_refusal():
    rng, refusals = random.Random(0), []
    for _ in range(300):
        moment = rng.choice([*PAGE["menus"]["moment"], *PAGE["menus"]["moment"][:1] * 20])
        statement = Statement(
            moment=[filled(Part(**moment["part"]), rng, 0)],
            tests=[random_part("test", rng) for _ in range(rng.randint(0, 2))],
            effects=[random_part("effect", rng, on=moment["on"]) for _ in range(rng.randint(1, 2))],
        )
        try:
            rule = rule_of([statement])
        except RefereeError as error:
            refusals.append(str(error))
            continue
        assert all(part and part.choice != WRITTEN for part in parts_of(form_of(rule))), rule
        assert behaviour(rule_of(form_of(rule)), 200) == behaviour(rule, 200), explain(rule)
    assert len(refusals) < 15
    assert not [one for one in refusals if re.search(r"=|\[\[|'who'", one)]


def test_the_player_means_the_player_even_where_a_rule_file_would_mean_the_next():
    form = form_of(make_rule({"when": "card.rank == 'six'", "gift": 2}))
    assert "the next player takes 2 cards" in form_in_words(form)
    form[0].effects[0].slots[0] = [Part(choice="the player")]
    rule = rule_of(form)
    more = f'rule: x = {{ when = "{rule.when}", who = "{rule.who}", gift = {rule.gift} }}'
    game = script("0 flip 5H; 1 Ann plays 6H; 2 end", "core", more=more).judge()
    assert [game.player(name).hand.owed for name in ("Ann", "Ben")] == [2, 0]
    assert standing(game) == []


def test_typed_words_stay_words():
    [statement] = form_of(make_rule({"say": "hello"}))
    statement.effects[0].slots[1][0].slots[0][0].text = "it's {card.rank} | a/b [c] ')"
    assert rule_of([statement]).say == "it's card.rank a b c ')"


@pytest.mark.parametrize(
    ("clause", "words"),
    [
        ({"when": "card.court"}, "and the card is a picture card: ‹what happens›."),
        ({"skip": 1}, "and ‹a condition›: play skips one player."),
        ({"forbid": "me"}, "When anybody speaks: saying “me” is a penalty."),
    ],
)
def test_half_a_rule_leaves_a_gap_which_must_be_filled(clause, words):
    form = form_of_clauses([clause])
    assert form_in_words(form).endswith(words)
    if "‹" in words:
        with pytest.raises(RefereeError, match="gap"):
            rule_of(form)


def test_an_effect_that_does_not_suit_its_moment_is_refused_in_the_builders_words():
    [statement] = form_of(make_rule({"skip": 1}))
    statement.moment = [Part(choice="a player draws")]
    with pytest.raises(RefereeError, match="“play skips one player” does not go with “when a play"):
        rule_of([statement])


@pytest.mark.parametrize(
    ("data", "warning"),
    [
        ({"say": "the total so far"}, "the very words “the total so far”"),
        ({"say": "{memory('total')}"}, "never sets “total”"),
        ({"who": "chosen", "gift": 1}, "nobody name a player"),
        ({"who": "skipped", "gift": 1}, "skips nobody"),
        ({"when": "card.value + beneath.value == 40", "knock": 1}, "may never apply"),
    ],
)
def test_a_form_that_may_not_do_what_was_meant_is_warned_of(data, warning):
    [reading] = read_back_form(form_of(make_rule(data))).readings
    assert any(warning in one for one in reading.warnings)


def test_a_list_of_banned_words_bans_each():
    [statement] = form_of(make_rule({"forbid": "sorry"}))
    statement.effects[0].slots[0][0].slots[0][0].text = "sorry, oh please,"
    assert rule_of([statement]).forbid == "sorry | oh please"


@pytest.mark.parametrize("typed", ["500", "-3", "2.5", "0", "lots", "nan"])
def test_a_number_of_cards_that_cannot_be_drawn_is_refused(typed):
    [statement] = form_of(make_rule({"draw": 7}))
    statement.effects[0].slots[0][0].slots[0][0].text = typed
    with pytest.raises(RefereeError, match=r"Type (a whole number|one in digits)"):
        rule_of([statement])

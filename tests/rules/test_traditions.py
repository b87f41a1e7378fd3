"""A tradition of one's own: what is saved, that it holds in play, and that nothing is lost."""

from types import SimpleNamespace

import pytest

from referee.bots.virtual_table import full_stock
from referee.console.main_loop import MainLoop
from referee.console.remembered import Choices
from referee.engine.round import Round
from referee.engine.setup import Setup
from referee.errors import RefereeError
from referee.rules import loader
from referee.rules.options import UNITS, options_by_topic
from referee.rules.writing import set_customs
from referee.transcript.group_keeper import current_group
from tests.support.helpers import json_lines, penalties, referee
from tests.support.sessions import tap

HELLO = {"when": "card.rank == 'nine'", "say": "hello"}
BY_HAND = """# Gran's rules, as she told them
Extends = "catalina"  # near enough
Hand = 9  # she had big hands
opening = "Eyes down."
with = [
  "uno",  # since 1985
  "king-reverses",
]

# Counting
[Rules.Count_Spades]
when = "card.suit == 'spades'"  # not clubs
group = "counting"
remember = { spades = "memory('spades') + 1" }

# Telling
[Rules.tell]
when = "card.rank == 'queen'"
say = "{memory('spades')}"

# Her own words
[wordings]
say-mao = "bingo"
"""


@pytest.fixture
def ask():
    loop = SimpleNamespace(choices=Choices())
    return lambda action, **fields: tap(loop, {"action": action, **fields})


def saved(ask, name="Ours", **changes):
    ask("new tradition", changes={"name": name, **changes})
    return loader.load_ruleset(ask("save tradition"))


def written(name, text=BY_HAND):
    file = loader.own_ruleset_file(name)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")
    return file


def test_each_option_has_one_heading_and_stands_with_those_that_it_excludes():
    topics = options_by_topic()
    assert sorted(name for one in topics.values() for name in one) == sorted(loader.option_names())
    groups = [group for one in topics.values() for group in {r.group for r in one.values()} - {""}]
    assert len(groups) == len(set(groups))
    assert set(UNITS) == {name for name in loader.option_names() if loader.catalogue()[name].number}


@pytest.mark.parametrize("base", ["core", "dictator", "evansville"])
def test_the_deal_holds_at_a_table_of_any_size(ask, base):
    ruleset = saved(ask, base=base, hand=8, decks=2, jokers=2, direction="counterclockwise")
    game = Round(ruleset, Setup(tuple("ABCDEFGHIJ")))
    assert (game.player("A").hand.count, game.turn) == (8, "I")
    assert len(full_stock(game)) == 2 * 52 + 2


def test_it_is_played_by_its_name_and_by_a_group(ask):
    ask("new tradition", changes={"name": "Zoë's Mao!", "hand": 1, "decks": 3})
    ask("change tradition", changes={"direction": "counterclockwise"})
    ask("put tradition rule", rule=HELLO)
    assert ask("save tradition") == "zoes-mao"
    referee("rules", "add", "fuzzy worms", "--to", "Zoë's Mao!")
    assert loader.own_names() == ["zoes-mao"]
    playing = ("play", "--keyboard", "--json", "--group", "Fridays")
    typed = "flip 5H\nBen plays 9H\n\nAnn plays 6H\n"
    for flags in (("--rules", "Zoë's Mao!", "--players", "Ann,Ben,Cy"), ()):
        summary = json_lines(referee(*playing, *flags, typed=typed))[-1]
        assert (penalties(summary), summary["winners"]) == ([("Ben", "missing-phrase")], ["Ann"])
        if flags:
            ask("delete tradition", name="zoes-mao")
    assert Setup(("Ann", "Ben")).decks(current_group("Fridays").customs) == 3


def test_a_practice_is_dealt_by_it(ask):
    saved(ask, hand=4, direction="counterclockwise")
    loop = MainLoop()
    tap(loop, {"action": "practise", "rules": "ours", "mute": True})
    game = loop.current_practice().session.round
    assert (game.player(game.dealer).hand.count, game.clockwise) == (4, False)
    loop.close()


def test_a_custom_that_is_left_to_the_base_again_leaves_nothing_behind(ask):
    ask("new tradition", changes={"base": "dictator"})
    assert ask("change tradition", changes={"hand": 8, "decks": 2})["is_changed"]
    assert not ask("change tradition", changes={"hand": None, "decks": None})["is_changed"]


def test_to_switch_off_a_tradition_s_own_matching_is_to_match_as_usual(ask):
    ask("new tradition", changes={"name": "Ours", "base": "polar-bears"})
    off = ["ace-reverses", "match-neighbours"]
    assert ask("change tradition", changes={"off": off})["off"] == off
    assert ask("change tradition", changes={"base": "evansville"})["off"] == ["ace-reverses"]
    ask("change tradition", changes={"base": "polar-bears", "off": off})
    ruleset = loader.load_ruleset(ask("save tradition"))
    assert "match" in ruleset.rules and not ruleset.ids & set(off)


def test_an_own_rule_takes_the_place_of_the_base_s_version(ask):
    ask("new tradition", changes={"base": "catalina", "options": ["uno"]})
    view = ask("put tradition rule", rule={"when": "card.rank == 'ace'", "skip": 2})
    assert view["off"] == ["ace-skips"]
    assert [one["id"] for one in view["switches"] if one["is_replaced"]] == ["last-card"]


def test_two_own_rules_keep_a_total_each(ask):
    ask("new tradition", changes={"name": "Ours"})
    for suit in ("hearts", "clubs"):
        counting = {"when": f"card.suit == '{suit}'", "remember": {"total": "memory('total') + 1"}}
        ask("put tradition rule", rule=counting)
    assert len(loader.load_ruleset(ask("save tradition")).memories) == 2


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        (" Mau Mau", "comes with the referee"),
        ("CORE", "comes with the referee"),
        ("gran's RULES", "already"),
        ("", "Give it a name"),
        ("?!", "Give it a name"),
        ("a\x1bb", "Give it a name"),
        ("x" * 41, "Give it a name"),
    ],
)
def test_a_name_that_will_not_do_loses_nothing(ask, name, reason):
    file = written("Grans Rules")
    assert reason in ask("new tradition", changes={"name": name, "hand": 4})["name_problem"]
    with pytest.raises(RefereeError, match=reason):
        ask("save tradition")
    assert (ask("tradition")["hand"], file.read_text()) == (4, BY_HAND)


@pytest.mark.parametrize("name", ["Con", "../up/Stairs", "ours.toml", "毛", 'The "best" one'])
def test_an_odd_name_is_kept_and_finds_its_file(ask, name):
    assert saved(ask, name).customs.name == loader.load_ruleset(name).customs.name == name
    [offer] = [one for one in ask("choices")["rulesets"] if one["is_own"]]
    assert (offer["title"], ask("open tradition", name=offer["name"])["name"]) == (name, name)


def test_a_file_that_was_written_by_hand_keeps_all_that_is_not_changed(ask):
    file = written("Grans Rules")
    view = ask("open tradition", name="Grans Rules")
    assert (view["hand"], view["options"], view["has_more"]) == (9, ["uno"], True)
    assert (ask("save tradition"), file.read_text()) == ("Grans Rules", BY_HAND)

    ask("open tradition", name="Grans Rules")
    ask("change tradition", changes={"hand": 4, "options": ["uno", "hand-limit=12"]})
    counting = {"when": "card.suit == 'clubs'", "remember": {"spades": "memory('spades') + 1"}}
    ask("put tradition rule", id="count-spades", rule=counting)
    ask("put tradition rule", rule=HELLO)
    ruleset = loader.load_ruleset(ask("save tradition"))
    changed = {"Hand = 9": "Hand = 4", "'spades'\"  #": "'clubs'\"  #"}
    expected = BY_HAND
    for old, new in changed.items():
        expected = expected.replace(old, new)
    assert [
        line for line in file.read_text().split("\n") if line in expected.split("\n") and line
    ] == [line for line in expected.split("\n") if line]
    assert {"king-reverses", "hand-limit", "house-1"} <= ruleset.ids
    assert ruleset.memories == {"spades"}

    ask("open tradition", name="Grans Rules")
    ask("remove tradition rule", id="tell")
    assert "tell" not in loader.load_ruleset(ask("save tradition")).rules
    assert "# Her own words\n[wordings]" in file.read_text()


def test_a_rule_that_the_file_rewords_is_not_switched_off_in_silence(ask):
    written("ours")
    ask("open tradition", name="ours")
    with pytest.raises(RefereeError, match="your own words for the rule say-mao"):
        ask("change tradition", changes={"off": ["say-mao"]})


def test_a_file_that_has_changed_meanwhile_is_not_overwritten(ask):
    written("ours")
    ask("open tradition", name="ours")
    ask("change tradition", changes={"hand": 4})
    written("ours", BY_HAND.replace("Hand = 9", "Hand = 6"))
    with pytest.raises(RefereeError, match="has changed since you opened it"):
        ask("save tradition")
    assert ask("change tradition", changes={"name": "Mine"})["is_a_copy"]
    ask("save tradition")
    assert [loader.load_ruleset(name).customs.hand for name in ("ours", "mine")] == [6, 4]


def test_traditions_that_start_from_each_other_are_not_left_broken(ask):
    saved(ask, "First")
    saved(ask, "Second", base="first")
    with pytest.raises(RefereeError, match="“second” starts from this one"):
        ask("delete tradition", name="first")
    ask("open tradition", name="first")
    with pytest.raises(RefereeError, match=r"in a circle"):
        ask("change tradition", changes={"base": "second"})
    ask("new tradition", changes={"base": "second", "hand": 4})
    ask("delete tradition", name="second")
    assert "no ruleset" in ask("tradition")["problem"]
    assert ask("change tradition", changes={"base": "knock"})["hand"] == 4


def test_a_file_with_a_mistake_is_offered_and_names_its_line(ask):
    written("ours", "hand = 5\nrevers = true\n")
    assert ask("choices")["rulesets"][0]["about"] == "Its file has a mistake."
    with pytest.raises(RefereeError, match=r"ours\.toml:2: 'revers'"):
        ask("open tradition", name="ours")


def test_customs_are_set_in_a_file_without_disturbing_the_rest():
    file = written("ours")
    set_customs(file, {"hand": 5, "jokers": 2}, "knock")
    ruleset = loader.load_ruleset("ours")
    assert (ruleset.customs.hand, ruleset.customs.jokers) == (5, 2)
    assert {"joker-plain", "jack-wild", "tell"} <= ruleset.ids
    assert set(BY_HAND.replace("= 9", "= 5").split("\n")) <= set(file.read_text().split("\n"))

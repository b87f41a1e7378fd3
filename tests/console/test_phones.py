"""Which phone may act and read as which player."""

import json
import time

import pytest

from referee.console import phones
from referee.console.remembered import KnownPhones
from referee.errors import RefereeError
from tests.support.phones import HOST, Console

RULE = {"when": "card.rank == 'nine'", "say": "purple elephant"}


@pytest.fixture
def console(table):
    return Console(table(rules="baltimore"))


def test_a_phone_acts_only_under_the_name_that_it_holds(console):
    assert (console.claim("ben's", "ben"), console.claim("cy's", "Ben")) == ("Ben", "")
    console.act("ben's", "call", caller="Dee", player="Ann", text="sulking")
    assert console.view("cy's")["call"]["caller"] == "Ben"
    console.act(HOST, "wins", player="Ann")
    rule = {"player": "Ann", "sentence": "nines skip"}
    assert "not your turn" in console.reply("ben's", "add rule", **rule)["error"]
    for action in ("add rule", "learn rule", "own rules", "guess", "call", "settle", "challenge"):
        for phone in ("cy's", ""):
            assert "holds no player's name" in console.reply(phone, action, **rule)["error"]
    assert console.act("", "read rule", sentence="nines skip")["readings"]


def test_a_name_that_is_owed_a_rule_or_has_one_needs_the_hosts_say(console):
    console.act(HOST, "wins", player="Ann")
    assert console.claim("nosy", "Ann") == console.claim("ann's", "Ann") == ""
    asking = console.view(HOST)["asking"]
    assert len({one["code"] for one in asking}) == 2
    console.act(HOST, "turn phone away", **console.view("nosy")["asks"])
    with pytest.raises(RefereeError, match="no longer asking"):
        console.act(HOST, "admit phone", **asking[0])
    console.admit("ann's")
    console.act("ann's", "add rule", sentence="on a nine say purple elephant")
    assert "elephant" in console.act("ann's", "own rules")[0]["words"]

    console.act("ann's", "give up name")
    assert (console.claim("nosy", "Ann"), console.claim("ann's", "Ann")) == ("", "Ann")


def test_a_phone_that_took_a_name_early_cannot_read_a_rule_that_is_made_elsewhere(console):
    assert console.claim("nosy", "Ann") == "Ann"
    console.add_rule("Ann", RULE)
    assert "holds no player's name" in console.reply("nosy", "own rules")["error"]
    assert console.view("nosy")["asks"]["name"] == "Ann"


def test_a_phone_changes_its_name_or_takes_a_freed_one_back_only_with_the_hosts_say(console):
    console.claim("one", "Ann")
    console.act("one", "give up name")
    assert console.claim("one", "Ben") == ""
    console.admit("one")
    console.act(HOST, "free name", name="Ben")
    assert (console.view(HOST)["held"], console.claim("one", "Ben")) == ([], "")
    assert console.claim("two", "Ben") == "Ben"
    console.admit("one")
    assert [console.view(phone)["me"] for phone in ("one", "two")] == ["Ben", ""]


def test_slow_work_comes_to_nothing_if_the_name_is_freed_meanwhile(console):
    console.claim("nosy", "Ann")
    console.act(HOST, "wins", player="Ann")
    slow = console.begin("nosy", "add rule", sentence="nines skip")
    console.act(HOST, "free name", name="Ann")
    with pytest.raises(RefereeError, match="holds no player's name"):
        slow.finish(slow.work())
    assert console.view(HOST)["rule_maker"] == "Ann"


def test_names_outlast_a_restart_and_make_way_for_a_new_phone_next_week(console, monkeypatch):
    console.claim("ann's", "Ann")
    console.claim("ben's", "Ben")
    console.add_rule("Ben", RULE)
    console.admit("ben's")
    again = Console(console.table)
    assert (again.view("ben's")["me"], again.claim("other", "Ann")) == ("Ben", "")
    next_week = time.time() + 7 * 24 * 3600
    monkeypatch.setattr(phones.time, "time", lambda: next_week)
    assert (again.claim("new", "Ann"), again.claim("nosy", "Ben")) == ("Ann", "")
    assert again.view("ben's")["me"] == "Ben"


def test_a_crowd_of_new_phones_takes_nobodys_name(console):
    console.claim("ann's", "Ann")
    for number in range(phones.MOST_PHONES + 20):
        console.act(f"phone {number}", "claim name", name="Ann")
    assert console.view("ann's")["me"] == "Ann"
    assert len(json.loads(KnownPhones.file().read_text())["phones"]) == phones.MOST_PHONES

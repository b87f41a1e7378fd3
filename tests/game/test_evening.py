"""Several rounds, typed at the keyboard."""

import pytest

from referee.engine.setup import Setup
from referee.errors import RefereeError
from referee.game.announcements import Announcement
from referee.game.evening import Evening
from referee.game.lineup import Lineup
from referee.game.session import Session
from referee.rules.loader import load_ruleset
from referee.runtime.typed_game import TypedGame
from tests.support.helpers import json_lines, penalties, referee, standing
from tests.support.sessions import story_of


def evening(rules, *lines):
    session = Session(Evening(Lineup(load_ruleset(rules), ("Ann", "Ben", "Cy"))))
    session.begin_round(Setup(("Ann", "Ben", "Cy"), hand=1))
    keyboard = TypedGame(session)
    for line in lines:
        keyboard.type(line)
    return session, keyboard


ANN_WINS = ("flip 5H", "Ann plays 6H", "Ann says mao", "")


def test_the_winner_scores_and_adds_one_rule_for_the_next_round():
    session, keyboard = evening("grandmaster", *ANN_WINS)
    assert "skips one player" in keyboard.type("add rule nines skip")
    with pytest.raises(RefereeError, match="anyway"):
        keyboard.type("add rule tens reverse")
    keyboard.type("new round")
    assert session.evening.wins["Ann"] == 1 and session.hidden
    assert any(rule.about == "nines skip" for rule in session.round.ruleset.rules.values())


@pytest.mark.parametrize("rules", ["catalina", "mau-mau", "core"])
def test_a_winner_may_add_a_rule_in_any_tradition(rules):
    _, keyboard = evening(rules, "flip 5H", "Ann plays 6H", "Ann says mao mau mau", "")
    assert "rule 1, by Ann" in keyboard.type("add rule nines skip")


def test_a_rule_file_that_forbids_new_rules_needs_the_table_to_agree(tmp_path):
    (tmp_path / "r.toml").write_text("[next-round]\nmay-add = false")
    _, keyboard = evening(tmp_path / "r.toml", *ANN_WINS)
    with pytest.raises(RefereeError, match="anyway"):
        keyboard.type("add rule nines skip")
    assert "next round" in keyboard.type("add anyway rule nines skip")


@pytest.mark.parametrize(("custom", "dealer"), [("winner", "Ben"), ("rotates", "Ann")])
def test_the_deal_passes_as_the_ruleset_says(tmp_path, custom, dealer):
    (tmp_path / "r.toml").write_text(f'[next-round]\ndealer = "{custom}"')
    session, _ = evening(tmp_path / "r.toml", "flip 5H", "Ann draws", "Ben plays 6H", "new round")
    assert session.round.dealer == dealer


def test_a_player_leaves_at_once_and_another_joins_for_the_next_round():
    session, keyboard = evening("catalina", "flip 5H", "join Dee after Ann", "leave cy")
    assert session.round.still_in == ["Ann", "Ben"]
    assert "Cy: rounds won 0, penalties 0 (left)" in keyboard.type("scores")
    keyboard.type("new round")
    assert session.round.setup.players == ("Ann", "Dee", "Ben")


def test_penalties_that_fall_together_are_announced_together():
    session, keyboard = evening("catalina", "flip 5H")
    said = []
    session.subscribers.append(
        lambda entry: isinstance(entry, Announcement) and said.append(entry.text)
    )
    keyboard.type("first: Ann")
    keyboard.type("Ben plays 9S")
    assert said == ["Ben: wrong card. Playing out of turn. Two cards. Take it back."]


def test_an_overrule_withdraws_one_penalty_and_its_thanks():
    session, _ = evening("catalina", "flip 5H", "Ann plays 9S", "overrule Ann", "")
    assert standing(session.round) == []
    assert session.round.player("Ann").hand.count == 1


def test_a_line_that_does_nothing_says_so():
    session, keyboard = evening("catalina", "flip 5H")
    assert keyboard.type("overrule Ben") == keyboard.type("withdraw 9") == "That changed nothing."
    keyboard.type("Ann plays 9S")
    keyboard.type("overrule")
    assert standing(session.round) == []


def test_the_keyboard_needs_no_device_and_survives_a_bad_line():
    typed = (
        "flip 5h\nAnn plays seven of hearts\nnonsense\n"
        "Ben plays 7S\nBen says seven of spades have a very nice day\n"
    )
    options = "--players Ann,Ben --without thank-you --with sevens-one-each --json".split()
    done = referee("play", "--keyboard", *options, typed=typed)
    assert "Cannot read 'nonsense'" in done.stderr
    assert penalties(json_lines(done)[-1]) == [("Ann", "missing-phrase")]


@pytest.mark.parametrize("others", [[], ["add anyway rule by Cy: sixes skip"]])
@pytest.mark.parametrize("own", ["add rule nines skip", "add anyway rule by Ann: nines skip"])
def test_a_winner_makes_one_rule_however_it_is_added_and_whatever_the_others_add(own, others):
    session, keyboard = evening("catalina", *ANN_WINS, *others)
    assert session.evening.rule_maker == "Ann"
    for line in (own, "add anyway rule by Ben: fives skip"):
        keyboard.type(line)
        with pytest.raises(RefereeError, match="not your turn"):
            keyboard.type("add rule tens reverse")


def test_a_winners_change_of_the_deal_is_told_and_outranks_the_set_up():
    session, keyboard = evening("catalina", *ANN_WINS, "add rule five cards each")
    assert story_of(session.evening)[-1][1].startswith("The deal is changed by Ann.")
    assert not (session.evening.rule_maker or session.evening.lineup.credits)
    for line in ("new round", "flip 5H", "new round"):
        keyboard.type(line)
        assert session.round.player("Ann").hand.count == 5

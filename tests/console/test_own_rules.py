"""What an author may do with their rule, what the others may guess, and what stays unsaid."""

from contextlib import closing

import pytest

from referee.domain import events
from referee.domain.cards import parse_card
from referee.domain.observations import Landed, Reading
from referee.errors import RefereeError
from referee.game.records import EvidenceKept
from referee.storage.table_profile import TableProfile
from referee.transcript.archive import Archive
from referee.transcript.exports import Format, export
from referee.transcript.story import Story
from tests.support.phones import HOST, Console
from tests.support.sessions import new_session, story_of
from tests.support.table import PLAYERS

NINE = "card.rank == 'nine'"
PHRASE, SKIP = {"when": NINE, "say": "purple elephant"}, {"when": NINE, "skip": 1}
FIVE, NINE_OR_SIX = parse_card("5H"), {parse_card("9H"): 0.7, parse_card("6H"): 0.3}


@pytest.fixture
def with_anns_rule(table):
    """Ann and Ben have phones, and it is Ann to play on the five of hearts."""

    def begin(rule, **how):
        console = Console(table(rules="baltimore", **how))
        console.add_rule("Ann", rule)
        console.next_round()
        console.act(HOST, "turn", player="Ann")
        console.claim("ben's", "Ben")
        console.claim("ann's", "Ann")
        console.admit("ann's")
        return console

    return begin


def told(console):
    return [line["text"] for line in console.view("ben's")["timeline"]]


def test_an_author_changes_or_drops_their_rule_from_the_next_round(with_anns_rule):
    console = with_anns_rule(PHRASE)
    refusals = [console.reply("ben's", "drop own rule", number=n)["error"] for n in (1, 2)]
    assert refusals[0].replace("1", "2") == refusals[1]
    console.act("ann's", "add rule", number=1, sentence="on a nine say green giraffe")
    assert told(console)[0] == "Rule 1, by Ann, is changed from the next round."
    assert "giraffe" in console.act("ann's", "own rules")[0]["words"]
    assert "purple elephant" in console.table.play("Ann", "9H").wait(5).said[-1]
    console.next_round()
    console.act("ann's", "drop own rule", number=1)
    console.act(HOST, "turn", player="Ann")
    assert "green giraffe" in console.table.play("Ann", "9H").wait(5).said[-1]
    assert console.view("ben's")["added"] == []


def test_the_table_is_told_whenever_the_hosts_screen_shows_a_rule(with_anns_rule):
    console = with_anns_rule(PHRASE)
    before = told(console)
    assert console.act("ann's", "own rules") and told(console) == before
    assert console.act(HOST, "own rules", player="Ann")
    assert "elephant" in console.act(HOST, "reveal")
    assert told(console)[:2] == [
        "The secret rules are being shown on the host's screen.",
        "The host's screen is showing Ann's rules.",
    ]


@pytest.mark.parametrize(
    ("rule", "how", "caught"),
    [
        (PHRASE, {}, ("Ann", "penalised")),
        (PHRASE, {"quiet": True}, ("Ann", "uncalled")),
        (PHRASE, {"is_proven": False}, ("Ann", "suspected")),
        (SKIP, {"is_proven": False}, ("Ben", "suspected")),
    ],
)
def test_only_its_author_is_told_whom_a_rule_has_caught(with_anns_rule, rule, how, caught):
    console = with_anns_rule(rule, **how)
    console.table.play("Ann", "9H").wait(5).play("Ben", "6H", after=0.5)
    assert [(one["player"], one["outcome"]) for one in console.view("ann's")["caught"]] == [caught]
    assert console.view("ben's")["caught"] == []
    assert "suspicion" not in [line["kind"] for line in console.view(HOST)["timeline"]]


def test_no_suspicion_is_told_and_a_refused_card_shows_on_the_pile(with_anns_rule):
    console = with_anns_rule({"when": NINE, "counts-as-suit": "clubs"}, is_proven=False)
    console.table.play("Ann", "9H").wait(1).play("Ben", "3D").wait(1)
    suspected = [one.player for one in console.table.round.suspicions if one.rule == "match"]
    assert suspected == ["Ann", "Ben"]
    console.act("ben's", "settle")
    view = console.view(HOST)
    assert "wrong card" not in str(view) and view["top"] == "3♦"


def test_an_unclear_card_is_shown_as_the_camera_read_it_until_the_host_corrects_it(with_anns_rule):
    console = with_anns_rule({"when": NINE, "refuse": True})
    console.table.play("Ann", "9H", sure=False).wait(1)
    assert console.table.round.top_card is None  # likelier another card than a foul
    view = console.view(HOST)
    assert (view["top"], told(console)[0]) == ("9♥", "Ann plays 9♥.")
    console.act(HOST, "correct", move=view["timeline"][0]["move"], card="6H")
    assert console.view("ben's")["top"] == "6♥" and "Ann plays 6♥." in told(console)


def test_a_stored_evening_has_the_cameras_reading_and_so_has_an_undone_correction(
    with_anns_rule, tmp_path
):
    with closing(new_session(tmp_path, rules="baltimore", players=PLAYERS, first="Ann")) as stored:
        stored.open([], source="camera")
        console = with_anns_rule({"when": NINE, "refuse": True}, session=stored.session)
        console.table.sense(Landed(0, (NINE_OR_SIX,), FIVE, seats={"Ann": 1})).wait(1)
        assert str(console.table.round.top_card) == "6H"
        console.act(HOST, "correct", move=console.view(HOST)["timeline"][0]["move"], card="3H")
        console.act(HOST, "undo", label=console.view(HOST)["undo"])
        assert console.view(HOST)["top"] == "9♥"
    transcript = export(Archive(tmp_path), Format.MD)
    assert "Ann plays 9♥" in transcript and "6♥" not in transcript


def test_a_question_about_the_seats_names_the_card_that_is_shown(table):
    game = table(rules="baltimore", first=None, profile=TableProfile(seats={}))
    console = Console(game)
    console.add_rule("Ann", {"when": NINE, "refuse": True})
    console.next_round()
    game.sense(Landed(0, (NINE_OR_SIX,), FIVE, bearing=180)).wait(1)
    assert game.said[-1].endswith("Who played the nine of hearts?")
    assert console.view(HOST)["seat_question"]["text"] == "Who played the 9♥?"


@pytest.mark.parametrize(
    ("odds", "shown"), [({"6D": 0.6, "6H": 0.4}, "6♥"), ({"6D": 0.7}, None), ({"6D": 0.95}, "6♦")]
)
def test_a_card_that_does_not_match_is_shown_only_if_it_was_plain(with_anns_rule, odds, shown):
    console = with_anns_rule(PHRASE, is_proven=False)
    odds = {parse_card(card): share for card, share in odds.items()}
    console.table.sense(Landed(0, (odds,), FIVE, seats={"Ann": 1}))
    assert console.view(HOST)["top"] == shown


@pytest.mark.parametrize("is_taken_back", [False, True])
@pytest.mark.parametrize(
    ("action", "fields", "if_it_lies", "if_it_has_gone"),
    [
        ("pause", {}, "6♥", "6♥"),
        ("overrule", {}, "3♦", "6♥"),
        ("top", {"card": "3H"}, "3♥", "3♥"),
        ("correct", {}, "6♥", "6♥"),
    ],
)
def test_the_top_card_follows_what_the_host_says_of_a_refused_one(
    with_anns_rule, action, fields, if_it_lies, if_it_has_gone, is_taken_back
):
    console = with_anns_rule(PHRASE)
    console.table.play("Ann", "6H").play("Ben", "3D")
    move = next(line["move"] for line in console.view(HOST)["timeline"] if "move" in line)
    if is_taken_back:
        console.table.take_back()
    console.act(HOST, action, move=move, **fields)
    assert console.view("ben's")["top"] == (if_it_has_gone if is_taken_back else if_it_lies)


def test_the_hosts_card_shows_though_the_referee_had_inferred_another_top_card(with_anns_rule):
    console = with_anns_rule(PHRASE)
    table = console.table.play("Ann", "6H")
    table.session.apply(events.SetTop(table.round.now, FIVE))
    assert console.view(HOST)["top"] == "6♥"
    console.act(HOST, "correct", move=console.view(HOST)["timeline"][0]["move"], card="3H")
    assert console.view(HOST)["top"] == "3♥" and "Ann plays 3♥." in told(console)


def test_a_cameras_counts_are_kept_but_not_shown_and_cards_owed_are(with_anns_rule):
    console = with_anns_rule(PHRASE, hand=7)
    console.table.play("Ann", "6H").play("Ben", "3D")
    hands = {one["name"]: (one["cards"], one["owed"]) for one in console.view(HOST)["players"]}
    assert (hands["Ann"], hands["Ben"], console.view(HOST)["top"]) == ((None, 0), (None, 1), "6♥")
    for number, word in [(6, "six"), (4, "four")]:  # the first is right, which must not show
        console.act(HOST, "count", player="Ann", number=number)
        assert f"Correction: Ann holds {word} cards." in told(console)
    assert console.table.round.player("Ann").hand.count == 4


def test_the_host_is_told_what_a_poor_picture_has_switched_off_and_no_more(with_anns_rule):
    console = with_anns_rule(SKIP, is_proven=False)
    assert console.view(HOST)["calls"] == []
    for player, card in zip(PLAYERS, ["6H", "3H", "4H"], strict=False):
        console.table.play(player, card, sure=False)
    assert "Wrong cards" in [one["kind"] for one in console.view(HOST)["calls"]]


def test_the_evidence_for_a_penalty_has_no_rival_explanation(with_anns_rule):
    table = with_anns_rule(SKIP).table
    [penalty] = table.play("Ann", "3D").round.penalties
    table.session.publish(EvidenceKept(table.now, penalty.id, "99.5% likely, or that was Ben."))
    evening = table.session.evening
    doubts = [Story(evening, evening.log, reveal).lines[-1].evidence.doubt for reveal in (0, 1)]
    assert doubts == ["", "99.5% likely, or that was Ben."]


@pytest.mark.parametrize("rule", [PHRASE, SKIP, {"on": "called", "reason": "not bowing"}])
def test_the_host_can_give_a_penalty_by_any_rules_number(with_anns_rule, rule):
    console = with_anns_rule(rule, is_proven=False)
    console.table.play("Ann", "9H").wait(5)
    assert console.view(HOST)["callable"]["1"] == "for rule 1, by Ann"
    console.act(HOST, "penalise", player="Ann", rule="1")
    [penalty] = console.table.round.penalties
    assert penalty.player == "Ann" and ("elephant" in penalty.reason) == (rule is PHRASE)


@pytest.mark.parametrize(
    ("heard", "is_told"), [("purple elephant", True), ("purple elephants", False)]
)
def test_the_transcript_has_a_secret_phrase_only_if_it_was_plainly_said(
    with_anns_rule, heard, is_told
):
    table = with_anns_rule(PHRASE).table
    readings = Reading(tuple(heard.split())), Reading(("purple", "elephant"), 1)
    table.say("purple elephant", open=readings, until=table.now + 1.5).wait(2)
    evening = table.session.evening
    assert not evening.log.unclear  # or it would be left out for that
    assert ("elephant" in str(story_of(evening))) == is_told
    assert "elephant" in str([line.text for line in Story(evening, evening.log, True).lines])


def test_each_player_has_three_guesses_a_round_and_the_table_sees_only_that(with_anns_rule):
    console = with_anns_rule(SKIP)
    assert "used no guess" in console.reply("ben's", "guess", sentence="blah blah")["error"]
    verdict, reading, left = console.act("ben's", "guess", sentence="tens skip").splitlines()
    assert (verdict, "ten" in reading, left[-2:]) == ("Wrong.", True, "2.")
    assert console.act("ben's", "guess", sentence="nines skip").startswith("Right.")
    at_once = [console.begin("ben's", "guess", sentence="sixes skip") for _ in range(2)]
    at_once[0].finish(judgement := at_once[0].work())
    with pytest.raises(RefereeError, match="Ben has no guess left"):
        at_once[1].finish(judgement)
    assert told(console)[:3] == ["Ben guesses at a rule."] * 3
    assert console.view(HOST)["guesses_left"] == {"Ann": 3, "Ben": 0, "Cy": 3, "Dee": 3}
    console.next_round()
    assert console.view(HOST)["guesses_left"]["Ben"] == 3

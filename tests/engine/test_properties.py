"""What must hold for any rules and any game."""

import random
from dataclasses import replace

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from referee.bots.bot import play_out
from referee.bots.virtual_table import VirtualTable
from referee.domain import events
from referee.domain.cards import DECK
from referee.domain.rulings import Penalty, Withdrawn
from referee.engine.round import Round
from referee.engine.setup import Setup
from referee.rules import loader
from referee.script import Script, format_script, parse_script
from simulator.script_generator import generate_script
from tests.support.helpers import ROOT, script

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eve")
HOUSE = loader.load_ruleset(ROOT / "docs/examples/house-rules.toml").rules
# These penalise a legal move, or forbid words that another rule may ask for.
UNAVOIDABLE = {"redundancy", "silent-mao"}
seeds = st.integers(0, 10**6)
setups = st.integers(2, 5).map(lambda count: Setup(NAMES[:count], hand=4))


@st.composite
def rulesets(draw):
    options = st.sampled_from(sorted(set(loader.option_names()) - UNAVOIDABLE))
    ruleset = loader.load_ruleset(
        draw(st.sampled_from(loader.shipped_names())), draw(st.lists(options, max_size=4))
    )
    house_rules = st.sampled_from(sorted(set(HOUSE) - loader.load_ruleset("core").ids))
    for name in draw(st.lists(house_rules, max_size=3)):
        ruleset = ruleset.adding(name, HOUSE[name])
    return ruleset


@settings(max_examples=150)
@given(rulesets(), setups, seeds)
def test_a_perfect_player_is_never_penalised_and_counts_add_up(ruleset, setup, seed):
    table = VirtualTable(Round(ruleset, setup), random.Random(seed))
    table.deal(0)
    play_out(table)
    assert table.game.penalties == []
    for player in table.game.still_in:
        hand = table.game.player(player).hand
        assert hand.count - hand.owed == len(table.hands[player])


@settings(max_examples=60)
@given(rulesets(), setups, seeds)
def test_a_game_with_fouls_is_ruled_the_same_from_its_text_and_at_any_tick_rate(
    ruleset, setup, seed
):
    script = generate_script(ruleset, setup, seed, fouls=0.3, most_moves=25)
    ticking, rng = Round(ruleset, setup), random.Random(seed)
    for event in script.events:
        ticking.advance(round(rng.uniform(ticking.now, event.at), 2))
        ticking.apply(event)
    for game in (ticking, parse_script(format_script(ruleset, setup, script.events)).judge()):
        assert (game.penalties, game.winners) == (script.judge().penalties, script.judge().winners)


@settings(max_examples=60)
@given(rulesets(), setups, seeds, st.sampled_from(DECK))
def test_a_correction_never_adds_a_penalty_in_the_past(ruleset, setup, seed, card):
    script = generate_script(ruleset, setup, seed, fouls=0.3, most_moves=12)
    game = replace(script, events=script.events[:-1]).judge()
    before, now = {penalty.id for penalty in game.penalties}, game.now
    assume(before)
    moves = [event for event in script.events if isinstance(event, events.Play | events.Flip)]
    move = random.Random(seed).choice(moves)
    new_rulings = game.apply(events.CorrectCard(now, card, move.at))
    assert not any(isinstance(ruling, Penalty) for ruling in new_rulings)
    withdrawn = {ruling.penalty.id for ruling in new_rulings if isinstance(ruling, Withdrawn)}
    assert {penalty.id for penalty in game.penalties} == before - withdrawn


@settings(max_examples=40)
@given(rulesets(), setups, seeds, st.sampled_from(DECK), st.floats(0.1, 0.9))
def test_a_fork_plays_on_as_its_round_would_and_leaves_it_alone(ruleset, setup, seed, card, share):
    happenings = list(generate_script(ruleset, setup, seed, fouls=0.3, most_moves=12).events)
    cut = 1 + int(share * (len(happenings) - 1))
    happenings.insert(cut - 1 or 1, events.CorrectCard(happenings[cut - 1].at, card))
    game = Script(ruleset, setup, tuple(happenings[: cut + 1])).judge()
    before, twin = repr(vars(game._state)), game.fork()
    for event in happenings[cut + 1 :]:
        twin.apply(event)
    whole = Script(ruleset, setup, tuple(happenings)).judge()
    assert (twin.penalties, twin.winners) == (whole.penalties, whole.winners)
    assert twin._state.hands == whole._state.hands
    assert repr(vars(game._state)) == before


def test_a_doubtful_count_does_not_win_on_the_next_players_word():
    doubt = "0 flip 5C; 1 set count Ben 1; 1 set turn Ben; 1 doubt count Ben; 3 Ben plays 7C;"
    assert script(f"{doubt} 5.4 ? says mao; 12 end").judge().winners == ["Ben"]
    assert script(f"{doubt} 5.3 Cy plays 6C; 5.4 ? says mao; 12 end").judge().winners == []


def test_mao_after_a_play_from_a_doubtful_hand_is_only_suspected():
    moves = "3 Ann plays 6C; 3.1 ? says mao; 7 end"
    assert len(script(f"0 flip 5C; {moves}").judge().penalties) == 1
    game = script(f"0 flip 5C; 1 doubt count Ann; {moves}").judge()
    assert (len(game.penalties), len(game.suspicions)) == (0, 1)

"""What must hold for any rules and any game."""

import random
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from referee import events
from referee.cards import DECK
from referee.engine.round import Round
from referee.engine.setup import Setup
from referee.rules import loader
from referee.rulings import Penalty
from referee.script import format_script, parse_script
from referee.simulator.rehearsal import rehearse
from referee.training.bots import play_out
from referee.training.cardtable import CardTable
from tests.helpers import ROOT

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
    for name in draw(
        st.lists(st.sampled_from(sorted(set(HOUSE) - loader.load_ruleset("core").ids)), max_size=3)
    ):
        ruleset = ruleset.adding(name, HOUSE[name])
    return ruleset


@settings(max_examples=150)
@given(rulesets(), setups, seeds)
def test_a_perfect_player_is_never_penalised_and_counts_add_up(ruleset, setup, seed):
    table = CardTable(Round(ruleset, setup), random.Random(seed))
    table.deal(0)
    play_out(table)
    assert table.game.penalties == []
    for player in table.state.seats:
        hand = table.state.hands[player]
        assert hand.count - hand.owed == len(table.hands[player])


@settings(max_examples=60)
@given(rulesets(), setups, seeds)
def test_a_game_with_fouls_is_ruled_the_same_from_its_text_and_at_any_tick_rate(
    ruleset, setup, seed
):
    script = rehearse(ruleset, setup, seed, fouls=0.3, most_moves=25)
    ticking, chance = Round(ruleset, setup), random.Random(seed)
    for event in script.events:
        ticking.advance(round(chance.uniform(ticking.state.time.now, event.at), 2))
        ticking.apply(event)
    for game in (ticking, parse_script(format_script(ruleset, setup, script.events)).judge()):
        assert (game.penalties, game.winners) == (script.judge().penalties, script.judge().winners)


@settings(max_examples=60)
@given(rulesets(), setups, seeds, st.sampled_from(DECK))
def test_a_correction_never_adds_a_penalty_in_the_past(ruleset, setup, seed, card):
    script = rehearse(ruleset, setup, seed, fouls=0.3, most_moves=12)
    game = replace(script, events=script.events[:-1]).judge()
    before, now = {penalty.id for penalty in game.penalties}, game.state.time.now
    move = random.Random(seed).choice(
        [event for event in script.events if isinstance(event, events.Play | events.Flip)]
    )
    news = game.apply(events.CorrectCard(now, card, move.at))
    assert not any(isinstance(ruling, Penalty) for ruling in news)
    assert {penalty.id for penalty in game.penalties} <= before

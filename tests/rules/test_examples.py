"""The examples of a read-back are what the engine would really do."""

import re

import pytest

from referee.domain import events
from referee.engine.round import Round
from referee.engine.setup import Setup
from referee.rules.examples import NOTHING, examples_of, telling_apart
from referee.rules.loader import load_ruleset
from referee.rules.outcomes import ON_A_CARD
from referee.rules.ruleset import make_rule
from tests.support.reference_rules import REFERENCE_RULES

PLAYERS = ("Ann", "Ben", "Cy", "Dominic")
ON_CARDS = {
    sentence: rule
    for sentence, rule in REFERENCE_RULES.items()
    if rule.on in ON_A_CARD and not re.search("last_move|letters|choose", str(rule.as_data()))
}
for name, effects in {
    "a skip and a name": {"skip": 1, "say": "{next}"},
    "a reverse and a name": {"reverse": True, "say": "{next}"},
    "again and a name": {"again": True, "say": "{next}"},
    "a reverse and its direction": {"reverse": True, "say": "{direction}"},
    "another rank and a phrase": {"counts-as": "five", "say": "hello"},
    "another rank and its phrase": {
        "counts-as": "five",
        "also": [{"when": "card.rank == 'five'", "say": "hi"}],
    },
    "a raised rank": {"shift-rank": 2, "say": "{card.rank}"},
}.items():
    ON_CARDS[name] = make_rule({"when": "card.rank == 'nine'", **effects})


def played(rule, trial):
    """The round after the trial's cards, and who laid the last."""
    ruleset = load_ruleset("core").adding("new", rule)
    flip, *cards = reversed(trial.cards)
    clockwise = trial.facts.get("direction", "clockwise") == "clockwise"
    first = PLAYERS[(1 - len(cards)) * (1 if clockwise else -1) % 4]  # so that Ann lays the last
    game = Round(ruleset, Setup(PLAYERS, first=first, clockwise=clockwise, hand=30))
    game.apply(events.Flip(0, flip))
    for at, card in enumerate(cards, 1):
        assert not game.refused
        if game.player(game.turn).must_draw and not game.player(game.turn).may_play(card):
            while game.player(game.turn).must_draw:
                game.apply(events.Draw(10 * at - 2, game.turn))
        player = game.turn
        if at == len(cards) and "hand" in trial.facts:
            game.apply(events.SetCount(10 * at - 1, player, trial.facts["hand"] + 1))
        game.apply(events.Play(10 * at, player, (card,)))
    return game, player


@pytest.mark.parametrize("sentence", ON_CARDS)
def test_each_example_is_ruled_as_it_says_with_the_very_words(sentence):
    found = examples_of(rule := ON_CARDS[sentence])
    assert not found.has_an_idle_part and found.shown[0].outcome != NOTHING
    for example in found.shown:
        game, player = played(rule, example.trial)
        assert bool(game.refused) == ("is refused" in example.outcome), example
        fresh = [duty for duty in game.open_duties() if duty.set_at == game.now and duty.spoken]
        due = {" ".join(form) for duty in fresh for form in duty.forms}
        assert due == set(re.findall("“(.*?)”", example.outcome)), example
        if example.outcome == NOTHING and not game.over:
            assert game.turn == game.player(player).next_player, example


def test_an_example_of_one_part_passes_the_other():
    rule = make_rule(
        {
            "when": "card.suit == 'hearts'",
            "say": "love",
            "also": [{"when": "card.value > 2", "refuse": True}],
        }
    )
    loving = [one for one in examples_of(rule).shown if "love" in one.outcome]
    assert loving and all(one.trial.cards[0].rank in "A2" for one in loving)


def test_readings_are_told_apart_by_a_play_on_which_they_differ():
    on_the_ten, after_it, in_words = (
        make_rule({"when": f"{card}.rank == 'ten'", "say": phrase})
        for card, phrase in (
            ("card", "{card.suit}"),
            ("beneath", "{card.suit}"),
            ("card", "its suit"),
        )
    )
    rules = [on_the_ten, after_it, in_words]
    examples = telling_apart(rules)
    assert len({tuple(one.play for one in own) for own in examples}) == 1
    assert len({tuple(one.outcome for one in own) for own in examples}) == 3
    for rule, own in zip(rules, examples, strict=True):
        for example in own:
            due = [" ".join(d.forms[0]) for d in played(rule, example.trial)[0].open_duties()]
            assert due == re.findall("“(.*?)”", example.outcome)


def test_examples_show_a_stack_growing_and_a_play_that_is_no_run():
    stacking = make_rule({"when": "card.rank == 'two'", "draw": "2 * stack", "stack": True})
    assert any("draws 4 cards" in one.outcome for one in examples_of(stacking).shown)
    run = make_rule({"when": "streak(card.colour == 'red') >= 3", "knock": 1})
    assert examples_of(run).shown[-1].outcome == NOTHING


def test_a_refusal_of_the_first_play_is_shown_on_the_first_play():
    rule = make_rule({"when": "plays == 0 and card.rank == 'ace'", "refuse": True})
    example = examples_of(rule).shown[0]
    assert "as card 1 of the round" in example.play and played(rule, example.trial)[0].refused

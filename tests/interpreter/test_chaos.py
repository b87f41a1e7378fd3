"""Whatever the senses report and the table says, the journal replays to what was announced."""

import random
from dataclasses import replace

from referee.domain import events
from referee.domain.cards import DECK
from referee.domain.observations import (
    Cleared,
    Hovered,
    Landed,
    Lifted,
    Lost,
    Reached,
    Rearranged,
    Regained,
    Spoke,
    Thumped,
)
from referee.engine.round import Round
from referee.game.commands import Command
from referee.game.records import RoundBegan
from referee.rules.loader import shipped_names
from referee.script.notation import describe_event, parse_event
from simulator.ideal_sensors import hearing
from tests.support.table import PLAYERS, Table

WORDS = (
    "thank you",
    "pass",
    "mao",
    "last card",
    "point of order",
    "end point",
    "why did you do it",
)
COMMANDS = ("overrule", "that-was", "top-card", "confirm", "turn", "count", "penalty", "resume")
COMMANDS += ("played-it", "same-seats")


def anything(rng, at, game):
    """An observation and its sense. Most cards are legal, so that the referee is seldom lost."""
    played, sense = game.round, rng.choice(["sight", "hearing"])
    player = played.turn if rng.random() < 0.8 else rng.choice(PLAYERS)
    top = played.top_card or DECK[0]
    card = rng.choice([one for one in DECK if one.suit == top.suit or rng.random() < 0.1])
    weights = {"seats": {player: 1}, "no_move": rng.choice([0, 0, 0, 0.1, 0.6])}
    sightings = [
        *[Landed(at, ({card: 1},), top, **weights)] * 12,
        *[Reached(at, **weights)] * 4,
        *(Lifted(at), Cleared(at), Hovered(at), Rearranged(at, card, no_move=0.9)),
        *(Landed(at, ({},), top, **weights), Landed(at, ({card: 1},), None, **weights)),
    ]
    sounds = [*[hearing(at, rng.choice(WORDS))] * 4, Thumped(at, "knock"), Spoke(at, at + 2, "")]
    if rng.random() < 0.05:
        return rng.choice([Lost(at, sense, "a gap"), Regained(at, sense)]), sense
    return (
        (rng.choice(sightings), "sight") if rng.random() < 0.7 else (rng.choice(sounds), "hearing")
    )


def play_anything(reader, seed):
    rng = random.Random(seed)
    options = rng.sample(["hand-limit=6", "play-on=2", "blue-22-pile", "false-slap"], 1)
    rules = shipped_names()[seed % len(shipped_names())]
    game, clocks = Table(reader, rules, hand=3, options=options), {"sight": 2.0, "hearing": 2.0}
    for _ in range(40):
        game.now += rng.choice([0.3, 2, 2, 2, 7])
        seen, sense = anything(rng, game.now, game)
        if sense == "hearing":  # it reports late
            at = max(clocks[sense], game.now - rng.choice([0, 0, 4]))
            seen = replace(seen, at=at)
        clocks[sense] = seen.at
        game.pipeline.observe(seen, sense)
        game.pipeline.interpreter.run_ahead()
        if rng.random() < 0.5:
            clocks = dict.fromkeys(clocks, game.wait(0).now)
        if rng.random() < 0.1:
            name, player, card = (rng.choice(some) for some in (COMMANDS, PLAYERS, DECK))
            game.pipeline.commands.obey(Command(name, player, card, 2))
    return game


def check_replay(game):
    last_round = max((n for n, e in enumerate(game.entries) if type(e) is RoundBegan), default=None)
    played = game.session.round
    replayed = Round(played.ruleset, played.setup)
    if last_round is None:
        replayed.apply(events.Suspend(0, events.RULINGS))
    for event in game.entries[last_round:]:
        if isinstance(event, events.Event):
            replayed.apply(parse_event(event.at, describe_event(event), PLAYERS))
    assert (replayed.penalties, replayed.winners) == (played.penalties, played.winners)
    assert replayed.copy_of_state().hands == played.copy_of_state().hands


def test_the_journal_replays_to_what_was_announced(reader):
    games = [play_anything(reader, seed) for seed in range(5)]
    for game in games:
        check_replay(game)
    assert any("card" in text for game in games for text in game.said)

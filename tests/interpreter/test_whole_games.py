"""The interpreter on whole games, with no pixels or sound.

The oracle is `OracleGame`, which knows its few rules by itself and asks the engine nothing.
"""

import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.domain.cards import DECK, RANK_WORDS
from referee.domain.events import Event
from referee.domain.observations import Heard, Landed, Lifted, Reading
from referee.rules.loader import load_ruleset
from referee.script import format_script, parse_script
from simulator import camera_errors
from simulator.ideal_sensors import ScriptReferee, flawless
from simulator.reacting import ReactingTable
from simulator.recorded import RecordedGame
from simulator.scoring import score_penalties
from tests.support.helpers import ROOT, script

NAMES = ("Ann", "Ben", "Cy", "Dee")
RULES = "with: draw-ends-turn, ace-skips, eight-reverses, name-spades, last-card, say-mao\nhand: 3"
RECORDED = sorted((ROOT / "tests/recorded_games").glob("*.mao"))


class OracleGame:
    """Aces skip, eights reverse, spades are named, and so are the last two cards."""

    def __init__(self, seed, players):
        self.rng, self.names = random.Random(seed), NAMES[:players]
        self.deck = self.rng.sample(DECK, len(DECK))
        self.top, self.turn, self.step, self.at = self.deck.pop(), 0, 1, 1.0
        self.counts = dict.fromkeys(self.names, 3)
        self.lines, self.fouls, self.winners = [f"1 flip {self.top}"], [], []
        self.paid_at = []  # when each foul's card was drawn
        for _ in range(10):
            if not self.winners:
                self.move()
        self.write(6, "end")
        self.script = script(";".join(self.lines), "core", ", ".join(self.names), RULES)

    def write(self, after, line):
        self.at = round(self.at + after, 2)
        self.lines.append(f"{self.at} {line}")

    def take(self, matching):
        card = next(card for card in self.deck if self.matches(card) == matching)
        self.deck.remove(card)
        return card

    def matches(self, card):
        return card.rank == self.top.rank or card.suit == self.top.suit

    def foul(self, player, offence, pays_after):
        self.fouls.append((player, offence))
        self.write(pays_after, f"{player} draws")
        self.paid_at.append(self.at)
        self.counts[player] += 1

    def move(self):
        player, luck, pause = self.names[self.turn], self.rng.random(), self.rng.uniform(2, 3)
        if luck < 0.2:
            other = self.rng.choice([name for name in self.names if name != player])
            culprit, offence = (player, "wrong-card") if luck < 0.1 else (other, "out-of-turn")
            self.write(pause, f"{culprit} plays {self.take(matching=culprit != player)}")
            self.write(2, "take-back")
            self.foul(culprit, offence, 2)
        elif luck < 0.4 or not any(map(self.matches, self.deck)):
            self.write(pause, f"{player} draws")
            self.counts[player] += 1
            self.turn = (self.turn + self.step) % len(self.names)
        else:
            self.play(player, pause, forgets=luck > 0.85)

    def play(self, player, pause, forgets):
        self.top = card = self.take(matching=True)
        self.write(pause, f"{player} plays {card}")
        self.counts[player] -= 1
        self.step *= -1 if card.rank == "8" else 1
        self.turn = (self.turn + self.step * (2 if card.rank == "A" else 1)) % len(self.names)
        phrases = [f"{RANK_WORDS[card.rank]} of spades"] * (card.suit == "S")
        phrases += {0: ["mao"], 1: ["last card"]}.get(self.counts[player], [])
        if said := phrases[forgets:]:
            self.write(0.4, f"{player} says {' '.join(said)}")
            self.at += 1
        if phrases and forgets:
            self.foul(player, "missing-phrase", 5)
        elif not self.counts[player]:
            self.winners = [player]


games = st.builds(OracleGame, st.integers(0, 10**6), st.integers(2, 4))


def rulings(game):
    return [(penalty.player, penalty.offence) for penalty in game.penalties], game.winners


def without_one_move(seen):
    return [*camera_errors.missed_plays(seen), *camera_errors.missed_draws(seen)]


def doubtful(seen, rng):
    """Reported wrongly, by a sense that says that it is unsure."""
    if isinstance(seen, Heard):
        mumble = (Reading(("some", "thing")),)
        return replace(seen, decoyed=mumble, open=mumble, margin=8)
    if isinstance(seen, Landed) and rng.random() < 0.5:
        return replace(seen, odds=({rng.choice(DECK): 0.7},))
    if seen.seats and rng.random() < 0.5:
        return replace(seen, seats={rng.choice(NAMES): 0.7} | dict.fromkeys(seen.seats, 0.3))
    return replace(seen, no_move=0.6)


@settings(max_examples=25)
@given(games)
def test_flawless_senses_give_exactly_the_rulings_and_the_journal_replays_them(game):
    entries = []
    session = ScriptReferee(game.script).referee(flawless(game.script), [entries.append])
    assert rulings(session.round) == (game.fouls, game.winners)

    told = [entry for entry in entries if isinstance(entry, Event)]
    text = format_script(game.script.ruleset, session.round.setup, told)
    replayed = parse_script(text.replace("\n\n", "\n0 suspend rulings\n")).judge()
    assert (replayed.penalties, replayed.winners) == (session.round.penalties, game.winners)


@settings(max_examples=40)
@given(games, st.randoms(use_true_random=False), st.booleans())
def test_one_dropped_or_doubtful_observation_costs_nobody_a_card(game, rng, is_dropped):
    seen = flawless(game.script)
    if is_dropped:
        lifts = [[one for one in seen if one is not lift] for lift in seen if type(lift) is Lifted]
        trial = rng.choice([*without_one_move(seen), *lifts])
    else:
        unlucky = rng.choice(seen)
        trial = [doubtful(one, rng) if one is unlucky else one for one in seen]
    penalties, winners = rulings(ScriptReferee(game.script).referee(trial).round)
    left = list(game.fouls)
    for penalty in penalties:
        assert penalty in left
        left.remove(penalty)
    assert set(winners) <= set(game.winners)
    # A lost count may hide any later foul, but the earlier ones owe nothing to the mistake.
    mistake_at = next(one.at for one in seen if one not in trial)
    earlier = [foul for foul, at in zip(game.fouls, game.paid_at, strict=True) if at < mistake_at]
    assert penalties[: len(earlier)] == earlier


def test_most_fouls_are_still_called_by_name_in_a_game_with_a_missed_move():
    fouls = called = 0
    for seed in range(20):
        game, rng = OracleGame(seed, 2 + seed % 3), random.Random(seed)
        trial = rng.choice(without_one_move(flawless(game.script)))
        penalties, _ = rulings(ScriptReferee(game.script).referee(trial).round)
        assert not Counter(penalties) - Counter(game.fouls)
        fouls, called = fouls + len(game.fouls), called + len(penalties)
    assert fouls > 30 and called > 0.7 * fouls


@pytest.mark.parametrize(
    ("seed", "missed_at", "called", "only_seems"),
    [
        (0, 26.28, [("Ann", "missing-phrase"), ("Ben", "missing-phrase")], ("Ben", "wrong-card")),
        (33, 18.6, [("Ben", "missing-phrase"), ("Ann", "wrong-card")], ("Ann", "out-of-turn")),
        (271, 5.8, [], ("Ann", "out-of-turn")),
    ],
)
def test_a_penalty_card_after_a_missed_move_is_not_taken_for_proof_of_another_foul(
    seed, missed_at, called, only_seems
):
    game = OracleGame(seed, 2)
    trials = without_one_move(flawless(game.script))
    trial = next(trial for trial in trials if all(one.at != missed_at for one in trial))
    result = ScriptReferee(game.script).referee(trial).round
    assert only_seems not in game.fouls
    assert only_seems in [(one.player, one.offence) for one in result.suspicions]
    assert rulings(result)[0] == called


def test_recorded_games_have_their_winners_most_of_their_fouls_and_no_other():
    fouls = missed = 0
    for recorded in map(RecordedGame.load, RECORDED):
        game = ScriptReferee(recorded.script).referee(recorded.as_sensed).round
        truth = recorded.script.judge()
        marks = score_penalties(truth.penalties, game.penalties)
        assert (marks.wrongful, game.winners) == ([], truth.winners)
        fouls, missed = fouls + len(truth.penalties), missed + len(marks.missed)
    assert fouls >= 8 and missed < fouls / 3


@pytest.mark.parametrize("sees_cards", [True, False])
def test_simulated_players_react_only_to_what_is_called(sees_cards):
    ruleset, setup = load_ruleset("core"), script("", "core").setup
    told = []

    def sensing(happenings, until):
        before = len(flawless(replace(script(""), events=tuple(told))))
        told.extend(happenings)
        return flawless(replace(script(""), events=tuple(told)))[before:] * sees_cards

    table = ReactingTable(ruleset, setup, 3, sensing)
    played = table.play(fouls=0.6, most_moves=12)
    takes_back = [one for one in flawless(played) if isinstance(one, Lifted)]
    assert len(table.fouls) >= 2 and table.wrongful == []
    assert (table.missed == table.fouls) != sees_cards
    assert bool(takes_back) == sees_cards

"""Two tables play alike, but Ann's secret rule differs. Until one rules, nobody else can tell.

A rule has ruled once the tables differ in their announced penalties, or in the cards that are owed.
"""

import io
import random
from contextlib import closing, redirect_stderr, redirect_stdout
from dataclasses import replace

import pytest

from referee.cli.printers import JsonPrinter, TextPrinter
from referee.domain.cards import DECK
from referee.errors import RefereeError
from referee.transcript.exports import as_csv, as_markdown, as_subtitles
from referee.transcript.page import as_page
from referee.transcript.story import Story
from tests.support.keyboard import Keyboard
from tests.support.phones import HOST, Console, add_rule
from tests.support.table import PLAYERS

NINE, RED = "card.rank == 'nine'", "card.colour == 'red'"
RULES = [
    {"when": NINE, "say": "purple elephant"},
    {"when": RED, "say": "badger", "who": "next"},
    {"when": NINE, "knock": 2},
    {"when": NINE, "say": "too slow"},
    {"on": "draw", "say": "thanks a lot"},
    {"when": NINE, "skip": 1},
    {"when": RED, "reverse": True},
    {"when": NINE, "again": True},
    {"when": NINE, "draw": 2},
    {"when": NINE, "miss-turn": True, "who": "previous"},
    {"when": NINE, "counts-as-suit": "clubs"},
    {"when": NINE, "refuse": True},
    {"when": "beneath.rank == 'nine' and card.colour == 'red'", "refuse": True},
    {"when": RED, "slap": 1},
    {"forbid": "banana"},
    {"on": "called", "reason": "breaking a house rule"},
    {"when": RED, "remember": {"reds": "memory('reds') + 1"}, "say": "{memory('reds')}"},
    {"when": NINE, "choose": "rank"},
    {"when": NINE, "wild": True},
    {"when": RED, "jump-in": True},
    *("holy-cow", "fuzzy-worms", "no-sports-talk", "showing-hand", "neighbour-call", "annoying"),
]
WORDS = ["purple elephant", "no purple elephant", "badger", "banana", "football", "well then"]
REASONS = ["the wrong card", "playing out of turn", "failure to say it", "talking", "too slow"]
REASONS += ["failure to say purple elephant", "failure to knock or draw", "showing your hand", ""]
STEPS = 24


def any_play(rng):
    """Mostly in turn and matching, by no rule but those two. It never looks at either table."""
    top, seat = next(card for card in DECK if str(card) == "5H"), -1
    while True:
        seat += rng.choices([1, 2, 0, -1], [16, 2, 1, 1])[0]
        cards = [card for card in DECK if card.rank in ("3", "5", "6", "9", "10")]
        matching = [c for c in cards if c != top and (c.suit == top.suit or c.rank == top.rank)]
        top = rng.choices(matching, [1 + 2 * (card.rank == "9") for card in matching])[0]
        top = top if rng.random() < 0.9 else rng.choice(cards)
        yield PLAYERS[seat % len(PLAYERS)], str(top)


def any_action(rng):
    """Of Ben's phone."""
    other, sentence = rng.choice(["Ann", "Cy", "Dee"]), rng.choice(["tens skip", "blah blah"])
    call = {"action": "call", "player": other, "text": rng.choice(REASONS)}
    slow = [
        {"action": "guess", "sentence": sentence},
        {"action": "read rule", "sentence": rng.choice(["holy-cow", "nines skip"])},
        {"action": "add rule", "sentence": "nines skip", "number": 1, "player": "Ann"},
    ]
    quick = [
        *[[call, {"action": "challenge"}]] * 4,
        *[[{"action": "settle"}]] * 3,
        [{"action": "dispute", "rulings": [rng.randint(1, 3)]}],
        [{"action": "own rules", "player": "Ann"}],
        [{"action": "drop own rule", "player": "Ann", "number": rng.choice([1, 9])}],
        [{"action": "learn rule"}],
    ]
    return [rng.choice(slow)] if rng.random() < 0.05 else rng.choice(quick)


def any_correction(rng, console):
    view = console.view(HOST)
    move = next((line["move"] for line in view["timeline"] if line.get("has_a_card")), None)
    return rng.choice(
        [
            {"action": "correct", "move": move, "card": rng.choice(["9S", "3H"])},
            {"action": "correct", "move": move},
            {"action": "top", "card": "6C"},
            {"action": "count", "player": "Cy", "number": 18},
            {"action": "overrule"},
            {"action": "undo", "label": view["undo"] or ""},
        ]
    )


def announced(log):
    game = log.game
    return [replace(one, id=0, probability=1, rival="") for one in game.penalties], game.winners


def owed(log):
    return [log.game.player(name).hand.owed for name in PLAYERS]


def exports(evening, folder):
    stories = [Story(evening, log) for log in evening.rounds]
    pages = as_markdown("", [], stories), as_page("", [], stories, folder)
    texts = *pages, as_csv(stories), as_subtitles(stories)
    return "\n".join(texts).splitlines()


def without_ids(view):
    """The host's taps name records by their ids. No screen shows one."""
    ids = dict.fromkeys(("key", "move", "ruling", "standing"))
    lines = {name: [line | ids for line in view[name]] for name in ("timeline", "disputes")}
    return view | lines


class AtTheConsole:
    def __init__(self, table, rule, seed):
        players_call = seed % 2 == 0
        # Senses that have yet to prove themselves only suspect, so the rules stay secret longer.
        self.table = table(rules="baltimore", hand=20, quiet=players_call, is_proven=players_call)
        self.session, self.console = self.table.session, Console(self.table)
        self.console.claim("phone", "Ben")
        self.console.add_rule("Ann", rule)
        self.console.next_round()
        self.console.act(HOST, "turn", player="Ann")
        self.rng = random.Random(seed)
        self.plays, self.replies = any_play(self.rng), []

    def step(self):
        rng, table = self.rng, self.table
        match rng.choices(["play", "draw", "say", "tap", "correct"], [10, 1, 2, 6, 2])[0]:
            case "play":
                table.play(*next(self.plays), sure=rng.random() < 0.8).wait(rng.choice([0.5, 5]))
            case "draw":
                table.draw(next(self.plays)[0])
            case "say":
                table.say(rng.choice(WORDS)).wait(1)
            case "tap":
                self.replies += [self.console.reply("phone", **one) for one in any_action(rng)]
            case "correct":
                self.replies.append(self.console.reply(HOST, **any_correction(rng, self.console)))

    def end(self):
        self.console.reply(HOST, "wins", player="Ben")
        self.replies.append(self.console.reply("phone", "add rule", sentence="nines skip"))

    def told(self):
        console = self.console
        return console.view("phone"), self.replies, without_ids(console.view(HOST)), self.table.said

    def close(self):
        self.console.act("phone", "give up name")


class AtTheKeyboard:
    def __init__(self, _table, rule, seed):
        self.keyboard = keyboard = Keyboard("catalina", players_call=True, hand=20)
        self.session, self.printed = keyboard.session, io.StringIO()
        add_rule(self.session, keyboard.commands, "Ann", rule)
        keyboard("new round; flip 5H; it is Ann to play")
        self.session.subscribers += [TextPrinter(self.session), JsonPrinter(self.session)]
        self.rng, self.now = random.Random(seed), 0
        self.plays = any_play(self.rng)

    def step(self):
        rng, self.now = self.rng, self.now + 4
        player, other = rng.sample(PLAYERS, 2)
        call = f"{player} says {other}, penalty for {rng.choice(REASONS)}"
        asides = [[f"{player} says {rng.choice(WORDS)}"], [call, "bad call"], ["good call"]]
        if rng.random() < 0.1:
            self.type(rng.choice(["drop rule holy-cow", "drop anyway rule holy"]))
        for line in rng.choice(asides) if rng.random() < 0.4 else [self.a_play()]:
            self.type(f"{self.now} {line}")
        self.type("status")

    def a_play(self):
        return "{} plays {}".format(*next(self.plays))

    def end(self):
        self.type(f"{self.now + 4} end")

    def type(self, line):
        with redirect_stdout(self.printed), redirect_stderr(self.printed):
            try:
                print(self.keyboard(line).reply)
            except RefereeError as error:
                print(error)

    def told(self):
        return self.printed.getvalue().splitlines()

    def close(self):
        self.keyboard.stored.close()


def steps_in_secret(tables, folder):
    """Plays until a rule has ruled, and checks after each step that both have told the same."""
    first, second = tables

    def differ(fact):
        return fact(first.session.evening.log) != fact(second.session.evening.log)

    for step in range(STEPS + 1):
        for one in tables:
            one.step() if step < STEPS else one.end()
        if differ(announced) or differ(owed):
            break
        assert first.told() == second.told()
        if step % 4 == 0:  # each holds all that came before
            assert exports(first.session.evening, folder) == exports(second.session.evening, folder)
    return step


@pytest.mark.parametrize("kind", [AtTheConsole, AtTheKeyboard])
def test_all_that_is_told_is_the_same_under_two_secret_rules_until_one_rules(kind, table, tmp_path):
    steps, secret_fouls = [], 0
    rules = random.Random(kind.__name__).sample(RULES, len(RULES))
    for seed, (rule, other) in enumerate(zip(rules[::2], rules[1::2], strict=True)):
        print(f"Seed {seed}: {rule} against {other}")
        with closing(kind(table, rule, seed)) as one, closing(kind(table, other, seed)) as two:
            steps.append(steps_in_secret([one, two], tmp_path))
        logs = (each.session.evening.log for each in (one, two))
        secret_fouls += sum(f.rule in log.secret_rules for log in logs for f in log.game.suspicions)
    # Or there would have been nothing to keep secret.
    assert sum(steps) > STEPS * len(steps) / 3 and secret_fouls > len(steps) / 2


@pytest.mark.parametrize(
    "probe",
    [
        "Cy plays 6H; Dee says Ben, failure to say purple elephant; bad call",  # too late
        "Cy plays 6H; Dee says Ben, wrong card; bad call",
        "Cy plays 6H; Dee says no purple elephant; referee bad call",
        "; was that a foul; status; end; recap",
    ],
)
def test_no_probe_tells_any_of_the_rules_on_a_nine_from_another(probe, tmp_path):
    told = []
    for rule in (one for one in RULES if NINE in str(one) and "draw" not in one):
        with closing(AtTheKeyboard(None, rule, 0)) as table:
            for line in f"it is Ben to play; Ben plays 9H; {probe}".split(";"):
                table.type(line)
        if not table.session.round.penalties:
            told.append((table.told(), exports(table.session.evening, tmp_path)))
    assert len(told) > 5 and all(one == told[0] for one in told)


def test_a_card_refused_in_silence_stays_secret_once_the_referee_calls_again():
    told = []
    for rule in ({"when": NINE, "refuse": True}, {"when": NINE, "skip": 1}):
        with closing(AtTheKeyboard(None, rule, 0)) as table:
            for line in ("Ann plays 9H", "referee calls", "status"):
                table.type(line)
        told.append(table.told())
    assert told[0] == told[1] and "Top card 9♥" in str(told[0])

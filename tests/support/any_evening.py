"""Commands and typed lines at random, and the state of the evening that they bring."""

from contextlib import suppress

from referee.domain.cards import DECK
from referee.errors import RefereeError
from referee.game.command_parser import CommandParser
from referee.game.evening import totals
from simulator.ideal_sensors import hearing
from tests.support.sessions import story_of, taps_on
from tests.support.table import PLAYERS


def state_of(evening, at=0):
    """All that the table can see or that judges it, once time has gone on to `at`."""
    rounds = []
    for log in evening.rounds:
        game = log.game.fork()
        game.advance(at if log is evening.log else 0)
        state = game.copy_of_state()
        table = state.turn, state.clockwise, state.face_up, state.hands, state.forced, game.paused
        rulings = game.penalties, game.confirmable, game.winners, game.suspended
        duties = [(duty.player, duty.clause.rule, duty.closes) for duty in game.open_duties()]
        rounds.append((game.history, table, rulings, duties, story_of(evening, log)))
    undoable = [one.label for one in evening.log.decisions.values()]
    again = evening.last_ruling and evening.last_ruling.text
    whole = evening.lineup, evening.modes.quiet, evening.rule_maker, totals(evening.rounds)
    return rounds, undoable, again, whole


def any_command(rng, session):
    """How it is given, and what it is. Moves are named by how far back they are."""
    game, card = session.round, rng.choice(DECK)
    player, ruling = rng.choice(game.setup.players), rng.choice([1, *game.charged])
    spoken = ["overrule", "stop calling that", f"penalty on {player}", f"that was {player}", "undo"]
    spoken += [f"top card is the {card.spoken}", f"{player} has two cards", "pause", "resume"]
    spoken += ["undo", "warm up", "good call", "say again", f"it is {player} to play"]
    spoken += ["bad call", f"penalty on {player} for sulking"]
    taps = [
        {"action": "call", "player": player, "caller": rng.choice(PLAYERS), "text": "wrong card"},
        *({"action": name, "player": player} for name in ("penalise", "turn", "wins", "leave")),
        *({"action": name, "rulings": [ruling]} for name in ("overrule", "uphold")),
        {"action": "dispute", "player": player, "rulings": [ruling]},
        {"action": "count", "player": player, "by": rng.choice([-1, 1])},
        {"action": "missed", "player": player, "card": rng.choice(["", str(card)])},
        {"action": "correct", "move": rng.randrange(3), "card": rng.choice(["", str(card)])},
        {"action": "correct", "move": rng.randrange(3), "player": player},
        {"action": "quiet", "on": rng.random() < 0.4},
        {"action": "seat", "players": rng.sample(PLAYERS, 4)},
        *[{"action": "undo"}] * 4,
    ]
    if game.over:
        rule = {"action": "add rule", "sentence": f"{rng.choice(['fours', 'sixes'])} skip"}
        taps = [*[rule, {"action": "next round"}] * 3, {"action": "play on"}, *taps[-3:]]
    if rng.random() < 0.35:
        return "speech", rng.choice([*spoken, "new round"])
    return "tap", rng.choice(taps)


def any_typed_line(rng, game):
    player = game.turn if rng.random() < 0.85 else rng.choice(game.setup.players)
    top = game.top_card or DECK[0]
    card = rng.choice([one for one in DECK if one.suit == top.suit or rng.random() < 0.1])
    lines = [*[f"{player} plays {card}"] * 8, f"{player} draws", f"{player} says thank you"]
    lines += ["", "undo", f"set count {player} 1", f"{game.now + 12:.2f} {player} says mao"]
    if rng.random() < 0.25:
        lines = ["? says damn", "? says what is that", "stands", "take-back", "cancel rule"]
        lines += ["add anyway rule tens skip", "drop anyway rule 1", "join Eve", "leave Eve"]
    return "typing", rng.choice(lines) if game.started else f"flip {card}"


def give(session, commands, how, what):
    game = session.round
    if how == "speech":
        parser = CommandParser(game.ruleset, game.setup.players)
        if command := parser.command_in(hearing(game.now, f"referee {what}")):
            commands.obey(command)
    elif how == "tap":
        if "move" in what:
            moves = [seq for seq, _ in session.evening.log.moves()]
            what = what | {"move": [*moves, 0, 0, 0][what["move"]]}
        with suppress(RefereeError):
            taps_on(session, commands)(**what)


def give_at_the_keyboard(session, keyboard, how, what):
    with suppress(RefereeError):
        keyboard.type(what) if how == "typing" else give(session, keyboard.commands, how, what)

"""Writes the script of a game as people might play it: at their pace, with some fouls."""

import random
from dataclasses import dataclass, replace

from referee.bots.bot import Bot
from referee.bots.virtual_table import VirtualTable
from referee.domain import events
from referee.domain.events import Event
from referee.domain.rulings import Ruling
from referee.engine.round import Round
from referee.engine.setup import Setup
from referee.rules.ruleset import Ruleset
from referee.script import Script

WORD_TAKES = 0.36  # seconds
REACH_TAKES = 1.5
FOULS = ("card", "turn", "duty", "duty", "talk", "stall")  # equally likely
QUESTIONS = (
    "what did you just play",
    "why did you do that",
    "is it my turn now",
    "how many cards do you have",
)
CHATTER = (
    "this is going well",
    "i need a better hand",
    "that was close",
    "i never get anything good",
)


OWN_PENALTIES = ("penalty for explaining the rules", "that is a card for being smug", "")


@dataclass(frozen=True)
class Manner:
    """How a table plays, whatever its rules."""

    gaps: tuple[float, float] = (1.7, 3.6)  # the least and most seconds from move to move
    haste: float = 1.0  # above 1, short gaps are the commoner
    own_penalties: float = 0.0  # on each turn, for something that no rule covers


STEADY, LIVELY = Manner(), Manner((0.9, 6), 2.5, 0.05)


def generate_script(
    ruleset: Ruleset, setup: Setup, seed: int, fouls: float = 0.12, most_moves: int = 60
) -> Script:
    """`fouls` is the probability of a foul on each turn. The round stops at `most_moves`."""
    return ScriptGenerator(ruleset, setup, random.Random(seed)).play(fouls, most_moves)


class ScriptGenerator:
    """Its players react to every foul, as if a flawless referee had called it."""

    def __init__(
        self, ruleset: Ruleset, setup: Setup, rng: random.Random, manner: Manner = STEADY
    ) -> None:
        self._manner = manner
        self.events: list[Event] = []
        self.table = VirtualTable(Round(ruleset, setup), rng, self.apply)
        self._rng, self._bots = rng, {name: Bot(self.table, name) for name in setup.players}
        self._quiet_at = 0.0

    def play(self, fouls: float, most_moves: int, flip_at: float = 1.5) -> Script:
        game = self.table.game
        self.table.deal(flip_at)
        for _ in range(most_moves):
            if not game.over:
                self.turn(fouls)
        self.apply(events.End(self.after(5 if game.over else 1.5)))
        return Script(game.ruleset, game.setup, tuple(self.events))

    def apply(self, event: Event) -> list[Ruling]:
        if isinstance(event, events.Say):
            # One microphone cannot follow two voices at once, so players speak in turn.
            delayed = min(self._quiet_at + 0.1, event.at + 0.8)
            event = replace(event, at=round(max(event.at, delayed), 2))
            self._quiet_at = event.at + 0.2 + WORD_TAKES * len(event.text.split())
        event = replace(event, at=max(event.at, self.table.game.now if self.events else 0))
        self.events.append(event)
        rulings = self.table.game.apply(event)
        if isinstance(event, events.Reshuffle):
            self.table.game.advance(event.at + 2)
        return rulings

    def after(self, seconds: float) -> float:
        """A time `seconds` from now, or later if somebody is still speaking then."""
        return round(max(self.table.game.now + seconds, self._quiet_at + 0.5), 2)

    def turn(self, fouls: float) -> None:
        game, rng = self.table.game, self._rng
        bot, runs_out = self._bots[game.turn], game.clock_runs_out
        foul = rng.choice(FOULS) if rng.random() < fouls else ""
        is_drawing = bot.seat.has_begun_a_forced_draw
        at = self.after(REACH_TAKES if is_drawing else self._gap())
        at = round(min(at, runs_out - 0.6), 2) if runs_out else at
        if bot.seat.has_drawn:
            at = self.after(2.0 if self.table.legal_cards(bot.name) else 1.0)
            self._move(at, bot, forgets=foul == "duty")
        elif foul == "stall" and runs_out:
            game.advance(runs_out + 1)
        elif foul == "talk":
            self._talk()
        elif foul in ("card", "turn") and not is_drawing and self._misplay(at, bot, foul == "turn"):
            self._take_back(round(at + 2, 2))
        else:
            self._move(at, bot, forgets=foul == "duty")
        self._settle_penalties()
        if self._manner.own_penalties and rng.random() < self._manner.own_penalties:
            self._penalise_unasked()

    def _gap(self) -> float:
        least, most = self._manner.gaps
        return float(least + (most - least) * self._rng.random() ** self._manner.haste)

    def _penalise_unasked(self) -> None:
        game, rng = self.table.game, self._rng
        if game.over or game.open_duties() or game.clock_runs_out:
            return
        caller, player = rng.sample(game.still_in, 2)
        if words := rng.choice(OWN_PENALTIES):
            self.apply(events.Say(self.after(0.8), caller, words))
        self.apply(events.Penalise(self.after(0.3), player))
        self._settle_penalties()

    def _talk(self) -> None:
        game, rng = self.table.game, self._rng
        asks = any(clause.does.opening_after for clause in game.rules_in_force.on("speech"))
        speaker, words = rng.choice(game.still_in), rng.choice(QUESTIONS if asks else CHATTER)
        self.apply(events.Say(self.after(1.2), speaker, words))
        game.advance(game.now + 2.1)

    def _move(self, at: float, bot: Bot, forgets: bool) -> None:
        game = self.table.game
        bot.move(at)
        forgotten = self._rng.choice(bot.duties()) if forgets and bot.duties() else None
        for other in self._bots.values():
            is_urgent = any(game.closes_at(duty) <= game.now for duty in other.duties())
            said_at = game.now if is_urgent else round(max(at + 0.35, game.now), 2)
            other.do_duties(said_at, forgotten)
        if forgotten:
            game.advance(game.closes_at(forgotten) + 0.5)

    def _misplay(self, at: float, on_turn: Bot, out_of_turn: bool) -> bool:
        if not out_of_turn:
            return on_turn.play_a_wrong_card(at)
        table = self.table
        player = self._rng.choice([name for name in table.game.still_in if name != on_turn.name])
        top = table.pile[-1]
        tempting = [
            card
            for card in table.hands[player]
            if card.suit == top.suit and not table.is_legal(player, card)
        ]
        return bool(tempting) and not table.play(at, player, tempting[0])

    def _take_back(self, at: float) -> None:
        self.apply(events.TakeBack(at))

    def _settle_penalties(self) -> None:
        """Each player gives thanks for any penalty, and takes the cards that they are owed."""
        for bot in self._bots.values():
            if bot.seat.is_playing and any(duty.penalty for duty in bot.duties()):
                bot.do_duties(self.after(1.2))
            while bot.seat.is_playing and bot.collect(self.after(REACH_TAKES)):
                bot.do_duties(round(self.table.game.now + 0.3, 2))

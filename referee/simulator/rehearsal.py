"""Writes the script of a game as people might play it: at their pace, with some fouls."""

import random
from dataclasses import replace

from referee import events
from referee.engine import deadlines
from referee.engine.round import Round
from referee.engine.setup import Setup
from referee.events import Event
from referee.rules.ruleset import Ruleset
from referee.rulings import Ruling
from referee.script import Script
from referee.training.bots import Bot
from referee.training.cardtable import CardTable

WORD_TAKES = 0.36  # seconds
REACH_TAKES = 1.5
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


def rehearse(
    ruleset: Ruleset, setup: Setup, seed: int, fouls: float = 0.12, most_moves: int = 60
) -> Script:
    """`fouls` is the chance of one on each turn. A round is cut short at `most_moves`."""
    return Rehearsal(ruleset, setup, random.Random(seed)).play(fouls, most_moves)


class Rehearsal:
    """Its players react to every foul, as if a flawless referee had called it."""

    def __init__(self, ruleset: Ruleset, setup: Setup, chance: random.Random) -> None:
        self.events: list[Event] = []
        self.table = CardTable(Round(ruleset, setup), chance, self.apply)
        self._chance, self._bots = chance, {name: Bot(self.table, name) for name in setup.players}
        self._quiet_at = 0.0

    def play(self, fouls: float, most_moves: int) -> Script:
        game = self.table.game
        self.table.deal(1.5)
        for _ in range(most_moves):
            if not game.state.over:
                self.turn(fouls)
        self.apply(events.End(self.after(5 if game.state.over else 1.5)))
        return Script(game.ruleset, game.setup, tuple(self.events))

    def apply(self, event: Event) -> list[Ruling]:
        if isinstance(event, events.Say):
            # One microphone cannot follow two at once, so a chorus speaks in turn.
            event = replace(
                event, at=round(max(event.at, min(self._quiet_at + 0.1, event.at + 0.8)), 2)
            )
            self._quiet_at = event.at + 0.2 + WORD_TAKES * len(event.text.split())
        event = replace(event, at=max(event.at, self.table.state.time.now if self.events else 0))
        self.events.append(event)
        rulings = self.table.game.apply(event)
        if isinstance(event, events.Reshuffle):
            self.table.game.advance(event.at + 2)
        return rulings

    def after(self, seconds: float) -> float:
        return round(max(self.table.state.time.now + seconds, self._quiet_at + 0.5), 2)

    def turn(self, fouls: float) -> None:
        state, chance = self.table.state, self._chance
        bot, foul = (
            self._bots[state.turn],
            chance.choice(["card", "turn", "duty", "duty", "talk", "stall"])
            if chance.random() < fouls
            else "",
        )
        runs_out = deadlines.clock_runs_out(state)
        at = self.after(
            REACH_TAKES if state.forced and state.forced.paid else chance.uniform(1.7, 3.6)
        )
        at = round(min(at, runs_out - 0.6), 2) if runs_out else at
        if state.drawer:
            at = self.after(1.0 if not self.table.legal_cards(bot.name) else 2.0)
        elif foul == "stall" and runs_out:
            self.table.game.advance(runs_out + 1)
            return self._pay_up()
        elif foul == "talk":
            asks = any(clause.does.opening_after for clause in state.ruleset.on("speech"))
            self.apply(
                events.Say(
                    self.after(1.2),
                    chance.choice(state.seats),
                    chance.choice(QUESTIONS if asks else CHATTER),
                )
            )
            self.table.game.advance(state.time.now + 2.1)
            return self._pay_up()
        elif (
            foul in ("card", "turn")
            and not (state.forced and state.forced.paid)
            and self._misplay(at, bot, foul == "turn")
        ):
            self._take_back(round(at + 2, 2))
            return self._pay_up()
        bot.move(at)
        forgotten = chance.choice(bot.duties()) if foul == "duty" and bot.duties() else None
        for other in self._bots.values():
            prompt = any(duty.closes <= state.time.playing for duty in other.duties())
            other.do_duties(
                state.time.now if prompt else round(max(at + 0.35, state.time.now), 2), forgotten
            )
        if forgotten:
            self.table.game.advance(state.time.when(forgotten.closes) + 0.5)
        return self._pay_up()

    def _misplay(self, at: float, on_turn: Bot, out_of_turn: bool) -> bool:
        if not out_of_turn:
            return on_turn.play_a_wrong_card(at)
        table = self.table
        player = self._chance.choice([name for name in table.state.seats if name != on_turn.name])
        top = table.pile[-1]
        tempting = [
            card
            for card in table.hands[player]
            if card.suit == top.suit and not table.is_legal(player, card)
        ]
        return bool(tempting) and not table.play(at, player, tempting[0])

    def _take_back(self, at: float) -> None:
        self.apply(events.TakeBack(at))

    def _pay_up(self) -> None:
        state = self.table.state
        for bot in self._bots.values():
            if (
                not state.over
                and bot.name in state.seats
                and any(duty.penalty for duty in bot.duties())
            ):
                bot.do_duties(self.after(1.2))
            while (
                not state.over and bot.name in state.seats and bot.collect(self.after(REACH_TAKES))
            ):
                bot.do_duties(round(state.time.now + 0.3, 2))

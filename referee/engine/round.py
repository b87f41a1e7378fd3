"""One round of Mao. This is the engine's front door."""

from copy import copy
from dataclasses import replace

from referee import events
from referee.engine import deadlines, dispatch
from referee.engine.ledger import Ledger
from referee.engine.setup import Setup, player_named
from referee.engine.state import State
from referee.events import NOBODY, Event
from referee.rules.ruleset import Ruleset
from referee.rulings import Penalty, Ruling, Withdrawn, Won

RULED_WITHIN, SAME_TIME = 12.0, 1.0  # seconds


class Round:
    """Give it events in time order, and it answers each with the rulings that follow."""

    def __init__(self, ruleset: Ruleset, setup: Setup) -> None:
        self.ruleset, self.setup = ruleset, setup
        self.state = State(ruleset, setup, Ledger())
        self._history: list[Event] = []

    @property
    def penalties(self) -> list[Penalty]:
        """Those that stand."""
        return list(self.state.ledger.standing.values())

    @property
    def winners(self) -> list[str]:
        return list(self.state.winners)

    def advance(self, moment: float) -> list[Ruling]:
        """Time has passed: rules on every deadline before this moment."""
        deadlines.advance(self.state, moment)
        return self._news()

    def apply(self, event: Event) -> list[Ruling]:
        player = getattr(event, "player", NOBODY)
        if player != NOBODY and player not in self.setup.players:
            event = replace(event, **{"player": player_named(player, self.setup.players)})  # type: ignore[arg-type]
        rulings = self.advance(event.at)
        if (amended := self._amended(event)) is not None:
            return rulings + self._replay(amended)
        self._history += dispatch.apply(self.state, event)
        return rulings + self._news()

    def fork(self) -> "Round":
        """On which to try a move out."""
        twin = copy(self)
        twin.state, twin._history = self.state.fork(), list(self._history)
        return twin

    def _news(self) -> list[Ruling]:
        ledger = self.state.ledger
        news, ledger.news = ledger.news, []
        return news

    def _amended(self, event: Event) -> list[Event] | None:
        """The history as this event says that it really was. None if it corrects nothing."""
        if not isinstance(event, events.CorrectCard | events.CorrectPlayer | events.TakeBack):
            return None
        history, moment = list(self._history), getattr(event, "move_at", None)
        for index, past in reversed(list(enumerate(history))):
            if moment is not None and past.at != moment:
                continue
            match event, past:
                case events.CorrectCard(_, card), events.Play(_, _, cards):
                    history[index] = replace(past, cards=(*cards[:-1], card))
                case events.CorrectCard(_, card), events.Flip() | events.SetTop():
                    history[index] = replace(past, card=card)
                case events.CorrectPlayer(
                    _, player
                ), events.Play() | events.Draw() | events.Collect():
                    history[index] = replace(past, player=player)
                case events.TakeBack(), events.Play(unsure=True):
                    del history[index]
                case events.TakeBack(), events.Play() | events.TakeBack() | events.Stands():
                    return None
                case _:
                    continue
            return history
        return None

    def _replay(self, history: list[Event]) -> list[Ruling]:
        """Plays the round again. That may withdraw penalties, and never adds one in the past."""
        before, now = self.state, self.state.time.now
        self._play_through(history, before)
        grounded = [past for past in history if not _has_lost_its_ground(past, before, self.state)]
        if len(grounded) < len(history):
            self._play_through(grounded, before)
        ledger = self.state.ledger
        gone = [p for p in before.ledger.standing.values() if p.id not in ledger.standing]
        won = [Won(now, player) for player in self.state.winners if player not in before.winners]
        return [*(Withdrawn(now, penalty) for penalty in gone), *won]

    def _play_through(self, history: list[Event], before: State) -> None:
        self.state = State(self.ruleset, self.setup, before.ledger.for_replay())
        self._history = [
            settled for past in history for settled in dispatch.apply(self.state, past)
        ]
        self.advance(before.time.now)
        self.state.ledger.repeatable = None


def _has_lost_its_ground(past: Event, before: State, after: State) -> bool:
    """It carries a ruling that the engine had found too, and after a correction does not."""
    if isinstance(past, events.Wins):
        return past.player in before.winners and after.hands[past.player].count > 0
    if not isinstance(past, events.Charge | events.IsOut):
        return False
    was, is_now = (
        [
            found.at
            for found in state.ledger.findings
            if past.player in (found.player, NOBODY)
            if getattr(found, "rule", None) == getattr(past, "rule", None)
        ]
        for state in (before, after)
    )
    # The interpreter's clock may differ a little from this round's, and it may rule late.
    latest = max((at for at in was if -RULED_WITHIN < at - past.at < SAME_TIME), default=None)
    return latest is not None and not any(abs(at - latest) < SAME_TIME for at in is_now)

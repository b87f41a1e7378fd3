"""Calls in a practice: bots make some of them, and the learner may catch a bot's foul first."""

from referee.bots.bot import Bot
from referee.bots.virtual_table import VirtualTable
from referee.domain import events
from referee.domain.events import UNCALLED
from referee.game.announcements import Feedback
from referee.game.session import Session

BOTS_CALL = 0.35  # the share of missed phrases and knocks
LEFT_TO_CALL, TIME_TO_CALL = 0.7, 4.0  # the share of plainly wrong cards; seconds
NO_FOUL = "I saw no such foul."


class TableCalls:
    def __init__(self, session: Session, table: VirtualTable, learner: str) -> None:
        self._session, self._game, self._table, self._learner = session, table.game, table, learner
        self.open_until: float | None = None  # while a bot's wrong card lies uncalled
        self._has_called = False  # the learner, who has yet to be told what came of it
        self._may_be_for_a_remark = False  # which is judged only some seconds later

    def lay_a_wrong_card(self, bot: Bot, at: float) -> bool:
        """False if it holds none. One that looks wrong to anybody may be left to be called."""
        table, game = self._table, self._game
        if not (card := bot.a_wrong_card()):
            return False
        is_plain = card.rank != table.pile[-1].rank and card.suit != table.pile[-1].suit
        is_calm = not game.open_duties() and game.has_judged_all_speech
        if is_plain and is_calm and table.rng.random() < LEFT_TO_CALL:
            table.apply(events.Suspend(at, UNCALLED))
            self.open_until = at + TIME_TO_CALL - 0.1  # before a last card would stand
        table.play(at, bot.name, card)
        if not game.uncalled or self.open_until is None:
            self._take_it_back(at)
        return True

    def call_the_card(self, at: float) -> None:
        """The learner has let it pass, so a bot calls it, or else the referee."""
        for foul in self._game.uncalled:
            self._let_a_bot_call(at, foul.player, foul.reason)
        self._take_it_back(at)

    def call_missed_duties(self, until: float) -> None:
        """Sometimes a bot speaks up as the time for a duty runs out, just before the referee."""
        game = self._game
        due = [d for d in game.open_duties() if game.closes_at(d) < until and d.cards]
        if len(due) != 1 or due[0].forgiven or due[0].penalty is not None or self._has_called:
            return
        if not game.paused and self._table.rng.random() < BOTS_CALL:
            duty = due[0]
            reason = f"failure to {'say ' * duty.spoken}{duty.wanted}"
            # A rule with a reason of its own may not want its words told.
            reason = "" if duty.clause.does.reason else reason
            self._let_a_bot_call(game.closes_at(duty), duty.player, reason)

    def learner_calls(self, said: events.Say) -> None:
        self._may_be_for_a_remark = not self._game.has_judged_all_speech
        self._table.apply(said)
        self._has_called = bool(self._game.accusations)

    def follow_up(self, now: float) -> None:
        game = self._game
        if self.open_until is not None and not game.uncalled:
            self._take_it_back(now)
        is_judged = game.has_judged_all_speech or not self._may_be_for_a_remark
        if self._has_called and is_judged and not game.open_duties():
            self._has_called = False
            own = [one for one in game.accusations if one.caller == self._learner]
            if own and not (own[-1].rulings or game.over):
                self._session.say(NO_FOUL)

    def _take_it_back(self, at: float) -> None:
        table, self.open_until = self._table, None
        for foul in self._game.uncalled:
            table.apply(events.Confirm(at, foul.id, foul.player))
        if self._game.players_call:
            table.apply(events.Restore(at, UNCALLED))
        table.apply(events.TakeBack(at))

    def _let_a_bot_call(self, at: float, accused: str, reason: str) -> None:
        """It tells a learner no more than the referee would, and nothing in silent play."""
        bots = [name for name in self._game.still_in if name not in (accused, self._learner)]
        is_told_all = self._session.evening.learners.get(accused, Feedback.CALL) is Feedback.CALL
        if bots and not self._game.ruleset.silent:
            words = f"{accused}, {reason if reason and is_told_all else 'penalty'}"
            self._table.apply(events.Say(at, self._table.rng.choice(bots), words))

"""The bots of a practice round: when they move, what they play, and how they foul."""

from collections.abc import Callable

from referee.bots.bot import Bot
from referee.bots.virtual_table import VirtualTable
from referee.domain import events
from referee.domain.words import to_words
from referee.engine.duties import Duty
from referee.practice.curriculum import Lesson
from referee.practice.dealer import Dealer
from referee.practice.examples import Examples
from referee.rules.bans import breaks
from referee.transcript.silences import GIVEN_AWAY_AFTER

THINKING = (2.0, 3.2)  # seconds
AFTER_A_DRAW = 1.2
# If bots always moved briskly, a silence would tell the learner whose turn it is.
HESITATION = (GIVEN_AWAY_AFTER, 5.8)
HESITATION_RATE = 0.15  # for no reason, so that a slow learner can show that they know to wait
FOUL_RATE = 0.09  # the share of a bot's turns on which it fouls on purpose
JUMP_RATE = 0.5
DRAW_RATE = 0.6  # when the cards that it was really dealt do not fit
PATIENT_SHARE, PATIENT_PLAYS = 0.7, 50  # in such rounds no bot goes out before so many plays
OATH, INSTEAD_OF_AN_OATH = "Damn", "Oh dear"
# Each is harmless in one tradition and a foul in another.
REMARKS = ("Whose turn is it?", OATH, "I love a game of Mao", "Nice one")


class Opponents:
    def __init__(
        self,
        table: VirtualTable,
        learner: str,
        lesson: Lesson,
        lay_a_wrong_card: Callable[[Bot, float], bool],
    ) -> None:
        focus, self._lay_a_wrong_card = lesson.focus, lay_a_wrong_card
        self._examples = Examples(table, learner, lesson.to_show)
        self._table, self._learner, self._dealer = table, learner, Dealer(table, learner, focus)
        self._bots = {name: Bot(table, name, ", ") for name in table.hands if name != learner}
        clauses = (clause for clause in table.game.ruleset.clauses if clause.rule in focus)
        self._turning = {clause.rule for clause in clauses if clause.changes_the_turn}
        self._may_remark = bool(focus)  # the first lesson has no bans, so a remark would mislead
        self._is_patient = table.rng.random() < PATIENT_SHARE
        self._fired = table.game.times_fired
        self._forgotten: Duty | None = None
        self._has_fouled = False  # on this turn

    def thinking_time(self) -> float:
        """Asked once after each move."""
        table, seat = self._table, self._table.game.player(self._learner)
        fired, self._fired = table.game.times_fired - self._fired, table.game.times_fired
        latest = seat.situation().last_move
        if latest.kind == "draw" and latest.player == table.game.turn != self._learner:
            return AFTER_A_DRAW
        may_jump_in = table.game.turn != self._learner and table.legal_cards(self._learner)
        is_a_test = may_jump_in or not self._turning.isdisjoint(fired)
        hesitates = is_a_test or table.rng.random() < HESITATION_RATE
        return table.rng.uniform(*(HESITATION if hesitates else THINKING))

    def move(self, at: float) -> None:
        """One move by the bot on turn, or by another that jumps in."""
        table, rng = self._table, self._table.rng
        bot = self._bots[table.game.turn]
        if self._jump_in(at) or self._give_an_example(bot, at):
            return
        fouls = self._has_fouled = not self._has_fouled and rng.random() < FOUL_RATE
        if fouls and rng.random() < 0.5:
            self._foul_before_moving(bot, at)
            return
        card = None if self._would_rather_draw(bot) else self._dealer.card_for(bot.name)
        if card:
            table.play(at, bot.name, card)
            self._forgotten = next(iter(bot.duties()), None) if fouls else None
        else:
            self._draw_or_pass(bot, at)

    def do_duties(self, at: float) -> None:
        for bot in self._bots.values():
            bot.do_duties(at, self._forgotten)

    def _give_an_example(self, bot: Bot, at: float) -> bool:
        """Of a group's added rule. False if the bot has done nothing."""
        table, examples, dealer = self._table, self._examples, self._dealer
        if not (table.hands[bot.name] and bot.seat.is_to_move) or self._holds_back(bot):
            return False
        if words := examples.banned_words(bot.name):
            table.apply(events.Say(at, bot.name, words))
        elif examples.wants_a_foul():
            return self._lay_a_wrong_card(bot, at)
        elif card := examples.card_for(bot.name, dealer.hidden()):
            dealer.put(card, table.hands[bot.name])
            if not table.play(at, bot.name, card):
                table.apply(events.TakeBack(at))
        else:
            return False
        return True

    def _would_rather_draw(self, bot: Bot) -> bool:
        table, seat = self._table, bot.seat
        if not table.hands[bot.name]:
            return True
        if not seat.may_draw or seat.situation().last_move.player == bot.name:
            return self._holds_back(bot) and seat.may_draw
        is_stuck = seat.must_draw or not table.legal_cards(bot.name)
        return self._holds_back(bot) or (is_stuck and table.rng.random() < DRAW_RATE)

    def _holds_back(self, bot: Bot) -> bool:
        """The rules on going out can be learnt only by a learner who gets that far."""
        table = self._table
        is_early = table.game.plays < PATIENT_PLAYS
        return self._is_patient and is_early and len(table.hands[bot.name]) == 1

    def _draw_or_pass(self, bot: Bot, at: float) -> None:
        table, seat = self._table, bot.seat
        if seat.has_drawn:
            bot.pass_turn(at)
        else:
            while table.draw(at, bot.name) and seat.has_begun_a_forced_draw:
                pass

    def _jump_in(self, at: float) -> bool:
        table = self._table
        for name in (name for name in self._bots if name != table.game.turn):
            if name in table.game.still_in and len(table.hands[name]) > 1:
                self._dealer.offer_a_jump(name)
                if (cards := table.legal_cards(name)) and table.rng.random() < JUMP_RATE:
                    return table.play(at, name, cards[0])
        return False

    def _foul_before_moving(self, bot: Bot, at: float) -> None:
        table = self._table
        may_lay = table.rng.random() < 0.5 and not bot.seat.must_draw
        if not (may_lay and self._lay_a_wrong_card(bot, at)) and self._may_remark:
            table.apply(events.Say(at, bot.name, self._remark(bot)))

    def _remark(self, bot: Bot) -> str:
        """A bot swears only to show a rule against swearing."""
        remark, situation = self._table.rng.choice(REMARKS), bot.seat.situation()
        bans = self._table.game.ruleset.firing("speech", situation, "forbid")
        is_banned = any(breaks(ban, to_words(remark), situation) for ban in bans)
        return INSTEAD_OF_AN_OATH if remark == OATH and not is_banned else remark

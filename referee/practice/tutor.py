"""One newcomer against bots who know the rules. Time stands still while the newcomer thinks."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from referee.bots.bot import Bot
from referee.bots.rule_inventor import invent_rule
from referee.bots.virtual_table import VirtualTable
from referee.domain import events
from referee.domain.cards import Card
from referee.domain.observations import Heard
from referee.domain.words import Words, fold, respelt
from referee.engine.setup import Setup
from referee.errors import RefereeError
from referee.game.fast_forward import close_windows
from referee.game.plan import Plan
from referee.game.session import Subscriber
from referee.practice.curriculum import DeckStacker, next_lesson
from referee.practice.progress import read_progress
from referee.rules.vocabulary import vocabulary_of
from referee.speech.phrase_check import Verdict, best_words, check_phrase
from referee.transcript.archive import read_archive
from referee.transcript.attempts import attempts_in
from referee.transcript.journal import list_sessions
from referee.transcript.stored_session import StoredSession

BOT_NAMES = ("Ada", "Bo", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hal")
FOUL_RATE = 0.07  # the share of a bot's turns on which it fouls on purpose
TIME_STEP = 0.05  # seconds of game time between moves


@dataclass(frozen=True)
class Move:
    """All that the learner does at one moment. With nothing in it, they wait."""

    card: Card | None = None
    draw: bool = False
    words: str = ""
    knocks: int = 0
    slap: bool = False
    heard: Sequence[Heard] = ()


def seating(learner: str, bots: int, hand: int | None) -> Setup:
    if not 1 <= bots < len(BOT_NAMES):
        raise RefereeError(f"There can be 1 to {len(BOT_NAMES) - 1} bots.", "Change --bots.")
    names = [name for name in BOT_NAMES if fold(name) != fold(learner)][:bots]
    return Setup((*names, learner), hand=hand)  # the learner deals, and so has examples to follow


class Tutor:
    def __init__(
        self, plan: Plan, subscribers: Sequence[Subscriber], every_rule: bool = False
    ) -> None:
        """The plan's one learner plays. With `every_rule` there is no curriculum."""
        self.stored_session = StoredSession.new(plan)
        self.session, [self.learner] = self.stored_session.session, plan.learners
        self.syllabus = self.session.evening.ruleset
        self.progress = read_progress(self.learner, list_sessions())
        self._every_rule, self._rng = every_rule, random.Random(plan.inventor.rng.random())
        self.stored_session.details |= {"source": "practice", "syllabus": self.syllabus.as_data()}
        self._phrases: tuple[Words, ...] | None = None
        self._choose_lesson()
        self.stored_session.open(subscribers)
        self._deal()

    @property
    def hand(self) -> list[Card]:
        return sorted(self.table.hands[self.learner], key=lambda card: (card.suit, card.order))

    @property
    def is_over(self) -> bool:
        return not self.table.game.player(self.learner).is_playing

    @property
    def headline(self) -> str:
        return self.progress.headline(self.syllabus)

    @property
    def phrases(self) -> tuple[Words, ...]:
        """What this round's rules ask for. Finding them is slow, so it waits until one is said."""
        if self._phrases is None:
            game = self.table.game
            self._phrases = vocabulary_of(game.ruleset, game.setup.players).phrases
        return self._phrases

    def act(self, move: Move) -> None:
        """The learner's move, and then one bot's, unless the learner has been penalised."""
        if self.is_over:
            raise RefereeError("This round is over. Start the next one.")
        if move.card and move.card not in self.hand:
            raise RefereeError(f"You do not hold {move.card.symbol}. Choose a card from your hand.")
        game = self.table.game
        penalties_before = game.player(self.learner).hand.penalties
        was_on_turn = game.turn == self.learner
        had_duties = any(duty.player == self.learner for duty in game.open_duties())
        earlier_penalties = game.charged
        self._make_move(move)
        self._close_duties(earlier_penalties)
        if not self.is_over and game.player(self.learner).hand.penalties == penalties_before:
            if was_on_turn and not (move.card or move.draw or had_duties):
                self._wait_on_turn()
            self._let_a_bot_move()
        if self.is_over:
            past = read_archive(self.stored_session.folder).rounds[-1]
            self.progress.today.add_round(attempts_in(past)[self.learner])

    def next_round(self, new_secret: bool = False) -> None:
        if new_secret:
            name, rule = invent_rule(self.syllabus, self.session.inventor)
            self.syllabus = self.syllabus.adding(name, rule)
            self.session.evening.added.append(name)
        self._choose_lesson()
        self.session.next_round()
        self._deal()

    def close(self) -> None:
        self.stored_session.close()

    def _choose_lesson(self) -> None:
        evening = self.session.evening
        at_once = self.syllabus.ids if self._every_rule else evening.added
        self._lesson = next_lesson(self.syllabus, self.progress, at_once)
        evening.ruleset = self._lesson.ruleset

    def _deal(self) -> None:
        self.table = table = VirtualTable(self.session.round, self._rng, self.session.apply)
        self._stacker = DeckStacker(table, self.learner, self._lesson.focus)
        self._bots = {
            name: Bot(table, name, partial(self._stacker.worth, name))
            for name in table.hands
            if name != self.learner
        }
        self._phrases = None
        self.session.apply(events.Suspend(self.session.now, events.NOBODY))
        self.session.apply(events.Suspend(self.session.now, "too-slow"))
        table.deal(self._soon())
        self._let_a_bot_move()

    def _soon(self) -> float:
        return round(self.session.now + TIME_STEP, 6)

    def _make_move(self, move: Move) -> None:
        at, me, apply = self._soon(), self.learner, self.session.apply
        if move.card and not self.table.play(at, me, move.card):
            apply(events.TakeBack(at))
        if move.draw:
            self.table.draw(at, me)
        for sound in [events.Knock(at, me)] * move.knocks + [events.Slap(at, me)] * move.slap:
            apply(sound)
        if move.words.strip():
            apply(events.Say(at, me, respelt(move.words, self.phrases)))
        if move.heard:
            self._hear(at, move.heard)

    def _hear(self, at: float, hearings: Sequence[Heard]) -> None:
        """As at a real table, doubt costs nothing, and a misheard word is no offence."""
        session = self.session
        for heard in hearings:
            session.publish(replace(heard, at=at, until=at))
            words = " ".join(best_words(heard, self.phrases))
            if not heard.interrupts and any(" ".join(one) in words for one in self.phrases):
                session.apply(events.Say(at, events.NOBODY, words))
        for duty in self.table.game.open_duties():
            mine = duty.player == self.learner and duty.spoken
            if mine and check_phrase(duty.forms, hearings) is not Verdict.NOT_SAID:
                session.apply(events.Waive(at, duty.player, duty.clause.rule))

    def _wait_on_turn(self) -> None:
        game = self.table.game
        if (until := game.player(game.turn).may_play_on_until) is not None:
            self.session.advance(until + TIME_STEP)
        elif game.turn == self.learner:
            self.session.say("Everyone looks at you.", "Play a card, or draw.")

    def _close_duties(self, earlier_penalties: frozenset[int]) -> None:
        """Rules on the learner's open duties, except those that a new penalty has just brought."""
        self._answer_for_bots()
        close_windows(
            self.session,
            sparing=lambda duty: duty.penalty not in {None, *earlier_penalties},
            between=self._answer_for_bots,
        )
        self._hand_out_cards()

    def _answer_for_bots(self) -> None:
        for bot in self._bots.values():
            bot.do_duties(self.session.now)

    def _hand_out_cards(self) -> None:
        game = self.table.game
        for player in self.table.hands:
            while game.player(player).is_playing and game.player(player).hand.owed:
                self.table.draw(self.session.now, player)
        self._answer_for_bots()

    def _let_a_bot_move(self) -> None:
        game = self.table.game
        if game.paused:
            self.session.apply(events.Resume(self._soon()))
        name, plays = game.turn, game.plays
        while not game.over and game.turn == name and name in self._bots and game.plays == plays:
            self._move_bot(self._bots[name])

    def _move_bot(self, bot: Bot) -> None:
        game, fouling = self.table.game, self._rng.random() < FOUL_RATE
        self._stacker.prepare(bot.name)
        tries_a_wrong_card = fouling and not bot.seat.must_draw and self._rng.random() < 0.5
        if tries_a_wrong_card and bot.play_a_wrong_card(self._soon()):
            self.session.apply(events.TakeBack(self.session.now))
        else:
            bot.move(self._soon())
            others_owe = any(duty.player != bot.name for duty in game.open_duties())
            if fouling and not others_owe and (duties := bot.duties()):
                bot.do_duties(self.session.now, forgetting=duties[0])
                close_windows(self.session)
        self._answer_for_bots()
        self._hand_out_cards()

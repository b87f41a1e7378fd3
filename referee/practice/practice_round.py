"""One round of a learner against bots, on a clock that the caller moves."""

import random
from dataclasses import dataclass, replace
from functools import cached_property

from referee.bots.virtual_table import VirtualTable
from referee.domain import events
from referee.domain.cards import Card
from referee.domain.observations import Heard, HeardCall
from referee.domain.rulings import Penalty, Ruling
from referee.domain.words import Words, contains, nearly_holds, to_words
from referee.engine.duties import Duty
from referee.errors import RefereeError
from referee.game.fast_forward import STEP
from referee.game.records import Entry, HandHeld
from referee.game.session import Session
from referee.practice.curriculum import Lesson
from referee.practice.early_sounds import Sound, is_early
from referee.practice.opponents import Opponents
from referee.practice.screen import PASSED, PROMPT, Screen
from referee.practice.table_calls import TableCalls
from referee.practice.time_limits import TOO_SLOW, TimeLimits
from referee.rules.learnable import without
from referee.rules.spoken_calls import call_finder
from referee.rules.vocabulary import vocabulary_of
from referee.speech.heard_calls import with_any_call
from referee.speech.phrase_check import Verdict, best_words, check_phrase
from referee.transcript.attempts import AttemptLog, Tally

MOST_MOVES = 150  # cards laid or drawn, allowed or not
AFTER_A_PENALTY, AFTER_WORDS, AFTER_A_PAUSE = 3.0, 1.2, 5.0  # seconds before play goes on
PROMPTED_AFTER = 6.0
LONGEST_WAIT = 10.0  # for somebody's duty


@dataclass(frozen=True)
class Move:
    """All that the learner does at one moment."""

    card: Card | None = None
    draw: bool = False
    words: str = ""
    knocks: int = 0
    slap: bool = False


class PracticeRound:
    """It subscribes to the session, whose round must have begun."""

    def __init__(
        self,
        session: Session,
        learner: str,
        lesson: Lesson,
        rng: random.Random,
        screen: Screen,
    ) -> None:
        self._session, self._game, self._learner = session, session.round, learner
        self._screen, self._secret = screen, session.evening.lineup.added
        self.table = VirtualTable(self._game, rng, self._apply_at_the_table)
        self._moved_at: list[float] = []
        self.is_prompted = False
        self._calls = TableCalls(session, self.table, learner)
        self._opponents = Opponents(self.table, learner, lesson, self._calls.lay_a_wrong_card)
        self._limits = TimeLimits(self.table, learner, lesson)
        self._hands: dict[float, list[Card]] = {}
        self._attempts = AttemptLog(self._game, [learner], self._hands, self._secret)
        self._typed: list[tuple[float, Words]] = []
        self._heard: list[Heard] = []
        self._early: list[Sound] = []  # shown at once, but judged with the learner's next move
        self._finder = call_finder(self._game.ruleset, self._game.setup.players)
        self._quiet_since = session.now  # the latest move, pass or penalty
        self._bots_ready_at = session.now
        self._has_moved = True

    def __call__(self, entry: Entry) -> None:
        if isinstance(entry, events.Play | events.Draw | events.CannotDraw):
            self._moved_at.append(entry.at)
            self._has_moved = True
        elif isinstance(entry, Penalty):
            self._quiet_since, self.is_prompted = entry.at, False
            self._hold_bots(AFTER_A_PENALTY)

    @property
    def moves(self) -> int:
        return len(self._moved_at)

    @property
    def hand(self) -> list[Card]:
        """In the order in which they came, so that no card moves from under a finger."""
        return list(self.table.hands[self._learner])

    @property
    def is_over(self) -> bool:
        return self._game.over

    @property
    def tally(self) -> Tally:
        return self._attempts.tally(self._learner)

    @property
    def own_duties(self) -> list[Duty]:
        return [duty for duty in self._game.open_duties() if duty.player == self._learner]

    @cached_property
    def phrases(self) -> tuple[Words, ...]:
        """What this round's rules ask for. Finding them is slow, so it waits until they are."""
        return vocabulary_of(self._game.ruleset, self._game.setup.players).phrases

    def deal(self) -> None:
        for kind in (events.NOBODY, TOO_SLOW):
            self._apply(events.Suspend(self._session.now, kind))
        self.table.deal(self._soon())
        self._follow_up()

    def act(self, move: Move) -> None:
        if self.is_over:
            raise RefereeError("This round is over. Start the next one.")
        if move.card and move.card not in self.hand:
            raise RefereeError(f"You do not hold {move.card.symbol}. Choose a card from your hand.")
        at, me, apply = self._soon(), self._learner, self._apply
        if self._calls.open_until is not None and (move.card or move.draw):
            self._calls.call_the_card(at)  # they were about to play on a card that is not staying
            self._follow_up()
            return
        if move.draw and (seat := self._game.player(me)).has_drawn:
            apply(events.SetTurn(at, seat.passes_to))
            self._announce_a_pass()
            move = replace(move, draw=False)
        if move.card or move.draw:
            self._hands[at] = self.hand
            self._session.publish(HandHeld(at, tuple(self.hand)))
        if move.card and not self.table.play(at, me, move.card):
            apply(events.TakeBack(at))
        if move.draw:
            self.table.draw(at, me)
        if has_moved := bool(move.card or move.draw):
            self._apply_early_sounds()
        sounds: list[Sound] = [events.Knock(at, me)] * move.knocks
        sounds += [events.Slap(at, me)] * move.slap
        if move.words.strip():
            said = events.Say(at, me, " ".join(move.words.split()))
            if self._finder.find(to_words(move.words)):
                self._calls.learner_calls(said)
            else:
                self._typed.append((at, to_words(move.words)))
                sounds.append(said)
        for sound in sounds:
            if not has_moved and is_early(sound, self._game):
                self._early.append(sound)
                self._screen.show_early(sound)
            else:
                apply(sound)
        self._hold_bots(AFTER_WORDS)
        self._follow_up()

    def hear(self, heard: Heard) -> None:
        """As at a real table, a word that may have been misheard is no offence."""
        now = self._session.now
        self._session.publish(heard := replace(heard, at=now, until=now))
        owed = [form for duty in self._session.round.open_duties() for form in duty.forms]
        self._heard.append(heard := with_any_call(heard, self._finder, owed))
        words = best_words(heard, self.phrases)
        if self.is_over or heard.interrupts:
            return
        if isinstance(heard, HeardCall) and heard.is_sure:
            self._calls.learner_calls(events.Say(now, self._learner, " ".join(words)))
            self._follow_up()
        elif contains(words, self.phrases):
            said = events.Say(now, events.NOBODY, " ".join(words))
            if self._would_tell_a_secret(words):
                self._screen.leave_out(said)
            self._apply(said)
            self._hold_bots(AFTER_WORDS)
            self._follow_up()

    def pass_time(self, seconds: float) -> None:
        """Time stands still once the learner has been prompted, and nothing else is to come."""
        until = self._session.now + seconds
        while (moment := self._next_moment()) is not None and moment <= until:
            self._go_on_to(moment)
        if moment is not None:  # a deadline must not pass between two moments, unanswered
            self._session.advance(max(self._session.now, min(until, moment - 2 * STEP)))

    def wait(self) -> None:
        """Until somebody moves, is penalised or is prompted."""
        before = self._quiet_since, self.is_prompted
        while before == (self._quiet_since, self.is_prompted):
            if (moment := self._next_moment()) is None:
                return
            self._go_on_to(moment)

    def _would_tell_a_secret(self, words: Words) -> bool:
        """Only a rule's phrases are shown as heard, so showing one would confirm it."""
        ruleset, players = self._game.ruleset, self._game.setup.players
        tradition = without(ruleset, {*self._secret} & ruleset.ids)
        secret = {*self.phrases} - {*vocabulary_of(tradition, players).phrases}
        for one in self._screen.happenings:
            if one.player != self._learner:
                secret = {
                    phrase for phrase in secret if not contains(to_words(one.words), [phrase])
                }
        return contains(words, list(secret))

    def _apply_at_the_table(self, event: events.Event) -> list[Ruling]:
        if self.moves >= MOST_MOVES and isinstance(event, events.Draw | events.CannotDraw):
            self._end_if_due()  # in the middle of a bot's forced draw
            return []
        return self._apply(event)

    def _apply(self, event: events.Event) -> list[Ruling]:
        earlier = self._session.advance(event.at)
        self._attempts.see(event := replace(event, at=round(max(event.at, self._game.now), 6)))
        return earlier + self._session.apply(event)

    def _soon(self) -> float:
        return round(self._session.now + STEP, 6)

    def _hold_bots(self, seconds: float) -> None:
        self._bots_ready_at = max(self._bots_ready_at, self._session.now + seconds)

    def _next_moment(self) -> float | None:
        game = self._game
        if game.over:
            return None
        due = self._table_goes_on_at(), self._limits.penalty_due_at()
        moments = [moment for moment in due if moment is not None]
        is_pending = game.open_duties() or game.player(game.turn).has_drawn
        if (is_pending or not game.has_judged_all_speech) and game.next_deadline is not None:
            moments.append(game.next_deadline + STEP)
        return max(self._soon(), round(min(moments), 6)) if moments else None

    def _table_goes_on_at(self) -> float | None:
        """When a bot will move, a pause will end, or the learner will be prompted or passed."""
        game, seat = self._game, self._game.player(self._learner)
        if self._calls.open_until is not None:
            return self._calls.open_until
        if game.paused:
            return self._bots_ready_at + AFTER_A_PAUSE
        if game.turn != self._learner:
            moment = self._limits.bot_moves_at(self._bots_ready_at)
        elif self.is_prompted or (seat.has_drawn and self.table.legal_cards(self._learner)):
            return None
        else:
            moment = self._bots_ready_at if seat.has_drawn else self._quiet_since + PROMPTED_AFTER
        return max(moment, self._quiet_since + LONGEST_WAIT) if game.open_duties() else moment

    def _go_on_to(self, moment: float) -> None:
        game, session = self._game, self._session
        for duty in self.own_duties:
            if game.closes_at(duty) < moment and self._may_have_been_said(duty):
                self._apply(events.Waive(session.now, duty.player, duty.clause.rule))
        self._calls.call_missed_duties(moment)
        seat = game.player(self._learner)
        could_play_on = seat.has_drawn and self.table.legal_cards(self._learner)
        self._limits.penalise_by(moment)
        session.advance(moment)
        if could_play_on and not seat.has_drawn:
            self._announce_a_pass()
        self._follow_up()
        if game.over or (due := self._table_goes_on_at()) is None or round(due, 6) > moment:
            return
        if self._calls.open_until is not None:
            self._calls.call_the_card(moment)
        elif game.paused:
            self._apply(events.Resume(moment))
            self._quiet_since, self.is_prompted = moment, False
        elif game.turn != self._learner:
            self._opponents.move(moment)
            self._hold_bots(AFTER_WORDS)
        elif (until := seat.may_play_on_until) is not None:
            session.advance(until + STEP)  # they have drawn, and there is nothing to wait for
        else:
            self.is_prompted = True
            session.say(*PROMPT)
        self._follow_up()

    def _apply_early_sounds(self) -> None:
        while self._early:
            self._apply(replace(self._early.pop(0), at=self._session.now))

    def _announce_a_pass(self) -> None:
        self._session.say(PASSED)
        self._quiet_since = self._session.now
        self._hold_bots(AFTER_A_PENALTY)

    def _may_have_been_said(self, duty: Duty) -> bool:
        """Mistyped, unclear, or said early by a learner who then took long to find the card."""
        since = min(duty.opens, max((at for at in self._moved_at if at < duty.set_at), default=0))
        typed = [words for at, words in self._typed if at > since]
        heard = [one for one in self._heard if one.at > since]
        is_typed = any(nearly_holds(words, form) for words in typed for form in duty.forms)
        is_unclear = bool(heard) and check_phrase(duty.forms, heard) is not Verdict.NOT_SAID
        return duty.spoken and (is_typed or is_unclear)

    def _follow_up(self) -> None:
        """After anything: the bots say their part, and penalty cards are handed out."""
        now = self._session.now
        self._calls.follow_up(now)
        if self._game.turn != self._learner:  # it may have passed without a move
            self._apply_early_sounds()
        self._opponents.do_duties(now)
        for player in self.table.hands:
            self.table.settle(now, player)
        self._opponents.do_duties(now)
        if self._has_moved:
            self._has_moved, self._quiet_since, self.is_prompted = False, now, False
            self._hold_bots(self._opponents.thinking_time())
        self.is_prompted &= self._game.turn == self._learner and not self._game.paused
        self._end_if_due()

    def _end_if_due(self) -> None:
        game = self._game
        if not game.over and self.moves >= MOST_MOVES:
            self._session.say("That round has gone on long enough.")
            self._apply(events.End(game.now))
        elif not (game.over or game.player(self._learner).is_playing):
            self._apply(events.End(game.now))

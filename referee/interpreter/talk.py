"""What hearings mean for the game: words to pass on, duties to waive, and forbidden speech."""

from collections import deque

from referee import events
from referee.engine.duties import SUIT_FORMS, Duty
from referee.events import NOBODY
from referee.interpreter.bench import Bench
from referee.interpreter.offences import is_credible, is_proven
from referee.observations import Heard, Spoke, Thumped, likeliest
from referee.rules.bans import without
from referee.rules.situation import SUIT_NAMES
from referee.rules.vocabulary import Vocabulary
from referee.rulings import Penalty
from referee.speech.check import Verdict, best_words, check_phrase, has_words, is_clear, may_hold
from referee.words import Words, contains, to_words

THANKS = (("thank", "you"), ("thanks",))


class TalkReader:
    def __init__(self, bench: Bench) -> None:
        self.vocabulary = Vocabulary()
        self.unknown_words: frozenset[str] = frozenset()
        self.deaf_until = -1000.0
        self._bench = bench
        self._heard: deque[Heard] = deque(maxlen=30)
        self._thumps: deque[Thumped] = deque(maxlen=30)
        self._spoke: deque[Spoke] = deque(maxlen=5)

    def heard(self, heard: Heard, is_command: bool) -> None:
        bench = self._bench
        self._heard.append(heard)
        if (
            is_command
            or bench.state.over
            or not (words := best_words(heard, self.vocabulary.phrases))
        ):
            return
        if "hearing" in bench.lost and not is_clear(heard):
            bench.doubts.pause = True
            return  # the next room's talk
        if sum(map(bool, without(words, self.vocabulary.phrases))) > 1:
            bench.chatter_at = bench.now
        was_paused, drawer = bench.state.time.paused, bench.state.drawer
        thanks_due = any(
            duty.penalty or duty.forms[0] in THANKS for duty in bench.state.open_duties()
        )
        bench.emit(events.Say(bench.now, NOBODY, " ".join(words)))
        if may_hold(heard, THANKS):
            bench.doubts.clock = True
            if thanks_due or bench.unanswered:
                bench.accept()
            else:
                bench.thanked_at = bench.now
        self._doubt_the_pause(heard, was_paused)
        self._doubt_the_pass(heard, bench.state.moves[0].player if drawer else None)
        self.recount()

    def thumped(self, thump: Thumped) -> None:
        self._thumps.append(thump)
        if thump.kind != "unsure":
            self._bench.emit(
                (events.Knock if thump.kind == "knock" else events.Slap)(self._bench.now, NOBODY)
            )

    def spoke(self, spoke: Spoke) -> None:
        self._spoke.append(spoke)
        self._bench.emit(events.RefereeSpeaks(self._bench.now, max(spoke.until, self._bench.now)))

    def surely_missed(self, duty: Duty) -> bool:
        if "hearing" in self._bench.lost or self.deaf_until >= duty.opens:
            return False
        if any(
            self._talked_over(duty, spoke) for spoke in self._spoke if spoke.until >= duty.opens
        ):
            return False
        # What began before the window and ended before the card was said of an earlier move.
        heard = [
            one
            for one in self._since(duty.opens)
            if one.at >= duty.opens or one.until > duty.set_at - 0.8
        ]
        if not duty.spoken:
            unsure = any(
                thump.at >= duty.opens
                for thump in self._thumps
                if thump.kind != duty.forms[0][0].strip("<>")
            )
            # Knocks in quick succession may be counted short, and a voice may cover one.
            counted = any(thump.at >= duty.set_at - 0.5 for thump in self._thumps)
            return not (unsure or counted or any(map(has_words, heard)))
        unknown = any(word in self.unknown_words for form in duty.forms for word in form)
        if unknown or duty.penalty is not None:  # thanks are mumbled, in any number of ways
            return not any(map(has_words, heard))
        return check_phrase(duty.forms, heard) is Verdict.NOT_SAID

    def doubt_what_was_said(self) -> None:
        """Before a move: words may show that we have missed something."""
        self._notice_orphan_phrases()
        self._doubt_what_was_called()

    def _notice_orphan_phrases(self) -> None:
        """A card's phrase with no card to it suggests a play that we did not see."""
        bench, state = self._bench, self._bench.state
        if state.moves and any(
            contains(utterance.unspent, self.vocabulary.of_cards)
            for utterance in state.heard
            if state.moved_at + 1 < utterance.at < bench.now - 1.5
        ):
            bench.doubts.lose_track()

    def _doubt_what_was_called(self) -> None:
        """A suit or a Beatle may have been called and misheard, or the reverse."""
        bench, state = self._bench, self._bench.state
        if not state.laid or not (
            calls := [c for c in state.ruleset.on("play") if c.does.call_suit or c.does.if_said]
        ):
            return
        laid_at, card = state.laid[-1][0], state.pile[0]
        situation = state.situation(card.player or state.dealer)
        heard = [one for one in self._since(laid_at - 2.5) if has_words(one)]
        deaf = (
            "hearing" in bench.lost
            or self.deaf_until >= laid_at - 2.5
            or any(s.until > laid_at for s in self._spoke)
        )
        for clause in (clause for clause in calls if clause.holds(situation)):
            if clause.does.call_suit and (deaf or not self._suit_is_plain(heard)):
                bench.doubts.top = True
            forms = clause.forms(clause.does.if_said, situation)
            if (
                forms
                and state.moves[0].kind == "play"
                and (deaf or (heard and not self._agreed(heard, forms)))
            ):
                bench.doubts.forced = bench.doubts.clock = True

    def recount(self) -> None:
        """A player whose count is in doubt gives it away by saying "last card" or the like."""
        bench, state = self._bench, self._bench.state
        player = state.pile[0].player if state.laid else None
        if not (
            player
            and bench.sees_seats
            and state.hands[player].doubtful
            and bench.now - state.laid[-1][0] < 3.5
        ):
            return
        laid_at = state.laid[-1][0]
        heard = self._since(laid_at - 0.5)
        unspent = [
            utterance.unspent
            for utterance in state.heard
            if -0.5 <= utterance.at - laid_at <= 1.2  # any later, it may be the next player's
        ]
        for count in range(3):
            situation = state.situation(player, hand=count)
            for clause in state.ruleset.firing("play-done", situation, "say"):
                forms = clause.forms(clause.does.say, situation)
                if (
                    clause.rests_on_count
                    and any(map(is_clear, heard))
                    and any(contains(words, forms) for words in unspent)
                ):
                    bench.emit(events.SetCount(bench.now, player, count))
                    return

    def weigh(self, suspected: Penalty) -> None:
        """Forbidden speech is a penalty on strong evidence, and otherwise stays a suspicion."""
        bench, state = self._bench, self._bench.state
        heard = next(
            (one for one in reversed(self._heard) if one.at <= suspected.since + 0.001), None
        )
        bans = [clause for clause in state.ruleset.on("speech") if clause.rule == suspected.rule]
        situation = state.situation(NOBODY)
        if not (heard and is_clear(heard)) or not any(
            is_credible(ban, heard, situation) for ban in bans
        ):
            return
        if suspected.offence == "talking" and may_hold(heard, (*self.vocabulary.of_cards, *THANKS)):
            return  # it may be a phrase misheard, or go with a card that we missed
        bench.suspected.append(suspected)
        bench.doubts.clock = True
        settled = state.moves and not (bench.quiet or bench.doubts.pause or "hearing" in bench.lost)
        if settled and any(
            is_proven(ban, heard, situation, self.vocabulary.phrases) for ban in bans
        ):
            bench.emit(events.Confirm(bench.now, suspected.id, NOBODY))

    def _since(self, moment: float) -> list[Heard]:
        return [heard for heard in self._heard if heard.until >= moment]

    def _talked_over(self, duty: Duty, spoke: Spoke) -> bool:
        if duty.penalty is None:
            return True
        # Thanks come after the announcement, but an eager player may not wait for its end.
        return contains(to_words(spoke.text), duty.forms) or bool(
            spoke.over and may_hold(spoke.over, duty.forms)
        )

    def _suit_is_plain(self, heard: list[Heard]) -> bool:
        suit = self._bench.state.in_force.suit
        called = self._bench.state.suit_call is None
        if not called:
            return all(is_clear(one) and not may_hold(one, SUIT_FORMS) for one in heard)
        named = {
            word
            for one in heard
            for way in (one.strict, one.decoyed)
            for word in likeliest(way)
            if word in SUIT_NAMES
        }
        return named == {suit} and self._agreed(heard, ((suit or "",),))

    def _agreed(self, heard: list[Heard], forms: tuple[Words, ...]) -> bool:
        return any(
            is_clear(one)
            and contains(likeliest(one.strict), forms)
            and contains(likeliest(one.decoyed), forms)
            for one in heard
        )

    def _doubt_the_pause(self, heard: Heard, was_paused: bool) -> None:
        bench, state = self._bench, self._bench.state
        if not (clause := state.ruleset.setting("pause")):
            return
        wording = clause.does.resume if was_paused else clause.does.pause
        forms = clause.forms(wording, state.situation(NOBODY))
        if state.time.paused != was_paused:
            bench.doubts.pause = not self._agreed([heard], forms)
        elif was_paused or check_phrase(forms, [heard]) is not Verdict.NOT_SAID:
            bench.doubts.pause = True  # a table ends a pause in many words that we do not know

    def _doubt_the_pass(self, heard: Heard, drawer: str | None) -> None:
        bench, state = self._bench, self._bench.state
        if not (clause := state.ruleset.setting("pass_words")) or not state.started:
            return
        forms = clause.forms(clause.does.pass_words, state.situation(NOBODY))
        if drawer and not state.drawer:
            # "Your turn" may be said to the drawer, and one microphone cannot tell.
            bench.doubts.may_not_have_moved = drawer
        elif (
            not drawer
            and self._agreed([heard], forms)
            and state.moves
            and state.time.now - state.moved_at > 2.5
        ):
            bench.doubts.may_have_drawn = state.turn

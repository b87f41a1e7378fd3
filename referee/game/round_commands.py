"""The commands that rule on the round in play, or put it right."""

from referee.domain import events
from referee.domain.events import NOBODY
from referee.domain.rulings import Penalty
from referee.domain.words import plural, to_words
from referee.engine.corrections import UNDOABLE, latest_first
from referee.engine.setup import player_named
from referee.errors import RefereeError
from referee.game.announcements import culprit, reason_for
from referee.game.commands import Commands
from referee.game.fast_forward import STEP
from referee.game.recap import escaped_foul
from referee.game.status import whose_turn
from referee.game.wording import timestamp
from referee.rules.added import numbered
from referee.rules.sentences import UNNAMED_FAULT
from referee.rules.spoken_calls import call_finder
from referee.script.notation import describe_event

RECENTLY = 30.0  # seconds within which "that" means a ruling
_BY_PLAYERS = UNDOABLE | events.Say | events.Knock | events.Slap | events.Reshuffle
_ASKS_FOR_A_RULING = (
    events.Withdraw | events.Overrule | events.Call | events.Confirm | events.Assign
)
_ONLY_IF_CALLED = "While a rule is secret, I may not say. If you saw a foul, call it."


class RoundCommands(Commands):
    # Rulings

    def overrule(self, label: str = "the overrule") -> None:
        self.decide(label, *(events.Withdraw(self.now, one.id) for one in self._overruled()))

    def stop_calling(self) -> None:
        rule = self._overruled()[-1].rule
        self.overrule("“stop calling that”")
        if rule:
            self.session.say("I will not call that again tonight.")
            self._apply(events.StopCalling(self.now, rule))

    def penalty(self) -> None:
        game, player = self.game, self._player
        event: events.Event = events.Penalise(self.now, player, self.command.text.strip())
        if rule := self.command.rule:  # nobody knows who spoke, so it is taken to be the dealer
            caller = game.dealer if player != game.dealer else game.player(player).next_player
            if rule.isdecimal():
                rule = numbered(int(rule[:6]), self.evening.lineup.credits)
            event = events.Call(self.now, caller, player, rule)
        self.check(event)
        if isinstance(event, events.Call) and event.rule in self.evening.log.secret_rules:
            self._penalty_by_a_secret_rule(event)
        elif game.fork().apply(event):
            self.decide(f"the penalty on {player}", *self._for_one_foul(event, player))
        else:
            raise RefereeError("That cannot be called now.")

    def _penalty_by_a_secret_rule(self, call: events.Call) -> None:
        """It is always given, since a refusal would tell what kind of rule it is."""
        game, player = self.game, call.accused
        suspected = [
            foul
            for foul in game.confirmable
            if foul.rule == call.rule and foul.player in (player, NOBODY)
            if call.at - foul.at < RECENTLY
        ]
        event: events.Event = call
        if suspected:
            event = events.Confirm(call.at, suspected[-1].id, player)
        elif not game.fork().apply(call):
            event = events.Penalise(call.at, player, UNNAMED_FAULT)
        self.decide(f"the penalty on {player}", event)

    def _for_one_foul(self, penalty: events.Event, player: str) -> list[events.Event]:
        """If its reason is a foul that the referee knows of, that is not penalised as well."""
        game, words = self.game, to_words(f"penalty for {self.command.text}")
        call = call_finder(game.rules_in_force, game.setup.players).find(words)
        if not (call and call.offences - {"called"}):
            return [penalty]

        def is_meant(foul: Penalty) -> bool:
            is_theirs = foul.player in (player, NOBODY) and foul.at >= game.moved_at
            return is_theirs and foul.offence != "called" and call.names(foul.offence, foul.rule)

        if known := next(filter(is_meant, (*game.confirmable, *game.penalties)), None):
            if known in game.penalties and known.player == player:
                raise RefereeError(f"{player} has had a penalty for that.")
            confirm = events.Confirm(self.now, known.id, player)
            # Where the players call, the book has the caller's words and not the referee's.
            text = f"{player}, penalty for {self.command.text.strip()}"
            return [events.Say(self.now, NOBODY, text), confirm] if game.players_call else [confirm]
        due = (duty for duty in game.open_duties() if duty.player == player)
        named = (d.clause.rule for d in due if call.names(d.offence, d.clause.rule))
        return [penalty, *(events.Waive(self.now, player, rule) for rule in named)]

    def confirm(self) -> None:
        """Makes a suspicion a penalty, or names who is to take a penalty on "whoever"."""
        if self.command.rulings:
            self._confirm(self._player, *self.command.rulings)
        elif suspected := self._latest_suspicion():
            self._confirm(suspected.player, suspected.id)
        else:
            self.settle()

    def settle(self) -> None:
        """Answers with the latest penalty or suspicion."""
        game = self.game
        log = self.evening.log
        fouls = (*(game.open_suspicions if log.may_tell_of_doubts else ()), *game.penalties)
        recent = [p for p in fouls if game.now - p.at < RECENTLY]
        if not (foul := max(recent[::-1], key=lambda p: p.at, default=None)):
            self.session.say("I noticed no foul." if log.may_tell_of_doubts else _ONLY_IF_CALLED)
            return
        verdict = (
            "Yes." if foul in (*game.penalties, *game.uncalled) else "It looked like this to me."
        )
        reason = reason_for(foul, game.ruleset.customs, self.evening.learners)
        if game.players_call and foul not in game.penalties:
            reason = escaped_foul(foul, log)
        self.session.say(verdict, f"{culprit(foul)}:", f"{reason}.")

    def say_again(self) -> None:
        if not (last := self.evening.last_ruling):
            self.session.say("I have called nothing yet.")
        else:
            self.session.say(*last.parts if last.parts and not last.shortened else [last.text])

    def warm_up(self) -> None:
        words = "Warming up. Fouls cost nothing this round."
        self.decide("the warm-up", events.WarmUp(self.now), confirmation=words)

    # Corrections of the past

    def correct(self) -> None:
        """With neither a card nor a player, the move was never made."""
        moves, card = dict(self.evening.log.moves()), self.command.card
        if not (move := moves.get(self.command.move or 0)):
            raise RefereeError("That move is no longer in the round.")
        correction: events.Event = events.Undo(self.now, move.at)
        if card:
            correction = events.CorrectCard(self.now, card, move.at)
        elif self.command.player:
            correction = events.CorrectPlayer(self.now, self._player, move.at)
        elif isinstance(move, events.Flip) and len(moves) > 1:
            raise RefereeError("Play has gone on from that card. Say which card it was instead.")
        self.decide(f"the correction at {timestamp(move.at).strip()}", correction)

    def that_was(self) -> None:
        """Assigns a recent penalty or suspicion, or else corrects the last move."""
        game, player, suspected = self.game, self._player, self._latest_suspicion()
        # The next player has often played before the table has thought who it was.
        since = max([self.now - RECENTLY, *(play.at for play in self._plays_so_far()[-2:-1])])
        if unassigned := [p for p in game.penalties if p.player == NOBODY and p.at >= since]:
            self._confirm(player, unassigned[-1].id)
        elif suspected and suspected.player == NOBODY and suspected.since > game.moved_at:
            self._confirm(player, suspected.id)
        else:
            moves = [past.at for past in game.history if isinstance(past, events.CardMove)]
            before = [at for at in moves if at <= self.command.said_at]
            move_at = before[-1] if before and before != moves else None
            correction = events.CorrectPlayer(self.now, player, move_at)
            self.decide(f"naming {player}", correction, confirmation=f"That was {player}.")

    def played_it(self) -> None:
        if not (plays := self._plays_so_far()):
            raise RefereeError("Nobody has played yet.")
        if play := self.follower.meant_by_it(plays):
            correction, player = events.CorrectPlayer(self.now, self._player, play.at), self._player
            self.decide(f"naming {player}", correction, confirmation=f"So that was {player}.")

    def same_seats(self) -> None:
        answer = events.CorrectSeats(self.now, 0, since=self.now)
        self.decide("keeping the same seats", answer, confirmation="Same seats.")

    def top_card(self) -> None:
        """It is the latest card that was misread, unless that has been taken back."""
        if not (card := self.command.card):
            raise RefereeError("Which card is on top? Name it.")
        on_the_pile = events.Flip | events.Play | events.SetTop | events.TakeBack
        history = (past for _, past in latest_first(self.game.steps))
        latest = next((past for past in history if isinstance(past, on_the_pile)), None)
        kind = events.SetTop if isinstance(latest, events.TakeBack) else events.CorrectCard
        event = (kind if latest else events.Flip)(self.now, card)
        words = f"The top card is the {card.spoken}."
        self.decide("the change of top card", event, confirmation=words)

    def missed(self) -> None:
        """A move that the camera did not see. With no card, it is a draw."""
        player, card, at = self._player, self.command.card, self.now + STEP
        move = events.Play(at, player, (card,), unsure=True) if card else events.Draw(at, player)
        self.check(move)
        if not self.game.started:  # a typed draw may come first, but that is a penalty card
            raise self._no_first_card()
        self.decide(f"{player}'s {'card' if card else 'draw'}")
        self.follower.add_missed(move)

    # How the round stands

    def count(self) -> None:
        """A tap goes by a step and not to a number, so that two quick ones count twice."""
        player, number = self._player, self.command.number
        count, owed = self.game.player(player).holding
        held = count - owed + self.command.by if number is None else number
        owed = max(0, min(owed, count - held))  # more cards are first of all those owed
        self.check(events.SetCount(self.now, player, held))  # before the refusals below
        if held > 0:
            self._set_count(f"the change to {player}'s count", held, owed)
        elif number is None:
            raise RefereeError(f"If {player} is out of cards, tap their name and then “Has won”.")
        elif not self.game.plays and self.command.source != "tap":  # it is about the last round
            raise RefereeError("Nobody has played yet in this round.")
        else:
            self.wins()

    def wins(self) -> None:
        player = self._player
        self._set_count(f"{player}'s win", 0)
        if player not in self.game.winners:  # the count alone may have seen to it
            self._apply(events.Wins(self.now, player))

    def turn(self) -> None:
        player = self._player
        turn = events.SetTurn(self.now, player)
        self.decide(f"giving {player} the turn", turn, confirmation=f"{player} to play.")

    def whose_turn(self) -> None:
        self.session.say(whose_turn(self.session))

    def direction(self) -> None:
        self.decide("the change of direction", events.SetDirection(self.now, self.command.on))

    def pause(self) -> None:
        self.decide("the pause", events.Pause(self.now))

    def resume(self) -> None:
        self.decide("ending the pause", events.Resume(self.now))

    def play_on(self) -> None:
        if self.game.winners:
            self.decide("playing on", events.PlayOn(self.now))

    def end_round(self) -> None:
        self.decide("ending the round", events.End(self.now))

    def line(self) -> str:
        """A line of a script. What a player does is no decision of the table's."""
        event = self.command.event
        assert event
        self.check(event)
        self.session.advance(event.at)
        if isinstance(event, events.Call) and event.rule in self.evening.log.secret_rules:
            self._penalty_by_a_secret_rule(event)
            return ""
        is_idle = isinstance(event, _ASKS_FOR_A_RULING) and not self.game.fork().apply(event)
        if not (is_idle or isinstance(event, _BY_PLAYERS | events.TakeBack)):
            self.decide(f"“{describe_event(event)}”")
        self._apply(event)
        return "That changed nothing." if is_idle else ""

    @property
    def _player(self) -> str:
        return player_named(self.command.player or "", self.game.setup.players)

    def _apply(self, event: events.Event) -> None:
        self.follower.instruct(event)
        lineup = self.evening.lineup
        if isinstance(event, events.StopCalling) and event.rule in lineup.ruleset.rules:
            self.session.change(lineup.dropping(event.rule), only_tonight=True)

    def _set_count(self, label: str, held: int, owed: int = 0) -> None:
        words = f"{self._player} has {plural(held, 'card')}."
        self.decide(label, events.SetCount(self.now, self._player, held, owed), confirmation=words)

    def _confirm(self, player: str, *rulings: int) -> None:
        confirmations = (events.Confirm(self.now, number, player) for number in rulings)
        name = "whoever it was" if player == NOBODY else player
        self.decide(f"the penalty on {name}", *confirmations)

    def _overruled(self) -> list[Penalty]:
        """What was announced as one ruling is withdrawn as one."""
        standing, named = self.game.penalties, self.command.rulings
        meant = [one for one in standing if one.id in named or not named]
        if not (latest := max(meant[::-1], key=lambda one: one.at, default=None)):
            raise RefereeError("There is no penalty to withdraw.")
        return [one for one in meant if named or (one.at, one.player) == (latest.at, latest.player)]

    def _plays_so_far(self) -> list[events.Play]:
        plays = (past for past in self.game.history if isinstance(past, events.Play))
        return [play for play in plays if play.at <= self.command.said_at]

    def _latest_suspicion(self) -> Penalty | None:
        pending = self.game.confirmable if self.evening.log.may_tell_of_doubts else []
        return pending[-1] if pending and self.now - pending[-1].at < RECENTLY else None

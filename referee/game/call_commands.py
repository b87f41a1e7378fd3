"""The commands about calls: a player's own, a challenge to one, and a dispute with the referee."""

from collections.abc import Iterator

from referee.domain import events
from referee.domain.events import NOBODY, RULINGS, Verdict
from referee.domain.words import to_words
from referee.engine.accusation import Accusation, LaidCard
from referee.engine.accusations import BAD_CALL, ON_A_PLAY
from referee.engine.bans import NEARBY
from referee.engine.setup import player_named
from referee.errors import RefereeError
from referee.game.announcements import culprit, reason_for
from referee.game.commands import Commands
from referee.game.recap import recap_of
from referee.game.records import Disputed, Overruled, Upheld
from referee.game.round_commands import RECENTLY, RoundCommands
from referee.game.round_log import RoundLog
from referee.game.secrecy import open_calls
from referee.rules.call_wordings import UNSAID
from referee.rules.spoken_calls import call_finder

SAID_EARLY = 0.8  # seconds before its card lands at which a phrase may begin
_VERDICTS = {
    Verdict.GOOD: "Good call.",
    Verdict.BAD: "Bad call.",
    Verdict.LATE: "That was a foul, but play had moved on.",
    Verdict.UNKNOWN: "I could not tell.",
}
_NOT_FOR_ME_TO_SAY = (
    "I know of no foul that can be called now.",
    "While a rule is secret, the table decides.",
)


def call_to_challenge(log: RoundLog) -> Accusation | None:
    """The latest call by a player, unless the referee has given a penalty of its own since."""
    game, calls = log.game, open_calls(log)
    if not calls or game.now - (call := calls[-1]).at > RECENTLY:
        return None
    own = [one for one in game.penalties if not one.caller and one.reason != BAD_CALL]
    is_superseded = any(one.at >= call.at and one.id not in call.rulings for one in own)
    only_repeats = any(one.id in call.rulings for one in own) and not game.players_call
    return None if is_superseded or only_repeats else call


def challenges_a_call(text: str, log: RoundLog) -> bool:
    """With no "referee" before it, "bad call" is heeded only about a call by a player."""
    game = log.game
    call = call_finder(game.rules_in_force, game.setup.players).find(to_words(text))
    latest = call_to_challenge(log) if call and call.is_a_challenge else None
    return latest is not None and not (latest.verdict or game.over)


class CallCommands(Commands):
    def call(self) -> None:
        """A call that is tapped. It is booked as if it had been said."""
        players, reason = self.game.setup.players, self.command.text.strip()
        caller = player_named(self.command.caller, players)
        accused = player_named(self.command.player or "", players)
        self.check(events.Penalise(self.now, accused))
        self.check(events.Penalise(self.now, caller))
        if caller == accused:
            raise RefereeError("You cannot call a foul on yourself.")
        text = f"{accused}, penalty{reason and f' for {reason}'}"
        self.follower.instruct(events.Say(self.now, caller, text))

    def challenge(self) -> None:
        game = self.game
        if not (call := call_to_challenge(self.evening.log)):
            if game.players_call or self.command.source == "tap":
                raise RefereeError("I could not tell. I noted no call.")
            RoundCommands(self.command, self.follower).overrule()
            return
        verdict = game.verdict_on(call)
        if self.evening.log.secret_rules and verdict is not Verdict.GOOD:
            # Any other answer would tell whether such a rule was broken, or what kind it is.
            self.session.say(*_NOT_FOR_ME_TO_SAY, about="verdict")
            return
        if verdict is Verdict.UNKNOWN and self.follower.is_groundless(call):
            verdict = Verdict.BAD
        words = _VERDICTS[verdict], *self._evidence(call, verdict)
        if call.verdict or verdict is Verdict.UNKNOWN or game.over:
            self.session.say(*words, about="verdict")
            return
        self.decide("the verdict")
        self.session.say(*words, about="verdict")
        self.follower.instruct(events.Settle(self.now, verdict, call.at))

    def recap(self) -> str:
        finished = next((log for log in reversed(self.evening.rounds) if log.game.over), None)
        if not (recap := finished and recap_of(finished)):
            raise RefereeError("There is a recap once a round in which players called is over.")
        return "\n".join(recap.lines) or "No call came to anything."

    # Disputes. `number` is the round's, if it may not be the latest.

    def dispute(self) -> None:
        player = player_named(self.command.player or "", self.evening.everyone)
        ruling = self._ruling_in(self.evening.log)
        if player not in self.evening.log.disputes.get(ruling, ()):
            self.session.publish(Disputed(self.now, ruling, player))

    def uphold(self) -> None:
        earlier = self.evening.earlier(self.command.number or 0)
        log = earlier or self.evening.log
        if (ruling := self._ruling_in(log)) not in log.upheld:
            self.session.publish(Upheld(self.now, ruling, log.number if earlier else 0))
            self._tell_the_outcome(log, ruling, "stands")

    def grant_dispute(self) -> None:
        """Withdraws a disputed penalty, even if the next round has begun."""
        log = self.evening.earlier(self.command.number or 0) or self.evening.log
        if (ruling := self._ruling_in(log)) not in log.open_disputes:
            raise RefereeError("That dispute has been settled.")
        if log is self.evening.log:
            RoundCommands(self.command, self.follower).overrule()
        else:
            self.session.publish(Overruled(self.now, ruling, log.number))
            self._tell_the_outcome(log, ruling, "is withdrawn")

    def _ruling_in(self, log: RoundLog) -> int:
        if not log.game.charged & set(self.command.rulings[:1]):
            raise RefereeError("That ruling is from a round that is over.")
        return log.announced_with(self.command.rulings[0])[0]

    def _tell_the_outcome(self, log: RoundLog, ruling: int, outcome: str) -> None:
        when = "" if log is self.evening.log else f" in round {log.number}"
        if players := log.disputes.get(ruling):
            self.session.say(f"{' and '.join(players)}:", f"the penalty{when} {outcome}.")

    def _evidence(self, call: Accusation, verdict: Verdict) -> Iterator[str]:
        """What was played and said, which the whole table could see and hear for itself."""
        game = self.game
        fouls = [
            one for one in game.penalties if one.id in call.rulings and one.offence != "called"
        ]
        for foul in fouls:
            reason = reason_for(foul, game.ruleset.customs, self.evening.learners)
            yield from (f"{culprit(foul)}:", f"{reason}.")
        offences = {foul.offence for foul in fouls} or call.spoken.offences
        if verdict is Verdict.BAD and not offences & ON_A_PLAY:
            yield "Nothing that was said breaks a rule."
        if verdict is Verdict.UNKNOWN or not (play := call.play) or not offences & ON_A_PLAY:
            return
        on_what = f" on the {play.beneath.spoken}" if play.beneath else ""
        after = f", after {play.after}" if play.after and "out-of-turn" in offences else ""
        yield f"{play.player} played the {play.card.spoken}{on_what}{after}."
        if UNSAID in offences:
            yield self._words_with(play)

    def _words_with(self, play: LaidCard) -> str:
        game, log = self.game, self.evening.log
        finder = call_finder(game.rules_in_force, game.setup.players)
        # Typed words come after their card, and spoken ones may come just before it.
        since = play.at - (SAID_EARLY if RULINGS in game.suspended else 0)
        said = (
            entry.text
            for record in log.records
            if isinstance(entry := record.entry, events.Say) and record.seq not in log.unclear
            if entry.player in (play.player, NOBODY) and since <= entry.at <= play.at + NEARBY[1]
            if not finder.find(to_words(entry.text))
        )
        return (
            f"I heard “{words}”." if (words := next(said, "")) else "I made out no words with it."
        )

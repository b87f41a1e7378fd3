"""What the table can tell the referee, by voice, keyboard or console."""

import re
from collections.abc import Callable

from referee import events
from referee.announcements import culprit, reason_for
from referee.engine.setup import player_named
from referee.errors import RefereeError
from referee.events import NOBODY, Event
from referee.interpreter.commands import Command
from referee.notation import parse_event
from referee.rules import loader
from referee.rules.explaining import explain
from referee.rules.overlaps import superseded_by
from referee.rules.schema import rule_id
from referee.rules.sentences import name_for, parse_sentence
from referee.rulings import Penalty
from referee.session import EveningChanged, Session
from referee.training.guessing import is_right
from referee.training.inventing import invent_rule
from referee.transcript.story import is_worth_telling
from referee.words import plural

RECENTLY = 30.0  # seconds within which "that" means a ruling


class Host:
    def __init__(self, session: Session, instruct: Callable[[Event], object] | None = None) -> None:
        """`instruct` takes the table's events, where an interpreter must hear of them too."""
        self.session = session
        self.next_round: Callable[[], None] = session.next_round
        self._instruct = instruct or session.apply

    def do(self, line: str) -> str:
        """One typed line: a change to the evening, or any event. Returns any answer."""
        return answer if (answer := self.between_rounds(line)) is not None else self._event(line)

    def between_rounds(self, line: str) -> str | None:
        """None if the line is not about the evening."""
        line = " ".join(line.split())
        actions: dict[str, Callable[..., str]] = {
            r"(?:new|next) round": self._new_round,
            r"scores?": self.session.evening.scores,
            r"reveal": self._reveal,
            r"join (\S+)(?: after (\S+))?": self._join,
            r"leave (\S+)": self._leave,
            r"add (anyway )?rule:? (.+)": self._add_rule,
            r"add secret rule": self._add_secret_rule,
            r"drop (anyway )?rule:? (\S+)": self._drop_rule,
            r"guess:? (.+)": self._guess,
        }
        for pattern, action in actions.items():
            if match := re.fullmatch(pattern, line, re.I):
                return action(*match.groups())
        return None

    def obey(self, command: Command) -> None:
        """A spoken command. Each is confirmed aloud, if only by the ruling that it brings."""
        session, now, player = self.session, self.session.now, command.player or NOBODY
        state = session.round.state
        match command.name:
            case "overrule" | "stop-calling":
                self._overrule(and_stop=command.name == "stop-calling")
            case "penalty" if command.rule:
                given = len(state.ledger.standing)
                self._instruct(
                    events.Call(
                        now,
                        state.dealer if player != state.dealer else state.after(player),
                        player,
                        command.rule,
                    )
                )
                if len(state.ledger.standing) == given:
                    session.say("That cannot be called now.")
            case "penalty":
                self._instruct(events.Penalise(now, player))
            case "that-was":
                self._that_was(player)
            case "confirm" if suspected := self._latest_suspicion():
                self._instruct(events.Confirm(now, suspected.id, suspected.player))
            case "confirm" | "settle":
                self._settle()
            case "whose-turn":
                session.say("I may not say." if session.hidden else f"{state.turn} to play.")
            case "turn":
                self._confirming(events.SetTurn(now, player), f"{player} to play.")
            case "top-card" if command.card:
                kind = events.CorrectCard if state.started else events.Flip
                self._confirming(
                    kind(now, command.card), f"The top card is the {command.card.spoken}."
                )
            case "count" if command.number is not None:
                self._confirming(
                    events.SetCount(now, player, command.number),
                    f"{player} has {plural(command.number, 'card')}.",
                )
            case "warm-up":
                self._confirming(events.WarmUp(now), "Warming up. Fouls cost nothing this round.")
            case "say-again":
                session.say(
                    *(
                        session.last_announcement.parts
                        if session.last_announcement
                        else ["I have called nothing yet."]
                    )
                )
            case "pause" | "resume" if state.time.paused == (command.name == "pause"):
                session.say("Play is paused." if state.time.paused else "Play on.")
            case "pause" | "resume":
                self._instruct((events.Pause if command.name == "pause" else events.Resume)(now))
            case "new-round":
                self.next_round()

    def _event(self, line: str) -> str:
        self._instruct(parse_event(self.session.now, line, self.session.round.setup.players))
        return ""

    def _confirming(self, event: Event, words: str) -> None:
        self.session.say(words)
        self._instruct(event)

    def _overrule(self, and_stop: bool) -> None:
        session = self.session
        if not (latest := max(session.round.penalties[::-1], key=lambda p: p.at, default=None)):
            session.say("There is no penalty to withdraw.")
            return
        # What was announced as one ruling is withdrawn as one.
        together = [
            p for p in session.round.penalties if (p.at, p.player) == (latest.at, latest.player)
        ]
        for penalty in together:
            self._instruct(events.Withdraw(session.now, penalty.id))
        if and_stop and latest.rule:
            self._confirming(
                events.StopCalling(session.now, latest.rule), "I will not call that again tonight."
            )

    def _that_was(self, player: str) -> None:
        session = self.session
        state = session.round.state
        unclaimed = [
            p
            for p in session.round.penalties
            if p.player == NOBODY and session.now - p.at < RECENTLY
        ]
        suspected = self._latest_suspicion()
        if unclaimed:
            self._instruct(events.Confirm(session.now, unclaimed[-1].id, player))
        elif suspected and suspected.player == NOBODY and suspected.since > state.moved_at:
            self._instruct(events.Confirm(session.now, suspected.id, player))
        else:
            self._confirming(events.CorrectPlayer(session.now, player), f"That was {player}.")

    def _latest_suspicion(self) -> Penalty | None:
        ledger = self.session.round.state.ledger
        suspicions = filter(is_worth_telling, ledger.suspicions.values())
        pending = [p for p in suspicions if p.id not in ledger.charged]
        return pending[-1] if pending and self.session.now - pending[-1].at < RECENTLY else None

    def _settle(self) -> None:
        session = self.session
        if suspected := self._latest_suspicion():
            reason = reason_for(suspected, session.round.ruleset.customs, session.learners)
            session.say("It looked like this to me.", f"{culprit(suspected)}:", f"{reason}.")
        else:
            session.say("I noticed no foul.")

    def _new_round(self) -> str:
        self.next_round()
        return ""

    def _reveal(self) -> str:
        rules = self.session.evening.ruleset.rules
        return (
            "\n".join(
                rule.about or name for name, rule in rules.items() if name in self.session.hidden
            )
            or "No rule is secret."
        )

    def _changed(self, answer: str) -> str:
        self.session.publish(EveningChanged(self.session.now, self.session.evening))
        return answer

    def _join(self, name: str, after: str | None) -> str:
        self.session.evening.join(name, after)
        return self._changed(f"{name} plays from the next round.")

    def _leave(self, name: str) -> str:
        name = player_named(name, self.session.evening.players)
        self.session.evening.leave(name)
        return self._changed(f"{name} leaves after this round.")

    def _add_rule(self, anyway: str | None, text: str) -> str:
        evening = self.session.evening
        if shipped := loader.catalogue().get(rule_id(text)):
            evening.add_rule(rule_id(text), shipped, by_custom=not anyway)
            return self._changed(f"From the next round: {shipped.about}")
        rule = parse_sentence(text)
        name = superseded_by(evening.ruleset, rule) or name_for(
            f"house {len(evening.added) + 1}", evening.ruleset
        )
        evening.add_rule(name, rule, by_custom=not anyway)
        return self._changed(f"From the next round: {explain(rule)}")

    def _add_secret_rule(self) -> str:
        evening = self.session.evening
        evening.add_rule(*invent_rule(evening.ruleset, self.session.inventor), by_custom=False)
        return self._changed("A rule that nobody knows is in force from the next round.")

    def _drop_rule(self, anyway: str | None, name: str) -> str:
        if self.session.learners:
            raise RefereeError(
                "Rules cannot be dropped while somebody is learning them. "
                "Say 'stop calling that' instead."
            )
        self.session.evening.drop_rule(rule_id(name), by_custom=not anyway)
        return self._changed("That rule is gone from the next round.")

    def _guess(self, sentence: str) -> str:
        return (
            "Right." if is_right(parse_sentence(sentence), self.session.round.ruleset) else "Wrong."
        )

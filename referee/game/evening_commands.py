"""Typed commands about the evening: rounds, scores, who plays, and changes to the rules."""

import re
from collections.abc import Callable

from referee.domain import events
from referee.engine.new_names import check_new_name
from referee.engine.setup import player_named
from referee.errors import RefereeError
from referee.game.rule_commands import RuleCommands
from referee.game.session import Session
from referee.rules.sentences import NotUnderstoodError


class EveningCommands:
    def __init__(self, session: Session, next_round: Callable[[], None]) -> None:
        self.session, self.next_round = session, next_round

    def answer(self, line: str) -> str | None:
        """Carries the line out. None if it is no such command."""
        line, rules = " ".join(line.split()), RuleCommands(self.session)
        actions: dict[str, Callable[..., str]] = {
            r"(?:new|next) round": self._new_round,
            r"scores?": self.session.evening.scores,
            r"rules": rules.by_author,
            r"reveal": rules.reveal,
            r"join (\S+)(?: after (\S+))?": self._join,
            r"leave (\S+)": self.leave,
            r"add (anyway )?(called )?rule(?: by ([^\s:]+))?:? (.+)": self._add_rule,
            r"add secret rule": rules.add_secret,
            r"cancel rule": rules.cancel,
            r"drop (anyway )?rule:? (\S+)": rules.drop,
            r"guess:? (.+)": rules.guess,
        }
        for pattern, action in actions.items():
            if match := re.fullmatch(pattern, line, re.I):
                return action(*match.groups())
        return None

    def _new_round(self) -> str:
        self.next_round()
        return ""

    def _join(self, name: str, after: str | None) -> str:
        evening = self.session.evening
        check_new_name(name, evening.players, evening.ruleset)
        evening.join(name, after)
        self.session.evening_changed()
        return f"{name} plays from the next round."

    def leave(self, name: str) -> str:
        session = self.session
        name = player_named(name, session.evening.players)
        session.evening.leave(name)
        if name in session.round.setup.players and not session.round.over:
            session.instruct(events.Leaves(session.now, name))
        session.evening_changed()
        return f"{name} has left, and stays in the scores."

    def _add_rule(self, anyway: str | None, called: str | None, by: str | None, text: str) -> str:
        try:
            return RuleCommands(self.session).add(text, by or "", bool(called), bool(anyway))
        except NotUnderstoodError as error:
            command = f"add {anyway or ''}called rule{f' by {by}' if by else ''}: {text}"
            raise RefereeError(f"{error} Or keep it for the players to call: {command}") from None

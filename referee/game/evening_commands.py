"""Typed commands about the evening: rounds, scores, who plays, and changes to the rules."""

import re
from collections.abc import Callable

from referee.bots.rule_inventor import invent_rule
from referee.domain.words import rule_id
from referee.engine.setup import player_named
from referee.errors import RefereeError
from referee.game.session import EveningChanged, Session
from referee.rules import loader
from referee.rules.explaining import explain
from referee.rules.guesses import is_right
from referee.rules.overlaps import superseded_by
from referee.rules.sentences import name_for, parse_sentence


class EveningCommands:
    def __init__(self, session: Session, next_round: Callable[[], None]) -> None:
        self.session, self.next_round = session, next_round

    def answer(self, line: str) -> str | None:
        """Carries the line out. None if it is no such command."""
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

    def _new_round(self) -> str:
        self.next_round()
        return ""

    def _reveal(self) -> str:
        rules, hidden = self.session.evening.ruleset.rules, self.session.hidden
        secrets = [rule.about or name for name, rule in rules.items() if name in hidden]
        return "\n".join(secrets) or "No rule is secret."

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
        new_name = name_for(f"house {len(evening.added) + 1}", evening.ruleset)
        name = superseded_by(evening.ruleset, rule) or new_name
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
        guess = parse_sentence(sentence)
        return "Right." if is_right(guess, self.session.round.ruleset) else "Wrong."

"""Adding and dropping a rule at the keyboard, neither of which is done until somebody says yes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from referee.errors import RefereeError
from referee.game.command_handler import CommandHandler
from referee.game.commands import Command
from referee.game.evening_commands import author_of_a_rule
from referee.game.rule_drafts import draft_rule
from referee.game.session import Session
from referee.rules.read_back import Reading, confirmed, read_back_sentence

YES, NO = ("y", "yes"), ("n", "no")


@dataclass(frozen=True)
class Question:
    words: str
    answers: Mapping[str, Callable[[], str]]  # but for no, which does nothing
    shows_a_rule: bool = False


class TypedRules:
    def __init__(self, session: Session, commands: CommandHandler, can_ask: bool) -> None:
        """If it cannot ask, as when lines come from a file, it refuses whatever is in doubt."""
        self._session, self._commands, self._can_ask = session, commands, can_ask
        self.question: Question | None = None  # that waits for its answer

    def add(self, command: Command, called: bool) -> str:
        author_of_a_rule(self._session.evening, command.player, command.anyway)
        read_back = read_back_sentence(command.text, called)
        if read_back.problem:
            by = f" by {command.player}" if command.player else ""
            line = f"add {'anyway ' if command.anyway else ''}called rule{by}: {command.text}"
            raise RefereeError(f"{read_back.problem} Or keep it for the players to call: {line}")
        lines = read_back.lines(self._session.knows)
        if not self._can_ask:
            return "\n".join([self._adopt(command, confirmed(read_back, None)), *lines])
        ways = [partial(self._adopt, command, reading) for reading in read_back.readings]
        answers = {str(number): way for number, way in enumerate(ways, 1)}
        words = "Which do you mean? Type its number, or no."
        if len(ways) == 1:
            words, answers = "Is that your rule? Type yes or no.", dict.fromkeys(YES, ways[0])
        self.question = Question(f"{words} The screen is then cleared.", answers, shows_a_rule=True)
        return "\n".join([*lines, self.question.words])

    def drop(self, command: Command) -> str:
        if not self._can_ask:
            return self._commands.run(command)
        words = f"Remove rule {command.number or command.text} for good? Type yes or no."
        self.question = Question(words, dict.fromkeys(YES, partial(self._commands.run, command)))
        return words

    def answer(self, line: str) -> str:
        question, word = self.question, line.lower().rstrip(".!")
        assert question
        if word not in (*question.answers, *NO):
            return question.words
        self.question = None
        return "The rules are as they were." if word in NO else question.answers[word]()

    def _adopt(self, command: Command, reading: Reading) -> str:
        evening = self._session.evening
        draft = draft_rule(evening.lineup, reading)
        reply, rule = self._commands.run(replace(command, draft=draft)), reading.rule
        if not (rule and any(clause.on == "called" for clause in (rule, *rule.also))):
            return reply
        caller, accused, *_ = evening.lineup.players
        number = evening.credits[draft.name].number
        return f"{reply} Call it on the console, or as: {caller} calls {accused} {number}"

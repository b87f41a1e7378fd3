"""Adding a rule at the keyboard: it is read back, and adopted once its author says yes."""

from dataclasses import replace

from referee.errors import RefereeError
from referee.game.command_handler import CommandHandler
from referee.game.commands import Command
from referee.game.evening_commands import author_of_a_rule
from referee.game.rule_drafts import draft_rule
from referee.game.session import Session
from referee.rules.read_back import ReadBack, Reading, confirmed, read_back_sentence


class TypedRules:
    def __init__(self, session: Session, commands: CommandHandler, can_ask: bool) -> None:
        """If it cannot ask, as when lines come from a file, it refuses whatever is in doubt."""
        self._session, self._commands, self._can_ask = session, commands, can_ask
        self._waiting: tuple[Command, ReadBack] | None = None

    @property
    def is_asking(self) -> bool:
        return self._waiting is not None

    def add(self, command: Command, called: bool) -> str:
        author_of_a_rule(self._session.evening, command.player, command.anyway)
        read_back = read_back_sentence(command.text, called)
        if read_back.problem:
            by = f" by {command.player}" if command.player else ""
            line = f"add {'anyway ' if command.anyway else ''}called rule{by}: {command.text}"
            raise RefereeError(f"{read_back.problem} Or keep it for the players to call: {line}")
        lines = read_back.lines(self._session.knows)
        if self._can_ask:
            self._waiting = command, read_back
            return "\n".join([*lines, _question(read_back)])
        first, *rest = self._adopt(command, confirmed(read_back, None))
        return "\n".join([first, *lines, *rest])

    def answer(self, line: str) -> str:
        assert self._waiting
        (command, read_back), word = self._waiting, line.lower().rstrip(".!")
        answers = {str(number): one for number, one in enumerate(read_back.readings, 1)}
        if len(answers) == 1:
            answers |= dict.fromkeys(("y", "yes"), answers["1"])
        if word not in (*answers, "n", "no"):
            return _question(read_back)
        self._waiting = None
        if word not in answers:
            return "Nothing is added."
        first, *rest = self._adopt(command, answers[word])
        return "\n".join([f"{first.rstrip(':.')}.", *rest])

    def _adopt(self, command: Command, reading: Reading) -> list[str]:
        evening = self._session.evening
        draft = draft_rule(evening.lineup, reading)
        lines, rule = [self._commands.run(replace(command, draft=draft))], reading.rule
        if rule and any(clause.on == "called" for clause in (rule, *rule.also)):
            caller, accused, *_ = evening.lineup.players
            number = evening.credits[draft.name].number
            lines.append(f"Call it on the console, or as: {caller} calls {accused} {number}")
        return lines


def _question(read_back: ReadBack) -> str:
    if len(read_back.readings) == 1:
        return "Is that your rule? Type yes or no. The screen is then cleared."
    return "Which do you mean? Type its number, or no. The screen is then cleared."

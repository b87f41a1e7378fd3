"""A practice in the terminal."""

import asyncio
import contextlib
import re
import sys
import textwrap
from collections.abc import Iterable

from prompt_toolkit import PromptSession
from prompt_toolkit.patch_stdout import patch_stdout

from referee.domain.words import printable
from referee.errors import RefereeError
from referee.practice.screen import Happening
from referee.practice.typed_moves import parse_move
from referee.runtime.practice_game import STEP, PracticeGame

WELCOME = """\
This is Mao. Get rid of all your cards to win. The other rules, you may not be told:
watch what the others do, try things, and learn from the penalties.
"""
HELP = """\
Type a card to play it, as in 9H, or d to draw. Type anything else to say it: by itself, or
after a card, as in 9H hello. Put say before words that look like a card or a command: ah plays
an ace, and say ah does not. You can also knock or slap, and type any other gesture.
If another player fouls, call it before they do, as in: wrong card, or failure to say hello.
Other commands: guess on a nine say hello, notebook, replay, reveal, help, quit.
"""
BY_THE_CLOCK = "The others move by themselves, and wait while you type. Press Enter to begin."
IN_STEP = "Enter an empty line to let the others move."
ROUND_OVER = "Enter for another round, secret for one with a new secret rule, replay, or quit"
INVENTING = "Inventing a secret rule…"
_QUIT = ("q", "quit", "exit")


class PracticeTerminal:
    def __init__(self, practice_game: PracticeGame) -> None:
        self._game, self._tutor = practice_game, practice_game.tutor
        self._is_by_the_clock = sys.stdin.isatty() and sys.stdout.isatty()
        self._is_reading = False  # so the bots wait, until the next line

    def run(self) -> None:
        print(WELCOME, HELP, sep="\n")
        with contextlib.suppress(EOFError, KeyboardInterrupt):
            if self._is_by_the_clock:
                input(BY_THE_CLOCK)
            else:
                print(IN_STEP)
            _narrate(self._tutor.screen.happenings)
            self._tutor.screen.watchers.append(lambda one: _narrate([one]))
            if self._is_by_the_clock:
                asyncio.run(self._play_by_the_clock())
            else:
                while (line := input(self._prompt()).strip()).lower() not in _QUIT:
                    self._game.listen()
                    self._take(line)

    async def _play_by_the_clock(self) -> None:
        typing = PromptSession[str](self._prompt, refresh_interval=0.2, erase_when_done=True)
        with patch_stdout():
            async with asyncio.TaskGroup() as tasks:
                clock = tasks.create_task(self._run_the_clock(typing))
                with contextlib.suppress(EOFError, KeyboardInterrupt):
                    while (line := (await typing.prompt_async()).strip()).lower() not in _QUIT:
                        self._take(line)
                clock.cancel()

    async def _run_the_clock(self, typing: PromptSession[str]) -> None:
        while True:
            if typing.default_buffer.text:
                self._game.wait_for_typing()
            if not self._is_reading:
                self._game.watch()
            self._game.keep_up()
            await asyncio.sleep(STEP)

    def _prompt(self) -> str:
        sight = self._tutor.sight
        if sight.is_over:
            return f"\n{self._tutor.headline}.\n{ROUND_OVER} > "
        others = (
            f"{name} {cards}" for name, cards in sight.counts.items() if name != sight.learner
        )
        cards = " ".join(card.symbol for card in sight.hand)
        note = "Paused. Enter to go on " if self._is_reading else "Your move " * sight.is_prompted
        table = f"{sight.pile[-1].symbol}   ({', '.join(others)})"
        stock = "" if sight.can_draw else "   No card is left to draw: d passes."
        return printable(f"\nPile: {table}{stock}\nYou hold {cards}\n{note}> ")

    def _take(self, line: str) -> None:
        try:
            answer = self._answer(line)
            self._is_reading = self._is_by_the_clock and answer is not None
            _show(self._move(line) if answer is None else answer)
        except RefereeError as error:
            _show(str(error))

    def _answer(self, line: str) -> str | None:
        """None if the line is no command."""
        line = re.sub(r"^guess\s*[:,;-]", "guess ", line, flags=re.I)
        match line.lower().split():
            case ["help" | "?"]:
                return HELP
            case ["guess"]:
                return "Follow it with a rule, as in: guess on a nine say hello"
            case ["guess", *_]:
                guess = self._tutor.note_down(self._tutor.judging(line.split(None, 1)[1])())
                return f"I read that as: {guess.reading}\n" * bool(guess.reading) + guess.verdict
            case ["notebook"]:
                found = (f"{one.date}  {one.reading}" for one in self._tutor.notebook)
                return "\n".join(found) or "Your notebook is empty. A right guess goes in it."
            case ["replay"]:
                replays = (
                    "\n".join([f"Penalty {number}:", *map(_line, replay)])
                    for number, replay in enumerate(self._tutor.screen.replays(), 1)
                )
                return "\n\n".join(replays) or "You have had no penalty this round."
            case ["reveal"]:
                return "\n".join(self._tutor.give_up_secrets()) or "You have no secret rule."
        return None

    def _move(self, line: str) -> str:
        if self._tutor.round.is_over:
            if line.lower() not in ("", "secret"):
                return "The round is over."
            _show(INVENTING * bool(line))
            self._tutor.next_round(self._tutor.inventing()()[1] if line else None)
        elif self._is_by_the_clock:
            return (line and self._game.tap(parse_move(line))) or ""
        elif line:
            self._game.act(parse_move(line))
        else:
            self._tutor.round.wait()
        return ""


def _line(happening: Happening) -> str:
    is_the_referee = happening.kind in ("penalty", "prompt", "call", "notice")
    return f">> {happening.text}" if is_the_referee else happening.text


def _narrate(happenings: Iterable[Happening]) -> None:
    for happening in happenings:
        _show(_line(happening))


def _show(text: str) -> None:
    if text:
        print(textwrap.indent(printable(text), "  "), flush=True)

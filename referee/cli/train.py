"""referee train and referee progress."""

import contextlib
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from referee.bots.rule_inventor import Difficulty
from referee.cli import options as flag
from referee.cli.play import serve_console
from referee.domain.events import Event
from referee.errors import RefereeError
from referee.game.announcements import Announcement, Feedback, Notice
from referee.game.plan import Plan
from referee.game.session import Entry, RoundBegan
from referee.practice.progress import Progress, learnable, read_progress
from referee.transcript.archive import find_session
from referee.transcript.journal import list_sessions
from referee.transcript.wording import describe_move, printable

if TYPE_CHECKING:
    from referee.runtime.practice_game import PracticeGame

WELCOME = (
    "This is Mao. Get rid of all your cards to win. The other rules, you may not be told:\n"
    "watch what the others do, try things, and learn from the penalties.\n"
)
_BARS = "▁▂▃▄▅▆▇█"


def train(
    name: Annotated[str, Option(help="Progress is kept under this name.")] = "Newcomer",
    rules: flag.Rules = flag.DEFAULT_RULES,
    add: flag.With = None,
    without: flag.Without = None,
    phrase: flag.Phrase = None,
    feedback: Annotated[
        Feedback, Option(case_sensitive=False, help="How much a penalty says.")
    ] = Feedback.CALL,
    every_rule: Annotated[bool, Option("--all-rules", help="Skip the curriculum.")] = False,
    secret: flag.Secret = 0,
    difficulty: flag.Level = Difficulty.MEDIUM,
    seed: flag.Seed = None,
    bots: Annotated[int, Option(help="How many opponents.")] = 2,
    hand: flag.Hand = None,
    speak: Annotated[bool, Option("--speak", help="Say your phrases into the microphone.")] = False,
    console: Annotated[bool, Option("--console", help="Play in the browser.")] = False,
    out: flag.Out = None,
    microphone: flag.Microphone = "",
    speaker: flag.Speaker = "",
    speech_model: flag.SpeechModel = None,
    mute: flag.Mute = False,
    lan: flag.Lan = False,
    port: flag.Port = 0,
) -> None:
    """Learn Mao against bots, by feedback alone. It needs no camera."""
    from referee.practice.tutor import seating
    from referee.runtime.practice_game import PracticeGame

    ruleset = flag.chosen_ruleset(rules, add, without, phrase)
    inventor = flag.chosen_inventor(difficulty, seed)
    plan = Plan(ruleset, seating(name, bots, hand), {name: feedback}, secret, inventor, out)
    practice_game = PracticeGame(
        plan,
        [] if console else [_welcome, _narrate],
        every_rule,
        None if mute else speaker,
        microphone if speak or microphone else None,
        speech_model,
    )
    if console:
        serve_console(practice_game, lan, port, browser=True)
        return
    with contextlib.closing(practice_game), contextlib.suppress(EOFError, KeyboardInterrupt):
        while (line := input(_prompt(practice_game)).strip()).lower() not in ("q", "quit", "exit"):
            try:
                _run_line(practice_game, line)
            except RefereeError as error:
                _show(str(error))
    print(f"\n{practice_game.tutor.headline}. See more with: referee progress {name}")


def progress(
    name: Annotated[str, Argument(help="The player.")] = "Newcomer",
    sessions: Annotated[
        list[Path] | None, Option("--session", help="Count a session kept elsewhere too.")
    ] = None,
    reveal: Annotated[bool, Option("--reveal", help="For the host: each rule by name.")] = False,
) -> None:
    """Show how far a player has come. It names no rule."""
    folders = dict.fromkeys([*list_sessions(), *map(find_session, sessions or [])])
    learned = read_progress(name, folders)
    if not (ruleset := learned.syllabus):
        raise RefereeError(
            f"{name} has not played yet. Give your name, or start with referee train."
        )
    print(printable(f"{learned.player}: {learned.headline(ruleset)}."), *_curve(learned), sep="\n")
    for rule in learnable(ruleset) if reveal else []:
        record = learned.record(ruleset, rule)
        verdict = "mastered" if learned.has_mastered(ruleset, rule) else ""
        row = f"{rule:24}chances: {len(record):<4}slips: {sum(record):<4}{verdict}"
        print(printable(row).rstrip())


def _curve(learned: Progress) -> list[str]:
    if not (shares := learned.curve):
        return []
    bars = "".join(_BARS[max(0, round((share - 0.5) * 2 * (len(_BARS) - 1)))] for share in shares)
    return [f"Played right, round by round: {bars}  (latest: {shares[-1]:.0%})"]


def _welcome(entry: Entry) -> None:
    from referee.practice.typed_moves import HELP

    if isinstance(entry, RoundBegan) and entry.number == 1:
        print(f"{WELCOME}\n{HELP}\n")


def _narrate(entry: Entry) -> None:
    if isinstance(entry, Announcement | Notice):
        _show(f">> {entry.text}")
    elif isinstance(entry, Event) and (text := describe_move(entry)):
        _show(text)


def _show(text: str) -> None:
    print(textwrap.indent(printable(text), "  "))


def _prompt(practice_game: "PracticeGame") -> str:
    tutor = practice_game.tutor
    if tutor.is_over:
        return (
            f"\n{tutor.headline}.\n"
            "Enter for another round, secret for one with a new secret rule, or quit > "
        )
    table = tutor.table
    bots = [name for name in table.hands if name != tutor.learner]
    others = ", ".join(f"{name} {len(table.hands[name])}" for name in bots)
    cards = " ".join(card.symbol for card in tutor.hand)
    return printable(f"\nPile: {table.pile[-1].symbol}   ({others})\nYou hold {cards}\n> ")


def _run_line(practice_game: "PracticeGame", line: str) -> None:
    from referee.practice.typed_moves import HELP, parse_move

    if line.lower() in ("help", "?"):
        print(HELP)
    elif line.lower().startswith("guess"):
        _show(practice_game.commands.run_evening_command(line) or "Try: guess eights skip")
    elif practice_game.tutor.is_over:
        practice_game.next_round(new_secret=line.lower() == "secret")
    else:
        practice_game.act(parse_move(line))

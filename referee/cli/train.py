"""referee train and referee progress."""

import contextlib
import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from referee.bots.rule_inventor import Difficulty
from referee.cli import options as flag
from referee.cli.play import serve_console
from referee.cli.printers import report_mishaps
from referee.cli.unused_flags import refuse_unused
from referee.domain.words import fold, printable
from referee.engine.new_names import as_one_word
from referee.errors import RefereeError
from referee.game.announcements import Feedback
from referee.game.plan import Plan
from referee.practice.learner_file import last_learner
from referee.practice.progress import Progress, read_progress
from referee.rules.learnable import learnable
from referee.transcript.folders import find_session, list_sessions
from referee.transcript.group_keeper import current_group
from referee.transcript.summary import read_summary

_BARS = "▁▂▃▄▅▆▇█"


def train(
    context: Context,
    name: Annotated[str, Option(help="Progress is kept under it. Default: the last one.")] = "",
    rules: Annotated[
        str, Option(help=f"A ruleset's name, or a rule file. Default: {flag.DEFAULT_RULES}.")
    ] = "",
    group: Annotated[str, Option(help="Practise this group's rules. None is revealed.")] = "",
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
    network: flag.Network = "",
    port: flag.Port = 0,
) -> None:
    """Learn Mao against bots, by feedback alone. It needs no camera."""
    from referee.cli.practice_terminal import PracticeTerminal
    from referee.practice.tutor import seating
    from referee.runtime.practice_game import PracticeGame

    refuse_unused(context)
    name = as_one_word(name) or last_learner()
    saved = current_group(group) if group else None
    rules = rules or flag.DEFAULT_RULES
    ruleset = saved.ruleset if saved else flag.chosen_ruleset(rules, add, without, phrase)
    inventor = flag.chosen_inventor(difficulty, seed)
    plan = Plan(ruleset, seating(name, bots, hand), {name: feedback}, secret, inventor, out, saved)
    practice_game = PracticeGame(
        plan,
        every_rule,
        None if mute else speaker,
        microphone if speak or microphone else None,
        speech_model,
    )
    if console:
        if speaker:  # the browser's own voice would not come from it
            practice_game.page_may_speak = False
        phones = flag.chosen_network(lan, network)
        report_mishaps(serve_console(practice_game, phones, port, browser=True))
        return
    with contextlib.closing(practice_game):
        PracticeTerminal(practice_game).run()
    report_mishaps([practice_game.stored_session])
    command = shlex.join(["referee", "progress", name, *(["--session", str(out)] if out else [])])
    print(f"\n{practice_game.tutor.headline}. See more with: {command}")


def progress(
    name: Annotated[str, Argument(help="The player. Default: whoever practised last.")] = "",
    sessions: Annotated[
        list[Path] | None, Option("--session", help="Count a session kept elsewhere too.")
    ] = None,
    reveal: Annotated[bool, Option("--reveal", help="For the host: each rule by name.")] = False,
) -> None:
    """Show how far a player has come. It names no rule."""
    name = as_one_word(name) or last_learner()
    named = [find_session(session) for session in sessions or []]
    learned = read_progress(name, dict.fromkeys([*list_sessions(), *named]))
    if not (lineup := learned.last_lineup()):
        raise RefereeError(
            f"{name} has not played yet, except perhaps in a video. "
            "Give your name, or start with referee train."
        )
    for folder in named:
        if fold(name) not in read_summary(folder).people:
            raise RefereeError(
                f"{folder} is a video, or {name} did not play in it. Leave out that --session."
            )
    ruleset = lineup.ruleset if reveal else lineup.tradition
    print(printable(f"{learned.player}: {learned.headline(ruleset)}."), *_curve(learned), sep="\n")
    for rule in learnable(ruleset) if reveal else []:
        record = learned.record(ruleset.rules[rule])
        verdict = "mastered" if learned.has_mastered(ruleset.rules[rule]) else ""
        row = f"{rule:24}chances: {len(record):<4}slips: {record.count(None):<4}{verdict}"
        print(printable(row).rstrip())


def _curve(learned: Progress) -> list[str]:
    if not (shares := learned.curve):
        return []
    bars = "".join(_BARS[max(0, round((share - 0.5) * 2 * (len(_BARS) - 1)))] for share in shares)
    return [f"Played right, round by round: {bars}  (latest: {shares[-1]:.0%})"]

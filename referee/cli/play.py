"""referee play and referee demo."""

import contextlib
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from referee.cli import options as flag
from referee.cli.printers import JsonPrinter, TextPrinter, warn
from referee.engine.setup import Setup, is_clockwise, player_named, split_names
from referee.errors import RefereeError
from referee.keyboard import HELP, Keyboard
from referee.sitting import Plan, Sitting
from referee.training.inventing import Difficulty
from referee.transcript.archive import find_session
from referee.waiting import stop_waiting

if TYPE_CHECKING:
    from referee.console.desk import Activity
    from referee.refereeing import Equipment

Printer = TextPrinter | JsonPrinter


def demo(
    mute: flag.Mute = False,
    out: flag.Out = None,
    json: flag.Json = False,
    speaker: flag.Speaker = "",
    speech_model: flag.SpeechModel = None,
) -> None:
    """Referee a short recorded game. It needs no camera or microphone."""
    from referee.demo import demo_equipment, demo_plan

    sitting = Sitting.new(demo_plan(out))
    equipment = demo_equipment(mute=mute, speaker=speaker, speech_model=speech_model)
    _referee_a_video(sitting, equipment, (JsonPrinter if json else TextPrinter)(sitting.session))


def play(
    players: Annotated[str, Option(help="Clockwise round the table, as in Ann,Ben,Cy.")] = "",
    rules: flag.Rules = flag.DEFAULT_RULES,
    add: flag.With = None,
    without: flag.Without = None,
    phrase: flag.Phrase = None,
    first: Annotated[str, Option(help="Who starts. Default: whoever does.")] = "",
    dealer: Annotated[str, Option(help="Default: the last player named.")] = "",
    direction: Annotated[str, Option(help="clockwise or counterclockwise.")] = "",
    hand: flag.Hand = None,
    learner: Annotated[
        list[str] | None, Option(help="A newcomer and what they are told: Ann=penalty|kind|call.")
    ] = None,
    secret: flag.Secret = 0,
    difficulty: flag.Level = Difficulty.MEDIUM,
    seed: flag.Seed = None,
    quiet: Annotated[bool, Option("--quiet", help="Only settle disputes, when asked.")] = False,
    keyboard: Annotated[bool, Option("--keyboard", help="Referee typed lines.")] = False,
    resume: Annotated[
        bool, Option("--resume", help="Carry on the session in --out, or the latest.")
    ] = False,
    out: flag.Out = None,
    record: Annotated[bool, Option("--record", help="Keep the whole picture and sound.")] = False,
    no_evidence: Annotated[
        bool, Option("--no-evidence", help="Keep no picture or sound of rulings.")
    ] = False,
    table: flag.Table = None,
    video: flag.Video = None,
    camera: flag.Camera = "",
    microphone: flag.Microphone = "",
    speaker: flag.Speaker = "",
    speech_model: flag.SpeechModel = None,
    mute: flag.Mute = False,
    json: flag.Json = False,
    lan: flag.Lan = False,
    port: flag.Port = 0,
) -> None:
    """Referee a game, from the camera and microphone, a video or the keyboard."""
    if video and (resume or keyboard):
        raise RefereeError(
            "A video is refereed whole, by itself. Leave out --resume and --keyboard."
        )
    if resume:
        sitting = Sitting.resumed(find_session(out))
    else:
        setup = _seating(players or _seated_in(table), dealer, first, direction, hand)
        plan = Plan(
            flag.chosen_ruleset(rules, add, without, phrase),
            setup,
            flag.chosen_learners(learner, setup.players),
            secret,
            flag.chosen_inventor(difficulty, seed),
            out,
        )
        sitting = Sitting.new(plan.with_leeway(0) if keyboard else plan.with_leeway())
    session = sitting.session
    printer = JsonPrinter(session) if json else TextPrinter(session, moves=not keyboard)
    if keyboard:
        _referee_typing(sitting, printer)
        return

    from referee.refereeing import Equipment, Refereeing

    equipment = Equipment(
        table,
        video,
        camera,
        microphone,
        speaker,
        speech_model,
        mute,
        quiet,
        record,
        not no_evidence,
    )
    if video:
        _referee_a_video(sitting, equipment, printer)
    else:
        serve_console(Refereeing(sitting, equipment, [printer]), lan, port)
        _finish(sitting, printer)


def serve_console(activity: "Activity | None", lan: bool, port: int, browser: bool = False) -> None:
    """Until Ctrl-C."""
    from referee.cli.interrupts import interruption
    from referee.console.desk import Desk
    from referee.console.server import Server

    with (
        interruption() as interrupted,
        contextlib.closing(Desk(activity)) as desk,
        contextlib.closing(Server(desk, lan, port)) as server,
    ):
        print(server.invitation(), file=sys.stderr)
        if browser:
            server.open_in_browser()
        while not interrupted.is_set():
            desk.step()


def _seating(players: str, dealer: str, first: str, direction: str, hand: int | None) -> Setup:
    if not players:
        raise RefereeError("Who is playing? Name them clockwise, as in --players Ann,Ben,Cy.")
    names = split_names(players)
    return Setup(
        names,
        player_named(dealer, names) if dealer else None,
        player_named(first, names) if first else None,
        is_clockwise(direction) if direction else None,
        hand,
    )


def _seated_in(table: Path | None) -> str:
    from referee.table import load_profile

    seats = load_profile(table).seats
    return ",".join(sorted(seats, key=lambda name: seats[name] % 360))


def _referee_a_video(sitting: Sitting, equipment: "Equipment", printer: Printer) -> None:
    from referee.cli.interrupts import interruption
    from referee.refereeing import Refereeing

    with (
        interruption() as interrupted,
        contextlib.closing(Refereeing(sitting, equipment, [printer])) as refereeing,
    ):
        while not interrupted.is_set() and refereeing.step():
            pass
    _finish(sitting, printer)


def _referee_typing(sitting: Sitting, printer: Printer) -> None:
    sitting.open([printer])
    keyboard = Keyboard(sitting.session)
    if sys.stdin.isatty():
        warn(HELP)
    with contextlib.closing(sitting), contextlib.suppress(KeyboardInterrupt):
        for line in sys.stdin:
            if line.strip().lower() in ("quit", "exit"):
                break
            try:
                if answer := keyboard.type(line.lstrip("\ufeff")):
                    warn(answer)
            except RefereeError as error:
                warn(str(error))
        stop_waiting(sitting.session)
    _finish(sitting, printer)


def _finish(sitting: Sitting, printer: Printer) -> None:
    printer.finish()
    warn(f"The transcript is in {sitting.folder}")

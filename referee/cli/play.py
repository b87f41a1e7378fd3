"""referee play and referee demo."""

import contextlib
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from referee.bots.rule_inventor import Difficulty
from referee.cli import options as flag
from referee.cli.printers import JsonPrinter, TextPrinter, warn
from referee.engine.setup import Setup, is_clockwise, player_named, split_names
from referee.errors import RefereeError
from referee.game.fast_forward import stop_waiting
from referee.game.plan import Plan
from referee.runtime.typed_game import HELP, TypedGame
from referee.transcript.archive import find_session
from referee.transcript.stored_session import StoredSession

if TYPE_CHECKING:
    from referee.console.main_loop import Activity
    from referee.runtime.device_options import DeviceOptions

Printer = TextPrinter | JsonPrinter


def demo(
    mute: flag.Mute = False,
    out: flag.Out = None,
    json: flag.Json = False,
    speaker: flag.Speaker = "",
    speech_model: flag.SpeechModel = None,
) -> None:
    """Referee a short recorded game. It needs no camera or microphone."""
    from referee.demo import demo_options, demo_plan

    stored_session = StoredSession.new(demo_plan(out))
    options = demo_options(mute=mute, speaker=speaker, speech_model=speech_model)
    printer = (JsonPrinter if json else TextPrinter)(stored_session.session)
    _referee_a_video(stored_session, options, printer)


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
        stored_session = StoredSession.resumed(find_session(out))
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
        stored_session = StoredSession.new(plan.with_leeway(0) if keyboard else plan.with_leeway())
    session = stored_session.session
    printer = JsonPrinter(session) if json else TextPrinter(session, moves=not keyboard)
    if keyboard:
        _referee_typing(stored_session, printer)
        return

    from referee.runtime.device_options import DeviceOptions
    from referee.runtime.live_game import LiveGame

    options = DeviceOptions(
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
        _referee_a_video(stored_session, options, printer)
    else:
        serve_console(LiveGame(stored_session, options, [printer]), lan, port)
        _finish(stored_session, printer)


def serve_console(activity: "Activity | None", lan: bool, port: int, browser: bool = False) -> None:
    """Serves the console and runs the game until Ctrl-C."""
    from referee.cli.interrupts import interruption
    from referee.console.main_loop import MainLoop
    from referee.console.server import Server

    with (
        interruption() as interrupted,
        contextlib.closing(MainLoop(activity)) as loop,
        contextlib.closing(Server(loop, lan, port)) as server,
    ):
        print(server.invitation(), file=sys.stderr)
        if browser:
            server.open_in_browser()
        while not interrupted.is_set():
            loop.step()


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
    """The players of the table profile, clockwise, as --players would name them."""
    from referee.storage.table_profile import load_profile

    seats = load_profile(table).seats
    return ",".join(sorted(seats, key=lambda name: seats[name] % 360))


def _referee_a_video(
    stored_session: StoredSession, options: "DeviceOptions", printer: Printer
) -> None:
    from referee.cli.interrupts import interruption
    from referee.runtime.live_game import LiveGame

    with (
        interruption() as interrupted,
        contextlib.closing(LiveGame(stored_session, options, [printer])) as live_game,
    ):
        while not interrupted.is_set() and live_game.step():
            pass
    _finish(stored_session, printer)


def _referee_typing(stored_session: StoredSession, printer: Printer) -> None:
    stored_session.open([printer])
    keyboard = TypedGame(stored_session.session)
    if sys.stdin.isatty():
        warn(HELP)
    with contextlib.closing(stored_session), contextlib.suppress(KeyboardInterrupt):
        for line in sys.stdin:
            if line.strip().lower() in ("quit", "exit"):
                break
            try:
                if answer := keyboard.type(line.lstrip("\ufeff")):
                    warn(answer)
            except RefereeError as error:
                warn(str(error))
        stop_waiting(stored_session.session)
    _finish(stored_session, printer)


def _finish(stored_session: StoredSession, printer: Printer) -> None:
    printer.finish()
    warn(f"The transcript is in {stored_session.folder}")

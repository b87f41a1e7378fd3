"""referee play and referee demo."""

import contextlib
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from referee.bots.rule_inventor import Difficulty, Inventor
from referee.cli import options as flag
from referee.cli.group import play_command
from referee.cli.interrupts import interruption
from referee.cli.printers import JsonPrinter, TextPrinter, report_mishaps, warn
from referee.cli.unused_flags import refuse_unused
from referee.domain.words import fold
from referee.engine.setup import MOST_DECKS, Setup, is_clockwise, player_named
from referee.errors import RefereeError
from referee.game.announcements import Feedback
from referee.game.evening import Evening
from referee.game.fast_forward import stop_waiting
from referee.game.group import Group, group_id
from referee.game.group_files import group_file
from referee.game.lineup import Changes
from referee.game.plan import Plan
from referee.runtime.known_words import known_words
from referee.transcript.folders import find_session
from referee.transcript.group_keeper import current_group
from referee.transcript.stored_session import StoredSession
from referee.transcript.summary import latest_evening

if TYPE_CHECKING:
    from referee.console.main_loop import Activity
    from referee.runtime.device_options import DeviceOptions

Printer = TextPrinter | JsonPrinter

CLEAR_THE_SCREEN = "\033[H\033[2J\033[3J"  # and what has scrolled off it


def demo(
    context: Context,
    mute: flag.Mute = False,
    out: flag.Out = None,
    json: flag.Json = False,
    speaker: flag.Speaker = "",
    speech_model: flag.SpeechModel = None,
) -> None:
    """Referee a short recorded game. It needs no camera or microphone."""
    from referee.demo import demo_options, demo_plan

    refuse_unused(context)
    stored_session = StoredSession.new(demo_plan(out))
    options = demo_options(mute=mute, speaker=speaker, speech_model=speech_model)
    printer = (JsonPrinter if json else TextPrinter)(stored_session.session)
    _referee_a_video(stored_session, options, printer)


_PLAYERS_STILL_CALL = "The players call the fouls, as last time. “Referee, you call” changes that."


def play(
    context: Context,
    players: flag.Players = "",
    group: Annotated[
        str, Option(help="Keep the players, rules and scores under this name, for next week.")
    ] = "",
    rules: Annotated[
        str,
        Option(help=f"A ruleset or rule file. Default: the group's, or {flag.DEFAULT_RULES}."),
    ] = "",
    add: flag.With = None,
    without: flag.Without = None,
    phrase: flag.Phrase = None,
    first: Annotated[str, Option(help="Who starts. Default: whoever does.")] = "",
    dealer: Annotated[str, Option(help="Default: the last player named.")] = "",
    direction: Annotated[str, Option(help="clockwise or counterclockwise.")] = "",
    hand: flag.Hand = None,
    decks: Annotated[
        int | None,
        Option(min=1, max=MOST_DECKS, help="How many are shuffled together. Default: work it out."),
    ] = None,
    learner: Annotated[
        list[str] | None, Option(help="A newcomer and what they are told: Ann=penalty|kind|call.")
    ] = None,
    secret: flag.Secret = 0,
    difficulty: flag.Level = Difficulty.MEDIUM,
    seed: flag.Seed = None,
    quiet: Annotated[
        bool,
        Option(
            "--quiet",
            "--players-call",
            help="The players call the fouls. The referee keeps the book, and settles challenges.",
        ),
    ] = False,
    keyboard: Annotated[bool, Option("--keyboard", help="Referee typed lines.")] = False,
    resume: Annotated[
        bool, Option("--resume", help="Carry on the evening in --out, or the last one.")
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
    network: flag.Network = "",
    port: flag.Port = 0,
) -> None:
    """Referee a game, from the camera and microphone, a video or the keyboard."""
    refuse_unused(context)
    changes = flag.chosen_changes(players, rules, add, without, phrase)
    inventor = flag.chosen_inventor(difficulty, seed)
    if keyboard and table:  # a typed game has no other use for a profile
        changes = replace(changes, players=_seated_in(table))
        if not changes.players:
            raise RefereeError(f"{table} names no players. Give --players in place of --table.")
    if resume:
        stored_session = _resumed(out, group, changes, secret, inventor)
        try:
            evening = stored_session.session.evening
            learners = flag.chosen_learners(learner, (*changes.players, *evening.everyone))
            _check_began_with(evening, first, dealer, direction, hand, decks, learners)
        except RefereeError:
            stored_session.close()
            raise
    else:

        def make_plan() -> Plan:
            if chosen := _group_for_tonight(group, changes) if group else None:
                names, ruleset = chosen.players, chosen.ruleset
            else:
                names = changes.players or _seated_in(table)
                ruleset = flag.chosen_ruleset(rules or flag.DEFAULT_RULES, add, without, phrase)
            setup = _seating(names, dealer, first, direction, hand, decks)
            learners = flag.chosen_learners(learner, setup.players)
            plan = Plan(ruleset, setup, learners, secret, inventor, out, chosen)
            plan.check_deal()
            return plan.with_leeway(0) if keyboard else plan.with_leeway()

        if group:
            stored_session = StoredSession.of_a_group(group, make_plan)
            if not quiet and (keeper := stored_session.keeper) and keeper.group.players_call:
                quiet = True
                stored_session.notices.append(_PLAYERS_STILL_CALL)
        else:
            stored_session = StoredSession.new(make_plan())
    session = stored_session.session
    printer = JsonPrinter(session) if json else TextPrinter(session, moves=not keyboard)
    if keyboard:
        session.knows = known_words(lambda: flag.chosen_recogniser(speech_model))
        _referee_typing(stored_session, printer, quiet, not no_evidence)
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
        game = LiveGame(stored_session, options, [printer])
        unsaved = serve_console(game, flag.chosen_network(lan, network), port)
        _finish(stored_session, printer, unsaved)


def serve_console(
    activity: "Activity | None", network: str | None, port: int, browser: bool = False
) -> list[StoredSession]:
    """Serves the console until Ctrl-C. Returns the sessions that ended with a mishap."""
    from referee.console.main_loop import MainLoop
    from referee.console.server import Server

    with interruption() as interrupted, contextlib.closing(MainLoop(activity)) as loop:
        try:
            if not activity:
                loop.carry_on()  # first, so that an open page goes straight back to its game
        except RefereeError as error:
            warn(f"I cannot carry on with the last evening by myself. {error.message}")
        with contextlib.closing(Server(loop, port)) as server:
            server.admit_phones_at_the_start(network)
            print(server.invitation(), file=sys.stderr)
            if browser:
                server.open_in_browser()
            while not interrupted.is_set():
                loop.step()
            if loop.activity:
                loop.activity.stored_session.is_interrupted = interrupted.is_a_shutdown
    return loop.unsaved


def _resumed(
    out: Path | None, group: str, changes: Changes, secret: int, inventor: Inventor
) -> StoredSession:
    if out:
        folder = find_session(out)
    else:
        folder = _last_evening_of(current_group(group)) if group else latest_evening()
    stored_session = StoredSession.resumed(folder, changes, secret, inventor)
    keeper = stored_session.keeper
    if group and not (keeper and group_id(keeper.group.name) == group_id(group)):
        stored_session.close()
        raise RefereeError(f"{folder} is not an evening of {group}. Leave out --group or --resume.")
    return stored_session


def _check_began_with(
    evening: Evening,
    first: str,
    dealer: str,
    direction: str,
    hand: int | None,
    decks: int | None,
    learners: Mapping[str, Feedback],
) -> None:
    """These flags change nothing on resuming, but people repeat their first command line."""
    opening = evening.rounds[0]
    setup, customs = opening.began.setup, opening.began.ruleset.customs
    # With no first player and no direction, it was left to the play to show the way round.
    clockwise = setup.starts_clockwise(customs) if setup.first else setup.clockwise
    differs = {
        "--first": first and fold(first) != fold(setup.first or ""),
        "--dealer": dealer and fold(dealer) != fold(opening.game.dealer),
        "--direction": direction and is_clockwise(direction) != clockwise,
        "--hand": hand not in (None, setup.cards_each(customs)),
        "--decks": decks not in (None, setup.stated_decks),
        "--learner": not learners.items() <= evening.learners.items(),
    }
    if changed := [name for name in differs if differs[name]]:
        raise RefereeError(
            "An evening keeps what it began with, and this one began otherwise. "
            f"Leave out {' and '.join(changed)}, or start a new evening without --resume."
        )


def _last_evening_of(group: Group) -> Path:
    if not group.evenings:
        raise RefereeError(f"{group.name} has had no evening yet. Leave out --resume.")
    return find_session(Path((group.played or group.evenings)[-1].transcript))


def _group_for_tonight(name: str, changes: Changes) -> Group:
    """Only with players is a new name a new group, so that a slip in typing starts none."""
    if changes.players and not group_file(name).exists():
        group = Group.founded(name, changes.players, changes.rules or flag.DEFAULT_RULES)
    else:
        group = current_group(name, "To start it, give its --players too.")
    return group.changed(changes)


def _seating(
    names: tuple[str, ...],
    dealer: str,
    first: str,
    direction: str,
    hand: int | None,
    decks: int | None,
) -> Setup:
    if not names:
        raise RefereeError("Who is playing? Name them clockwise, as in --players Ann,Ben,Cy.")
    return Setup(
        names,
        player_named(dealer, names) if dealer else None,
        player_named(first, names) if first else None,
        is_clockwise(direction) if direction else None,
        hand,
        stated_decks=decks,
    )


def _seated_in(table: Path | None) -> tuple[str, ...]:
    """The players of the table profile, clockwise."""
    from referee.storage.table_profile import load_profile

    seats = load_profile(table).seats
    return tuple(sorted(seats, key=lambda name: seats[name] % 360))


def _referee_a_video(
    stored_session: StoredSession, options: "DeviceOptions", printer: Printer
) -> None:
    from referee.runtime.live_game import LiveGame

    with (
        interruption() as interrupted,
        contextlib.closing(LiveGame(stored_session, options, [printer])) as live_game,
    ):
        while not interrupted.is_set() and live_game.step():
            pass
        stored_session.is_interrupted = interrupted.is_a_shutdown
    _finish(stored_session, printer)


def _referee_typing(
    stored_session: StoredSession, printer: Printer, quiet: bool, evidence: bool
) -> None:
    from referee.runtime.typed_game import HELP, TypedGame

    with contextlib.closing(stored_session), contextlib.suppress(KeyboardInterrupt):
        stored_session.open([printer], quiet=quiet, evidence=evidence)
        keyboard = TypedGame(stored_session.session, can_ask=sys.stdin.isatty())
        if sys.stdin.isatty():
            warn(HELP)
        for line in sys.stdin:
            if line.strip().lower() in ("quit", "exit"):
                break
            with interruption() as interrupted:  # so that no line is left half carried out
                try:
                    asked = keyboard.rules.question
                    answer = keyboard.type(line.lstrip("\ufeff"))
                    if asked and asked.shows_a_rule and not keyboard.rules.question:
                        print(CLEAR_THE_SCREEN, end="", file=sys.stderr)
                    if answer:
                        warn(answer)
                except RefereeError as error:
                    warn(str(error))
            if interrupted.is_set():
                stored_session.is_interrupted = interrupted.is_a_shutdown
                raise KeyboardInterrupt
        stop_waiting(stored_session.session)
    _finish(stored_session, printer)


def _finish(
    stored_session: StoredSession, printer: Printer, unsaved: Sequence[StoredSession] = ()
) -> None:
    printer.finish()
    report_mishaps(unsaved or [stored_session])
    warn(f"The transcript is in {stored_session.folder}")
    if stored_session.keeper:
        warn(f"Next time: {play_command(stored_session.keeper.group)}")

"""Which flags would do nothing in which mode of a command. Those are refused, never ignored.

A flag whose promise holds anyway, as that of --mute does in a typed game, is not among them.
"""

from dataclasses import dataclass

from typer import Context

from referee.errors import RefereeError

SUBCOMMAND = "COMMAND"  # stands in `when` for any command that follows `referee`


@dataclass(frozen=True)
class Mode:
    """The first four fields are lists of names, parted by spaces."""

    commands: str
    when: str  # all of these are on
    unless: str  # and none of these
    unused: str
    message: str  # {} is the unused flags that were given


_CONSOLE = "--lan --network --port"
# fmt: off
MODES = (
    # commands, when, unless, unused
    Mode("referee", "--version", "", f"{_CONSOLE} --no-browser",
         "--version opens no console. Leave out {}, or --version."),
    Mode("referee", SUBCOMMAND, "", "--no-browser",
         "Only referee by itself takes {}. Leave it out."),
    Mode("referee", SUBCOMMAND, "", _CONSOLE,
         "A flag before a command does not reach it. Put {} after play or train --console."),
    Mode("play", "--video", "", "--resume --keyboard",
         "A video is refereed whole, by itself. Leave out {}, or --video."),
    Mode("play", "--video", "", f"--camera --microphone {_CONSOLE}",
         "A video needs no camera or microphone, and has no console. Leave out {}, or --video."),
    Mode("play", "--video", "--secret", "--seed --difficulty",
         "No rule is invented during a video. Leave out {}, or add --secret."),
    Mode("play", "--keyboard", "", f"--camera --microphone --speaker --record {_CONSOLE}",
         "A typed game has no picture, sound or console. Leave out {}, or --keyboard."),
    Mode("play", "--keyboard --players", "", "--table",
         "A typed game takes only its players from a profile. Leave out {}, or --players."),
    Mode("play", "--keyboard --group", "", "--table",
         "A typed game takes only its players from a profile. Leave out {}, or --group."),
    Mode("train", "--group", "", "--rules --with --without --phrase",
         "A group has its own rules. Leave out {}, or --group."),
    Mode("train", "", "--console", _CONSOLE,
         "A practice in the terminal has no console. Leave out {}, or add --console."),
    Mode("train", "", "--speak --microphone", "--speech-model",
         "Typed phrases need no speech model. Leave out {}, or add --speak."),
    Mode("calibrate teach", "--video", "", "--speaker",
         "Nothing is spoken during a video. Leave out {}, or --video."),
    Mode("teach", "--video", "", "--camera",
         "A video needs no camera. Leave out {}, or --video."),
    Mode("demo play train calibrate teach", "--mute", "", "--speaker",
         "--mute uses no loudspeaker. Leave out {}, or --mute."),
    Mode("transcript", "", "session --format --out", "--round --reveal",
         "The list of sessions shows no round or rule. Leave out {}, or add --format md."),
    Mode("add", "--called", "", "--speech-model",
         "A rule that the players call is not listened for. Leave out {}, or --called."),
)
# fmt: on


def refuse_unused(context: Context) -> None:
    """A command calls this first, before it opens or creates anything."""
    names = {one.opts[0]: str(one.name) for one in context.command.params}
    given = {flag for flag, name in names.items() if _was_typed(context, name)}
    on = {flag for flag in given if context.params[names[flag]]}  # --secret 0 is given, but off
    if context.invoked_subcommand:
        on.add(SUBCOMMAND)
    for mode in MODES:
        holds = on.issuperset(mode.when.split()) and on.isdisjoint(mode.unless.split())
        unused = [flag for flag in mode.unused.split() if flag in given]
        if context.info_name in mode.commands.split() and holds and unused:
            raise RefereeError(mode.message.format(" and ".join(unused)))


def _was_typed(context: Context, name: str) -> bool:
    """A value cannot tell, since it may be the same as the default."""
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"

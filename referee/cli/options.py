"""The flags that several commands share, and what they mean."""

import random
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from referee.bots.rule_inventor import Difficulty, Inventor
from referee.cli.printers import warn
from referee.engine.setup import player_named, split_names
from referee.errors import RefereeError, did_you_mean
from referee.game.announcements import Feedback
from referee.game.lineup import Changes
from referee.rules.loader import load_ruleset
from referee.rules.ruleset import Ruleset

if TYPE_CHECKING:
    from referee.speech.recogniser import Recogniser

DEFAULT_RULES = "catalina"

Players = Annotated[str, Option(help="Clockwise round the table, as in Ann,Ben,Cy.")]
Rules = Annotated[str, Option(help="A ruleset's name, or a rule file.")]
With = Annotated[
    list[str] | None, Option("--with", help="Add rules by their names, parted by commas.")
]
Without = Annotated[list[str] | None, Option(help="Drop rules.")]
Phrase = Annotated[list[str] | None, Option(help='Your own wording, as in "RULE=new words".')]
Hand = Annotated[int | None, Option(help="Cards dealt to each player.")]
Secret = Annotated[int, Option(help="Add this many invented rules, which nobody knows.")]
Level = Annotated[Difficulty, Option(case_sensitive=False, help="Of invented rules.")]
Seed = Annotated[int | None, Option(help="The same seed gives the same rules and deals.")]
Out = Annotated[Path | None, Option(help="The folder for the session's transcript.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object a line.")]
Mute = Annotated[bool, Option("--mute", help="Print rulings, and do not speak them.")]
Table = Annotated[Path | None, Option(help="A table profile. Default: what calibrate saved.")]
Video = Annotated[Path | None, Option(help="A recording, in place of camera and microphone.")]
Camera = Annotated[str, Option(help="Its name, its number or a stream's address.")]
Microphone = Annotated[str, Option(help="Its name or number.")]
Speaker = Annotated[str, Option(help="The loudspeaker's name or number.")]
SpeechModel = Annotated[Path | None, Option(help="The folder of a Vosk model.")]
Lan = Annotated[bool, Option("--lan", help="Let phones on this network open the console.")]
Network = Annotated[
    str, Option(help="As --lan, on the network with this address or adapter. Default: the Wi-Fi.")
]
Port = Annotated[
    int,
    Option(min=0, max=65535, help="Of the console. Default: the last one, or any that is free."),
]
NoBrowser = Annotated[bool, Option("--no-browser", help="Only print the console's address.")]


def chosen_ruleset(
    rules: str, add: list[str] | None, drop: list[str] | None, phrases: list[str] | None = None
) -> Ruleset:
    return load_ruleset(rules, _listed(add), _listed(drop), _wordings(phrases))


def chosen_changes(
    players: str,
    rules: str,
    add: list[str] | None,
    drop: list[str] | None,
    phrases: list[str] | None,
) -> Changes:
    return Changes(split_names(players), rules, _listed(add), _listed(drop), _wordings(phrases))


def chosen_learners(entries: list[str] | None, players: tuple[str, ...]) -> dict[str, Feedback]:
    learners = {}
    for entry in _listed(entries):
        name, _, level = entry.partition("=")
        level = level.lower()
        if level and level not in list(Feedback):
            raise RefereeError(
                f"'{level}' is not a feedback level. {did_you_mean(level, Feedback)}"
            )
        learners[player_named(name, players)] = Feedback(level or Feedback.CALL)
    return learners


def chosen_network(lan: bool, network: str) -> str | None:
    """Empty for the likeliest, and None if the flags let no phones in."""
    return network if lan or network else None


def chosen_inventor(difficulty: Difficulty, seed: int | None) -> Inventor:
    return Inventor(difficulty, random.Random(seed))


def chosen_recogniser(speech_model: Path | None) -> "Recogniser":
    from referee.speech.model import load_recogniser

    return load_recogniser(speech_model, warn)


def _listed(entries: list[str] | None) -> list[str]:
    return [name for entry in entries or [] for name in split_names(entry)]


def _wordings(phrases: list[str] | None) -> dict[str, str]:
    wordings = {}
    for phrase in phrases or []:
        rule, _, wordings[rule] = phrase.partition("=")
        if not wordings[rule]:
            raise RefereeError(f"'{phrase}' has no wording. Write it like \"RULE=new words\".")
    return wordings

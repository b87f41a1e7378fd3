"""referee rules add."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option, confirm, prompt

from referee.cli import options as flag
from referee.cli.unused_flags import refuse_unused
from referee.domain.words import printable, rule_id
from referee.errors import RefereeError
from referee.rules import loader
from referee.rules.memories import with_own_names
from referee.rules.overlaps import on_the_same_trigger, superseded_by
from referee.rules.read_back import Knows, ReadBack, Reading, confirmed, read_back_sentence
from referee.rules.ruleset import Ruleset
from referee.rules.schema import Rule
from referee.rules.sentences import name_for
from referee.rules.writing import append_rule, set_customs
from referee.runtime.known_words import known_words

HOUSE = "house"


def add(
    context: Context,
    sentence: Annotated[list[str], Argument(help='Such as "on a nine, say hello".')],
    to: Annotated[str, Option(help="Your ruleset's name, or a .toml file.")] = HOUSE,
    extends: Annotated[
        str, Option(help=f"What a new ruleset starts from. Default: {flag.DEFAULT_RULES}.")
    ] = "",
    called: Annotated[
        bool, Option("--called", help="Keep it in your own words, for the players to call.")
    ] = False,
    speech_model: flag.SpeechModel = None,
) -> None:
    """Add a rule, typed as a sentence, to a ruleset of your own."""
    refuse_unused(context)
    text = " ".join(sentence)
    is_path = Path(to).suffix or len(Path(to).parts) > 1
    if not is_path and rule_id(to) in loader.shipped_names():
        raise RefereeError(f"Shipped rulesets are not changed. Use --to ours --extends {to}.")
    file = Path(to) if is_path else loader.own_ruleset_file(rule_id(to))
    if extends and file.exists():
        _check_extends(file, extends)
    extends = extends or flag.DEFAULT_RULES
    ruleset = loader.load_ruleset(file if file.exists() else extends)
    read_back = read_back_sentence(text, called)
    if read_back.problem:
        remedy = "Or add --called, to keep it in your words for the players to call."
        raise RefereeError(f"{read_back.problem} {remedy}")
    knows = known_words(lambda: flag.chosen_recogniser(speech_model))
    if not (
        reading := _ask(read_back, knows) if sys.stdin.isatty() else _unasked(read_back, knows)
    ):
        print("Nothing is added.")
        return
    saved = "Saved"
    if reading.rule:
        name = reading.shipped_name or _name_among(ruleset, reading.rule, text)
        ruleset.adding(name, reading.rule)  # raises if the ruleset is full
        append_rule(file, name, with_own_names(reading.rule, name), extends)
        saved = f"Saved as '{name}'"
    if reading.deal:
        set_customs(file, reading.deal, extends)
    chosen = shlex.quote(to if is_path else rule_id(to))
    print(printable(f"{saved} in {file}. Play it with --rules {chosen}"))


def _ask(read_back: ReadBack, knows: Knows) -> Reading | None:
    print(printable("\n".join(read_back.lines(knows))))
    if len(read_back.readings) == 1:
        return read_back.readings[0] if confirm("Is that your rule?") else None
    number = prompt("Which do you mean? Type its number, or 0 for neither", type=int)
    return confirmed(read_back, number) if number else None


def _unasked(read_back: ReadBack, knows: Knows) -> Reading:
    reading = confirmed(read_back, None)
    print(printable("\n".join(reading.lines(knows))))
    return reading


def _name_among(ruleset: Ruleset, rule: Rule, sentence: str) -> str:
    """That of the rule which it replaces, if any. Tells of each rule with the same trigger."""
    replaced = superseded_by(ruleset, rule)
    for other in on_the_same_trigger(ruleset, rule):
        note = "It replaces" if other == replaced else "This still applies too"
        print(printable(f"{note}: {ruleset.rules[other].about or other}"))
    return replaced or name_for(sentence, ruleset)


def _check_extends(file: Path, extends: str) -> None:
    """The flag may be repeated with each rule, but cannot change a ruleset that exists."""
    parent = loader.read_rule_file(file)[0].extends or "core"
    if not loader.locate(parent, file.parent).samefile(loader.locate(extends, file.parent)):
        raise RefereeError(
            f"{file} extends {parent} already. Leave out --extends, or start another with --to."
        )

"""referee rules list, show, check, add and invent."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option, Typer, confirm

from referee.bots.rule_inventor import Difficulty, invent_rules
from referee.cli import options as flag
from referee.cli.printers import warn
from referee.cli.unused_flags import refuse_unused
from referee.domain.words import printable, rule_id
from referee.errors import RefereeError
from referee.rules import loader
from referee.rules.check import check_file
from referee.rules.overlaps import on_the_same_trigger, superseded_by
from referee.rules.read_back import read_back
from referee.rules.ruleset import Ruleset
from referee.rules.schema import Rule
from referee.rules.sentences import NotUnderstoodError, called_rule, name_for, parse_sentence
from referee.rules.writing import append_rule, new_file_text, rules_as_toml
from referee.runtime.known_words import known_words
from referee.storage import files

app = Typer(help="List, show, check, add and invent rules.")

HOUSE = "house"
SPOILER = f"This gives away every rule of {flag.DEFAULT_RULES}, for good. Show them?"


@app.command("list")
def list_(
    options: Annotated[bool, Option("--options", help="List what --with can add.")] = False,
) -> None:
    """List the rulesets. It gives no rule away."""
    if options:
        for name in loader.option_names():
            print(f"{name:22}{loader.catalogue()[name].about}")
        return
    for name in loader.shipped_names():
        print(f"{name:14}{loader.load_ruleset(name).customs.about}")
    for name in loader.own_names():
        print(printable(f"{name:14}Yours, in {loader.own_ruleset_file(name)}"))


@app.command()
def show(
    ruleset: Annotated[
        str, Argument(help=f"A ruleset's name, or a rule file. Default: {flag.DEFAULT_RULES}.")
    ] = "",
    add: flag.With = None,
    without: flag.Without = None,
    phrase: flag.Phrase = None,
    toml: Annotated[bool, Option("--toml", help="As it would be written in a rule file.")] = False,
) -> None:
    """Show every rule of a ruleset. This spoils it."""
    chosen = flag.chosen_ruleset(ruleset or flag.DEFAULT_RULES, add, without, phrase)
    is_bare = not (ruleset or add or without or phrase or toml)
    if is_bare and sys.stdin.isatty() and sys.stdout.isatty() and not confirm(SPOILER):
        return
    print(printable(rules_as_toml(chosen.rules) if toml else _listing(chosen)))


@app.command()
def check(
    rule_files: Annotated[list[str], Argument(help="Rule files, or the names of rulesets.")],
    speech_model: flag.SpeechModel = None,
) -> None:
    """Check rule files, and warn of rules that never fire and words that cannot be heard."""
    located = [loader.locate(name) for name in rule_files]
    for file in located:
        loader.load_ruleset(file)  # before the slow part
    knows = known_words(lambda: flag.chosen_recogniser(speech_model))
    for file in located:
        print(printable("\n".join(check_file(file, knows)) or f"{file}: no problem found."))


@app.command()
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
    shipped = None if called else loader.catalogue().get(rule_id(text))
    rule = called_rule(text) if called else shipped or _understood(text)
    is_path = Path(to).suffix or len(Path(to).parts) > 1
    if not is_path and rule_id(to) in loader.shipped_names():
        raise RefereeError(f"Shipped rulesets are not changed. Use --to ours --extends {to}.")
    file = Path(to) if is_path else loader.own_ruleset_file(rule_id(to))
    if extends and file.exists():
        _check_extends(file, extends)
    extends = extends or flag.DEFAULT_RULES
    ruleset = loader.load_ruleset(file if file.exists() else extends)
    replaced = None if shipped else superseded_by(ruleset, rule)
    name = rule_id(text) if shipped else replaced or name_for(text, ruleset)
    alongside = [] if shipped else on_the_same_trigger(ruleset, rule)
    before, ruleset = ruleset, ruleset.adding(name, rule)
    append_rule(file, name, rule, extends)
    knows = known_words(lambda: flag.chosen_recogniser(speech_model))
    print(printable(rule.about if shipped else read_back(rule, before, knows)))
    for other in alongside:
        note = "It replaces" if other == replaced else "This still applies too"
        print(printable(f"{note}: {before.rules[other].about or other}"))
    chosen = shlex.quote(to if is_path else rule_id(to))
    print(printable(f"Saved as '{name}' in {file}. Play it with --rules {chosen}"))


@app.command()
def invent(
    seed: flag.Seed = None,
    count: Annotated[int, Option(help="How many rules.")] = 3,
    difficulty: flag.Level = Difficulty.MEDIUM,
    extends: Annotated[str, Option(help="The ruleset that they are added to.")] = "core",
    out: Annotated[Path | None, Option(help="Write to this file, and show nothing.")] = None,
) -> None:
    """Invent secret rules, and print them as a rule file."""
    inventor = flag.chosen_inventor(difficulty, seed)
    rules = invent_rules(loader.load_ruleset(extends), inventor, count)
    text = f"{new_file_text(extends)}secret = true\n\n{rules_as_toml(rules)}"
    if out:
        files.write_new(out, text)
        warn(f"Saved. Play it with --rules {shlex.quote(str(out))}")
    else:
        print(text, end="")


def _check_extends(file: Path, extends: str) -> None:
    """The flag may be repeated with each rule, but cannot change a ruleset that exists."""
    parent = loader.read_rule_file(file)[0].extends or "core"
    if not loader.locate(parent, file.parent).samefile(loader.locate(extends, file.parent)):
        raise RefereeError(
            f"{file} extends {parent} already. Leave out --extends, or start another with --to."
        )


def _listing(ruleset: Ruleset) -> str:
    customs = ruleset.customs
    deal = f"{customs.hand} cards each, {customs.direction}."
    if customs.next_round.may_add:
        or_learns = ", or is told one" * customs.next_round.may_learn
        deal += f" The {customs.next_round.chooser} adds a rule{or_learns}."
    if customs.rules_in_a_pause:
        deal += " A rule that is made in a pause holds at once."
    lines = [f"{customs.name}: {customs.about}", deal, ""]
    for name, rule in ruleset.rules.items():
        label = f"{name}={rule.number:g}" if rule.number else name
        phrase = f'  Say "{rule.say}".' if rule.say else ""
        lines.append(f"{label:23} {rule.about or rule.when}{phrase}")
    return "\n".join(lines)


def _understood(sentence: str) -> Rule:
    try:
        return parse_sentence(sentence)
    except NotUnderstoodError as error:
        remedy = "Or add --called, to keep it in your words for the players to call."
        raise RefereeError(f"{error} {remedy}") from None

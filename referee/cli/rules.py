"""referee rules list, show, check, add and invent."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, confirm

from referee.bots.rule_inventor import Difficulty, invent_rules
from referee.cli import options as flag
from referee.cli.adding_rules import add
from referee.cli.printers import warn
from referee.domain.words import printable
from referee.rules import loader
from referee.rules.check import check_file
from referee.rules.options import UNITS, options_by_topic
from referee.rules.ruleset import Ruleset
from referee.rules.writing import new_file_text, rules_as_toml
from referee.runtime.known_words import known_words
from referee.storage import files

app = Typer(help="List, show, check, add and invent rules.")

SPOILER = f"This gives away every rule of {flag.DEFAULT_RULES}, for good. Show them?"


@app.command("list")
def list_(
    options: Annotated[bool, Option("--options", help="List what --with can add.")] = False,
) -> None:
    """List the rulesets. It gives no rule away."""
    if options:
        for topic, rules in options_by_topic().items():
            print(f"# {topic}")
            for name, rule in rules.items():
                number = f" {UNITS[name]}: {name}={rule.number:g}" if rule.number else ""
                print(f"{name:22}{rule.about}{number}")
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


app.command()(add)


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

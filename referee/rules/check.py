"""Warnings about a rule file that loads, but may not do what its writer meant."""

from collections.abc import Callable, Iterator
from itertools import filterfalse
from pathlib import Path

from referee.domain.words import to_words
from referee.rules.loader import load_ruleset, read_rule_file
from referee.rules.ruleset import ActiveClause, Ruleset
from referee.rules.samples import situations, spread
from referee.rules.vocabulary import phrases_of
from referee.storage import toml_files


def check_file(file: Path, knows: Callable[[str], bool]) -> list[str]:
    """`knows` says whether the recogniser knows a word. A file that will not load raises."""
    ruleset = load_ruleset(file)
    content, text = read_rule_file(file)
    warnings = []
    for name in dict.fromkeys([*content.rules, *content.wordings]):
        section = "rules" if name in content.rules else "wordings"
        line = toml_files.line_of(text, (section, name))
        for warning in check_rule(ruleset, name, knows):
            warnings.append(f"{file}:{line}: {name}: {warning}")
    return warnings


def check_rule(ruleset: Ruleset, name: str, knows: Callable[[str], bool]) -> Iterator[str]:
    if name not in ruleset.rules:
        yield "it never fires, being dropped or replaced by one of its group. Remove one of them."
        return
    for clause in (clause for clause in ruleset.clauses if clause.rule == name):
        if next(situations(ruleset, clause), None) is None:
            yield (
                f'"{clause.does.when}" held in none of {len(spread())} trial situations, '
                "so it may never fire. Check the condition."
            )
        for word in filterfalse(knows, words_to_hear(ruleset, clause)):
            yield (
                f"the recogniser does not know '{word}', so it cannot be judged by ear. "
                f'Under [sounds-like], add {word} = "words that sound like it".'
            )


def words_to_hear(ruleset: Ruleset, clause: ActiveClause) -> list[str]:
    words = {word for phrase in phrases_of(ruleset, clause) for word in phrase}
    if "{" not in clause.does.forbid:
        words |= set(to_words(clause.does.forbid))
    words -= {word for key in ruleset.customs.sounds_like for word in to_words(key)}
    return sorted(words)

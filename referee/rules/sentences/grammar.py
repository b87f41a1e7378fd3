"""Parses words with the grammar in the .lark files, into a tree that holds every reading."""

import re
from functools import cache
from pathlib import Path

from lark import Lark, ParseTree, UnexpectedInput
from lark.grammar import Rule
from lark.lexer import PatternRE, TerminalDef
from lark.load_grammar import Grammar, load_grammar

STARTS = ["sentence", "fragment"]


def parse(text: str, start: str) -> ParseTree | None:
    """`text` is the grammar's own words, each followed by a space."""
    present = [terminal for terminal in compiled()[0] if _occurs(terminal, text)]
    usable = _rules_that_can_match({terminal.name for terminal in present})
    if not any(rule.origin.name == start for rule in usable):
        return None
    try:
        return Lark(_Part(present, usable), start=start, ambiguity="explicit").parse(text)
    except UnexpectedInput:
        return None


def holds_one_of(name: str, text: str) -> bool:
    """Whether the text has any of this terminal's words."""
    return any(_occurs(terminal, text) for terminal in compiled()[0] if terminal.name == name)


@cache
def vocabulary() -> frozenset[str]:
    return frozenset(" ".join(re.findall(r'"([a-z ]+)"', re.sub("//.*", "", _source()))).split())


@cache
def compiled() -> tuple[list[TerminalDef], list[Rule]]:
    grammar, _ = load_grammar(_source(), "sentences", [], False)  # type: ignore[no-untyped-call]
    terminals, rules, _ = grammar.compile(STARTS, set())
    for terminal in terminals:  # so that each matches whole words
        terminal.pattern = PatternRE(f"(?:{terminal.pattern.to_regexp()}) ")
    return terminals, rules


def _source() -> str:
    files = sorted(Path(__file__).parent.glob("*.lark"))
    return "\n".join(file.read_text("utf-8") for file in files)


def _occurs(terminal: TerminalDef, text: str) -> bool:
    return bool(re.search(f" {terminal.pattern.value}", f" {text}"))


def _rules_that_can_match(matched: set[str]) -> list[Rule]:
    """Leaving out the rules whose words are absent makes parsing many times faster."""
    while True:
        usable = [rule for rule, symbols in _symbols_by_rule() if symbols <= matched]
        if not (more := {rule.origin.name for rule in usable} - matched):
            return usable
        matched = matched | more


@cache
def _symbols_by_rule() -> list[tuple[Rule, set[str]]]:
    return [(rule, {symbol.name for symbol in rule.expansion}) for rule in compiled()[1]]


class _Part(Grammar):
    """Some of the compiled grammar's terminals and rules."""

    def __init__(self, terminals: list[TerminalDef], rules: list[Rule]) -> None:
        super().__init__([], [], [])
        self._terminals, self._rules = terminals, rules

    def compile(self, *_: object) -> tuple[list[TerminalDef], list[Rule], list[str]]:
        return self._terminals, self._rules, []

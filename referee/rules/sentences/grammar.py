"""Reads the .grammar files, which are in EBNF.

    rule: "some words" other_rule? (this | that)* [absent_or_not] TERMINAL -> builder

A line's meaning comes from the builder after its arrow, or else from the one with the rule's name.
`?rule` needs none where a line has a single part with a meaning. `_rule` hands its parts to the
rule that uses it. A `TERMINAL` is only words, and its builder is told which, unless it is `_NAMED`
like this. A rule may begin with itself, but only directly.
"""

import re
from functools import cache
from itertools import product
from pathlib import Path

from referee.rules.sentences.patterns import Choice, Form, Pattern, Repeat, Series, Terminal, Words

_DEFINITION = re.compile(r"^(\??)(\w+):(.*(?:\n +\|.*)*)", re.MULTILINE)
_SYMBOL = re.compile(r'"[^"]+"|\w+|->|\S')


@cache
def patterns() -> dict[str, Pattern]:
    """Every rule and terminal, by name."""
    rules = {name: Choice() for name in _definitions() if not name.isupper()}
    named: dict[str, Pattern] = {name: rules.get(name) or terminal(name) for name in _definitions()}
    for name, rule in rules.items():
        mark, text = _definitions()[name]
        for items, alias in _Reader(text, rules).lines():
            builder, extends = "" if name.startswith("_") else alias or name, items[0] is rule
            form = Form(Series(items[extends:]), builder, bool(mark and not alias))
            (rule.extensions if extends else rule.forms).append(form)
    return named


@cache
def terminal(name: str) -> Terminal:
    lines = _Reader(_definitions()[name][1], {}).lines()
    options = [words for items, _ in lines for words in _options(Series(items))]
    return Terminal(options, is_kept=not name.startswith("_"))


@cache
def vocabulary() -> frozenset[str]:
    text = " ".join(text for _, text in _definitions().values())
    return frozenset(" ".join(re.findall(r'"([^"]+)"', text)).split())


@cache
def _definitions() -> dict[str, tuple[str, str]]:
    files = sorted(Path(__file__).parent.glob("*.grammar"))
    source = "\n".join(file.read_text("utf-8") for file in files)
    found = _DEFINITION.findall(source)
    definitions = {name: (mark, text) for mark, name, text in found}
    assert len(definitions) == len(found), "The grammar defines a name twice."
    return definitions


class _Reader:
    def __init__(self, text: str, rules: dict[str, Choice]) -> None:
        self._symbols: list[str] = ["", *reversed(_SYMBOL.findall(text))]  # the next one is last
        self._rules = rules

    def lines(self) -> list[tuple[list[Pattern], str]]:
        """Up to a closing bracket or the end: each alternative, and any name after its arrow."""
        lines = []
        while True:
            items = []
            while self._symbols[-1] not in ("", "|", ")", "]", "->"):
                items.append(self._item())
            lines.append((items, self._symbols.pop() if self._takes("->") else ""))
            if self._symbols.pop() != "|":
                return lines

    def _item(self) -> Pattern:
        symbol = self._symbols.pop()
        if symbol == "[":
            return Repeat(self._group(), may_be_empty=True, holds_its_place=True)
        if symbol == "(":
            item = self._group()
        elif symbol.startswith('"'):
            item = _literal(symbol)
        else:
            item = terminal(symbol) if symbol.isupper() else self._rules[symbol]
        sign = next((sign for sign in "?*+" if self._takes(sign)), "")
        return Repeat(item, may_be_empty=sign != "+", may_repeat=sign != "?") if sign else item

    def _group(self) -> Pattern:
        lines = [items for items, _ in self.lines()]
        words = [items[0] for items in lines if len(items) == 1]
        plain = [one for one in words if isinstance(one, Terminal) and not one.is_kept]
        if len(plain) == len(lines):  # one terminal is far quicker to match than a choice
            return Terminal([option for one in plain for option in one.options])
        return Choice([Form(Series(items)) for items in lines])

    def _takes(self, symbol: str) -> bool:
        return self._symbols[-1] == symbol and bool(self._symbols.pop())


@cache
def _literal(quoted: str) -> Terminal:
    return Terminal([tuple(quoted.strip('"').split())])


def _options(pattern: Pattern) -> list[Words]:
    """Every run of words that a pattern within a terminal matches."""
    if isinstance(pattern, Terminal):
        return pattern.options
    if isinstance(pattern, Repeat):
        return [(), *_options(pattern.item)]
    if isinstance(pattern, Series):
        return [sum(parts, ()) for parts in product(*map(_options, pattern.items))]
    return [words for form in pattern.forms for words in _options(form.pattern)]

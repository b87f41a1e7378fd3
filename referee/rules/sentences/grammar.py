"""Reads the .grammar files, which are in EBNF.

    rule: "some words" other_rule? (this | that)* [absent_or_not] TERMINAL -> builder(2, 1) +3

A line's meaning comes from the builder after its arrow, or else from the one with the rule's name.
It is given the meanings of the line's parts in turn, or those that the brackets list.
`?rule` needs none where a line has a single part with a meaning. `_rule` hands its parts to the
rule that uses it. A `TERMINAL` is only words, and its builder is told which, unless it is `_NAMED`
like this. A rule may begin with itself, but only directly.

The signed number is the line's cost, and the cheapest reading of a sentence wins:

    +9 to +12  free text, so that "go again" is read as an effect wherever it can be
    +2 to +6   a loose form that yields to any other: "6 8 or 9" is a list, but "two 8s" is a run
    +1         a joint, since fewer and larger parts are better
    -1 to -3   a form that is told by a word which a looser one would pass over
"""

import re
from functools import cache
from itertools import product
from pathlib import Path

from referee.rules.sentences.patterns import Choice, Form, Pattern, Repeat, Series, Terminal, Words

_DEFINITION = re.compile(r"^(\??)(\w+):(.*(?:\n +\|.*)*)", re.MULTILINE)
_SYMBOL = re.compile(r'"[^"]+"|\w+|->[^|\n]*|\S')
_PARAPHRASE = "_LIKE_"
_ARROW = re.compile(r"(?:->)? *(\w*)(?:\(([\d, ]+)\))? *([+-]\d+)?")


@cache
def patterns() -> dict[str, Pattern]:
    """Every rule and terminal, by name."""
    rules = {name: Choice() for name in _definitions() if not name.isupper()}
    named: dict[str, Pattern] = {name: rules.get(name) or terminal(name) for name in _definitions()}
    for name, rule in rules.items():
        mark, text = _definitions()[name]
        for items, arrow in _Reader(text, rules).lines():
            extends = items[0] is rule
            form = _form(Series(items[extends:]), name, bool(mark), arrow)
            (rule.extensions if extends else rule.forms).append(form)
    return named


def _form(pattern: Series, rule: str, passes_one_up: bool, arrow: str) -> Form:
    found = _ARROW.fullmatch(arrow)
    assert found, f"A line of '{rule}' ends in '{arrow}'."
    alias, numbers, cost = found.groups("")
    builder = "" if rule.startswith("_") else alias or rule
    order = tuple(int(number) - 1 for number in re.findall(r"\d", numbers))
    return Form(pattern, builder, passes_one_up and not alias, order, int(cost or 0))


@cache
def terminal(name: str) -> Terminal:
    lines = _Reader(_definitions()[name][1], {}).lines()
    options = [words for items, _ in lines for words in _options(Series(items))]
    return Terminal(options, is_kept=not name.startswith("_"))


@cache
def paraphrases() -> dict[str, list[tuple[str, str]]]:
    """By the word with which a paraphrase may begin: its terminal, and the word it stands for."""
    found: dict[str, list[tuple[str, str]]] = {}
    for name in (name for name in _definitions() if name.startswith(_PARAPHRASE)):
        for first in terminal(name).first:
            found.setdefault(first, []).append((name, name.removeprefix(_PARAPHRASE).lower()))
    return found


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
        """Up to a closing bracket or the end: each alternative, and any arrow that ends it."""
        lines = []
        while True:
            items = []
            while self._symbols[-1][:1] not in ("", "|", ")", "]", "-"):
                items.append(self._item())
            lines.append((items, self._symbols.pop() if self._symbols[-1][:1] == "-" else ""))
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

"""The shapes that the grammar is made of. Each knows the words with which it may begin."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

TEXT = "<text>"  # stands for any words, taken as they were typed
Words = tuple[str, ...]
Trie = dict[str, "Trie"]  # the key "" marks where some words end


@dataclass(eq=False)
class Terminal:
    """Any one of some runs of words."""

    options: list[Words]
    is_kept: bool = False  # its words are passed to the rule's builder
    may_be_empty = False

    @cached_property
    def trie(self) -> Trie:
        root: Trie = {}
        for words in self.options:
            branch = root
            for word in (*words, ""):
                branch = branch.setdefault(word, {})
        return root

    @cached_property
    def first(self) -> frozenset[str]:
        return frozenset(words[0] for words in self.options)


@dataclass(eq=False)
class Series:
    items: list["Pattern"]

    @cached_property
    def may_be_empty(self) -> bool:
        return all(item.may_be_empty for item in self.items)

    @cached_property
    def first(self) -> frozenset[str]:
        needed = (n for n, item in enumerate(self.items, 1) if not item.may_be_empty)
        return _first_of(self.items[: next(needed, None)])


@dataclass(eq=False)
class Repeat:
    item: "Pattern"
    may_be_empty: bool
    may_repeat: bool = False
    holds_its_place: bool = False  # as in [who]: the builder gets None if it is absent

    @cached_property
    def first(self) -> frozenset[str]:
        return self.item.first


@dataclass(eq=False)
class Form:
    """One line of a rule, and the name of the builder that gives its meaning."""

    pattern: Series
    builder: str = ""  # with none, what its parts mean is passed up
    passes_one_up: bool = False  # the builder is used only if there is not exactly one part
    order: tuple[int, ...] = ()  # the parts that the builder takes, if not all of them in turn
    cost: int = 0


@dataclass(eq=False)
class Choice:
    """A rule, or alternatives in brackets. A rule may begin with itself, but only directly."""

    forms: list[Form] = field(default_factory=list)
    extensions: list[Form] = field(default_factory=list)  # what follows the rule itself

    @cached_property
    def may_be_empty(self) -> bool:
        return any(form.pattern.may_be_empty for form in self.forms)

    @cached_property
    def first(self) -> frozenset[str]:
        return _first_of(form.pattern for form in self.forms)


Pattern = Terminal | Series | Repeat | Choice


def _first_of(options: Iterable[Pattern]) -> frozenset[str]:
    return frozenset().union(*(option.first for option in options))

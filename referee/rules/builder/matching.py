"""Finds the choice, with its slots filled in, whose code is a given syntax tree."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product

from referee.rules.builder import syntax
from referee.rules.builder.choices import (
    EXPRESSIONS,
    TYPED,
    Choice,
    Slot,
    choices_of,
    is_a_fragment,
)
from referee.rules.builder.forms import WRITTEN, Part, Parts

GAP = "_"
Trees = Mapping[str, ast.expr]  # by setting. An expression has the one key ""
Bound = dict[int, list[ast.expr]]  # what stands in each slot's place


@dataclass(frozen=True)
class Pattern:
    """A choice's code with its fragments filled in. The other slots are names: _0, _1 and so on."""

    choice: Choice
    trees: Trees
    fragments: Mapping[int, list[str]]


@cache
def patterns_of(kind: str) -> list[Pattern]:
    """Those that say most come first, so that "a picture card" is preferred to its general form."""
    found = (pattern for choice in choices_of(kind).values() for pattern in _patterns(choice))
    return sorted(found, key=lambda pattern: -sum(map(_weight, pattern.trees.values())))


def part_for(kind: str, tree: ast.expr) -> Parts:
    """A list of the one part that fits, or an empty list."""
    match tree:
        case ast.Name(name) if name == GAP:
            return [None]
        case ast.Constant(str(text)) if kind in ("text", "name"):
            return [Part(text=text) if text else None]
        case ast.Constant(int(number) | float(number)) if kind == "count":
            return [Part(text=f"{number:g}")]
    if kind in TYPED:
        return []
    parts = (fit(pattern, {"": tree}) for pattern in patterns_of(kind))
    return [part] if (part := next(filter(None, parts), None)) else []


def part_or_as_written(kind: str, tree: ast.expr) -> Parts:
    if (parts := part_for(kind, tree)) or kind not in EXPRESSIONS:
        return parts
    return [Part(choice=WRITTEN, slots=[[Part(text=syntax.as_expression(tree))]])]


def fit(pattern: Pattern, trees: Trees) -> Part | None:
    """Without its details. Only a whole setting is ever left as it was written."""
    bound, slots = Bound(), pattern.choice.slots
    for setting, wanted in pattern.trees.items():
        if setting not in trees or not _matches(wanted, trees[setting], slots, bound):
            return None
    fill, filled = part_for if "" in trees else part_or_as_written, list[Parts]()
    for place, slot in enumerate(slots):
        found = [fill(slot.kind, tree) for tree in bound.get(place, ())]
        if not all(found):
            return None
        fragments = [Part(choice=words) for words in pattern.fragments.get(place, ())]
        filled.append([*fragments, *(parts[0] for parts in found)])
    return Part(choice=pattern.choice.words, slots=filled)


def _patterns(choice: Choice) -> Iterator[Pattern]:
    places = [n for n, s in enumerate(choice.slots) if is_a_fragment(s.kind) and not s.is_a_list]
    options = (choices_of(choice.slots[place].kind).values() for place in places)
    for code, chosen in product(choice.spellings, product(*options)):
        fills = [f"_{place}" for place in range(len(choice.slots))]
        for place, fragment in zip(places, chosen, strict=True):
            fills[place] = fragment.code[""]
        trees = {setting: syntax.parsed(text.format(*fills)) for setting, text in code.items()}
        yield Pattern(choice, trees, {p: [f.words] for p, f in zip(places, chosen, strict=True)})


def _weight(tree: ast.expr) -> int:
    return 1 + sum(isinstance(one, ast.expr) and _place(one) is None for one in ast.walk(tree))


def _place(node: object) -> int | None:
    is_a_slot = isinstance(node, ast.Name) and node.id[0] == "_" and node.id[1:].isdecimal()
    return int(node.id[1:]) if is_a_slot and isinstance(node, ast.Name) else None


def _matches(wanted: object, given: object, slots: tuple[Slot, ...], bound: Bound) -> bool:
    if (place := _place(wanted)) is not None and isinstance(given, ast.expr):
        return _bind(bound, place, [given])
    if type(wanted) is not type(given):
        return False
    if isinstance(wanted, list) and isinstance(given, list):
        place = _place(wanted[0]) if len(wanted) == 1 else None
        if place is not None and slots[place].is_a_list:
            return bool(given) and _bind(bound, place, given)
        pairs = zip(wanted, given, strict=False)
        return len(wanted) == len(given) and all(_matches(*pair, slots, bound) for pair in pairs)
    if isinstance(wanted, ast.AST):
        fields = (name for name in wanted._fields if name not in ("ctx", "kind"))
        return all(_matches(getattr(wanted, f), getattr(given, f), slots, bound) for f in fields)
    return wanted == given


def _bind(bound: Bound, place: int, trees: list[ast.expr]) -> bool:
    """A slot that the code uses twice must be the same both times."""
    earlier = bound.setdefault(place, trees)
    return earlier is trees or list(map(ast.unparse, earlier)) == list(map(ast.unparse, trees))

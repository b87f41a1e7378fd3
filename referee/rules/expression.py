"""Expressions in rule files: parsed as Python, checked against a whitelist, and never run."""

import ast
import re
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import Any

from referee.domain.cards import RANK_WORDS, SUIT_WORDS, rank_named, suit_named
from referee.domain.words import rule_id, spell
from referee.errors import RefereeError, did_you_mean
from referee.rules.functions import (
    ARITHMETIC,
    COMPARISONS,
    FUNCTIONS,
    LARGEST_NUMBER,
    LONGEST_TEXT,
    is_number,
)
from referee.rules.situation import (
    ATTRIBUTES,
    FACTS,
    NO_CARD,
    NO_MOVE,
    CardView,
    MoveView,
    Situation,
)
from referee.storage.files import straighten

LONGEST_EXPRESSION = 500
DEEPEST_EXPRESSION = 20
MOST_SCANS = 3
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")

Evaluate = Callable[[Situation], Any]

_SYNONYMS = {"color": "colour", "anticlockwise": "counterclockwise"}
_CHOICES = {
    "colour": ("red", "black"),
    "back": ("red", "blue"),
    "kind": ("play", "draw"),
    "direction": ("clockwise", "counterclockwise"),
    "rank": tuple(RANK_WORDS.values()),
    "suit": tuple(SUIT_WORDS.values()),
}


def _cards_from_top(situation: Situation) -> Iterator[Situation]:
    step = replace(situation)
    for depth in range(len(situation.pile)):
        step.pile = situation.pile[depth:]
        yield step


def _moves_from_latest(situation: Situation) -> Iterator[Situation]:
    step = replace(situation)
    for depth, move in enumerate(situation.moves, 1):
        step.move, step.moves = move, situation.moves[depth:]
        yield step


# These look back through the round, trying their argument on each card or move.
_SCANS: dict[str, Callable[[Evaluate, Situation], int]] = {
    "streak": lambda test, now: sum(1 for _ in takewhile(test, _cards_from_top(now))),
    "count": lambda test, now: sum(1 for _ in filter(test, _cards_from_top(now))),
    "move_streak": lambda test, now: sum(1 for _ in takewhile(test, _moves_from_latest(now))),
    "move_count": lambda test, now: sum(1 for _ in filter(test, _moves_from_latest(now))),
}


@lru_cache(maxsize=4096)
def compile_expression(text: str) -> Evaluate:
    tree = parse_expression(text)
    scans = [node for node in ast.walk(tree) if _is_scan(node)]
    if len(scans) > MOST_SCANS or any(sum(map(_is_scan, ast.walk(scan))) > 1 for scan in scans):
        raise RefereeError(
            f"Use streak and count at most {MOST_SCANS} times, and not inside each other."
        )
    return _compile(tree, 0)


@lru_cache(maxsize=4096)
def names_in(text: str) -> frozenset[str]:
    """The names of the facts and functions that an expression uses."""
    return frozenset(
        node.id for node in ast.walk(parse_expression(text)) if isinstance(node, ast.Name)
    )


@lru_cache(maxsize=4096)
def memories_in(text: str) -> frozenset[str]:
    """The names of the remembered values that an expression reads."""
    return frozenset(filter(None, map(_memory_name, ast.walk(parse_expression(text)))))


def texts_in(text: str) -> set[str]:
    """All that an expression has in quotes."""
    constants = (
        node for node in ast.walk(parse_expression(text)) if isinstance(node, ast.Constant)
    )
    return {node.value for node in constants if isinstance(node.value, str)}


def amount(value: str | float, situation: Situation, least: float = 0, most: float = 1000) -> float:
    """A number from a rule: written out, or an expression. A missing value is 0."""
    result = compile_expression(value)(situation) if isinstance(value, str) else value
    return max(least, min(most, result)) if is_number(result) else 0


def fill(template: str, situation: Situation) -> str:
    """Replaces each {expression}. Empty if one of them has no value here."""
    values = [compile_expression(text)(situation) for text in PLACEHOLDER.findall(template)]
    if not all(isinstance(value, str | int | float) for value in values):
        return ""
    texts = (value if isinstance(value, str) else _say_number(int(value)) for value in values)
    return PLACEHOLDER.sub(lambda _: next(texts), template)[: LONGEST_TEXT * 2]


def _say_number(number: int) -> str:
    return spell(number).replace("hundred ", "hundred [and] ")


def parse_expression(text: str) -> ast.expr:
    if len(text) > LONGEST_EXPRESSION:
        raise RefereeError(
            f"An expression is over {LONGEST_EXPRESSION} characters. Split the rule."
        )
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(" ".join(straighten(text).lower().split()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise RefereeError(
            f"Cannot read the expression \"{text}\". Write it like card.rank == 'king' and run > 1."
        ) from None


def _is_scan(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") in _SCANS


def _memory_name(node: ast.AST) -> str:
    """The name in `memory('name')`. Empty for any other node."""
    match node:
        case ast.Call(ast.Name("memory"), [ast.Constant(str(name))], []):
            return rule_id(name)
    return ""


def _compile(node: ast.expr, depth: int) -> Evaluate:
    if depth > DEEPEST_EXPRESSION:
        raise RefereeError(
            f"An expression is nested over {DEEPEST_EXPRESSION} deep. Split the rule."
        )

    def part(child: ast.expr) -> Evaluate:
        return _compile(child, depth + 1)

    match node:
        case ast.Constant(str(value)):
            return lambda _: value
        case ast.Constant(int(number) | float(number)) if abs(number) <= LARGEST_NUMBER:
            return lambda _: number
        case ast.Name("true" | "false" as truth):
            return lambda _: truth == "true"
        case ast.Name(name):
            if name not in FACTS:
                if rank_named(name) or suit_named(name):
                    hint = f"Put quotes round it: '{name}'."
                else:
                    hint = did_you_mean(name, sorted(FACTS))
                raise RefereeError(f"'{name}' is not something that a rule can see. {hint}")
            return lambda now: getattr(now, name)
        case ast.Attribute(owner, attribute):
            return _attribute(part(owner), _SYNONYMS.get(attribute, attribute))
        case ast.Subscript(ast.Name("pile" | "moves" as history), index):
            return _look_back(history, part(index))
        case ast.List(items) | ast.Tuple(items):
            members = [part(item) for item in items]
            return lambda now: tuple(member(now) for member in members)
        case ast.BoolOp(operation, operands):
            return _short_circuit([part(x) for x in operands], isinstance(operation, ast.Or))
        case ast.UnaryOp(ast.Not(), operand):
            negated = part(operand)
            return lambda now: not negated(now)
        case ast.UnaryOp(ast.USub(), operand):
            return part(ast.BinOp(ast.Constant(0), ast.Sub(), operand))
        case ast.BinOp(left, operation, right) if type(operation) in ARITHMETIC:
            apply, first, second = ARITHMETIC[type(operation)], part(left), part(right)
            return lambda now: apply(first(now), second(now))
        case ast.IfExp(test, body, otherwise):
            holds, then, other = part(test), part(body), part(otherwise)
            return lambda now: then(now) if holds(now) else other(now)
        case ast.Compare(left, operations, rest) if all(type(o) in COMPARISONS for o in operations):
            sides = [part(side) for side in _respell([left, *rest], operations)]
            return _comparison(sides, [COMPARISONS[type(o)] for o in operations])
        case ast.Call(ast.Name("memory")):
            if not (key := _memory_name(node)):
                raise RefereeError("memory() takes one name in quotes. Write it as memory('mode').")
            return lambda now: now.remembered.get(key)
        case ast.Call(ast.Name(name), arguments, []):
            return _call(name, [part(argument) for argument in arguments])
    raise RefereeError(
        f"'{ast.unparse(node)[:60]}' is not allowed in a rule. See docs/rules.md for what is."
    )


def _attribute(owner: Evaluate, name: str) -> Evaluate:
    if name not in ATTRIBUTES:
        raise RefereeError(f"A card or move has no '{name}'. {did_you_mean(name, ATTRIBUTES)}")

    def read(now: Situation) -> Any:
        thing = owner(now)
        return getattr(thing, name, None) if isinstance(thing, CardView | MoveView) else None

    return read


def _look_back(history: str, index: Evaluate) -> Evaluate:
    def read(now: Situation) -> Any:
        items, place = getattr(now, history), index(now)
        if isinstance(place, int) and 0 <= place < len(items):
            return items[place]
        return NO_CARD if history == "pile" else NO_MOVE

    return read


def _short_circuit(operands: list[Evaluate], stop_on: bool) -> Evaluate:
    """`or` if `stop_on` is true, and otherwise `and`."""

    def decide(now: Situation) -> Any:
        for operand in operands:
            if bool(value := operand(now)) == stop_on:
                break
        return value

    return decide


def _comparison(sides: list[Evaluate], tests: list[Callable[[Any, Any], bool]]) -> Evaluate:
    def compare(now: Situation) -> bool:
        values = [side(now) for side in sides]
        # Two cards are the same card whoever played them.
        values = [value.face if isinstance(value, CardView) else value for value in values]
        outcomes = (test(values[n], values[n + 1]) for n, test in enumerate(tests))
        try:
            return None not in values and all(outcomes)
        except TypeError:
            return False

    return compare


def _respell(sides: list[ast.expr], operations: list[ast.cmpop]) -> list[ast.expr]:
    """Lets `card.rank == 7`, `'K'` or `'♥'` mean what they seem to, and catches misspellings."""
    names = (getattr(side, "attr", None) or getattr(side, "id", "") for side in sides)
    kind = next((k for name in names if (k := _SYNONYMS.get(name, name)) in _CHOICES), None)
    if kind is None and "rank" in map(_memory_name, sides):
        kind = "rank"
    if kind is None:
        return sides
    if any(isinstance(o, ast.Lt | ast.LtE | ast.Gt | ast.GtE) for o in operations):
        raise RefereeError(f"A {kind} has no order. To compare ranks, use card.value.")

    def respelt(node: ast.expr) -> ast.expr:
        if isinstance(node, ast.List | ast.Tuple):
            return ast.List([respelt(item) for item in node.elts])
        if not isinstance(node, ast.Constant):
            return node
        text = str(node.value)
        named = {
            "rank": RANK_WORDS.get(rank_named(text) or ""),
            "suit": SUIT_WORDS.get(suit_named(text) or ""),
        }
        word = named.get(kind) or _SYNONYMS.get(text, text)
        if word not in _CHOICES[kind]:
            raise RefereeError(f"'{text}' is not a {kind}. {did_you_mean(text, _CHOICES[kind])}")
        return ast.Constant(word)

    return [respelt(side) for side in sides]


def _call(name: str, arguments: list[Evaluate]) -> Evaluate:
    if name not in FUNCTIONS and name not in _SCANS:
        remedy = did_you_mean(name, [*FUNCTIONS, *_SCANS, "memory"])
        raise RefereeError(f"There is no function '{name}'. {remedy}")
    wanted = 1 if name in _SCANS else FUNCTIONS[name][0]
    if len(arguments) != wanted:
        raise RefereeError(
            f"{name}() takes {wanted} value(s), not {len(arguments)}. Change the call."
        )
    if name in _SCANS:
        return lambda now: _SCANS[name](arguments[0], now)

    def call(now: Situation) -> Any:
        try:
            return FUNCTIONS[name][1](now, *(argument(now) for argument in arguments))
        except TypeError:
            return None

    return call

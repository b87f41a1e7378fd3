"""A clause's settings as syntax trees in one normal form, which the choices' code can match.

In that form `a and b` is `all([a, b])`, `x == 'king'` is `x in ['king']`, a remembered value is
`[name, value]`, and a wording is a list of its pieces.
"""

import ast
import re
from collections.abc import Iterator
from typing import Any

from referee.rules.expression import parse_expression

WORDINGS = {
    "say", "catch", "if-said", "forbid", "forbid-all-but", "opening-after", "unless", "pass-words",
    "pause", "resume", "reason",
}  # fmt: skip
_EXPRESSIONS = {
    "when", "knock", "slap", "caught-cards", "shift-rank", "skip", "draw", "gift", "clock", "cards",
    "play-on",
}  # fmt: skip
_PIECE = re.compile(r"(\S*/\S*|\{[^{}]*\}|\[[^\[\]]*\]|\|)")
_SIGNS = re.compile(r"[\[\]{}|/]")


def parsed(code: str) -> ast.expr:
    """A choice's code, in the normal form."""
    tree: ast.expr = _Normaliser().visit(ast.parse(code.strip(), mode="eval").body)
    return tree


def as_tree(setting: str, value: Any) -> ast.expr:
    """A remembered value is given as one pair of a name and an expression."""
    if setting in WORDINGS:
        return ast.List([_piece(text.strip()) for text in _PIECE.split(value) if text.strip()])
    if setting == "remember":
        return ast.List([ast.Constant(value[0]), _expression(value[1])])
    if setting == "window":
        return ast.List(list(map(_expression, value)))
    return _expression(value) if setting in _EXPRESSIONS else parsed(repr(_listed(value)))


def as_value(setting: str, tree: ast.expr) -> Any:
    """The setting as a rule file has it."""
    items = tree.elts if isinstance(tree, ast.List) else []
    if setting in WORDINGS:
        return " ".join(filter(None, _pieces_in_words(tree)))
    if setting == "remember":
        return {ast.literal_eval(items[0]): _amount(items[1])}
    if setting == "window":
        return list(map(_amount, items))
    return _amount(tree) if setting in _EXPRESSIONS else ast.literal_eval(tree)


def conjuncts(tree: ast.expr) -> list[ast.expr]:
    return _operands("all", tree)


def as_expression(tree: ast.expr) -> str:
    return ast.unparse(_Writer().visit(ast.parse(ast.unparse(tree), mode="eval").body))


def plain_words(typed: str) -> str:
    """Signs that a wording would obey are only punctuation when a player types them."""
    return " ".join(_SIGNS.sub(" ", typed).split())


def _expression(value: str | float) -> ast.expr:
    return parsed(ast.unparse(parse_expression(str(value))))


def _listed(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value


def _amount(tree: ast.expr) -> str | float:
    match tree:
        case ast.Constant(int(number) | float(number)):
            return number
    return as_expression(tree)


def _piece(text: str) -> ast.expr:
    if text == "|":
        return ast.Name("otherwise")
    if not _SIGNS.search(text):
        return ast.Constant(text)
    if text[0] + text[-1] == "{}" and not re.search("[{}]", text[1:-1]):
        return _expression(text[1:-1])
    if text[0] + text[-1] == "[]" and not _SIGNS.search(text[1:-1]):
        return parsed(f"maybe({text[1:-1]!r})")
    if not _SIGNS.search(text.replace("/", "")):
        return parsed(f"one_of({text.split('/')!r})")
    return parsed(f"as_written({text!r})")


def _pieces_in_words(tree: ast.expr) -> Iterator[str]:
    match tree:
        case ast.List(pieces):
            for piece in pieces:
                yield from _pieces_in_words(piece)
        case ast.Name("otherwise" | "nothing" as name):
            yield "|" * (name == "otherwise")
        case ast.Constant(str(text)) | ast.Call(ast.Name("as_written"), [ast.Constant(str(text))]):
            yield text
        case ast.Call(ast.Name("maybe"), [ast.Constant(str(text))]):
            yield f"[{text}]"
        case ast.Call(ast.Name("one_of"), [ast.List(texts)]):
            choices = (" ".join(_pieces_in_words(text)) for text in texts)
            yield "/".join(choice.replace(" ", "-") for choice in choices)
        case _:
            yield f"{{{as_expression(tree)}}}"


def _operands(name: str, tree: ast.expr) -> list[ast.expr]:
    match tree:
        case ast.Call(ast.Name(called), [ast.List(items)]) if called == name:
            return [operand for item in items for operand in _operands(name, item)]
    return [tree]


def _joined(name: str, trees: list[ast.expr]) -> ast.expr:
    operands = [operand for tree in trees for operand in _operands(name, tree)]
    return ast.Call(ast.Name(name), [ast.List(operands)], [])


class _Normaliser(ast.NodeTransformer):
    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        name = "all" if isinstance(node.op, ast.And) else "any"
        return _joined(name, [self.visit(value) for value in node.values])

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        sides = [self.visit(side) for side in (node.left, *node.comparators)]
        pairs = [_comparison(sides[n], one, sides[n + 1]) for n, one in enumerate(node.ops)]
        return pairs[0] if len(pairs) == 1 else _joined("all", pairs)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        match node:
            case ast.UnaryOp(ast.USub(), ast.Constant(int(number) | float(number))):
                return ast.Constant(-number)
        return self.generic_visit(node)

    def visit_Tuple(self, node: ast.Tuple) -> ast.expr:
        return ast.List([self.visit(item) for item in node.elts])

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        if isinstance(node.orelse, ast.Constant) and node.orelse.value == "":
            node.orelse = ast.Name("nothing")
        return self.generic_visit(node)


def _comparison(left: ast.expr, operator: ast.cmpop, right: ast.expr) -> ast.expr:
    match operator, right:
        case ast.Eq() | ast.NotEq(), ast.Constant(str()):
            operator = ast.In() if isinstance(operator, ast.Eq) else ast.NotIn()
            right = ast.List([right])
    return ast.Compare(left, [operator], [right])


class _Writer(ast.NodeTransformer):
    """Undoes the normal form."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node:
            case ast.Call(ast.Name("all" | "any" as name), [ast.List()]):
                values = [self.visit(operand) for operand in _operands(name, node)]
                operator = ast.And() if name == "all" else ast.Or()
                return ast.BoolOp(operator, values) if len(values) > 1 else values[0]
        return self.generic_visit(node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        match node.ops, node.comparators:
            case [ast.In() | ast.NotIn() as operator], [ast.List([ast.Constant() as only])]:
                node.ops = [ast.Eq() if isinstance(operator, ast.In) else ast.NotEq()]
                node.comparators = [only]
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Constant("") if node.id == "nothing" else node

"""Puts an expression of the rule language into English."""

import ast

from referee.domain.words import plural
from referee.rules.expression import parse_expression

_NOUNS = {
    "card": "it",
    "beneath": "the one beneath",
    "flip": "the first card",
    "hand": "the number of cards that the player has left",
    "hand - owed": "that, less any cards yet to be taken",
    "players // 2": "half the number of players",
    "players": "the number of players",
    "plays": "the number of cards played",
    "player": "the player",
    "next": "the next player",
    "left": "the player on the left",
    "right": "the player on the right",
    "dealer": "the dealer",
    "direction": "the direction",
    "penalties_this_turn": "the number of their penalties this turn",
    "stack": "the number of cards stacked",
    "last_move.player": "the previous player",
    "letters(player)": "the number of letters in the player's name",
    "fewest_cards()": "the smallest at the table",
    "most_cards()": "the largest at the table",
    "card.value + beneath.value": "the sum of the top two cards",
    "'black' if card.colour == 'red' else 'red'": "the other colour",
}
_CLAUSES = {
    "jumped": "it is a jump-in",
    "excused": "the words are due",
    "last_move.kind == 'draw'": "the last move was a draw",
    "last_move.player == player": "it was the player's own",
    "last_move.player != player": "it was somebody else's",
    "beneath.player == player": "the player laid the one beneath too",
    "move.kind == 'draw'": "the move is a draw",
    "card.value <= 10": "it is a number card",
    "beneath.value <= 10": "the one beneath is a number card",
}
_REMEMBERED = {
    "rank": "the chosen rank",
    "total": "the running total",
    "count": "the count so far",
}
_COMPARISONS: dict[type[ast.cmpop], str] = {
    ast.Eq: "is",
    ast.NotEq: "is not",
    ast.Gt: "is over",
    ast.GtE: "is at least",
    ast.Lt: "is under",
    ast.LtE: "is at most",
    ast.In: "is",
}
_OPERATORS: dict[type[ast.operator], str] = {ast.Add: "plus", ast.Sub: "minus", ast.Mult: "times"}


def describe_condition(expression: str) -> str:
    return _clause(parse_expression(expression))


def describe_value(expression: str | float) -> str:
    return _noun(parse_expression(str(expression)))


def _clause(node: ast.expr) -> str:
    if known := _CLAUSES.get(ast.unparse(node)):
        return known
    match node:
        case ast.BoolOp(ast.And(), parts):
            return " and ".join(map(_bracketed, parts))
        case ast.BoolOp(ast.Or(), parts):
            return ", or ".join(map(_clause, parts))
        case ast.UnaryOp(ast.Not(), part):
            return _denied(part)
        case ast.Attribute(card, "court" | "joker" as kind):
            return f"{_noun(card)} is a {'court card' if kind == 'court' else kind}"
        case ast.Call(ast.Name("even" | "odd" | "prime" as kind), [number]):
            return f"{_subject(number)} is {kind}"
        case ast.Call(ast.Name("memory")):
            return "the rule is switched on"
        case ast.Compare(low, [ast.LtE(), ast.LtE()], [number, high]):
            return f"{_subject(number)} is from {_noun(low)} to {_noun(high)}"
        case ast.Compare(low, [ast.Lt(), ast.Lt()], [number, high]):
            return f"{_subject(number)} is over {_subject(low)} and under {_subject(high)}"
        case ast.Compare(left, [comparison], [right]) if type(comparison) in _COMPARISONS:
            return _comparison(left, _COMPARISONS[type(comparison)], right)
    return ast.unparse(node)


def _bracketed(node: ast.expr) -> str:
    return f"({_clause(node)})" if isinstance(node, ast.BoolOp) else _clause(node)


def _denied(node: ast.expr) -> str:
    words = _clause(node)
    if words.count(" is ") != 1 or isinstance(node, ast.BoolOp):
        return f"it is not so that {_bracketed(node)}"
    return words.replace(" is ", " is not ").replace(" not not ", " ")


def _comparison(left: ast.expr, verb: str, right: ast.expr) -> str:
    match left, right:
        case ast.Call(ast.Name("streak"), [test]), ast.Constant(int(times)):
            return f"{plural(times, 'time')} in a row, {_bracketed(test)}"
        case ast.Call(ast.Name("move_streak")), ast.Constant(int(times)):
            return f"it makes {plural(times + 1, 'draw')} in a row"
        case ast.Name("hand"), ast.Constant(int(cards)):
            return f"the player has {verb[2:]} {plural(cards, 'card')} left".replace("  ", " ")
        case ast.BinOp(ast.BinOp(high, ast.Sub(), low), ast.Mod()), ast.Constant(step):
            return f"{_subject(high)} {verb} {step!r} above {_subject(low)}, with ace after king"
        case ast.BinOp(number, ast.Mod(), factor), ast.Constant(0):
            return f"{_subject(number)} {verb} a multiple of {_noun(factor)}"
        case ast.Attribute(card, "rank" | "suit" | "colour"), ast.Constant() | ast.List():
            return f"{_noun(card)} {verb} {_noun(right)}"
        case ast.Attribute(card, "rank" | "suit" | "colour" as feature), ast.Attribute(other):
            return f"{_noun(card)} {verb} of the same {feature} as {_noun(other)}"
        case ast.Call(ast.Name("even"), [ast.Attribute(card)]), ast.Call(_, [ast.Attribute(other)]):
            return f"{_noun(card)} {verb} like {_noun(other)} in being odd or even"
        case ast.Attribute(card, "value"), ast.BinOp(ast.Attribute(other), way, ast.Constant(step)):
            direction = "higher" if isinstance(way, ast.Add) else "lower"
            return f"{_noun(card)} {verb} {step!r} {direction} than {_noun(other)}"
    return f"{_subject(left)} {verb} {_subject(right)}"


def _subject(number: ast.expr) -> str:
    """A card stands for its value, as in "it is over 3"."""
    match number:
        case ast.Attribute(card, "value"):
            return _noun(card)
    return _noun(number)


def _noun(node: ast.expr) -> str:
    if known := _NOUNS.get(ast.unparse(node)):
        return known
    match node:
        case ast.Constant(str(word)):
            return _kind_of_card(word)
        case ast.IfExp(_, ast.Constant(14), value):
            return f"{_noun(value)} (an ace is 14)"
        case ast.List(items):
            return " or ".join(map(_noun, items))
        case ast.Subscript(ast.Name("pile"), ast.Constant(depth)):
            return f"the card {depth!r} back"
        case ast.Attribute(ast.Name("card"), feature):
            return f"its {feature}"
        case ast.Attribute(card, feature):
            return f"the {feature} of {_noun(card)}"
        case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
            return f"{_noun(left)} {_OPERATORS[type(operator)]} {_noun(right)}"
        case ast.Call(ast.Name("abs"), [ast.BinOp(first, ast.Sub(), second)]):
            return f"the gap between {_subject(first)} and {_subject(second)}"
        case ast.Call(ast.Name("count" | "streak" as scan), [test]):
            span = "so far" if scan == "count" else "in a row"
            return f"the number of cards {span} where {_clause(test)}"
        case ast.Call(ast.Name("memory"), [ast.Constant(str(name))]):
            return describe_memory(name)
    return ast.unparse(node)


def describe_memory(name: str) -> str:
    return _REMEMBERED.get(name.partition("-")[0], f"the {name.replace('-', ' ')}")


def _kind_of_card(word: str) -> str:
    if word in ("red", "black", "clockwise"):
        return word
    return f"{'an' if word in ('ace', 'eight') else 'a'} {word.removesuffix('s')}"

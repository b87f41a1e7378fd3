"""Values that a sentence takes for granted, as "the last king", and the clauses that keep them.

Until the rule is whole, such a value's name holds the test on the cards that it is about.
"""

import re
import zlib
from typing import Any

Clause = dict[str, Any]

# Of the cards that set the rule off. `clauses.py` knows which those are.
RUNNING_TOTAL, RUNNING_COUNT = "memory('total')", "memory('count')"
SOME_TOTAL = "memory('some total')"  # a running one, unless the rule is about two cards
_WANTED = re.compile(r"memory\('(last|total|count)@([0-9a-f]*)'\)")
_STEPS = {"total": "card.value", "count": "1"}


def value_for(kind: str, test: str) -> str:
    """The last of the cards that pass the test, or their total, or their count."""
    return f"memory('{kind}@{test.encode().hex()}')"


def name_of_a_value(kind: str, test: str) -> str:
    """Rules with other triggers must not share it."""
    if kind == "last" and (named := re.fullmatch(r"card\.(?:rank|suit) == '(\w+)'", test)):
        return f"last-{named[1]}"
    return f"{kind}-{zlib.crc32(test.encode()):08x}"


def with_values_kept(clauses: list[Clause]) -> list[Clause]:
    """Names each value that the clauses want, and has it remembered."""
    wanted: dict[str, tuple[str, str]] = {}  # by name: the cards that set it, and to what
    named = [
        {key: _named(key, value, clause, wanted) for key, value in clause.items()}
        for clause in clauses
    ]
    for name, (test, value) in wanted.items():
        alike = (one for one in named if one.get("when") == test and "say" in one)
        keeper = next((one for one in alike if one["on"] == "play" and "choose" not in one), None)
        if keeper is None or value == "card":
            named.append(keeper := {"when": test})
        keeper["remember"] = keeper.get("remember", {}) | {name: value}
    return named


def _named(key: str, value: Any, clause: Clause, wanted: dict[str, tuple[str, str]]) -> Any:
    def name(found: re.Match[str]) -> str:
        kind, test = found[1], bytes.fromhex(found[2]).decode()
        kept = used = name_of_a_value(kind, test)
        if kind == "last" and key != "when" and test in clause.get("when", ""):
            # A phrase sees the new values, by when the last king is the one just played.
            wanted[used := f"before-{kept}"] = test, f"memory('{kept}')"
        wanted[kept] = test, f"memory('{kept}') + {_STEPS[kind]}" if kind in _STEPS else "card"
        return f"memory('{used}')"

    return _WANTED.sub(name, value) if isinstance(value, str) else value

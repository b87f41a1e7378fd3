"""The rulebook's worked examples. To add one, add a file under tests/cases/."""

from collections import Counter

import pytest

from referee.script import format_script, parse_script, read_script
from tests.support.helpers import ROOT

CASES = sorted((ROOT / "tests/cases").rglob("*.mao"))


def expected(case):
    rows = [
        line.split()[2:] for line in case.read_text().splitlines() if line.startswith("# expect")
    ]
    penalties = Counter((row[0], row[1], int(row[2])) for row in rows if len(row) == 3)
    return penalties, sorted(row[1] for row in rows if len(row) == 2)


def ruled(game):
    return Counter((p.player, p.offence, p.cards) for p in game.penalties), sorted(game.winners)


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.parent.name}/{case.stem}")
def test_case_is_ruled_as_expected_and_again_when_written_out(case):
    script = read_script(case)
    assert ruled(script.judge()) == expected(case)
    written = format_script(script.ruleset, script.setup, script.events)
    assert parse_script(written).judge().penalties == script.judge().penalties

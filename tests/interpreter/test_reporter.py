"""Which move is recorded when the hypotheses disagree."""

from dataclasses import replace

import pytest

from referee.domain.events import Collect, Draw
from referee.domain.observations import Reached
from referee.interpreter.beam import Beam
from referee.interpreter.reporter import Reporter


@pytest.mark.parametrize(
    ("weights", "recorded"),
    [
        ({None: 0.4, Draw(4, "Ann"): 0.35, Draw(4, "Ben"): 0.25}, [Draw(4, "Ann")]),
        ({Draw(4, "Ben"): 0.45, Collect(4, "Ann"): 0.3, Draw(4, "Ann"): 0.25}, [Collect(4, "Ann")]),
        ({None: 0.55, Draw(4, "Ann"): 0.45}, []),
    ],
)
def test_no_answer_loses_by_being_split(table, weights, recorded):
    game, seen = table(), Reached(4)
    interpreter = game.pipeline.interpreter
    hypotheses = tuple(
        replace(interpreter.beam.best, weight=weight, moves=((seen, move),) if move else ())
        for move, weight in weights.items()
    )
    reporter = Reporter(lambda: game.round, interpreter.history)
    assert list(reporter.move(Beam(hypotheses, seen.at), seen)) == recorded

"""Counts what the referee made of simulated games, and prints it."""

from collections import Counter
from collections.abc import Sequence

from referee.domain.rulings import Penalty
from simulator.scoring import score_penalties

PROBABILITY_BANDS = ((0.99, 1.0), (0.9, 0.99), (0.3, 0.9))


def claims(fouls: Sequence[Penalty], made: Sequence[Penalty]) -> Counter[str]:
    """How many penalties and suspicions had each probability, and how many of them were true."""
    tally = Counter[str]()
    for claim in made:
        least = next(least for least, _ in PROBABILITY_BANDS if claim.probability >= least)
        is_true = not score_penalties(fouls, [claim]).wrongful
        tally.update({f"claims {least}": 1, f"true {least}": is_true})
    return tally


def report(label: str, n: Counter[str]) -> None:
    print(
        f"{label}: {n['wrongful']} wrongful in {n['plays']} plays, "
        f"fouls called in time {n['fouls'] - n['late']}/{n['fouls']}, "
        f"winners {n['winners']}/{n['games']}"
    )
    print("  not in time:", {kind[5:]: count for kind, count in n.items() if kind[:5] == "late "})
    for least, most in PROBABILITY_BANDS:
        print(f"  claims of {least} to {most}: {n[f'true {least}']}/{n[f'claims {least}']} true")

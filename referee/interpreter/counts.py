"""How far a hand's count can be trusted. A camera cannot count the cards in one reach."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from referee.domain import events
from referee.domain.events import NOBODY
from referee.domain.observations import Reached
from referee.domain.rulings import Penalty
from referee.interpreter import movers, priors
from referee.interpreter.beam import Beam
from referee.interpreter.hypothesis import Explanation, Hypothesis, Step
from referee.interpreter.sensor_history import SensorHistory
from referee.interpreter.track_record import Skill

Way = tuple[float, tuple[Step, ...]]


def after_a_reach(
    history: SensorHistory, seen: Reached, hypothesis: Hypothesis
) -> Iterator[Explanation]:
    """Whatever the reach is taken for, the count of whoever may have made it is less sure."""
    odds = priors.MISCOUNTED + history.record.errors(Skill.DRAWS)
    odds += priors.MISCOUNTED_IN_DOUBT * (not seen.sure and seen.no_move < priors.LIKELY)
    weights = movers.weights(history, seen, hypothesis)
    players = [
        name
        for name, weight in weights.items()
        if weight > priors.NEARLY_AS_LIKELY * max(weights.values())
    ]
    steps = [partial(Hypothesis.add_drift, odds=odds, players=players)]
    if seen.is_handed_over:
        steps.append(partial(Hypothesis.add_drift, odds=priors.HANDED_TO_ANOTHER, players=weights))
    yield Explanation(1, tuple(steps))


def before_a_play(
    history: SensorHistory, hypothesis: Hypothesis, play: events.Play
) -> Iterator[Way]:
    """Branches on how many cards are left. The phrase that follows, or the wait, decides."""
    player, laid = play.player, len(play.cards) or 1
    hand, set_count = hypothesis.state.hands[player], partial(events.SetCount, play.at, player)
    more_than_one = set_count(max(hand.count, 2 + laid)), events.DoubtCount(play.at, player)
    # A table also stops for other reasons than a win, so its stopping cannot prove a guess.
    guess = partial(Hypothesis.note_a_guess, player=player)
    if hand.doubtful:
        rest = 1.0
        for left in (0, 1):
            out_by = abs(hand.count - laid - left)
            probability = priors.OTHER_COUNT / out_by if out_by else priors.GUESSED_COUNT
            rest -= probability
            yield probability, (set_count(left + laid), guess)
        yield rest, more_than_one
        return
    left, drift = hand.count - laid, hypothesis.drift.get(player, 0)
    # Where draws are being missed, one of theirs may have been.
    drift += priors.UNSEEN_DRAW_AGAIN * (hypothesis.misses_draws if history.knows_stock else 1)
    rules = hypothesis.state.ruleset
    has_a_phrase = any(one.depends_on_count and one.does.say for one in rules.clauses)
    # With no phrase to bear a win out, the table's stopping must, unless it is to play on.
    is_unproven = left <= 0 and not has_a_phrase and not rules.setting("play_on")
    more = max(drift, priors.LOOKS_LIKE_A_WIN * is_unproven) * (left <= 1)
    fewer = drift * (0 < left <= 2)
    trust = partial(Hypothesis.trust_count, player=player)
    yield 1 / (1 + more + fewer), (trust if play.cards else guess,) * (left <= 1)
    if more:
        yield (
            more / (1 + more + fewer),
            (set_count(hand.count + 1), events.DoubtCount(play.at, player)),
        )
    if fewer:
        yield (
            fewer / (1 + more + fewer),
            (set_count(hand.count - 1), events.DoubtCount(play.at, player)),
        )


def is_sure_for(beam: Beam, foul: Penalty) -> bool:
    """False if that is a foul only by a count that was guessed, or a hand that may not be empty.

    A stop in play seems to show that a hand is empty, but a table also stops to give a card.
    """
    clauses = beam.best.state.ruleset.clauses
    if not any(one.depends_on_count for one in clauses if one.rule == foul.rule):
        return True
    deed = replace(foul, player=NOBODY)
    guilty = next(one for one in beam.hypotheses if one.holds(deed))
    player = next(one.penalty.player for one in guilty.fouls if deed.is_for(one.penalty))
    if player == NOBODY or guilty.known_count(player):
        return True
    return beam.probability(lambda one: one.known_count(player) == 0) >= priors.LIKELY

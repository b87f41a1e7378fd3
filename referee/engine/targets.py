"""Which players a clause's `who` means."""

from collections.abc import Sequence

from referee.domain.events import NOBODY
from referee.engine.state import State
from referee.rules.ruleset import ActiveClause
from referee.rules.situation import Situation


def named_by(
    state: State, clause: ActiveClause, situation: Situation, skipped: Sequence[str] = ()
) -> list[str]:
    player, seats = situation.player or NOBODY, state.seats
    named: object
    match clause.does.who:
        case "player" | "self":
            return [player] if player in (*seats, NOBODY) else []
        case "everyone":
            return list(seats)
        case "others" | "skipped" as who:
            candidates = seats if who == "others" else skipped
            return [name for name in candidates if name != player]
        case "most-cards" | "fewest-cards" as who:
            pick = max if who == "most-cards" else min
            return [pick(seats, key=lambda name: state.hands[name].count)]
        case "previous":
            named = situation.last_move.player
        case "next":
            # Only a card can bring the turn back to its own player.
            is_on_a_card = clause.does.on in ("play", "play-done")
            named = state.turn if is_on_a_card else state.next_other_than(player)
        case "chosen":
            named = situation.remembered.get(clause.chosen)
        case who:
            named = getattr(situation, who)
    return [name for name in seats if name == named]


def given_cards(
    state: State, clause: ActiveClause, situation: Situation, skipped: Sequence[str]
) -> list[str]:
    """A gift on a play is for whoever comes next, unless the rule names somebody."""
    if clause.does.on == "play" and clause.does.who == "player":
        return [state.turn]
    return named_by(state, clause, situation, skipped)


def missing_a_turn(
    state: State, clause: ActiveClause, situation: Situation, skipped: Sequence[str]
) -> list[str]:
    if clause.does.on == "play" or clause.does.who == "next":
        return opposite(state, clause, situation, skipped)
    return [name for name in named_by(state, clause, situation, skipped) if name != NOBODY]


def opposite(
    state: State, clause: ActiveClause, situation: Situation, skipped: Sequence[str]
) -> list[str]:
    """Those on whom the player acts: the next other player, unless the rule names somebody."""
    if clause.does.who in ("player", "next"):
        return [state.next_other_than(situation.player or NOBODY)]
    return named_by(state, clause, situation, skipped)

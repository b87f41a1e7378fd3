"""Whether cards may be laid. It changes nothing, so the bots may ask it too."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.domain.cards import Card
from referee.engine import memory
from referee.engine.state import State
from referee.rules.ruleset import ActiveClause, Ruleset
from referee.rules.situation import RANK_NAMES, CardView, Situation, view_of

Fault = tuple[ActiveClause, Situation]


@dataclass(frozen=True)
class Verdict:
    allowed: bool
    jump: bool
    faults: list[Fault]  # may be empty for a refused play, where a table has dropped the penalty


def identify(state: State, card: Card | None, player: str | None) -> CardView:
    """The card as it counts under the rules: a joker may be a seven, a red-backed queen a jack."""
    view = view_of(card, player)
    situation = state.situation(player or state.dealer, pile=(view, *state.pile))
    for clause in state.ruleset.firing("play", situation, "counts_as"):
        view = replace(view, rank=clause.does.counts_as, copies=clause.does.copies)
    for clause in state.ruleset.firing("play", situation, "shift_rank"):
        if view.value:
            shift = int(clause.amount(clause.does.shift_rank, situation, -13))
            view = replace(view, rank=RANK_NAMES[(view.value - 1 + shift) % 13])
    for clause in state.ruleset.firing("play", situation, "counts_as_suit"):
        if card:
            view = replace(view, suit=clause.does.counts_as_suit, printed_suit=situation.card.suit)
    return view


def in_force_after(card: CardView, before: CardView) -> CardView:
    """The rank and suit to match next. A joker keeps the suit, and an unread card allows any."""
    return CardView(card.rank, card.suit or (before.suit if card.joker else None))


def judge_play(state: State, player: str, cards: Sequence[CardView]) -> Verdict:
    """Tests a play as things stand, once any pass that it implies has happened."""
    rules, forced = state.ruleset, state.forced
    first = state.situation(player, pile=(cards[0], *state.pile))
    part_paid = bool(forced and forced.paid)
    may_jump = state.plays > 0 and not part_paid and _allows(rules, first, "jump_in")
    jump = not first.in_turn and may_jump
    first.jumped, first.in_turn = jump, first.in_turn or jump
    is_wild = _allows(rules, first, "wild") or memory.may_make_any_card_wild(state)
    first.matches = is_wild or _matches(cards[0], state.in_force)
    may_answer = bool(forced and forced.stack and not part_paid)
    answered = may_answer and (_allows(rules, first, "stack") or _allows(rules, first, "answers"))
    first.dodging = forced is not None and player == state.turn and not answered

    situations = [first]
    for place, card in enumerate(cards[1:], 2):
        pile = (card, *situations[-1].pile)
        situations.append(
            replace(first, pile=pile, place=place, matches=True, dodging=False, in_turn=True)
        )
    faults: dict[str, Fault] = {}
    # A "handful" is several cards that no rule lets a player lay together.
    handful = not all(_allows(rules, situation, "together") for situation in situations[1:])
    if handful:
        situations = [replace(first, matches=True)]
        faults = {clause.rule: (clause, first) for clause in rules.firing("handful", first)}
    for situation in situations:
        for clause in rules.firing("play", situation, "refuse"):
            if not memory.rests_on_a_guess(state, clause):
                faults.setdefault(clause.rule, (clause, situation))
    allowed = first.in_turn and not (first.dodging or handful or faults)
    if not allowed and (overriding := list(rules.firing("refusal", first))):
        return Verdict(False, jump, [(clause, first) for clause in overriding])
    return Verdict(allowed, jump, list(faults.values()))


def _matches(card: CardView, in_force: CardView) -> bool:
    if in_force.suit is None or not card:
        return True
    return card.suit == in_force.suit or (card.rank == in_force.rank and not card.joker)


def _allows(rules: Ruleset, situation: Situation, setting: str) -> bool:
    return any(rules.firing("play", situation, setting))

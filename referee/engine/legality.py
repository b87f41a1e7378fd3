"""Whether cards may be laid or drawn. It changes nothing, so the bots may ask it too.

Rules never freeze a round. If no card of the deck could be played in a turn, the fewest rules that
free one yield for that turn, and of those the newest. Say that rule 1 allows only a five or lower
on a five, rule 2 only a higher card, and rule 3 bans queens. On a five rule 2 yields, so a four
may be played. Rule 3 is not in the way, and holds.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from referee.domain.cards import DECK, JOKER, Card
from referee.engine import memory
from referee.engine.state import State
from referee.rules.ruleset import ActiveClause, Ruleset
from referee.rules.situation import CardView, MoveView, Situation, view_of

Fault = tuple[ActiveClause, Situation]

LONGEST_WAIT = 30  # seconds for which a rule may hold every card back, and not be in the way
_OF_THE_TURN = ("not in_turn", "dodging")  # conditions that never stop the turn's own card


@dataclass(frozen=True)
class Verdict:
    allowed: bool
    jump: bool
    faults: list[Fault]  # may be empty for a refused play, where a table has dropped the penalty


def identify(state: State, card: Card | None, player: str | None) -> CardView:
    """The card as it counts under the rules."""
    view = view_of(card, player)
    if not state.ruleset.changes_cards:
        return view
    situation = state.situation(player or state.dealer, pile=(view, *state.pile))
    return state.ruleset.identify(situation)


def in_force_after(card: CardView, before: CardView) -> CardView:
    """The rank and suit to match next. A joker keeps the suit, and an unread card allows any."""
    return CardView(card.rank, card.suit or (before.suit if card.joker else None))


def judge_play(state: State, player: str, cards: Sequence[CardView]) -> Verdict:
    """Tests a play as things stand, once any pass that it implies has happened."""
    rules, first = state.ruleset, state.situation(player, pile=(cards[0], *state.pile))
    _size_up(state, first)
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
    may_be_frozen = False
    for situation in situations:
        for clause in rules.firing("play", situation, "refuse"):
            if not memory.rests_on_a_guess(state, clause):
                faults.setdefault(clause.rule, (clause, situation))
                may_be_frozen = may_be_frozen or _may_freeze(rules, clause, situation)
    if may_be_frozen:
        for rule in _yielding(state):
            faults.pop(rule, None)
    allowed = first.in_turn and not (first.dodging or handful or faults)
    if not allowed and (overriding := list(rules.firing("refusal", first))):
        return Verdict(False, first.jumped, [(clause, first) for clause in overriding])
    return Verdict(allowed, first.jumped, list(faults.values()))


def ban_on_drawing(state: State, player: str) -> ActiveClause | None:
    """None holds against a forced draw, or a player who has no card to play."""
    if (state.forced and player == state.turn) or not state.hands[player].count:
        return None
    if not state.ruleset.on("draw"):
        return None
    situation = state.situation(player, move=MoveView("draw", player))
    return next(state.ruleset.firing("draw", situation, "refuse"), None)


def could_play_any_card(state: State) -> bool:
    """Whether the player on turn is sure to hold a card that may be played."""
    cards = (identify(state, card, state.turn) for card in DECK)
    return all(judge_play(state, state.turn, [card]).allowed for card in cards)


def _size_up(state: State, first: Situation) -> None:
    """Fills in whether the first card of a play jumps in, matches, or dodges a forced draw."""
    rules, forced = state.ruleset, state.forced
    part_paid = bool(forced and forced.paid)
    may_jump = not first.in_turn and state.plays > 0 and not part_paid
    jump = may_jump and _allows(rules, first, "jump_in")
    first.jumped, first.in_turn = jump, first.in_turn or jump
    is_wild = _allows(rules, first, "wild") or memory.may_make_any_card_wild(state)
    first.matches = is_wild or _matches(first.card, state.in_force)
    may_answer = bool(forced and forced.stack and not part_paid)
    answered = may_answer and (_allows(rules, first, "stack") or _allows(rules, first, "answers"))
    first.dodging = forced is not None and first.player == state.turn and not answered


def _may_freeze(rules: Ruleset, clause: ActiveClause, situation: Situation) -> bool:
    """False for the usual fouls, which so need no search of the deck."""
    if _is_plain_matching(clause, situation):
        return rules.changes_suits  # or else some card has the suit in force
    return clause.does.when not in _OF_THE_TURN


def _is_plain_matching(clause: ActiveClause, situation: Situation) -> bool:
    return not situation.matches and "matches" in clause.facts


def _yielding(state: State) -> frozenset[str]:
    """The rules that give way in this turn. None does if any card could be played."""
    if state.forced:  # paying it ends the turn
        return frozenset()
    rules, player = state.ruleset, state.turn
    refusing = [clause for clause in rules.on("play") if clause.does.refuse]
    of_the_card = [clause for clause in refusing if clause.depends_on_the_card]
    of_the_moment = [clause for clause in refusing if not clause.depends_on_the_card]
    # A rule such as "draw before you play" stops every card, but only for a part of the turn.
    bars: set[frozenset[str]] = set()
    for moment in _moments_of_the_turn(state):
        bars.add(barring := frozenset(c.rule for c in of_the_moment if c.holds(moment)))
        if not barring:
            break
    choices: set[frozenset[str]] = set()
    last_resorts: set[frozenset[str]] = set()
    situation = state.situation(player)
    for card in _cards_in_play(state):
        situation.pile, situation.matches = (identify(state, card, player), *state.pile), True
        _size_up(state, situation)
        against = [clause for clause in of_the_card if clause.holds(situation)]
        if not (against or barring):
            return frozenset()
        matches = not any(_is_plain_matching(clause, situation) for clause in against)
        in_the_way = frozenset(clause.rule for clause in against)
        (choices if matches else last_resorts).update(in_the_way | bar for bar in bars)
    return min(choices or last_resorts, key=rules.cost_of_yielding)


def _moments_of_the_turn(state: State) -> Iterator[Situation]:
    """Now, and the other times in this turn at which its player could lay a card."""
    player = state.turn
    yield (now := state.situation(player, pile=(CardView(), *state.pile)))
    for wait in range(1, LONGEST_WAIT + 1):
        yield replace(now, seconds=now.seconds + wait)
    if state.pending_play:  # they had their chance before the draw, and the turn will pass
        yield replace(now, moves=state.moves[1:], hand=state.hands[player].count - 1)
    elif not ban_on_drawing(state, player):
        yield replace(now, seconds=0)  # a draw starts the count of seconds again
        after = state.ruleset.setting("turn_draw")
        if after and after.does.turn_draw != "ends-turn":
            yield replace(now, moves=(MoveView("draw", player), *state.moves))


def _cards_in_play(state: State) -> list[Card]:
    """One of each that a player could hold. The suit of the top card is likeliest, so is first."""
    customs, top = state.ruleset.customs, state.face_up
    cards = [*DECK, Card(JOKER)] if customs.jokers else list(DECK)
    if top:
        copies = customs.jokers if top.rank == JOKER else state.setup.decks(customs)
        cards = [card for card in cards if copies > 1 or card != top]
        cards.sort(key=lambda card: card.suit != top.suit)
    return cards


def _matches(card: CardView, in_force: CardView) -> bool:
    if in_force.suit is None or not card:
        return True
    return card.suit == in_force.suit or (card.rank == in_force.rank and not card.joker)


def _allows(rules: Ruleset, situation: Situation, setting: str) -> bool:
    return any(rules.firing("play", situation, setting))

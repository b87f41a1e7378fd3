"""Cards laid on the pile: the flip, refusals, and the effects of an accepted play."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace

from referee.domain.cards import Card
from referee.domain.events import Play
from referee.domain.rulings import Penalty, Refused
from referee.engine import consequences, draws, going_out, handovers, memory, turns
from referee.engine.accusation import LaidCard
from referee.engine.cause import Cause
from referee.engine.clock import round_time
from referee.engine.legality import identify, in_force_after, judge_play
from referee.engine.state import REMEMBERED, ForcedDraw, Offer, Refusal, State, SuitCall
from referee.rules.ruleset import ActiveClause
from referee.rules.situation import NO_CARD, CardView, MoveView, Situation

UNCERTAIN_PLAYS = 4  # after a missed or unread card, duties that look back lapse for this long


@dataclass(frozen=True)
class Landing:
    """One accepted card: the situation as it landed, and the clauses that it triggered."""

    situation: Situation
    clauses: list[ActiveClause]


def flip(state: State, card: Card | None) -> None:
    if not state.started:
        state.face_up, state.flip = card, identify(state, card, None)
        state.pile, state.pile_size = (state.flip,), 1
        state.in_force = in_force_after(state.flip, NO_CARD)
        state.uncertain_plays = 0 if card else UNCERTAIN_PLAYS
        state.started, state.flipped_at, state.moved_at = True, state.time.now, state.time.now
        turns.set_clock(state)


def set_top(state: State, card: Card | None) -> None:
    if not state.started:
        flip(state, card)
        return
    top = identify(state, card, state.pile[0].player)
    state.face_up, state.pile = card, (top, *state.pile[1:])
    state.in_force = in_force_after(top, NO_CARD)
    state.forced = state.suit_call = state.refused = None
    state.offers = []
    _doubt_the_past(state)


def _doubt_the_past(state: State) -> None:
    """A card was missed, unread or illegal, so what it did is not known."""
    state.uncertain_plays, state.unclear_card_at = UNCERTAIN_PLAYS, state.time.now
    memory.doubt_everything(state)
    if any(clause.does.give_card for clause in state.ruleset.clauses):
        for hand in state.hands.values():
            hand.doubtful = True


def play(state: State, event: Play) -> bool:
    """Judges a play and applies the result. True if the cards stay on the pile."""
    player, doubt = event.player, Cause(doubtful=event.unsure)
    cards = [identify(state, card, player) for card in event.cards or [None]]
    if state.time.paused:
        situation = state.situation(player, pile=(cards[0], *state.pile))
        faults = [(clause, situation) for clause in state.ruleset.firing("paused-move", situation)]
        allowed = jump = False
    else:
        draws.end_drawers_turn(state, player, doubt)
        verdict = judge_play(state, player, cards)
        allowed, jump, faults = verdict.allowed, verdict.jump, verdict.faults
    for clause, situation in faults:
        consequences.penalise(state, clause, player, situation, "wrong-card", doubt, refused=True)
    printed = event.cards[-1] if event.cards else None
    _note_as_evidence(state, player, printed)
    if allowed or event.unsure:
        state.face_up = printed
        _accept(state, player, cards, jump, doubtful=not allowed)
        return True
    state.refused = Refusal(player, tuple(cards), printed)
    state.unclear_card_at = now = state.time.now
    if not faults and state.ledger.defers:
        state.ledger.findings.append(Penalty(now, 0, player, "wrong-card", 0, "", "-", now, True))
    elif not faults:
        state.ledger.new_rulings.append(Refused(now, player))
    return False


def _note_as_evidence(state: State, player: str, card: Card | None) -> None:
    now, after = state.time.now, state.moves[0].player if state.moves else None
    others = tuple(one for one in state.latest_cards if one.player != player)
    laid = card and LaidCard(now, player, card, state.face_up, after)
    state.latest_cards = (*others, laid) if laid else others


def let_stand(state: State) -> None:
    if (refusal := state.refused) and refusal.player in state.seats:
        state.face_up = refusal.printed
        _accept(state, refusal.player, refusal.cards, jump=False, doubtful=True)


def undo(state: State, before: State) -> None:
    """Returns an accepted play to its player's hand. `before` is the state before that play."""
    state.hands[state.pile[0].player or before.turn].count += state.plays - before.plays
    state.pile, state.pile_size, state.face_up = before.pile, before.pile_size, before.face_up
    state.in_force, state.forced = before.in_force, copy(before.forced)
    state.moves, state.plays, state.clockwise = before.moves, before.plays, before.clockwise
    state.suit_call, state.offers = None, []
    state.memory, state.doubted, state.to_miss = before.memory, before.doubted, before.to_miss
    state.unclear_card_at = state.time.now
    if any(not one.whole_hands for one in state.handovers[len(before.handovers) :]):
        state.doubt_counts()  # a card that was handed over may or may not go back
    state.lapse_duties()
    turns.begin_turn(state, before.turn)


def _accept(
    state: State, player: str, cards: Sequence[CardView], jump: bool, doubtful: bool
) -> None:
    own_play = state.moves[:1] and state.moves[0].player == player and state.moves[0].kind == "play"
    skips = state.skips if jump and own_play else 0
    if doubtful:
        state.forced = None
    if doubtful or not all(cards):
        _doubt_the_past(state)
    state.suit_call = None
    landings = [_land(state, player, card, place, jump) for place, card in enumerate(cards, 1)]
    move = MoveView("play", player, cards[-1])
    before_move = replace(landings[-1].situation, move=move)
    turns.record_move(state, move)
    skipped = _turn_after(state, player, landings, skips)
    cause = Cause(skipped=skipped, doubtful=doubtful)
    state.fired.update({clause.rule for landing in landings for clause in landing.clauses})
    for landing in landings:
        landing.situation.next = state.turn
        for clause in landing.clauses:
            _apply_clause(state, player, clause, landing.situation, cause)
    consequences.fire(state, "move", before_move, cause)
    replaced = {name for landing in landings for c in landing.clauses for name in c.does.replaces}
    done = replace(landings[-1].situation, hand=state.hands[player].count)
    for clause in list(state.ruleset.firing("play-done", done)):
        if not replaced & {clause.rule, clause.group}:
            consequences.carry_out(state, clause, done, cause)
    state.uncertain_plays = max(0, state.uncertain_plays - 1)


def _land(state: State, player: str, card: CardView, place: int, jump: bool) -> Landing:
    """Puts one card on the pile, and works out the forced draw that it leaves."""
    hand = state.hands[player]
    hand.count = max(0, hand.count - 1)
    hand.owed = min(hand.owed, hand.count)
    hand.may_win, hand.let_off = True, 0
    state.pile = (card, *state.pile[: REMEMBERED - 1])
    state.pile_size += 1
    state.plays += 1
    state.laid.append((state.time.now, card))
    situation = state.situation(
        player, in_turn=True, jumped=jump, place=place, move=MoveView("play", player, card)
    )
    state.in_force = in_force_after(card, state.in_force)
    clauses = _clauses_for(state, situation) if card else []
    if any(clause.does.answers for clause in clauses) and situation.stack:
        state.forced = None
    stacking = any(clause.does.stack for clause in clauses)
    situation.stack = situation.stack + card.copies if stacking else 0
    for clause in clauses:
        if not clause.does.choose:  # those values wait for the choice
            situation = memory.remember(state, clause, situation)
    for clause in clauses:
        cards = int(clause.amount(clause.does.draw, situation))
        if cards and not clause.does.if_said:
            state.forced = ForcedDraw(cards, situation.stack)
    return Landing(situation, clauses)


def _clauses_for(state: State, situation: Situation) -> list[ActiveClause]:
    """The clauses that a card triggers, less those that one of them replaces."""
    clauses = [c for c in state.ruleset.firing("play", situation) if not c.does.refuse]
    replaced = {name for clause in clauses for name in clause.does.replaces}

    def is_replaced(clause: ActiveClause) -> bool:
        as_a_phrase = "phrases" in replaced and clause.does.say
        return bool(replaced & {clause.rule, clause.group} or as_a_phrase)

    return [clause for clause in clauses if clause.does.replaces or not is_replaced(clause)]


def _turn_after(state: State, player: str, landings: list[Landing], skips: int) -> tuple[str, ...]:
    """Hands the turn on, and returns who was skipped."""
    again = False
    for landing in landings:
        for clause in landing.clauses:
            skips += int(clause.amount(clause.does.skip, landing.situation))
            state.clockwise ^= clause.does.reverse
            again |= clause.does.again
    state.skips = skips
    if again:
        turns.begin_turn(state, player)
    else:
        turns.hand_on(state, player, skips + 1)
    passed_over = 0 if again else min(skips, len(state.seats))
    return tuple(state.after(player, steps) for steps in range(1, passed_over + 1))


def _apply_clause(
    state: State, player: str, clause: ActiveClause, situation: Situation, cause: Cause
) -> None:
    does, time, leeway = clause.does, state.time, state.leeway(player)
    opens = round_time(time.now + clause.amount(does.window[0], situation, -1000) - leeway)
    if does.call_suit:
        if state.suit_call:  # cards laid together need only one suit call
            clause = replace(clause, does=does.model_copy(update={"must_call": False}))
        closes = round_time(time.playing + clause.amount(does.window[1], situation) + leeway)
        anyone_from = (
            round_time(time.now + does.anyone_after) if does.call_suit == "anyone" else None
        )
        state.suit_call = SuitCall(player, opens, closes, anyone_from, time.sequence())
    if does.if_said:
        forms = clause.forms(does.if_said, situation)
        state.offers.append(Offer(player, forms, opens, int(clause.amount(does.draw, situation))))
    if does.clock:
        turns.start_clock(state, clause, situation)
    if does.no_win and not going_out.yields(state, clause, situation):
        state.hands[player].may_win = False
    if does.pass_hands:
        handovers.pass_hands(state, to_left=does.pass_hands == "left")
    consequences.carry_out(state, clause, situation, cause)

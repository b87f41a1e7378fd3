"""The effects of a rule on a player: duties, penalties, extra cards, marks and elimination."""

from dataclasses import replace

from referee.domain.events import NOBODY, Charge, Suspect
from referee.domain.rulings import Assigned, Eliminated, Penalty, Refused, Suspicion, Withdrawn
from referee.engine import going_out, handovers, memory, targets, turns
from referee.engine.asking import ask_for_a_choice, open_duties
from referee.engine.cause import NO_CAUSE, Cause
from referee.engine.clock import GRACE, round_time
from referee.engine.duties import Duty, Status
from referee.engine.state import State
from referee.rules.expression import fill
from referee.rules.ruleset import ActiveClause
from referee.rules.situation import Situation

LONGEST_CHAIN = 2  # of duties that each follow the penalty for missing the one before
CALL_A_WINNER_WITHIN = 4.0  # seconds from a foul with their last card, where the players call


def fire(state: State, trigger: str, situation: Situation, cause: Cause = NO_CAUSE) -> bool:
    """Carries out every rule on this trigger that holds. False if there was none."""
    clauses = [c for c in state.ruleset.firing(trigger, situation) if c.rule not in cause.chain]
    for clause in clauses:
        carry_out(state, clause, situation, cause)
    return bool(clauses)


def carry_out(
    state: State, clause: ActiveClause, situation: Situation, cause: Cause = NO_CAUSE
) -> None:
    does = clause.does
    if does.choose:
        ask_for_a_choice(state, clause, situation, cause)
    elif does.on != "play":  # a card's values are stored as it lands
        situation = memory.remember(state, clause, situation)
    if does.who == "chosen" and (choice := _player_being_chosen(state, clause)):
        choice.for_the_chosen += (clause,)
    elif not (does.who == "chosen" and does.choose == "player"):
        take_effect(state, clause, situation, cause)


def _player_being_chosen(state: State, clause: ActiveClause) -> Duty | None:
    fresh = (duty for duty in state.open_duties() if duty.set_at == state.time.now)
    return next((d for d in fresh if d.options and clause.chosen in d.clause.choice_names), None)


def take_effect(state: State, clause: ActiveClause, situation: Situation, cause: Cause) -> None:
    does, aim = clause.does, (state, clause, situation, cause.skipped)
    is_sure = not memory.rests_on_a_guess(state, clause)
    let_off = situation.player if going_out.yields(state, clause, situation) else None
    for player in targets.named_by(*aim):
        if does.penalise and player != let_off:
            penalise(state, clause, player, situation, "wrong-action", cause)
        if player == NOBODY:
            continue
        hand = state.hands[player]
        if does.mark:
            hand.marks.add(does.mark)
        hand.marks.discard(does.unmark)
        open_duties(state, clause, player, situation, cause)
        if does.eliminate and is_sure and not (clause.depends_on_count and hand.doubtful):
            if state.ledger.defers:
                state.ledger.findings.append(Eliminated(state.time.now, player))
            else:
                turns.eliminate(state, player)
    if gift := int(clause.amount(does.gift, situation)):
        for player in targets.given_cards(*aim):
            if player == let_off:
                state.hands[player].let_off += gift
            else:
                owe(state, player, gift)
    if does.miss_turn:
        for player in targets.missing_a_turn(*aim):
            turns.miss_next_turn(state, player)
    if does.give_card:
        handovers.give_card(state, situation.player or NOBODY, targets.opposite(*aim))
    if does.swap_card:
        handovers.swap_card(state, situation.player or NOBODY, targets.opposite(*aim))
    if does.pass_card:
        handovers.pass_card(state, to_left=does.pass_card == "left")


def miss(state: State, duty: Duty) -> None:
    duty.status = Status.MISSED
    hand, clause = state.hands[duty.player], duty.clause
    if duty.options and state.ledger.defers:  # the table may have heard it, or may yet
        state.doubted |= clause.choice_names
        state.undecided += (duty,) * state.holds_choices
    if duty.forgiven:
        if clause.depends_on_count and hand.doubtful:
            hand.count = max(1, hand.count)  # a winner would have said so
        return
    if not duty.cards:
        return
    cards = max(1, state.pile_size - 1) if clause.does.takes_pile else duty.cards
    draft = _draft(state, clause, duty.player, duty.situation, duty.offence, duty.wanted)
    rule_on(state, replace(draft, cards=cards, since=duty.opens), Cause(chain=duty.causes))


def penalise(
    state: State,
    clause: ActiveClause,
    player: str,
    situation: Situation,
    usual_offence: str,
    cause: Cause = NO_CAUSE,
    since: float | None = None,
    refused: bool = False,
) -> None:
    if memory.rests_on_a_guess(state, clause) and clause.does.on != "called":
        return
    draft = _draft(state, clause, player, situation, clause.does.offence or usual_offence)
    chain = (*cause.chain, clause.rule) if cause.penalty else cause.chain
    draft = replace(draft, refused=refused, since=draft.since if since is None else since)
    rule_on(state, draft, replace(cause, chain=chain))


def _draft(
    state: State,
    clause: ActiveClause,
    player: str,
    situation: Situation,
    offence: str,
    what: str = "act",
) -> Penalty:
    usual_reason = state.ruleset.customs.reasons.get(offence, offence)
    reason = fill(clause.does.reason, situation) or usual_reason
    reason = reason.replace("{phrase}", what).replace("{action}", what)
    cards = int(clause.amount(clause.does.cards, situation))
    return Penalty(state.time.now, 0, player, offence, cards, clause.rule, reason, state.time.now)


def rule_on(state: State, draft: Penalty, cause: Cause = NO_CAUSE) -> None:
    """Gives the penalty, or holds it as a suspicion."""
    ledger = state.ledger
    if state.over or ledger.full or draft.player not in (*state.seats, NOBODY):
        return
    if ledger.defers and draft.offence != "called":
        ledger.findings.append(draft)
    else:
        number = ledger.id_for(draft.at, draft.player, draft.rule)
        _give_or_hold(state, replace(draft, id=number), cause)


def charge(state: State, event: Charge) -> None:
    """Applies a penalty that the interpreter ruled. It keeps the id of any earlier suspicion."""
    ledger, draft = state.ledger, _charged_by(event)
    is_suspicion = isinstance(event, Suspect)
    if not draft.rule:
        if not (is_suspicion or ledger.holds_back(draft)):
            ledger.new_rulings.append(Refused(event.at, event.player))
        return
    suspected = (p.id for p in ledger.suspected.values() if p.is_for(draft))
    number = next(suspected, None) or ledger.id_for(draft.at, draft.player, draft.rule)
    if number not in ledger.charged:
        cause = Cause(chain=_chain_of(state, draft), doubtful=is_suspicion)
        _give_or_hold(state, replace(draft, id=number), cause)


def charge_as_recorded(state: State, event: Charge) -> None:
    """Applies a penalty or a suspicion that has its id already. No suspension holds it back."""
    ledger, penalty = state.ledger, _charged_by(event)
    ledger.reserve(penalty)
    if isinstance(event, Suspect):
        _give_or_hold(state, penalty, Cause(doubtful=True))
    elif penalty.id not in ledger.standing and ledger.may_give("penalty", penalty):
        _give(state, penalty, _chain_of(state, penalty))


def _charged_by(event: Charge) -> Penalty:
    details = dict(vars(event))
    return Penalty(id=details.pop("ruling"), cards=details.pop("cost"), **details)


def _chain_of(state: State, penalty: Penalty) -> tuple[str, ...]:
    """Missing the "thank you" for a penalty must not require another "thank you"."""
    follows_a_penalty = any(c.rule == penalty.rule for c in state.ruleset.on("penalty"))
    return (penalty.rule,) if follows_a_penalty else ()


def _give_or_hold(state: State, penalty: Penalty, cause: Cause) -> None:
    ledger = state.ledger
    is_doubtful = cause.doubtful or ledger.holds_back(penalty)
    needs_a_call = ledger.players_call and penalty.offence != "called"
    if is_doubtful or (needs_a_call and not ledger.calls_of(penalty)):
        if ledger.may_give("suspicion", penalty):
            ledger.suspicions[penalty.id] = penalty
            ledger.new_rulings.append(Suspicion(penalty.at, penalty))
            if not is_doubtful:
                _wait_for_a_call(state, penalty)
    elif ledger.may_give("penalty", penalty):
        _give(state, penalty, cause.chain)


def _wait_for_a_call(state: State, foul: Penalty) -> None:
    ledger, hand = state.ledger, state.hands.get(foul.player)
    ledger.uncalled[foul.id] = state.plays
    ledger.callable = tuple(dict.fromkeys([*ledger.callable, foul.id]))
    if hand and hand.count <= foul.refused and not ledger.defers:  # no next move will come
        state.awaits_a_call_until = round_time(state.time.now + CALL_A_WINNER_WITHIN)


def _give(state: State, penalty: Penalty, chain: tuple[str, ...] = ()) -> None:
    penalty = state.ledger.credit(penalty)
    if state.ledger.warm_up:
        penalty = replace(penalty, cards=0)
    state.ledger.charged.add(penalty.id)
    state.ledger.new_rulings.append(penalty)
    _add_to_hand(state, penalty, chain)
    takes_pile = any(c.rule == penalty.rule and c.does.takes_pile for c in state.ruleset.clauses)
    if takes_pile and penalty.cards and penalty.player != NOBODY:
        state.hands[penalty.player].owed -= penalty.cards  # they come from the pile, not the stock
        state.pile_size = 1


def _add_to_hand(state: State, penalty: Penalty, chain: tuple[str, ...] = ()) -> None:
    """Records the penalty as standing, adds its cards, and fires the rules on penalties."""
    state.ledger.standing[penalty.id] = penalty
    state.hold_clock(round_time(state.time.now + GRACE))
    if penalty.player == NOBODY or state.ledger.warm_up:
        return
    hand = state.hands[penalty.player]
    before = hand.count
    hand.penalties += 1
    hand.penalties_this_turn += 1
    hand.count += penalty.cards
    hand.owed += penalty.cards
    if len(chain) < LONGEST_CHAIN:
        facts = state.situation(
            penalty.player, rule=penalty.rule, offence=penalty.offence, hand_before=before
        )
        fire(state, "penalty", facts, Cause(penalty=penalty.id, chain=chain))


def owe(state: State, player: str, cards: int) -> None:
    if hand := state.hands.get(player):
        hand.count += cards
        hand.owed += cards


def assign(state: State, penalty: Penalty, player: str) -> None:
    """Gives an unassigned penalty to this player, as of now."""
    named = replace(state.ledger.standing.pop(penalty.id), at=state.time.now, player=player)
    state.ledger.new_rulings.append(Assigned(state.time.now, named))
    _add_to_hand(state, named)


def confirm(state: State, ruling: int, player: str) -> None:
    ledger = state.ledger
    if player not in (*state.seats, NOBODY):
        return
    if standing := ledger.standing.get(ruling):
        if standing.player == NOBODY != player:
            assign(state, standing, player)
    elif (suspected := ledger.suspected.get(ruling)) and ruling not in ledger.charged:
        still_lies = bool(state.refused) and ruling in ledger.callable
        on_the_pile = suspected.refused and (state.time.now == suspected.at or still_lies)
        penalty = replace(suspected, at=state.time.now, player=player, refused=on_the_pile)
        _give(state, penalty, _chain_of(state, penalty))


def withdraw(state: State, ruling: int) -> None:
    if not (penalty := state.ledger.standing.pop(ruling, None)):
        return
    hand = state.hands.get(penalty.player)
    taken = max(0, penalty.cards - hand.owed) if hand and not state.over else 0
    state.ledger.new_rulings.append(Withdrawn(state.time.now, penalty, taken))
    if hand:
        hand.count = max(0, hand.count - penalty.cards)
        hand.owed = max(0, hand.owed - penalty.cards)
        hand.penalties = max(0, hand.penalties - 1)
        hand.penalties_this_turn = max(0, hand.penalties_this_turn - 1)
    for duty in state.open_duties():
        if duty.penalty == ruling:
            duty.status = Status.LAPSED

"""What each sighting may have been."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product

from referee.domain import events
from referee.domain.cards import DECK
from referee.domain.events import NOBODY, Event
from referee.domain.observations import (
    CardOdds,
    Cleared,
    Hovered,
    Landed,
    Lifted,
    Reached,
    Rearranged,
    Sighting,
)
from referee.engine import handovers
from referee.interpreter import counts, likelihoods, movers, players_calls, priors, unseen
from referee.interpreter.hypothesis import AS_SEEN, Explanation, Hypothesis, Step
from referee.interpreter.movers import Mover
from referee.interpreter.sensor_history import SensorHistory
from referee.rules.situation import view_of


def flipped(history: SensorHistory, seen: Landed, hypothesis: Hypothesis) -> Iterator[Explanation]:
    """Explains the first card of the round, or the first since the pile was cleared."""
    state, at = hypothesis.state, seen.at
    seating = hypothesis.seating.after_flip(state.dealer, seen)
    is_late = seen.covers_unseen > priors.EVEN
    if is_late:
        seating = hypothesis.seating.joined_late()
    for card, weight in likelihoods.cards(seen.odds[-1], history).items():
        event: Event = events.SetTop(at, card) if state.started else events.Flip(at, card)
        if card and state.started and card == state.face_up:
            event = events.Reshuffle(at)
        words = "" if card in seen.cards else "I misread the top card"
        # After a move or an unread card, this may have been anybody's play.
        unread = any(history.between(Hovered, at - priors.FOUL_STAYS_OPEN, at))
        lost_track = priors.LOST_AFTER_A_SURPRISE * unread
        if (state.moves or is_late) and not isinstance(event, events.Reshuffle):
            lost_track = priors.LOST_AFTER_A_GAP
        # A round may have ended unnoticed, and people have changed places since.
        is_dealt = state.moves and card and isinstance(event, events.SetTop)
        seats = seating.for_round(seating.players) if is_dealt else seating
        yield Explanation(weight * (1 - lost_track), (event,), words, (seen, event), seating=seats)
        lost_way = unseen.lost(weight * lost_track)
        yield replace(lost_way, steps=(event, *lost_way.steps), move=(seen, event), seating=seats)


def landed(history: SensorHistory, seen: Landed, hypothesis: Hypothesis) -> Iterator[Explanation]:
    state = hypothesis.state
    by_chance = priors.ANY_CARD / len(state.seats)
    if hypothesis.is_won:
        yield Explanation(priors.TOUCHES_CARDS_AFTER_A_WIN * by_chance, _after_a_win(seen))
        return
    just_before = history.between(Landed, seen.at - priors.SETTLES_WITHIN, seen.at)
    is_read_again = any(
        one.at < seen.at and set(one.cards) & set(seen.cards) for one in just_before
    )
    nothing = likelihoods.no_move(seen) * by_chance + priors.READ_TWICE * is_read_again
    if _is_put_back(history, seen, hypothesis):
        yield Explanation(1 / len(state.seats))
    yield Explanation(min(1, nothing), (), "no card was played")
    readings = likelihoods.plays(seen, history)
    held = max(0, seen.let_go - seen.at - priors.LAYING_TAKES)
    holding = [partial(Hypothesis.allow_for_a_hold, seconds=held)] * (held > 0)
    doubts = _after_a_win(seen) * bool(hypothesis.going_out)
    for mover, (cards, reading) in product(
        movers.movers(history, seen, hypothesis), readings.items()
    ):
        words = "I misread a card" if cards != seen.cards else mover.assumption
        play = events.Play(seen.at, mover.player, cards)
        prior, preparing = _play_prior(hypothesis, play)
        weight = reading * mover.weight * prior * _moves_now(hypothesis)
        ways = product(mover.turns, counts.before_a_play(history, hypothesis, play))
        for (turn, turning), (count, counting) in ways:
            steps = *doubts, *turning, *counting, *preparing, play, *holding
            yield Explanation(
                weight * turn * count, steps, words, (seen, play), seating=mover.seating
            )


def _is_put_back(history: SensorHistory, seen: Landed, hypothesis: Hypothesis) -> bool:
    """Whether this is the top card again, which somebody has just lifted to look beneath."""
    lifts = history.between(Lifted, seen.at - priors.LOOK_TAKES, seen.at)
    return hypothesis.showing in seen.cards and any(not hypothesis.move_for(one) for one in lifts)


def _after_a_win(seen: Landed | Reached) -> tuple[Step, ...]:
    """A win that has not been announced by the next plain move is never sure."""
    return (Hypothesis.doubt_the_win,) * seen.sure


def _play_prior(hypothesis: Hypothesis, play: events.Play) -> tuple[float, list[Step]]:
    """How likely a player is to lay these cards, and what that would show."""
    state, player = hypothesis.state, play.player
    drawn = priors.PLAYS_WHAT_WAS_DRAWN if state.pending_play and player == state.turn else 1
    if not play.cards:  # few cards answer a forced draw, but an unread one may
        return drawn * priors.ANY_CARD ** (2 if state.forced else 1), [Hypothesis.drop_forced_draw]
    card, several = play.cards[-1], hypothesis.several_decks
    prior = drawn * (1 if state.in_force.suit else priors.ANY_CARD)
    is_in_the_pile = view_of(card).face in (view.face for view in state.pile[: state.pile_size])
    if not (card.suit and (is_in_the_pile or hypothesis.held.get(card, player) != player)):
        # With two decks, some of the cards that are laid would have been repeats.
        fewer = several * (1 - min(1, state.pile_size / len(DECK)) / 2)
        return prior, [partial(Hypothesis.note_decks, several=fewer / (fewer + 1 - several))]
    twin, repeat = several / 2, (1 - several) * priors.DUPLICATE_CARD
    steps: list[Step] = [partial(Hypothesis.note_decks, several=twin / (twin + repeat))]
    reshuffle = [events.Reshuffle(play.at)] * (is_in_the_pile and repeat > twin)
    return prior * (twin + repeat), [*steps, *reshuffle]


def _moves_now(hypothesis: Hypothesis) -> float:
    """Play mostly waits for a penalty card to be taken, and for a winner's last words."""
    hands = [hypothesis.state.hands[name] for name in hypothesis.state.seats]
    is_owing = hypothesis.has_unclaimed_penalty or any(hand.owed for hand in hands)
    is_owing |= players_calls.awaits_a_card(hypothesis)
    if hypothesis.going_out:
        return priors.TOUCHES_CARDS_AFTER_A_WIN
    return priors.PLAYS_ON if is_owing else 1


def reached(history: SensorHistory, seen: Reached, hypothesis: Hypothesis) -> Iterator[Explanation]:
    state, at = hypothesis.state, seen.at
    seats = movers.weights(history, seen, hypothesis)
    nothing = likelihoods.no_move(seen) * priors.DRAWS / len(seats)
    # Cards are being gathered, put back or handed over.
    if hypothesis.is_won or hypothesis.is_disputed(at) or handovers.is_under_way(state, at):
        nothing += priors.TOUCHES_CARDS_AFTER_A_WIN / len(seats)
    if state.moves and state.moves[0].kind == "draw":
        nothing += priors.REACHES_TWICE * priors.DRAWS * seats.get(state.moves[0].player or "", 0)
    scale = 1 / max(1, nothing)
    doubts = _after_a_win(seen) * hypothesis.is_won
    yield Explanation(nothing * scale, doubts, "no card was taken" if seen.sure else "")
    if seen.is_handed_over and hypothesis.knows_turn and not (hypothesis.is_won or state.refused):
        drawn = priors.NOT_HANDED_OVER * _moves_now(hypothesis)
        yield unseen.draw(hypothesis, at, drawn * scale / len(seats))
    for mover in movers.movers(history, seen, hypothesis):
        for way in _takings(history, seen, hypothesis, mover):
            is_due = len(way.steps) == 1 and state.hands[mover.player].owed > 0
            weight = mover.weight + priors.HANDS_IT_OVER / len(seats) * is_due
            yield replace(
                way,
                probability=way.probability * weight * scale,
                assumption=way.assumption or mover.assumption,
            )


def _takings(
    history: SensorHistory, seen: Reached, hypothesis: Hypothesis, mover: Mover
) -> Iterator[Explanation]:
    """Why this player took from the stock. The record gets one card: a camera cannot count."""
    state, at, player = hypothesis.state, seen.at, mover.player
    owed = state.hands[player].owed
    collect, draw = partial(events.Collect, at, player), partial(events.Draw, at, player)
    collected = partial(Explanation, move=(seen, collect()))
    is_anybody = movers.has_no_names(seen, hypothesis)
    for foul in (foul for foul in hypothesis.fouls if foul.penalty.cards and not foul.is_charged):
        share = 1 if foul.penalty.player == player else 1 / len(state.seats)
        taken = priors.TAKES_A_CARD[foul.is_known] * share
        if foul.penalty.player == NOBODY:
            for_another = 1 if is_anybody else priors.HANDS_IT_OVER
            steps: tuple[Step, ...] = (partial(Hypothesis.charge_anybody, paid=foul),)
            yield Explanation(taken * for_another, steps, "the card was for somebody else")
        if foul.penalty.player in (player, *[NOBODY] * (not is_anybody)):
            charge = partial(Hypothesis.learn_of, penalty=replace(foul.penalty, player=player))
            drift = priors.HANDS_IT_OVER / len(state.seats) * (foul.penalty.player == NOBODY)
            doubt = partial(Hypothesis.add_drift, odds=drift, players=state.seats)
            yield collected(taken, (charge, collect(), doubt))
    if owed:
        yield collected(1 - priors.HANDFUL * (owed > 1), (collect(),))
        yield collected(priors.HANDFUL * (owed > 1), (collect(owed),))
        return
    stray = _carded_by_the_table(history, hypothesis, player, seen) / len(state.seats)
    if for_a_call := players_calls.card_for_a_call(hypothesis, player):
        yield collected(for_a_call.probability, (*for_a_call.steps, collect()))
    elif is_anybody:
        yield Explanation(stray, (Hypothesis.charge_anybody,), "the table gave somebody a card")
    else:
        yield collected(stray, (collect(),), f"the table gave {player} a card")
    if hypothesis.is_won:
        return
    forced = state.forced if player == state.turn else None
    ways = {1: 1 if forced else priors.DRAWS}
    if forced and (left := forced.cards - forced.paid) > 1:
        handful = priors.LATER_HANDFUL if forced.paid else priors.HANDFUL
        ways = {1: 1 - handful, left: handful}
    weight = _moves_now(hypothesis) * (priors.UNSEEN_TAKE_BACK if state.refused else 1)
    weight *= priors.HANDS_OVER_A_DRAW if seen.is_handed_over else 1
    for cards, probability in ways.items():
        words = f"{player} took several cards at once" if cards > 1 else ""
        for turn, turning in mover.turns:
            steps, move = (*turning, draw(cards)), (seen, draw())
            yield Explanation(
                weight * probability * turn, steps, words, move, seating=mover.seating
            )


def _carded_by_the_table(
    history: SensorHistory, hypothesis: Hypothesis, player: str, seen: Reached
) -> float:
    """The prior of a penalty card for a foul that the referee knows nothing of."""
    state, at = hypothesis.state, seen.at
    laid_unread_card = bool(state.pile) and not state.pile[0] and state.pile[0].player == player
    if hypothesis.is_disputed(at, history.thanked(at)):
        return priors.STRAY_WITH_CAUSE
    if laid_unread_card:
        return priors.STRAY_AFTER_AN_UNREAD_CARD
    if player == state.turn and at - history.pace(before=at)[0] > priors.LONG_WAIT:
        return priors.STRAY_AFTER_A_LONG_WAIT
    has_unpaid_foul = any(not foul.is_charged for foul in hypothesis.fouls)
    if has_unpaid_foul or any(hand.owed for hand in state.hands.values()):
        return priors.STRAY_IN_SILENCE  # the known foul accounts for any talk
    if seen.is_handed_over:
        return priors.STRAY_IF_HANDED_OVER
    if any(history.between(Hovered, at - priors.WORDS_LAST, at)):
        return priors.STRAY_AFTER_A_HIDDEN_PILE
    return priors.STRAY_IN_TALK if history.may_have_talked(at) else priors.STRAY_IN_SILENCE


def lifted(history: SensorHistory, seen: Lifted, hypothesis: Hypothesis) -> Iterator[Explanation]:
    state, move = hypothesis.state, (seen, events.TakeBack(seen.at))
    landings = [one for one in history.between(Landed, 0, seen.at) if one.at < seen.at]
    if landings and not hypothesis.move_for(landings[-1]):
        yield AS_SEEN  # what was never played has gone again
        return
    yield Explanation(likelihoods.no_move(seen) * priors.TAKES_BACK_UNASKED + priors.LOOKS_BENEATH)
    yield unseen.lost(priors.LOST)
    if not state.refused:  # a card that looks like the one beneath seems to uncover it
        for play in _as_a_play(history, _landing_like(seen, {}), hypothesis):
            probability = play.probability * likelihoods.no_move(seen) / priors.ANY_CARD
            yield Explanation(probability, play.steps, "a card was played, and none taken back")
    if state.refused:
        is_known = any(foul.is_known for foul in hypothesis.fouls if foul.penalty.refused)
        is_quick = any(seen.at - one.at < priors.FLINCH_TAKES for one in landings)
        probability = priors.TAKES_BACK[is_known]
        if is_quick and not is_known:  # more likely it was never let go
            probability = priors.NOTICED_AT_ONCE
        if not is_known:
            seats = movers.weights(history, seen, hypothesis)
            own = seats.get(state.refused.player, 0) / max(seats.values())
            probability *= max(own, priors.RETURNED_BY_ANOTHER)
        yield Explanation(probability, (Hypothesis.take_back,), move=move)
    elif before := hypothesis.before_play:
        was_judged = before.pile[0] and before.in_force.suit and state.pile[0]
        probability = priors.TAKES_BACK_UNASKED if was_judged else priors.TAKES_BACK_UNJUDGED
        words = "a good card was taken back" if was_judged else ""
        yield Explanation(probability, (Hypothesis.take_back,), words, move)


def _landing_like(seen: Sighting, odds: CardOdds) -> Landed:
    return Landed(seen.at, (odds,), bearing=seen.bearing, heading=seen.heading, seats=seen.seats)


def _as_a_play(history: SensorHistory, seen: Landed, hypothesis: Hypothesis) -> list[Explanation]:
    return [way for way in landed(history, seen, hypothesis) if way.move]


def rearranged(
    history: SensorHistory, seen: Rearranged, hypothesis: Hypothesis
) -> Iterator[Explanation]:
    state, at, showing = hypothesis.state, seen.at, hypothesis.showing
    if seen.top and showing and seen.top != showing and not hypothesis.is_won:
        yield Explanation(priors.LOST_AFTER_A_SURPRISE**2, (), "I misread a card")
        yield unseen.lost(priors.LOST_AFTER_A_SURPRISE**2)
        return
    if any(one.at > state.moved_at for one in history.between(Cleared, 0, at)):
        yield Explanation(1, (events.Reshuffle(at),), move=(seen, events.Reshuffle(at)))
    elif seen.top and seen.no_move < 1 and not state.refused:
        as_a_play = _landing_like(seen, {seen.top: 1.0})
        yield AS_SEEN
        for play in _as_a_play(history, as_a_play, hypothesis):
            against = max(priors.MISREAD, likelihoods.no_move(seen))  # it may be rounded to 0
            probability = play.probability / against / priors.ANY_CARD
            yield Explanation(probability, play.steps, "the top card's twin was played")
    else:
        yield AS_SEEN


def cleared(history: SensorHistory, seen: Cleared, hypothesis: Hypothesis) -> Iterator[Explanation]:
    yield Explanation(1 if hypothesis.is_won else priors.CLEARS_THE_PILE)

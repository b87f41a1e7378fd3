"""What each sighting may have been."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from referee.domain import events
from referee.domain.cards import Card
from referee.domain.events import NOBODY, Event
from referee.domain.observations import Cleared, Hovered, Landed, Lifted, Reached, Rearranged
from referee.engine import handovers
from referee.interpreter import likelihoods, priors
from referee.interpreter.hypothesis import AS_SEEN, Explanation, Hypothesis, Step
from referee.interpreter.sensor_history import SensorHistory
from referee.interpreter.unseen import lost
from referee.rules.situation import view_of

Way = tuple[float, tuple[Event, ...]]


def flipped(history: SensorHistory, seen: Landed, hypothesis: Hypothesis) -> Iterator[Explanation]:
    """Explains the first card of the round, or the first since the pile was cleared."""
    state, at = hypothesis.state, seen.at
    for card, weight in likelihoods.cards(seen.odds[-1], history).items():
        event: Event = events.SetTop(at, card) if state.started else events.Flip(at, card)
        if card and state.started and card == state.face_up:
            event = events.Reshuffle(at)
        words = "" if card in seen.cards else "I misread the top card"
        # After a move or an unread card, this may have been anybody's play.
        unread = any(history.between(Hovered, at - priors.FOUL_STAYS_OPEN, at))
        lost_track = priors.LOST_AFTER_A_SURPRISE * unread
        if state.moves and not isinstance(event, events.Reshuffle):
            lost_track = priors.LOST_AFTER_A_GAP
        yield Explanation(weight * (1 - lost_track), (event,), words, (seen, event))
        lost_way = lost(weight * lost_track)
        yield replace(lost_way, steps=(event, *lost_way.steps), move=(seen, event))


def landed(history: SensorHistory, seen: Landed, hypothesis: Hypothesis) -> Iterator[Explanation]:
    state = hypothesis.state
    by_chance = priors.ANY_CARD / len(state.seats)
    if hypothesis.is_won:
        yield Explanation(priors.TOUCHES_CARDS_AFTER_A_WIN * by_chance)
        return
    yield Explanation(likelihoods.no_move(seen) * by_chance, (), "no card was played")
    lower = tuple(max(odds, key=lambda card: odds[card]) for odds in seen.odds[:-1] if odds)
    readings = {
        (*lower, card) if card else (): weight
        for card, weight in likelihoods.cards(seen.odds[-1], history).items()
    }
    if lower and seen.cards:  # the others may only have been uncovered
        readings[seen.cards[-1:]] = seen.no_move
    seats = likelihoods.seats(seen, state.seats, history)
    for cards, reading in readings.items():
        for player, seat in seats.items():
            words = "I misread a card" if cards != seen.cards else _if_unlikely(player, seats)
            prior = _play_prior(hypothesis, player, cards)
            weight = reading * seat * prior * _moves_now(hypothesis)
            play = events.Play(seen.at, player, cards)
            for turn, turning in _turns(hypothesis, player, seen.at):
                for count, counting in _counts(hypothesis, play):
                    steps = *turning, *counting, *_preparing(hypothesis, play), play
                    yield Explanation(weight * turn * count, steps, words, (seen, play))


def _play_prior(hypothesis: Hypothesis, player: str, cards: tuple[Card, ...]) -> float:
    state = hypothesis.state
    drawn = priors.PLAYS_WHAT_WAS_DRAWN if state.pending_play and player == state.turn else 1
    if not cards:  # few cards answer a forced draw
        return drawn * priors.ANY_CARD ** (2 if state.forced else 1)
    elsewhere = (
        _is_duplicate(hypothesis, cards[-1]) or hypothesis.held.get(cards[-1], player) != player
    )
    has_one_deck = state.setup.decks(state.ruleset.customs) == 1
    duplicate = priors.DUPLICATE_CARD if elsewhere and has_one_deck and cards[-1].suit else 1
    return duplicate * drawn * (1 if state.in_force.suit else priors.ANY_CARD)


def _is_duplicate(hypothesis: Hypothesis, card: Card) -> bool:
    state = hypothesis.state
    return view_of(card).face in (view.face for view in state.pile[: state.pile_size])


def _preparing(hypothesis: Hypothesis, play: events.Play) -> list[Step]:
    """An unread card may answer a forced draw, and a repeat is a reshuffle."""
    if not play.cards:
        return [Hypothesis.drop_forced_draw]
    return [events.Reshuffle(play.at)] if _is_duplicate(hypothesis, play.cards[-1]) else []


def _counts(hypothesis: Hypothesis, play: events.Play) -> Iterator[Way]:
    """Branches a doubtful hand on how many cards are left. The phrase that follows decides."""
    hand, laid = hypothesis.state.hands[play.player], len(play.cards) or 1
    if not hand.doubtful:
        yield 1, ()
        return
    set_count, rest = partial(events.SetCount, play.at, play.player), 1.0
    for left in (0, 1):
        probability = priors.GUESSED_COUNT if left == hand.count - laid else priors.OTHER_COUNT
        rest -= probability
        yield probability, (set_count(left + laid),)
    yield rest, (set_count(max(hand.count, 2 + laid)), events.DoubtCount(play.at, play.player))


def _turns(hypothesis: Hypothesis, player: str, at: float) -> Iterator[Way]:
    """If the turn is not known, it is this player's, in either direction."""
    state = hypothesis.state
    if hypothesis.knows_turn or state.time.paused:
        yield 1, ()
        return
    has_drawn = bool(state.moves) and state.moves[0].kind == "draw"
    is_told = not state.moves and state.setup.clockwise is not None
    directions = [state.clockwise]
    if not (has_drawn or is_told or len(state.seats) == 2):
        directions.append(not state.clockwise)
    usual = priors.NEXT_SEAT_AGAIN if has_drawn else priors.NEXT_SEAT
    due = {state.turn, state.next_to_move}
    share = usual if player in due else (1 - usual) / (len(state.seats) - 1)
    for clockwise in directions:
        steps = events.SetDirection(at, clockwise), events.SetTurn(at, player)
        yield share / len(directions), steps


def _moves_now(hypothesis: Hypothesis) -> float:
    """Play mostly waits for a penalty card to be taken, and for a winner's last words."""
    hands = [hypothesis.state.hands[name] for name in hypothesis.state.seats]
    is_ending = any(hand.may_win and not hand.count for hand in hands)
    is_owing = hypothesis.has_unclaimed_penalty or any(hand.owed for hand in hands)
    return priors.TOUCHES_CARDS_AFTER_A_WIN if is_ending else priors.PLAYS_ON if is_owing else 1


def _if_unlikely(player: str, seats: dict[str, float]) -> str:
    return f"that was {player}" if seats[player] < max(seats.values()) else ""


def reached(history: SensorHistory, seen: Reached, hypothesis: Hypothesis) -> Iterator[Explanation]:
    state, at = hypothesis.state, seen.at
    seats = likelihoods.seats(seen, state.seats, history)
    nothing = likelihoods.no_move(seen) * priors.DRAWS
    if any(history.between(Landed, at - priors.SAME_MOMENT, at + priors.SAME_MOMENT)):
        nothing /= priors.ARM_IN_PASSING
    # Cards are being gathered, put back or handed over.
    if hypothesis.is_won or hypothesis.is_disputed(at) or handovers.is_under_way(state, at):
        nothing += priors.TOUCHES_CARDS_AFTER_A_WIN / len(seats)
    if state.moves and state.moves[0].kind == "draw":
        nothing += priors.REACHES_TWICE * priors.DRAWS * seats.get(state.moves[0].player or "", 0)
    scale = 1 / max(1, nothing)
    yield Explanation(nothing * scale, (), "no card was taken" if seen.sure else "")
    for player, seat in seats.items():
        for way in _takings(history, seen, hypothesis, player):
            # Whoever hands a card over sends it the same way, but the arm may mislead.
            is_due = len(way.steps) == 1 and state.hands[player].owed > 0
            weight = seat + priors.HANDS_IT_OVER / len(seats) * is_due
            words = way.assumption or _if_unlikely(player, seats)
            yield replace(way, probability=way.probability * weight * scale, assumption=words)


def _takings(
    history: SensorHistory, seen: Reached, hypothesis: Hypothesis, player: str
) -> Iterator[Explanation]:
    """Why this player took from the stock. The record gets one card: a camera cannot count."""
    state, at, owed = hypothesis.state, seen.at, hypothesis.state.hands[player].owed
    collect, draw = partial(events.Collect, at, player), partial(events.Draw, at, player)
    collected = partial(Explanation, move=(seen, collect()))
    unpaid = [foul for foul in hypothesis.fouls if not foul.is_charged]
    for foul in unpaid:
        if foul.penalty.player in (player, NOBODY) and foul.penalty.cards:
            share = 1 if foul.penalty.player == player else 1 / len(state.seats)
            charge = partial(Hypothesis.learn_of, penalty=replace(foul.penalty, player=player))
            yield collected(priors.TAKES_A_CARD[foul.is_known] * share, (charge, collect()))
    if owed:
        yield collected(1 - priors.HANDFUL * (owed > 1), (collect(),))
        yield collected(priors.HANDFUL * (owed > 1), (collect(owed),))
        return
    stray = _carded_by_the_table(history, hypothesis, player, at) / len(state.seats)
    yield collected(stray, (collect(),), f"the table gave {player} a card")
    if hypothesis.is_won:
        return
    forced = state.forced if player == state.turn else None
    ways = {1: 1 if forced else priors.DRAWS}
    if forced and (left := forced.cards - forced.paid) > 1:
        handful = priors.LATER_HANDFUL if forced.paid else priors.HANDFUL
        ways = {1: 1 - handful, left: handful}
    weight = _moves_now(hypothesis) * (priors.UNSEEN_TAKE_BACK if state.refused else 1)
    for cards, probability in ways.items():
        words = f"{player} took several cards at once" if cards > 1 else ""
        for turn, turning in _turns(hypothesis, player, at):
            yield Explanation(
                weight * probability * turn, (*turning, draw(cards)), words, (seen, draw())
            )


def _carded_by_the_table(
    history: SensorHistory, hypothesis: Hypothesis, player: str, at: float
) -> float:
    """The prior of a penalty card for a foul that the referee knows nothing of."""
    state = hypothesis.state
    laid_unread_card = bool(state.pile) and not state.pile[0] and state.pile[0].player == player
    if hypothesis.is_disputed(at, history.thanked(at)):
        return priors.STRAY_WITH_CAUSE
    if laid_unread_card:
        return priors.STRAY_AFTER_AN_UNREAD_CARD
    has_unpaid_foul = any(not foul.is_charged for foul in hypothesis.fouls)
    if has_unpaid_foul or any(hand.owed for hand in state.hands.values()):
        return priors.STRAY_IN_SILENCE  # the known foul accounts for any talk
    if any(history.between(Hovered, at - priors.WORDS_LAST, at)):
        return priors.STRAY_AFTER_A_HIDDEN_PILE
    return priors.STRAY_IN_TALK if history.may_have_talked(at) else priors.STRAY_IN_SILENCE


def lifted(history: SensorHistory, seen: Lifted, hypothesis: Hypothesis) -> Iterator[Explanation]:
    state, move = hypothesis.state, (seen, events.TakeBack(seen.at))
    landings = [one for one in history.between(Landed, 0, seen.at) if one.at < seen.at]
    if landings and not hypothesis.move_for(landings[-1]):
        yield AS_SEEN  # what was never played has gone again
        return
    yield Explanation(likelihoods.no_move(seen) * priors.TAKES_BACK_UNASKED)
    yield lost(priors.LOST)
    if not state.refused:  # a card that looks like the one beneath seems to uncover it
        for play in _as_a_play(history, Landed(seen.at, ({},), seats=seen.seats), hypothesis):
            probability = play.probability * likelihoods.no_move(seen) / priors.ANY_CARD
            yield Explanation(probability, play.steps, "a card was played, and none taken back")
    if state.refused:
        is_known = any(foul.is_known for foul in hypothesis.fouls)
        yield Explanation(priors.TAKES_BACK[is_known], (Hypothesis.take_back,), move=move)
    elif before := hypothesis.before_play:
        was_judged = before.pile[0] and before.in_force.suit and state.pile[0]
        probability = priors.TAKES_BACK_UNASKED if was_judged else priors.TAKES_BACK_UNJUDGED
        words = "a good card was taken back" if was_judged else ""
        yield Explanation(probability, (Hypothesis.take_back,), words, move)


def _as_a_play(history: SensorHistory, seen: Landed, hypothesis: Hypothesis) -> list[Explanation]:
    return [way for way in landed(history, seen, hypothesis) if way.move]


def rearranged(
    history: SensorHistory, seen: Rearranged, hypothesis: Hypothesis
) -> Iterator[Explanation]:
    state, at = hypothesis.state, seen.at
    showing = state.refused.printed if state.refused else state.face_up
    if seen.top and showing and seen.top != showing and not hypothesis.is_won:
        yield Explanation(priors.LOST_AFTER_A_SURPRISE**2, (), "I misread a card")
        yield lost(priors.LOST_AFTER_A_SURPRISE**2)
        return
    if any(one.at > state.moved_at for one in history.between(Cleared, 0, at)):
        yield Explanation(1, (events.Reshuffle(at),), move=(seen, events.Reshuffle(at)))
    elif seen.top and seen.no_move < 1 and not state.refused:
        as_a_play = Landed(at, ({seen.top: 1.0},), no_move=seen.no_move)
        yield AS_SEEN
        for play in _as_a_play(history, as_a_play, hypothesis):
            probability = play.probability / likelihoods.no_move(seen)
            yield Explanation(probability, play.steps, "the top card's twin was played")
    else:
        yield AS_SEEN


def cleared(history: SensorHistory, seen: Cleared, hypothesis: Hypothesis) -> Iterator[Explanation]:
    yield Explanation(1 if hypothesis.is_won else priors.CLEARS_THE_PILE)

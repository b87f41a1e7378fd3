"""What may have happened before a move, without the senses reporting it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from referee.domain import events
from referee.domain.events import NOBODY
from referee.domain.observations import Heard, Landed, Sighting
from referee.domain.words import contains
from referee.engine.state import ForcedDraw, State
from referee.engine.turns import goes_on_without
from referee.interpreter import likelihoods, movers, priors
from referee.interpreter.hypothesis import AS_SEEN, DREW_UNSEEN, Explanation, Hypothesis
from referee.interpreter.sensor_history import SensorHistory
from referee.interpreter.track_record import Skill
from referee.rules.situation import SUIT_NAMES

MISHEARD_CALL = "I misheard what was said with the last card"


def lost(probability: float, keeps_debts: bool = False) -> Explanation:
    step = partial(Hypothesis.lose_track, keeps_debts=keeps_debts)
    return Explanation(probability, (step,), "I have lost track of the game")


def wins(history: SensorHistory, seen: Sighting, hypothesis: Hypothesis) -> Iterator[Explanation]:
    """Where the rest play on, they do not wait for a win to be announced."""
    leaving = [one for one in hypothesis.new_winners if goes_on_without(hypothesis.state, one)]
    if leaving:
        yield Explanation(1, (partial(Hypothesis.accept_the_win, player=leaving[0]),))
    if not (leaving and isinstance(seen, Landed)):  # a reach may be for the winner's penalty
        yield AS_SEEN


def calls(history: SensorHistory, seen: Sighting, hypothesis: Hypothesis) -> Iterator[Explanation]:
    """The suit that was called on the top card, or whether its offer was taken."""
    state, top = hypothesis.state, hypothesis.state.pile[0]
    is_open = top.player and state.plays > hypothesis.calls_weighed
    on_play = state.ruleset.on("play") if is_open else ()
    clauses = [clause for clause in on_play if clause.does.call_suit or clause.does.if_said]
    situation = state.situation(top.player or state.dealer)
    if not (clause := next((clause for clause in clauses if clause.holds(situation)), None)):
        yield AS_SEEN
        return
    # A refused card that is left to stand enters the game later than it landed.
    laid_at = min(state.moved_at, history.pace(before=seen.at)[0])
    since = laid_at + clause.amount(clause.does.window[0], situation, -1000)
    odds: dict[tuple[str | None, int], float]
    if clause.does.call_suit:
        heard = {suit: likelihoods.suit(suit, since, seen.at, history) for suit in SUIT_NAMES}
        if max(heard.values()) <= 1 and any(history.between(Heard, since, seen.at)):
            # A call is seldom forgotten, and one short word is easily lost among others.
            heard = {suit: max(priors.CHOICE_MISHEARD, one) for suit, one in heard.items()}
        odds = {(suit, 0): priors.CALLS_A_SUIT * heard[suit] for suit in SUIT_NAMES}
        uncalled = state.in_force.suit if state.suit_call else top.suit
        odds[uncalled, 0] = odds.get((uncalled, 0), 0) + 1 - priors.CALLS_A_SUIT * len(SUIT_NAMES)
    else:
        cards, suit = int(clause.amount(clause.does.draw, situation)), state.in_force.suit
        forms = clause.forms(clause.does.if_said, situation)
        taken = priors.TAKES_AN_OFFER * likelihoods.phrase_between(forms, since, seen.at, history)
        odds = {(suit, cards): taken, (suit, 0): 1 - priors.TAKES_AN_OFFER}
    for (suit, cards), weight in odds.items():
        step = partial(_decide_call, suit, cards if clause.does.if_said else None)
        words = MISHEARD_CALL if weight < max(odds.values()) else ""
        yield Explanation(weight / sum(odds.values()), (step,), words)


def _decide_call(suit: str | None, forced: int | None, hypothesis: Hypothesis) -> None:
    state, hypothesis.calls_weighed = hypothesis.state, hypothesis.state.plays
    state.in_force = replace(state.in_force, suit=suit)
    if forced is not None:
        state.forced = ForcedDraw(forced) if forced else None


def unfinished(
    history: SensorHistory, seen: Sighting, hypothesis: Hypothesis
) -> Iterator[Explanation]:
    """What became of a pause, or of a refused card, that the table has left behind."""
    state, at = hypothesis.state, seen.at
    if state.time.paused:
        yield AS_SEEN
        resumed = priors.RESUMES * (1 if history.may_have_talked(at) else priors.SOUND_MISSED)
        yield Explanation(resumed, (events.Resume(at),), "the pause had ended")
    elif state.refused:
        is_known = any(foul.is_known for foul in hypothesis.fouls)
        yield Explanation(priors.LETS_IT_STAND[is_known], (events.Stands(at),))
        if state.refused.player != state.turn:
            steps = events.Stands(at), events.SetTurn(at, state.following)
            probability = priors.LETS_IT_STAND[is_known] * priors.GOES_ON_IN_ORDER
            yield Explanation(probability, steps, f"that was {state.turn}")
        words = "a card went back unseen"
        yield Explanation(priors.UNSEEN_TAKE_BACK, (Hypothesis.take_back,), words)
        if not isinstance(seen, Landed):
            yield Explanation(priors.DRAWS_BEFORE_TAKING_BACK)
    else:
        yield AS_SEEN


def debts(history: SensorHistory, seen: Sighting, hypothesis: Hypothesis) -> Iterator[Explanation]:
    """Penalty cards that were taken unseen, or never taken."""
    yield AS_SEEN
    taken = draw_share(history, hypothesis)
    for foul in (foul for foul in hypothesis.fouls if not foul.is_charged):
        if (player := foul.penalty.player) != NOBODY:
            charge = partial(Hypothesis.learn_of, penalty=foul.penalty)
            steps = charge, events.Collect(seen.at, player, foul.penalty.cards)
            probability = taken * priors.TAKES_A_CARD[foul.is_known]
            yield Explanation(probability, steps, f"{player} took a card unseen")
    for player, hand in hypothesis.state.hands.items():
        if hand.owed:
            for probability, count, words in (
                (taken, hand.count, f"{player} took a card unseen"),
                (priors.NEVER_COLLECTS, hand.count - hand.owed, f"{player} never took a card"),
            ):
                yield Explanation(probability, (events.SetCount(seen.at, player, count),), words)


def moves(history: SensorHistory, seen: Sighting, hypothesis: Hypothesis) -> Iterator[Explanation]:
    """A draw or a play that the camera missed."""
    yield AS_SEEN
    state, at = hypothesis.state, seen.at
    if not hypothesis.is_won:
        yield lost(priors.LOST)
    elif isinstance(seen, Landed):
        yield lost(priors.PLAY_GOES_ON)
    covers_unseen = seen.covers_unseen if isinstance(seen, Landed) else 0
    if hypothesis.is_won or state.time.paused or state.refused or not hypothesis.knows_turn:
        yield lost(covers_unseen)
        return
    time_for_it = likelihoods.room_for_a_move(history, at)
    room = min(1, time_for_it * draw_share(history, hypothesis))
    drew = draw(hypothesis, at, room)
    drew = replace(drew, steps=(*drew.steps, Hypothesis.note_a_missed_draw))
    seats = movers.weights(history, seen, hypothesis)
    is_theirs = seats[state.next_to_move] >= priors.PLAINLY_PLACED
    mover = max(seats, key=lambda name: seats[name])
    # Whatever was taken for this player's card, and was not, makes their real turn look a second.
    is_again = bool(state.moves) and (state.moves[0].kind, state.moves[0].player) == ("play", mover)
    if (hypothesis.is_unsettled or is_again) and not is_theirs:
        turn = events.SetTurn(at, mover)
        yield Explanation(priors.TURN_LOST / len(seats), (turn,), "I have lost track of the turn")
    has_passed = not (is_theirs or state.forced)
    if has_passed and state.ruleset.setting("pass_words") and not history.may_have_talked(at):
        drew = replace(drew, probability=drew.probability * priors.PASSES_IN_SILENCE)
    yield drew
    if not history.knows_stock:
        for player in state.seats:
            steps = Hypothesis.doubt_counts, events.SetTurn(at, player)
            yield Explanation(room * priors.DRAWS**2, steps, "several draws went unseen")
    hidden = max(0, seen.hidden - priors.HIDDEN_BY_ANY_PLAY)
    probability = play_share(history, state) * min(priors.LONG_GAP_IN_PLAIN_VIEW, time_for_it)
    probability += priors.UNSEEN_PLAY_A_SECOND * hidden * time_for_it + covers_unseen
    for player in dict.fromkeys([state.turn, state.next_to_move]):
        play = events.Play(at, player, (), unsure=True)
        yield Explanation(min(1, probability), (play, _forgive_findings), f"{player} played unseen")


def draw(hypothesis: Hypothesis, at: float, unseen: float) -> Explanation:
    """Explains that the next player drew. `unseen` is the odds that a draw left no trace."""
    state, forced = hypothesis.state, hypothesis.state.forced
    player = state.next_to_move
    cards = state.hands[player].owed + (forced.cards - forced.paid if forced else 1)
    steps = events.Draw(at, player, cards), _forgive_findings
    return Explanation(unseen * (1 if forced else priors.DRAWS), steps, f"{player} {DREW_UNSEEN}")


def draw_share(history: SensorHistory, hypothesis: Hypothesis) -> float:
    """The share of draws that leave no trace. Whatever hid one is likely to hide another."""
    if not history.knows_stock:
        return priors.UNSEEN_AT_A_GUESSED_STOCK if history.watches_stock else 1.0
    again = priors.UNSEEN_DRAW_AGAIN * hypothesis.misses_draws
    return priors.UNSEEN_DRAW + history.record.errors(Skill.DRAWS) + again


def play_share(history: SensorHistory, state: State) -> float:
    """The share of plays that leave no trace: far more if a card's phrase came with no card."""
    unclaimed = (one.unspent for one in state.heard if one.at > state.moved_at + 1)
    has_phrase = any(contains(words, history.vocabulary.of_cards) for words in unclaimed)
    return priors.UNSEEN_PLAY * (priors.MOST_PHRASE_ODDS if has_phrase else 1)


def _forgive_findings(hypothesis: Hypothesis) -> None:
    """Nobody is blamed for a move that was not seen, nor for what it asked of them."""
    hypothesis.state.ledger.findings.clear()
    for duty in hypothesis.state.open_duties():
        duty.forgiven |= duty.set_at == hypothesis.now

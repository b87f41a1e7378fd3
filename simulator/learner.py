"""Stand-ins for the newcomer in a practice: inferring the rules, knowing them, or neither."""

import random
from collections.abc import Callable, Sequence

from referee.bots.bot import Bot
from referee.bots.ignorance import follows
from referee.domain.events import Draw, Play
from referee.engine.duties import KNOCK, SLAP
from referee.practice.practice_round import Move
from referee.practice.screen import Happening
from referee.practice.tutor import Tutor
from simulator.inferring.player import InferringLearner

NAME = "Pat"
Learner = Callable[[Tutor], Move | None]  # None: to wait
Patience = Callable[[Sequence[Happening]], float]  # seconds of silence, given the round so far


def play_round(tutor: Tutor, learner: Learner, thinks_for: float = 1.5) -> None:
    """The learner looks, takes time to think, and moves if they still want to."""
    practice = tutor.round
    while not practice.is_over:
        before = len(tutor.screen.happenings)
        if not learner(tutor):
            if len(tutor.screen.happenings) == before:
                practice.wait()
            continue
        practice.pass_time(thinks_for)
        if not practice.is_over and (move := learner(tutor)):
            practice.act(move)
    learner(tutor)  # a last look, at how the round ended


def inferring(tutor: Tutor, rng: random.Random) -> Learner:
    """Is given the screen alone."""
    learner = InferringLearner(tutor.sight, rng)
    return lambda tutor: learner.choose(tutor.sight)


def knowing(tutor: Tutor, jumps_in: bool = False) -> Move | None:
    """Asks the engine what is allowed and what is due. Unless it `jumps_in`, it waits its turn."""
    if tutor.round.is_over:
        return None
    table, me = tutor.round.table, tutor.learner
    seat, ahead = table.game.player(me), table.game.fork()
    may_move = jumps_in or table.game.turn == me
    is_free = may_move and not tutor.round.own_duties and not table.game.paused
    card = next(iter(table.legal_cards(me)), None) if is_free else None
    draw = is_free and not card and seat.is_to_move
    if card or draw:
        ahead.apply(Play(ahead.now, me, (card,)) if card else Draw(ahead.now, me))
    duties = Bot(table, me).in_order(ahead.open_duties())
    counts = {
        sound: sum(duty.left for duty in duties if duty.forms[0] == (sound,))
        for sound in (KNOCK, SLAP)
    }
    words = ", ".join(" ".join(duty.forms[0]) for duty in duties if duty.spoken)
    move = Move(card, draw, words, counts[KNOCK], bool(counts[SLAP]))
    return move if move != Move() else None


def fixed(seconds: float) -> Patience:
    return lambda seen: seconds


def erratic(seen: Sequence[Happening]) -> float:
    """From 2 to 7 s, and new for each silence."""
    return random.Random(seen[-1].at).uniform(2, 7)


def adapting(seen: Sequence[Happening]) -> float:
    """It grows with each move of the round that came too soon, and shrinks with every move."""
    own = [one for one in seen if one.player == NAME]
    too_soon = sum(one.kind == "penalty" and "out of turn" in one.text for one in own)
    return max(1, 3.3 + too_soon - 0.15 * sum(one.kind in ("play", "draw") for one in own))


def naive(rng: random.Random, patience: Patience | None = None) -> Learner:
    """Plays any matching card when prompted, or with `patience` after that long a silence.

    Once refused, they try a draw and then any card at all, so that the round goes on.
    """

    def choose(tutor: Tutor) -> Move | None:
        practice, seen = tutor.round, tutor.screen.happenings
        if practice.is_over:
            return None
        if patience and not practice.is_prompted:
            before = len(seen)
            practice.pass_time(max(0, seen[-1].at + patience(seen) - tutor.session.now))
            if len(seen) > before or practice.is_over:
                return None
        elif not practice.is_prompted:
            return None
        kinds = [one.kind for one in seen if one.kind in ("flip", "play", "back", "draw")]
        was_refused = kinds[-1] == "back"
        matching = [card for card in practice.hand if follows(card, practice.table.pile[-1])]
        if matching and not was_refused:
            return Move(rng.choice(matching))
        is_stuck = practice.hand and kinds[-3:] == ["draw"] * 3
        return Move(rng.choice(practice.hand)) if is_stuck else Move(draw=True)

    return choose

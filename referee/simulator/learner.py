"""A stand-in for the newcomer in a practice game."""

import random

from referee.bots.bot import Bot
from referee.domain.events import Draw, Play
from referee.engine.duties import KNOCK, SLAP
from referee.practice.tutor import Move, Tutor


def move_for(tutor: Tutor, rng: random.Random, slips: float = 0.0) -> Move:
    """A legal move with all its duties. With probability `slips`, a random card and no words."""
    table, me = tutor.table, tutor.learner
    if rng.random() < slips and tutor.hand:
        return Move(rng.choice(tutor.hand))
    on_turn = table.game.turn == me and bool(tutor.hand)
    legal = table.legal_cards(me) if on_turn else []
    card = rng.choice(legal) if legal else None
    ahead = table.game.fork()
    if card:
        ahead.apply(Play(ahead.now, me, (card,)))
    draw = on_turn and not card and not table.game.player(me).has_drawn
    if draw:
        ahead.apply(Draw(ahead.now, me))
    duties = Bot(table, me).in_order(ahead.open_duties())
    counts = {
        sound: sum(duty.left for duty in duties if duty.forms[0] == (sound,))
        for sound in (KNOCK, SLAP)
    }
    words = " ".join(" ".join(duty.forms[0]) for duty in duties if duty.spoken)
    return Move(card, draw, words, counts[KNOCK], bool(counts[SLAP]))

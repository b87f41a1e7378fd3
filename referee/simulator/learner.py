"""A stand-in for the newcomer in a practice game."""

import random

from referee.engine.duties import KNOCK, SLAP
from referee.events import Draw, Play
from referee.training.bots import Bot
from referee.training.practice import Move, Practice


def move_for(practice: Practice, chance: random.Random, slips: float = 0.0) -> Move:
    """Any legal card, with all that it asks for. With the chance `slips`, any card in silence."""
    table, me = practice.table, practice.learner
    if chance.random() < slips and practice.hand:
        return Move(chance.choice(practice.hand))
    on_turn = table.state.turn == me and bool(practice.hand)
    legal = table.legal_cards(me) if on_turn else []
    card = chance.choice(legal) if legal else None
    ahead = table.game.fork()
    if card:
        ahead.apply(Play(ahead.state.time.now, me, (card,)))
    draw = on_turn and not card and not table.state.drawer
    if draw:
        ahead.apply(Draw(ahead.state.time.now, me))
    duties = Bot(table, me).in_order(ahead.state.open_duties())
    counts = {
        sound: sum(duty.left for duty in duties if duty.forms[0] == (sound,))
        for sound in (KNOCK, SLAP)
    }
    words = " ".join(" ".join(duty.forms[0]) for duty in duties if duty.spoken)
    return Move(card, draw, words, counts[KNOCK], bool(counts[SLAP]))

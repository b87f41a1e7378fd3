"""Tells when a phrase, knock or slap is meant for the move that the learner has yet to make."""

from referee.domain import events
from referee.domain.words import nearly_holds, to_words
from referee.engine.round import Round
from referee.rules.vocabulary import phrases_by_clause

Sound = events.Say | events.Knock | events.Slap
_OF_A_MOVE = ("play", "play-done", "move", "draw", "count")  # triggers


def is_early(sound: Sound, game: Round) -> bool:
    """It is made on their turn, some move could call for it, and no open duty may be its aim."""
    open_to_them = (
        duty
        for duty in game.open_duties()
        if duty.player == sound.player or duty.catch or duty.clause.does.race
    )
    may_be_due = any(duty.spoken == isinstance(sound, events.Say) for duty in open_to_them)
    if may_be_due or game.paused or game.turn != sound.player:
        return False
    of_moves = [clause for clause in game.ruleset.clauses if clause.does.on in _OF_A_MOVE]
    if isinstance(sound, events.Knock):
        return any(clause.does.knock for clause in of_moves)
    if isinstance(sound, events.Slap):
        return any(clause.does.slap for clause in of_moves)
    words, phrases = to_words(sound.text), phrases_by_clause(game.ruleset, game.setup.players)
    return any(nearly_holds(words, one) for by, forms in phrases if by in of_moves for one in forms)

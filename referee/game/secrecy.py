"""What may be told of a round, short of a penalty, without giving one of its secret rules away."""

from itertools import takewhile

from referee.domain import events
from referee.domain.cards import Card
from referee.domain.rulings import Penalty, Refused
from referee.domain.words import Words, contains, to_words
from referee.engine.accusation import Accusation
from referee.game.round_log import RoundLog
from referee.rules.spoken_calls import call_finder
from referee.rules.vocabulary import vocabulary_of

# Whose turn it is stays secret, and so does who was wrong about it.
_OF_THE_TURN = ("out-of-turn", "too-slow")


def may_be_told(foul: Penalty, log: RoundLog) -> bool:
    """Of a foul that was only suspected, or that nobody called. Even its timing tells of a rule."""
    if not log.secret_rules or foul.id in log.game.charged:
        return True
    return foul.offence not in _OF_THE_TURN and log.without_secrets.finds(foul)


def top_card(log: RoundLog) -> Card | None:
    """To leave out a card that nobody has been told to take back would be to call it."""
    play = _unchallenged_play(log)
    return play.cards[-1] if play and play.cards else log.game.showing


def cards_held(player: str, log: RoundLog) -> int:
    """Likewise, such a card has left their hand. Those that they owe are not yet in it."""
    seat, refused = log.game.player(player), log.game.refused
    if refused and refused.player == player and _unchallenged_play(log):
        return seat.hand.count - seat.hand.owed - len(refused.cards)
    return seat.hand_as_seen.count - seat.hand.owed


def _unchallenged_play(log: RoundLog) -> events.Play | None:
    """The latest, if a rule is secret and the table has seen nothing happen to its card."""
    plays = ((seq, move) for seq, move in log.moves() if isinstance(move, events.Play))
    if not (log.secret_rules and (latest := next(plays, None))):
        return None
    for record in takewhile(lambda one: one.seq > latest[0], reversed(log.records)):
        entry = record.entry
        is_refused = isinstance(entry, Refused) or (isinstance(entry, Penalty) and entry.refused)
        is_corrected = isinstance(entry, events.SetTop) and record.decision
        if is_refused or is_corrected or isinstance(entry, events.TakeBack):
            return None
    return latest[1]


def open_calls(log: RoundLog) -> list[Accusation]:
    """Words such as "no purple elephant" are a call only to one who knows that phrase."""
    calls = list(log.game.accusations)
    if not (calls and log.secret_rules):
        return calls
    finder = call_finder(log.without_secrets.ruleset, log.game.setup.players)
    return [one for one in calls if one.rulings or finder.find(to_words(one.text))]


def is_prompted(said: events.Say, sounded_like: str, log: RoundLog) -> bool:
    """Whether it has a secret rule's words only because the recogniser was listening for them."""
    if not log.secret_rules or sounded_like == said.text:
        return False
    words, free = to_words(said.text), to_words(sounded_like)
    return any(contains(words, [one]) and not contains(free, [one]) for one in _secret_words(log))


def _secret_words(log: RoundLog) -> set[Words]:
    rulesets = log.game.ruleset, log.game.rules_in_force, log.without_secrets.ruleset
    *whole, known = (vocabulary_of(one, log.game.setup.players) for one in rulesets)
    listened_for = {words for one in whole for words in (*one.phrases, *one.forbidden)}
    return listened_for - {*known.phrases, *known.forbidden}

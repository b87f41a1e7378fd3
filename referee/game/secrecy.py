"""Which of the players' words may be shown, since the referee listens for secret phrases too."""

from referee.domain import events
from referee.domain.words import Words, contains, to_words
from referee.engine.accusation import Accusation
from referee.game.round_log import RoundLog
from referee.rules.spoken_calls import call_finder
from referee.rules.vocabulary import vocabulary_of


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

"""Turns a parsed rule back into English, so that its writer can see how it was understood."""

import re

from referee.domain.words import plural
from referee.rules.schema import Rule

_MOMENTS = {
    "play": "a card is played",
    "play-done": "a play is finished",
    "draw": "a player draws",
    "penalty": "a player is penalised",
}
_WHO = {
    "player": "the player",
    "next": "the next player",
    "others": "everyone else",
    "dealer": "the dealer",
}
# Enough for the conditions that sentences make, applied in this order.
_READINGS = [
    (
        r"streak\(card\.(\w+) == beneath\.\w+\) >= (\d+)",
        r"the \1 has stayed the same \2 times running",
    ),
    (r"streak\((.+)\) >= (\d+)", r"for \2 cards running, \1"),
    (r"prime\(card.value \+ beneath.value\)", "it and the one beneath add up to a prime"),
    (r"card.value \+ beneath.value ==", "it and the one beneath add up to"),
    (r"card\.(\w+) == beneath\.\1(?! [+-])", r"it has the \1 of the one beneath"),
    (r"card\.(\w+) != beneath\.\1", r"the \1 changes"),
    (r"card.value == beneath.value \+ (\d+)", r"it is \1 higher than the one beneath"),
    (r"card.value == beneath.value - (\d+)", r"it is \1 lower than the one beneath"),
    (r"card.value > beneath.value", "it is higher than the one beneath"),
    (r"card.value < beneath.value", "it is lower than the one beneath"),
    (r"(even|odd|prime)\((\w+)\.value\)", r"\2. is \1"),
    (r"\.rank == '(ace|eight)'", r". is an \1"),
    (r"\.rank == '(\w+)'|\.(joker)", r". is a \1\2"),
    (r"\.suit == '(\w+)s'", r". is a \1"),
    (r"\.colour == '(\w+)'", r". is \1"),
    (r"\.court", ". is a court card"),
    (r"card\.", "it"),
    (r"beneath\.", "the one beneath"),
    (r"hand == (\d+)", r"the player has \1 left"),
]


def explain(rule: Rule) -> str:
    who, condition = _WHO.get(rule.who, rule.who), rule.when
    for pattern, words in _READINGS:
        condition = re.sub(pattern, words, condition)
    effects = [
        rule.say and f'{who} must say "{rule.say}"',
        rule.knock and f"{who} must give {plural(int(rule.knock), 'knock')}",
        rule.slap and f"{who} must slap the pile",
        rule.skip and f"{plural(int(rule.skip), 'player')} will be skipped",
        rule.reverse and "play reverses",
        rule.again and "the player goes again",
        rule.draw and f"the next player draws {plural(int(rule.draw), 'card')} and loses the turn",
        rule.gift and f"{who} takes {plural(int(rule.gift), 'card')}",
        rule.wild and "it is wild",
        rule.call_suit and "its player may call a suit",
        rule.pass_hands and f"every hand moves one seat {rule.pass_hands}",
        rule.refuse and "it is refused",
    ]
    moment = " and ".join(filter(None, [_MOMENTS[rule.on], condition]))
    return f"When {moment}: {'; '.join(effect for effect in effects if effect)}."

"""Turns a rule back into English, so that its writer can see how it was understood."""

from collections.abc import Iterator

from referee.domain.words import plural
from referee.rules.describing import describe_condition, describe_memory, describe_value
from referee.rules.expression import PLACEHOLDER
from referee.rules.schema import Clause, Rule

_MOMENTS = {
    "play": "When a card is played",
    "play-done": "When a play is finished",
    "draw": "When a player draws",
    "move": "When a player plays or draws",
    "penalty": "When a player is penalised",
    "count": "When a hand changes",
    "turn": "On every turn",
    "speech": "When anybody speaks",
    "table": "At all times",
}
_WHO = {
    "player": "the player",
    "self": "the player",
    "next": "the next player",
    "previous": "the previous player",
    "left": "the player on the left",
    "right": "the player on the right",
    "dealer": "the dealer",
    "others": "everyone else",
    "skipped": "whoever is skipped",
    "most-cards": "the player with the most cards",
    "fewest-cards": "the player with the fewest cards",
    "chosen": "the chosen player",
}
_SWITCHES = {
    "reverse": "play reverses",
    "again": "the player goes again",
    "wild": "it may be played without matching",
    "jump_in": "it may be played out of turn",
    "together": "the two may be laid together",
    "answers": "it cancels a stacked draw",
    "refuse": "it is refused",
    "no_win": "the player does not win, and must draw",
    "forbid_all_but": "it is a penalty for talking",
}
_TURN_DRAWS = {
    "ends-turn": "a draw ends the turn",
    "until-play": "a player draws until they can play",
}


def explain(rule: Rule) -> str:
    """It covers what a sentence can ask for, and no more."""
    return " ".join(map(_explain_clause, (rule, *rule.also)))


def _explain_clause(does: Clause) -> str:
    if does.on == "called":
        return f'The players call "{does.reason}" themselves, as I cannot judge it.'
    moment = _MOMENTS[does.on] + (f" and {describe_condition(does.when)}" if does.when else "")
    effects = [*_memories(does), *_duties(does), *_on_the_game(does), *_on_players(does)]
    return f"{moment}: {'; '.join(effects)}."


def _memories(does: Clause) -> Iterator[str]:
    for name, value in does.remember.items():
        if name.startswith("mode"):
            way = "on or off" if isinstance(value, str) else "on" if value else "off"
            yield f"the rule is switched {way}"
        else:
            yield f"{describe_memory(name)} is {'remembered' if value == 'card' else 'raised'}"
    if does.choose:
        yield f"{'the player' if does.who == 'chosen' else _who(does)} must name a {does.choose}"


def _duties(does: Clause) -> Iterator[str]:
    deeds = [
        does.say and f"say {' or '.join(map(_words, does.say.split(' | ')))}",
        does.say_anything and "say something",
        does.knock and f"give {_counted(does.knock, 'knock')}",
        does.slap and f"give the pile {_counted(does.slap, 'slap')}",
    ]
    if not any(deeds):
        return
    seconds, is_usual = does.window[1], "window" not in does.model_fields_set
    time = "" if is_usual else f" within {seconds} s" if seconds else " before the card lands"
    cost = "" if does.cards == 1 else f", or take {_counted(does.cards, 'card')}"
    cost = ", or take the pile" if does.takes_pile else cost
    yield f"{_who(does)} must {' and '.join(deed for deed in deeds if deed)}{time}{cost}"


def _on_the_game(does: Clause) -> Iterator[str]:
    yield from (words for setting, words in _SWITCHES.items() if getattr(does, setting))
    if does.skip:
        yield f"{_counted(does.skip, 'player')} will be skipped"
    if does.draw:
        cards = _counted(str(does.draw).removesuffix(" * stack"), "card")
        passing = ", unless they add to it with another" * does.stack
        yield f"the next player draws {cards} and loses the turn{passing}"
    if does.call_suit:
        caller = "anyone" if does.call_suit == "anyone" else "its player"
        yield f"{caller} {'must' if does.must_call else 'may'} call a suit"
    if does.counts_as or does.counts_as_suit:
        yield f"it counts as {describe_value(repr(does.counts_as or does.counts_as_suit))}"
    if does.clock:
        yield f"the {'next ' * (does.on == 'play')}player has {does.clock} s to move"
    if does.forbid:
        yield f"{' or '.join(map(_words, does.forbid.split(' | ')))} is a penalty"
    if does.turn_draw:
        yield _TURN_DRAWS[does.turn_draw]


def _on_players(does: Clause) -> Iterator[str]:
    who = _who(does)
    other = "the next player" if does.who == "player" else who
    on_a_play = other if does.on == "play" else who
    effects = [
        does.gift and f"{on_a_play} takes {_counted(does.gift, 'card')}, and keeps the turn",
        does.miss_turn and f"{on_a_play} misses their next turn",
        does.penalise and f"{who} is penalised {_counted(does.cards, 'card')}",
        does.eliminate and f"{who} is out of the round",
        does.give_card and f"the player gives one of their cards to {other}",
        does.swap_card and f"the player swaps a card with {other}",
        does.pass_card and f"everyone passes a card to the {does.pass_card}",
        does.pass_hands and f"every hand moves one seat {does.pass_hands}",
    ]
    yield from (effect for effect in effects if effect)


def _who(does: Clause) -> str:
    return _WHO.get(does.who, does.who)


def _counted(amount: str | float, noun: str) -> str:
    if str(amount).isdigit():
        return plural(int(amount), noun)
    return f"as many {noun}s as {describe_value(amount)}"


def _words(wording: str) -> str:
    filled = PLACEHOLDER.sub(lambda place: f"<{describe_value(place[1])}>", wording)
    return f'"{filled}"'

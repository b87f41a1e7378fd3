"""The meanings of the rules in duties.grammar about things to say and do, and their costs."""

import re
from collections.abc import Sequence
from dataclasses import replace

from referee.rules.sentences import UNNAMED_FAULT, descriptions, phrases
from referee.rules.sentences.cards import Kind
from referee.rules.sentences.effects import DUTIES, LENGTH_OF_THE_RUN, Amount, Effect, Effects, does
from referee.rules.sentences.readings import Reading
from referee.rules.sentences.words import Token, Word, plain_words
from referee.rules.situation import RANK_NAMES

MOST_REPEATS = 5
EARLIEST = -2  # seconds before its card from which a duty may be met
THE_PILE = "the pile"  # as a price
_OF_THE_GAME = re.compile(
    r"\b(cards?|turns?|direction|play|order|suit|pile|round|deck|skip|knock)\b"
    r"|\b(rank|draws?|must|saying|while|talking)\b"
    r"|\b(touch|point|cross|show|reveal) (an? |the |any )?"
    r"(ace|jack|queen|king|joker|spade|heart|club|diamond)"
    rf"|\b({'|'.join(RANK_NAMES)}|spade|heart|diamond|club)e?s( are| is|$)\b"
)
_NAMES_A_TRIGGER = re.compile(
    rf"\b(on|for|after) (an? |any |every )?({'|'.join(RANK_NAMES)}|spade|heart|diamond|club"
    r"|red|black|face)"
)
_BEGINS_ANOTHER_PART = {"and", "n", "then", "if", "when", "whenever", "say", "says", "unless"}
_OPENS_A_TOPIC = {"a", "an", "any", "some", "something", "your", "ur", "their", "the", "one"}

NAME_THE_CARD = does(say=phrases.CONSTANTS["the_whole_card"])
COUNT_ALOUD = does(say=phrases.CONSTANTS["running_count"])
CONSTANTS = {
    "length_of_the_run": LENGTH_OF_THE_RUN,
    "the_pile": THE_PILE,
    "say_anything": does(say_anything=True),
    "knock_twice": does(knock=2),
    "name_the_card": NAME_THE_CARD,
    "last_card_call": does(say="last card"),
    "count_aloud": COUNT_ALOUD,
}


def say(wording: str) -> Effect:
    if wording == "{hand}":  # a player may leave out the cards that they have yet to take
        wording += " | {hand - owed}"
    return does(say=wording)


def say_the_hand() -> Effect:
    return say("{hand}")


def say_a_name(who: str) -> Effect | None:
    wording = phrases.name_of(who) if who != "player" else None
    return say(wording) if wording else None


def make_a_sound(sound: Word) -> Effect:
    return say(sound.text)


def say_the_words(word: Word) -> Effect | None:
    """After "the word", one word is meant as it stands. "The word for it" is a description."""
    words = plain_words(word.tokens)
    text = " ".join(words)
    is_odd = descriptions.holds_part_of_a_rule(text) or descriptions.may_run_on(text)
    describes = descriptions.may_describe(text) or re.match("(for|that|which|on|of|you|u) ", text)
    return say(text) if len(words) == 1 or (words and not (is_odd or describes)) else None


def say_repeatedly(wording: str, times: Amount) -> Effect | None:
    if isinstance(times, str):
        return say(_repeated(wording, times)) if _is_plain(wording) else None
    fits = 1 <= times <= MOST_REPEATS and "|" not in wording
    return say(" ".join([wording] * times)) if fits else None


def say_with_more(wording: str, more: str, *ranks: Kind) -> Reading | None:
    """As in "have a nice day, with one more very for each seven"."""
    if not (_is_plain(wording) and _is_plain(more)):
        return None
    extra = _repeated(more, f"{LENGTH_OF_THE_RUN} - 1")
    place = re.search(rf"\b{more}\b", wording) or (
        more == "very" and re.search(r"\ban?\b", wording)
    )
    at = place.end() if place else len(wording)
    effect = replace(say(f"{wording[:at]} {extra}{wording[at:]}"), takes_for_granted=ranks)
    return Reading(effect, doubt="" if place else f"I cannot tell where each '{more}' goes.")


def _is_plain(wording: str) -> bool:
    return bool(re.fullmatch(r"[\w ]+", wording))


def _repeated(wording: str, times: str) -> str:
    return f"{{repeat('{wording}', {times})}}"


def knock(times: Amount | None) -> Effect:
    return does(knock=times or 1)


def once_more_each_time(duty: Effect) -> Effect | None:
    return knock(LENGTH_OF_THE_RUN) if duty == knock(1) else None


def slap(times: Amount | None) -> Effect:
    return does(slap=times or 1)


def with_a_sample(duty: Effect, _sample: Word) -> Effect | None:
    """As in: say its name, such as "four of spades"."""
    return duty if "{" in duty.settings.get("say", "") else None


def addressed(duty: Effect, who: str) -> Effect | None:
    """No microphone can tell to whom words are said."""
    return duty if "say" in duty.settings and who != "player" else None


def addressed_by_name(duty: Effect, who: str) -> Effect | None:
    wording, name = duty.settings.get("say", ""), phrases.name_of(who)
    return duty.having(say=f"{wording} {name}") if name and _is_plain(wording) else None


def within(duty: Effect, seconds: int) -> Effect:
    return duty.having(window=[EARLIEST, seconds])


def beforehand(duty: Effect) -> Effect:
    return within(duty, 0)


def penalty_size(cards: Amount | None) -> Amount:
    return cards or 1


def a_card_drawn(*, tokens: Sequence[Token]) -> int | None:
    """In "no saying draw or drawing", the last word is no price."""
    return None if plain_words(tokens)[0].endswith("ing") else 1


def costing(effects: Effects, price: Amount) -> Effects | None:
    """The price is for each thing that a player can fail to do, or do wrongly."""

    def priced(effect: Effect) -> Effect:
        if effect.settings.keys() & {"cards", "takes-pile"}:
            return effect
        if price == THE_PILE:
            return effect.having(takes_pile=True) if effect.settings.keys() & DUTIES else effect
        if effect.settings.keys() & {"no-win", "does-not-win"}:
            return effect.having(penalise=True, cards=price)
        can_fail = {*DUTIES, "forbid", "forbid-all-but", "refuse", "clock", "must-call", "called"}
        return effect.having(cards=price) if effect.settings.keys() & can_fail else effect

    changed = tuple(map(priced, effects))
    return changed if changed != effects else None


def gesture(verb: Word, *rest: Word | None) -> Effect | Reading | None:
    """Its reason is announced, so it has the deed and not the trigger."""
    after: Sequence[str] = plain_words(token for word in rest if word for token in word.tokens)
    if _BEGINS_ANOTHER_PART & set(after):
        return None
    deed = " ".join([verb.text, *after])
    if verb.text in ("say", "shout") and after[0] not in _OPENS_A_TOPIC:
        return None  # "say a bird" asks for any, but "say early bird" is a phrase
    if _NAMES_A_TRIGGER.search(deed):
        return None
    effect = does(called=f"failure to {deed}")
    is_a_guess = any(
        one.is_mended for word in (verb, *rest) if word and word.text for one in word.tokens
    )
    if is_a_guess or _OF_THE_GAME.search(deed):
        return Reading(
            effect, phrases.DOUBTFUL, f"I cannot judge '{deed}', so the players would have to."
        )
    return effect


def or_a_forfeit(earlier: Effects, forfeit: Effect) -> Reading | None:
    """As in "say cheers or drink"."""
    doubt = phrases.may_be_a_forfeit(forfeit.settings["called"].removeprefix("failure to "))
    is_a_duty = earlier[-1].settings.keys() & DUTIES
    return Reading((*earlier, forfeit), doubt=doubt) if is_a_duty else None


def naming(_name: Word, what: Word) -> Effect | Reading | None:
    """As in "name a Beatle"."""
    return gesture(Word("name a"), what)


def manner(*_parts: object) -> Effect:
    return does(called=UNNAMED_FAULT)

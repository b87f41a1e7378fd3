"""The meanings of the rules in tallies.grammar that count a hand, draws, penalties or seconds."""

from referee.rules.sentences.cards import Kind
from referee.rules.sentences.conditions import about
from referee.rules.sentences.readings import Reading
from referee.rules.sentences.triggers import Trigger, both, when
from referee.rules.sentences.words import NUMBERS, Word

SMALL_HAND = 4  # cards
_OFFENCES = {
    "turn": "out-of-turn", "wrong": "wrong-card", "talk": "talking", "swear": "swearing",
    "slow": "too-slow",
}  # fmt: skip


def count(word: Word) -> int | None:
    """In "if you have a seven in your hand", the seven is a card."""
    return None if any(one.plain in ("a", "an") for one in word.tokens) else NUMBERS[word.text]


def holding(cards: int | Kind) -> Trigger:
    return when(f"hand == {cards}" if isinstance(cards, int) else about("hand", cards.test))


def reaching(cards: int) -> Trigger:
    """A small hand is reached by playing, but a large one by taking cards."""
    if cards <= SMALL_HAND:
        return holding(cards)
    return when(f"hand >= {cards}", f"hand_before < {cards}", on="count")


def drawing_with(cards: int | Kind) -> Trigger | None:
    return both(holding(cards), when(on="draw"))


def drawing_up_to(cards: int) -> Trigger:
    return when(f"hand == {cards}", on="draw")


def drawing_and_holding(cards: int) -> Reading:
    """It ties with the reading in which that is the hand before the draw."""
    return Reading(drawing_up_to(cards), 1)


def growing_to(cards: int, before: int | None = None) -> Trigger | None:
    earlier = f"hand_before == {before}" if before is not None else f"hand_before < {cards}"
    return when(f"hand == {cards}", earlier, on="count") if cards > (before or 0) else None


def growing_past(cards: int) -> Trigger:
    return when(f"hand > {cards}", f"hand_before <= {cards}", on="count")


def growing_from(before: int) -> Trigger:
    return when(f"hand > {before}", f"hand_before == {before}", on="count")


def going_between(before: int, cards: int) -> Trigger | None:
    return holding(cards) if cards == before - 1 else growing_to(cards, before)


def shrinking_to(cards: int, before: int) -> Trigger | None:
    return going_between(before, cards) if cards < before else None


def draws_in_a_row(count: int) -> Trigger | None:
    test = f"move_streak(move.kind == 'draw') >= {count - 1}"
    return when(test, on="draw") if count > 1 else None


def penalised_for(fault: Word) -> Trigger:
    offence = next(name for word, name in _OFFENCES.items() if word in fault.text.split())
    return when(f"offence == '{offence}'", on="penalty")


def penalised_so_often(times: int) -> Trigger:
    return when(f"penalties == {times}", on="penalty")


def every_nth_penalty(nth: int) -> Trigger:
    return when(f"penalties % {nth} == 0", on="penalty")


def soon_after(seconds: int) -> Trigger:
    return when(f"seconds < {seconds}")


def penalised_again(times: int) -> Trigger:
    return when(f"penalties_this_turn == {times}", on="penalty")

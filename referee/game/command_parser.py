"""Spoken commands: the word "referee", and then nothing but one of these wordings."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import Any

from referee.domain.cards import DECK, JOKER, Card, parse_card
from referee.domain.observations import Heard, likeliest
from referee.domain.words import Words, fold, forms_of, spell, to_words
from referee.errors import RefereeError
from referee.game.commands import Command
from referee.rules.ruleset import Ruleset
from referee.speech import phonetics
from referee.speech.phrase_check import is_clear, phrase_odds

WAKE_WORD = "referee"
PAUSE_AFTER_WAKING = 3.0  # seconds for which a command may follow the wake word alone
MOST_BEHIND = 4.0  # how far a reading's log likelihood may be below the best one's
_POLITE = frozenset("hey okay ok um uh oh please".split())

# Each wording may name a PLAYER, a CARD, a NUMBER or the REASON of a called rule.
WORDINGS = {
    "overrule": "overrule | over rule",
    "challenge": "bad call",
    "penalty": "penalty [on] PLAYER | penalty [on] PLAYER for REASON",
    "that-was": "that was PLAYER",
    "played-it": "PLAYER played it/that",
    "same-seats": "same seats",
    "confirm": "good call | confirm",
    "whose-turn": "whose turn [is it]",
    "turn": "it is PLAYER to play",
    "top-card": "[the] top card is [the] CARD",
    "count": "PLAYER has NUMBER cards/card",
    "stop-calling": "stop calling that",
    "warm-up": "warm up",
    "players-call": "[the] players call",
    "referee-calls": "you call",
    "say-again": "say again | say that again",
    "settle": "was that a foul",
    "pause": "pause",
    "resume": "resume",
    "new-round": "new round",
    "undo": "undo [that]",
}
MOST_CARDS = 20
MOST_TYPED_WORDS = 12
_SLOTS = {"PLAYER": "xplayer", "CARD": "xcard", "NUMBER": "xnumber", "REASON": "xrule"}
# Only these are obeyed when they are said over the referee's own voice.
_ACCUSE_NOBODY = (
    "overrule",
    "challenge",
    "stop-calling",
    "say-again",
    "whose-turn",
    "settle",
    "warm-up",
)
_OBJECTIONS = ("overrule", "challenge")  # these are made out even under the referee's voice


class CommandParser:
    def __init__(self, ruleset: Ruleset, players: tuple[str, ...]) -> None:
        self._commands = _commands_by_wording(ruleset, players)
        self._seats = {fold(name): seat for seat, name in enumerate(players, 1)}
        self._woken_at = -1000.0

    @property
    def grammar(self) -> list[Words]:
        """Just enough commands to cover every word pair. All would crowd out the game's phrases."""
        seen: set[Words] = set()
        kept = []
        for words in self._commands:
            phrase = (WAKE_WORD, *words)
            pairs = {phrase[n : n + 2] for n in range(len(phrase) - 1)}
            if not pairs <= seen:
                seen |= pairs
                kept.append(phrase)
        return kept

    def is_addressed(self, heard: Heard) -> bool:
        woken = heard.at - self._woken_at < PAUSE_AFTER_WAKING
        return woken or any(WAKE_WORD in likeliest(way) for way in (heard.decoyed, heard.open))

    def command_in(self, heard: Heard) -> Command | None:
        command = self._plain_command(heard)
        if not heard.interrupts:
            return command
        if WAKE_WORD in likeliest(heard.decoyed):
            self._woken_at = heard.until  # the referee stops speaking, and the command may follow
            odds = {name: phrase_odds(_addressed(name), [heard]) for name in _OBJECTIONS}
            if not command and max(odds.values()) > 1:
                return Command(max(odds, key=lambda name: odds[name]))
        return command if command and command.name in _ACCUSE_NOBODY else None

    def command_typed(self, line: str) -> Command | None:
        """The wake word may be left out, and names and cards may be written as in a script."""
        penalty, *reason = re.split(r"(?i),? for ", line, maxsplit=1)
        if reason and (command := self.command_typed(penalty)) and command.name == "penalty":
            return self._as_listed(line) or replace(command, text=reason[0].rstrip(".!"))
        return self._as_listed(line)

    def _as_listed(self, line: str) -> Command | None:
        typed = line.split()
        if len(typed) > MOST_TYPED_WORDS:
            return None
        for reading in product(*map(self._readings_of, typed)):
            words = _without_politeness(to_words(" ".join(reading)))
            words = words[1:] if words[:1] == (WAKE_WORD,) else words
            if words in self._commands:
                return self._commands[words]
        return None

    def _readings_of(self, word: str) -> list[str]:
        """How it might be spoken. A player may be called Top or 2, so the word itself is one."""
        bare = word.rstrip(".,!?")
        if seat := self._seats.get(fold(word)) or self._seats.get(fold(bare)):
            return [f"seat {seat}", word]
        with suppress(RefereeError):
            return [parse_card(bare).spoken]
        return ["it is" if to_words(word) == ("its",) else word]

    def _plain_command(self, heard: Heard) -> Command | None:
        """The command among the best readings, unless ordinary words fit the sound much better."""
        woken, self._woken_at = heard.at - self._woken_at < PAUSE_AFTER_WAKING, -1000.0
        free = _without_politeness(likeliest(heard.open))
        # In noise the grammar may find what nobody said, so the open decoding must help.
        if not (is_clear(heard) or woken or WAKE_WORD in free):
            return None
        near = (one for one in (*heard.decoyed[:3], *heard.open[:1]) if one.behind <= MOST_BEHIND)
        for reading in sorted(near, key=lambda one: one.behind):
            words = _without_politeness(reading.words)
            if words == (WAKE_WORD,):
                self._woken_at = heard.until
                return None
            if words[:1] == (WAKE_WORD,):
                words = words[1:]
            elif not woken:
                words = ()
            if words in self._commands:
                return self._commands[words]
        return self._penalty_for_anything(heard, woken)

    def _penalty_for_anything(self, heard: Heard, woken: bool) -> Command | None:
        """The grammar knows the names better, and only the open decoding knows the reason."""
        free = _without_politeness(likeliest(heard.open))
        near = (one for one in heard.decoyed[:1] if phonetics.is_alike(one.words[:3], free[:3]))
        for words in (free, *(_without_politeness(one.words) for one in near)):
            if "for" in words and (woken or words[0] == WAKE_WORD):
                head = words[words[0] == WAKE_WORD : words.index("for")]
                command = self._commands.get(head)
                if command and command.name == "penalty":
                    reason = free[free.index("for") + 1 :] if "for" in free else ()
                    return replace(command, text=" ".join(reason))
        return None


def _addressed(name: str) -> list[Words]:
    return [(WAKE_WORD, *form) for form in forms_of(WORDINGS[name])]


def _without_politeness(words: Words) -> Words:
    return tuple(word for word in words if word not in _POLITE)


@lru_cache(maxsize=4)  # the keyboard asks at every line
def _commands_by_wording(ruleset: Ruleset, players: tuple[str, ...]) -> dict[Words, Command]:
    return dict(_every_command(ruleset, players))


def _every_command(ruleset: Ruleset, players: tuple[str, ...]) -> Iterator[tuple[Words, Command]]:
    names = [(to_words(name), name) for name in players if to_words(name)]
    names += [
        ((word, spell(seat)), name)
        for seat, name in enumerate(players, 1)
        for word in ("seat", "player")
    ]
    fillings: dict[str, list[tuple[Words, Any]]] = {
        "xplayer": list(names),
        "xcard": [(to_words(card.spoken), card) for card in (*DECK, Card(JOKER))],
        "xnumber": [(("no",), 0), *((to_words(spell(n)), n) for n in range(MOST_CARDS + 1))],
        "xrule": [(to_words(c.does.reason or c.rule), c.rule) for c in ruleset.on("called")],
    }
    for name, wording in WORDINGS.items():
        # forms_of() lowers the case, so each slot first becomes "x" and its field of Command.
        for slot, token in _SLOTS.items():
            wording = wording.replace(slot, token)
        for form in forms_of(wording):
            options = [fillings.get(token, [((token,), None)]) for token in form]
            for choice in product(*options):
                words: Words = ()
                fields = {}
                for token, (spoken, value) in zip(form, choice, strict=True):
                    words += spoken
                    if token in fillings:
                        fields[token.removeprefix("x")] = value
                yield words, Command(name, **fields)

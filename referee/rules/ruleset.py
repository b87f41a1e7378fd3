"""A table's active rules, and the ways to change them."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from pydantic import ValidationError

from referee.domain.words import Words, forms_of
from referee.errors import RefereeError, did_you_mean
from referee.rules.expression import (
    PLACEHOLDER,
    amount,
    compile_expression,
    fill,
    memories_in,
    names_in,
)
from referee.rules.pauses import PauseWords, usual_ways
from referee.rules.schema import AMOUNT_EFFECTS, MOST_RULES, Clause, Customs, Rule
from referee.rules.situation import RANK_NAMES, CardView, Memory, Situation
from referee.storage.toml_files import LENIENT

_SPOKEN_SETTINGS = (
    "say",
    "say_anything",
    "choose",
    "if_said",
    "call_suit",
    "pause",
    "resume",
    "pass_words",
    "forbid",
    "forbid_all_but",
    "forbid_undue",
)
_PHRASE_SETTINGS = ("say", "if-said", "forbid", "pause")
_COUNT_FACTS = {"hand", "hand_before", "hand_of", "fewest_cards", "most_cards"}
_CARD_FACTS = {"card", "pile", "run", "twins", "matches", "streak", "count"}
_HISTORY_FACTS = {
    "beneath", "pile", "run", "twins", "stack", "in_force", "flip", "plays", "direction", "moves",
    "last_move", "streak", "count", "move_streak", "move_count", "jumped", "place",
}  # fmt: skip


@dataclass(frozen=True)
class ActiveClause:
    """One clause of an active rule."""

    rule: str
    group: str
    number: float | None
    does: Clause
    # Where `who = "chosen"` is remembered. A rule that asks for a player has a name of its own.
    chosen: str = "player"

    def holds(self, situation: Situation) -> bool:
        situation.number = self.number
        if self.changes_the_card and situation.card.as_printed:
            # The clause that changed the card still applies to it, for its other effects.
            situation = replace(situation, pile=(situation.card.as_printed, *situation.pile[1:]))
        return not self.does.when or bool(compile_expression(self.does.when)(situation))

    def amount(self, value: str | float, situation: Situation, least: float = 0) -> float:
        situation.number = self.number
        return amount(value, situation, least)

    def forms(self, wording: str, situation: Situation) -> tuple[Words, ...]:
        situation.number = self.number
        try:
            return forms_of(fill(wording, situation))
        except RefereeError:
            return ()  # the filled-in wording is invalid, so no phrase is required

    def pause_words(self, situation: Situation) -> PauseWords:
        starts, ends = (self.forms(one, situation) for one in (self.does.pause, self.does.resume))
        return usual_ways(starts, ends)

    def remembering(self, situation: Situation) -> Memory:
        """What the table remembers once this clause has set its values."""
        situation.number = self.number
        values = dict(situation.remembered)
        for name, source in self.does.remember.items():
            value = compile_expression(source)(situation) if isinstance(source, str) else source
            if value is None and name not in values:  # a counter starts from 0
                from_zero = replace(situation, remembered={**situation.remembered, name: 0})
                value = compile_expression(str(source))(from_zero)
            if isinstance(value, str | int | float | CardView):
                values[name] = value
            else:
                values.pop(name, None)
        return values

    @cached_property
    def reads(self) -> frozenset[str]:
        """The remembered values on which its condition and its effects depend."""
        does = self.does
        amounts = (getattr(does, name) for name in AMOUNT_EFFECTS)
        wordings = " ".join((does.say, does.if_said, does.forbid, does.forbid_all_but))
        names = _memories_among([does.when, *amounts, *PLACEHOLDER.findall(wordings)])
        is_for_an_earlier_choice = does.who == "chosen" and does.choose != "player"
        return names | {self.chosen} if is_for_an_earlier_choice else names

    @cached_property
    def reads_to_remember(self) -> frozenset[str]:
        return _memories_among(self.does.remember.values())

    @cached_property
    def facts(self) -> frozenset[str]:
        """What its condition and its duties depend on."""
        does = self.does
        texts = (does.when, does.knock, does.slap, *PLACEHOLDER.findall(does.say))
        expressions = [text for text in texts if text and isinstance(text, str)]
        return frozenset().union(*map(names_in, expressions))

    @cached_property
    def data(self) -> Mapping[str, Any]:
        return self.does.as_data()

    @cached_property
    def changes_the_card(self) -> bool:
        return bool(self.does.counts_as or self.does.counts_as_suit or self.does.shift_rank)

    @cached_property
    def choice_names(self) -> frozenset[str]:
        """Where the choice that it asks for is kept, and copied to."""
        kind, values = self.does.choose, self.does.remember.items()
        copies = (name for name, one in values if one == f"memory('{kind}')")
        return frozenset([kind, *copies, *[self.chosen] * (kind == "player")])

    def as_it_counts(self, card: CardView, situation: Situation) -> CardView:
        """The card with the rank or the suit that this clause gives it."""
        does, printed = self.does, card.as_printed or card
        if does.counts_as:
            card = replace(card, rank=does.counts_as, copies=does.copies)
        if does.shift_rank and card.value:
            shift = int(self.amount(does.shift_rank, situation, -13))
            card = replace(card, rank=RANK_NAMES[(card.value - 1 + shift) % 13])
        if does.counts_as_suit and printed:
            card = replace(card, suit=does.counts_as_suit)
        return replace(card, as_printed=printed)

    @property
    def changes_the_turn(self) -> bool:
        does = self.does
        return bool(does.skip or does.miss_turn or does.reverse or does.again or does.draw)

    @cached_property
    def depends_on_the_card(self) -> bool:
        return bool(self.facts & _CARD_FACTS)

    @property
    def depends_on_count(self) -> bool:
        return bool(self.facts & _COUNT_FACTS)

    @property
    def depends_on_history(self) -> bool:
        return bool(self.facts & _HISTORY_FACTS)


def _memories_among(values: Iterable[str | float]) -> frozenset[str]:
    expressions = (text for text in values if text and isinstance(text, str))
    return frozenset().union(*map(memories_in, expressions))


@dataclass(frozen=True)
class Ruleset:
    customs: Customs = field(default_factory=Customs)
    rules: Mapping[str, Rule] = field(default_factory=dict)

    def __hash__(self) -> int:
        return hash(self.ids)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets the rules, without all that is cached from them."""
        return Ruleset, (self.customs, dict(self.rules))

    @cached_property
    def silent(self) -> bool:
        return any(clause.silent for rule in self.rules.values() for clause in (rule, *rule.also))

    @cached_property
    def changes_cards(self) -> bool:
        """Whether a card may count as another."""
        return any(clause.changes_the_card for clause in self.clauses)

    @cached_property
    def changes_suits(self) -> bool:
        return any(clause.does.counts_as_suit for clause in self.clauses)

    @cached_property
    def ids(self) -> frozenset[str]:
        return frozenset(self.rules)

    @cached_property
    def identities(self) -> dict[str, str]:
        return {name: identity(rule) for name, rule in self.rules.items()}

    @cached_property
    def memories(self) -> frozenset[str]:
        """The names of the values that its rules remember or have players choose."""
        names = (name for c in self.clauses for name in (*c.does.remember, *c.choice_names))
        return frozenset(filter(None, names))

    @cached_property
    def word_lists(self) -> dict[str, str]:
        lists: dict[str, list[str]] = {}
        for rule in self.rules.values():
            for name, wording in rule.words.items():
                lists.setdefault(name, []).append(wording)
        return {name: " | ".join(wordings) for name, wordings in lists.items()}

    @cached_property
    def clauses(self) -> tuple[ActiveClause, ...]:
        """Every rule's clauses. A `silent` rule strips the spoken settings from all the others."""
        unspoken = dict.fromkeys(_SPOKEN_SETTINGS, "") | {"must_call": False}
        active = []
        for name, rule in self.rules.items():
            exempt = not self.silent or any(clause.silent for clause in (rule, *rule.also))
            asks = any(clause.choose == "player" for clause in (rule, *rule.also))
            chosen = f"player for {name}" if asks else "player"
            for clause in (rule, *rule.also):
                if exempt or not clause.if_said:
                    does = clause if exempt else clause.model_copy(update=unspoken)
                    active.append(ActiveClause(name, rule.group, rule.number, does, chosen))
        return tuple(active)

    @cached_property
    def _by_trigger(self) -> dict[str, list[ActiveClause]]:
        triggers = {clause.does.on for clause in self.clauses}
        return {on: [clause for clause in self.clauses if clause.does.on == on] for on in triggers}

    def on(self, trigger: str) -> list[ActiveClause]:
        return self._by_trigger.get(trigger, [])

    def firing(
        self, trigger: str, situation: Situation, setting: str = "on"
    ) -> Iterator[ActiveClause]:
        """The clauses on this trigger that have the setting, and whose condition holds."""
        return (c for c in self.on(trigger) if getattr(c.does, setting) and c.holds(situation))

    def identify(self, situation: Situation) -> CardView:
        """Its card as it counts: a joker may be a seven, and a red-backed queen a jack."""
        card, changing = situation.card, (c for c in self.on("play") if c.changes_the_card)
        # A rank is raised after the card has been given one.
        for clause in sorted(changing, key=lambda one: not one.does.counts_as):
            if clause.holds(situation):
                card = clause.as_it_counts(card, situation)
        return card

    def setting(self, name: str) -> ActiveClause | None:
        """The newest table-wide clause that has this setting."""
        return next((c for c in reversed(self.on("table")) if getattr(c.does, name)), None)

    def cost_of_yielding(self, names: frozenset[str]) -> tuple[int, list[int]]:
        """A key to sort by, where some rules must give way: the fewest, and then the newest."""
        return len(names), [-place for place, name in enumerate(self.rules) if name in names]

    def adding(self, name: str, rule: Rule) -> "Ruleset":
        """A copy with this rule, in place of any other of its name or group."""
        kept = {
            old_name: old
            for old_name, old in self.rules.items()
            if old_name != name and not (rule.group and old.group == rule.group)
        }
        if len(kept) >= MOST_RULES:
            raise RefereeError(f"A ruleset holds at most {MOST_RULES} rules. Drop some first.")
        return replace(self, rules=kept | {name: rule})

    def dropping(self, name: str) -> "Ruleset":
        self.rule(name)  # raises if there is no such rule
        kept = {other: rule for other, rule in self.rules.items() if other != name}
        return replace(self, rules=kept)

    def rewording(self, name: str, wording: str) -> "Ruleset":
        data = self.rule(name).as_data()
        clauses = (data, *data.get("also", ()))
        places = [(clause, key) for clause in clauses for key in _PHRASE_SETTINGS if key in clause]
        if len(places) != 1:
            raise RefereeError(
                f"The rule '{name}' has {len(places)} phrases, not one. Rewrite it in a rule file."
            )
        clause, key = places[0]
        clause[key] = wording
        return replace(self, rules={**self.rules, name: make_rule(data)})

    def rule(self, name: str) -> Rule:
        if name not in self.rules:
            raise RefereeError(f"No rule '{name}' is active. {did_you_mean(name, self.rules)}")
        return self.rules[name]

    def as_data(self) -> dict[str, Any]:
        """Everything needed to rebuild it, whatever later happens to its files."""
        return {
            "customs": self.customs.as_data(),
            "rules": {n: r.as_data() for n, r in self.rules.items()},
        }

    @staticmethod
    def from_data(data: Mapping[str, Any]) -> "Ruleset":
        """As a journal holds it. Settings that this version does not know are left out."""
        return _stored_ruleset(json.dumps(data))


def identity(rule: Rule) -> str:
    """A hash of what the rule does. Names will not serve: each evening has its own secret-1."""
    data = {key: value for key, value in rule.as_data().items() if key != "about"}
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


# Every round of a journal repeats its rules, and checking them is slow.
@lru_cache(maxsize=64)
def _stored_ruleset(text: str) -> Ruleset:
    data = json.loads(text)
    rules = {name: _stored_rule(json.dumps(rule)) for name, rule in data["rules"].items()}
    return Ruleset(Customs.model_validate(data["customs"], context=LENIENT), rules)


@lru_cache(maxsize=1024)
def _stored_rule(text: str) -> Rule:
    return Rule.model_validate(json.loads(text), context=LENIENT)


def make_rule(data: Mapping[str, Any]) -> Rule:
    try:
        return Rule.model_validate(dict(data))
    except ValidationError as error:
        problem = error.errors()[0]
        key = "" if problem["type"] == "value_error" else f"{problem['loc'][-1]}: "
        raise RefereeError(key + re.sub("^Value error, ", "", problem["msg"])) from None

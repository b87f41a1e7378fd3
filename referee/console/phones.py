"""Which phone holds which player's name.

A phone makes a random key and sends it with each request. It gets a free name at once, unless that
could give it somebody's rule. Then it asks, and the host says whether it is that player's phone.
"""

import hashlib
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from referee.console.remembered import KnownPhone, KnownPhones
from referee.errors import RefereeError
from referee.game.evening import Evening
from referee.game.own_rules import rules_by

AWAY_AFTER = 20.0  # seconds without a request
LAPSES_AFTER = 12 * 3600.0  # then its name is free for a new phone, as at next week's evening
SAVED_EVERY = 3600.0
MOST_PHONES = 80
CODES = range(10, 100)


def phone_id(key: str) -> str:
    """Only this is stored, so the file lets nobody pose as a phone."""
    return hashlib.sha256(key.encode()).hexdigest()[:32] if key else ""


@dataclass(frozen=True)
class Table:
    """What a name is worth just now."""

    names: Sequence[str]
    evening: Evening | None = None

    def rules_of(self, name: str) -> set[str]:
        """By what each does, so that a rule which is changed counts as another."""
        if not self.evening:
            return set()
        identities = self.evening.lineup.ruleset.identities
        return {identities[rule] for rule in rules_by(self.evening, name)}

    def is_owed_a_rule(self, name: str) -> bool:
        return self.evening is not None and name in self.evening.owed_a_rule


@dataclass
class Phones:
    _stored: KnownPhones = field(default_factory=KnownPhones.load)
    _heard_at: dict[str, float] = field(default_factory=dict)  # since the referee started

    def name_of(self, phone: str, table: Table) -> str:
        """Empty if it holds none of the table's names."""
        return next((name for name, one in self._holders(table).items() if one == phone), "")

    def held(self, table: Table) -> list[str]:
        holders = self._holders(table)
        return [name for name in table.names if name in holders and not self._has_lapsed(name)]

    def present(self, table: Table) -> list[str]:
        """The names whose phones have the page open."""
        holders = self._holders(table)
        return [name for name in table.names if self._is_present(holders.get(name, ""))]

    def asking(self, table: Table) -> dict[str, KnownPhone]:
        """The phones that are waiting for the host, with their pages open."""
        self._holders(table)
        known = self._stored.phones.items()
        return {k: one for k, one in known if one.asks_for in table.names and self._is_present(k)}

    def hear_from(self, phone: str) -> None:
        if known := self._stored.phones.get(phone):
            self._heard_at[phone] = time.monotonic()
            if time.time() - known.seen > SAVED_EVERY:
                known.seen = time.time()
                self._stored.save()

    def claim(self, phone: str, name: str, table: Table) -> None:
        if self.name_of(phone, table) == name:
            return
        known = self._known(phone)
        is_a_change = known.was_freed or (known.name in table.names and known.name != name)
        has_a_stake = table.is_owed_a_rule(name) or not table.rules_of(name) <= known.rules
        if is_a_change or has_a_stake or name in self.held(table):
            self._ask(known, name)
        else:
            self._give(known, name)
        self.hear_from(phone)
        self._stored.save()

    def admit(self, code: int, name: str, table: Table) -> None:
        """The host has seen the code on that player's phone."""
        asking = self.asking(table).values()
        if not (known := next((k for k in asking if (k.code, k.asks_for) == (code, name)), None)):
            raise RefereeError("That phone is no longer asking. Let it ask again.")
        known.rules |= table.rules_of(name)
        self._give(known, name)
        self._stored.save()

    def turn_away(self, code: int) -> None:
        for known in self._stored.phones.values():
            if known.code == code:
                known.asks_for, known.code = "", 0
        self._stored.save()

    def give_up(self, phone: str) -> None:
        if known := self._stored.phones.get(phone):
            known.holds, known.asks_for, known.code = False, "", 0
            self._stored.save()

    def free(self, name: str) -> None:
        for known in self._holding(name):
            known.holds, known.was_freed = False, True
        self._stored.save()

    def note_rules(self, phone: str, table: Table) -> None:
        """Call it when a phone has acted under its name, and may have made or changed a rule."""
        known = self._stored.phones[phone]
        if new := table.rules_of(known.name) - known.rules:
            known.rules |= new
            self._stored.save()

    def _holders(self, table: Table) -> dict[str, str]:
        """A name may have come to have a rule that was made elsewhere. Then its phone must ask."""
        holders = {}
        for phone, known in self._stored.phones.items():
            if known.holds and known.name in table.names:
                if table.rules_of(known.name) <= known.rules:
                    holders[known.name] = phone
                else:
                    self._ask(known, known.name)
        return holders

    def _holding(self, name: str) -> list[KnownPhone]:
        return [one for one in self._stored.phones.values() if one.holds and one.name == name]

    def _has_lapsed(self, name: str) -> bool:
        return all(time.time() - one.seen > LAPSES_AFTER for one in self._holding(name))

    def _is_present(self, phone: str) -> bool:
        return phone in self._heard_at and time.monotonic() - self._heard_at[phone] < AWAY_AFTER

    def _known(self, phone: str) -> KnownPhone:
        phones = self._stored.phones
        if phone not in phones and len(phones) >= MOST_PHONES:
            oldest = min(phones, key=lambda one: (not self._is_idle(phones[one]), phones[one].seen))
            del phones[oldest]
        return phones.setdefault(phone, KnownPhone(seen=time.time()))

    def _is_idle(self, known: KnownPhone) -> bool:
        return not known.holds or self._has_lapsed(known.name)

    def _ask(self, known: KnownPhone, name: str) -> None:
        taken = {one.code for one in self._stored.phones.values()}
        code = known.code or random.choice([one for one in CODES if one not in taken])
        known.holds, known.asks_for, known.code = False, name, code

    def _give(self, known: KnownPhone, name: str) -> None:
        for other in self._holding(name):
            other.holds = False
        known.name, known.holds, known.was_freed = name, True, False
        known.asks_for, known.code = "", 0

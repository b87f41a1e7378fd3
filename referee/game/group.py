"""A named group: its players, its rules and their authors, its evenings and its league table."""

import datetime
import re
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import Field, field_validator, model_validator

from referee.domain.words import fold, plural
from referee.engine.new_names import check_new_names
from referee.engine.setup import check_names, split_names
from referee.errors import RefereeError, did_you_mean
from referee.game.evening import rank
from referee.game.lineup import UNDUE_PHRASES, Changes, Lineup
from referee.rules import loader
from referee.rules.added import Credit, numbered
from referee.rules.ruleset import Ruleset
from referee.rules.schema import MOST_RULES, Customs, Name, Rule
from referee.rules.sentences import name_for
from referee.storage.toml_files import TomlTable

FORMAT = 2  # docs/groups.md says what format 1 lacks
LONGEST_NAME = 40

Player = Annotated[str, Field(min_length=1, max_length=30)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]


def group_id(name: str) -> str:
    """The name as a file is called. Case, accents and punctuation make no difference."""
    words = re.findall(r"[^\W_]+", fold(re.sub("['’]", "", name)))
    if not words or len(name) > LONGEST_NAME or not name.isprintable():
        raise RefereeError(
            f"{name[:LONGEST_NAME]!r} will not do as a group's name. Use up to {LONGEST_NAME} "
            "letters, digits and spaces, such as Fridays."
        )
    return "-".join(words)


class PastEvening(TomlTable):
    id: Annotated[str, Field(max_length=40)]  # its journal has the same
    date: datetime.date
    transcript: Annotated[str, Field(max_length=1000)] = ""
    followed_to: Annotated[int, Field(ge=0)] = 0  # the `seq` of its last record that the group has
    rounds: Count = 0
    players: tuple[Player, ...] = ()
    wins: dict[Player, Count] = Field(default={})
    penalties: dict[Player, Count] = Field(default={})
    catches: dict[Player, Count] = Field(default={})
    bad_calls: dict[Player, Count] = Field(default={})


@dataclass
class Standing:
    """One row of the league table."""

    player: str
    evenings: int = 0
    wins: int = 0
    penalties: int = 0
    catches: int = 0
    bad_calls: int = 0


class Group(TomlTable):
    """The whole ruleset is kept, so that the group depends on no rule file and can be sent on."""

    format: int = FORMAT
    name: str
    players: tuple[str, ...]
    players_call: bool = False  # as they did when they last played
    evenings: tuple[PastEvening, ...] = ()
    added: dict[Name, Credit] = Field(default={})
    customs: Customs
    rules: dict[Name, Rule] = Field(max_length=MOST_RULES)

    @classmethod
    def founded(cls, name: str, players: tuple[str, ...], rules: str) -> "Group":
        group_id(name)
        check_names(players)
        ruleset = loader.load_ruleset(rules, [UNDUE_PHRASES])
        check_new_names(players, ruleset)
        return cls.of(name.strip(), Lineup(ruleset, players))

    @classmethod
    def of(cls, name: str, lineup: Lineup) -> "Group":
        ruleset, players, added = lineup.ruleset, lineup.players, lineup.added_rules
        rules = dict(ruleset.rules)
        return cls(name=name, players=players, added=added, customs=ruleset.customs, rules=rules)

    @property
    def ruleset(self) -> Ruleset:
        return Ruleset(self.customs, self.rules)

    @property
    def lineup(self) -> Lineup:
        return Lineup(self.ruleset, self.players, tuple(self.added), self.added)

    @property
    def played(self) -> list[PastEvening]:
        """The evenings that have a round that counts."""
        return [evening for evening in self.evenings if evening.rounds]

    def greeting(self) -> str:
        evenings = f"{plural(len(self.played), 'evening')} so far" if self.played else "a new group"
        rules = f", {plural(len(self.added), 'added rule')}" if self.added else ""
        players = ", ".join(self.players)
        return f"{self.name} ({evenings}): {players}. Rules: {self.customs.name}{rules}."

    def rules_by(self, author: str) -> dict[str, Credit]:
        credits = {
            name: one for name, one in self.added.items() if fold(one.author) == fold(author)
        }
        if self.added and not credits:
            authors = dict.fromkeys(credit.author for credit in self.added.values())
            raise RefereeError(f"No rule is by {author}. {did_you_mean(author, authors)}")
        return credits

    def evening(self, evening_id: str | None) -> PastEvening | None:
        return next((past for past in self.evenings if past.id == evening_id), None)

    def changed(self, changes: Changes) -> "Group":
        return self._with(self.lineup.changed(changes, (row.player for row in self.league())))

    def without_rule(self, number: int) -> "Group":
        return self._with(self.lineup.dropping(numbered(number, self.added)))

    def without_paths(self) -> "Group":
        """For sending on. A transcript that is kept in the usual place has only a name."""
        evenings = tuple(
            past.model_copy(update={"transcript": ""} if {*past.transcript} & {*"/\\"} else {})
            for past in self.evenings
        )
        return self.model_copy(update={"evenings": evenings})

    def following(self, before: Lineup, after: Lineup) -> "Group":
        """With what an evening changed, and nothing else: the group may have moved on since."""
        old, new = before.ruleset.rules, after.ruleset.rules
        rules = {
            name: one for name, one in self.rules.items() if name in new or one != old.get(name)
        }
        added = {name: credit for name, credit in self.added.items() if name in rules}
        for name, rule in new.items():
            credit = after.credits.get(name)
            if (rule, credit) == (old.get(name), before.credits.get(name)):
                continue
            if name in added and rules[name] != rule and name not in before.added_rules:
                name = name_for(name, Ruleset(rules=rules))  # a later evening has taken its name
            rules[name], taken = rule, {one.number for key, one in added.items() if key != name}
            if credit:
                number = max(taken) + 1 if credit.number in taken else credit.number
                added[name] = credit.model_copy(update={"number": number})
        is_another = after.ruleset.customs != before.ruleset.customs
        customs = after.ruleset.customs if is_another else self.customs
        return self.model_copy(update={"added": added, "customs": customs, "rules": rules})

    def league(self) -> list[Standing]:
        """Whoever has ever played is in it."""
        rows = {fold(name): Standing(name) for name in self.players}
        for evening in self.played:
            for name in dict.fromkeys([*evening.players, *evening.wins, *evening.penalties]):
                row = rows.setdefault(fold(name), Standing(name))
                row.evenings += name in evening.players
                row.wins += evening.wins.get(name, 0)
                row.penalties += evening.penalties.get(name, 0)
                row.catches += evening.catches.get(name, 0)
                row.bad_calls += evening.bad_calls.get(name, 0)
        return sorted(rows.values(), key=lambda row: rank(row.wins, row.evenings, row.penalties))

    def _with(self, lineup: Lineup) -> "Group":
        kept = {"evenings": self.evenings, "players_call": self.players_call}
        return Group.of(self.name, lineup).model_copy(update=kept)

    @model_validator(mode="before")
    @classmethod
    def _has_a_known_format(cls, values: Any) -> Any:
        if isinstance(values, dict) and str(values.get("format", FORMAT)) not in ("1", str(FORMAT)):
            raise ValueError(
                f"This group is in format {values['format']}, not {FORMAT}. Update referee."
            )
        return values

    @field_validator("name")
    @classmethod
    def _has_a_usable_name(cls, name: str) -> str:
        try:
            group_id(name)
        except RefereeError as error:
            raise ValueError(str(error)) from None
        return name.strip()

    @field_validator("players", mode="before")
    @classmethod
    def _may_be_one_string(cls, players: Any) -> Any:
        return split_names(players) if isinstance(players, str) else players

    @field_validator("players")
    @classmethod
    def _can_be_seated(cls, players: tuple[str, ...]) -> tuple[str, ...]:
        try:
            check_names(players)
        except RefereeError as error:
            raise ValueError(str(error)) from None
        return players

    @model_validator(mode="after")
    def _has_the_rules_that_it_credits(self) -> Self:
        for name in self.added.keys() - self.rules.keys():
            raise ValueError(f"[added.{name}] has no [rules.{name}]. Delete it, or add the rule.")
        if len({credit.number for credit in self.added.values()}) < len(self.added):
            raise ValueError("Two added rules have the same number. Give each its own.")
        return self

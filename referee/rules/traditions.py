"""A tradition of the table's own, while it is set up or changed, and saving it under a name.

What is edited is the text of its rule file, so whatever else the file holds is kept. Each change
is loaded before it is accepted.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel

from referee.domain.words import rule_id
from referee.errors import RefereeError
from referee.rules import loader, writing
from referee.rules.deals import check_for_any_table
from referee.rules.memories import with_own_names
from referee.rules.overlaps import superseded_by
from referee.rules.ruleset import Ruleset, make_rule
from referee.rules.schema import Rule, RuleFile
from referee.storage import files, toml_files

CORE = "core"
LONGEST_NAME = 40
_NOT_BUILT = ("group", "fallback", "adds", "number", "words")  # the builder has no part for these


class Tradition(BaseModel, frozen=True):
    name: str = ""  # as it is typed
    opened: str = ""  # the user's ruleset that is being changed, if any
    original: str  # the text before any change
    text: str

    @classmethod
    def blank(cls) -> Self:
        text = writing.new_file_text(CORE)
        return cls(original=text, text=text)

    @classmethod
    def of(cls, name: str) -> Self:
        """One of the user's own rulesets."""
        file = _own_file(name)
        title, (_, text) = title_of(name, loader.load_ruleset(file)), loader.read_rule_file(file)
        return cls(name=title, opened=name, original=text, text=text)

    @property
    def content(self) -> RuleFile:
        return loader.parse_rule_file(self.text, self._file)

    @property
    def ruleset(self) -> Ruleset:
        with _without_the_place(self._file):
            return loader.load_text(self.text, self._file)

    @property
    def base(self) -> Ruleset:
        """The ruleset that it extends."""
        return loader.load_ruleset(self.content.extends or CORE, folder=self._file.parent)

    @property
    def options(self) -> list[str]:
        """As `with` has them, some with a number. Its other entries are left alone."""
        return [entry for entry in self.content.with_ if _is_an_option(entry)]

    @property
    def switches(self) -> dict[str, Rule]:
        """The base's rules that may be switched off: all but the basics of every game."""
        basics = loader.load_ruleset(CORE).rules
        return {name: rule for name, rule in self.base.rules.items() if name not in basics}

    @property
    def off(self) -> list[str]:
        content, basics = self.content, self._basics_behind()
        return [n for n in self.switches if n in content.without or basics.get(n) in content.with_]

    @property
    def is_a_copy(self) -> bool:
        """It has been given another name, so saving it leaves the old one as it was."""
        return bool(self.opened) and loader.own_id(self.name) != loader.own_id(self.opened)

    def extending(self, base: str) -> Self:
        """Rules that were switched off stay so, if the new base has them too."""
        text, off = self.text, []
        with suppress(RefereeError):  # the old base may have gone
            text, off = self._text_switching_off([]), self.off
        changed = self._with_text(writing.with_settings(text, {"extends": base}))
        return changed.switching_off(off)

    def dealing(self, deal: Mapping[str, Any]) -> Self:
        with _without_the_place(self._file):
            return self._with_text(writing.with_deal(self.text, deal, self._file))

    def with_options(self, options: Sequence[str]) -> Self:
        others = [entry for entry in self.content.with_ if not _is_an_option(entry)]
        text = writing.with_names(self.text, "with", [*others, *map(rule_id, options)])
        ticked = {loader.name_in(entry) for entry in set(options) - set(self.options)}
        without = [name for name in self.content.without if name not in ticked]
        return self._with_text(writing.with_names(text, "without", without))

    def switching_off(self, names: Sequence[str]) -> Self:
        return self._with_text(self._text_switching_off(names))

    def with_rule(self, rule: Rule, name: str = "") -> Self:
        """Changes the rule of that name, or adds one. The base's version of it is switched off."""
        own = self.content.rules
        taken = {*self.base.rules, *own}
        name = name or next(new for n in count(1) if (new := f"house-{n}") not in taken)
        if name in own and own[name].on == rule.on:
            kept = {key: one for key, one in own[name].as_data().items() if key in _NOT_BUILT}
            rule = make_rule(kept | rule.as_data())
        if not self._shares_a_memory(name):
            rule = with_own_names(rule, name)
        changed = self._with_text(writing.with_rule(self.text, name, rule))
        active = changed.ruleset.rules
        of_the_base = {old: one for old, one in self.switches.items() if active.get(old) == one}
        old = superseded_by(Ruleset(rules=of_the_base), rule)
        return changed.switching_off([*self.off, old]) if old else changed

    def without_rule(self, name: str) -> Self:
        return self._with_text(writing.without_rule(self.text, name))

    def check_name(self) -> None:
        name, wanted = self.name.strip(), loader.own_id(self.name)
        if self.opened and not self.is_a_copy:
            return
        if not wanted or len(name) > LONGEST_NAME or not name.isprintable():
            raise RefereeError(
                f"Give it a name of up to {LONGEST_NAME} letters, digits and spaces, such as Ours."
            )
        if wanted in (*loader.shipped_names(), CORE):
            raise RefereeError(f"“{name}” comes with the referee. Choose another name.")
        if wanted in map(loader.own_id, loader.own_names()):
            raise RefereeError(f"You have one called “{name}” already. Choose another name.")

    def save(self) -> str:
        """Returns the name by which it is played."""
        name = loader.own_id(self.name) if self.is_a_copy or not self.opened else self.opened
        file, text = loader.own_ruleset_file(name), self.text
        self.check_name()
        if name == self.opened and file.exists() and _text_of(file) != self.original:
            raise RefereeError(
                f"{file} has changed since you opened it. To keep both, choose another name."
            )
        title = " ".join(self.name.split())
        if name != self.opened or title != title_of(name, self.ruleset):
            text = writing.with_settings(text, {"name": title})
        with _without_the_place(file):
            check_for_any_table(loader.load_text(text, file).customs)
        files.write_atomically(file, text)
        return name

    @property
    def _file(self) -> Path:
        return loader.own_ruleset_file(self.opened) if self.opened else loader.own_folder() / ".new"

    def _with_text(self, text: str) -> Self:
        with _without_the_place(self._file):
            _check_wordings(text, self._file)
            loader.load_text(text, self._file)
        return self.model_copy(update={"text": text})

    def _shares_a_memory(self, name: str) -> bool:
        """In a file that was written by hand, one rule may remember what another reads."""
        own: set[str] = set()
        others: set[str] = set()
        for clause in self.ruleset.clauses:
            used = (*clause.does.remember, *clause.reads, *clause.reads_to_remember)
            (own if clause.rule == name else others).update(used)
        return bool(own & others)

    def _basics_behind(self) -> dict[str, str]:
        """For each of the base's rules that took the place of a basic one, that basic one."""
        basics = {one.group: name for name, one in loader.load_ruleset(CORE).rules.items()}
        switches = self.switches.items()
        return {
            name: basics[one.group] for name, one in switches if one.group and one.group in basics
        }

    def _text_switching_off(self, names: Sequence[str]) -> str:
        """To switch off a tradition's own way of matching is to match in the usual way."""
        content, switches, basics = self.content, self.switches, self._basics_behind()
        added = [entry for entry in content.with_ if entry not in basics.values()]
        added += [basics[name] for name in names if name in basics]
        dropped = [name for name in content.without if name not in switches]
        dropped += [name for name in names if name in switches and name not in basics]
        return writing.with_names(writing.with_names(self.text, "with", added), "without", dropped)


def title_of(name: str, ruleset: Ruleset) -> str:
    """The name as its owner wrote it, unless that would not find the file."""
    written = ruleset.customs.name
    return written if loader.own_id(written) == loader.own_id(name) else name


def delete(name: str) -> None:
    file = _own_file(name)
    for other in loader.own_names():
        if other != name and _extends(loader.own_ruleset_file(other), file):
            raise RefereeError(f"“{other}” starts from this one. Change or delete that first.")
    try:
        files.when_released(file.unlink)
    except OSError as error:
        raise RefereeError(f"Cannot delete {file}: {error.strerror}. Delete it by hand.") from None


def _own_file(name: str) -> Path:
    if name not in loader.own_names():
        raise RefereeError(f"You have no ruleset called “{name}”. Choose another.")
    return loader.own_ruleset_file(name)


def _text_of(file: Path) -> str:
    return files.read_text(file, toml_files.LARGEST_TOML)


def _extends(file: Path, base: Path) -> bool:
    with suppress(RefereeError):  # a file that cannot be read extends nothing
        extends = loader.read_rule_file(file)[0].extends or CORE
        return loader.locate(extends, file.parent).resolve() == base.resolve()
    return False


def _check_wordings(text: str, file: Path) -> None:
    """The loader would refuse this too, but would list the tradition's rules in saying so."""
    if reworded := loader.parse_rule_file(text, file).wordings:
        ruleset = loader.load_text(writing.with_settings(text, {"wordings": None}), file)
        if lost := next((name for name in reworded if name not in ruleset.rules), None):
            raise RefereeError(
                f"Its file has your own words for the rule {lost}, which this would remove. "
                "Take that line out of the file's [wordings] first."
            )


def _is_an_option(entry: str) -> bool:
    return loader.name_in(entry) in loader.option_names()


@contextmanager
def _without_the_place(file: Path) -> Iterator[None]:
    """A line of text that is not yet saved is nothing that the user could look up."""
    try:
        yield
    except RefereeError as error:
        raise RefereeError(re.sub(rf"^{re.escape(str(file))}:\d+: ", "", str(error))) from None

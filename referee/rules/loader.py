"""Finds a ruleset by name or path, and applies what it extends, adds and drops."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from pydantic import ValidationError

from referee.domain.words import fold, rule_id
from referee.errors import RefereeError, did_you_mean
from referee.rules.ruleset import Ruleset, make_rule
from referee.rules.schema import Customs, Rule, RuleFile
from referee.storage import files, toml_files

SHIPPED = Path(__file__).parent / "rulesets"
BASE, OPTIONS = SHIPPED / "_core.toml", SHIPPED / "_options.toml"
LONGEST_CHAIN = 8  # of the user's files that extend each other


def shipped_names() -> list[str]:
    return sorted(file.stem for file in SHIPPED.glob("[!_]*.toml"))


def own_folder() -> Path:
    return files.home() / "rulesets"


def own_ruleset_file(name: str) -> Path:
    """The file that has this name, however it is spelt, or else the one that would have it."""
    alike = [own for own in own_names() if own_id(own) == own_id(name)]
    return files.toml_named(own_folder(), alike[0] if alike and name not in alike else name)


def own_id(name: str) -> str:
    """The name as its file is called. Case, accents and punctuation make no difference."""
    return "-".join(re.findall(r"[^\W_]+", fold(re.sub("['’]", "", name))))


def own_names() -> list[str]:
    return sorted(map(files.name_of, own_folder().glob("*.toml")))


@cache
def catalogue() -> dict[str, Rule]:
    """Every shipped rule. Each is defined once, in its home ruleset or among the options."""
    homes = sorted(SHIPPED.glob("*.toml"))
    return {name: rule for home in homes for name, rule in _read_shipped(home)[0].rules.items()}


def option_names() -> list[str]:
    return list(_read_shipped(OPTIONS)[0].rules)


def load_ruleset(
    name: str | Path,
    add: Iterable[str] = (),
    drop: Iterable[str] = (),
    wordings: Mapping[str, str] | None = None,
    folder: Path = Path(),
) -> Ruleset:
    """A shipped or saved ruleset by name, or a rule file by its path from `folder`.

    `add` holds rule ids, some with a number, as in `hand-limit=12`.
    """
    ruleset = _load(locate(str(name), folder), ())
    for entry in add:
        ruleset = with_rule(ruleset, entry)
    for entry in drop:
        ruleset = without_rule(ruleset, entry)
    for rule, wording in (wordings or {}).items():
        ruleset = ruleset.rewording(rule_id(rule), wording)
    return ruleset


def locate(name: str, folder: Path = Path()) -> Path:
    if rule_id(name) in shipped_names():
        return SHIPPED / f"{rule_id(name)}.toml"
    if rule_id(name) == BASE.stem.lstrip("_"):
        return BASE
    try:
        places = (folder / Path(name).expanduser(), Path(name), own_ruleset_file(name))
        return next(place for place in places if place.is_file())
    except (StopIteration, OSError, RuntimeError):
        remedy = did_you_mean(name, shipped_names() + own_names())
        raise RefereeError(f"There is no ruleset or rule file '{name[:200]}'. {remedy}") from None


def name_in(entry: str) -> str:
    """The rule of an entry such as `hand-limit=12`."""
    return rule_id(entry.partition("=")[0]).rstrip("-")


def with_rule(ruleset: Ruleset, entry: str) -> Ruleset:
    name, has_number, number = map(rule_id, re.sub("-*=-*", "=", entry).partition("="))
    known = {**catalogue(), **ruleset.rules}
    if name not in known:
        raise RefereeError(f"There is no rule '{name}'. {did_you_mean(name, known)}")
    rule = known[name]
    if has_number:
        if rule.number is None:
            raise RefereeError(f"The rule '{name}' takes no number. Leave out '={number}'.")
        if not re.fullmatch(r"[0-9]{1,4}(\.[0-9]+)?", number) or not 0 < float(number) <= 3600:
            raise RefereeError(f"'{name}' needs a number above 0, as in {name}={rule.number:g}.")
        rule = make_rule(rule.as_data() | {"number": float(number)})
    return defining(ruleset, name, rule)


def defining(ruleset: Ruleset, name: str, rule: Rule) -> Ruleset:
    """The ruleset with this rule added, and the shipped rules that it `adds`."""
    ruleset = ruleset.adding(name, rule)
    for companion in rule.adds:
        if companion not in catalogue():
            raise RefereeError(
                f"There is no shipped rule '{companion}'. {did_you_mean(companion, catalogue())}"
            )
        ruleset = ruleset.adding(companion, catalogue()[companion])
    return ruleset


def without_rule(ruleset: Ruleset, entry: str) -> Ruleset:
    name = rule_id(entry)
    if name in catalogue() and name not in ruleset.rules:
        return ruleset
    group = ruleset.rule(name).group
    ruleset = ruleset.dropping(name)
    for other, rule in catalogue().items():
        if rule.fallback and rule.group == group:
            ruleset = ruleset.adding(other, rule)
    return ruleset


def read_rule_file(file: Path) -> tuple[RuleFile, str]:
    text = files.read_text(file, toml_files.LARGEST_TOML)
    return parse_rule_file(text, file), text


@lru_cache(maxsize=8)  # a file that is being edited is looked at many times for each change
def parse_rule_file(text: str, file: Path) -> RuleFile:
    try:
        return RuleFile.model_validate(toml_files.parse_toml(text, str(file)))
    except ValidationError as error:
        raise toml_files.describe_invalid(error, text, str(file)) from None


_read_shipped = cache(read_rule_file)


def load_text(text: str, file: Path) -> Ruleset:
    """The ruleset that this file would hold, were the text saved in it."""
    if len(text.encode()) > toml_files.LARGEST_TOML:
        limit = f"{toml_files.LARGEST_TOML // 1000} kB"
        raise RefereeError(f"{file} would be larger than {limit}. Remove some rules first.")
    return _build(parse_rule_file(text, file), text, file, ())


def _load(file: Path, chain: tuple[Path, ...]) -> Ruleset:
    content, text = (_read_shipped if file.parent == SHIPPED else read_rule_file)(file)
    return _build(content, text, file, chain)


def _build(content: RuleFile, text: str, file: Path, chain: tuple[Path, ...]) -> Ruleset:
    key: tuple[str, ...] = ("extends",)
    try:
        is_one_too_many = len(chain) >= LONGEST_CHAIN and file.parent != SHIPPED
        if file.resolve() in chain or is_one_too_many:
            raise RefereeError(
                f"Files extend each other in a circle, or over {LONGEST_CHAIN} deep. "
                "Extend a shipped ruleset."
            )
        parent = locate(content.extends, file.parent) if content.extends else BASE
    except RefereeError as error:
        raise RefereeError(f"{file}:{toml_files.line_of(text, key)}: {error}") from None
    ruleset = Ruleset() if file == BASE else _load(parent, (*chain, file.resolve()))
    ruleset = replace(ruleset, customs=_inherit(ruleset.customs, content, file.stem.lstrip("_")))
    try:
        key = ("with",)
        for entry in content.with_:
            ruleset = with_rule(ruleset, entry)
        for name, rule in content.rules.items():
            key = ("rules", name)
            ruleset = defining(ruleset, name, rule)
        key = ("without",)
        for entry in content.without:
            ruleset = without_rule(ruleset, entry)
        for name, wording in content.wordings.items():
            key = ("wordings", name)
            ruleset = ruleset.rewording(name, wording)
        for name, wording in content.words.items():
            key = ("words", name)
            ruleset = _replacing_list(ruleset, name, wording)
    except RefereeError as error:
        raise RefereeError(f"{file}:{toml_files.line_of(text, key)}: {error}") from None
    return ruleset


def _inherit(parent: Customs, content: RuleFile, stem: str) -> Customs:
    own = {
        name: getattr(content, name)
        for name in content.model_fields_set & set(Customs.model_fields)
    }
    own["reasons"] = parent.reasons | content.reasons
    own["sounds_like"] = parent.sounds_like | content.sounds_like
    return parent.model_copy(update={"name": stem[:80], "about": ""} | own)


def _replacing_list(ruleset: Ruleset, name: str, wording: str) -> Ruleset:
    holder = next((key for key, rule in ruleset.rules.items() if name in rule.words), None)
    if holder is None:
        raise RefereeError(
            f"There is no word list '{name}'. {did_you_mean(name, ruleset.word_lists)}"
        )
    rule = ruleset.rules[holder]
    changed = rule.model_copy(update={"words": rule.words | {name: wording}})
    return replace(ruleset, rules={**ruleset.rules, holder: changed})

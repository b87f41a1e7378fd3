"""The manual's commands, examples and links."""

import re
import shlex

import pytest
import typer

from referee.cli.app import app
from referee.domain.words import forms_of
from referee.game.command_parser import WORDINGS
from referee.rules.loader import load_ruleset, shipped_names
from referee.rules.schema import Clause
from referee.rules.situation import FACTS
from referee.script import parse_script
from tests.support.helpers import ROOT, referee, standing

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("[a-z]*/*.md"))]
MANUAL = {page: page.read_text(encoding="utf-8") for page in PAGES}
NEED_A_TABLE = ("play", "calibrate", "see", "demo", "progress", "transcript")


def blocks(language):
    return [
        block
        for text in MANUAL.values()
        for block in re.findall(rf"```{language}\n(.*?)```", text, re.S)
    ]


def commands():
    lines = [line for block in blocks("sh") for line in block.splitlines()]
    return [
        shlex.split(line, comments=True)[1:] for line in lines if re.match(r"referee +[a-z]", line)
    ]


def test_every_command_takes_the_flags_that_it_is_shown_with():
    assert len(commands()) > 20
    for words in commands():
        command = typer.main.get_command(app)
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        command.make_context(command.name, words)


def test_every_command_that_needs_no_table_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for words in commands():
        if words[0] not in NEED_A_TABLE:
            assert referee(*words, typed="quit\n").stdout or "--out" in words


def test_the_examples_work(tmp_path):
    for block in blocks("toml"):
        (tmp_path / "rules.toml").write_text(block)
        assert load_ruleset(tmp_path / "rules.toml").as_data() != load_ruleset("core").as_data()
    [script] = blocks("mao")
    assert standing(parse_script(script).judge()) == [("Ann", "name-spades")]


def test_the_references_are_complete():
    rules = MANUAL[ROOT / "docs/rules.md"]
    settings = [field.alias for field in Clause.model_fields.values()]
    assert [name for name in (*settings, *FACTS) if not re.search(f"`{name}[` \\[]", rules)] == []
    assert [name for name in shipped_names() if name not in MANUAL[ROOT / "docs/rulesets.md"]] == []
    for wording in WORDINGS.values():
        words = forms_of(re.sub("[A-Z]+", "", wording))[0]
        assert re.search(".*".join(words), MANUAL[ROOT / "docs/playing.md"]), wording


def test_the_architecture_page_names_only_files_that_exist():
    named = set(re.findall(r"`([\w/]+\.py)`", MANUAL[ROOT / "docs/architecture.md"]))
    assert len(named) > 40
    files = [*ROOT.glob("referee/**/*.py"), *ROOT.glob("simulator/*.py")]
    assert [name for name in named if not any(file.match(name) for file in files)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", MANUAL[page]):
        target = (page.parent / path).resolve()
        assert target.exists(), path
        if anchor:
            headings = re.findall("^#+ (.*)", MANUAL[target], re.M)
            assert anchor in [
                re.sub(r"[^\w-]", "", text.lower().replace(" ", "-")) for text in headings
            ]

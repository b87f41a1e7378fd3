"""Rule files, scripts and profiles: as people type them, mistaken, and malicious."""

import contextlib
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.domain.cards import parse_card
from referee.errors import RefereeError
from referee.rules import loader
from referee.rules.check import check_file
from referee.rules.expression import compile_expression
from referee.rules.loader import load_ruleset
from referee.rules.samples import spread
from referee.rules.sentences import parse_sentence
from referee.script import parse_script, read_script
from referee.storage.table_profile import load_profile
from tests.support.helpers import ROOT, SAMPLES, referee, standing

KING = (
    'extends = "baltimore"\n\n[rules.king]\n'
    'when = "card.rank == \'king\'"\nsay = "long live the king"\n'
)
GAME = (
    "rules: house.toml\nplayers: Zoë, Ben\n0 flip 10H\n"
    "1 Zoë plays KH\n2 Ben plays KS\n3 Ben says long live the king\n9 end\n"
)
TYPINGS = {
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "pasted": lambda text: f"```toml\n\x1b[32m{text}\x1b[0m\n```\n".encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "capitals": lambda text: text.upper().replace("HOUSE.TOML", "house.toml").encode(),
    "curly quotes": lambda text: re.sub(
        '"(.*)"', r"“\1”", re.sub("'(.*)'", r"‘\1’", text)
    ).encode(),
    "suit signs": lambda text: (
        text.replace("10H", "T♥").replace("KS", "k♠️").replace("'king'", "'K'").encode()
    ),
    "combining accents": lambda text: text.replace("ë", "e\u0308").replace(" ", "\u00a0").encode(),
}


def load(tmp_path, text):
    (tmp_path / "house.toml").write_text(text)
    return loader.load_ruleset(tmp_path / "house.toml")


@pytest.mark.parametrize("typing", TYPINGS)
def test_files_work_as_people_type_them(tmp_path, typing):
    (tmp_path / "house.toml").write_bytes(TYPINGS[typing](KING))
    (tmp_path / "game.mao").write_bytes(TYPINGS[typing](GAME))
    [(player, rule)] = standing(read_script(tmp_path / "game.mao").judge())
    assert (player.lower(), rule) == ("zoë", "king")


@pytest.mark.parametrize(
    ("old", "new", "line", "remedy"),
    [
        ("say", "sey", 5, "Did you mean 'say'?"),
        ("'king'", "'kong'", 4, "Did you mean 'king'?"),
        ("'king'", "king", 4, "Put quotes round it"),
        ("card.rank", "card.rnak", 4, "Did you mean 'rank'?"),
        ("baltimore", "baltimor", 1, "Did you mean 'baltimore'?"),
        ('"long live the king"', "long live", 5, "in quotes"),
        ('say = "long live the king"', "", 3, "Give it an effect"),
    ],
)
def test_a_mistake_is_reported_with_its_line_and_remedy(tmp_path, old, new, line, remedy):
    with pytest.raises(RefereeError, match=rf"house.toml:{line}: .*{re.escape(remedy)}"):
        load(tmp_path, KING.replace(old, new))


@pytest.mark.parametrize(
    "text",
    [
        "[rules.x]\nskip = 1\nwhen = \"__import__('os').system('true')\"",
        '[rules.x]\nskip = 1\nwhen = "card.__class__"',
        '[rules.x]\nskip = 1\nwhen = "[x for x in pile]"',
        '[rules.x]\nskip = 1\nwhen = "count(count(card.court) > 1) > 1"',
        f'[rules.x]\nskip = 1\nwhen = "{"not " * 40}true"',
        f'[rules.x]\nsay = "{"a/b/c " * 30}"',
        f"x = {'[' * 500}{']' * 500}",
        "# padding\n" * 30_000,
        'extends = "house.toml"',
        "format = 2",
        "\n",
    ],
    ids=lambda text: text[-24:],
)
def test_a_file_past_the_limits_is_refused(tmp_path, text):
    with pytest.raises(RefereeError, match=r"house\.toml"):
        load(tmp_path, text)


def test_arithmetic_cannot_grow_without_bound():
    assert compile_expression("9 ** 9 ** 9 ** 9")(spread()[0]) == 1_000_000
    assert compile_expression("'a' * 999999")(spread()[0]) is None


def test_check_warns_of_dead_rules_and_unknown_words(tmp_path, recogniser):
    load(
        tmp_path,
        '[rules.never]\nwhen = "card.value > 13"\nskip = 1\n[rules.odd]\nsay = "zorblax"\n',
    )
    dead, unknown = check_file(tmp_path / "house.toml", recogniser.knows)
    assert "house.toml:1: never" in dead and "never fire" in dead
    assert "house.toml:4: odd" in unknown and "sounds-like" in unknown
    load(tmp_path, '[rules.odd]\nsay = "zorblax"\n[sounds-like]\nzorblax = "sore blacks"\n')
    assert check_file(tmp_path / "house.toml", recogniser.knows) == []


def test_every_shipped_ruleset_and_example_passes_the_check():
    examples = ROOT / "docs/examples/house-rules.toml"
    lines = referee("rules", "check", *loader.shipped_names(), examples).stdout.splitlines()
    assert len(loader.shipped_names()) == 13
    assert [line for line in lines if "no problem" not in line] == []


def test_the_engine_names_no_rule_or_ruleset():
    code = "".join(file.read_text() for file in (ROOT / "referee/engine").glob("*.py"))
    texts = set(re.findall(r'"([a-z0-9-]+)"', code))
    also_an_offence_or_a_trigger = {"point-of-order", "knock"}
    assert texts & {*loader.catalogue(), *loader.shipped_names()} <= also_an_offence_or_a_trigger


def test_a_sentence_is_saved_and_then_played(home):
    shown = referee("rules", "add", "eights skip", "--extends", "baltimore").stdout
    assert "the card is an eight" in shown and "skips one" in shown
    assert "house" in referee("rules", "list").stdout
    assert "eights skip" in referee("rules", "show", "house").stdout
    moves = "0 flip 5H\n1 A plays 8H\n2 B plays 2H"
    game = parse_script(f"rules: house\nplayers: A, B, C\n{moves}").judge()
    assert standing(game) == [("B", "turn-order")]


def test_a_sentence_that_repeats_a_rule_replaces_it():
    for _ in range(2):
        assert "It replaces" in referee("rules", "add", "eights reverse").stdout
    assert "still applies too" in referee("rules", "add", "on an eight, knock").stdout
    moves = "0 flip 5H\n1 A plays 8H\n1 A knocks\n2 C plays 2H"
    assert standing(parse_script(f"rules: house\nplayers: A, B, C\n{moves}").judge()) == []


def test_a_sentence_with_another_effect_on_the_same_card_replaces_nothing():
    referee("rules", "add", "when a king is played, pass hands to the left")
    assert "It replaces" not in referee("rules", "add", "when a king is played, call a suit").stdout
    assert any(rule.pass_hands for rule in load_ruleset("house").rules.values())


@st.composite
def damaged(draw, text):
    pieces = st.sampled_from(
        [*"\n\"'[]{}=.,:#-/ \x00é9", "1e999", "nan", "true", "-1", "[[", "??", "{x}", "99999999999"]
    )
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(pieces) + text[start + draw(st.integers(0, 8)) :]
    return text


@pytest.mark.parametrize(
    ("sample", "read"),
    [
        (SAMPLES / "rules-1.toml", loader.load_ruleset),
        (SAMPLES / "table-1.toml", load_profile),
        (SAMPLES / "script-1.mao", lambda file: read_script(file).judge()),
    ],
    ids=["rules", "profile", "script"],
)
@settings(max_examples=200)
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused_by_name(tmp_path, sample, read, data):
    (file := tmp_path / sample.name).write_text(data.draw(damaged(sample.read_text())))
    try:
        read(file)
    except RefereeError as error:
        assert sample.name in str(error)


@settings(max_examples=100)
@given(
    st.one_of(
        st.text(max_size=30),
        damaged("the third red card in a row: everyone says 'hi'"),
        damaged("pile[1].value + 2 == hand"),
    )
)
def test_any_text_is_parsed_or_refused_with_our_own_error(text):
    for parse in (parse_card, parse_sentence, lambda text: compile_expression(text)(spread()[0])):
        with contextlib.suppress(RefereeError):
            parse(text)


@pytest.mark.parametrize("last", ["hand = 4", 'hand = 4\nextends = "baltimore"'])
def test_eight_files_may_extend_each_other_and_nine_may_not(tmp_path, last):
    (tmp_path / "1.toml").write_text(last)
    for number in range(2, 10):
        (tmp_path / f"{number}.toml").write_text(f'extends = "{number - 1}.toml"')
    assert load_ruleset(tmp_path / "8.toml").customs.hand == 4
    with pytest.raises(RefereeError, match=r"1\.toml:\d: .* over 8 deep"):
        load_ruleset(tmp_path / "9.toml")

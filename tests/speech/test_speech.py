"""The real Vosk, on synthetic voices."""

import shutil
from pathlib import Path

import pytest

from referee.domain.observations import Heard, Reading, likeliest
from referee.domain.words import forms_of
from referee.errors import RefereeError
from referee.game.command_parser import CommandParser
from referee.game.commands import Command
from referee.rules.loader import load_ruleset
from referee.rules.vocabulary import shipped_phrases, vocabulary_of
from referee.speech import model, phonetics
from referee.speech.clips import ClipChecker
from referee.speech.listener import Listener
from referee.speech.phrase_check import Verdict, best_words, check_phrase
from referee.speech.vosk_recogniser import VoskRecogniser
from referee.transcript.evidence import as_wav
from simulator.ideal_sensors import hearing
from simulator.soundtrack import CONDITIONS, Soundtrack, flite
from tests.support.helpers import json_lines, referee, stream


def saying(text, voice="rms", condition="quiet"):
    sound = Soundtrack(3 + 0.4 * len(text.split()), CONDITIONS[condition])
    if text:
        sound.say(1, flite(text, voice))
    return sound.samples()


@pytest.fixture(scope="module")
def rivals():
    return shipped_phrases()


@pytest.mark.parametrize("condition", CONDITIONS)
def test_a_phrase_that_was_said_is_never_penalised(recogniser, rivals, condition):
    checker, verdicts = ClipChecker(recogniser, rivals), []
    for voice, text, phrase in [
        ("slt", "okay have a nice day then", "have a nice day"),
        ("rms", "mao", "mao"),
        ("rms", "hard day's night", "a hard day's night"),
        ("awb", "seven of spades last card", "last card"),
        ("kal16", "have a very very nice day", "have a very very nice day"),
    ]:
        verdicts.append(checker.check(saying(text, voice, condition), phrase)[0])
    assert Verdict.NOT_SAID not in verdicts
    assert verdicts.count(Verdict.SAID) >= (1 if condition == "party" else 4)


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("", "last card"),
        ("i need a drink", "have a nice day"),
        ("have a very nice day", "have a very very nice day"),
        ("have a very nice day", "have a nice day"),
        ("eight of spades", "nine of spades"),
    ],
)
def test_an_absent_phrase_is_caught(recogniser, rivals, text, phrase):
    assert ClipChecker(recogniser, rivals).check(saying(text), phrase)[0] is Verdict.NOT_SAID


@pytest.mark.parametrize(
    ("heard", "phrase", "other"),
    [("now", "mao", "uno uno"), ("tank you", "thank you", "last card"), ("boo", "moo", "bingo")],
)
def test_a_word_that_sounds_like_any_phrase_gets_the_benefit_of_the_doubt(heard, phrase, other):
    assert check_phrase(forms_of(phrase), [hearing(0, heard)]) is not Verdict.NOT_SAID
    assert check_phrase(forms_of(other), [hearing(0, heard)]) is Verdict.NOT_SAID


def test_a_sound_alike_makes_an_unknown_word_heard(recogniser):
    listener = Listener(recogniser)
    listener.listen_for([("hail", "zorblax")], {})
    assert listener.unknown_words == {"zorblax"}
    listener.listen_for([("hail", "zorblax")], {"zorblax": "sore blacks"})
    heard = [one for one in stream(listener, saying("hail sore blacks")) if isinstance(one, Heard)]
    assert check_phrase([("hail", "zorblax")], heard) is Verdict.SAID


@pytest.mark.parametrize(
    "phrases", [[], [("qqqq",)], [("[unk]", '"', "\x00")], [("日本語",)], [("very",) * 300]]
)
def test_no_grammar_crashes_vosk(recogniser, phrases):
    listener = Listener(recogniser)
    listener.listen_for(phrases, {})
    [heard] = [one for one in stream(listener, saying("good evening")) if isinstance(one, Heard)]
    assert likeliest(heard.open) == ("good", "evening")


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("referee, overrule", Command("overrule")),
        ("referee, bad call", Command("challenge")),
        ("referee, the players call", Command("players-call")),
        ("referee, penalty on Ben for being rude", Command("penalty", "Ben", text="being rude")),
        ("referee, that was Ben", Command("that-was", "Ben")),
        ("referee, same seats", Command("same-seats")),
        ("referee, penalty on seat three", Command("penalty", "Xyzzq")),
        ("referee, whose turn", Command("whose-turn")),
        ("referee, Ben has four cards", Command("count", "Ben", number=4)),
        ("referee, stop calling that", Command("stop-calling")),
        ("referee, warm up", Command("warm-up")),
        ("referee, say again", Command("say-again")),
        ("referee, pause", Command("pause")),
        ("referee, resume", Command("resume")),
        ("referee, new round", Command("new-round")),
        ("that was a bad call", None),
        ("the referee made a bad call last week", None),
        ("my brother is a referee", None),
        ("i really need a new round of drinks", None),
    ],
)
def test_commands_are_heard_and_ordinary_talk_is_none(recogniser, text, command):
    ruleset, listener = load_ruleset("catalina"), Listener(recogniser)
    parser = CommandParser(ruleset, ("Ann", "Ben", "Xyzzq"))
    listener.listen_for([*vocabulary_of(ruleset).phrases, *parser.grammar], {})
    heard = [one for one in stream(listener, saying(text)) if isinstance(one, Heard)]
    commands = map(parser.command_in, heard)
    assert list(filter(None, commands)) == [command] * bool(command)


@pytest.mark.parametrize("first_line", ["", "sep=;\r\n"])
def test_hear_takes_a_list_as_a_spreadsheet_saves_it(tmp_path, first_line):
    (tmp_path / "a.wav").write_bytes(as_wav(saying("last card").tobytes()))
    text = f"{first_line}File;Phrase\r\na.wav;Last card!\r\n;\r\na.wav;thank you\r\n"
    (tmp_path / "list.csv").write_bytes(text.encode("utf-8-sig"))
    lines = json_lines(referee("hear", "--list", tmp_path / "list.csv", "--json"))
    assert [(line["verdict"], line["text"]) for line in lines] == [
        ("said", "last card"),
        ("not-said", "last card"),
    ]


def test_a_damaged_model_names_its_remedy(tmp_path):
    shutil.copytree(model.find_model(), tmp_path / "model")
    (tmp_path / "model/am/final.mdl").write_bytes(b"damaged")
    with pytest.raises(RefereeError, match="Unzip"):
        VoskRecogniser(tmp_path / "model")
    with pytest.raises(RefereeError, match="Unzip"):
        VoskRecogniser(Path("nowhere"))


@pytest.mark.parametrize(
    ("word", "phonemes"), [("a", 1), ("mao", 2), ("thats", 4), ("zywicki", 6), ("zzzth", 5)]
)
def test_a_word_is_looked_up_in_the_dictionary_or_else_spelt_out(word, phonemes):
    assert phonetics.length((word,)) == phonemes


@pytest.mark.parametrize(("behind", "written"), [(4.7, "mao"), (9, "now")])
def test_a_phrase_that_was_surely_said_is_written_though_a_word_like_it_reads_better(
    behind, written
):
    decoyed = Reading(("now",), 1.3), Reading(("mao",), behind), Reading(("no",), 9.5)
    heard = Heard(0, 0.5, decoyed, (Reading(("now",)), Reading(("no",), 5.2)), margin=45)
    assert best_words(heard, [("mao",)]) == (written,)

"""Calls, and words that are not worth writing down, through the real Vosk."""

from dataclasses import replace

import pytest

from referee.domain.observations import Heard, Lost, Reading
from referee.domain.words import to_words
from referee.rules.loader import load_ruleset
from referee.rules.spoken_calls import call_finder
from referee.rules.vocabulary import shipped_phrases
from referee.speech.clips import ClipChecker
from referee.speech.heard_calls import with_any_call
from referee.speech.listener import Listener
from referee.speech.phrase_check import Verdict, best_words
from referee.speech.transcription import is_probably_right
from simulator.ideal_sensors import hearing
from simulator.soundtrack import CONDITIONS, Soundtrack, flite
from tests.speech.test_speech import saying
from tests.support.helpers import stream

TALK = (
    "we went to the coast last summer and it rained the whole week",
    "my brother has started a new job in the city and he really likes it",
    "you should try the soup it is the best thing that she makes",
)


@pytest.fixture(scope="module")
def checker(recogniser):
    return ClipChecker(recogniser, shipped_phrases())


@pytest.mark.parametrize(
    ("call", "phrase", "voice"),
    [
        ("failure to say mao", "mao", "rms"),
        ("Ben, you forgot to say last card", "last card", "slt"),
        ("penalty for not saying have a nice day", "have a nice day", "awb"),
    ],
)
def test_a_call_is_heard_as_one_and_never_as_its_phrase(checker, call, phrase, voice):
    verdict, _, is_a_call = checker.check(saying(call, voice, "room"), phrase)
    assert is_a_call and verdict is not Verdict.SAID
    verdict, _, is_a_call = checker.check(saying(phrase, voice), phrase)
    assert not is_a_call and verdict is not Verdict.NOT_SAID


def test_only_words_that_are_probably_right_are_given(checker):
    def is_given(samples):
        heard = checker.hear(samples, [])
        return any(is_probably_right(best_words(one, shipped_phrases()), one) for one in heard)

    assert is_given(saying("have a nice day")) and is_given(saying("what did you just play"))
    assert not is_given(saying(TALK[0])[::-1].copy())


def test_a_run_of_talk_does_not_switch_hearing_off(recogniser):
    sound = Soundtrack(32, CONDITIONS["room"])
    sound.say(2, flite("have a nice day"))
    for start, voice in enumerate(("rms", "slt", "awb"), 12):
        at = start
        for line in TALK + TALK[:1]:
            at = sound.say(at, flite(line, voice))
    found = stream(Listener(recogniser), sound.samples())
    assert min(one.margin for one in found if isinstance(one, Heard)) < 12
    assert [one.why for one in found if isinstance(one, Lost) and one.is_sure] == []


def test_a_short_call_in_a_poor_reading_is_no_call():
    readings = (Reading(("okay",)), Reading(("talking",), behind=6.0))
    heard = replace(hearing(1.0, "okay"), decoyed=readings, open=readings)
    assert with_any_call(heard, call_finder(load_ruleset("catalina"), ("Ann", "Ben")), []) == heard


def test_a_call_that_one_decoding_misses_is_a_call_but_no_evidence():
    finder = call_finder(load_ruleset("catalina"), ("Ann", "Ben"))
    plain = hearing(1.0, "mao is what you wanted")
    split = replace(plain, open=(Reading(to_words("now is what he wanted")),))
    calls = [with_any_call(heard, finder, []) for heard in (plain, split)]
    assert [one.words for one in calls] == [plain.open[0].words] * 2
    assert [one.is_sure for one in calls] == [True, False]

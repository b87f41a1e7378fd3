"""The listener in a room: soft voices, music, knocks, bad microphones and its own voice."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.domain.captures import RATE, Played
from referee.domain.observations import Background, Heard, Lost, Regained, Spoke, Thumped, likeliest
from referee.game.command_parser import Command, CommandParser
from referee.simulator.ideal_sensors import ScriptReferee, flawless
from referee.simulator.soundtrack import CONDITIONS, Soundtrack, flite, in_blocks
from referee.speech.audibility import MUTED, TOO_LOUD, TOO_QUIET
from referee.speech.echo import without_echo
from referee.speech.listener import Listener
from tests.support.helpers import script, stream

GAME = script("1 flip 5H; 4 Ann plays 5S; 10 Ben plays 9S; 16 Cy plays 9D; 19 end")
FORGOT = [("Ben", "name-spades")]
RULING = "Ben: failure to say have a very nice day. One card. Ben: failure to say last card."


def table_sound(condition="quiet", ben=0.0):
    """Ann names her spade. Ben names his at the gain `ben`, so by default he is silent."""
    sound = Soundtrack(19, CONDITIONS[condition])
    sound.say(4.4, flite("five of spades", "rms"))
    sound.say(10.4, flite("nine of spades", "slt"), gain=ben)
    return sound


def hiss(seconds, size):
    return np.random.default_rng(0).normal(0, size, round(seconds * RATE))


@pytest.fixture
def listener(recogniser):
    listener = Listener(recogniser)
    listener.listen_for([("last", "card"), ("referee", "overrule")], {})
    return listener


def refereed(listener, samples):
    """The penalties for phrases, and what the table is told of the microphone."""
    cards, heard = [one.at for one in flawless(GAME)], []
    for block in in_blocks(samples.astype(np.int16)):
        heard += listener.hear(block.samples, block.at)
        if cards and cards[0] < block.at:
            listener.audibility.card_landed(cards.pop(0))
    observations = sorted([*flawless(GAME), *heard], key=lambda one: one.at)
    ruled = ScriptReferee(GAME).referee(observations).round
    complaints = [one.why for one in heard if isinstance(one, Lost) and one.is_sure]
    return [(penalty.player, penalty.rule) for penalty in ruled.penalties], complaints


@pytest.mark.parametrize("condition", ["quiet", "room"])
def test_a_phrase_left_out_is_called_and_one_said_softly_is_not(recogniser, condition):
    for gain, penalties in ((0, FORGOT), (10 ** (-15 / 20), [])):
        samples = table_sound(condition, ben=gain).samples()
        assert refereed(Listener(recogniser), samples) == (penalties, [])


def test_music_is_not_too_loud_and_a_soft_voice_under_it_costs_no_card(recogniser):
    samples = table_sound("music", ben=10 ** (-15 / 20)).samples()
    assert refereed(Listener(recogniser), samples) == ([], [])
    heard = stream(Listener(recogniser), samples)
    assert [one.hides_soft_voices for one in heard if isinstance(one, Background)] == [True]
    assert any("five" in likeliest(one.open) for one in heard if isinstance(one, Heard))


def test_a_phrase_under_somebody_elses_remark_is_not_penalised(listener):
    sound = table_sound(ben=0.4)
    sound.say(10, flite("could somebody put the kettle on for me", "awb"))
    assert refereed(listener, sound.samples()) == ([], [])


@pytest.mark.parametrize(
    ("gain", "noise", "complaint"),
    [(0, 0, MUTED), (0, 14, MUTED), (0.015, 0, TOO_QUIET), (0.03, 0, TOO_QUIET)],
    ids=["zeros", "hiss", "cancelling", "turned-down"],
)
def test_a_deaf_microphone_costs_no_card_and_is_named_once(listener, gain, noise, complaint):
    samples = table_sound(ben=1).samples() * gain + hiss(19, noise)
    assert refereed(listener, samples) == ([], [complaint])


def test_a_microphone_that_is_muted_in_play_costs_no_card(listener):
    samples = table_sound("room", ben=1).samples().astype(float)
    samples[9 * RATE :] = hiss(10, 14)
    assert refereed(listener, samples)[0] == []


def test_a_card_that_lands_unheard_where_all_were_heard_casts_doubt_on_the_microphone(listener):
    sound = Soundtrack(9)
    for at in (2, 4):
        sound.card(at, gain=3)
    seconds, faults = sound.samples().reshape(9, RATE), []
    for at, samples in enumerate(seconds):
        listener.hear(samples, at)
        if at in (2, 4, 6):
            listener.audibility.card_landed(at)
        faults.append(bool(listener.audibility.fault))
    assert faults == [True] * 2 + [False] * 5 + [True] * 2


def test_a_laptop_that_gates_silence_to_zeros_is_not_muted(listener):
    samples = table_sound().samples()
    samples[: 4 * RATE] = samples[6 * RATE :] = 0
    assert refereed(listener, samples) == (FORGOT, [])


def test_a_gating_laptop_is_not_called_muted_while_nobody_plays(listener):
    heard = stream(listener, np.zeros(90 * RATE, np.int16))
    assert [one.is_sure for one in heard if isinstance(one, Lost)] == [False]


def test_party_noise_is_reported_once_and_its_end_too(listener):
    party, quiet = (Soundtrack(9, CONDITIONS[name]) for name in ("party", "room"))
    quiet.say(7, flite("that is better"))
    heard = stream(listener, np.concatenate([party.samples(), quiet.samples()]))
    changes = [one for one in heard if isinstance(one, Lost | Regained)]
    assert [one.why for one in changes if isinstance(one, Lost) and one.is_sure] == [TOO_LOUD]
    assert isinstance(changes[-1], Regained)


def test_a_short_word_is_heard_after_a_long_quiet(listener):
    sound = Soundtrack(44, CONDITIONS["room"])
    for at in (12, 27, 42):
        sound.say(at, flite("mao", "awb"), gain=0.5)
    heard = [one for one in stream(listener, sound.samples()) if isinstance(one, Heard)]
    assert [round(one.at) for one in heard] == [12, 27, 42]


@pytest.mark.parametrize("condition", ["quiet", "room"])
def test_knocks_and_slaps_are_told_from_cards_speech_and_laughter(listener, condition):
    sound = Soundtrack(16, CONDITIONS[condition])
    for at in (2, 2.3, 2.6, 13.5):
        sound.knock(at)
    sound.slap(4)
    sound.card(5)
    sound.say(6, flite("pick a black ten to put back"))
    sound.say(9.5, flite("ha ha ha ha", "awb"))
    sound.say(13, flite("seven polar bears", "rms"))
    heard = stream(listener, sound.samples())
    thumps = [(round(one.at, 1), one.kind) for one in heard if isinstance(one, Thumped)]
    sure = [thump for thump in thumps if thump[1] != "unsure" and thump[0] < 13]
    assert [at for at, _ in sure] == [2, 2.3, 2.6, 4]
    assert [kind for _, kind in sure].count("knock") >= 2 and sure[-1][1] == "slap"
    assert 13.5 in dict(thumps) and 5 not in dict(thumps)
    assert all(one.at > 5.9 for one in heard if isinstance(one, Heard) and likeliest(one.decoyed))


def under_a_ruling(listener, words, gain=2, gap=slice(0)):
    sound = Soundtrack(9, CONDITIONS["room"])
    samples = sound.loudspeaker(1, flite(RULING, "slt"), gain)
    if words:
        sound.say(2, flite(words, "rms"))
    listener.expect_own_voice(Played(spoke := Spoke(1, 1 + len(samples) / RATE, RULING), samples))
    blocks, reports = list(in_blocks(sound.samples())), []
    for block in blocks:
        is_lost = any(block is lost for lost in blocks[gap])
        reports += listener.flush() if is_lost else listener.hear(block.samples, block.at)
    return spoke, [one for one in reports if isinstance(one, Heard)]


@pytest.mark.parametrize("gap", [slice(0), slice(20, 32)], ids=["whole", "with-a-gap"])
def test_its_own_voice_is_never_a_hearing(listener, gap):
    assert under_a_ruling(listener, "", gain=0.7, gap=gap)[1] == []


def test_a_loud_announcement_may_have_hidden_soft_words(listener):
    spoke, [heard] = under_a_ruling(listener, "", gain=4)
    assert heard.interrupts and heard.until > spoke.until and not heard.decoyed


def test_a_player_is_heard_under_its_own_voice(listener):
    spoke, [heard, *_] = under_a_ruling(listener, "referee, overrule")
    assert heard.interrupts and heard.until < spoke.until - 1
    assert CommandParser(GAME.ruleset, ("Ann", "Ben")).command_in(heard) == Command("overrule")


def test_in_a_recording_anything_may_have_been_said_under_its_own_voice(listener):
    sound = Soundtrack(8)
    spoke = Spoke(1, sound.say(1, flite(RULING)), RULING)
    listener.expect_own_voice(Played(spoke))
    [heard] = [one for one in stream(listener, sound.samples()) if isinstance(one, Heard)]
    assert replace(heard, until=0) == Heard(1, 0, reliable=False, interrupts=True)


@settings(max_examples=10)
@given(st.integers(0, 10**6), st.floats(0.5, 4), st.sampled_from(["slt", "rms", "kal16"]))
def test_the_echo_goes_whatever_the_room_delay_and_volume(seed, gain, voice):
    sound = Soundtrack(4, CONDITIONS["quiet"], seed)
    played = sound.loudspeaker(0, flite(RULING, voice), gain)
    heard = sound.samples()
    assert without_echo(heard, played, 0).var() < heard.var() / 50

"""The listener in a room: soft voices, music, knocks, bad microphones and its own voice."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.domain.captures import RATE, Played
from referee.domain.observations import Background, Heard, Lost, Regained, Spoke, Thumped, likeliest
from referee.game.command_parser import CommandParser
from referee.game.commands import Command
from referee.speech.audibility import MUTED, TOO_LOUD, TOO_QUIET
from referee.speech.echo import without_echo
from referee.speech.listener import Listener
from simulator.ideal_sensors import ScriptReferee, flawless
from simulator.soundtrack import CONDITIONS, Acoustics, Soundtrack, flite, in_blocks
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


def hum(seconds):
    """Mains buzz, which is louder than hiss and has a room's bass."""
    time = np.arange(round(seconds * RATE)) / RATE
    return sum(130 / n * np.sin(2 * np.pi * 50 * n * time) for n in range(1, 40))


def gated(samples):
    """Zeros in place of each 20 ms that holds only a quiet room's noise."""
    frames = samples.reshape(-1, RATE // 50)
    return (frames * (np.abs(frames).max(axis=1, keepdims=True) > 150)).ravel()


def proven(listener, samples, moments):
    """Whether the microphone was trusted at each of these moments."""
    changes = [one for one in stream(listener, samples) if isinstance(one, Lost | Regained)]
    return [isinstance([c for c in changes if c.at <= at][-1], Regained) for at in moments]


@pytest.mark.parametrize(
    ("condition", "gain", "left"),
    [
        ("room", 0, 0),
        ("room", 0, hiss(9.1, 14)),
        ("room", 0, hum(9.1)),
        ("room", 0.03, 0),
        ("quiet", 0, 0),
        ("quiet", 0, hiss(9.1, 16)),
        ("quiet", 0.01, 0),
    ],
    ids=["zeros", "hiss", "hum", "turned-down", "quiet-zeros", "hiss-as-loud", "quiet-turned-down"],
)
def test_a_microphone_muted_as_a_card_lands_is_doubted_at_once(listener, condition, gain, left):
    samples, muted = table_sound(condition, ben=1).samples().astype(float), round(9.9 * RATE)
    samples[muted:] = samples[muted:] * gain + left
    moments = 9.8, *np.arange(10.3, 19, 0.1)
    assert proven(listener, samples.astype(np.int16), moments) == [True] + [False] * 87


def test_a_microphone_that_is_unmuted_is_trusted_again(listener):
    samples = table_sound("room").samples()
    samples[round(5.7 * RATE) : round(7.5 * RATE)] = 0
    assert proven(listener, samples, [5.6, 7, 10]) == [True, False, True]


def test_a_gain_that_is_turned_down_slowly_is_noticed(listener):
    samples = table_sound("room", ben=1).samples()
    decibels = np.interp(np.arange(len(samples)) / RATE, [6, 10], [0, -30])
    faded = (samples * 10 ** (decibels / 20)).astype(np.int16)
    assert proven(listener, faded, [6, 11]) == [True, False]


def test_faint_talk_does_not_prove_a_microphone_that_was_turned_down(listener):
    sound = Soundtrack(16, Acoustics(35, 0.4))
    for at in (2, 6, 8, 10, 12, 14):
        sound.say(at, flite("have a very nice day"))
    samples = sound.samples()
    samples[5 * RATE :] //= 25
    assert proven(listener, samples, np.arange(4.5, 16)) == [True] + [False] * 11


def test_when_a_fan_stops_it_takes_a_voice_to_show_that_the_microphone_has_not(listener):
    fan, still = Soundtrack(4, CONDITIONS["room"]), Soundtrack(12)
    fan.say(2, flite("last card"))
    still.card(3, gain=2)
    still.say(5, flite("last card"))
    samples = np.concatenate([fan.samples(), still.samples()])
    assert proven(listener, samples, [3.9, 5, 7.2, 10, 15]) == [True, False, False, True, True]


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


@pytest.mark.parametrize("is_heard", [True, False])
def test_a_card_that_is_seen_before_its_sound_has_come_waits_for_that(listener, is_heard):
    sound = Soundtrack(9)
    for at in (2, 4, 6) if is_heard else (2, 4):
        sound.card(at, gain=3)
    cards, faults = [(2.5, 2), (4.5, 4), (5.5, 6)], []  # when each is reported, and when it landed
    for block in in_blocks(sound.samples()):
        listener.hear(block.samples, block.at)
        if cards and cards[0][0] < block.at:
            listener.audibility.card_landed(cards.pop(0)[1])
        faults += [block.at] if block.at > 5 and listener.audibility.fault else []
    assert faults == [] if is_heard else faults[0] > 6


@pytest.mark.parametrize("ben", [0, 1], ids=["silent", "muted"])
def test_behind_a_noise_gate_an_earlier_voice_convicts_nobody(listener, ben):
    samples = gated(table_sound(ben=ben).samples())
    samples[7 * RATE :] = 0
    assert refereed(listener, samples) == ([], [])


def test_behind_a_noise_gate_a_card_or_a_voice_is_proof_while_it_sounds(listener):
    sound = table_sound()
    sound.card(10, gain=3)
    moments = 3, 5, 8, 10.1, 11
    assert proven(listener, gated(sound.samples()), moments) == [False, True, False, True, False]


def test_behind_a_noise_gate_the_sound_of_the_card_is_enough_to_convict(listener):
    sound = table_sound()
    sound.card(10, gain=3)
    assert refereed(listener, gated(sound.samples())) == (FORGOT, [])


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

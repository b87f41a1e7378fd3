"""The live path: frames in real time, and a sound card that hears the referee's own voice."""

import json
import re
from dataclasses import replace

import numpy as np

from referee.domain.observations import Heard, Sighting, likeliest
from referee.speech.listener import Listener
from referee.speech.phrase_check import FAIR_MARGIN
from simulator.ideal_sensors import ScriptReferee, flawless
from simulator.simulated_game import SimulatedGame
from simulator.soundtrack import CONDITIONS, Soundtrack, flite
from simulator.stage import Appearance
from tests.support.devices import StreamingCamera
from tests.support.helpers import Running, penalties, referee, script, stream, until

APPEARANCE = Appearance(size=(800, 450), card_width=80)


def journal_text(folder):
    return (folder / "out/journal.jsonl").read_text()


def journalled(folder, what):
    lines = journal_text(folder).split("\n")[:-1]
    return [record for record in map(json.loads, lines) if record.get("what") == what]


def noticed(folder, player):
    """How likely the referee took the player's first foul to be.

    Live timing decides which frame shows a card, and which beat of the music falls on it. That can
    leave a real foul just under the 99% that a penalty needs, so the test asks for 90%.
    """
    suspected = [ruling["penalty"] for ruling in journalled(folder, "suspicion")]
    fouls = [*journalled(folder, "penalty"), *suspected]
    return next((foul["probability"] for foul in fouls if foul["player"] == player), 0)


def playing(simulated, camera, folder, *rules):
    simulated.scene.profile.save(folder / "table.toml")
    game = ["--players", "Ann,Ben,Cy", "--first", "Ann"]
    game += rules or ["--without", "slow-play,thank-you"]
    files = ["--table", folder / "table.toml", "--out", folder / "out"]
    return Running("play", *game, *files, "--camera", camera.address, "--json")


def test_at_a_quiet_table_a_missing_phrase_is_called_unaided(sound_card, tmp_path):
    simulated = SimulatedGame(
        script(
            "2 flip 5H; 4.5 Ann plays 5S; 5 Ann says five of spades;"
            "8.5 Ben plays 9S; 9 Ben says nine of spades;"
            "12.5 Cy plays 3S; 13 Cy says three of spades;"
            "16.5 Ann plays 6S; 17 Ann says six of spades; 22 Ben plays 4S; 32 end"
        ),
        APPEARANCE,
    )
    with StreamingCamera(simulated.scene) as camera, playing(simulated, camera, tmp_path) as game:
        game.expect("console")
        sound_card.play(simulated.soundtrack.samples())
        camera.start()
        call = "Ben: failure to say four of spades. One card."
        game.expect(call)
        assert until(lambda: journalled(tmp_path, "spoke"))[0]["text"] == call
        assert game.interrupt() == 0
        assert penalties(json.loads(game.expect('"summary"'))) == [("Ben", "missing-phrase")]


def test_a_game_with_spoken_corrections_gets_no_wrong_penalty(sound_card, recogniser, tmp_path):
    simulated = SimulatedGame(
        script(
            "2 flip 5H; 4.5 Ann plays 5S; 5 Ann says five of spades; 7.5 Ben plays 9S;"
            "16 Cy says referee, good call; 24 Ben says referee, overrule;"
            "30 Cy says referee, Ben has four cards; 36 Cy plays 9D; 38.5 Ann plays 2C; 42 end"
        ),
        APPEARANCE,
    )
    with StreamingCamera(simulated.scene) as camera, playing(simulated, camera, tmp_path) as game:
        game.expect("console")
        recording = sound_card.record(tmp_path / "room.raw")
        sound_card.play(simulated.soundtrack.samples())
        camera.start()
        game.expect("Ben: failure to say nine of spades. One card.")
        assert noticed(tmp_path, "Ben") > 0.9
        game.expect("Ben: penalty withdrawn.")
        game.expect("Ben has four cards.")
        game.expect("Ann: wrong card. One card. Take it back.")
        recording.terminate()
        assert game.interrupt() == 0
        assert penalties(json.loads(game.expect('"summary"'))) == [("Ann", "wrong-card")]

    lines = [json.loads(line).get("line", "") for line in journal_text(tmp_path).splitlines()]
    assert [line for line in lines if " says " in line] == ["? says five of spades"]
    listener = Listener(recogniser)
    listener.listen_for([("failure", "to", "say"), ("one", "card"), ("penalty", "withdrawn")], {})
    room = stream(listener, np.fromfile(tmp_path / "room.raw", np.int16))
    assert any("withdrawn" in likeliest(one.decoyed) for one in room if isinstance(one, Heard))


def test_an_overrule_said_over_the_announcement_cuts_it_short(sound_card, tmp_path):
    reason = "laying a card that has neither the rank nor the suit of the one that lies beneath it"
    (tmp_path / "rules.toml").write_text(f'[reasons]\nwrong-card = "{reason}, {reason}"')
    moves = (
        "1 flip 5H; 3 Ann plays 6H; 5 Ben plays 9H; 7 Cy plays 4H; 9 Ann plays 3H;"
        "11 Ben plays 10H; 13 Cy plays 2H; 15 Ann plays 9C; 18 end"
    )
    simulated = SimulatedGame(script(moves), APPEARANCE)
    objection = Soundtrack(3)
    objection.say(0.8, flite("referee, overrule", "rms"), gain=2)
    with (
        StreamingCamera(simulated.scene) as camera,
        playing(simulated, camera, tmp_path, "--rules", tmp_path / "rules.toml") as game,
    ):
        game.expect("console")
        camera.start()
        game.expect("Take it back.")
        sound_card.play(objection.samples())
        game.expect("Ann: penalty withdrawn.")
        until(lambda: len(journalled(tmp_path, "spoke")) == 2)
    ruling, withdrawal = journalled(tmp_path, "spoke")
    assert withdrawal["at"] < ruling["until"] - 1
    assert any(heard["interrupts"] for heard in journalled(tmp_path, "heard"))


SPADES = "2 flip 5H; 5 Ann plays 5S; 9 Ben plays 9S; 13 Cy plays 3S; 19 Ann plays 6S; 26 end"


def spades_named_under_music():
    """Ben is 15 dB softer than Ann, and Cy is talked over. Only Ann leaves a spade unnamed."""
    # The usual music is right at FAIR_MARGIN, where live timing decides whether speech is judged.
    room = Soundtrack(30, replace(CONDITIONS["music"], music=FAIR_MARGIN + 3))
    room.say(5.4, flite("five of spades", "rms"))
    room.say(9.4, flite("nine of spades", "slt"), gain=10 ** (-15 / 20))
    room.say(13, flite("could somebody put the kettle on for me", "rms"))
    room.say(13.4, flite("three of spades", "awb"), gain=0.5)
    return room.samples()


def test_soft_voices_under_music_and_talk_cost_no_card(sound_card, tmp_path):
    simulated, sound = SimulatedGame(script(SPADES), APPEARANCE), spades_named_under_music()
    with StreamingCamera(simulated.scene) as camera, playing(simulated, camera, tmp_path) as game:
        game.expect("console")
        sound_card.play(sound)
        camera.start()
        game.expect('"6S"')
        assert game.interrupt() == 0
        assert set(penalties(json.loads(game.expect('"summary"')))) <= {("Ann", "missing-phrase")}
    assert "says five of spades" in journal_text(tmp_path)
    assert not any("cannot hear" in line for line in game.lines)


def test_a_missing_phrase_is_still_noticed_under_that_music(recogniser):
    """Not live: a note can pass for a faint voice, depending on where the sound's blocks begin."""
    game, listener = script(SPADES), Listener(recogniser)
    listener.listen_for([], {})
    seen = [one for one in flawless(game) if isinstance(one, Sighting)]
    observations = sorted(seen + stream(listener, spades_named_under_music()), key=lambda o: o.at)
    judged = ScriptReferee(game).referee(observations, []).round
    fouls = [*judged.penalties, *judged.suspicions]
    assert any(foul.player == "Ann" and foul.probability > 0.9 for foul in fouls)
    assert {foul.player for foul in judged.penalties} <= {"Ann"}


def test_each_device_may_vanish_and_return(sound_card, tmp_path):
    simulated = SimulatedGame(
        script("1 flip 5H; 3.5 Ann plays 9H; 6 Ben plays 9S; 8.5 Cy plays 9D; 12 end"), APPEARANCE
    )
    command = Soundtrack(4)
    command.say(1, flite("referee, Ben has four cards", "rms"))
    with StreamingCamera(simulated.scene) as camera, playing(simulated, camera, tmp_path) as game:
        game.expect("console")
        camera.start()
        game.expect('"9H"')
        sound_card.unplug()
        game.expect("I cannot hear")
        game.expect("loudspeaker has gone")
        until(lambda: any('"9D"' in line for line in game.lines))
        camera.plugged_in = False
        game.expect("I cannot see")
        camera.plugged_in = True
        game.expect("I can see again")
        sound_card.plug_in()
        game.expect("I can hear again")

        def command_is_obeyed():
            has_played = sound_card.play(command.samples()).wait() == 0
            return has_played and any("Ben has four" in line for line in game.lines)

        until(command_is_obeyed)
        until(lambda: '"spoke"' in journal_text(tmp_path).partition("Ben has four")[2])
        assert game.interrupt() == 0
        assert penalties(json.loads(game.expect('"summary"'))) == []


def test_the_doctor_passes_working_devices_and_names_the_remedy_for_others(sound_card, tmp_path):
    scene = SimulatedGame(script("0 flip KH; 1 end"), APPEARANCE).scene
    scene.profile.save(tmp_path / "table.toml")
    assert "pulse" in referee("devices").stdout
    with StreamingCamera(scene) as camera:
        camera.start()
        talk = Soundtrack(60)
        for at in range(0, 60, 2):
            talk.say(at, flite("one two three", "rms"))
        sound_card.play(talk.samples())
        devices = ["--camera", camera.address, "--microphone", "PULSE"]
        report = referee("doctor", "--table", tmp_path / "table.toml", *devices).stdout
    assert "king of hearts" in report and "peaked at" in report
    missing = ["--camera", "63", "--microphone", "nothing", "--speaker", "nothing"]
    report = referee("doctor", *missing, status=1).stdout
    assert report.count("MEND") == 3 and "learned during the first lap" in report


def test_a_learner_speaks_a_phrase_in_practice(sound_card, tmp_path):
    (tmp_path / "rules.toml").write_text('[rules.always]\non = "move"\nsay = "purple elephant"')
    phrase = Soundtrack(2.5)
    phrase.say(0.3, flite("purple elephant", "rms"))
    flags = ["--all-rules", "--speak", "--mute", "--bots", 1, "--seed", 2]
    with Running("train", "--rules", tmp_path / "rules.toml", *flags) as game:
        game.type("\n")  # the bot moves, and then the learner is prompted
        game.expect("It is your move")
        game.type("d")
        game.expect("Newcomer draws")
        sound_card.play(phrase.samples()).wait()
        game.type("\n\n")
        game.expect("Newcomer says “purple elephant”")
        game.expect("It is your move")
        assert not any("Newcomer: " in line for line in game.lines)


def test_a_muted_microphone_is_named(sound_card):
    report = referee("doctor", "--camera", "63", status=1).stdout
    assert re.search(r"MEND  Microphone: .* peaked at -\d+ dB.*unmute it", report)

"""Referees a table: connects a feed, the voice and the session's folder to the pipeline."""

from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from referee.announcements import likely_parts
from referee.devices.awake import staying_awake
from referee.devices.captures import Capture, Clock, Frame
from referee.devices.feeds import Feed, LiveFeed, RecordedFeed
from referee.devices.recorder import Recorder, join_parts
from referee.devices.voice import Voice, open_voice
from referee.errors import RefereeError
from referee.pipeline import Pipeline
from referee.session import Entry, RoundBegan
from referee.sitting import Follower, Sitting
from referee.speech.listener import Listener
from referee.speech.model import load_recogniser
from referee.speech.own_voice import Played
from referee.table import TableProfile, default_profile_file, load_profile
from referee.transcript.archive import own_voice_in
from referee.transcript.evidence import Evidence
from referee.vision.patches import Image
from referee.vision.reader import CardReader
from referee.vision.taught import TaughtDeck
from referee.vision.watcher import Watcher


@dataclass(frozen=True)
class Equipment:
    """Which devices and files to use. An empty name means the system's choice."""

    table: Path | None = None
    video: Path | None = None
    camera: str = ""
    microphone: str = ""
    speaker: str = ""
    speech_model: Path | None = None
    mute: bool = False
    quiet: bool = False
    record: bool = False
    evidence: bool = True
    real_time: bool | None = False  # for a video. None: only if there is a voice to keep pace with


def card_reader(profile: TableProfile) -> CardReader:
    return CardReader(TaughtDeck.load(Path(profile.deck)) if profile.deck else None)


class Refereeing:
    """Call `step` until it returns False, and then `close`. All on one thread."""

    def __init__(
        self, sitting: Sitting, equipment: Equipment, followers: Iterable[Follower]
    ) -> None:
        self.sitting, self.session = sitting, sitting.session
        self.picture: Image | None = None  # the latest
        self._equipment, self.clock = equipment, Clock(sitting.session.now)
        self.spoke_at = 0.0  # by that clock, when the voice last began
        self._voice: Voice | None = None
        self._notices: list[str] = []  # any thread may add one
        self._has_begun = self._has_ended = self._has_kept_a_profile = False
        with ExitStack() as opened:
            self._closing = opened
            self._start(followers)
            self._closing = opened.pop_all()
        self.host = self.pipeline.host

    def step(self) -> bool:
        if not (self._has_begun or self._equipment.video):
            self._feed.read()  # what came while the models were loading is stale
            self.pipeline.start_at(self.clock())
        self._has_begun, captures = True, self._feed.read()
        self._keep_up_with_the_voice()
        for capture in captures:
            self.pipeline.feed(capture)
        if self._feed.ended:
            self._finish()
        return not self._feed.ended

    def close(self) -> None:
        self._closing.close()

    def _start(self, followers: Iterable[Follower]) -> None:
        equipment, session, closing = self._equipment, self.session, self._closing
        profile, self._had_a_profile = (
            load_profile(equipment.table),
            default_profile_file().exists(),
        )
        watcher = Watcher(profile, card_reader(profile))
        if not equipment.mute:
            self._voice = open_voice(equipment.speaker, self.clock, self._notices.append)
        if voice := self._voice:
            closing.callback(lambda: voice.close(finish=self._has_ended))
        self._feed = self._open_feed(profile)
        closing.callback(self._feed.close)
        listener = Listener(load_recogniser(equipment.speech_model, self._notices.append))

        self.sitting.details["source"] = "video" if equipment.video else "live"
        speaking: list[Follower] = [voice, self._prepare_voice] if voice else []
        self.sitting.open([*speaking, *followers])
        closing.callback(self.sitting.close)
        self.pipeline = Pipeline(session, profile, watcher, listener, equipment.quiet)
        self.pipeline.taps.append(self._keep_picture)
        self.pipeline.table.keep = self._keep_profile
        if voice:
            self.pipeline.hush = voice.hush
        self._prepare_voice(None)
        if equipment.evidence:
            evidence = Evidence(session, self.sitting.folder, lambda: watcher.mirrored)
            self.pipeline.taps.append(evidence.capture)
            session.followers.append(evidence)
        if equipment.record:
            self._record(profile)
        if equipment.video:
            for spoke in own_voice_in(equipment.video):
                self.pipeline.own_voice(Played(spoke))
        else:
            closing.enter_context(staying_awake())

    def _open_feed(self, profile: TableProfile) -> Feed:
        equipment = self._equipment
        if not equipment.video:
            return LiveFeed(equipment.camera or profile.camera, equipment.microphone, self.clock)
        join_parts(equipment.video)
        paced = bool(self._voice) if equipment.real_time is None else equipment.real_time
        return RecordedFeed(equipment.video, self.clock if paced else None)

    def _record(self, profile: TableProfile) -> None:
        start = self.session.now
        file = self.sitting.folder / f"recording{f'-{start:.1f}' if start else ''}.mp4"
        profile.save(file.with_suffix(".toml"))
        recorder = Recorder(file, start)
        self.pipeline.taps.append(recorder.capture)
        self._closing.callback(recorder.close)

    def _keep_profile(self, profile: TableProfile) -> None:
        """It replaces neither a file that the user named, nor their table with a video's."""
        file = default_profile_file()
        if self._equipment.table or (self._equipment.video and self._had_a_profile):
            file = self.sitting.folder / "learned-table.toml"
        try:
            (profile.save if self._has_kept_a_profile else profile.replace_file)(file)
        except RefereeError as error:
            self.session.notify(str(error))
            return
        if not self._has_kept_a_profile:
            self.session.notify(f"The table profile is saved in {file}")
        self._has_kept_a_profile = True

    def _keep_picture(self, capture: Capture) -> None:
        if isinstance(capture, Frame):
            self.picture = capture.picture

    def _prepare_voice(self, entry: Entry | None) -> None:
        if self._voice and (entry is None or isinstance(entry, RoundBegan)):
            game = self.session.round
            self._voice.prepare(likely_parts(game.ruleset, game.setup.players))

    def _keep_up_with_the_voice(self) -> None:
        while self._notices:
            self.session.notify(self._notices.pop(0))
        if not (voice := self._voice):
            return
        for played in voice.take_played():
            self.spoke_at = played.spoke.at
            if not self._equipment.video:  # a recording cannot hear what is said now
                self.pipeline.own_voice(played)
        voice.holding = self.pipeline.phrase_is_due

    def _finish(self) -> None:
        self.pipeline.finish()
        self._has_ended = True
        if isinstance(self._feed, RecordedFeed) and self._feed.video.ended_early:
            video = self._feed.video
            self.session.notify(
                f"{video.file} is cut short at {video.reached:.0f} of {video.seconds:.0f} seconds. "
                "Copy it again to judge the rest."
            )

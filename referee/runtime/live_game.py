"""Referees a table: connects a feed, the voice and the session's folder to the pipeline."""

from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from referee.devices.awake import staying_awake
from referee.devices.clock import Clock
from referee.devices.feeds import Feed, LiveFeed, RecordedFeed
from referee.devices.recorder import join_parts
from referee.devices.recordings import Video
from referee.devices.voice import Voice, open_voice
from referee.domain.captures import Capture, Frame, Image, Played
from referee.errors import RefereeError
from referee.game.announcements import likely_parts
from referee.game.records import Entry, RoundBegan
from referee.game.session import Subscriber, speaking_subscriber
from referee.runtime.device_options import DeviceOptions
from referee.runtime.known_words import known_words
from referee.runtime.pipeline import Pipeline
from referee.runtime.session_recording import SessionRecording
from referee.speech.listener import Listener
from referee.speech.model import load_recogniser
from referee.storage import files
from referee.storage.table_profile import (
    TableProfile,
    change_profile,
    default_profile_file,
    learned_deck_file,
    load_profile,
)
from referee.transcript.archive import own_voice_in
from referee.transcript.evidence import Evidence
from referee.transcript.stored_session import StoredSession
from referee.vision.reader import CardReader
from referee.vision.taught_deck import TaughtDeck
from referee.vision.watcher import Watcher


def card_reader(profile: TableProfile) -> CardReader:
    return CardReader(TaughtDeck.load(Path(profile.deck)) if profile.deck else None)


class LiveGame:
    """Call `step` until it returns False, and then `close`, all from one thread."""

    def __init__(
        self,
        stored_session: StoredSession,
        options: DeviceOptions,
        subscribers: Iterable[Subscriber],
    ) -> None:
        self.stored_session, self.session = stored_session, stored_session.session
        self.picture: Image | None = None  # the latest frame
        self.options, self.clock = options, Clock(stored_session.session.now)
        self.spoke_at = 0.0  # when the latest announcement began, by `clock`
        self._voice: Voice | None = None
        self._notices: list[str] = []  # any thread may add one
        self._has_begun = self._has_ended = self._has_saved_profile = False
        with ExitStack() as opened:
            self._closing = opened
            opened.callback(stored_session.close)
            self._start(subscribers)
            self._closing = opened.pop_all()
        self.commands = self.pipeline.commands

    def step(self) -> bool:
        if not (self._has_begun or self.options.video):
            self._feed.read()  # what came while the models were loading is stale
            self.pipeline.start_at(self.clock())
        self._has_begun, captures = True, self._feed.read()
        self._sync_with_voice()
        for capture in captures:
            self.pipeline.feed(capture)
        if self._feed.ended:
            self._finish()
        return not self._feed.ended

    def close(self) -> None:
        self._closing.close()

    def _start(self, subscribers: Iterable[Subscriber]) -> None:
        options, session, closing = self.options, self.session, self._closing
        profile = load_profile(options.table)
        self._had_a_profile = default_profile_file().exists()
        watcher = Watcher(profile, card_reader(profile))
        if not options.mute:
            self._voice = open_voice(options.speaker, self.clock, self._notices.append)
        if voice := self._voice:
            closing.callback(lambda: voice.close(finish=self._has_ended))
        self._feed = self._open_feed(profile, watcher)
        closing.callback(self._feed.close)
        recogniser = load_recogniser(options.speech_model, self._notices.append)
        listener, session.knows = Listener(recogniser), known_words(lambda: recogniser)

        speaking: list[Subscriber] = []
        if voice:
            speaking = [speaking_subscriber(voice.say), self._prepare_voice]
        source = "video" if options.video else "live"
        self.stored_session.open([*speaking, *subscribers], source, options.quiet, options.evidence)
        closing.callback(self.stored_session.close)  # before the devices, which may hang
        self.pipeline = Pipeline(session, profile, watcher, listener, self._real_time)
        self.pipeline.capture_subscribers.append(self._keep_picture)
        self.pipeline.table.save_profile = self._save_profile
        self.pipeline.deck.load(learned_deck_file(options.table), may_save=not options.video)
        closing.callback(self.pipeline.deck.save)
        if voice:
            self.pipeline.interrupt_voice = voice.interrupt
        self._prepare_voice(None)
        if session.evening.modes.evidence:
            evidence = Evidence(session, self.stored_session.folder, watcher)
            self.pipeline.capture_subscribers.append(evidence.capture)
            session.subscribers.append(evidence)
        if options.record:
            recording = SessionRecording(self.stored_session, profile)
            self.pipeline.capture_subscribers.append(recording.capture)
            closing.callback(recording.close)
        if options.video:
            listener.audibility.why_silent = "the video's sound has gone silent"
            for spoke in own_voice_in(options.video):
                self.pipeline.own_voice(Played(spoke))
        else:
            closing.enter_context(staying_awake())

    def _open_feed(self, profile: TableProfile, watcher: Watcher) -> Feed:
        options = self.options
        if not options.video:
            return LiveFeed(options.camera or profile.camera, options.microphone, self.clock)
        join_parts(options.video)
        video = Video(options.video) if options.record else Video(options.video, watcher.wants)
        return RecordedFeed(video, self.clock if self._real_time else None)

    @property
    def _real_time(self) -> bool:
        options = self.options
        is_paced = bool(self._voice) if options.real_time is None else options.real_time
        return is_paced or not options.video

    def _save_profile(self, profile: TableProfile) -> None:
        """Never replaces a profile that the user named, nor their saved one with a video's."""
        file = default_profile_file()
        if self.options.table or (self.options.video and self._had_a_profile):
            file = self.stored_session.folder / "learned-table.toml"
        learned = {"zones": profile.zones, "seats": profile.seats, "mirrored": profile.mirrored}
        try:
            kept = "" if self._has_saved_profile else files.set_aside(file, ".previous.toml")
            change_profile(learned, file, if_none=profile)
        except RefereeError as error:
            self.session.notify(str(error))
            return
        if not self._has_saved_profile:
            self.session.notify(f"The table profile is saved in {file}. {kept}".strip())
        self._has_saved_profile = True

    def _keep_picture(self, capture: Capture) -> None:
        if isinstance(capture, Frame):
            self.picture = capture.picture

    def _prepare_voice(self, entry: Entry | None) -> None:
        if self._voice and (entry is None or isinstance(entry, RoundBegan)):
            game = self.session.round
            self._voice.prepare(likely_parts(game.ruleset, game.setup.players))

    def _sync_with_voice(self) -> None:
        while self._notices:
            self.session.notify(self._notices.pop(0))
        if not (voice := self._voice):
            return
        for played in voice.take_played():
            self.spoke_at = played.spoke.at
            if not self.options.video:  # a recording cannot hear what is said now
                self.pipeline.own_voice(played)
        voice.on_hold = self.pipeline.interpreter.phrase_is_due

    def _finish(self) -> None:
        self.pipeline.finish()
        self._has_ended = True
        if isinstance(self._feed, RecordedFeed) and self._feed.video.ended_early:
            video = self._feed.video
            self.session.notify(
                f"{video.file} is cut short at {video.reached:.0f} of {video.seconds:.0f} seconds. "
                "Copy it again to judge the rest."
            )

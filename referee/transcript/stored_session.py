"""A session with its folder and its group: begun afresh, or carried on from its journal."""

import datetime
import secrets
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from referee.bots.rule_inventor import Inventor
from referee.domain import events
from referee.engine.new_names import check_new_names
from referee.engine.setup import Setup
from referee.errors import RefereeError
from referee.game.evening import Evening
from referee.game.group_files import group_file, holding
from referee.game.lineup import Changes, Lineup
from referee.game.plan import Plan
from referee.game.records import Closed, Crashed, DamageReported, SessionBegan
from referee.game.session import Session, Subscriber
from referee.game.wording import timestamp
from referee.storage import files
from referee.transcript import folders, resuming
from referee.transcript.archive import Archive, NoRoundError
from referee.transcript.group_keeper import GroupKeeper, group_to_resume
from referee.transcript.journal import Journal
from referee.transcript.summary import renew_caches


class StoredSession:
    """It holds its locks from before it reads anything until it is closed.

    Nothing is written until it is opened, so a start that fails leaves no empty session.
    """

    def __init__(self, session: Session, folder: Path | None) -> None:
        self.session, self._folder = session, folder
        self.header = SessionBegan()  # of a new one
        self.keeper: GroupKeeper | None = None
        self.notices: list[str] = []  # shown when it is opened
        self.warnings: dict[int, str] = {}  # what a damaged journal has cost, by the round in play
        self.mishaps: list[str] = []  # once it is closed: what could not be saved in its place
        self.is_whole = True  # false if some of its transcript or recording is saved nowhere
        self.is_interrupted = False  # it is being closed, but not by the table's wish
        self.lineup = session.evening.lineup  # with which it begins, or carries on
        self._start: Setup | Archive
        self.closing = ExitStack()

    @classmethod
    def new(cls, plan: Plan) -> "StoredSession":
        check_new_names(plan.setup.players, plan.ruleset)
        lineup = plan.group.lineup if plan.group else Lineup(plan.ruleset, plan.setup.players)
        if plan.secret_rules:
            lineup = lineup.with_secret_rules(plan.secret_rules, plan.inventor)
        stored = cls(Session(Evening(lineup), plan.inventor), plan.out)
        stored._start, stored.header = plan.setup, SessionBegan(learners=plan.learners)
        return stored

    @classmethod
    def of_a_group(cls, name: str, make_plan: Callable[[], Plan]) -> "StoredSession":
        """`make_plan` reads the group, so it is called only once that is locked."""
        with ExitStack() as held:
            held.enter_context(holding(name))
            stored = cls.new(plan := make_plan())
            assert plan.group
            stored.keeper = GroupKeeper(plan.group)
            stored.header = replace(
                stored.header, group=plan.group.name, evening=secrets.token_hex(4)
            )
            stored.notices.append(plan.group.greeting())
            stored.closing = held.pop_all()
        return stored

    @classmethod
    def resumed(
        cls,
        folder: Path,
        changes: Changes | None = None,
        secret_rules: int = 0,
        inventor: Inventor | None = None,
    ) -> "StoredSession":
        """The changes hold from the next round."""
        with ExitStack() as held:
            held.enter_context(folders.holding(folder))
            try:
                archive = Archive(folder)
            except NoRoundError as error:
                remedy = "Leave out --resume and --out."
                raise RefereeError(f"{error} Start a new evening.", remedy) from None
            if (evening := archive.evening).syllabus:
                raise RefereeError(f"{folder} is a practice.", "Carry on with referee train.")
            stored, group = cls(Session(evening, inventor), folder), None
            if name := resuming.group_name(archive):
                held.enter_context(holding(name))
                if not group_file(name).exists():
                    stored.notices.append(f"The group {name} is gone, so I have made it again.")
                stored.keeper = GroupKeeper(group := group_to_resume(name, archive))
            as_stored = resuming.lineup_for(evening, group)
            lineup = as_stored.changed(changes or Changes(), evening.everyone)
            evening.check_deal(lineup, as_stored)
            if more := resuming.secret_rules_lacking(evening, secret_rules):
                lineup = lineup.with_secret_rules(more, stored.session.inventor)
            stored.lineup, stored._start = lineup, archive
            stored.warnings[evening.number] = " ".join(resuming.losses(archive))
            stored.notices += resuming.news(evening, lineup)
            stored.closing = held.pop_all()
        return stored

    @property
    def folder(self) -> Path:
        assert self._folder, "open it first"
        return self._folder

    def open(
        self,
        subscribers: Iterable[Subscriber],
        source: str = "keyboard",
        quiet: bool = False,
        evidence: bool = True,
    ) -> None:
        """An evening that is carried on stays quiet, or without evidence, if it was."""
        session, start = self.session, self._start
        modes = ({"quiet": True} if quiet else {}) | ({} if evidence else {"evidence": False})
        session.subscribers = list(subscribers)
        if isinstance(start, Setup):
            self._begin(start, source, modes)
        else:
            self._carry_on(start, modes)
        for notice in filter(None, [*self.notices, *self.warnings.values()]):
            session.notify(notice)

    def close(self) -> None:
        self.closing.close()

    def _begin(self, setup: Setup, source: str, modes: dict[str, bool]) -> None:
        session, self._folder = self.session, folders.new_folder(self._folder)
        self.closing.enter_context(folders.holding(self.folder))
        _check_is_unused(self.folder)
        self._store_in(Journal(self.folder, session.notify))
        started = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
        with session.step():
            session.publish(replace(self.header, started=started, source=source))
            session.begin_round(setup, self.lineup)
            if modes:
                session.set_modes(**modes)

    def _carry_on(self, archive: Archive, modes: dict[str, bool]) -> None:
        session = self.session
        self._store_in(Journal(self.folder, session.notify, archive.lines.check, archive.settings))
        if archive.lines.is_cut_off:
            session.publish(Crashed(session.now))
        with session.step():
            if archive.is_in_doubt or archive.settings_are_lost:
                session.publish(DamageReported(session.now, archive.lines_read))
                session.apply(events.Suspend(session.now, "all"))
            if archive.settings_are_lost:
                modes = {"quiet": True, "evidence": False}
            if modes:
                session.set_modes(**modes)
            if self.lineup != session.evening.lineup:
                session.change(self.lineup)

    def _store_in(self, journal: Journal) -> None:
        self.closing.callback(self._save_at_the_end, journal)
        files.keep_private(self.folder, folders.own_files(self.folder))
        self.session.store = journal.write
        if self.keeper:
            self.keeper.follow(self.session, folders.name_of(self.folder))

    def _save_at_the_end(self, journal: Journal) -> None:
        session, keeper = self.session, self.keeper
        if not (self.is_interrupted or isinstance(sys.exception(), Exception)):
            session.publish(Closed(session.now))
        session.store = lambda step: None
        journal.close()
        if journal.failure:
            problem = f"Cannot write the transcript in {self.folder}: {journal.failure}."
            if copy := journal.rescue():
                self._folder = copy
                is_safe = folders.is_listed(copy)
                advice = "" if is_safe else " That is a temporary folder, so move it soon."
                self.mishaps.append(f"{problem} I saved it in {copy} instead.{advice}")
            else:
                self.is_whole, since = False, timestamp(journal.whole_until).strip()
                lost = f"it is lost from {since} on" if journal.whole_until >= 1 else "it is lost"
                self.mishaps.append(f"{problem} No other place had room, so {lost}.")
        if keeper and (problem := keeper.save(session.evening, folders.name_of(self.folder))):
            remedy = f"until this evening is carried on from {self.folder}"
            if folders.is_listed(self.folder):
                remedy = "but takes it from the transcript"
            self.mishaps.append(f"{problem} The group lacks the latest of tonight, {remedy}.")
        if folders.is_listed(self.folder):
            renew_caches(self.folder)


def _check_is_unused(folder: Path) -> None:
    """An empty journal, as a full disk leaves, is no session."""
    if not ((folder / folders.JOURNAL).exists() and (folder / folders.JOURNAL).stat().st_size):
        return
    or_resume = ""
    with suppress(RefereeError):
        if not Archive(folder, moves=False).evening.syllabus:
            or_resume = ", or carry on with --resume"
    raise RefereeError(f"{folder} already holds a session.", f"Choose another --out{or_resume}.")

"""A session together with its folder: begun afresh, or carried on from its journal."""

import datetime
import secrets
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from referee.bots.rule_inventor import Inventor
from referee.domain import events
from referee.engine.evening import Evening
from referee.engine.new_names import check_new_names
from referee.engine.setup import Setup
from referee.errors import RefereeError
from referee.game.changes import Changes
from referee.game.group import PastEvening
from referee.game.group_files import holding
from referee.game.group_keeper import GroupKeeper
from referee.game.plan import Plan
from referee.game.session import Session, Subscriber
from referee.rules.added import THE_REFEREE
from referee.transcript import resuming
from referee.transcript.archive import Archive, NoRoundError, read_archive
from referee.transcript.journal import JOURNAL, Journal, new_folder, sessions_folder
from referee.transcript.rescue import rescue
from referee.transcript.summary import renew_caches
from referee.transcript.wording import timestamp


class StoredSession:
    """Nothing is written until it is opened, so a start that fails leaves no empty session."""

    def __init__(self, session: Session, first: Setup | None, folder: Path | None) -> None:
        self.session = session
        self.details: dict[str, object] = {"source": "keyboard"}  # for the journal's first line
        self.notices: list[str] = []  # shown when it is opened
        self.keeper: GroupKeeper | None = None
        self.mishaps: list[str] = []  # once it is closed: what could not be saved in its place
        self.is_whole = True  # false if some of its transcript or recording is saved nowhere
        self._first, self._folder = first, folder
        self._lacks_moves = False  # of the round in play
        self._has_changed = False  # since its journal ended
        self._journal: Journal
        self._closing = ExitStack()

    @classmethod
    def new(cls, plan: Plan) -> "StoredSession":
        check_new_names(plan.setup.players, plan.ruleset)
        group = plan.group
        evening = group.next_evening() if group else Evening(plan.ruleset, plan.setup.players)
        session = Session(evening, learners=dict(plan.learners), inventor=plan.inventor)
        stored_session = cls(session, plan.setup, plan.out)
        if group:
            tonight = PastEvening(id=secrets.token_hex(4), date=datetime.date.today())
            stored_session.keeper = GroupKeeper(group, session, tonight)
            stored_session.details |= {"group": group.name, "evening": tonight.id}
            stored_session.notices.append(group.greeting())
        if plan.secret_rules:
            session.add_secret_rules(plan.secret_rules)
        return stored_session

    @classmethod
    def resumed(
        cls,
        folder: Path,
        changes: Changes | None = None,
        secret_rules: int = 0,
        inventor: Inventor | None = None,
    ) -> "StoredSession":
        """The changes hold from the next round. Rules invented that evening count as asked for."""
        try:
            archive = read_archive(folder)
        except NoRoundError as error:
            remedy = "Leave out --resume and --out."
            raise RefereeError(f"{error} Start a new evening.", remedy) from None
        if archive.syllabus:
            raise RefereeError(f"{folder} is a practice.", "Carry on learning with referee train.")
        evening = archive.evening()
        session = Session(evening, learners=archive.learners, inventor=inventor or Inventor())
        stored_session = cls(session, None, folder)
        stored_session._lacks_moves = archive.rounds[-1].is_damaged and not session.round.over
        notices = stored_session.notices
        notices += [f"Carrying on with {resuming.described(archive)}.", *resuming.losses(archive)]
        resuming.restore_credits(evening, archive)
        players, ruleset = evening.players, evening.ruleset
        if found := resuming.group_of(archive):
            group, tonight = found
            resuming.catch_up(evening, archive, group)
            stored_session.keeper = GroupKeeper(group, session, tonight)
        elif "group" in archive.header:
            notices.append("No group here has this evening, so only its transcript will be kept.")
        if changes:
            changes.apply(evening)
        invented = sum(
            credit.author == THE_REFEREE and credit.date >= resuming.began_on(archive)
            for credit in evening.credits.values()
        )
        if secret_rules > invented or secret_rules < 0:
            session.add_secret_rules(secret_rules - invented)
        if evening.players != players:
            notices.append(f"From the next round, the players are {', '.join(evening.players)}.")
        if evening.ruleset.as_data() != ruleset.as_data():
            notices.append("The rules change from the next round.")
        stored_session._has_changed = (players, ruleset) != (evening.players, evening.ruleset)
        return stored_session

    @property
    def folder(self) -> Path:
        assert self._folder, "open it first"
        return self._folder

    def open(self, subscribers: Iterable[Subscriber]) -> None:
        session, keeper = self.session, self.keeper
        with ExitStack() as opened:
            if keeper:
                opened.enter_context(holding(keeper.group.name))
            if self._first:
                _check_is_unused(self._folder)
                self._folder = new_folder(self._folder)
            if self._is_listed:
                opened.callback(renew_caches, self.folder)
            self._journal = journal = Journal(self.folder, session)
            opened.callback(journal.close)
            session.subscribers = [journal, *subscribers]
            if keeper:
                keeper.tonight = keeper.tonight.model_copy(update={"transcript": self._name()})
                session.subscribers.insert(1, keeper)  # nothing is announced before it is saved
            if self._first:
                journal.begin(learners=session.learners, **self.details)
                session.begin_round(self._first)
            elif self._has_changed:
                session.evening_changed()
            if self._lacks_moves:
                session.apply(events.Suspend(session.now, "all"))
            if keeper:
                keeper.save()
            for notice in self.notices:
                session.notify(notice)
            opened.callback(self._save_at_the_end)
            self._closing = opened.pop_all()

    def read(self) -> Archive:
        """All that has happened so far, whether or not the disk had room for it."""
        return read_archive(self.folder, unwritten=self._journal.unwritten)

    def close(self) -> None:
        self._closing.close()

    def _save_at_the_end(self) -> None:
        journal, keeper = self._journal, self.keeper
        journal.close()
        self.session.subscribers.remove(journal)
        if failure := journal.failure:
            problem = f"Cannot write the transcript in {self.folder}: {failure.cause}."
            if copy := rescue(journal):
                self._folder = copy
                advice = "" if self._is_listed else " That is a temporary folder, so move it soon."
                self.mishaps.append(f"{problem} I saved it in {copy} instead.{advice}")
            else:
                self.is_whole, since = False, timestamp(failure.since).strip()
                lost = f"it is lost from {since} on" if failure.since >= 1 else "it is lost"
                self.mishaps.append(f"{problem} No other place had room, so {lost}.")
        if keeper:
            keeper.tonight = keeper.tonight.model_copy(update={"transcript": self._name()})
            keeper.save()
            if keeper.problem:
                self.mishaps.append(f"{keeper.problem} The group lacks the latest of tonight.")

    @property
    def _is_listed(self) -> bool:
        return self.folder.absolute().parent == sessions_folder().absolute()

    def _name(self) -> str:
        """What `referee transcript` takes to find this session."""
        return self.folder.name if self._is_listed else str(self.folder.absolute())


def _check_is_unused(folder: Path | None) -> None:
    """An empty journal, as a full disk leaves, is no session."""
    if not (folder and (folder / JOURNAL).exists() and (folder / JOURNAL).stat().st_size):
        return
    try:
        is_an_evening = not read_archive(folder, moves=False).syllabus
    except RefereeError:
        is_an_evening = False
    or_resume = ", or carry on with --resume" if is_an_evening else ""
    raise RefereeError(f"{folder} already holds a session.", f"Choose another --out{or_resume}.")

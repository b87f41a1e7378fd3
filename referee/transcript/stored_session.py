"""A session together with its folder: begun afresh, or carried on from its journal."""

import datetime
import secrets
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from referee.bots.rule_inventor import Inventor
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
from referee.transcript.archive import read_archive
from referee.transcript.journal import Journal, new_folder, sessions_folder
from referee.transcript.summary import renew_caches


class StoredSession:
    """Nothing is written until it is opened, so a start that fails leaves no empty session."""

    def __init__(self, session: Session, first: Setup | None, folder: Path | None) -> None:
        self.session = session
        self.details: dict[str, object] = {"source": "keyboard"}  # for the journal's first line
        self.notices: list[str] = []  # shown when it is opened
        self.keeper: GroupKeeper | None = None
        self._first, self._folder = first, folder
        self._has_changed = False  # since its journal ended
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
        archive = read_archive(folder)
        if archive.syllabus:
            raise RefereeError(f"{folder} is a practice.", "Carry on learning with referee train.")
        evening = archive.evening()
        session = Session(evening, learners=archive.learners, inventor=inventor or Inventor())
        stored_session = cls(session, None, folder)
        notices = stored_session.notices
        notices += filter(
            None, [f"Carrying on with {resuming.described(archive)}.", archive.damage]
        )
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
                self._folder = new_folder(self._folder)
            if self._is_listed:
                opened.callback(renew_caches, self.folder)
            journal = Journal(self.folder, session.notify)
            opened.callback(lambda: journal.close(session.now))
            session.subscribers = [journal, *subscribers]
            if keeper:
                keeper.tonight = keeper.tonight.model_copy(update={"transcript": self._name()})
                session.subscribers.insert(1, keeper)  # nothing is announced before it is saved
            if self._first:
                journal.begin(learners=session.learners, **self.details)
                session.begin_round(self._first)
            elif self._has_changed:
                session.evening_changed()
            if keeper:
                keeper.save()
                opened.callback(keeper.save)
            for notice in self.notices:
                session.notify(notice)
            self._closing = opened.pop_all()

    def close(self) -> None:
        self._closing.close()

    @property
    def _is_listed(self) -> bool:
        return self.folder.absolute().parent == sessions_folder().absolute()

    def _name(self) -> str:
        """What `referee transcript` takes to find this session."""
        return self.folder.name if self._is_listed else str(self.folder.absolute())

"""A session together with its folder: begun afresh, or carried on from its journal."""

from collections.abc import Iterable
from pathlib import Path

from referee.bots.rule_inventor import invent_rules
from referee.engine.evening import Evening
from referee.engine.setup import Setup
from referee.game.plan import Plan
from referee.game.session import Session, Subscriber
from referee.transcript.archive import read_archive
from referee.transcript.journal import Journal, new_folder


class StoredSession:
    """Nothing is written until it is opened, so a start that fails leaves no empty session."""

    def __init__(self, session: Session, first: Setup | None, folder: Path | None) -> None:
        self.session = session
        self.details: dict[str, object] = {"source": "keyboard"}  # for the journal's first line
        self._first, self._folder = first, folder
        self._journal: Journal | None = None
        self._notices: list[str] = []

    @classmethod
    def new(cls, plan: Plan) -> "StoredSession":
        evening = Evening(plan.ruleset, plan.setup.players)
        if plan.secret_rules:
            for name, rule in invent_rules(plan.ruleset, plan.inventor, plan.secret_rules).items():
                evening.add_rule(name, rule, by_custom=False)
        session = Session(evening, learners=dict(plan.learners), inventor=plan.inventor)
        return cls(session, plan.setup, plan.out)

    @classmethod
    def resumed(cls, folder: Path) -> "StoredSession":
        archive = read_archive(folder)
        stored_session = cls(Session(archive.evening(), learners=archive.learners), None, folder)
        stored_session._notices = [archive.damage] if archive.damage else []
        return stored_session

    @property
    def folder(self) -> Path:
        assert self._folder, "open it first"
        return self._folder

    def open(self, subscribers: Iterable[Subscriber]) -> None:
        session = self.session
        if self._first:
            self._folder = new_folder(self._folder)
        self._journal = Journal(self.folder, session.notify)
        session.subscribers = [self._journal, *subscribers]
        if self._first:
            self._journal.begin(learners=session.learners, **self.details)
            session.begin_round(self._first)
        else:
            session.notify(f"Carrying on with round {session.evening.number}.")
        for notice in self._notices:
            session.notify(notice)

    def close(self) -> None:
        if self._journal:
            self._journal.close(self.session.now)
            self._journal = None

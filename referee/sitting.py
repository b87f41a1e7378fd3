"""A session together with its folder: begun afresh, or carried on from its journal."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from referee.announcements import Feedback
from referee.engine.evening import Evening
from referee.engine.setup import Setup
from referee.rules.ruleset import Ruleset
from referee.session import Entry, Session
from referee.training.inventing import Inventor, invent_rules
from referee.transcript.archive import read_archive
from referee.transcript.journal import Journal, new_folder

SENSING_LEEWAY = 0.3  # seconds: a camera knows no better than this when a card landed
LEARNER_LEEWAY = 3.0

Follower = Callable[[Entry], None]


@dataclass(frozen=True)
class Plan:
    """What the table has chosen for the evening."""

    ruleset: Ruleset
    setup: Setup
    learners: Mapping[str, Feedback] = field(default_factory=dict)
    secret_rules: int = 0
    inventor: Inventor = field(default_factory=Inventor)
    out: Path | None = None

    def with_leeway(self, usual: float = SENSING_LEEWAY) -> "Plan":
        extra = {
            name: usual + LEARNER_LEEWAY * (name in self.learners) for name in self.setup.players
        }
        leeway = {name: seconds for name, seconds in extra.items() if seconds}
        return replace(self, setup=replace(self.setup, leeway=leeway))


class Sitting:
    """Nothing is written until it is opened, so a start that fails leaves no empty session."""

    def __init__(self, session: Session, first: Setup | None, folder: Path | None) -> None:
        self.session = session
        self.details: dict[str, object] = {"source": "keyboard"}  # for the journal's first line
        self._first, self._folder = first, folder
        self._journal: Journal | None = None
        self._notices: list[str] = []

    @classmethod
    def new(cls, plan: Plan) -> "Sitting":
        evening = Evening(plan.ruleset, plan.setup.players)
        if plan.secret_rules:
            for name, rule in invent_rules(plan.ruleset, plan.inventor, plan.secret_rules).items():
                evening.add_rule(name, rule, by_custom=False)
        session = Session(evening, learners=dict(plan.learners), inventor=plan.inventor)
        return cls(session, plan.setup, plan.out)

    @classmethod
    def resumed(cls, folder: Path) -> "Sitting":
        archive = read_archive(folder)
        sitting = cls(Session(archive.evening(), learners=archive.learners), None, folder)
        sitting._notices = [archive.damage] if archive.damage else []
        return sitting

    @property
    def folder(self) -> Path:
        assert self._folder, "open it first"
        return self._folder

    def open(self, followers: Iterable[Follower]) -> None:
        session = self.session
        if self._first:
            self._folder = new_folder(self._folder)
        self._journal = Journal(self.folder, session.notify)
        session.followers = [self._journal, *followers]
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

"""What the table has chosen for the evening."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from referee.bots.rule_inventor import Inventor
from referee.engine.setup import Setup
from referee.game.announcements import Feedback
from referee.game.evening import deal_of
from referee.game.group import Group
from referee.game.group_files import group_file, load_group
from referee.rules.ruleset import Ruleset

SENSING_LEEWAY = 0.3  # seconds: a camera knows no better than this when a card landed
LEARNER_LEEWAY = 3.0


@dataclass(frozen=True)
class Plan:
    """The rules, seating and learners with which a session starts."""

    ruleset: Ruleset
    setup: Setup
    learners: Mapping[str, Feedback] = field(default_factory=dict)
    secret_rules: int = 0
    inventor: Inventor = field(default_factory=Inventor)
    out: Path | None = None
    group: Group | None = None  # if so, `ruleset` is the group's

    def check_deal(self) -> None:
        """For a real table. A practice has as many cards as it needs."""
        before = None
        if self.group and group_file(self.group.name).exists():
            stored = load_group(self.group.name)
            before = deal_of(Setup(stored.players), stored.customs)
        deal_of(self.setup, self.ruleset.customs).check(before, "Change --hand or --decks.")

    def with_leeway(self, usual: float = SENSING_LEEWAY) -> "Plan":
        extra = {
            name: usual + (LEARNER_LEEWAY if name in self.learners else 0.0)
            for name in self.setup.players
        }
        leeway = {name: seconds for name, seconds in extra.items() if seconds}
        return replace(self, setup=replace(self.setup, leeway=leeway))

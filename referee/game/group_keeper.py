"""Saves a group whenever its evening changes it, so that a crash loses nothing."""

from referee.domain.events import Event
from referee.domain.rulings import Ruling
from referee.engine.setup import MOST_PLAYERS
from referee.errors import RefereeError
from referee.game.group import Group, PastEvening
from referee.game.group_files import save_group
from referee.game.session import Entry, EveningChanged, RoundBegan, Session


class GroupKeeper:
    """A subscriber of the session."""

    def __init__(self, group: Group, session: Session, tonight: PastEvening) -> None:
        self.group, self.tonight = group, tonight
        self._session = session
        self._ruleset = session.evening.ruleset  # as last seen
        self._saved: Group | None = None
        self.problem = ""  # for as long as the group cannot be saved

    def __call__(self, entry: Entry) -> None:
        if isinstance(entry, EveningChanged) and entry.only_tonight:
            self._ruleset = entry.evening.ruleset
        elif isinstance(entry, RoundBegan | EveningChanged):
            self._follow_the_table()
            self.save()
        elif isinstance(entry, Ruling | Event) and not self.problem:
            self.save()

    def save(self) -> None:
        """Writes the group, with the scores as they stand, if anything is new."""
        self._follow_the_scores()
        if self.group is self._saved:
            return
        try:
            save_group(self.group)
            self._saved, self.problem = self.group, ""
        except RefereeError as error:
            is_new, self.problem = not self.problem, str(error)
            if is_new:
                self._session.notify(f"{error} The game goes on, and I will try again each round.")

    def _follow_the_table(self) -> None:
        """Copies only what has changed, since a rule that is not called tonight must stay."""
        evening, before = self._session.evening, self._ruleset.rules
        self._ruleset = now = evening.ruleset
        dropped = before.keys() - now.rules.keys()
        rules = {name: rule for name, rule in self.group.rules.items() if name not in dropped}
        rules |= {name: rule for name, rule in now.rules.items() if rule != before.get(name)}
        added = {name: credit for name, credit in evening.credits.items() if name in rules}
        # Whoever went home early is expected next week.
        players = evening.everyone if len(evening.everyone) <= MOST_PLAYERS else evening.players
        self.group = self.group.model_copy(
            update={"players": players, "added": added, "customs": now.customs, "rules": rules}
        )

    def _follow_the_scores(self) -> None:
        evening = self._session.evening
        players, wins, penalties = evening.dealt_in, evening.wins, evening.penalties
        self.tonight = self.tonight.model_copy(
            update={
                "rounds": evening.number - (not self._session.round.started),
                "players": players,
                "wins": dict(wins),
                "penalties": {name: penalties[name] for name in players if penalties[name]},
            }
        )
        by_id = {past.id: past for past in self.group.evenings}
        if by_id.get(self.tonight.id) != self.tonight:
            by_id[self.tonight.id] = self.tonight
            self.group = self.group.model_copy(update={"evenings": tuple(by_id.values())})

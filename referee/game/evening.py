"""An evening as its records add up. Live play and a journal that is read back both come here."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

from referee.domain.rulings import Ruling
from referee.engine.round import Round
from referee.engine.setup import Setup
from referee.game import records
from referee.game.announcements import Announcement, Feedback
from referee.game.lineup import Lineup
from referee.game.recap import bad_calls, catches
from referee.game.records import Record
from referee.game.round_log import RoundLog
from referee.rules.added import Credit
from referee.rules.deals import Deal
from referee.rules.loader import catalogue
from referee.rules.schema import Customs

_CHOSEN_AT_SET_UP = {"hand": "hand", "decks": "stated_decks", "direction": "clockwise"}


@dataclass(frozen=True)
class Change:
    """Of the lineup: by a command, or as a round began."""

    record: Record
    before: Lineup
    after: Lineup


@dataclass
class Total:
    player: str
    rounds: int = 0
    wins: int = 0
    penalties: int = 0
    penalty_cards: int = 0
    catches: int = 0
    bad_calls: int = 0


def rank(wins: int, played: int, penalties: int) -> tuple[int, bool, int]:
    """Sorts by most wins, and then by fewest penalties among those who have played."""
    return -wins, not played, penalties


def totals(rounds: Iterable[RoundLog]) -> list[Total]:
    rows: dict[str, Total] = {}
    for log in rounds:
        catchers, bad_callers = catches(log.game), [one.caller for one in bad_calls(log)]
        for player in log.game.setup.players:
            row = rows.setdefault(player, Total(player))
            penalties = [one for one in log.game.penalties if one.player == player]
            row.rounds += log.is_played
            row.wins += player == log.winner
            row.penalties += len(penalties)
            row.penalty_cards += sum(penalty.cards for penalty in penalties)
            row.catches += catchers[player]
            row.bad_calls += bad_callers.count(player)
    return sorted(rows.values(), key=lambda row: rank(row.wins, row.rounds, row.penalties))


def deal_of(setup: Setup, customs: Customs) -> Deal:
    return Deal.of(customs, len(setup.players), setup.cards_each(customs), setup.stated_decks)


class Evening:
    """Nothing changes it but `add`, or going back to a `checkpoint`."""

    def __init__(self, lineup: Lineup) -> None:
        self.lineup = lineup  # of the next round. The round in play keeps its own
        self.header, self.modes = records.SessionBegan(), records.Modes()
        self.rounds: list[RoundLog] = []
        self.changes: list[Change] = []
        self.credits: dict[str, Credit] = {}  # the latest for each rule, dropped or not
        self.syllabus = self.header.syllabus
        self.last_ruling: Announcement | None = None
        self.learned: set[tuple[str, str]] = set()  # each winner, with the rule they were told
        self.guesses: dict[int, tuple[str, ...]] = {}  # who made each, by the round's number
        self.seq = 0  # of the latest record
        self.is_closed = False

    def add(self, record: Record) -> list[Ruling]:
        """Returns the engine's rulings, if it is an event."""
        self.seq, entry = record.seq, record.entry
        self.is_closed = isinstance(entry, records.Closed)
        match entry:
            case records.SessionBegan():
                self.header, self.syllabus = entry, entry.syllabus
            case records.SyllabusChanged():
                self.syllabus = entry.syllabus
            case records.Modes():
                self.modes = entry
            case records.Credited():
                self.credits[entry.rule] = entry.credit
            case records.LineupChanged():
                self._change_lineup(record, entry)
            case records.RoundBegan():
                self._begin_round(record, entry)
            case records.RoundCancelled() if len(self.rounds) > 1:
                self._note_change(record, self.rounds.pop().lineup_before)
            case Announcement(about="ruling"):
                self.last_ruling = entry
            case records.RuleLearned():
                self.learned.add((entry.player, entry.rule))
            case records.Guessed():
                self.guesses[self.number] = (*self.guesses.get(self.number, ()), entry.player)
            case records.Upheld() | records.Overruled() if log := self.earlier(entry.of_round):
                return log.add(record)
        return self.log.add(record) if self.rounds else []

    def checkpoint(self) -> Callable[[], None]:
        """Returns a function that puts all back as it is now. Each part stays the same object."""
        logs = self.rounds[-2:]  # undoing a round's start goes back to the one before
        logs += [log for log in self.rounds[:-2] if log.open_disputes]
        saved = [(part, _fields_of(part)) for part in (self, *logs)]
        saved += [(log.game, vars(log.game.fork())) for log in logs]

        def restore() -> None:
            for part, fields in saved:
                vars(part).update(fields)

        return restore

    @property
    def log(self) -> RoundLog:
        return self.rounds[-1]

    def earlier(self, number: int) -> RoundLog | None:
        """The round with this number, unless it is the latest."""
        return next((log for log in self.rounds[:-1] if log.number == number), None)

    @property
    def round(self) -> Round:
        return self.rounds[-1].game

    @property
    def number(self) -> int:
        return self.log.number if self.rounds else 0

    @property
    def learners(self) -> Mapping[str, Feedback]:
        return self.header.learners

    @property
    def wins(self) -> Counter[str]:
        return Counter(log.winner for log in self.rounds if log.winner)

    @property
    def everyone(self) -> tuple[str, ...]:
        """The players, with those who have left back in their seats."""
        names, seat = list(self.lineup.players), 0
        for name in self.log.seated if self.rounds else ():
            if name not in names:
                names.insert(seat, name)
            seat = names.index(name) + 1
        return tuple(names)

    @property
    def new_rules(self) -> dict[str, Credit]:
        """The added rules that are not yet in play."""
        in_play = self.round.rules_in_force.ids | self.round.ruleset.ids
        return {name: one for name, one in self.lineup.added_rules.items() if name not in in_play}

    @property
    def chooser(self) -> str | None:
        """Who has earned a change of rules with this round, by the tradition's custom."""
        custom = self.lineup.ruleset.customs.next_round
        if not (self.rounds and self.round.over):
            return None
        if custom.chooser == "dealer":
            return self.next_setup().dealer
        winner = self.log.winner
        return winner if winner and self.wins[winner] % custom.wins_needed == 0 else None

    @property
    def rule_maker(self) -> str | None:
        """The chooser, until they have made their change."""
        lineup, chooser = self.lineup, self.chooser
        # A rule by somebody whose win was then taken back does not use up the real winner's.
        return None if lineup.changes and lineup.changed_by in (None, chooser) else chooser

    @property
    def rule_adder(self) -> str | None:
        """The rule maker, where the custom is to add rules and not only to drop them."""
        return self.rule_maker if self.lineup.ruleset.customs.next_round.may_add else None

    @property
    def owed_a_rule(self) -> list[str]:
        """Who may add one, by this round's win and by the last's."""
        return [name for name in (self.rule_adder, self.lineup.owed_a_rule) if name]

    @property
    def changes_hold_at_once(self) -> bool:
        """Whether a rule that is made or dropped now does not wait for the next round."""
        game = self.round
        return game.paused and not game.over and game.ruleset.customs.rules_in_a_pause

    def hidden_in(self, lineup: Lineup) -> frozenset[str]:
        """The rules that not even the transcript may show: the table's, or all for a learner."""
        ruleset = lineup.ruleset
        if self.learners:
            return ruleset.ids
        homemade = ruleset.ids - catalogue().keys() if ruleset.customs.secret else set()
        return frozenset({*lineup.added, *homemade})

    def next_setup(self, lineup: Lineup | None = None) -> Setup:
        lineup = lineup or self.lineup
        last, players = self.round.setup, lineup.players
        seat = last.players.index(self.round.dealer)
        clockwise_from_dealer = [*last.players[seat + 1 :], *last.players[: seat + 1]]
        winner_deals = lineup.ruleset.customs.next_round.dealer == "winner"
        candidates = (self.log.winner if winner_deals else None, *clockwise_from_dealer, *players)
        dealer = next(name for name in candidates if name in players)
        usual = min(last.leeway.get(name, 0.0) for name in last.players)
        leeway = {name: extra for name in players if (extra := last.leeway.get(name, usual))}
        outranked = (_CHOSEN_AT_SET_UP.get(custom) for custom in lineup.new_deal)
        as_the_custom: dict[str, Any] = dict.fromkeys(filter(None, outranked))
        return replace(
            last, players=players, dealer=dealer, first=None, leeway=leeway, **as_the_custom
        )

    def check_deal(self, lineup: Lineup, before: Lineup) -> None:
        """Raises if this change of lineup would leave too few cards for the next round."""
        new, old = (deal_of(self.next_setup(one), one.ruleset.customs) for one in (lineup, before))
        new.check(old)

    def _change_lineup(self, record: Record, new: records.LineupChanged) -> None:
        if self.rounds and not record.decision:
            self.log.lock_changes_of_lineup()
        elif self.rounds and (decision := self.log.decisions.get(record.decision)):
            self.log.amend(decision, lineup=decision.lineup or self.lineup)
        credits = self._credits_for(new.added)
        lineup = Lineup(new.ruleset, new.players, new.added, credits, new.changes, new.owed_a_rule)
        self._note_change(record, replace(lineup, changed_by=new.changed_by, new_deal=new.new_deal))

    def _begin_round(self, record: Record, began: records.RoundBegan) -> None:
        before, credits = self.lineup, self._credits_for(began.added)
        decision = self.log.decisions.pop(record.decision, None) if self.rounds else None
        lineup = Lineup(began.ruleset, began.setup.players, began.added, credits)
        self._note_change(record, replace(lineup, owed_a_rule=self.rule_adder))
        self.rounds.append(RoundLog(began, lineup, before, self.everyone))
        if decision:
            self.log.amend(decision, began_the_round=True)

    def _note_change(self, record: Record, lineup: Lineup) -> None:
        self.changes.append(Change(record, self.lineup, lineup))
        self.lineup = lineup

    def _credits_for(self, added: tuple[str, ...]) -> dict[str, Credit]:
        return {name: self.credits[name] for name in added if name in self.credits}


def _fields_of(part: object) -> dict[str, object]:
    return {
        name: copy(value) if isinstance(value, list | dict | set) else value
        for name, value in vars(part).items()
    }

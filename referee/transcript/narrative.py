"""A session as timed lines of text, which each export then formats in its own way."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from referee.domain import events
from referee.domain.cards import Card
from referee.domain.events import NOBODY
from referee.domain.rulings import Penalty
from referee.engine.corrections import UNDOABLE
from referee.engine.round import Round
from referee.game.announcements import Feedback, culprit, reason_for
from referee.game.session import DISPUTED, UNDONE, UPHELD
from referee.transcript.archive import Archive
from referee.transcript.past_round import PastRound
from referee.transcript.records import Record, latest_calls
from referee.transcript.table_changes import table_changes
from referee.transcript.wording import (
    describe_correction,
    describe_doubt,
    describe_move,
    describe_undoing,
)

_SETTINGS = events.SetCount | events.SetTop | events.SetTurn | events.SetDirection


@dataclass(frozen=True)
class Line:
    at: float
    # move, speech, penalty, withdrawn, suspicion, correction, table, announcement or notice
    kind: str
    text: str
    player: str = ""
    cards: tuple[Card, ...] = ()
    rule: str = ""  # only if revealed
    evidence: Record = field(default_factory=dict)


@dataclass(frozen=True)
class RoundNarrative:
    number: int
    game: Round
    lines: list[Line]
    hand_sizes: dict[str, list[tuple[float, int]]]
    rules: list[str]  # only if revealed

    def penalties_of(self, player: str) -> list[Penalty]:
        return [penalty for penalty in self.game.penalties if penalty.player == player]


@dataclass
class Total:
    player: str
    rounds: int = 0
    wins: int = 0
    penalties: int = 0
    penalty_cards: int = 0


def totals(narratives: list[RoundNarrative]) -> list[Total]:
    """By most wins, and then by fewest penalties. Only the first to go out wins a round."""
    rows: dict[str, Total] = {}
    for narrative in narratives:
        game = narrative.game
        for player in game.setup.players:
            row, penalties = rows.setdefault(player, Total(player)), narrative.penalties_of(player)
            row.rounds += game.started
            row.wins += player in game.winners[:1]
            row.penalties += len(penalties)
            row.penalty_cards += sum(penalty.cards for penalty in penalties)
    return sorted(rows.values(), key=lambda row: (-row.wins, not row.rounds, row.penalties))


def narrate(archive: Archive, reveal: bool, only_round: int | None = None) -> list[RoundNarrative]:
    rounds = archive.rounds if only_round is None else [archive.round(only_round)]
    narratives = [_narrate_round(past, archive.learners, reveal) for past in rounds]
    changes = list(table_changes(archive))
    for narrative in narratives:
        own = ((at, text) for number, at, text in changes if number == narrative.number)
        narrative.lines.extend(Line(at, "table", text) for at, text in own)
        narrative.lines.sort(key=lambda line: line.at)
    return narratives


def _narrate_round(
    past: PastRound, learners: Mapping[str, Feedback], reveal: bool
) -> RoundNarrative:
    game = Round(past.ruleset, past.setup)
    sizes = {name: [(past.began, game.player(name).hand.count)] for name in past.setup.players}
    undone: set[float] = set()  # the times of the moves that were undone
    # Corrections that changed nothing, or that the host's undo tells of in its own words.
    idle: set[events.Event] = set()
    hosts_undos = {record["at"] for record in past.records if record["type"] == UNDONE}
    owed = dict.fromkeys(sizes, 0)
    latest: events.Event | None = None
    for event in past.steps(game):
        if isinstance(event, events.Undo) and latest:
            undone.add(latest.at if event.move_at is None else event.move_at)
        elif isinstance(event, events.Retract):
            undone.add(event.decision.at)
        latest = game.latest_move
        is_moot = isinstance(event, _SETTINGS) and game.over
        is_told = isinstance(event, events.Retract) and event.at in hosts_undos
        if is_moot or is_told or _confirms_a_count(event, sizes, owed):
            idle.add(event)
        for name, history in sizes.items():
            hand = game.player(name).hand
            owed[name] = hand.owed
            if hand.count != history[-1][1]:
                history.append((event.at, hand.count))
    rules = [f"{name}: {rule.about or rule.when}" for name, rule in past.ruleset.rules.items()]
    undone -= {move.at for move in game.history if isinstance(move, UNDOABLE)}
    lines = list(_lines(past, game, undone, idle, learners, reveal))
    return RoundNarrative(past.number, game, lines, sizes, rules if reveal else [])


def _confirms_a_count(
    event: events.Event, sizes: Mapping[str, list[tuple[float, int]]], owed: Mapping[str, int]
) -> bool:
    """The interpreter also sets a count only to say that it is sure of it again."""
    if not isinstance(event, events.SetCount):
        return False
    before = sizes[event.player][-1][1], owed[event.player]
    return (event.count + event.owed, event.owed) == before


def _lines(
    past: PastRound,
    game: Round,
    undone: set[float],
    idle: set[events.Event],
    learners: Mapping[str, Feedback],
    reveal: bool,
) -> Iterator[Line]:
    evidence = {record["ruling"]: record for record in past.records if record["type"] == "evidence"}
    penalties = {penalty.id: penalty for penalty in game.penalties}
    suspicions = {suspicion.id: suspicion for suspicion in game.open_suspicions}
    last_call, secret = latest_calls(past.records), bool(past.hidden) and not reveal
    past_events, heard = iter(past.events), Record()
    for record in past.records:
        at, kind, what = record["at"], record["type"], record.get("what")
        if kind == "event":
            event = next(past_events)
            if text := describe_move(event):
                line = _move(event, text, heard)
                is_undone = isinstance(event, UNDOABLE) and event.at in undone
                yield replace(line, kind="withdrawn") if is_undone else line
            elif (text := describe_correction(event, secret)) and event not in idle:
                is_unnamed = secret and isinstance(event, events.SetTurn)
                yield Line(
                    at, "correction", text, "" if is_unnamed else getattr(event, "player", "")
                )
            heard = {}
        elif what == "heard":
            heard = record
        elif kind == "announcement" and record["rulings"]:
            standing = [
                penalties[n] for n in record["rulings"] if n in penalties and last_call[n] is record
            ]
            yield Line(
                at,
                "penalty" if standing else "withdrawn",
                record["text"],
                _named(standing[0].player) if standing else "",
                rule=", ".join(penalty.rule for penalty in standing if reveal),
                evidence=evidence.get(record["rulings"][0], {}),
            )
        elif what == "suspicion" and (doubted := suspicions.get(record["penalty"]["id"])):
            reason = reason_for(doubted, past.ruleset.customs, learners)
            text = f"Unsure, so no penalty. {culprit(doubted)}: {reason}? {describe_doubt(doubted)}"
            yield Line(
                at,
                "suspicion",
                text.strip(),
                _named(doubted.player),
                rule=doubted.rule if reveal else "",
                evidence=evidence.get(doubted.id, {}),
            )
        elif kind == UNDONE:
            yield Line(at, "correction", describe_undoing(record["text"]))
        elif kind in (DISPUTED, UPHELD) and (call := last_call.get(record["ruling"])):
            verdict = f"{record['player']} disputes" if kind == DISPUTED else "The host upholds"
            yield Line(at, "table", f"{verdict} “{call['text']}”", record.get("player", ""))
        elif kind in ("announcement", "notice"):
            yield Line(at, kind, record["text"])


def _move(event: events.Event, text: str, heard: Record) -> Line:
    player = _named(getattr(event, "player", NOBODY))
    if isinstance(event, events.Say):
        free = heard["open"][0][0] if heard.get("open") else ""
        also = ""
        if free not in ("", event.text):
            also = f" With no grammar, it sounded like “{free}”."
        # A long utterance is journalled after the moves that were made during it.
        return Line(heard.get("at", event.at), "speech", text + also, player)
    flipped = (event.card,) if isinstance(event, events.Flip) and event.card else ()
    return Line(event.at, "move", text, player, getattr(event, "cards", flipped))


def _named(player: str) -> str:
    return "" if player == NOBODY else player

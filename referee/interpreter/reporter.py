"""Keeps the session's round in step with the beam, and announces what has become certain."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from referee import events
from referee.cards import Card
from referee.engine.state import State
from referee.events import NOBODY, Event
from referee.interpreter.beam import Beam
from referee.interpreter.hypothesis import BY_THE_TABLE, REMEMBERED, Hypothesis, charge_for
from referee.interpreter.priors import AT_ONCE, CERTAIN, SETTLED, SUSPECTED
from referee.observations import Observation
from referee.rulings import Penalty


class Reporter:
    """For one round. Each method yields events, and expects each to be applied to the record."""

    def __init__(self, record: Callable[[], State]) -> None:
        self._record = record
        self._moves: deque[tuple[Observation, Event, float]] = deque(maxlen=REMEMBERED)
        self._told: dict[tuple[object, str], float] = {}  # each foul, and the threshold it passed

    def forget_moves(self) -> None:
        self._moves.clear()

    def move(self, beam: Beam, seen: Observation) -> Iterator[Event]:
        move = beam.likeliest(lambda hypothesis: hypothesis.move_for(seen))[0]
        if move and not self._record().over:
            yield move
            self._moves.append((seen, move, self._record().time.now))

    def corrections(self, beam: Beam) -> Iterator[Event]:
        """For earlier moves about which the beam has changed its mind."""
        for place, (seen, told, at) in enumerate(list(self._moves)):
            move, weight = beam.likeliest(partial(Hypothesis.move_for, seen=seen))
            if move is None or move == told or weight < SETTLED:
                continue
            self._moves[place] = seen, move, at
            if (player := getattr(move, "player", None)) != getattr(
                told, "player", None
            ) and player:
                yield events.CorrectPlayer(beam.now, player, at)
            if (card := _top_card(move)) and card != _top_card(told):
                yield events.CorrectCard(beam.now, card, at)

    def state(self, beam: Beam) -> Iterator[Event]:
        """For whatever the record shows that is no longer believed."""
        now, record = beam.now, self._record

        def changed(fact: Callable[[State], object]) -> bool:
            believed = beam.probability(lambda one: fact(one.state) == fact(record()))
            return believed < SUSPECTED and fact(beam.best.state) != fact(record())

        best = beam.best.state
        if record().over or not (record().started and best.started):
            return
        if changed(lambda state: state.time.paused):
            yield events.Pause(now) if best.time.paused else events.Resume(now)
        if record().refused and changed(lambda state: state.face_up) and not best.refused:
            yield events.Stands(now)
        if best.face_up and changed(lambda state: state.face_up):
            yield events.SetTop(now, best.face_up)
        if changed(lambda state: state.clockwise):
            yield events.SetDirection(now, best.clockwise)
        if changed(lambda state: state.turn):
            yield events.SetTurn(now, best.turn)
        for player in record().seats:
            yield from self._count(beam, player)

    def _count(self, beam: Beam, player: str) -> Iterator[Event]:
        hand, best = self._record().hands[player], beam.best.state.hands[player]
        hands = [(one.weight, one.state.hands[player]) for one in beam.hypotheses]
        believed = sum(weight for weight, one in hands if one.count == hand.count)
        sure = sum(weight for weight, one in hands if one.count == best.count and not one.doubtful)
        is_wrong = believed < SUSPECTED and best.count != hand.count
        if is_wrong or (not best.owed and (hand.owed or (hand.doubtful and sure > CERTAIN))):
            yield events.SetCount(beam.now, player, best.count)
        if sure < SUSPECTED and not hand.doubtful:
            yield events.DoubtCount(beam.now, player)

    def results(self, beam: Beam) -> Iterator[Event]:
        record, now = self._record(), beam.now
        if record.over:
            if record.winners and _has_won(beam, record.winners[-1]) < SUSPECTED:
                yield events.PlayOn(now)
            return
        for player in list(record.seats):
            seated = sum(one.weight for one in beam.hypotheses if player in one.state.seats)
            if _has_won(beam, player) >= CERTAIN:
                yield events.Wins(now, player)
            elif 1 - seated >= CERTAIN:
                yield events.IsOut(now, player)

    def penalties(self, beam: Beam) -> Iterator[Event]:
        """A foul that is certain but for its player is called on nobody, and assigned later."""
        record = self._record()
        fouls = [foul.penalty for one in beam.hypotheses for foul in one.fouls if not record.over]
        # A late call needs the players to have acted on the foul, and not yet to have played on.
        moved_at = beam.best.state.moved_at
        known = (foul.penalty for foul in beam.best.fouls if foul.is_known)
        acted_on = {foul.deed for foul in known if foul.at >= moved_at}
        acted_on |= {p.deed for p in record.ledger.standing.values() if p.player == NOBODY}
        recent = [f for f in fouls if f.deed in acted_on or beam.now - f.at < AT_ONCE]
        recent = [foul for foul in recent if foul.offence != BY_THE_TABLE]
        # The same deed with no player comes last, so that a named call is made if it can be.
        claims = {(f.deed, f.player): f for f in recent if f.player != NOBODY}
        claims |= {(f.deed, NOBODY): replace(f, player=NOBODY) for f in recent}
        for key, foul in claims.items():
            weight = beam.probability(partial(Hypothesis.holds, penalty=foul))
            level = CERTAIN if weight >= CERTAIN else SUSPECTED if weight >= SUSPECTED else 0
            others = [told for (deed, _), told in self._told.items() if deed == foul.deed]
            if level <= (
                max(others, default=0) if foul.player == NOBODY else self._told.get(key, 0)
            ):
                continue
            self._told[key] = level
            if self._told.get((foul.deed, NOBODY), 0) >= level and foul.player != NOBODY:
                unassigned = (p for p in record.ledger.standing.values() if p.player == NOBODY)
                ids = [p.id for p in unassigned if p.is_for(foul) and level == CERTAIN]
                yield from (events.Confirm(beam.now, number, foul.player) for number in ids)
                continue
            penalty = replace(
                foul,
                at=beam.now,
                refused=foul.refused and bool(beam.best.state.refused),
                probability=round(min(weight, 0.9999), 4),
                rival=_rival(beam, foul),
            )
            yield charge_for(penalty, events.Charge if level == CERTAIN else events.Suspect)


def _has_won(beam: Beam, player: str) -> float:
    return beam.probability(lambda one: player in one.winners)


def _rival(beam: Beam, foul: Penalty) -> str:
    """The latest thing that the heaviest innocent hypothesis assumes, and the guilty one not."""
    guilty = next(one for one in beam.hypotheses if one.holds(foul))
    innocent = next((one for one in beam.hypotheses if not one.holds(foul)), None)
    assumed = innocent.assumptions if innocent else ()
    own = [item for item in assumed if item not in guilty.assumptions] or assumed
    return own[-1][1] if own else "I have lost track of the game"


def _top_card(move: Event) -> Card | None:
    if isinstance(move, events.Play):
        return move.cards[-1] if move.cards else None
    return move.card if isinstance(move, events.Flip) else None

"""Keeps the session's round in step with the beam, and announces what has become certain."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from referee.domain import events
from referee.domain.cards import Card
from referee.domain.events import NOBODY, Event
from referee.domain.observations import Observation
from referee.domain.rulings import Penalty
from referee.engine.view import RoundView
from referee.interpreter import counts
from referee.interpreter.beam import Beam
from referee.interpreter.hypothesis import BY_THE_TABLE, RECENT, Hypothesis, charge_for
from referee.interpreter.priors import AT_ONCE, CERTAIN, EVEN, LIKELY, SUSPECTED, UNEARNED
from referee.interpreter.sensor_history import SensorHistory
from referee.interpreter.track_record import Call, call_for


class Reporter:
    """Reports one round. Each event that a method yields must be applied to the record."""

    def __init__(self, record: Callable[[], RoundView], history: SensorHistory) -> None:
        self._record, self._history = record, history
        self._moves: deque[tuple[Observation, Event, float]] = deque(maxlen=RECENT)
        # By deed and player, the threshold that was passed.
        self._reported: dict[object, dict[str, float]] = {}
        self._count_is_sure: dict[object, bool] = {}  # by deed

    def forget_moves(self) -> None:
        self._moves.clear()

    def doubted_names(self, beam: Beam) -> frozenset[str]:
        """The players whose moves may well be somebody else's."""
        players = self._record().still_in
        return frozenset(name for name in players if _is_named_rightly(beam, name) < LIKELY)

    def move(self, beam: Beam, seen: Observation) -> Iterator[Event]:
        move = _likeliest_move(beam, seen)
        if move and not self._record().over:
            yield move
            self._moves.append((seen, move, self._record().now))

    def corrections(self, beam: Beam) -> Iterator[Event]:
        """Events that correct a win or an earlier move which the beam no longer believes."""
        record = self._record()
        if record.over and record.winners and _has_won(beam, record.winners[-1]) < SUSPECTED:
            yield events.PlayOn(beam.now)
        for place, (seen, told, at) in enumerate(list(self._moves)):
            move, weight = beam.likeliest(partial(Hypothesis.move_for, seen=seen))
            if move is None or move == told or weight < LIKELY:
                continue
            self._moves[place] = seen, move, at
            player = getattr(move, "player", None)
            if player and player != getattr(told, "player", None):
                yield events.CorrectPlayer(beam.now, player, at)
            if (card := _top_card(move)) and card != _top_card(told):
                yield events.CorrectCard(beam.now, card, at)

    def state(self, beam: Beam) -> Iterator[Event]:
        """Events that correct the record's pause, top card, direction, turn and counts."""
        now, record = beam.now, self._record

        def changed(fact: Callable[[RoundView], object]) -> bool:
            believed = beam.probability(lambda one: fact(one.view) == fact(record()))
            return believed < SUSPECTED and fact(beam.best.view) != fact(record())

        best = beam.best.view
        if record().over or not (record().started and best.started):
            return
        if changed(lambda game: game.paused):
            yield events.Pause(now) if best.paused else events.Resume(now)
        is_let_stand = not (best.refused or beam.best.is_lost)
        if record().refused and is_let_stand and changed(lambda game: game.top_card):
            yield events.Stands(now)
        if best.top_card and changed(lambda game: game.top_card):
            yield events.SetTop(now, best.top_card)
        if changed(lambda game: game.clockwise):
            yield events.SetDirection(now, best.clockwise)
        if changed(lambda game: game.turn):
            yield events.SetTurn(now, best.turn)
        for player in record().still_in:
            yield from self._count(beam, player)

    def _count(self, beam: Beam, player: str) -> Iterator[Event]:
        recorded, best = self._record().player(player), beam.best.state.hands[player]
        hand = recorded.hand
        believed = beam.probability(lambda one: one.state.hands[player].count == hand.count)
        sure = beam.probability(lambda one: one.known_count(player) == best.count)
        is_wrong = believed < SUSPECTED and best.count != hand.count
        if is_wrong or (not best.owed and (hand.owed or (hand.doubtful and sure > CERTAIN))):
            yield events.SetCount(beam.now, player, best.count - best.owed, best.owed)
        if sure < SUSPECTED and not recorded.hand.doubtful:
            yield events.DoubtCount(beam.now, player)

    def results(self, beam: Beam, is_the_end: bool = False) -> Iterator[Event]:
        """Wins and eliminations. At the end of a recording, there is no more to wait for."""
        record, now = self._record(), beam.now
        waited_to = math.inf if is_the_end else now
        for player in [] if record.over else record.still_in:
            seated = sum(
                one.weight for one in beam.hypotheses if player in (*one.state.seats, *one.winners)
            )
            named = _is_named_rightly(beam, player)
            if _has_surely_won(beam, player, waited_to) * named >= CERTAIN:
                yield events.Wins(now, player)
            elif (1 - seated) * named >= CERTAIN:
                yield events.IsOut(now, player)

    def unproven_wins(self, beam: Beam) -> Iterator[Event]:
        """Doubts the empty hands that a beam which starts from the record would take for wins."""

        def has_gone_out(one: Hypothesis) -> bool:
            is_empty = any(one.known_count(name) == 0 for name in one.state.seats)
            return is_empty and one.wins_stand_at <= beam.now

        record = self._record()
        if not record.over and beam.probability(has_gone_out) < CERTAIN:
            empty = (name for name in record.still_in if not record.player(name).hand.count)
            yield from (events.DoubtCount(beam.now, name) for name in empty)

    def penalties(self, beam: Beam) -> Iterator[Event]:
        """A foul that is certain but for its player is called on nobody, and assigned later."""
        for foul in self._claims(beam):
            weight = self._weight(beam, foul)
            level = CERTAIN if weight >= CERTAIN else SUSPECTED if weight >= SUSPECTED else 0
            told = self._reported.setdefault(foul.foul_key, {})
            highest = max(told.values(), default=0)
            already = highest if foul.player == NOBODY else told.get(foul.player, 0)
            if level <= already:
                continue
            is_news, told[foul.player] = told.get(NOBODY, 0) < level, level
            if is_news:
                is_on_the_pile = foul.refused and bool(beam.best.state.refused)
                probability, rival = round(min(weight, 0.9999), 4), _rival(beam, foul)
                penalty = replace(foul, at=beam.now, refused=is_on_the_pile)
                penalty = replace(penalty, probability=probability, rival=rival)
                yield charge_for(penalty, events.Charge if level == CERTAIN else events.Suspect)
            elif level == CERTAIN:
                unassigned = (p for p in self._unassigned() if p.is_for(foul))
                yield from (events.Confirm(beam.now, p.id, foul.player) for p in unassigned)

    def _weight(self, beam: Beam, foul: Penalty) -> float:
        """The probability that is claimed for a foul."""
        weight, call, history = _is_held(beam, foul), call_for(foul.offence), self._history
        is_earned = self._has_a_sure_count(beam, foul) and not history.record.lacking(call)
        if not history.following.is_enough_for(call):
            # A card that is taken back proves one foul, but not whose it was.
            acted_on = (one.penalty for one in beam.best.fouls if one.is_known)
            known = [one for one in acted_on if one.refused and one.since == foul.since]
            is_the_one = (call is Call.CARDS or len(known) == 1) and not beam.best.state.refused
            is_earned &= foul.player == NOBODY and is_the_one and any(map(foul.is_for, known))
        elif foul.player == NOBODY:
            # It is no safer to say "whoever" where the name is not what is in doubt.
            named = (replace(foul, player=name) for name in self._record().still_in)
            is_earned &= all(_is_held(beam, one) < CERTAIN * weight for one in named)
        return weight if is_earned else min(weight, UNEARNED)

    def _has_a_sure_count(self, beam: Beam, foul: Penalty) -> bool:
        """Whether any count that the foul rests on was sure when it was made."""
        key = foul.foul_key
        if key not in self._count_is_sure or beam.now - foul.at < AT_ONCE:
            is_sure = counts.is_sure_for(beam, foul)
            self._count_is_sure[key] = self._count_is_sure.get(key, True) and is_sure
        return self._count_is_sure[key]

    def players_penalties(self, beam: Beam) -> Iterator[Event]:
        """In quiet mode, a suspicion is confirmed once the players have carded it themselves."""
        record = self._record()
        for foul in (foul.penalty for foul in beam.best.fouls if foul.is_charged):
            if self._reported.get(foul.foul_key, {}).get(foul.player) == CERTAIN:
                held = [p for p in record.suspicions if p.is_for(foul)]
                if held and held[0].id not in record.charged:
                    yield events.Confirm(beam.now, held[0].id, foul.player)

    def _claims(self, beam: Beam) -> list[Penalty]:
        """The fouls that it is not too late to call: each with its player, and then with none."""
        # A late call needs the players to have acted on the foul, and not yet to have played on.
        known = (foul.penalty for foul in beam.best.fouls if foul.is_known)
        moved_at = beam.best.state.moved_at
        acted_on = {foul.foul_key for foul in known if foul.at >= moved_at}
        acted_on |= {penalty.foul_key for penalty in self._unassigned()}

        def is_prompt(foul: Penalty) -> bool:
            if foul.offence == "too-slow":
                return foul.at > moved_at
            return beam.now - foul.at < AT_ONCE and not (foul.refused and moved_at > foul.at)

        fouls = [
            foul
            for foul in (foul.penalty for one in beam.hypotheses for foul in one.fouls)
            if foul.foul_key in acted_on or is_prompt(foul)
            if foul.offence != BY_THE_TABLE and not self._record().over
        ]
        named = {(foul.foul_key, foul.player): foul for foul in fouls if foul.player != NOBODY}
        unnamed = {foul.foul_key: replace(foul, player=NOBODY) for foul in fouls}
        return [*named.values(), *unnamed.values()]

    def _unassigned(self) -> list[Penalty]:
        return [p for p in self._record().penalties if p.player == NOBODY]


def _likeliest_move(beam: Beam, seen: Observation) -> Event | None:
    """Settles whether, then who, then what, so that no answer loses by being split several ways."""

    def player(one: Hypothesis) -> str | None:
        return getattr(one.move_for(seen), "player", None)

    if beam.probability(lambda one: one.move_for(seen) is None) > EVEN:
        return None
    moved = Beam(tuple(one for one in beam.hypotheses if one.move_for(seen)), beam.now)
    mover, _ = moved.likeliest(player)
    own = Beam(tuple(one for one in moved.hypotheses if player(one) == mover), beam.now)
    return own.likeliest(lambda one: one.move_for(seen))[0]


def _is_held(beam: Beam, foul: Penalty) -> float:
    return beam.probability(partial(Hypothesis.holds_by_name, penalty=foul))


def _has_won(beam: Beam, player: str) -> float:
    return beam.probability(lambda one: player in one.winners)


def _has_surely_won(beam: Beam, player: str, at: float) -> float:
    def is_sure(one: Hypothesis) -> bool:
        return player in one.winners and player not in one.guessed and one.wins_stand_at <= at

    return beam.probability(is_sure)


def _is_named_rightly(beam: Beam, player: str) -> float:
    return beam.probability(lambda one: one.seating.sureness(player))


def _rival(beam: Beam, foul: Penalty) -> str:
    """The latest thing that the heaviest innocent hypothesis assumes, and the guilty one not."""
    guilty = next(one for one in beam.hypotheses if one.holds(foul))
    innocent = next((one for one in beam.hypotheses if not one.holds(foul)), None)
    if not innocent and guilty.holds_by_name(foul) < CERTAIN:
        return "I have the seats wrong"
    assumed = innocent.assumptions if innocent else ()
    own = [item for item in assumed if item not in guilty.assumptions] or assumed
    return own[-1][1] if own else "I have lost track of the game"


def _top_card(move: Event) -> Card | None:
    if isinstance(move, events.Play):
        return move.cards[-1] if move.cards else None
    return move.card if isinstance(move, events.Flip) else None

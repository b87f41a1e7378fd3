"""What flawless sensors would report of a script, to test the interpreter without pictures."""

from collections.abc import Iterable

from referee.domain import events
from referee.domain.cards import Card
from referee.domain.observations import (
    CardOdds,
    Heard,
    Landed,
    Lifted,
    Observation,
    Reached,
    Reading,
    Rearranged,
    Thumped,
)
from referee.domain.words import to_words
from referee.game.evening import Evening
from referee.game.lineup import Lineup
from referee.game.plan import Plan
from referee.game.session import Session, Subscriber
from referee.interpreter.interpreter import Interpreter
from referee.interpreter.track_record import TrackRecord
from referee.rules.vocabulary import vocabulary_of
from referee.script import Script
from simulator.scoring import Score, score_penalties


def flawless(script: Script) -> list[Observation]:
    seen: list[Observation] = []
    pile: list[Card | None] = [None]
    for event in script.events:
        match event:
            case events.Flip(at, card) if card:
                seen.append(Landed(at, certain([card])))
                pile.append(card)
            case events.Play(at, player, cards):
                seen.append(Landed(at, certain(cards), pile[-1], seats={player: 1.0}))
                pile.append(cards[-1])
            case events.TakeBack(at):
                seen.append(Lifted(at))
                pile.pop()
            case events.Reshuffle(at):
                seen.append(Rearranged(at, pile[-1]))
            case events.Draw(at, player) | events.Collect(at, player):
                seen.append(Reached(at, seats={player: 1.0}))
            case events.Say(at, _, text):
                seen.append(hearing(at, text))
            case events.Knock(at) | events.Slap(at):
                seen.append(Thumped(at, "knock" if isinstance(event, events.Knock) else "slap"))
    return seen


def certain(cards: Iterable[Card]) -> tuple[CardOdds, ...]:
    return tuple({card: 1.0} for card in cards)


def hearing(at: float, text: str) -> Heard:
    readings = (Reading(to_words(text)),)
    return Heard(at, at + 0.3 * len(readings[0].words), readings, readings)


def sensed_session(script: Script) -> Session:
    """A session with its first round begun, set up as for a table with a camera."""
    session = Session(Evening(Lineup(script.ruleset, script.setup.players)))
    session.begin_round(Plan(script.ruleset, script.setup).with_leeway().setup)
    return session


class ScriptReferee:
    """Referees one script from any list of observations, and scores the penalties given."""

    def __init__(self, script: Script, record: TrackRecord | None = None) -> None:
        """With no `record`, the senses are taken to have proved themselves already."""
        self.script, self.deserved = script, script.judge().penalties
        self._record = record or TrackRecord.proven()
        self._vocabulary = vocabulary_of(script.ruleset, script.setup.players)

    def begin(self) -> tuple[Session, Interpreter]:
        session = sensed_session(self.script)
        interpreter = Interpreter(session)
        interpreter.history.vocabulary = self._vocabulary
        interpreter.history.record = self._record
        return session, interpreter

    def referee(
        self, observations: Iterable[Observation], subscribers: Iterable[Subscriber] = ()
    ) -> Session:
        session, interpreter = self.begin()
        session.subscribers += subscribers
        for seen in observations:
            interpreter.advance(seen.at)
            interpreter.observe(seen)
        interpreter.advance(self.script.events[-1].at)
        interpreter.finish()
        return session

    def score(self, observations: Iterable[Observation]) -> Score:
        return score_penalties(self.deserved, self.referee(observations).round.penalties)

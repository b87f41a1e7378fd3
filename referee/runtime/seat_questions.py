"""Asks the table who sits where, aloud and on the board, and takes its spoken answer."""

import math
from dataclasses import dataclass

from referee.domain import events
from referee.domain.cards import Card
from referee.game.as_seen import move_as_seen
from referee.game.session import Session
from referee.interpreter import priors
from referee.interpreter.interpreter import Interpreter
from referee.interpreter.seating import Seating

HOW_TO_ANSWER = (
    "Until I know who sits where, I say “whoever”. Say, for example, “referee, {name} played it”, "
    "or tap the answer on the console."
)
IF_NOBODY_HAS_MOVED = "If nobody has changed places, say: referee, same seats."
OUT_OF_ORDER = "If somebody has changed places, put the names in their new order after this round."
ANSWERED_WITHIN = 30.0  # seconds for which a spoken question is the one that the table has in mind
ASKS_AFTER_LAPS = 2  # by when play has settled whatever it can


@dataclass(frozen=True)
class SeatQuestion:
    """Whose move this was. Answering it is a correction of that move, which settles the seats."""

    text: str
    move: int  # the `seq` of its record
    hint: str
    offers_same_seats: bool  # it asks only because people may have changed places


class SeatQuestions:
    def __init__(self, session: Session, interpreter: Interpreter) -> None:
        self._session, self._interpreter = session, interpreter
        self._asked_in: object = None  # the round, and the answer that was then in doubt
        self._asked_about: float | None = None  # the time of that play, until it is answered
        self._asked_at = -math.inf
        self._has_said_who_began = False
        self._told_to_reorder = 0  # the round in which it did

    @property
    def on_the_board(self) -> SeatQuestion | None:
        plays, seating = self._plays, self._seating
        asked = self._just_asked_about(plays)
        if not (play := self._latest_doubtful([*plays, asked] if asked else plays)):
            return None
        hint = OUT_OF_ORDER if seating.doubted() or seating.contradiction else ""
        text = f"Who played the {self._cards_of(play)[-1].symbol}?"
        return SeatQuestion(text, self._seq_of(play), hint, self._offers_same_seats)

    def speak_if_needed(self) -> None:
        """Asks aloud once a round, as soon as play alone is not going to settle the seats."""
        session, beam, seating = self._session, self._interpreter.beam, self._seating
        if session.quiet or session.round.over:
            return
        if seating.swapped and self._told_to_reorder != session.evening.number:
            self._told_to_reorder = session.evening.number
            session.notify(OUT_OF_ORDER)
        is_unsure = beam.names_are_right < priors.LIKELY
        if session.round.plays > ASKS_AFTER_LAPS * len(seating.players):
            is_unsure = beam.names_are_right < priors.CERTAIN or bool(seating.doubted())
        asking_in = session.evening.number, seating.contradiction
        if not is_unsure:
            self._say_who_began()
        elif self._asked_in != asking_in and (play := self._latest_doubtful(self._plays)):
            self._asked_in, self._has_said_who_began = asking_in, True
            session.notify(HOW_TO_ANSWER.format(name=seating.players[0]))
            self._ask(play, "I need to know who sits where.")

    def meant_by_it(self, plays: list[events.Play]) -> events.Play | None:
        """Which of the plays so far somebody means by "Ann played it".

        The wrong one would put every name a chair out. So if it may be any of several, this asks
        about one, and returns None.
        """
        doubtful, meant = self._latest_doubtful(plays), self._just_asked_about(plays)
        was_asked = any(play.at == self._asked_about for play in plays)
        if not meant and doubtful and (was_asked or doubtful != plays[-1]):
            self._ask(doubtful, "I am not sure which card you mean.")
            return None
        self._asked_about = None
        return meant or plays[-1]

    @property
    def _seating(self) -> Seating:
        return self._interpreter.beam.best.seating

    @property
    def _plays(self) -> list[events.Play]:
        return [past for past in self._session.round.history if isinstance(past, events.Play)]

    @property
    def _offers_same_seats(self) -> bool:
        is_named = self._interpreter.beam.names_are_right >= priors.CERTAIN
        return is_named and not self._seating.doubted(priors.EVEN)

    def _ask(self, play: events.Play, why: str) -> None:
        self._asked_about, self._asked_at = play.at, self._session.now
        otherwise = [IF_NOBODY_HAS_MOVED] * self._offers_same_seats
        self._session.say(why, f"Who played the {self._cards_of(play)[-1].spoken}?", *otherwise)

    def _seq_of(self, play: events.Play) -> int:
        return next(seq for seq, one in self._session.evening.log.moves() if one is play)

    def _cards_of(self, play: events.Play) -> tuple[Card, ...]:
        """As the timeline has them."""
        seen = move_as_seen(self._seq_of(play), play, self._session.evening.log)
        return getattr(seen, "cards", ())

    def _just_asked_about(self, plays: list[events.Play]) -> events.Play | None:
        is_fresh = self._session.now - self._asked_at < ANSWERED_WITHIN
        return next((play for play in plays if is_fresh and play.at == self._asked_about), None)

    def _say_who_began(self) -> None:
        """Every name rests on the first. It is only shown, or it would drown the card's phrase."""
        move = self._session.round.latest_move
        is_due = self._seating.is_in_use and not self._has_said_who_began
        if is_due and isinstance(move, events.Play | events.Draw):
            self._has_said_who_began = True
            self._session.notify(f"I take that to be {move.player}.")

    def _latest_doubtful(self, plays: list[events.Play]) -> events.Play | None:
        """The last of these that came plainly from a chair whose name is in doubt."""
        seating, sightings = self._seating, self._interpreter.learning.sightings
        doubted = set(seating.doubted()) - seating.swapped
        if self._interpreter.beam.names_are_right < priors.CERTAIN:
            doubted = set(seating.players) - seating.disputed_chairs
        doubtful = (
            play
            for play in reversed(plays)
            if play.player in doubted
            if (seen := sightings.get(play.at)) and seen.bearing is not None
            if seating.shares(seen).get(play.player, 0) > priors.LIKELY and self._cards_of(play)
        )
        return next(doubtful, None)

"""What the referee can call at this table so far, and what it needs before it can call more."""

from collections.abc import Mapping
from dataclasses import dataclass

from referee.domain import events
from referee.domain.observations import Sense
from referee.game.session import Session
from referee.interpreter import priors
from referee.interpreter.interpreter import Interpreter
from referee.interpreter.track_record import NEEDS, Call, Skill

WHO_BEGAN = "I need to know who sits where. Who began this round?"
HOW_TO_ANSWER = (
    "Until I know who sits where, I say “whoever”. Say, for example, “referee, {name} began”, or "
    "tap the answer on the console."
)
OUT_OF_ORDER = "If somebody has changed places, put the names in their new order after this round."
_UNTRIED = {
    Skill.CARDS: "I need to read a few more cards first.",
    Skill.SEATS: "I need to see a few more moves first.",
    Skill.DRAWS: "I need to see a draw first.",
    Skill.WORDS: "I need to hear a few more words first.",
}
_ADVICE = {
    Skill.CARDS: "I have been unsure or wrong about cards. Add more light, or bring the camera in.",
    Skill.SEATS: "I have been unsure or wrong about who moved. Keep the arms in the picture.",
    Skill.DRAWS: "I have been missing draws. Add more light, and draw face down, one at a time.",
    Skill.WORDS: "I have been unsure or wrong about words. Bring the microphone nearer.",
}
_NO_STOCK = "I cannot make out the stock. Square it up, a card's width from the pile."
_LOST = {"sight": "I cannot see.", "hearing": "I cannot hear well enough."}


@dataclass(frozen=True)
class CallStatus:
    kind: Call
    needs: str  # what would switch it on. Empty if it is on


@dataclass(frozen=True)
class SeatQuestion:
    """Whose move this was. Answering it is a `CorrectPlayer`, which settles the seats."""

    text: str
    move_at: float
    guess: str
    hint: str


class Readiness:
    def __init__(
        self, session: Session, interpreter: Interpreter, faults: Mapping[Sense, str]
    ) -> None:
        self._session, self._interpreter, self._faults = session, interpreter, faults
        self._asked_in = 0  # the latest round in which it asked aloud

    @property
    def calls(self) -> list[CallStatus]:
        return [CallStatus(call, self._needs(call)) for call in Call]

    @property
    def question(self) -> SeatQuestion | None:
        """It asks about the latest move that came plainly from a chair whose name is in doubt."""
        seating = self._interpreter.beam.best.seating
        strangers = [
            name for name, seat in seating.seats.items() if seat.stranger > priors.SUSPECTED
        ]
        doubted = seating.players if self._names_are_right < priors.CERTAIN else strangers
        for move in self._session.round.history[::-1]:
            if not (isinstance(move, events.Play | events.Draw) and move.player in doubted):
                continue
            seen = self._interpreter.sighting_of(move)
            if seen and seen.bearing is not None:
                cards = " ".join(card.symbol for card in getattr(move, "cards", ()))
                deed = f"played the {cards}" if cards else "moved last"
                hint = OUT_OF_ORDER if strangers or seating.is_contradicted else ""
                if cards or move is self._session.round.latest_move:
                    return SeatQuestion(f"Who {deed}?", move.at, move.player, hint)
        return None

    def ask_if_needed(self) -> None:
        """Asks aloud once a round, as soon as play alone is not going to settle the seats."""
        session, seating = self._session, self._interpreter.beam.best.seating
        if self._asked_in == session.evening.number or session.round.over:
            return
        has_had_two_laps = session.round.plays > 2 * len(seating.players)
        if self._names_are_right < (priors.CERTAIN if has_had_two_laps else priors.LIKELY):
            self._asked_in = session.evening.number
            session.notify(HOW_TO_ANSWER.format(name=seating.players[0]))
            if not self._interpreter.quiet:
                session.say(WHO_BEGAN)

    @property
    def _names_are_right(self) -> float:
        return self._interpreter.beam.probability(
            lambda one: one.seating.offsets[0] if one.seating.is_in_use else 1
        )

    def _needs(self, call: Call) -> str:
        history = self._interpreter.history
        senses = {"hearing" if skill is Skill.WORDS else "sight" for skill in NEEDS[call]}
        if lost := [_LOST[sense] for sense in self._faults if sense in senses]:
            return lost[0]
        lacking = history.record.lacking(call)
        if poor := [skill for skill in lacking if skill in history.record.faulted]:
            return _ADVICE[poor[0]]
        if lacking:
            return _UNTRIED[lacking[0]]
        return _NO_STOCK if Skill.DRAWS in NEEDS[call] and not history.knows_stock else ""

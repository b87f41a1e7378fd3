"""What the referee can call at this table so far, and what it needs before it can call more."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from referee.domain.observations import Sense
from referee.game.session import Session
from referee.interpreter import priors
from referee.interpreter.following import Following
from referee.interpreter.hypothesis import Hypothesis
from referee.interpreter.interpreter import Interpreter
from referee.interpreter.track_record import NEEDS, Call, Skill

HOW_TO_NAME_A_WINNER = (
    "If somebody has won, say, for example, “referee, {name} has no cards”, or tap them on the "
    "console."
)
ASKS_WHO_WON_AFTER = 9.0  # seconds from the last move, by when any sure win has been announced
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
I_AM_LOST = "I have lost track of the game."
_TO_BE_FOLLOWED = "It would help to lay each card so that its corners show, and to draw face down."
_NO_STOCK = "I cannot make out the stock. Square it up, a card's width from the pile."
_LOST = {"sight": "I cannot see.", "hearing": "I cannot hear well enough."}


@dataclass(frozen=True)
class CallStatus:
    kind: Call
    needs: str  # what would switch it on. Empty if it is on


class Readiness:
    def __init__(
        self, session: Session, interpreter: Interpreter, faults: Mapping[Sense, str]
    ) -> None:
        self._session, self._interpreter, self._faults = session, interpreter, faults
        self._said_lost = 0  # the round in which it did
        self._asked_after: float | None = None  # the last move before it asked who had won

    @property
    def calls(self) -> list[CallStatus]:
        """While a rule is secret, only those that the senses alone have switched off."""
        calls = [CallStatus(call, self._needs(call)) for call in Call]
        return [call for call in calls if call.needs or self._may_tell_of_doubts]

    def say_if_lost(self) -> None:
        """Once a round, so that the table knows why it has gone quiet."""
        session = self._session
        is_lost = self._following.trouble > priors.LOST_TRACK
        if is_lost and self._said_lost != session.evening.number and not session.round.over:
            self._said_lost = session.evening.number
            session.say(I_AM_LOST, _TO_BE_FOLLOWED)

    def ask_who_won(self) -> None:
        """Asks when play seems to be over, but a count or a name is too doubtful to say who won."""
        session, beam = self._session, self._interpreter.beam
        game, moved_at = session.round, beam.best.state.moved_at
        if game.over or game.paused or self._asked_after == moved_at:
            return
        # A penalty card is part of play, and the next deal is not.
        history = self._interpreter.history
        handled_at = moved_at if history.is_bare(session.now) else history.pace(before=math.inf)[0]
        has_stopped = session.now - max(moved_at, handled_at) > ASKS_WHO_WON_AFTER
        if has_stopped and beam.probability(_may_be_won) > priors.EVEN:
            self._asked_after = moved_at
            if not session.quiet:
                session.say("Has somebody won? I cannot tell.")
            session.notify(HOW_TO_NAME_A_WINNER.format(name=game.setup.players[0]))

    @property
    def _may_tell_of_doubts(self) -> bool:
        """The track record falls with each foul, so it would show those that nobody announced."""
        return self._session.evening.log.may_tell_of_doubts

    @property
    def _following(self) -> Following:
        following = self._interpreter.history.following
        return following if self._may_tell_of_doubts else following.of_the_camera

    def _needs(self, call: Call) -> str:
        history = self._interpreter.history
        senses = {"hearing" if skill is Skill.WORDS else "sight" for skill in NEEDS[call]}
        if lost := [_LOST[sense] for sense in self._faults if sense in senses]:
            return lost[0]
        lacking = history.record.lacking(call) if self._may_tell_of_doubts else []
        if poor := [skill for skill in lacking if skill in history.record.faulted]:
            return _ADVICE[poor[0]]
        if lacking:
            return _UNTRIED[lacking[0]]
        if Skill.DRAWS in NEEDS[call] and not history.knows_stock:
            return _NO_STOCK
        is_followed = self._following.is_enough_for(call)
        return "" if is_followed else f"I have been unsure of recent moves. {_TO_BE_FOLLOWED}"


def _may_be_won(hypothesis: Hypothesis) -> bool:
    state = hypothesis.state
    return hypothesis.is_won or any(not state.hands[name].count for name in state.seats)

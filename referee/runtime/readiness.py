"""What the referee can call at this table so far, and what it needs before it can call more."""

from collections.abc import Mapping
from dataclasses import dataclass

from referee.domain import events
from referee.domain.observations import Sense
from referee.game.command_handler import CommandHandler
from referee.interpreter import priors
from referee.interpreter.interpreter import Interpreter
from referee.interpreter.track_record import NEEDS, Call, Skill

HOW_TO_ANSWER = (
    "Until I know who sits where, I say “whoever”. Say, for example, “referee, {name} played it”, "
    "or tap the answer on the console."
)
HOW_TO_NAME_A_WINNER = (
    "If somebody has won, say, for example, “referee, {name} has no cards”, or tap them on the "
    "console."
)
ASKS_WHO_WON_AFTER = 9.0  # seconds from the last move, by when any sure win has been announced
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
I_AM_LOST = "I have lost track of the game."
_TO_BE_FOLLOWED = "It would help to lay each card so that its corners show, and to draw face down."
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
    hint: str


class Readiness:
    def __init__(
        self, commands: CommandHandler, interpreter: Interpreter, faults: Mapping[Sense, str]
    ) -> None:
        self._commands, self._interpreter, self._faults = commands, interpreter, faults
        self._session = commands.session
        self._asked: tuple[int, str] | None = None  # the round, and the answer that was in doubt
        self._has_said_who_began = False
        self._told_to_reorder = self._said_lost = 0  # the rounds in which it did
        self._asked_after: float | None = None  # the last move before it asked who had won

    @property
    def calls(self) -> list[CallStatus]:
        return [CallStatus(call, self._needs(call)) for call in Call]

    @property
    def question(self) -> SeatQuestion | None:
        seating, play = self._interpreter.beam.best.seating, self._play_to_ask_about()
        hint = OUT_OF_ORDER if seating.doubted() or seating.contradicted_at else ""
        if not play:
            return None
        return SeatQuestion(self._who_played(play.cards[-1].symbol), play.at, hint)

    def speak_if_needed(self) -> None:
        """Asks aloud once a round, as soon as play alone is not going to settle the seats."""
        session, beam = self._session, self._interpreter.beam
        seating = beam.best.seating
        if self._interpreter.quiet or session.round.over:
            return
        if seating.swapped and self._told_to_reorder != session.evening.number:
            self._told_to_reorder = session.evening.number
            session.notify(OUT_OF_ORDER)
        is_unsure = beam.names_are_right < priors.LIKELY
        if session.round.plays > 2 * len(seating.players):
            is_unsure = beam.names_are_right < priors.CERTAIN or bool(seating.doubted())
        asking = session.evening.number, seating.contradicted_at
        if not is_unsure:
            self._say_who_began()
        elif self._asked != asking and (play := self._play_to_ask_about()):
            self._asked, self._commands.asked_about = asking, play.at
            self._has_said_who_began = True
            session.notify(HOW_TO_ANSWER.format(name=seating.players[0]))
            session.say("I need to know who sits where.", self._who_played(play.cards[-1].spoken))

    def say_if_lost(self) -> None:
        """Once a round, so that the table knows why it has gone quiet."""
        session = self._session
        is_lost = self._interpreter.history.following.trouble > priors.LOST_TRACK
        if is_lost and self._said_lost != session.evening.number and not session.round.over:
            self._said_lost = session.evening.number
            session.say(I_AM_LOST, _TO_BE_FOLLOWED)

    def ask_who_won(self) -> None:
        """Asks when play seems to be over, but a count or a name is too doubtful to say who won."""
        session, beam = self._session, self._interpreter.beam
        game, moved_at = session.round, beam.best.state.moved_at
        if game.over or game.paused or self._asked_after == moved_at:
            return
        has_stopped = session.now - moved_at > ASKS_WHO_WON_AFTER
        if has_stopped and beam.probability(lambda one: one.is_won) > priors.EVEN:
            self._asked_after = moved_at
            if not self._interpreter.quiet:
                session.say("Has somebody won? I cannot tell.")
            session.notify(HOW_TO_NAME_A_WINNER.format(name=game.setup.players[0]))

    def _who_played(self, card: str) -> str:
        """One answer settles every chair only if no two have swapped, so it asks that first."""
        seating = self._interpreter.beam.best.seating
        if seating.doubted() and len(seating.players) > 2 and not seating.contradicted_at:
            return f"Have two of you changed places? If not, who played the {card}?"
        return f"Who played the {card}?"

    def _say_who_began(self) -> None:
        """Every name rests on the first. It is only shown, or it would drown the card's phrase."""
        move = self._session.round.latest_move
        is_by_sight = self._interpreter.beam.best.seating.is_in_use
        if (
            is_by_sight
            and isinstance(move, events.Play | events.Draw)
            and not self._has_said_who_began
        ):
            self._has_said_who_began = True
            self._session.notify(f"I take that to be {move.player}.")

    def _play_to_ask_about(self) -> events.Play | None:
        """The latest card that came plainly from a chair whose name is in doubt."""
        seating = self._interpreter.beam.best.seating
        doubted = set(seating.doubted()) - seating.swapped
        if self._interpreter.beam.names_are_right < priors.CERTAIN:
            doubted |= set(seating.players) - {seating.contradicted_at}
        for play in self._session.round.history[::-1]:
            seen = self._interpreter.learning.sightings.get(play.at)
            if not (
                isinstance(play, events.Play) and play.cards and seen and seen.bearing is not None
            ):
                continue
            if play.player in doubted and seating.shares(seen).get(play.player, 0) > priors.LIKELY:
                return play
        return None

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
        if Skill.DRAWS in NEEDS[call] and not history.knows_stock:
            return _NO_STOCK
        is_followed = history.following.is_enough_for(call)
        return "" if is_followed else f"I have been unsure of recent moves. {_TO_BE_FOLLOWED}"

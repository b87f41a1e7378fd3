"""All that a learner sees and hears of a round. The page and the terminal show nothing else."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from referee.domain import events
from referee.domain.cards import Card
from referee.domain.events import NOBODY
from referee.domain.rulings import Penalty
from referee.game.announcements import Announcement
from referee.game.records import Entry, Notice, RoundBegan
from referee.game.wording import describe_move

PROMPT = ("Everyone looks at you.", "It is your move.")
PASSED = "Your turn has passed."
Kind = Literal[
    "flip",
    "play",
    "back",
    "draw",
    "take",
    "pass",
    "say",
    "knock",
    "slap",
    "penalty",
    "prompt",
    "call",
    "notice",
]
_KINDS: dict[type, Kind] = {
    events.Flip: "flip",
    events.Play: "play",
    events.TakeBack: "back",
    events.Draw: "draw",
    events.Collect: "take",
    events.CannotDraw: "pass",
    events.Say: "say",
    events.Knock: "knock",
    events.Slap: "slap",
}
REPLAYED_CARDS = 4  # before a penalty: enough for any run that a shipped rule looks at


@dataclass(frozen=True)
class Happening:
    at: float
    kind: Kind  # "call": whatever else the referee has to say aloud
    player: str
    text: str  # as a sentence
    card: Card | None = None
    words: str = ""
    aloud: str = ""  # what a voice says of it


@dataclass(frozen=True)
class Sight:
    """The whole screen at one moment."""

    learner: str
    round: int
    pile: Sequence[Card]  # the few that show. The top one is last
    stock: int
    can_draw: bool  # from the stock, or once the pile has been reshuffled
    hand: Sequence[Card]
    counts: dict[str, int]  # the cards that each player holds, in the order of the seats
    happenings: Sequence[Happening]
    is_prompted: bool
    is_over: bool


class Screen:
    """A subscriber to the session."""

    def __init__(self, learner: str, gestures: Collection[str] = ()) -> None:
        """`gestures` are the phrases that stand for something done."""
        self._gestures = gestures
        self.happenings: list[Happening] = []  # of this round
        self.watchers: list[Callable[[Happening], None]] = []
        self._learner, self._culprits = learner, dict[int, str]()
        self._shown_early: list[events.Event] = []

    def __call__(self, entry: Entry) -> None:
        if isinstance(entry, RoundBegan):
            self.happenings, self._shown_early = [], []
        elif isinstance(entry, Penalty):
            self._culprits[entry.id] = entry.player
        elif self._shown_early and entry == replace(self._shown_early[0], at=entry.at):
            del self._shown_early[0]
        else:
            self._show(entry)

    def show_early(self, event: events.Event) -> None:
        """Shows now, and not again, what the session will be told later."""
        self._shown_early.append(event)
        self._show(event)

    def leave_out(self, event: events.Event) -> None:
        """Of what the session is about to be told."""
        self._shown_early.insert(0, event)

    def latest_ruling(self) -> Happening | None:
        """A penalty stays. Whatever else the referee says goes when it may no longer be so."""
        since: list[Happening] = []
        for one in reversed(self.happenings):
            if one.kind == "penalty":
                return one
            if one.kind == "call":
                moves = (later for later in since if later.kind in ("play", "draw", "pass"))
                has_lapsed = any(one.text == PASSED or m.player == self._learner for m in moves)
                return None if has_lapsed or any(s.kind == "prompt" for s in since) else one
            since.append(one)
        return None

    def replays(self) -> list[list[Happening]]:
        """What led up to each of the learner's penalties. Each ends with the penalty."""
        every, replays = self.happenings, []
        for end, last in enumerate(every):
            if last.kind == "penalty" and last.player == self._learner:
                cards = [n for n in range(end) if every[n].card and every[n + 1].kind != "penalty"]
                start = min(cards[-REPLAYED_CARDS:], default=0)
                replays.append(
                    [one for one in every[start : end + 1] if one.kind not in ("take", "notice")]
                )
        return replays

    def _show(self, entry: Entry) -> None:
        if happening := self._shown_as(entry):
            self.happenings.append(happening)
            for watcher in self.watchers:
                watcher(happening)

    def _shown_as(self, entry: Entry) -> Happening | None:
        match entry:
            case Announcement(at, _, rulings, is_aloud, parts=parts):
                aloud = entry.as_said if is_aloud else ""
                if rulings:
                    return Happening(
                        at, "penalty", self._culprits[rulings[0]], entry.text, aloud=aloud
                    )
                return Happening(
                    at, "prompt" if parts == PROMPT else "call", "", entry.text, aloud=aloud
                )
            case Notice(at, text):
                return Happening(at, "notice", "", text)
            case events.Event(at) if kind := _KINDS.get(type(entry)):
                player = getattr(entry, "player", "")
                card = entry.cards[0] if isinstance(entry, events.Play) else None
                if isinstance(entry, events.Say) and player == NOBODY:  # by the microphone
                    player, entry = self._learner, replace(entry, player=self._learner)
                if isinstance(entry, events.Say) and player != self._learner:
                    return self._said_by_a_bot(entry)
                words = getattr(entry, "text", "")
                card = getattr(entry, "card", card)
                return Happening(at, kind, player, describe_move(entry), card, words)
        return None

    def _said_by_a_bot(self, said: events.Say) -> Happening:
        """A gesture stands between stars, and no voice says it."""
        phrases = said.text.split(", ")
        spoken = ", ".join(one for one in phrases if one not in self._gestures)
        gestures = [f"*{one}*" for one in phrases if one in self._gestures]
        told = [describe_move(replace(said, text=spoken))] * bool(spoken)
        told += [f"{said.player} does this: {one}." for one in gestures]
        words = ", ".join(filter(None, [spoken, *gestures]))
        return Happening(said.at, "say", said.player, " ".join(told), words=words, aloud=spoken)

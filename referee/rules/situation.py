"""Everything that a rule's condition can see. docs/rules.md explains each name."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from referee.domain.cards import JOKER, RANK_WORDS, RANKS, SUIT_WORDS, Card

RANK_NAMES = tuple(RANK_WORDS.values())
SUIT_NAMES = tuple(SUIT_WORDS.values())


@dataclass(frozen=True, slots=True)
class CardView:
    """A card as the rules see it. What it lacks, as a joker lacks a suit, is None."""

    rank: str | None = None
    suit: str | None = None
    back: str | None = None
    joker: bool = False
    player: str | None = None  # None for the flipped card
    copies: int = 1  # how many cards it counts as, in a run or a stack
    as_printed: "CardView | None" = None  # only if it counts as another card

    def __bool__(self) -> bool:
        return bool(self.rank or self.joker)

    @property
    def value(self) -> int | None:
        return RANK_NAMES.index(self.rank) + 1 if self.rank else None

    @property
    def colour(self) -> str | None:
        return self.suit and ("red" if self.suit in ("hearts", "diamonds") else "black")

    @property
    def court(self) -> bool:
        return self.rank in ("jack", "queen", "king")

    @property
    def face(self) -> tuple[str | None, str | None, bool]:
        return self.rank, self.suit, self.joker


def shares_rank_or_suit(card: Card | CardView, other: Card | CardView) -> bool:
    return card.rank == other.rank or card.suit == other.suit


NO_CARD = CardView()
Memory = Mapping[str, str | float | CardView]  # the values that the table remembers, by name


def view_of(card: Card | None, player: str | None = None) -> CardView:
    if card is None:
        return CardView(player=player)
    if card.rank == JOKER:
        return CardView(back=card.back or None, joker=True, player=player)
    return CardView(
        RANK_NAMES[RANKS.index(card.rank)], SUIT_WORDS[card.suit], card.back or None, player=player
    )


@dataclass(frozen=True, slots=True)
class MoveView:
    kind: str | None = None  # "play" or "draw"
    player: str | None = None
    card: CardView = NO_CARD

    def __bool__(self) -> bool:
        return self.kind is not None


NO_MOVE = MoveView()


@dataclass(slots=True)
class Situation:
    pile: tuple[CardView, ...] = ()  # the top card first; a card being judged is already on it
    moves: tuple[MoveView, ...] = ()  # the latest first, without the move being judged
    move: MoveView = NO_MOVE
    flip: CardView = NO_CARD
    in_force: CardView = NO_CARD  # the rank and suit to match, before this card
    stack: int = 0
    plays: int = 0
    seconds: float = 0
    direction: str = "clockwise"
    paused: bool = False

    player: str | None = None
    left: str | None = None
    right: str | None = None
    next: str | None = None
    dealer: str | None = None
    seats: tuple[str, ...] = ()
    hand: int | None = None
    owed: int = 0
    penalties: int = 0
    penalties_this_turn: int = 0
    marks: frozenset[str] = frozenset()

    in_turn: bool = True
    jumped: bool = False
    place: int = 1
    matches: bool = True
    dodging: bool = False

    rule: str | None = None  # of the penalty, call or duty at hand
    group: str | None = None
    offence: str | None = None
    hand_before: int | None = None
    caller: str | None = None
    phrase: tuple[str, ...] = ()
    early: bool = False
    excused: bool = False
    nearby_ranks: tuple[str | None, ...] = ()
    expected: bool = False

    number: float | None = None
    active: frozenset[str] = frozenset()
    hands: Mapping[str, int] = field(default_factory=dict)
    lists: Mapping[str, str] = field(default_factory=dict)
    remembered: Memory = field(default_factory=dict)

    @property
    def card(self) -> CardView:
        return self.pile[0] if self.pile else NO_CARD

    @property
    def beneath(self) -> CardView:
        return self.pile[1] if len(self.pile) > 1 else NO_CARD

    @property
    def last_move(self) -> MoveView:
        return self.moves[0] if self.moves else NO_MOVE

    @property
    def players(self) -> int:
        return len(self.seats)

    @property
    def run(self) -> int:
        length = 0
        for card in self.pile:
            if not card.rank or card.rank != self.card.rank:
                break
            length += card.copies
        return length or 1

    @property
    def twins(self) -> int:
        others = (n for n, card in enumerate(self.pile) if not card or card.face != self.card.face)
        return next(others, len(self.pile)) or 1


_READ_BY_FUNCTIONS = {"hands", "lists", "remembered"}
FACTS = frozenset(name for name in dir(Situation) if not name.startswith("_")) - _READ_BY_FUNCTIONS
ATTRIBUTES = (
    "rank",
    "suit",
    "value",
    "colour",
    "court",
    "joker",
    "back",
    "copies",
    "player",
    "kind",
    "card",
)

"""The chances in a round at which somebody who did not know a rule would probably have slipped."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field

from referee.bots.ignorance import UNLIKELY, Ignorance, Sign
from referee.domain import events
from referee.domain.cards import RANK_WORDS, SUIT_WORDS, Card
from referee.domain.rulings import Penalty
from referee.domain.words import Words, contains, to_words
from referee.engine.corrections import SAME_TIME
from referee.engine.duties import KNOCK, SLAP, Duty, Status
from referee.engine.round import Round
from referee.game.records import HandHeld
from referee.game.round_log import RoundLog
from referee.rules.bans import without
from referee.rules.spoken_calls import call_finder
from referee.transcript.silences import Pace, Silences

MOST_LUCK = 0.5  # a choice that is right by luck more often than this shows nothing
EARLY, LATE = 2.0, 10.0  # seconds for which a phrase is mistimed, and not undue
RECITED_AFTER = 2  # undue phrases in a round. Those that were due then show nothing either
WITH_A_CARD = 4.0  # seconds. Words that went with a refused card show nothing
_CARD_WORDS = dict.fromkeys(RANK_WORDS.values(), "<rank>") | dict.fromkeys(
    SUIT_WORDS.values(), "<suit>"
)

Attempt = float | None  # how likely it was to be right by luck, or None for a slip


@dataclass(frozen=True)
class Tally:
    """One player's round. It holds the identities of rules, and not their names."""

    in_force: frozenset[str] = frozenset()
    attempts: dict[str, list[Attempt]] = field(default_factory=dict)  # the oldest first
    has_moved: bool = False
    untold: frozenset[str] = frozenset()  # the secret rules for which they had no penalty

    @property
    def share_kept(self) -> float | None:
        """A player is shown it, so it must not tell when a secret rule gave them a chance."""
        told = (attempts for rule, attempts in self.attempts.items() if rule not in self.untold)
        every = [attempt for attempts in told for attempt in attempts]
        return 1 - every.count(None) / len(every) if every else None


@dataclass(frozen=True)
class _Move:
    at: float
    player: str
    plays: int  # the cards accepted before it
    pace: Pace | None
    signs: list[Sign]

    @property
    def is_a_slip(self) -> bool:
        return any(sign.luck is None for sign in self.signs)


class AttemptLog:
    """It must be shown every event of the round, each just before it is applied."""

    def __init__(
        self,
        game: Round,
        people: Sequence[str],
        hands: Mapping[float, Sequence[Card]],
        secret: Sequence[str],
    ) -> None:
        """`hands` has what the mover held at each moment, where that is known."""
        self._game, self._people, self._hands, self._secret = game, people, hands, secret
        self.unannounced: Set[int] = set()  # penalties that only a later engine has found
        self._ignorance = Ignorance(game)
        self._silences = {name: Silences(game, name) for name in people}
        self._moves: list[_Move] = []
        self._duties: dict[tuple[float, str, str, Words], Duty] = {}
        self._sounds: list[tuple[float, str, Words]] = []

    def see(self, event: events.Event) -> None:
        self._note_duties()
        match event:
            case events.Play(at, player, (card,), unsure=False):
                self._note_move(at, player, card)
            case events.Draw(at, player) if player in self._people:
                if not self._game.player(player).hand.owed:
                    self._note_move(at, player, None)
            case events.Say(at, player, text):
                is_alone = player == events.NOBODY and len(self._people) == 1  # among bots
                words = to_words(text)
                call = call_finder(self._game.ruleset, self._game.setup.players).find(words)
                speaker = self._people[0] if is_alone else player
                self._sounds.append((at, speaker, words[: call.start] if call else words))
            case events.Knock(at, player) | events.Slap(at, player):
                sound = KNOCK if isinstance(event, events.Knock) else SLAP
                self._sounds.append((at, player, (sound,)))
        self._ignorance.see(event)
        for silences in self._silences.values():
            silences.see(event)

    def tally(self, player: str) -> Tally:
        self._note_duties()
        identities = self._game.ruleset.identities
        undue = list(self._undue(player))
        times_undue = Counter(rule for _, rule, _ in undue)
        moves, duties = list(self._at_moves(player)), list(self._at_duties(player))
        penalised = {rule for _, rule, attempt in (*moves, *duties) if attempt is None}
        untold = (identities[rule] for rule in {*self._secret} & identities.keys() - penalised)
        unrecited = (one for one in duties if times_undue[one[1]] < RECITED_AFTER)
        found = [*moves, *unrecited, *undue, *self._at_calls(player)]
        attempts: dict[str, list[Attempt]] = {}
        for _, rule, attempt in sorted(found, key=lambda one: one[:2]):
            if rule in identities:
                attempts.setdefault(identities[rule], []).append(attempt)
        has_moved = bool(attempts) or any(move.player == player for move in self._moves)
        return Tally(frozenset(identities.values()), attempts, has_moved, frozenset(untold))

    def _note_move(self, at: float, player: str, card: Card | None) -> None:
        game = self._game
        is_in_play = game.started and not game.paused
        if is_in_play and player in self._people and game.player(player).is_playing:
            signs = self._ignorance.signs(player, card, self._hands.get(at))
            seat = game.player(player).on_moving()
            is_in_turn = seat.is_to_move or seat.has_drawn or bool(card and seat.may_play(card))
            pace = self._silences[player].pace_at(at, is_in_turn)
            self._moves.append(_Move(at, player, game.plays, pace, signs))

    def _note_duties(self) -> None:
        for duty in (d for d in self._game.recent_duties() if d.penalty not in self.unannounced):
            self._duties[duty.set_at, duty.player, duty.clause.rule, duty.forms[0]] = duty

    def _broken_at(self, player: str, since: float) -> set[str]:
        """The rules of their penalties. A slip that was never called may be the camera's."""
        own = (penalty for penalty in self._game.penalties if penalty.player == player)
        return {penalty.rule for penalty in own if abs(penalty.since - since) < SAME_TIME}

    def _at_moves(self, player: str) -> Iterator[tuple[float, str, Attempt]]:
        """One attempt for each rule and top card, however many moves were made on that card."""
        by_top_card: dict[int, list[_Move]] = {}
        own = [move for move in self._moves if move.player == player]
        telling = self._silences[player].telling([move.pace for move in own if move.pace])
        for move in own:
            by_top_card.setdefault(move.plays, []).append(move)
        for moves in by_top_card.values():
            fouls = [move for move in moves if self._broken_at(player, move.at)]
            slips = {sign.rule for move in fouls for sign in move.signs if sign.luck is None}
            yield from ((moves[0].at, rule, None) for rule in slips)
            if any(move.is_a_slip for move in moves):
                continue  # a second try has had help
            had_a_cue, lucks = False, dict[str, float]()
            for move in moves:
                had_a_cue |= move.pace not in telling
                for sign in move.signs:
                    if sign.luck and not (sign.needs_no_prompt and had_a_cue):
                        lucks[sign.rule] = min(sign.luck, lucks.get(sign.rule, 1))
            yield from ((moves[0].at, *kept) for kept in lucks.items() if kept[1] <= MOST_LUCK)

    def _at_duties(self, player: str) -> Iterator[tuple[float, str, Attempt]]:
        for duty in (duty for duty in self._duties.values() if duty.player == player):
            if duty.status is Status.MET:
                yield duty.set_at, duty.clause.rule, UNLIKELY
            elif duty.clause.rule in self._broken_at(player, duty.opens):
                yield duty.set_at, duty.clause.rule, None

    def _at_calls(self, player: str) -> Iterator[tuple[float, str, Attempt]]:
        """A right call shows the rule, but less so from somebody who calls everything."""
        game = self._game
        made = [call for call in game.accusations if call.caller == player]
        fouls = [one for one in game.penalties if one.caller == player and one.offence != "called"]
        luck = max(UNLIKELY, 1 - len(fouls) / max(1, len(made)))
        yield from ((foul.at, foul.rule, luck) for foul in fouls if luck <= MOST_LUCK)

    def _undue(self, player: str) -> Iterator[tuple[float, str, Attempt]]:
        """A phrase that was not due is a slip, or saying all of them on every card would do."""
        duties = self._duties.values()
        phrases: dict[str, set[Words]] = {}
        for duty in (duty for duty in duties if not (duty.any_words or duty.options)):
            phrases.setdefault(duty.clause.rule, set()).update(map(_of_any_card, duty.forms))
        fouls = [move.at for move in self._moves if move.player == player and move.is_a_slip]
        for at, _, words in (sound for sound in self._sounds if sound[1] == player):
            if any(abs(at - foul) < WITH_A_CARD for foul in fouls):
                continue
            near = (
                d for d in duties if d.player == player and d.opens - EARLY <= at <= d.set_at + LATE
            )
            spare = without(words, [form for duty in near for form in duty.forms])
            for rule, forms in phrases.items():
                if contains(_of_any_card(spare), list(forms)):
                    yield at, rule, None


def _of_any_card(words: Sequence[str | None]) -> Words:
    """So that naming the five of hearts counts against a rule to name spades."""
    return tuple(_CARD_WORDS.get(word or "", word or "") for word in words)


def tallies_of(log: RoundLog, people: Sequence[str]) -> dict[str, Tally]:
    """From one replay of the round. A damaged one shows nothing, for or against anybody."""
    if log.is_damaged or not people:
        return dict.fromkeys(people, Tally())
    game, entries = Round(log.game.ruleset, log.game.setup), [one.entry for one in log.records]
    hands = {one.at: one.cards for one in entries if isinstance(one, HandHeld)}
    attempts = AttemptLog(game, people, hands, log.began.added)
    attempts.unannounced = log.game.charged - {p.id for p in entries if isinstance(p, Penalty)}
    game.advance(log.began.at)
    for step in log.game.steps:
        game.advance(step.event.at)
        attempts.see(step.event)
        game.apply(step.event)
    game.advance(log.game.now)
    return {name: attempts.tally(name) for name in people}

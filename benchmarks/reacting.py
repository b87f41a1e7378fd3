"""Games in which the players react only to what the referee says.

The sound is fully simulated: synthetic voices in a room, through the listener and Vosk. Rendering
so many plays would take hours, so each move reuses the sightings of a similar move in a recorded
game, with their misses, misreadings, doubts and phantoms.
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from tqdm import tqdm

from benchmarks import tally
from benchmarks.games import RECORDED, pipeline_for
from benchmarks.scripts import FOULS, MOST_MOVES, table_number
from referee.domain import events
from referee.domain.cards import Card
from referee.domain.events import Event
from referee.domain.observations import Landed, Lifted, Observation, Rearranged, Sighting
from referee.domain.rulings import Withdrawn
from referee.game.records import Entry
from referee.script import Script
from referee.storage.table_profile import TableProfile
from simulator.reacting import ReactingTable
from simulator.recorded import RecordedGame
from simulator.simulated_game import SimulatedGame
from simulator.soundtrack import CONDITIONS, in_blocks

EARLIEST = 0.8  # seconds by which a sighting may precede its move
_MOVES = events.Flip | events.Play | events.Draw | events.TakeBack
_SOUNDS = events.Say | events.Knock | events.Slap | events.Play | events.Draw


@dataclass(frozen=True)
class Sample:
    game: Path
    move: Event
    players: tuple[str, ...]
    sightings: list[Sighting]  # up to the next move


@cache
def samples() -> dict[tuple[str, int], list[Sample]]:
    """The recorded games' moves, keyed by the kind of move and the number of players."""
    found = defaultdict(list)
    for file in sorted(RECORDED.glob("*.mao")):
        game = RecordedGame.load(file)
        players, seen = game.script.setup.players, game.observations
        moves = [event for event in game.script.events if isinstance(event, _MOVES | events.End)]
        pile: list[Card | None] = [None]
        for before, move, following in zip([events.End(0), *moves], moves, moves[1:], strict=False):
            during = [one for one in seen if move.at <= one.at + EARLIEST < following.at]
            sightings = [one for one in during if isinstance(one, Sighting)]
            sample = Sample(file, move, players, sightings)
            kind = kind_of(move, pile)
            if min(move.at - before.at, following.at - move.at) > EARLIEST:
                found[kind, len(players)].append(sample)
    return found


def kind_of(move: Event, pile: list[Card | None]) -> str:
    """Classifies the move and applies it to `pile`. A "twin" is a copy of the top card."""
    kind = type(move).__name__
    if card := _card(move):
        if card == pile[-1]:
            kind = "twin"
        elif not card.suit:
            kind = "joker"
        pile.append(card)
    elif isinstance(move, events.TakeBack):
        pile.pop()
    return kind


class NoisySensors:
    def __init__(self, script: Script, number: int) -> None:
        self._script, self._rng = script, random.Random(number)
        self._acoustics = CONDITIONS["room" if number % 3 else "quiet"]
        self._listener = pipeline_for(script, TableProfile()).listener
        self._camera = self._rng.choice(samples()["Flip", len(script.setup.players)]).game
        self._heard_to = 0.0
        self._pending: list[Observation] = []
        self._pile: list[Card | None] = [None]  # as it is seen
        self._true_pile: list[Card | None] = [None]

    def __call__(self, new_events: Sequence[Event], until: float) -> list[Observation]:
        for move in (event for event in new_events if isinstance(event, _MOVES)):
            self._pending += self._see(move)
        pending = sorted([*self._pending, *self._hear(new_events, until)], key=lambda one: one.at)
        self._pending = [one for one in pending if one.at > until]
        return [one for one in pending if one.at <= until]

    def _see(self, move: Event) -> list[Sighting]:
        players, kind = len(self._script.setup.players), kind_of(move, self._true_pile)
        similar = samples().get((kind, players)) or samples()[type(move).__name__, players]
        if isinstance(move, events.TakeBack):  # there are few, and they name no player
            similar = [one for key, some in samples().items() if key[0] == kind for one in some]
        sample = self._rng.choice([one for one in similar if one.game == self._camera] or similar)
        return [self._adapt(move, sample, seen) for seen in sample.sightings]

    def _adapt(self, move: Event, sample: Sample, seen: Sighting) -> Sighting:
        """Rewrites a sample's sighting with this move's time, player and card."""
        players, seats = self._script.setup.players, {}
        if (player := getattr(move, "player", None)) and sample.players == players:
            turn = players.index(player) - players.index(getattr(sample.move, "player", player))
            rotated = dict(zip(players, players[turn:] + players[:turn], strict=True))
            seats = {rotated[name]: p for name, p in seen.seats.items()}
        later = move.at - sample.move.at
        seen = replace(seen, at=round(seen.at + later, 3), seats=seats)
        if isinstance(seen, Landed):
            was, card = _card(sample.move), _card(move)
            swap = {was: card, card: was} if was and card else {}
            odds = tuple({swap.get(read, read): p for read, p in one.items()} for one in seen.odds)
            seen = replace(seen, odds=odds, beneath=self._pile[-1], let_go=seen.let_go + later)
            self._pile.append(seen.cards[-1] if seen.cards else None)
        elif isinstance(seen, Lifted):
            del self._pile[max(1, len(self._pile) - 1) :]
        elif isinstance(seen, Rearranged):
            seen = replace(seen, top=self._pile[-1])
        return seen

    def _hear(self, new_events: Sequence[Event], until: float) -> list[Observation]:
        start, self._heard_to = self._heard_to, round(until, 1)
        audible = (one for one in new_events if isinstance(one, _SOUNDS))
        sounds = [replace(one, at=max(0, one.at - start)) for one in audible]
        part = replace(self._script, events=(*sounds, events.End(self._heard_to - start)))
        wave = SimulatedGame(part, acoustics=self._acoustics).soundtrack.samples()
        heard: list[Observation] = []
        for sound in in_blocks(wave):
            heard += self._listener.hear(sound.samples, start + sound.at)
        return heard + self._listener.flush()


def _card(move: Event) -> Card | None:
    return move.cards[-1] if isinstance(move, events.Play) else getattr(move, "card", None)


def play(number: int) -> Counter[str]:
    ruleset, setup = table_number(number)
    sensors = NoisySensors(Script(ruleset, setup, (events.End(1),)), number)
    table, entries = ReactingTable(ruleset, setup, number, sensors), list[Entry]()
    table.session.subscribers.append(entries.append)
    table.play(FOULS, MOST_MOVES)
    for penalty in table.wrongful:
        tqdm.write(f"game {number}: wrongful, {penalty.player} {penalty.rule} at {penalty.at:.1f}")
    game, withdrawn = table.session.round, [e.penalty for e in entries if isinstance(e, Withdrawn)]
    counts = Counter(
        plays=sum(isinstance(event, events.Play) for event in table.events),
        fouls=len(table.fouls),
        late=len(table.missed),
        wrongful=len(table.wrongful),
        games=1,
        winners=game.winners == table.table.game.winners,
    )
    counts.update(f"late {foul.offence}" for foul in table.missed)
    return counts + tally.claims(table.fouls, [*game.penalties, *withdrawn, *game.suspicions])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=98)
    parser.add_argument("--first", type=int, default=4000, help="the first game's number")
    parser.add_argument("--jobs", type=int, default=None)
    arguments = parser.parse_args()
    numbers = range(arguments.first, arguments.first + arguments.games)
    with ProcessPoolExecutor(arguments.jobs) as pool:
        tallies = tqdm(pool.map(play, numbers), total=len(numbers), disable=None)
        tally.report("players who react to the referee alone", sum(tallies, Counter()))


if __name__ == "__main__":
    main()

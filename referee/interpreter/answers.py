"""What it does to the seats when the table says whose move one was."""

from collections.abc import Collection
from dataclasses import replace

from referee.domain.observations import Sighting
from referee.interpreter import priors
from referee.interpreter.seating import Seating, favouring
from referee.interpreter.seats import Seat


def corrected(
    seating: Seating, player: str, truly: str, seen: Sighting | None
) -> tuple[int, Seating]:
    """The move was taken for `player`'s. Also returns the steps by which every name moves on."""
    if not seen or seen.bearing is None:
        return 0, seating  # it says nothing of any chair
    players, fits = seating.players, seating.fits(seen)
    if not (steps := (players.index(truly) - players.index(player)) % len(players)):
        return 0, _confirmed(seating, player, seen)
    may_be_theirs = truly in seating.seats and fits[truly] > priors.NEARLY_AS_LIKELY * fits[player]
    if may_be_theirs and seating.names_are_right >= priors.LIKELY:
        return 0, seating.after_move(truly, seen)  # it was only taken for a neighbour's
    is_named = seating.names_are_right >= priors.CERTAIN
    swaps = seating.swaps.with_pair(player, truly)
    is_a_pair = len(seating.doubted(priors.SUSPECTED)) <= 2 < len(players)
    if is_named and is_a_pair and player in seating.doubted():
        return 0, replace(seating, swaps=swaps, swapped=seating.swapped | {player, truly})
    if (is_named and not seating.doubted()) or player == seating.contradicted_at:
        # Only this move may have been wrong, so it takes an answer about another chair too.
        even = favouring(players, priors.EVEN)
        return 0, replace(seating, offsets=even, swaps=swaps, contradicted_at=player)
    return steps, _moved_up(seating, steps, truly, seen)


def _confirmed(seating: Seating, chair: str, seen: Sighting) -> Seating:
    seats = _forgetting_arms(seating, {chair} & {*seating.doubted(priors.SUSPECTED)})
    settled = _settled(seating.players, seats, chair, seen)
    return replace(settled, swaps=seating.swaps.settled(chair), swapped=seating.swapped - {chair})


def _moved_up(seating: Seating, steps: int, truly: str, seen: Sighting) -> Seating:
    """If the arms show that people have moved, those that were learned are no use."""
    seats = _forgetting_arms(seating, seating.players if seating.doubted(priors.SUSPECTED) else ())
    renamed = {seating.along(name, steps): seat for name, seat in seats.items()}
    return _settled(seating.players, renamed, truly, seen)


def _settled(
    players: tuple[str, ...], seats: dict[str, Seat], chair: str, seen: Sighting
) -> Seating:
    told = favouring(players, priors.TOLD_RIGHTLY)
    return Seating(players, told, seats, witnesses=((chair, seen),), is_in_use=True)


def _forgetting_arms(seating: Seating, chairs: Collection[str]) -> dict[str, Seat]:
    return {n: replace(one, arms=()) if n in chairs else one for n, one in seating.seats.items()}

"""What it does to the seats when the table says whose move one was."""

from collections.abc import Collection
from dataclasses import replace

from referee.domain.observations import Sighting
from referee.interpreter import priors
from referee.interpreter.seating import Seating, favouring
from referee.interpreter.seats import Seat
from referee.interpreter.swaps import Swaps


def corrected(
    seating: Seating, player: str, truly: str, seen: Sighting | None
) -> tuple[int, Seating]:
    """The move was taken for `player`'s. Also returns the steps by which every name moves on."""
    if not seen or seen.bearing is None:
        return 0, seating  # it says nothing of any chair
    if player == truly:
        return 0, _confirmed(seating, player, seen)
    fits = seating.fits(seen)
    may_be_theirs = truly in seating.seats and fits[truly] > priors.NEARLY_AS_LIKELY * fits[player]
    if may_be_theirs and seating.names_are_right >= priors.LIKELY:
        return 0, seating.after_move(truly, seen)  # it was only taken for a neighbour's
    if _have_all_moved(seating, player, truly):
        steps = _steps(seating, player, truly)
        return steps, _moved_up(seating, steps, truly, seen)
    swaps = seating.swaps.with_pair(player, truly)
    if not seating.contradiction and seating.swaps.between(player, truly) > priors.SUSPECTED:
        return 0, replace(seating, swaps=swaps, swapped=seating.swapped | {player, truly})
    # It may be this move alone, a swap, or everybody. An answer about another chair will tell.
    even = favouring(seating.players, priors.EVEN)
    return 0, replace(seating, offsets=even, swaps=swaps, contradiction=(player, truly))


def same_seats(seating: Seating, is_a_break: bool) -> Seating:
    return replace(seating, swaps=seating.swaps.only_if_shown(), stays_for_a_round=is_a_break)


def _have_all_moved(seating: Seating, chair: str, truly: str) -> bool:
    if earlier := seating.contradiction:
        agrees = _steps(seating, *earlier) == _steps(seating, chair, truly)
        return agrees and chair not in seating.disputed_chairs
    if seating.names_are_right < priors.CERTAIN:
        return True
    if len(seating.players) == 2:
        return bool(seating.doubted())
    return len(seating.doubted(priors.SUSPECTED)) > 2


def _steps(seating: Seating, chair: str, truly: str) -> int:
    players = seating.players
    return (players.index(truly) - players.index(chair)) % len(players)


def _confirmed(seating: Seating, chair: str, seen: Sighting) -> Seating:
    seats = _forgetting_arms(seating, {chair} & {*seating.doubted(priors.SUSPECTED)})
    settled = _settled(seating.players, seats, chair, seen)
    return replace(settled, swaps=seating.swaps.without(chair), swapped=seating.swapped - {chair})


def _moved_up(seating: Seating, steps: int, truly: str, seen: Sighting) -> Seating:
    """If the arms show that people have moved, all that was learned of them is no use."""
    if seating.doubted(priors.SUSPECTED):
        seating = replace(seating, seats=_forgetting_arms(seating, seating.players), swaps=Swaps())
    renamed = seating.renamed(steps)
    settled = _settled(seating.players, dict(renamed.seats), truly, seen)
    return replace(settled, swaps=renamed.swaps.without(truly))


def _settled(
    players: tuple[str, ...], seats: dict[str, Seat], chair: str, seen: Sighting
) -> Seating:
    told = favouring(players, priors.TOLD_RIGHTLY)
    return Seating(players, told, seats, witnesses=((chair, seen),), is_in_use=True)


def _forgetting_arms(seating: Seating, chairs: Collection[str]) -> dict[str, Seat]:
    return {n: replace(one, arms=()) if n in chairs else one for n, one in seating.seats.items()}

"""How well the referee has been following the game over the last ten moves or so.

The odds of each sighting were fitted on the habits that could be thought of. At a table with
others, they are wrong in ways that no hypothesis allows for, and the errors come together. That
shows first in doubtful sightings, and in the referee's changes of mind. While there are many of
those, no claim about cards, turns or their phrases is taken at its face value.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from referee.domain import events
from referee.domain.events import Event
from referee.domain.observations import Landed, Observation, Reached
from referee.interpreter import priors
from referee.interpreter.seats import is_the_same_arm
from referee.interpreter.track_record import Call

_CHANGES_OF_MIND = (
    events.CorrectPlayer | events.CorrectCard | events.SetTop | events.SetTurn | events.Stands
)


@dataclass
class Following:
    """The doubts are moving averages, in which each move has a weight of `priors.LATEST_MOVE`."""

    doubts: float = 0.0  # doubtful cards
    changes_of_mind: float = 0.0
    doubtful_draws: float = 0.0
    doubtful_reach: Reached | None = None  # the latest, or the latest by that arm since
    has_changed_its_mind: bool = False  # since the latest move. That counts once

    @property
    def trouble(self) -> float:
        return self.doubts + self.changes_of_mind + self.doubtful_draws

    @property
    def of_the_camera(self) -> "Following":
        """Without the changes of mind, which also come when the table breaks a secret rule."""
        return replace(self, changes_of_mind=0)

    def is_enough_for(self, call: Call) -> bool:
        """A card is wrong whoever has drawn, and speech is judged whatever has been played."""
        trouble = self.doubts + self.changes_of_mind if call is Call.CARDS else self.trouble
        return call is Call.SPEECH or trouble < priors.MOST_TROUBLE

    def note_sighting(self, seen: Observation) -> None:
        if not isinstance(seen, Landed | Reached):
            return
        if seen.no_move < priors.A_MOVE:
            self.doubts *= 1 - priors.LATEST_MOVE
            self.changes_of_mind *= 1 - priors.LATEST_MOVE
            self.doubtful_draws *= 1 - priors.LATEST_MOVE
            self.has_changed_its_mind = False
        may_be_a_move = seen.no_move < priors.LIKELY
        if isinstance(seen, Landed):
            self.doubts += priors.LATEST_MOVE * (may_be_a_move and not seen.sure)
        else:
            is_doubtful = may_be_a_move and seen.no_move > 1 - priors.LIKELY
            # An arm that fetches several cards, one by one, is one doubt.
            is_again = self.doubtful_reach and is_the_same_arm(self.doubtful_reach, seen)
            self.doubtful_draws += priors.LATEST_MOVE * (is_doubtful and not is_again)
            self.doubtful_reach = seen if is_doubtful or is_again else self.doubtful_reach

    def note_corrections(self, own: Iterable[Event]) -> None:
        """Takes the events by which the referee puts its own record right."""
        if any(isinstance(one, _CHANGES_OF_MIND) for one in own) and not self.has_changed_its_mind:
            self.changes_of_mind += priors.LATEST_MOVE
            self.has_changed_its_mind = True

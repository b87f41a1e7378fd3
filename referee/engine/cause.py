"""Why a rule is being carried out."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cause:
    """What set a rule off, beyond what its condition can see."""

    skipped: tuple[str, ...] = ()  # the players whom the play skipped
    penalty: int | None = None  # the id of the penalty that triggered the rule
    chain: tuple[str, ...] = ()  # rules that led here, which may not fire again
    doubtful: bool = False  # penalties become suspicions, and missed duties cost nothing


NO_CAUSE = Cause()

"""What a solver is asked, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

from plainlogic.logic.statements import Statement

Verdict: TypeAlias = Literal["yes", "no", "unknown", "contradictory", "failed"]


@dataclass(frozen=True)
class Step:
    """Premises, by index, and what follows from them and earlier steps. None is a clash."""

    premises: tuple[int, ...]
    conclusion: Statement | None


@dataclass(frozen=True)
class Outcome:
    """The verdict on one claim.

    Attributes
    ----------
    core : indices of premises that give the verdict alone, and of which none is spare.
    missing : for ``unknown``, facts that would settle the claim.
    reason : for ``failed``, the limit that was hit.
    """

    verdict: Verdict
    core: tuple[int, ...] = ()
    steps: tuple[Step, ...] = ()
    missing: tuple[Statement, ...] = ()
    reason: str = ""


@dataclass(frozen=True)
class Solution:
    program: str
    outcomes: tuple[Outcome, ...]


class Solver(Protocol):
    def solve(self, premises: Sequence[Statement], claims: Sequence[Statement]) -> Solution:
        """Decide each claim by classical entailment from the premises."""

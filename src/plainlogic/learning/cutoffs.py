"""Where a score turns into a label."""

import math

import numpy as np
from numpy.typing import NDArray

from plainlogic.learning.thresholds import Floats

# A class is predicted away if it is chosen for fewer rows than this share of its own.
_LEAST_SHARE = 0.25
# Lowering its bar is worth it only for rows where it is this many times commoner than usual.
_LEAST_LIFT = 2.0


def score_above(probability: float, scale: float, offset: float) -> int:
    """The lowest score whose probability is above this one."""
    score = (math.log(probability / (1 - probability)) - offset) / scale
    return math.floor(min(max(score, -1e9), 1e9) + 1e-9) + 1


def rare_class_bonuses(scores: NDArray[np.int64], counts: Floats) -> NDArray[np.int64]:
    """The points to allow each class, so that the rules' evidence for a rare one gets used.

    Both arrays have shape (classes, patterns). The first class with the highest score wins.
    """
    bonuses = np.zeros(len(scores), dtype=np.int64)
    mass, sizes = counts.sum(axis=0), counts.sum(axis=1)
    for rare in np.argsort(-sizes, kind="stable").tolist():
        lifted = scores + bonuses[:, None]
        # What the class lacks to win each pattern. It loses a tie with an earlier class.
        rivals = lifted + (np.arange(len(scores)) < rare)[:, None]
        lacking = np.maximum(np.delete(rivals, rare, axis=0).max(axis=0) - lifted[rare], 0)
        won, found = (np.bincount(lacking, weights).cumsum() for weights in (mass, counts[rare]))
        if won[0] >= _LEAST_SHARE * sizes[rare]:
            continue
        worthwhile = (found >= _LEAST_LIFT * sizes[rare] / mass.sum() * won) & (won > 0)
        # The class may not take over many times its own number of rows.
        allowed = np.flatnonzero(worthwhile & (won <= 5 * sizes[rare]))
        if len(allowed):
            enough = min(won[allowed].max(), _LEAST_SHARE * sizes[rare])
            bonuses[rare] = allowed[won[allowed] >= enough][0]
    return bonuses

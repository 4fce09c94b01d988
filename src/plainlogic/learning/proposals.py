"""Rules found by gradient: a small network whose gates are read off as formulas."""

import numpy as np

from plainlogic.circuits import gates
from plainlogic.circuits.formulas import Formula, depth, join
from plainlogic.learning.bins import basic_picks
from plainlogic.learning.cards import Problem
from plainlogic.learning.network import Network
from plainlogic.learning.sample import Sample

_WIDTHS = (48, 24)
_ROUNDS, _STEPS, _BATCH = 20, 16, 64


def propose(problem: Problem, rng: np.random.Generator, *, learn_wiring: bool) -> list[Formula]:
    """Train two layers of gates and their points, and return every gate as a rule."""
    sample = problem.sample
    picks = basic_picks(sample.binnings)
    if not picks:
        return []
    head = rng.normal(scale=0.3, size=(1 + _WIDTHS[-1], len(sample.targets)))
    network = Network(
        sample, picks, _WIDTHS, head, rng, learn_wiring=learn_wiring, learn_head="all"
    )
    chances = problem.row_weights / problem.row_weights.sum()
    rounds = rng.choice(len(chances), size=(_ROUNDS, _STEPS * _BATCH), p=chances)
    for number, rows in enumerate(rounds):
        network.train_round(rows, np.ones(len(rows)), _BATCH, number, _ROUNDS)
    wires: list[Formula | None] = list(picks)
    for table, a, b in network.gates().tolist():
        wires.append(_formula(table, wires[a], wires[b], sample))
    return [rule for rule in wires[len(picks) :] if rule is not None and depth(rule) <= 2]


def _formula(table: int, a: Formula | None, b: Formula | None, sample: Sample) -> Formula | None:
    """One of the 16 gates in terms of and, or and xor. None stands for a constant."""
    if a is None or b is None or a == b:
        return b if a is None else a

    def literal(formula: Formula, value: int) -> Formula:
        return formula if value else sample.opposite(formula)

    on = [(p, q) for p in (0, 1) for q in (0, 1) if gates.output(table, p, q)]
    if len(on) in (0, 4):
        return None
    if len(on) == 1:
        return join(gates.AND, literal(a, on[0][0]), literal(b, on[0][1]))
    if len(on) == 3:
        return sample.opposite(_formula(15 - table, a, b, sample))
    (p, q), (other_p, other_q) = on
    if p == other_p or q == other_q:
        return literal(a, p) if p == other_p else literal(b, q)
    return join(gates.XOR, literal(a, p != q), b)

"""Rules as formulas: the form in which a scorecard is searched, simplified and printed."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from plainlogic.circuits.circuit import Circuit
from plainlogic.circuits.gates import OPERATIONS, WORDS
from plainlogic.tables.columns import Column
from plainlogic.tables.conditions import Condition

#: The most conditions in one rule.
MAX_RULE_SIZE = 6


class Join(NamedTuple):
    """Two or more formulas joined by ``AND``, ``OR`` or ``XOR``."""

    gate: int
    parts: tuple[Any, ...]


#: A ``Join`` or a leaf. Leaves are ``Condition``s, except during the search.
Formula = Any
Path = tuple[int, ...]


def join(gate: int, *parts: Formula) -> Formula:
    """Join formulas, without brackets that change nothing."""
    flat: list[Formula] = []
    for part in parts:
        flat += part.parts if isinstance(part, Join) and part.gate == gate else [part]
    return Join(gate, tuple(flat)) if len(flat) > 1 else flat[0]


def leaves(formula: Formula) -> list[Any]:
    """The conditions that a reader meets, repeats included."""
    if isinstance(formula, Join):
        return [leaf for part in formula.parts for leaf in leaves(part)]
    return [formula]


def depth(formula: Formula) -> int:
    """0 for a condition, 1 for a plain list of them, and one more for each level of brackets."""
    return 1 + max(map(depth, formula.parts)) if isinstance(formula, Join) else 0


def nodes(formula: Formula, path: Path = ()) -> Iterator[tuple[Path, Formula]]:
    """The formula and everything in it, each with the path that leads there."""
    yield path, formula
    if isinstance(formula, Join):
        for place, part in enumerate(formula.parts):
            yield from nodes(part, (*path, place))


def replace(formula: Formula, path: Path, new: Formula | None) -> Formula:
    """The formula with ``new`` at the end of the path. None removes what was there."""
    if not path:
        return new
    parts = list(formula.parts)
    parts[path[0]] = replace(parts[path[0]], path[1:], new)
    return join(formula.gate, *(part for part in parts if part is not None))


def map_leaves(formula: Formula, change: Callable[[Any], Any]) -> Formula:
    """The same formula over other leaves."""
    if isinstance(formula, Join):
        return join(formula.gate, *(map_leaves(part, change) for part in formula.parts))
    return change(formula)


def evaluate(formula: Formula, truth: Callable[[Any], Any]) -> Any:
    """The formula's value, given each leaf's as an array of booleans or packed bits."""
    if isinstance(formula, Join):
        return reduce(OPERATIONS[formula.gate], [evaluate(part, truth) for part in formula.parts])
    return truth(formula)


def describe(formula: Formula, columns: Sequence[Column]) -> str:
    """The formula in the table's own words."""
    if not isinstance(formula, Join):
        return str(formula.describe(columns[formula.column]))
    return f" {WORDS[formula.gate]} ".join(describe_part(part, columns) for part in formula.parts)


def describe_part(part: Formula, columns: Sequence[Column]) -> str:
    """The same, in brackets unless it is a single condition."""
    return f"({describe(part, columns)})" if isinstance(part, Join) else describe(part, columns)


def to_circuit(
    columns: Sequence[Column], rules: Sequence[Formula], points: ArrayLike, base: ArrayLike
) -> Circuit:
    """The circuit of a scorecard. Rules share the conditions and gates that they have in common."""
    conditions: list[Condition] = sorted({leaf for rule in rules for leaf in leaves(rule)})
    gates: dict[tuple[int, frozenset[int]], tuple[int, int, int, int]] = {}

    def wire(formula: Formula) -> int:
        if not isinstance(formula, Join):
            return conditions.index(formula)
        a, *others = map(wire, formula.parts)
        for b in others:
            new = (formula.gate, a, b, len(conditions) + len(gates))
            a = gates.setdefault((formula.gate, frozenset((a, b))), new)[3]
        return a

    outputs = np.array([wire(rule) for rule in rules], dtype=np.int32)
    base = np.array(base, dtype=np.int32)
    return Circuit(
        tuple(columns),
        tuple(conditions),
        np.array([gate[:3] for gate in gates.values()], dtype=np.int32).reshape(-1, 3),
        outputs,
        np.array(points, dtype=np.int32, order="C").reshape(len(rules), len(base)),
        base,
    )


def wire_formulas(circuit: Circuit) -> list[Formula]:
    """The formula of each wire of a scorecard's circuit."""
    formulas: list[Formula] = list(circuit.conditions)
    for table, a, b in circuit.gates.tolist():
        formulas.append(join(table, formulas[a], formulas[b]))
    return formulas

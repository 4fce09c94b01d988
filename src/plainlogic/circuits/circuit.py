"""A circuit: conditions on columns, gates on those, and points for the outputs that are on."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from plainlogic.circuits import kernels
from plainlogic.tables.columns import Column, Values, locate
from plainlogic.tables.conditions import Condition
from plainlogic.tables.table import Table


@dataclass(frozen=True)
class Rows:
    """Rows that have been read: the values of some columns, by their place in the model."""

    values: Mapping[int, Values]
    count: int


@dataclass(frozen=True, eq=False)
class Circuit:
    """Whole-number scores from the cells of a row.

    Wires are numbered: first the conditions, then the gates. A score is its base plus the points
    of every output wire that is on. Two classes, or a number, need one score; more classes have
    one each.
    """

    columns: tuple[Column, ...]
    conditions: tuple[Condition, ...]
    #: Shape (gates, 3): a truth table and two earlier wires.
    gates: NDArray[np.int32]
    #: Shape (outputs,): wires. In a scorecard, each is a rule.
    outputs: NDArray[np.int32]
    #: Shape (outputs, scores).
    points: NDArray[np.int32]
    #: Shape (scores,).
    base: NDArray[np.int32]

    @cached_property
    def used_columns(self) -> list[int]:
        """The places of the columns that some condition tests."""
        return sorted({condition.column for condition in self.conditions})

    def read(self, table: Table) -> Rows:
        """Read the columns in use from a table, each by the type it had in training."""
        places = locate(self.columns, self.used_columns, table)
        values = {
            index: self.columns[index].read(table, place)
            for index, place in zip(self.used_columns, places, strict=True)
        }
        return Rows(values, table.n_rows)

    def bits(self, rows: Rows) -> NDArray[np.uint64]:
        """Each condition on each row, packed: shape (conditions, words)."""
        bits = np.empty((len(self.conditions), -(-rows.count // 64)), dtype=np.uint64)
        for wire, condition in enumerate(self.conditions):
            bits[wire] = kernels.pack(condition.holds(rows.values[condition.column]))
        return bits

    def scores(self, rows: Rows) -> NDArray[np.int32]:
        """Shape (rows, scores)."""
        return self.scores_from_bits(self.bits(rows), rows.count)

    def scores_from_bits(self, bits: NDArray[np.uint64], count: int) -> NDArray[np.int32]:
        """The scores of ``count`` rows whose conditions are already packed."""
        scores = np.repeat(self.base[:, None], 64 * bits.shape[1], axis=1)
        kernels.add_points(bits, self.gates, self.outputs, self.points, scores)
        return scores[:, :count].T

    def fired(self, rows: Rows) -> NDArray[np.bool_]:
        """Whether each output is on for each row: shape (outputs, rows)."""
        bits = self.bits(rows)
        wires = np.concatenate([bits, np.empty((len(self.gates), bits.shape[1]), np.uint64)])
        kernels.run_gates(wires, self.gates)
        return kernels.unpack(wires[self.outputs], rows.count)

"""The few values of a column that stand for all that it can hold."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby, pairwise

import numpy as np

from plainlogic.circuits.formulas import Formula, Join, evaluate, leaves
from plainlogic.errors import InputError
from plainlogic.tables.columns import MISSING, UNSEEN, Column

#: A category, a number or a count of days since 1970. None is a blank.
Value = str | float | None

# The two signs that a model writes as a pair of conditions.
_STRICT = {(">=", "!="): ">", ("<", "="): "<="}


@dataclass(frozen=True)
class Test:
    """A condition on one column, or a comparison or range that is made of such conditions."""

    column: Column
    formula: Formula

    def passes(self, values: Sequence[Value]) -> list[bool]:
        if self.column.kind == "category":
            read = np.array([MISSING if v is None else self.column.code(str(v)) for v in values])
        else:
            read = np.array(values, dtype=np.float64)
        return list(evaluate(self.formula, lambda condition: condition.holds(read)).tolist())

    def describe(self) -> str:
        if not isinstance(self.formula, Join):
            return str(self.formula.describe(self.column))
        first, *others = leaves(self.formula)
        if len(others) == 1 and first.value == others[0].value:
            sign = _STRICT[first.test, others[0].test]
            return f"{self.column.name} {sign} {self.column.write(first.value)}"
        return " and ".join(Test(self.column, part).describe() for part in self.formula.parts)


@dataclass(frozen=True)
class Cells:
    """One value for each stretch of a column that no test divides.

    The blank comes first, and numbers and dates follow in rising order.
    """

    column: Column
    values: tuple[Value, ...]

    @classmethod
    def of(cls, column: Column, tests: Sequence[Test]) -> "Cells":
        if clash := next((t.column for t in tests if t.column.kind != column.kind), None):
            raise InputError(
                f"Column {column.name!r} is read both as a {column.kind} and as a {clash.kind}."
            )
        tried: list[Value]
        if column.kind == "category":
            tried = list(_categories([column, *(test.column for test in tests)]))
        else:
            edges = {leaf.value for test in tests for leaf in leaves(test.formula)}
            tried = list(_numbers(column, sorted(edges)))
        results = [test.passes(tried) for test in tests]
        marks = {value: [result[at] for result in results] for at, value in enumerate(tried)}
        if column.kind == "category":
            tried.sort(key=marks.__getitem__)
        alike = groupby(tried, key=marks.__getitem__)
        return cls(column, (None, *(min(run, key=lambda v: oddity(column, v)) for _, run in alike)))

    def by_oddity(self) -> list[int]:
        """The places of the values, the most typical first."""
        return sorted(range(len(self.values)), key=lambda at: oddity(self.column, self.values[at]))


def oddity(column: Column, value: Value) -> tuple[bool, float]:
    """Whether training had nothing like a value, and how far that is from the typical one."""
    if value is None:
        return not column.has_missing, math.inf
    if isinstance(value, str):
        return column.code(value) == UNSEEN, column.code(value)
    between_steps = Decimal(repr(value)) / Decimal(repr(column.step))
    return between_steps != between_steps.to_integral_value(), abs(value - column.typical)


def written(column: Column, value: Value) -> str | float | None:
    """A value as a row holds it: a date as text, and a whole number without a point."""
    if not isinstance(value, float):
        return value
    if column.kind == "date":
        return column.write(value)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def _categories(columns: Sequence[Column]) -> list[str]:
    unseen = "(other)"
    while any(column.code(unseen) != UNSEEN for column in columns):
        unseen = f"({unseen})"
    return [*dict.fromkeys(name for column in columns for name in column.categories), unseen]


def _numbers(column: Column, edges: list[float]) -> Iterator[float]:
    """Each edge, and one number from each gap: on the column's own steps if the gap has one."""
    step = Decimal(repr(column.step))
    for low, high in pairwise([-math.inf, *edges, math.inf]):
        steps = round(Decimal(repr(min(max(column.typical, low), high))) / step)
        near = [float((steps + more) * step) for more in (0, 1, -1)]
        # Far from zero, a step may be less than the distance between two floats.
        others = [low / 2 + high / 2, math.nextafter(low, high), math.nextafter(high, low)]
        yield from [value for value in (*near, *others) if low < value < high][:1]
        if high < math.inf:
            yield float(high)

"""Yes/no conditions on one column: their meaning and their wording."""

import json
import math
import operator
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from plainlogic.tables.columns import MISSING, UNSEEN, Column, Values

Test = Literal[">=", "<", "=", "!=", "missing", "present", "in", "not in"]

#: A list of more categories than this would count as more than one condition.
MAX_LISTED = 5

_COMPARISONS = {">=": operator.ge, "<": operator.lt, "=": operator.eq}


@dataclass(frozen=True, order=True)
class Condition:
    """A test of one column, which is given by its place among the model's columns.

    A blank number or date passes only ``missing``. Categories take ``in`` and ``not in``; there a
    blank is the code ``MISSING``, a value like any other, and an unseen category is in no list.
    """

    column: int
    test: Test
    value: float = 0.0
    codes: tuple[int, ...] = ()

    def holds(self, values: Values) -> NDArray[np.bool_]:
        """Whether each of the column's values passes."""
        if self.test in _COMPARISONS:
            return np.asarray(_COMPARISONS[self.test](values, self.value))
        if self.test == "!=":
            return np.asarray((values < self.value) | (values > self.value))
        if self.test in ("missing", "present"):
            return np.asarray(np.isnan(values) == (self.test == "missing"))
        listed = values == self.codes[0] if self.codes else np.zeros(len(values), dtype=np.bool_)
        for code in self.codes[1:]:
            listed |= values == code
        return np.asarray(listed if self.test == "in" else ~listed)

    def describe(self, column: Column) -> str:
        """The condition in the table's own words, such as ``age >= 30``."""
        positive = self.test in ("in", "missing")
        if self.test in ("missing", "present") or self.codes == (MISSING,):
            return f"{column.name} is {'missing' if positive else 'not missing'}"
        if column.kind != "category":
            return f"{column.name} {self.test} {column.write(self.value)}"
        names = sorted(_quote(column.categories[code]) for code in self.codes if code != MISSING)
        names += ["missing"] * (MISSING in self.codes)
        if len(names) == 1:
            return f"{column.name} {'=' if positive else '!='} {names[0]}"
        return f"{column.name} {self.test} {{{', '.join(names)}}}"


def _quote(name: str) -> str:
    """Quote a category that could be taken for part of the formula around it."""
    if re.search(r'[,{}()"<=>]|\b(and|or|xor)\b|^missing$', name) or not name.isprintable():
        return json.dumps(name, ensure_ascii=False)
    return name


def representatives(column: Column, conditions: Iterable[Condition]) -> Values:
    """Values that between them show every way in which the column can meet these conditions."""
    if column.kind == "category":
        named = {code for condition in conditions for code in condition.codes}
        other = [code for code in range(len(column.categories)) if code not in named][:1]
        return np.array(sorted({*named, *other, MISSING, UNSEEN}), dtype=np.int32)
    edges = {condition.value for condition in conditions}
    beside = {math.nextafter(edge, side) for edge in edges for side in (-math.inf, math.inf)}
    return np.array([*sorted(edges | beside), math.nan])

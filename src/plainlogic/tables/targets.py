"""Reading a file's target column, as labels or as numbers."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from plainlogic.errors import InputError
from plainlogic.tables.columns import Column, read_numbers
from plainlogic.tables.spelling import BLANK, key
from plainlogic.tables.survey import distinct_names, kind_of
from plainlogic.tables.table import Subset, Table

Task = Literal["classify", "regress"]

_FEW_VALUES = 20


@dataclass(frozen=True)
class Labelled:
    """The rows that have a target, without its column, and their labels or numbers."""

    table: Table
    target: str
    y: NDArray[Any]
    task: Task
    notes: tuple[str, ...]


def split_target(table: Table, target: str, task: Task | None = None) -> Labelled:
    """Take the target out of a table. Labels keep their spelling."""
    place = table.find(target)
    name, notes = table.names[place], []
    if not table.n_rows or len(table.names) == 1:
        raise InputError(f"The table has no {'other column' if table.n_rows else 'rows'}.")
    numbers = None
    if task == "regress" or (task is None and kind_of(table, place) == "number"):
        numbers = read_numbers(table, place)
        if task is None and _look_like_classes(numbers):
            task = "classify"
            notes.append(
                f"{name} has few distinct values, so they are taken as classes. To predict a "
                "number, add --task regress."
            )
    if numbers is not None and task != "classify":
        task, y, known = "regress", numbers, ~np.isnan(numbers)
    else:
        labels, remark = distinct_names(table.texts(place), str.strip)
        if numbers is not None:
            labels = tuple(label for label in labels if key(label) not in BLANK - {"none", "-"})
        codes = Column(name, "category", labels).read(table, place)
        task, y, known = "classify", np.array([*labels, "", ""], dtype=object)[codes], codes >= 0
        notes += [f"In {name}, {remark}"] if remark else []
    if not known.any():
        raise InputError(f"The target column {name!r} is empty.")
    if not known.all():
        notes.append(f"Left out the rows with no {name}: {np.count_nonzero(~known):,}.")
    others = [other for other in range(len(table.names)) if other != place]
    return Labelled(
        Subset(table, np.flatnonzero(known), others), name, y[known], task, tuple(notes)
    )


def _look_like_classes(numbers: NDArray[np.float64]) -> bool:
    distinct = np.unique(numbers[~np.isnan(numbers)])
    few = len(distinct) <= min(_FEW_VALUES, len(numbers) / 2)
    return 0 < len(distinct) <= 2 or (few and bool((distinct == np.round(distinct)).all()))

"""From a raw training table to binned columns, with what the user should know about them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from plainlogic.errors import InputError
from plainlogic.learning.bins import Binning, make_binning
from plainlogic.learning.thresholds import Floats
from plainlogic.tables.columns import Column
from plainlogic.tables.spelling import key
from plainlogic.tables.survey import survey
from plainlogic.tables.table import Table

MAX_COLUMNS = 5_000

#: A column's name, or its position.
ColumnKey = str | int

_THRESHOLD_ROWS = 100_000
_LEAK_SHARE = 0.9
_DIRECTIONS = {1: 1, -1: -1, 0: 0, "increasing": 1, "decreasing": -1}


@dataclass(frozen=True)
class Roles:
    """What the user has said about columns."""

    exclude: Iterable[ColumnKey] = ()
    categorical: Iterable[ColumnKey] = ()
    keep: Iterable[ColumnKey] = ()
    monotone: Mapping[ColumnKey, int | str] = field(default_factory=dict)


@dataclass(frozen=True)
class Prepared:
    """Every column of the table, and the bins of those in use: shape (rows, binnings)."""

    columns: tuple[Column, ...]
    binnings: tuple[Binning, ...]
    bins: NDArray[np.uint8]
    set_aside: dict[str, str]
    leaks: tuple[str, ...]
    notes: tuple[str, ...]


def places_of(keys: Iterable[ColumnKey], table: Table) -> list[int]:
    """The places of the columns that the user has named or numbered."""
    places = []
    for column in [keys] if isinstance(keys, str) else keys:
        if isinstance(column, str):
            places.append(table.find(column))
        elif 0 <= column < len(table.names):
            places.append(column)
        else:
            raise InputError(f"There is no column {column}: the table has {len(table.names)}.")
    return places


def prepare(
    table: Table, targets: Floats, weights: Floats, roles: Roles, *, even: int, turns: int
) -> Prepared:
    """Survey and bin the columns one at a time. ``targets`` has shape (scores, rows)."""
    if len(table.names) > MAX_COLUMNS:
        raise InputError(
            f"The table has {len(table.names):,} columns. The limit is {MAX_COLUMNS:,}."
        )
    if len(set(table.names)) < len(table.names):
        raise InputError("Two columns have the same name. Rename one.")
    excluded, categorical, kept = (
        places_of(keys, table) for keys in (roles.exclude, roles.categorical, roles.keep)
    )
    directions = _directions(roles.monotone, table)
    some: slice | NDArray[np.int64] = slice(None)
    if table.n_rows > _THRESHOLD_ROWS:
        some = np.sort(np.random.default_rng(0).permutation(table.n_rows)[:_THRESHOLD_ROWS])
    # A light row counts as one, in judging what is significant.
    some_targets, some_weights = targets[:, some], weights[some] / np.quantile(weights, 0.1)
    bins = np.empty((len(table.names), table.n_rows), dtype=np.uint8)
    columns, binnings, set_aside, leaks, notes = [], list[Binning](), {}, [], []
    ranks = []
    for place, name in enumerate(table.names):
        if place in excluded:
            columns.append(Column(name, "unused"))
            set_aside[name] = "it is excluded"
            continue
        found = survey(table, place, categorical=place in categorical, keep=place in kept)
        columns.append(found.column)
        if found.set_aside:
            set_aside[name] = found.set_aside
            continue
        direction = directions.get(place, 0)
        if direction and found.column.kind == "category":
            raise InputError(f"Column {name!r} holds categories, which have no direction.")
        binning = make_binning(
            place,
            found.column,
            found.values[some],
            some_weights,
            some_targets.T,
            even=even,
            turns=turns,
            direction=direction,
        )
        own = bins[len(binnings)]
        own[:] = binning.assign(found.values)
        binnings.append(binning)
        share = _explained(own[some], some_targets, some_weights)
        ranks.append((-round(share, 9), key(name)))
        leaks += [name] * _is_leak(share, own[some])
        notes += [found.remark] if found.remark else []
    # An order by contents gives the same model however the file's columns are arranged.
    order = sorted(range(len(ranks)), key=ranks.__getitem__)
    ordered, by_row = tuple(binnings[n] for n in order), np.ascontiguousarray(bins[order].T)
    return Prepared(tuple(columns), ordered, by_row, set_aside, tuple(leaks), tuple(notes))


def _directions(monotone: Mapping[ColumnKey, int | str], table: Table) -> dict[int, int]:
    if not isinstance(monotone, Mapping) or not all(d in _DIRECTIONS for d in monotone.values()):
        raise InputError(
            f"monotone must map columns to 'increasing' or 'decreasing', got {monotone!r}."
        )
    ways = (_DIRECTIONS[direction] for direction in monotone.values())
    return dict(zip(places_of(monotone, table), ways, strict=True))


def _explained(bins: NDArray[np.uint8], targets: Floats, weights: Floats) -> float:
    """The share of the target's variance that a column's bins explain."""
    mass = np.bincount(bins, weights)
    centred = targets - np.average(targets, axis=1, weights=weights)[:, None]
    sums = np.array([np.bincount(bins, weights * target) for target in centred])
    between = (sums[:, mass > 0] ** 2 / mass[mass > 0]).sum()
    return float(between / ((centred**2 @ weights).sum() + 1e-300))


def _is_leak(share: float, bins: NDArray[np.uint8]) -> bool:
    """Whether a column explains nearly everything, allowing for what so many bins do by chance."""
    spare_rows = len(bins) - len(np.unique(bins))
    return spare_rows >= 10 and (1 - share) * (len(bins) - 1) / spare_rows < 1 - _LEAK_SHARE

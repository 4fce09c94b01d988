"""One view of the cells of an array, a pandas or polars frame, or part of a file."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import compress
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from plainlogic.errors import InputError
from plainlogic.tables.spelling import key, write_number


@dataclass(frozen=True)
class Texts:
    """A column as its distinct texts, and each row's place among them. A blank is ``""``."""

    values: list[str]
    codes: NDArray[np.integer[Any]]


class Table(ABC):
    """Columns that are converted only when they are asked for."""

    names: list[str]
    n_rows: int
    #: False for an array, whose columns are known only by position.
    named = True
    #: The mark that settles whether 1,234 is a fraction. None when nothing shows it.
    decimal: str | None = "."
    #: Whether the user named that mark, so that no cell may overrule it.
    decimal_is_stated = False
    #: Which comes first in 01/02/2024, "day" or "month", when the user has said so.
    date_order: str | None = None
    #: The number of the first row in the file that this is part of.
    first_row = 1

    @abstractmethod
    def native(self, place: int) -> NDArray[Any] | None:
        """The column as numbers, booleans or times, if no cell needs interpreting."""

    @abstractmethod
    def texts(self, place: int) -> Texts:
        """The column as text."""

    def row_number(self, row: int) -> int:
        """The number that messages give to a row."""
        return self.first_row + row

    def find(self, name: str) -> int:
        """The place of the column with this name, whatever its letter case and spacing."""
        if name in self.names:
            return self.names.index(name)
        return find_name(name, self.names, "The table")


def find_name(name: str, names: Sequence[str], owner: str) -> int:
    """The place of a column's name among ``names``, or an error that lists the likely ones."""
    for spell in (str, key, _without_spacing):
        places = [place for place, other in enumerate(names) if spell(other) == spell(name)]
        if len(places) > 1:
            raise InputError(f"{owner} has {len(places)} columns named {name!r}.")
        if places:
            return places[0]
    if close := get_close_matches(name, names, 1):
        raise InputError(f"{owner} has no column {name!r}. Did you mean {close[0]!r}?")
    listed = ", ".join(names[:20]) + (", ..." if len(names) > 20 else "")
    raise InputError(f"{owner} has no column {name!r}. Its columns are: {listed}.")


def _without_spacing(name: str) -> str:
    return key(name).replace(" ", "").replace("_", "").replace("-", "")


def _text(cell: object) -> str:
    if isinstance(cell, float | np.floating):
        return "" if np.isnan(cell) else write_number(float(cell))
    return "" if cell is None or type(cell).__name__ in ("NAType", "NaTType") else str(cell)


def _factorize(cells: Iterable[object]) -> Texts:
    places: dict[str, int] = {}
    codes = [places.setdefault(_text(cell), len(places)) for cell in cells]
    return Texts(list(places), np.array(codes, dtype=np.intp))


class ArrayTable(Table):
    """A two-dimensional numpy array."""

    def __init__(self, array: NDArray[Any], names: list[str] | None = None) -> None:
        self.array = array
        self.named = names is not None
        self.names = names or [f"x{place}" for place in range(array.shape[1])]
        self.n_rows = len(array)

    def native(self, place: int) -> NDArray[Any] | None:
        return self.array[:, place] if self.array.dtype.kind in "biufMm" else None

    def texts(self, place: int) -> Texts:
        return _factorize(self.array[:, place])


class PandasTable(Table):
    """A pandas frame. Only its own methods are called, so pandas need not be installed."""

    def __init__(self, frame: Any) -> None:
        self.frame = frame
        self.labels = frame.columns.tolist()
        self.named = any(isinstance(label, str) for label in self.labels)
        self.names = [
            str(label) if self.named else f"x{place}" for place, label in enumerate(self.labels)
        ]
        self.n_rows = len(frame)

    def native(self, place: int) -> NDArray[Any] | None:
        series = self.frame.iloc[:, place]
        if series.dtype.kind not in "biufMm":
            return None
        if isinstance(series.dtype, np.dtype):
            return np.asarray(series.to_numpy())
        if series.dtype.kind == "M":
            return np.asarray(series.to_numpy("datetime64[us]"))
        return np.asarray(series.to_numpy(np.float64, na_value=np.nan))

    def texts(self, place: int) -> Texts:
        codes, values = self.frame.iloc[:, place].factorize()
        return Texts([*map(_text, values.tolist()), ""], np.where(codes < 0, len(values), codes))


class PolarsTable(Table):
    """A polars frame, which is also how files are held."""

    def __init__(self, frame: pl.DataFrame) -> None:
        self.frame = frame
        self.names = frame.columns
        self.n_rows = frame.height

    def native(self, place: int) -> NDArray[Any] | None:
        series = self.frame.to_series(place)
        if series.dtype == pl.String:
            return self._plain_numbers(series)
        if series.dtype in (pl.Date, pl.Datetime, pl.Duration):
            return series.to_numpy()
        if series.dtype.is_numeric() or series.dtype == pl.Boolean:
            return series.cast(pl.Float64).to_numpy()
        return None

    def _plain_numbers(self, series: pl.Series) -> NDArray[Any] | None:
        numbers = series.cast(pl.Float64, strict=False)
        unsure = r"^0\d+$" if self.decimal == "." else r"^0\d+$|\."
        if numbers.null_count() > series.null_count() or series.str.contains(unsure).any():
            return None
        return numbers.to_numpy()

    def texts(self, place: int) -> Texts:
        series = self.frame.to_series(place)
        if series.dtype not in (pl.String, pl.Categorical, pl.Enum):
            return _factorize(series)
        series = series.cast(pl.String).fill_null("")
        values = series.unique(maintain_order=True)
        return Texts(values.to_list(), series.cast(pl.Enum(values)).to_physical().to_numpy())


class Subset(Table):
    """Some rows and columns of another table."""

    def __init__(
        self, table: Table, rows: NDArray[np.intp], places: Sequence[int] | None = None
    ) -> None:
        self.table, self.rows = table, rows
        self.places = range(len(table.names)) if places is None else places
        self.names = [table.names[place] for place in self.places]
        self.n_rows, self.named = len(rows), table.named
        self.decimal, self.date_order = table.decimal, table.date_order
        self.decimal_is_stated = table.decimal_is_stated

    def native(self, place: int) -> NDArray[Any] | None:
        cells = self.table.native(self.places[place])
        return None if cells is None else cells[self.rows]

    def texts(self, place: int) -> Texts:
        texts = self.table.texts(self.places[place])
        codes = texts.codes[self.rows]
        used = np.bincount(codes, minlength=len(texts.values)) > 0
        return Texts(list(compress(texts.values, used)), (np.cumsum(used) - 1)[codes])

    def row_number(self, row: int) -> int:
        return self.table.row_number(int(self.rows[row]))


def as_table(data: Any) -> Table:
    """View a frame, an array, a list of rows, or one or more dicts by column name, as a table."""
    if isinstance(data, Table):
        return data
    if isinstance(data, pl.DataFrame):
        return PolarsTable(data)
    if hasattr(data, "iloc") and data.ndim == 2:
        return PandasTable(data)
    if hasattr(data, "toarray"):
        raise InputError("A sparse matrix is not supported. Pass X.toarray().")
    if isinstance(data, Mapping):
        data = [data]
    if isinstance(data, list) and data and isinstance(data[0], Mapping):
        names = list(dict.fromkeys(name for row in data for name in row))
        cells = [[row.get(name) for name in names] for row in data]
        return ArrayTable(np.array(cells, dtype=object), [str(name) for name in names])
    array = np.asarray(data)
    if array.dtype.kind == "c":
        raise InputError("Complex data not supported.")
    if array.ndim != 2:
        raise InputError(
            f"Expected a table of rows and columns, got {array.ndim} dimension(s). Reshape your "
            "data with X.reshape(-1, 1) for one column, or X.reshape(1, -1) for one row."
        )
    return ArrayTable(array)

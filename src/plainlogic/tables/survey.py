"""Deciding from the training rows what each column is, and which are of no use."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from plainlogic.tables import spelling
from plainlogic.tables.columns import Column, Kind, Values, cell_error, read_dates, read_numbers
from plainlogic.tables.table import Table, Texts

_ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|uuid|key|index|row|no|nr|number|unnamed)([\W_]+\d*)?$)|[a-z](Id|ID)$"
)
_FEW_ROWS = 20


@dataclass(frozen=True)
class Surveyed:
    """A column's type and values, with the reason if it was set aside, and any remark."""

    column: Column
    values: Values
    set_aside: str | None = None
    remark: str | None = None


def survey(table: Table, place: int, *, categorical: bool = False, keep: bool = False) -> Surveyed:
    """Read one training column. ``keep`` uses it even if it looks like an id."""
    name = table.names[place]
    kind = "category" if categorical else kind_of(table, place)
    remark = None
    if kind == "category":
        texts = table.texts(place)
        categories, remark = distinct_names(texts)
        values = Column(name, kind, categories).read(table, place)
        column = Column(name, kind, categories, has_missing=bool((values < 0).any()))
        is_id = len(categories) > max(_FEW_ROWS, 0.9 * np.count_nonzero(values >= 0))
    else:
        values = read_dates(table, place) if kind == "date" else read_numbers(table, place)
        column = _measure(name, kind, values)
        is_id = kind == "number" and table.named and _numbers_rows(column, values, table)
    reason = None
    if column.is_missing(values).all():
        reason = "it is empty"
    elif (values == values[0]).all():
        reason = "it is constant"
    elif is_id and not keep:
        reason = "it looks like an id"
    if reason:
        return Surveyed(Column(name, "unused"), values, reason)
    return Surveyed(column, values, remark=remark and f"In {name}, {remark}")


def kind_of(table: Table, place: int) -> Kind:
    """Whether a column holds numbers, dates or categories."""
    native = table.native(place)
    if native is not None:
        return "date" if native.dtype.kind == "M" else "number"
    texts = table.texts(place)
    if _all_read(table, place, texts, "number", _is_amount):
        return "number"
    if _all_read(table, place, texts, "date", spelling.date_readings):
        return "date"
    return "category"


def _is_amount(text: str) -> bool:
    return bool(spelling.number_readings(text)) and not _is_long_code(text)


def _is_long_code(text: str) -> bool:
    """Hours and months are padded to two digits, and are numbers all the same."""
    return spelling.is_code(text) and len(text.strip()) > 2


def _all_read(
    table: Table, place: int, texts: Texts, kind: str, reads: Callable[[str], object]
) -> bool:
    """Whether every cell is of this kind. A few strays among many are typing errors."""
    counts = np.bincount(texts.codes, minlength=len(texts.values))
    strays, stray_rows, read = [], 0, 0
    for index, text in enumerate(texts.values):
        if reads(text):
            read += 1
        elif spelling.key(text) not in spelling.BLANK:
            strays.append(index)
            stray_rows += counts[index]
            # One word among many numbers, such as "unknown", must not make them categories.
            if (stray_rows > 0.1 * table.n_rows and len(strays) > 1) or _is_long_code(text):
                return False
    if strays and read > 10:
        fault = (
            f"is not a {kind}, as the rest of the column is. Correct or empty it, or declare the "
            "column categorical."
        )
        raise cell_error(table, place, texts, strays[0], fault)
    return read > 0 and not strays


def distinct_names(
    texts: Texts, spell: Callable[[str], str] = spelling.tidy
) -> tuple[tuple[str, ...], str | None]:
    """The commonest spelling of each category, most frequent first, and a remark on the rest."""
    spellings: dict[str, Counter[str]] = {}
    counts = np.bincount(texts.codes, minlength=len(texts.values)).tolist()
    for text, count in zip(texts.values, counts, strict=True):
        if count and (folded := spelling.key(text)) not in spelling.ALWAYS_BLANK:
            spellings.setdefault(folded, Counter())[spell(text)] += count
    ranked = sorted(spellings.items(), key=lambda item: (-item[1].total(), item[0]))
    names = [sorted(counter, key=lambda text: (-counter[text], text)) for _, counter in ranked]
    merged = [f"{other!r} is read as {first!r}" for first, *others in names for other in others]
    remark = ", ".join(merged[:3]) + (", and so on." if merged[3:] else ".")
    return tuple(first for first, *_ in names), remark if merged else None


def _measure(name: str, kind: Kind, values: Values) -> Column:
    finite = values[np.isfinite(values)]
    sample = np.sort(finite[:: 1 + len(finite) // 50_000]) if len(finite) else np.zeros(1)
    sample = sample.clip(-1e150, 1e150)
    places = next((n for n in range(-3, 7) if (np.round(sample, n) == sample).all()), None)
    spread = float(sample.std()) or 1.0
    if places is None:
        places = 3 - int(np.floor(np.log10(spread)))
    return Column(
        name,
        kind,
        has_missing=bool(np.isnan(values).any()),
        typical=float(sample[len(sample) // 2]),
        spread=float(f"{spread:.3g}"),
        step=float(f"1e{-places}"),
    )


def _numbers_rows(column: Column, values: Values, table: Table) -> bool:
    """Whether whole numbers that never repeat are named like an id, or count the rows."""
    if column.step < 1 or column.has_missing or len(table.names) == 1:
        return False
    named = _ID_NAME.search(column.name) is not None
    counts = len(values) >= 50 and np.ptp(values) < 1.5 * len(values)
    return (named or counts) and len(np.unique(values)) == len(values)

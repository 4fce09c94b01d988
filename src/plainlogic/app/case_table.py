"""Reading a table of cases into plain dicts, and writing their decisions as CSV."""

import math
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import TextIO

import polars as pl

from plainlogic.app.cells import as_text
from plainlogic.errors import InputError
from plainlogic.reasoning.rulebooks.deciding import Decision
from plainlogic.reasoning.rulebooks.rulebook import Rulebook
from plainlogic.tables.columns import read_dates, read_numbers
from plainlogic.tables.reading import Conventions, read_table
from plainlogic.tables.spelling import write_number
from plainlogic.tables.survey import kind_of
from plainlogic.tables.table import Table


@dataclass(frozen=True)
class Cases:
    id_name: str
    ids: list[str]
    rows: list[dict[str, object]]


def read_cases(
    path: Path, conventions: Conventions, book: Rulebook, id_column: str | None
) -> Cases:
    """Read the columns that a rulebook uses, and say on standard error what does not match."""
    table = read_table(path, conventions)
    id_place = table.find(id_column) if id_column else None
    unmatched = book.unmatched(table.names)
    used = [place for place, name in enumerate(table.names) if name not in unmatched]
    absent = book.decider().reader.absent(table.names)
    if not used:
        raise InputError(
            f"No column of {path} matches the rulebook, which has: {', '.join(absent)}."
        )
    if ignored := [name for name in unmatched if id_place is None or name != table.names[id_place]]:
        print(f"Columns that match no fact: {', '.join(ignored)}", file=sys.stderr)
    if absent:
        print(f"Facts without a column, taken as unknown: {', '.join(absent)}", file=sys.stderr)
    categories = book.decider().reader.categories(table.names)
    columns = [
        _texts(table, p) if table.names[p] in categories else _values(table, p) for p in used
    ]
    rows = [
        dict(zip((table.names[p] for p in used), cells, strict=True))
        for cells in zip(*columns, strict=True)
    ]
    if id_place is None:
        return Cases("case", [str(number + 1) for number in range(table.n_rows)], rows)
    return Cases(table.names[id_place], _texts(table, id_place), rows)


def _texts(table: Table, place: int) -> list[str]:
    texts = table.texts(place)
    return [texts.values[code] for code in texts.codes.tolist()]


def _values(table: Table, place: int) -> Sequence[object]:
    """The table reader knows a file's spellings of numbers and dates. Signs and units are kept."""
    kind, texts = kind_of(table, place), _texts(table, place)
    if kind == "date":
        days = read_dates(table, place).tolist()
        return [
            None if math.isnan(n) else date(1970, 1, 1) + timedelta(math.floor(n)) for n in days
        ]
    if kind == "category":
        return texts
    return [
        _with_sign(n, text)
        for n, text in zip(read_numbers(table, place).tolist(), texts, strict=True)
    ]


def _with_sign(number: float, text: str) -> object:
    sign = re.search("[$£€¥₹%]", text)
    if not sign or math.isnan(number):
        return number
    return (
        f"{write_number(number)}%"
        if sign[0] == "%"
        else f"{'-' * (number < 0)}{sign[0]}{abs(number):f}"
    )


def write_decisions(
    file: TextIO, cases: Cases, decisions: list[list[Decision]], today: date, rulebook: str
) -> None:
    flat = [decision for found in decisions for decision in found]
    columns: dict[str, Sequence[str | None]] = {
        "outcome": [d.outcome for d in flat],
        "verdict": [d.verdict for d in flat],
        "value": [d.value for d in flat],
        **{
            name: [" ".join(getattr(d, name)) or None for d in flat]
            for name in ("facts", "reasons", "missing", "unreviewed")
        },
        "today": [today.isoformat()] * len(flat),
        "rulebook": [rulebook[:12]] * len(flat),
    }
    if cases.id_name in columns:
        raise InputError(f"--id cannot be {cases.id_name!r}: the output has such a column.")
    ids = [name for name, found in zip(cases.ids, decisions, strict=True) for _ in found]
    named = {as_text(pl.Series([cases.id_name]))[0]: ids, **columns}
    file.write(
        pl.DataFrame(
            [as_text(pl.Series(name, cells, pl.String)) for name, cells in named.items()]
        ).write_csv()
    )

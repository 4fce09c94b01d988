"""Reading a table from a file, whole or in parts."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

import polars as pl

from plainlogic.errors import InputError
from plainlogic.tables import spelling
from plainlogic.tables.table import PolarsTable

_PART_CHARACTERS = 1 << 24
_PART_ROWS = 1 << 17
_HEAD_CHARACTERS = 1 << 17
_SEPARATORS = ",;\t|"
_END = "\uffff"
_TOTALS = {"total", "totals", "grand total", "sum", "total:"}


@dataclass(frozen=True)
class Conventions:
    """What the user has said about a file, where its contents cannot show it."""

    encoding: str = "utf-8-sig"
    decimal: str | None = None
    date_order: str | None = None


@dataclass(frozen=True)
class _Layout:
    separator: str
    names: list[str]
    header_lines: int
    decimal: str | None


def read_table(path: str | Path, conventions: Conventions | None = None) -> PolarsTable:
    """Read a whole CSV, TSV or Parquet file. Text cells stay text until a column is asked for."""
    parts = list(read_parts(path, conventions))
    whole = PolarsTable(pl.concat([part.frame for part in parts]))
    whole.decimal, whole.date_order = parts[0].decimal, parts[0].date_order
    whole.decimal_is_stated = parts[0].decimal_is_stated
    return whole


def read_parts(path: str | Path, conventions: Conventions | None = None) -> Iterator[PolarsTable]:
    """Read a file as one or more tables of consecutive rows, leaving out the empty rows."""
    path, conventions = Path(path), conventions or Conventions()
    first_row = 1
    try:
        for frame, decimal in _frames(path, conventions):
            part = PolarsTable(frame)
            part.decimal, part.date_order = conventions.decimal or decimal, conventions.date_order
            part.decimal_is_stated = conventions.decimal is not None
            part.first_row = first_row
            first_row += part.n_rows
            yield part
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"Cannot read {path} as text ({error}). Save it as CSV in UTF-8, or name its encoding, "
            "as in --encoding cp1252 or --encoding utf-16."
        ) from error
    except (InputError, csv.Error, pl.exceptions.PolarsError) as error:
        raise InputError(f"Cannot read {path}: {error}") from error


def _frames(path: Path, conventions: Conventions) -> Iterator[tuple[pl.DataFrame, str | None]]:
    if path.suffix.lower() in (".parquet", ".pq"):
        # By default polars would take a name with * or [ in it for a pattern.
        scan = pl.scan_parquet(path.resolve(strict=True), glob=False, low_memory=True)
        batches = iter(scan.collect_batches(chunk_size=_PART_ROWS))
        yield next(batches, pl.DataFrame(schema=scan.collect_schema())), "."
        yield from ((batch, ".") for batch in batches)
        return
    with path.open(encoding=conventions.encoding) as file:
        text = _whole_rows(file)
        layout = _layout(text)
        text = "".join(text.split("\n", layout.header_lines)[layout.header_lines :])
        line = layout.header_lines + 1
        while True:
            frame = _parse(text, layout, line)
            line += text.count("\n")
            text = _whole_rows(file)
            if not text:
                _refuse_totals(frame)
                yield frame, layout.decimal
                return
            yield frame, layout.decimal


def _whole_rows(file: TextIO) -> str:
    """The next stretch of the file, up to a line end that is not inside quotes."""
    lines = [file.read(_PART_CHARACTERS) + file.readline()]
    quotes = lines[0].count('"')
    while quotes % 2 and (line := file.readline()):
        lines.append(line)
        quotes += line.count('"')
    text = "".join(lines)
    return text if text.endswith("\n") or not text else text + "\n"


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, after the number of its last line."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    for row in reader:
        filled = [cell for cell in row if cell.strip()]
        if filled and not (len(row) == 1 and row[0].startswith("```")):
            yield reader.line_num, row


def _layout(text: str) -> _Layout:
    """Find the separator that splits the first rows evenly, and the header below any title."""
    head = text[: text.find("\n", _HEAD_CHARACTERS) + 1 or None]
    splits = {separator: list(_rows(head, separator)) for separator in _SEPARATORS}
    if not splits[","]:
        raise InputError("it is empty.")

    def evenness(separator: str) -> tuple[int, int]:
        widths = Counter(len(row) for _, row in splits[separator] if len(row) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, 1))

    separator = max(_SEPARATORS, key=evenness)
    rows, width = splits[separator], evenness(separator)[1]
    start = _header_place([row for _, row in rows[:50]], width)
    line, header = rows[start]
    names = [spelling.tidy(name) or f"unnamed_{n}" for n, name in enumerate(header, 1)]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(f"more than one column is named {repeated[0]!r}. Rename one.")
    marks = spelling.decimal_marks({cell for _, row in rows[start + 1 :][:500] for cell in row})
    unshown = None if separator == ";" else "."
    if separator == "," and marks == {","}:
        # Among commas, "1,2" is as likely a list as a fraction, so it settles no other column.
        return _Layout(separator, names, line, None)
    return _Layout(separator, names, line, marks.pop() if len(marks) == 1 else unshown)


def _header_place(rows: list[list[str]], width: int) -> int:
    """A title, or a row of group names, fills fewer cells than the header under it."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    full = min(width, max(filled))
    for place, row in enumerate(rows):
        # pandas and R leave the first name out, above their row labels.
        nameless_index = not row[0].strip() and filled[place] == full - 1
        if filled[place] >= full or nameless_index or filled[place] > max(2, 0.7 * full):
            return place
        if filled[place] > 1 and _names_numbers(row, rows[place + 1 : place + 2]):
            return place
    return 0


def _names_numbers(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row with blank cells has only words, with a number right under one of them."""
    pairs = [
        (name, cell) for under in below for name, cell in zip(row, under, strict=False) if name
    ]
    words = not any(spelling.number_readings(name) for name, _ in pairs)
    return words and any(spelling.number_readings(cell) for _, cell in pairs)


def _parse(text: str, layout: _Layout, first_line: int) -> pl.DataFrame:
    schema = dict.fromkeys(layout.names, pl.String)
    width, frame = len(schema), None
    # polars is ten times quicker, but pads a short row silently and cannot name a bad line.
    if text and width > 1 and text.count(layout.separator) == text.count("\n") * (width - 1):
        try:
            frame = pl.read_csv(
                text.encode(), has_header=False, separator=layout.separator, schema=schema
            )
        except pl.exceptions.PolarsError:
            frame = None
    if frame is None or frame.height != text.count("\n") or f'{layout.separator} "' in text:
        frame = pl.DataFrame(list(_even_rows(text, layout, first_line)), schema, orient="row")
    frame = frame.select(pl.all().str.strip_chars().replace("", None))
    return frame.filter(pl.any_horizontal(pl.all().is_not_null()))


def _even_rows(text: str, layout: _Layout, first_line: int) -> Iterator[list[str]]:
    width = len(layout.names)
    last = 0
    # Only an unclosed quote can keep an added last line from being a row of its own.
    for line, row in _rows(text + _END, layout.separator):
        if row == [_END]:
            return
        if row[-1].endswith(_END):
            raise InputError(
                f"a quote is opened after line {first_line + last - 1} and not closed."
            )
        last = line
        if len(row) < width or any(cell.strip() for cell in row[width:]):
            raise InputError(
                f"line {first_line + line - 1} has {len(row)} cells, but the header has {width}. "
                f"Look for a missing or extra {layout.separator!r} or quote."
            )
        yield row[:width]


def _refuse_totals(frame: pl.DataFrame) -> None:
    last = frame.row(-1) if frame.height > 1 else ()
    for place, cell in enumerate(last):
        if cell is not None:
            if spelling.key(cell) in _TOTALS and (frame.to_series(place) == cell).sum() == 1:
                raise InputError(f"its last row, {cell!r}, looks like a row of totals. Remove it.")
            return

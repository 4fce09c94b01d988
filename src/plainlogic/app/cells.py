"""Cells of the CSV files that the commands write."""

import polars as pl

# A spreadsheet runs a cell that starts like this, unless it is a plain number or a lone sign.
_FORMULA = r"^[=+\-@\t\r]"
_HARMLESS = r"^[+-]?[0-9.,]*([eE][+-]?[0-9]+)?$"


def as_text(cells: pl.Series) -> pl.Series:
    """Put a quote mark before any cell that a spreadsheet would run as a formula."""
    runs = cells.str.contains(_FORMULA) & ~cells.str.contains(_HARMLESS)
    return ("'" + cells).zip_with(runs.fill_null(False), cells).alias(cells.name)

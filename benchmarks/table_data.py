"""The public tables that the benchmarks use, and how each is split."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from sklearn.model_selection import KFold, StratifiedKFold

SUITE = [
    "adult",
    "breast_cancer",
    "german_credit",
    "diabetes",
    "mushroom",
    "tic_tac_toe",
    "car",
    "ionosphere",
    "hypothyroid",
    "vehicle",
    "phoneme",
]
REGRESSION = ["abalone", "wine_quality"]

Split = tuple[pd.DataFrame, pd.Series, pd.DataFrame, pd.Series]


def options(description: str) -> argparse.ArgumentParser:
    """A command line with the option that every table benchmark needs."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="the folder of CSV tables")
    return parser


def read(path: Path) -> tuple[pd.DataFrame, pd.Series]:
    """The columns of a table, and its target, which comes last."""
    table = pd.read_csv(path, keep_default_na=False, na_values=[""])
    return table.iloc[:, :-1], table.iloc[:, -1]


def splits(folder: Path, name: str) -> Iterator[Split]:
    """The table's given split if it has one, and five shuffled folds otherwise."""
    if (folder / f"{name}_train.csv").exists():
        x, y = read(folder / f"{name}_train.csv")
        x_test, y_test = read(folder / f"{name}_test.csv")
        yield x, y, x_test.set_axis(x.columns, axis=1), y_test
        return
    x, y = read(folder / f"{name}.csv")
    folds = (KFold if name in REGRESSION else StratifiedKFold)(5, shuffle=True, random_state=0)
    for train, test in folds.split(x, y):
        yield x.iloc[train], y.iloc[train], x.iloc[test], y.iloc[test]


def print_table(table: pd.DataFrame, digits: int = 3) -> None:
    """Print a result as a Markdown table."""
    print("| | " + " | ".join(map(str, table.columns)) + " |")
    print("|---" * (len(table.columns) + 1) + "|")
    for name, row in table.iterrows():
        cells = (f"{cell:.{digits}f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {name} | " + " | ".join("" if c == "nan" else c for c in cells) + " |")
    print(flush=True)

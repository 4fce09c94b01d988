"""The predict command: its time on a small file beside LightGBM, and its memory on large ones."""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import pandas as pd
from table_data import print_table

LIGHTGBM = """
import sys, lightgbm, pandas
rows = pandas.read_csv(sys.argv[2])
rows = rows.astype(dict.fromkeys(rows.select_dtypes(exclude="number"), "category"))
chances = lightgbm.Booster(model_file=sys.argv[1]).predict(rows, num_threads=1)
pandas.DataFrame({"prediction": chances > 0.5}).to_csv(sys.stdout, index=False)
"""


def measure(*command: object) -> tuple[float, float]:
    """The seconds that a command takes, and the most megabytes that it holds."""
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def small(work: Path, predict: list[object], python: str) -> None:
    times = {}
    for count in (1, 1_000):
        path = work / "head.csv"
        pd.read_csv(work / "small.csv", nrows=count).to_csv(path, index=False)
        commands = {
            "plainlogic": [*predict, path],
            "LightGBM": [sys.executable, "-c", LIGHTGBM, work / "trees.txt", path],
            "LightGBM, no scikit-learn": [python, "-c", LIGHTGBM, work / "trees.txt", path],
        }
        times[f"{count:,}"] = {
            name: median(measure(*command)[0] for _ in range(5))
            for name, command in commands.items()
        }
    print_table(pd.DataFrame(times).T, 2)


def large(work: Path, predict: list[object], millions: list[int]) -> None:
    write = (
        "import sys, polars as pl; rows = pl.read_csv(sys.argv[1]);"
        "part = rows.sample(10**6, with_replacement=True, seed=0).lazy();"
        "whole = pl.concat([part] * int(sys.argv[3]));"
        "(whole.sink_csv if sys.argv[2].endswith('csv') else whole.sink_parquet)(sys.argv[2])"
    )
    results = {}
    for suffix in ("csv", "parquet"):
        for count in millions:
            path = work / f"large.{suffix}"
            measure(sys.executable, "-c", write, work / "small.csv", path, count)
            figures = (path.stat().st_size / 2**20, *measure(*predict, path))
            results[f"{suffix}, {count} million"] = figures
            path.unlink()
    print_table(pd.DataFrame(results, ["file, MB", "seconds", "peak memory, MB"]).T, 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, required=True, help="as table_inference.py left it")
    parser.add_argument("--python", required=True, help="has LightGBM and no scikit-learn")
    parser.add_argument("--millions", type=int, nargs="*", default=[1, 10])
    args = parser.parse_args()
    predict = [sys.executable, "-m", "plainlogic", "predict", args.work / "frame.json"]
    small(args.work, predict, args.python)
    large(args.work, predict, args.millions)


if __name__ == "__main__":
    main()

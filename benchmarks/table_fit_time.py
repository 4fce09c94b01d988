"""The time to fit: Adult beside its peers, and made-up tables of up to a million rows."""

import resource
import time

import numpy as np
import pandas as pd
from table_data import options, print_table, read
from table_peers import PEERS

from plainlogic import LogicClassifier


def seconds(model, x, y) -> float:
    start = time.perf_counter()
    model.fit(x, y)
    return time.perf_counter() - start


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    x, y = read(options(__doc__).parse_args().data / "adult_train.csv")
    y = y == ">50K"
    LogicClassifier().fit(x[:500], y[:500])
    makers = {"plainlogic": LogicClassifier} | {
        name: PEERS[name] for name in ("FIGS 32", "LightGBM")
    }
    times = {
        name: np.median([seconds(make(), x, y) for _ in range(3)]) for name, make in makers.items()
    }
    print_table(pd.DataFrame({"Adult, seconds": times}), digits=2)

    rng = np.random.default_rng(0)
    x = rng.normal(size=(1_000_000, 50))
    logits = x[:, :8] @ np.linspace(1, 0.3, 8) + 2 * ((x[:, 8] > 0) & (x[:, 9] > 0.5)) - 1
    y = logits + rng.logistic(size=len(x)) > 0
    before, results = peak_megabytes(), {}
    for rows in (10_000, 100_000, 1_000_000):
        results[f"{rows:,} x 50"] = {
            "seconds": seconds(LogicClassifier(), x[:rows], y[:rows]),
            "peak MB beyond the table": peak_megabytes() - before,
        }
    print_table(pd.DataFrame(results).T, digits=1)


if __name__ == "__main__":
    main()

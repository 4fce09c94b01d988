"""Learned against random wiring of a layered network, on optdigits."""

import numpy as np
import pandas as pd
from table_data import options, print_table, splits

from plainlogic import LogicNetworkClassifier

SHAPES = [(1, 500), (1, 2000), (2, 250), (2, 1000), (4, 500)]


def main() -> None:
    folds = list(splits(options(__doc__).parse_args().data, "optdigits"))
    results = {}
    for layers, width in SHAPES:
        row = {"gates": f"{layers * width:,}", "random": "", "learned": ""}
        for wiring in ("random", "learned")[: 1 + (layers * width <= 500)]:
            network = LogicNetworkClassifier(layers=layers, width=width, wiring=wiring)
            row[wiring] = np.mean([network.fit(x, y).score(*test) for x, y, *test in folds])
        results[f"{layers} x {width}"] = row
    print_table(pd.DataFrame(results).T)


if __name__ == "__main__":
    main()

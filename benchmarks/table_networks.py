"""The paper's second experiment: discrete LNN and LGN, and an MLP, at the paper's sizes."""

import json
import warnings

import numpy as np
import pandas as pd
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier
from table_data import options, print_table, read, splits
from table_peers import on_numbers

from plainlogic import LogicNetworkClassifier
from plainlogic.circuits.storage import to_json


def compare(runs, width: int, hidden: int) -> pd.DataFrame:
    """Each model's accuracy and size over some splits. A gate takes 4 bits, a weight 4 bytes."""
    records = []
    for seed, (x, y, x_test, y_test) in enumerate(runs):
        for neuron in ("lnn", "lgn"):
            network = LogicNetworkClassifier(
                neuron=neuron, layers=5, width=width, epochs=200, batch_size=100, random_state=seed
            ).fit(x, y)
            size = (network.n_gates_, len(json.dumps(to_json(network.model_))))
            records.append((neuron.upper(), network.score(x_test, y_test), 5 * width / 2, *size))
        mlp = MLPClassifier(
            (hidden, hidden), batch_size=100, random_state=seed, early_stopping=len(x) > 1000
        )
        with warnings.catch_warnings(action="ignore"):
            accuracy = on_numbers(mlp).fit(x, y).score(x_test, y_test)
        records.append(("MLP", accuracy, 4 * sum(w.size for w in mlp.coefs_ + mlp.intercepts_)))
        records.append(("majority class", DummyClassifier().fit(x, y).score(x_test, y_test)))
    names = ["model", "accuracy", "bytes", "gates left", "JSON bytes"]
    groups = pd.DataFrame([dict(zip(names, record, strict=False)) for record in records]).groupby(
        "model", sort=False
    )
    sizes = groups[names[2:]].mean().map(lambda n: "" if np.isnan(n) else f"{n:,.0f}")
    return groups["accuracy"].agg(["mean", "std", "min", "max"]).join(sizes)


def main() -> None:
    folder = options(__doc__).parse_args().data
    print("Adult, its given split, 5 seeds")
    print_table(compare(list(splits(folder, "adult")) * 5, width=256, hidden=32))
    x, y = read(folder / "breast_cancer.csv")
    parts = (train_test_split(x, y, test_size=70, random_state=seed) for seed in range(30))
    print("Breast Cancer, 30 random splits with 70 test rows")
    print_table(compare(((a, c, b, d) for a, b, c, d in parts), width=128, hidden=8))


if __name__ == "__main__":
    main()

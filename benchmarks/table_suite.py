"""Accuracy, AUC and log loss of scorecards and their peers on eleven tables."""

import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import Memory
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.preprocessing import LabelEncoder
from table_data import SUITE, options, print_table, splits
from table_peers import PEERS

import plainlogic

OURS = {
    "plainlogic 32": plainlogic.LogicClassifier,
    "plainlogic 12": partial(plainlogic.LogicClassifier, 12),
}
ABLATION = {
    f"{method} {size}": partial(plainlogic.LogicClassifier, size, method=method)
    for size in (32, 12)
    for method in ("random wiring", "learned wiring", "refinement")
}


def measure(make, folder: Path, table: str) -> dict[str, float]:
    """The mean over the table's folds of each figure, for the model that ``make`` builds."""
    folds = []
    for x, y, x_test, y_test in splits(folder, table):
        labels = LabelEncoder().fit(pd.concat([y, y_test]))
        y, y_test = labels.transform(y), labels.transform(y_test)
        model = make().fit(x, y)
        # A class of two rows can be absent from one side of a fold.
        chances = np.zeros((len(y_test), len(labels.classes_)))
        chances[:, np.unique(y)] = model.predict_proba(x_test)
        chances = chances.clip(1e-7, 1)
        chances /= chances.sum(axis=1, keepdims=True)
        folds.append(
            {
                "accuracy": np.mean(np.ravel(model.predict(x_test)) == y_test),
                "AUC": np.mean([roc_auc_score(y_test == k, chances[:, k]) for k in set(y_test)]),
                "log loss": log_loss(y_test, chances, labels=range(chances.shape[1])),
                "conditions": getattr(model, "n_conditions_", np.nan),
            }
        )
    return pd.DataFrame(folds).mean().to_dict()


def measure_peer(name: str, folder: Path, table: str) -> dict[str, float]:
    with warnings.catch_warnings(action="ignore"):
        return measure(PEERS[name], folder, table)


def main() -> None:
    parser = options(__doc__)
    ours = OURS | ABLATION
    parser.add_argument("--models", nargs="+", default=[*OURS, *PEERS], choices=[*ours, *PEERS])
    parser.add_argument("--ablation", dest="models", action="store_const", const=list(ABLATION))
    parser.add_argument("--cache", help="a folder that keeps the peers' results between runs")
    parser.add_argument("--seed", type=int, default=0, help="the seed of our models")
    args = parser.parse_args()
    peer = Memory(args.cache, verbose=0).cache(measure_peer)
    results = pd.DataFrame(
        {
            (name, table): measure(partial(ours[name], random_state=args.seed), args.data, table)
            if name in ours
            else peer(name, args.data, table)
            for name in args.models
            for table in SUITE
        }
    )
    accuracy = results.loc["accuracy"].unstack(0).loc[SUITE, args.models]
    means = results.T.groupby(level=0).mean().T[args.models]
    print_table(pd.concat([accuracy, means.rename(index=lambda figure: f"mean {figure}")]), 4)


if __name__ == "__main__":
    main()

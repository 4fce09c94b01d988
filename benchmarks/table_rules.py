"""Scorecards on tables with known rules (MONK), and on tables whose target is a number."""

import numpy as np
import pandas as pd
from sklearn.metrics import root_mean_squared_error
from table_data import REGRESSION, options, print_table, splits
from table_peers import lightgbm

from plainlogic import LogicClassifier, LogicRegressor


def main() -> None:
    folder = options(__doc__).parse_args().data
    results = {}
    for name in ("monks1", "monks2", "monks3"):
        x, y, *test = next(splits(folder, name))
        model = LogicClassifier().fit(x, y)
        results[name] = {"accuracy": model.score(*test), "conditions": str(model.n_conditions_)}
    print_table(pd.DataFrame(results).T)

    models = {"LightGBM": lightgbm(regress=True)}
    models |= {f"plainlogic {size}": LogicRegressor(size) for size in (32, 128)}
    errors = pd.DataFrame(index=REGRESSION, columns=list(models), dtype=float)
    for name in REGRESSION:
        for label, model in models.items():
            errors.loc[name, label] = np.mean(
                [
                    root_mean_squared_error(y_test, model.fit(x, y).predict(x_test))
                    for x, y, x_test, y_test in splits(folder, name)
                ]
            )
    errors["32 over LightGBM"] = errors["plainlogic 32"] / errors["LightGBM"]
    print_table(errors)


if __name__ == "__main__":
    main()

"""Scorecards on tables with known rules (MONK), and on tables whose target is a number."""

import pandas as pd
from table_data import REGRESSION, options, print_table, splits
from table_peers import lightgbm

from plainlogic import LogicClassifier, LogicRegressor


def errors(model, x, y, x_test, y_test) -> dict[str, float]:
    """RMSE on all test rows, and on those that have no exact copy among the training rows."""
    squares = (model.fit(x, y).predict(x_test) - y_test) ** 2
    is_new = ~pd.MultiIndex.from_frame(x_test).isin(pd.MultiIndex.from_frame(x))
    return {"all rows": squares.mean() ** 0.5, "new rows": squares[is_new].mean() ** 0.5}


def main() -> None:
    folder = options(__doc__).parse_args().data
    results = {}
    for name in ("monks1", "monks2", "monks3"):
        x, y, *test = next(splits(folder, name))
        model = LogicClassifier().fit(x, y)
        results[name] = {"accuracy": model.score(*test), "conditions": str(model.n_conditions_)}
    print_table(pd.DataFrame(results).T)

    results = {}
    for name in REGRESSION:
        folds = list(splits(folder, name))
        theirs, ours = (
            pd.DataFrame([errors(model, *fold) for fold in folds]).mean()
            for model in (lightgbm(regress=True), LogicRegressor())
        )
        for rows in ours.index:
            ratio = ours[rows] / theirs[rows]
            results[f"{name}, {rows}"] = {
                "LightGBM": theirs[rows],
                "plainlogic": ours[rows],
                "ratio": ratio,
            }
    print_table(pd.DataFrame(results).T)


if __name__ == "__main__":
    main()

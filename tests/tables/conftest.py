"""Tables and models that several test files use."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from plainlogic import LogicClassifier

LOANS = Path(__file__).parents[2] / "examples" / "loans.csv"


@pytest.fixture(scope="session")
def loans():
    table = pd.read_csv(LOANS)
    return table.drop(columns="outcome"), table["outcome"]


@pytest.fixture(scope="session")
def loan_model(loans):
    return LogicClassifier(positive="default").fit(*loans)


@pytest.fixture(scope="session")
def mixed():
    """Numbers, categories, dates and blanks, with three classes that follow known rules."""
    rng = np.random.default_rng(1)
    x = pd.DataFrame(
        {
            "size": np.where(rng.random(600) < 0.1, np.nan, rng.integers(0, 40, 600) / 4),
            "colour": rng.choice(["red", "green", "<b>blue</b>", None], 600),
            "opened": pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 30, 600), "D"),
        }
    )
    late_blue = (x["opened"] >= "2020-01-15") & (x["colour"] == "<b>blue</b>")
    small = (x["size"] < 2.5) | x["colour"].isna()
    return x, pd.Series(np.select([late_blue, small], ["a", "b"], "c"), name="grade")


@pytest.fixture(scope="session")
def mixed_model(mixed):
    return LogicClassifier().fit(*mixed)

"""Small random models, every row that they can tell apart, and the loans model."""

from itertools import product
from pathlib import Path

import numpy as np
import pytest

from plainlogic.circuits import formulas, storage
from plainlogic.circuits.circuit import Circuit
from plainlogic.circuits.gates import AND, OR, XOR
from plainlogic.circuits.model import Model, Training
from plainlogic.tables.columns import Column
from plainlogic.tables.conditions import Condition

COLUMNS = (
    Column("size", "number", has_missing=True, typical=2),
    Column("colour", "category", ("red", "green", 'a "blue", {x}')),
    Column("rate", "number", typical=0.5, step=0.1),
)
VALUES = {
    "size": [None, 0, 1, 1.5, 2, 2.5, 3, 4],
    "colour": [None, *COLUMNS[1].categories, "pink"],
    "rate": [None, 0.2, 0.3, 0.5, 0.7, 0.9],
}


def random_condition(rng):
    column = int(rng.integers(3))
    if column == 1:
        codes = rng.choice([-1, 0, 1, 2], rng.integers(1, 3), replace=False).tolist()
        return Condition(1, str(rng.choice(["in", "not in"])), codes=tuple(codes))
    test = str(rng.choice([">=", ">=", "<", "<", "=", "!=", "missing", "present"]))
    value = float(rng.choice([1, 2, 3] if column == 0 else [0.3, 0.7]))
    return Condition(column, test, 0.0 if test in ("missing", "present") else value)


def random_rule(rng):
    parts = [random_condition(rng) for _ in range(rng.integers(1, 4))]
    return formulas.join(int(rng.choice([AND, OR, XOR])), *parts)


@pytest.fixture(scope="session")
def random_model():
    def build(seed, classes=None):
        """By its seed: a scorecard or a network, for two classes, three, or a number."""
        rng = np.random.default_rng(seed)
        if classes is None:
            classes = [("low", "high"), ("low", "high"), ("low", "mid", "high"), ()][seed % 4]
        width, rules = 3 if len(classes) == 3 else 1, int(rng.integers(1, 5))
        points = rng.integers(-4, 5, (rules, width)).astype(np.int32)
        base = rng.integers(-2, 3, width).astype(np.int32)
        if seed % 3:
            cards = [random_rule(rng) for _ in range(rules)]
            kind, circuit = "scorecard", formulas.to_circuit(COLUMNS, cards, points, base)
        else:
            inputs = tuple(random_condition(rng) for _ in range(5))
            gates = [[rng.integers(16), *rng.integers(5 + n, size=2)] for n in range(6)]
            outputs = rng.integers(11, size=rules).astype(np.int32)
            kind = "network"
            circuit = Circuit(COLUMNS, inputs, np.array(gates, np.int32), outputs, points, base)
        cutoffs = tuple(rng.integers(-1, 2, width).tolist()) if classes else ()
        return Model(kind, circuit, "grade", classes, 0.5, 0.0, int(rng.integers(2)), cutoffs)

    return build


@pytest.fixture(scope="session")
def every_row():
    return [dict(zip(VALUES, cells, strict=True)) for cells in product(*VALUES.values())]


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def card(tmp_path_factory):
    """The path of a scorecard for examples/loans.csv, written out so that no fit can change it."""
    columns = [
        Column("loan_id", "unused"),
        Column("age", "number", typical=45),
        Column("job", "category", ("employed", "self-employed", "student", "retired")),
        Column("home", "category", ("owns", "rents", "family")),
        Column("income", "number", has_missing=True, typical=40000, spread=20000, step=100),
        Column("amount", "number", typical=9000, spread=8000, step=100),
        Column("late_payments", "number"),
    ]
    rules = [
        formulas.join(AND, Condition(4, "<", 40000.0), Condition(5, ">=", 10000.0)),
        Condition(6, ">=", 2.0),
        Condition(3, "in", codes=(0,)),
        Condition(2, "in", codes=(1, 2)),
    ]
    circuit = formulas.to_circuit(columns, rules, [-21, -19, 11, -11], [12])
    training = Training(2000, (0.22, 0.16, 0.45, 0.28))
    classes = ("default", "repaid")
    path = tmp_path_factory.mktemp("card") / "loans.json"
    model = Model("scorecard", circuit, "outcome", classes, 0.2, 0.15, 1, (0,), (), training)
    storage.save(model, path)
    return path

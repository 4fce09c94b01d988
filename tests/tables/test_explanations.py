"""Reasons, and the smallest change that flips a label."""

import numpy as np
import pandas as pd
import pytest

from plainlogic import LogicRegressor


@pytest.fixture(params=["loans", "mixed"])
def case(request, loans, loan_model, mixed, mixed_model):
    x, model = (loans[0], loan_model) if request.param == "loans" else (mixed[0], mixed_model)
    return x[:150].to_dict("records"), model


def test_reasons_add_up_to_the_score_with_the_strongest_first(case):
    rows, model = case
    labels, scores = model.model_.decide(model.model_.points(rows)), model.model_.points(rows)
    for explanation, label, score in zip(model.explain(rows), labels, scores, strict=True):
        points = [n for _, n in explanation.reasons]
        assert sum(points) == explanation.points == score[label if len(score) > 1 else 0]
        towards = len(score) > 1 or label == model.model_.positive
        assert points[:-1] == sorted(points[:-1], reverse=bool(towards))


def test_the_change_flips_the_label_and_no_fewer_columns_would(case):
    rows, model = case
    frame, labels = pd.DataFrame(rows), model.predict(rows)
    one_is_enough = np.zeros(len(rows), dtype=bool)
    for name in frame:
        for value in frame[name].dropna().unique():
            one_is_enough |= model.predict(frame.assign(**{name: value})) != labels
    for row, label, why, one in zip(rows, labels, model.explain(rows), one_is_enough, strict=True):
        assert model.predict(row | why.change)[0] == why.changed_label != label
        assert (len(why.change) == 1) == one


def test_the_nearest_value_is_suggested_and_fixed_columns_stay(loan_model):
    row = {"age": 30, "job": "employed", "home": "rents", "late_payments": 0}
    row |= {"income": 39_000, "amount": 20_000}
    assert loan_model.explain(row)[0].change == {"income": "40000"}
    assert loan_model.explain(row, fixed=["income", "home"])[0].change == {"amount": "9900"}
    assert loan_model.explain(row, fixed=["income", "home", "amount"])[0].change is None


def test_a_number_has_reasons_and_no_flip():
    x = np.arange(100).reshape(-1, 1) % 20
    model = LogicRegressor().fit(x, 10 + 5 * (x[:, 0] >= 15))
    (why,) = model.explain([[17]])
    assert [text for text, _ in why.reasons] == ["x0 >= 15", "base"]
    assert (why.points * model.model_.scale, why.change) == (15, None)

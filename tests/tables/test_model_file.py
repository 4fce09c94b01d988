"""Saving and loading, and damaged files."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plainlogic import InputError, load
from plainlogic.circuits import page, printing
from plainlogic.circuits.storage import to_json


def test_a_model_reloads_to_identical_predictions(mixed, mixed_model, tmp_path):
    mixed_model.save(tmp_path / "model.json")
    model = load(tmp_path / "model.json")
    assert to_json(model) == to_json(mixed_model.model_)
    np.testing.assert_array_equal(model.predict(mixed[0]), mixed_model.predict(mixed[0]))
    np.testing.assert_array_equal(
        model.predict_proba(mixed[0]), mixed_model.predict_proba(mixed[0])
    )


def test_a_failed_save_keeps_the_earlier_file(loan_model, tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError("No space left on device")

    (tmp_path / "model.json").write_text("earlier")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        loan_model.save(tmp_path / "model.json")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "version 2"),
        ({"format": "other"}, "another kind of file"),
        ({"gates": [[8, 0, 99]]}, "later wire"),
        ({"outputs": [{"wire": 99, "points": [1]}]}, "no wire"),
        ({"base": [0.5]}, "malformed"),
    ],
)
def test_a_damaged_file_is_refused(loan_model, tmp_path, change, message):
    (tmp_path / "model.json").write_text(json.dumps(to_json(loan_model.model_) | change))
    with pytest.raises(InputError, match=message):
        load(tmp_path / "model.json")


def slots(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    return [slot for key in keys for slot in [(value, key), *slots(value[key])]]


@settings(max_examples=400, deadline=None, derandomize=True)
@given(data=st.data())
def test_any_one_damaged_value_is_refused_or_harmless(mixed, mixed_model, tmp_path_factory, data):
    document = json.loads(json.dumps(to_json(mixed_model.model_)))
    document["training"]["sizes"] = document["training"]["sizes"][:2]
    owner, key = data.draw(st.sampled_from(slots(document)))
    owner[key] = data.draw(st.sampled_from([None, -1, 0, 7, 2**40, 1e30, 0.5, "in", [], [[]], {}]))
    path = tmp_path_factory.getbasetemp() / "damaged.json"
    path.write_text(json.dumps(document))
    try:
        model = load(path)
        predictions = model.predict(mixed[0][:5])
    except InputError:
        return
    assert set(predictions) <= set(model.classes)
    assert printing.to_text(model) and page.to_html(model)

"""The model file: versioned JSON, checked in full when it is loaded."""

import json
import math
from dataclasses import asdict
from pathlib import Path
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from plainlogic.circuits.circuit import Circuit
from plainlogic.circuits.formulas import MAX_RULE_SIZE
from plainlogic.circuits.gates import WORDS
from plainlogic.circuits.model import Model, Size, Training
from plainlogic.errors import InputError
from plainlogic.files import replacing
from plainlogic.tables.columns import MISSING, Column, Kind
from plainlogic.tables.conditions import Condition, Test

FORMAT = "plainlogic-model"
VERSION = 1

_LARGEST_SCORE = 2**30


def save(model: Model, path: str | Path) -> None:
    """Write a model. An earlier file is replaced only by a complete one."""
    entries = (f" {json.dumps(name)}: {_lines(value)}" for name, value in to_json(model).items())
    text = "{\n" + ",\n".join(entries) + "\n}\n"
    with replacing(path) as file:
        file.write(text)


def _lines(value: Any) -> str:
    """JSON with a line for each column, condition, gate and output, so that diffs are short."""
    if isinstance(value, list) and value and isinstance(value[0], list | dict):
        return "[\n" + ",\n".join(f"  {_compact(item)}" for item in value) + "\n ]"
    return _compact(value)


def _compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def load(path: str | Path) -> Model:
    """Read a model file. The result has ``predict`` and ``predict_proba``."""
    try:
        return from_json(json.loads(Path(path).read_bytes()))
    except KeyError as error:
        raise InputError(f"{path} is not a usable model: it lacks {error}.") from error
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        raise InputError(f"{path} is not a usable model: {error}.") from error


def to_json(model: Model) -> dict[str, Any]:
    """A model as plain lists and dicts."""
    circuit = model.circuit
    outputs = zip(circuit.outputs.tolist(), circuit.points.tolist(), strict=True)
    return {
        "format": FORMAT,
        "version": VERSION,
        "kind": model.kind,
        "target": model.target,
        "classes": list(model.classes),
        "positive": model.positive,
        "cutoffs": list(model.cutoffs),
        "scale": model.scale,
        "offset": model.offset,
        "fixed": list(model.fixed),
        "columns": [_write_column(column) for column in circuit.columns],
        "conditions": [_write_condition(test, circuit) for test in circuit.conditions],
        "gates": circuit.gates.tolist(),
        "outputs": [{"wire": wire, "points": points} for wire, points in outputs],
        "base": circuit.base.tolist(),
        "training": asdict(model.training),
    }


def _write_column(column: Column) -> dict[str, Any]:
    measures = ("has_missing", "typical", "spread", "step")
    details = {"category": ("has_missing", "categories"), "unused": ()}.get(column.kind, measures)
    return {name: getattr(column, name) for name in ("name", "kind", *details)}


def _write_condition(condition: Condition, circuit: Circuit) -> dict[str, Any]:
    column = circuit.columns[condition.column]
    entry: dict[str, Any] = {"column": column.name, "test": condition.test}
    if column.kind == "category":
        entry["values"] = [None if n == MISSING else column.categories[n] for n in condition.codes]
    elif condition.test not in ("missing", "present"):
        entry["value"] = condition.value
    return entry


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def _typed(value: Any, kinds: Any, name: str) -> Any:
    _require(isinstance(value, kinds), f"{name} has the wrong type")
    return value


def _list_of(values: Any, kinds: Any, name: str) -> tuple[Any, ...]:
    return tuple(_typed(value, kinds, name) for value in _typed(values, list | tuple, name))


def _number(value: Any, name: str) -> float:
    _require(math.isfinite(_typed(value, int | float, name)), f"{name} is not finite")
    return float(value)


def _integers(values: Any, shape: tuple[int, ...], name: str) -> NDArray[np.int32]:
    array = np.array(_typed(values, list, name))
    if array.size or math.prod(shape):
        _require(array.dtype.kind == "i" and array.shape == shape, f"{name} are malformed")
        _require((np.abs(array / _LARGEST_SCORE) < 1).all(), f"{name} are too large")
    return array.astype(np.int32).reshape(shape)


def from_json(data: Any) -> Model:
    """The reverse of ``to_json``. Raises KeyError, TypeError or ValueError on a damaged model."""
    _require(isinstance(data, dict) and data.get("format") == FORMAT, "it is another kind of file")
    version = data["version"]
    _require(version == VERSION, f"it has version {version}, and this release reads {VERSION}")
    _require(data["kind"] in ("scorecard", "network"), "its kind is unknown")
    classes = _list_of(data["classes"], str | int | float, "a class")
    _require(len(set(classes)) == len(classes) != 1, "it needs two or more distinct classes")
    width = len(classes) if len(classes) > 2 else 1
    circuit = _read_circuit(data, width)
    if data["kind"] == "scorecard":
        _check_readable(circuit)
    _require(_typed(data["positive"], int, "positive") in (0, 1), "positive must be 0 or 1")
    _require(_number(data["scale"], "scale") > 0, "its scale must be above zero")
    return Model(
        data["kind"],
        circuit,
        _typed(data["target"], str, "target"),
        classes,
        float(data["scale"]),
        _number(data["offset"], "offset"),
        int(data["positive"]),
        tuple(_integers(data["cutoffs"], (width if classes else 0,), "cutoffs").tolist()),
        _list_of(data["fixed"], str, "fixed"),
        _read_training(_typed(data["training"], dict, "training"), len(circuit.outputs)),
    )


def _read_circuit(data: dict[str, Any], width: int) -> Circuit:
    columns = tuple(map(_read_column, _list_of(data["columns"], dict, "a column")))
    places = {column.name: place for place, column in enumerate(columns)}
    _require(len(places) == len(columns), "two columns have one name")
    entries = _list_of(data["conditions"], dict, "a condition")
    conditions = tuple(_read_condition(entry, columns, places) for entry in entries)
    gates = _integers(data["gates"], (len(data["gates"]), 3), "gates")
    own_wires = len(conditions) + np.arange(len(gates))
    _require((gates >= 0).all() and (gates[:, 0] < 16).all(), "a gate is out of range")
    _require((gates[:, 1:] < own_wires[:, None]).all(), "a gate reads a later wire")
    entries = _list_of(data["outputs"], dict, "an output")
    outputs = _integers([entry["wire"] for entry in entries], (len(entries),), "outputs")
    wires = len(conditions) + len(gates)
    _require(((outputs >= 0) & (outputs < wires)).all(), "an output has no wire")
    points = _integers([entry["points"] for entry in entries], (len(entries), width), "points")
    base = _integers(data["base"], (width,), "base points")
    reach = np.abs(points).sum(axis=0) + np.abs(base)
    _require((reach < _LARGEST_SCORE).all(), "its points are too large")
    return Circuit(columns, conditions, gates, outputs, points, base)


def _read_column(entry: dict[str, Any]) -> Column:
    name, kind = _typed(entry["name"], str, "a column's name"), entry["kind"]
    _require(kind in get_args(Kind), f"column {name!r} has an unknown kind")
    if kind == "unused":
        return Column(name, kind)
    has_missing = _typed(entry["has_missing"], bool, "has_missing")
    if kind == "category":
        return Column(name, kind, _list_of(entry["categories"], str, "a category"), has_missing)
    typical, spread, step = (_number(entry[n], n) for n in ("typical", "spread", "step"))
    _require(spread > 0 and step > 0, f"column {name!r} needs a spread and a step above zero")
    column = Column(name, kind, (), has_missing, typical, spread, step)
    column.write(typical)  # Overflows on a date outside the calendar.
    return column


def _read_condition(
    entry: dict[str, Any], columns: tuple[Column, ...], places: dict[str, int]
) -> Condition:
    place, test = places[entry["column"]], entry["test"]
    column = columns[place]
    fits = column.kind != "unused" and (test in ("in", "not in")) == (column.kind == "category")
    _require(test in get_args(Test) and fits, f"{test!r} is no test for column {column.name!r}")
    if column.kind == "category":
        names = _list_of(entry["values"], str | None, "a condition's value")
        _require(names and {*names} <= {None, *column.categories}, "a category is unknown")
        codes = (MISSING if name is None else column.categories.index(name) for name in names)
        return Condition(place, test, codes=tuple(codes))
    value = 0.0 if test in ("missing", "present") else _number(entry["value"], "a threshold")
    column.write(value)  # Overflows on a date outside the calendar.
    return Condition(place, test, value)


def _check_readable(circuit: Circuit) -> None:
    sizes = [1] * len(circuit.conditions)
    for table, a, b in circuit.gates.tolist():
        sizes.append(sizes[a] + sizes[b])
        _require(table in WORDS, "a scorecard's gates must be and, or, xor")
        _require(sizes[-1] <= MAX_RULE_SIZE, f"a rule has more than {MAX_RULE_SIZE} conditions")


def _read_training(entry: dict[str, Any], outputs: int) -> Training:
    def numbers(name: str) -> tuple[float, ...]:
        return tuple(_number(value, name) for value in _typed(entry[name], list | tuple, name))

    _require(len(numbers("coverage")) in (0, outputs), "coverage does not match the outputs")
    sizes = tuple(
        Size(
            _typed(size["conditions"], int, "a size"),
            _number(size["loss"], "a loss"),
            None if size["accuracy"] is None else _number(size["accuracy"], "an accuracy"),
        )
        for size in _list_of(entry["sizes"], dict, "a size")
    )
    held_out = _typed(entry["held_out"], dict, "held_out")
    return Training(
        _typed(entry["rows"], int, "rows"),
        numbers("coverage"),
        numbers("class_shares"),
        sizes,
        _typed(entry["set_aside"], dict, "set_aside"),
        _list_of(entry["leaks"], str, "a leak"),
        _list_of(entry["notes"], str, "a note"),
        _typed(entry["settings"], dict, "settings"),
        {name: _number(value, name) for name, value in held_out.items()},
    )

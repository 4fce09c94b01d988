"""The columns, classes and values that a user names, found in a model."""

import math

from plainlogic.circuits.formulas import Formula, join
from plainlogic.circuits.gates import AND, OR
from plainlogic.circuits.model import Model
from plainlogic.errors import InputError
from plainlogic.tables import spelling
from plainlogic.tables.columns import UNSEEN, Column
from plainlogic.tables.conditions import Condition
from plainlogic.tables.table import find_name


def column_named(model: Model, name: str) -> Column:
    columns = model.circuit.columns
    return columns[find_name(name, [column.name for column in columns], "The model")]


def labels(model: Model) -> Column:
    """The target as a column of categories, whose codes are places in ``model.classes``."""
    return Column(model.target, "category", tuple(map(str, model.classes)))


def class_named(model: Model, label: str | None) -> int:
    """The place of a class. Of two, the default is the one that points count for."""
    if not model.classes:
        raise InputError(f"The model predicts a number, {model.target}, so it has no classes.")
    if label is None and len(model.classes) == 2:
        return model.positive
    listed = ", ".join(labels(model).categories)
    if label is None:
        raise InputError(f"Name the class that this is about with --class, one of: {listed}.")
    if (place := labels(model).code(label)) < 0:
        raise InputError(f"The model has no class {label!r}. Its classes are: {listed}.")
    return place


def category(column: Column, text: str) -> int:
    if (code := column.code(text)) == UNSEEN:
        listed = ", ".join(column.categories[:20]) + ", ..." * (len(column.categories) > 20)
        raise InputError(f"Column {column.name!r} has no category {text!r}. It has: {listed}.")
    return code


def amount(column: Column, text: str) -> float:
    """A number with a decimal point, or a date that can be read in only one way."""
    if column.kind == "date":
        readings = set(spelling.date_readings(text).values())
    else:
        readings = {n for mark, n in spelling.number_readings(text).items() if mark == "."}
    if len(readings) != 1 or not all(map(math.isfinite, readings)):
        example = "a date such as 2024-01-31" if column.kind == "date" else "a number"
        raise InputError(f"Column {column.name!r} needs {example}, got {text!r}.")
    return readings.pop()


def compared(place: int, sign: str, value: float) -> Formula:
    """A comparison with any of the six signs, made of the conditions that a model has."""
    at_least, less = Condition(place, ">=", value), Condition(place, "<", value)
    equal, unequal = Condition(place, "=", value), Condition(place, "!=", value)
    return {
        ">=": at_least,
        "<": less,
        "=": equal,
        "!=": unequal,
        ">": join(AND, at_least, unequal),
        "<=": join(OR, less, equal),
    }[sign]

"""Reading a case that comes as named values: a dict, or a row of a table."""

import math
import operator
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Real

from plainlogic.errors import InputError
from plainlogic.logic.cases import Case
from plainlogic.logic.statements import And, Atom, Comparison, Measure, Statement, walk
from plainlogic.reasoning.english import lexicon
from plainlogic.reasoning.english.numbers import cardinal
from plainlogic.reasoning.english.quantities import Quantity, quantities
from plainlogic.reasoning.english.words import normalise, split, word_set
from plainlogic.reasoning.rulebooks.amounts import (
    Lookup,
    Value,
    as_value,
    formula,
    value_key,
    window,
)
from plainlogic.reasoning.rulebooks.facts import DATE, Fact, column_key, with_unit
from plainlogic.reasoning.rulebooks.grounding import Grounded
from plainlogic.reasoning.rulebooks.matching import is_negative
from plainlogic.reasoning.rulebooks.policy import Policy

_BLANK = word_set("? - na n/a nan null unknown") | {""}
_TRUE, _FALSE = word_set("yes y true t 1 1.0"), word_set("no n false f 0 0.0")
_SIGNS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
_SAMPLES = {DATE: "2000-01-01"}
_INSTANT = Fraction(1, 10**9)
_UNIT_IN_HEADER = re.compile(
    r"(.+?)(?:\s*[(\[]\s*(?:in )?([^()\[\]]+)[)\]]|[_ ](?:in[_ ])?([a-zA-Z%$£€]+))$"
)


def as_text(cell: object) -> str:
    """Any cell as the text that a person would have typed. A blank is ``""``."""
    if isinstance(cell, str):
        text = normalise(cell)
        return "" if text.casefold() in _BLANK else text
    if (
        cell is None
        or (isinstance(cell, Real) and math.isnan(cell))
        or str(cell) in ("NaT", "<NA>")
    ):
        return ""
    if isinstance(cell, date):
        return (cell.date() if isinstance(cell, datetime) else cell).isoformat()
    if isinstance(cell, Real | Decimal) and not isinstance(cell, bool) and math.isfinite(cell):
        return f"{Decimal(str(cell)).normalize():f}"
    return str(cell)


def unit_in_header(header: str) -> tuple[str, str]:
    """Split "weight (lb)" or "weight_lb" into the name and the unit, if it has one."""
    found = _UNIT_IN_HEADER.fullmatch(header.strip())
    unit = found and (found[2] or found[3])
    if found and unit and any(q.dimension for q in quantities(split(with_unit("2", unit)))):
        return found[1], unit
    return header, ""


def truth(text: str, fact: Fact) -> bool:
    if fact.values:
        return lexicon.stem(text) in {lexicon.stem(value) for value in fact.values}
    if (word := text.casefold().rstrip(".")) not in _TRUE | _FALSE:
        raise InputError(f"{text!r} is not yes or no.")
    return word in _TRUE


@lru_cache(maxsize=100_000)
def amount(text: str, unit: str) -> Quantity:
    """A cell's amount or date. A bare number is in ``unit``."""
    written = with_unit(text, unit) if unit != DATE and cardinal(text) is not None else text
    words = ("in" if unit == DATE else "of", *split(written))
    found = quantities(words)
    if len(found) != 1 or (found[0].start, found[0].end) != (1, len(words)):
        raise InputError(f"{text!r} is not {'a date' if unit == DATE else 'an amount'}.")
    return found[0]


@dataclass(frozen=True)
class _Source:
    """A fact of the vocabulary with the column that gives it, and that column's unit."""

    fact: Fact
    atom: Atom
    header: str
    unit: str


class RowReader:
    """Turns a row into the facts that hold and those that fail. Amounts are compared here."""

    def __init__(self, policy: Policy, grounded: Grounded) -> None:
        self.grounded = grounded
        self.windows = [
            (grounded.bit[atom], found)
            for c, atom in grounded.atom_of.items()
            if (found := window(c.text))
        ]
        operands = [found.operand for o in policy.outcomes if (found := formula(o.text))]
        operands += [
            name for _, found in self.windows for name in (found.span.operand, found.event)
        ]
        self.operands = {value_key(name) for name in operands if name}
        self.taken_for_granted = sum(
            {
                grounded.bit[grounded.atom_of[kind]]
                for kind in grounded.kinds
                if kind in grounded.atom_of
            }
        )
        self._sources: dict[tuple[str, ...], list[_Source]] = {}
        self._cells: dict[tuple[str, object, type], Case] = {}

    def sources(self, headers: tuple[str, ...]) -> list[_Source]:
        if headers not in self._sources:
            found = []
            for fact, atom in zip(self.grounded.vocabulary, self.grounded.listed, strict=True):
                named = ((header, *unit_in_header(header)) for header in headers)
                key = column_key(fact.column)
                matches = [
                    (h, "" if column_key(h) == key else u)
                    for h, name, u in named
                    if key in (column_key(h), column_key(name))
                ]
                if len(matches) > 1 and fact.column:
                    raise InputError(
                        f"columns {matches[0][0]!r} and {matches[1][0]!r} both stand for {fact.column}."
                    )
                found += [
                    _Source(fact, atom[0], h, u or fact.unit)
                    for h, u in matches
                    if atom and fact.column
                ]
            self._sources[headers] = found
        return self._sources[headers]

    def unmatched(self, headers: Sequence[str]) -> list[str]:
        used = {source.header for source in self.sources(tuple(headers))}
        return [
            h
            for h in headers
            if h not in used and value_key(unit_in_header(h)[0]) not in self.operands
        ]

    def case(self, row: Mapping[str, object], today: date) -> Case:
        holding = failing = 0
        headers = tuple(row)
        for header, cell in row.items():
            key = header, cell, type(cell)
            if (known := self._cells.get(key)) is None:
                known = self._cells[key] = self._read(header, as_text(cell), self.sources(headers))
            holding |= known[0]
            failing |= known[1]
        for bit, condition in self.windows:
            if (
                not (holding | failing) & bit
                and (inside := condition.holds(self.lookup(row, today), today)) is not None
            ):
                holding, failing = holding | bit * inside, failing | bit * (not inside)
        return holding | (self.taken_for_granted & ~failing), failing

    def lookup(self, row: Mapping[str, object], today: date) -> Lookup:
        def value(key: frozenset[str]) -> Value | None:
            for header, cell in row.items():
                name, unit = unit_in_header(header)
                if value_key(name) == key and (text := as_text(cell)):
                    own = next((s.unit for s in self.sources(tuple(row)) if s.header == header), "")
                    with _naming(header):
                        return (
                            None
                            if text.casefold() in (_TRUE | _FALSE) - {"1", "0"}
                            else as_value(amount(text, unit or own))
                        )
            return today if key == value_key("today") else None

        return value

    def _read(self, header: str, text: str, sources: list[_Source]) -> Case:
        values: dict[Atom, bool] = {}
        for source in sources:
            if source.header == header and text:
                with _naming(header):
                    values |= self._settled(source, text)
        bits = self.grounded.bit
        return sum(bits.get(a, 0) for a in values if values[a]), sum(
            bits.get(a, 0) for a in values if not values[a]
        )

    def _settled(self, source: _Source, text: str) -> dict[Atom, bool]:
        measured = [c.left for c in walk(source.atom, meanings=True) if isinstance(c, Comparison)]
        if not (source.fact.is_amount and measured):
            return {source.atom: truth(text, source.fact) != is_negative(source.fact.text)}
        given, sample = (
            amount(text, source.unit),
            amount(_SAMPLES.get(source.fact.unit, "2"), source.fact.unit),
        )
        age = measured[0].name == "age (duration)" and {given.dimension, sample.dimension} <= {
            "",
            "duration",
        }
        if given.dimension != sample.dimension and not age:
            raise InputError(
                f"{text!r} cannot be compared with an amount in {source.fact.unit or 'no unit'}."
            )
        results = {fact: _holds(fact.meaning, measured[0], given) for fact in self.grounded.facts}
        return {fact: result for fact, result in results.items() if result is not None}


def _holds(meaning: Statement | None, measure: Measure, given: Quantity) -> bool | None:
    """The truth of a comparison of one measure with constants. A span of time may leave it open."""
    parts = meaning.parts if isinstance(meaning, And) else (meaning,)
    results = []
    for value in (given.value, given.beyond - _INSTANT if given.beyond else given.value):
        limits = [
            p
            for p in parts
            if isinstance(p, Comparison) and p.left == measure and isinstance(p.right, Fraction)
        ]
        if len(limits) < len(parts):
            return None
        results.append(tuple(_SIGNS[limit.operator](value, limit.right) for limit in limits))
    return all(results[0]) if results[0] == results[1] else None


@contextmanager
def _naming(header: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"column {header!r}: {error}") from error

"""Reading ``CONDITION -> CLASS``, where the condition is written as ``show`` prints a rule."""

import json
import re
from dataclasses import dataclass
from typing import NoReturn

from plainlogic.audit import names
from plainlogic.circuits.formulas import Formula, join
from plainlogic.circuits.gates import WORDS
from plainlogic.circuits.model import Model
from plainlogic.errors import InputError
from plainlogic.tables.columns import MISSING
from plainlogic.tables.conditions import Condition

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_THEN = r"->|=>|→|\bthen\b|\bimplies\b"
_JOINER = "|".join(WORDS.values())
_SIGN = r"<=|>=|!=|==|[<>=]|\bnot\s+in\b(?=\s*\{)|\bin\b(?=\s*\{)|\bis\s+(?:not\s+)?missing\b"
_MAX_DEPTH = 30


@dataclass(frozen=True)
class Rule:
    """Whenever ``condition`` holds, the class at ``label`` is predicted or, if ``denied``, not."""

    condition: Formula
    text: str
    label: int
    denied: bool


def read_rule(text: str, model: Model) -> Rule:
    reader = _Reader(text, model)
    reader.take(r"(?:if|whenever)\b")
    start = reader.at
    condition = reader.formula(0)
    said = text[start : reader.at].strip()
    if not reader.take(_THEN):
        reader.fail('"and", "or", or "->" and a class')
    label, denied = text[reader.at :].strip(), False
    if names.labels(model).code(label) < 0:
        reader.take(r"predict\b")
        reader.take(rf"(?:{re.escape(model.target)}|class|prediction)(?=\s*(?:!=|=|is\b))")
        sign = reader.take(r"!=|==?|(?:is\s+)?not\b|is\b")
        label, denied = _unquoted(text[reader.at :].strip()), sign.lower().endswith(("!=", "not"))
    return Rule(condition, said, names.class_named(model, label), denied)


def _unquoted(text: str) -> str:
    if not re.fullmatch(_QUOTED, text):
        return text
    try:
        return str(json.loads(text))
    except ValueError as error:
        raise InputError(f"Cannot read the quoted text {text}.") from error


class _Reader:
    def __init__(self, text: str, model: Model) -> None:
        self.text, self.model, self.at = text, model, 0

    def take(self, pattern: str) -> str:
        found = re.compile(rf"\s*({pattern})", re.IGNORECASE).match(self.text, self.at)
        self.at = found.end() if found else self.at
        return found[1].strip() if found else ""

    def fail(self, expected: str) -> NoReturn:
        rest = self.text[self.at :].strip()
        raise InputError(
            f"Expected {expected} {f'before {rest!r}' if rest else 'at the end'} in the rule. "
            'Write it like "size >= 3 and colour in {red, blue} -> CLASS".'
        )

    def formula(self, depth: int) -> Formula:
        parts, joiners = [self.part(depth)], set()
        while joiner := self.take(rf"(?:{_JOINER})\b"):
            joiners.add(joiner.lower())
            if len(joiners) > 1:
                self.fail('brackets that say how "and" and "or" are grouped')
            parts.append(self.part(depth))
        return join(next((g for g, word in WORDS.items() if word in joiners), 0), *parts)

    def part(self, depth: int) -> Formula:
        if depth < _MAX_DEPTH and self.take(r"\("):
            inner = self.formula(depth + 1)
            return inner if self.take(r"\)") else self.fail('")"')
        columns = self.model.circuit.columns
        # A column's own name may have a sign in it.
        known = sorted((re.escape(column.name) for column in columns), key=len, reverse=True)
        name = self.take(rf"(?:{'|'.join([_QUOTED, *known, '.+?'])})(?=\s*(?:{_SIGN}))")
        column = names.column_named(self.model, _unquoted(name or self.fail("a condition")))
        if column.kind == "unused":
            raise InputError(f"Column {column.name!r} was set aside, so its values are not known.")
        place, sign = columns.index(column), " ".join(self.take(_SIGN).lower().split())
        denied = "not" in sign or sign == "!="
        if column.kind != "category":
            if sign.endswith("missing"):
                return Condition(place, "present" if denied else "missing")
            if sign.endswith("in"):
                raise InputError(f"Column {column.name!r} is a {column.kind}: compare it with =.")
            value = names.amount(column, _unquoted(self.value(rf"[)]|{_THEN}|\s(?:{_JOINER})\b")))
            return names.compared(place, sign.replace("==", "="), value)
        if sign[0] in "<>":
            raise InputError(f"Column {column.name!r} holds categories, which have no order.")
        texts = ["missing"] if sign.endswith("missing") else self.categories(sign.endswith("in"))
        codes = (MISSING if t == "missing" else names.category(column, _unquoted(t)) for t in texts)
        return Condition(place, "not in" if denied else "in", codes=tuple(codes))

    def categories(self, listed: bool) -> list[str]:
        if not listed:
            return [self.value(rf"[)]|{_THEN}|\s(?:{_JOINER})\b")]
        self.take(r"\{")
        texts = [self.value("[,}]")]
        while self.take(","):
            texts.append(self.value("[,}]"))
        return texts if self.take(r"\}") else self.fail('"}"')

    def value(self, end: str) -> str:
        return self.take(rf"{_QUOTED}|.+?(?={end}|$)") or self.fail("a value")

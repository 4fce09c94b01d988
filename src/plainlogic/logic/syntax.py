"""The written form of a statement: English clauses joined by capitalised keywords.

    statement := IF part [UNLESS part] THEN statement
               | (ONLY IF | UNLESS) part THEN statement
               | part [(IF | ONLY IF | EXACTLY WHEN) part] [UNLESS part]
    part      := unit (AND unit)* | unit (OR unit)* | (SOME | NO) part
               | (EITHER | (AT LEAST | AT MOST | EXACTLY) number OF) unit (OR unit)+
    unit      := clause | NOT unit | [FOR ALL variable] "(" statement ")"

X, Y and Z are variables. One that SOME, NO or FOR ALL does not bind means "everything".
"""

import re
from collections.abc import Sequence
from typing import NoReturn

from plainlogic.errors import InputError
from plainlogic.logic.english import how_many
from plainlogic.logic.statements import (
    And,
    Clause,
    Count,
    Every,
    If,
    Iff,
    Not,
    Or,
    Some,
    Statement,
    Variable,
    all_of,
    any_of,
    children,
)

VARIABLES = ("X", "Y", "Z")
COUNTS = ("AT LEAST", "AT MOST", "EXACTLY")
KEYWORDS = (
    *("ONLY IF", "EXACTLY WHEN", "FOR ALL", "IF", "THEN", "UNLESS"),
    *("AND", "OR", "EITHER", "NOT", "SOME", "NO", *COUNTS, "OF"),
)
MAX_DEPTH = 30

_TOKEN = re.compile(rf'"[^"]*"|(?:{"|".join(KEYWORDS)})(?![^\s()])|[()]|[^\s()"]+|"')


def parse(text: str) -> Statement:
    """Read one statement. Its clauses stay text."""
    parser = _Parser(text.strip())
    statement = parser.statement(0)
    if parser.next():
        parser.fail("the end of the statement")
    return statement


def variables_in(text: str) -> list[str]:
    words = (token.removesuffix("'s").rstrip(",.") for token in _TOKEN.findall(text))
    return list(dict.fromkeys(word for word in words if word in VARIABLES))


def written_variables(statement: Statement) -> list[Variable]:
    """The variables in a statement's clauses that no SOME, NO or FOR ALL binds."""
    if isinstance(statement, Clause):
        return [Variable(name) for name in variables_in(statement.text)]
    found = (variable for part in children(statement) for variable in written_variables(part))
    bound = statement.variable if isinstance(statement, Every | Some) else None
    return [variable for variable in dict.fromkeys(found) if variable != bound]


def count(bound: str, number: int, parts: Sequence[Statement]) -> Statement:
    """AT LEAST, AT MOST or EXACTLY so many of the parts."""
    least = 0 if bound == "AT MOST" else number
    return Count(least, len(parts) if bound == "AT LEAST" else number, tuple(parts))


def unless(result: Statement, exception: Statement) -> Statement:
    """The result holds when the exception does not, and fails when it does."""
    return Iff(result, Not(exception))


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(_TOKEN.finditer(text))
        self.at = 0

    def next(self) -> str:
        return self.tokens[self.at][0] if self.at < len(self.tokens) else ""

    def take(self, keyword: str) -> bool:
        found = self.next() == keyword
        self.at += found
        return found

    def expect(self, keyword: str) -> None:
        if not self.take(keyword):
            self.fail(keyword)

    def fail(self, expected: str) -> NoReturn:
        place = "at the end"
        if self.next():
            place = f"but found {self.next()!r} at column {self.tokens[self.at].start() + 1}"
        raise InputError(f"Expected {expected} {place} of: {self.text}")

    def variable(self) -> Variable:
        names = variables_in(self.next())
        return Variable(names[0]) if names else self.fail("X, Y or Z")

    def statement(self, depth: int) -> Statement:
        opening = self.next()
        if opening in ("IF", "ONLY IF", "UNLESS"):
            self.at += 1
            condition = self.part(depth)
            exception = self.part(depth) if opening == "IF" and self.take("UNLESS") else None
            self.expect("THEN")
            result = self.statement(depth + 1)
            if opening == "IF":
                return If(condition, unless(result, exception) if exception else result)
            return If(result, condition) if opening == "ONLY IF" else unless(result, condition)
        first = self.part(depth)
        if self.take("ONLY IF"):
            return If(first, self.part(depth))
        if self.take("EXACTLY WHEN"):
            return Iff(first, self.part(depth))
        restriction = self.part(depth) if self.take("IF") else None
        if self.take("UNLESS"):
            first = unless(first, self.part(depth))
        return If(restriction, first) if restriction else first

    def part(self, depth: int) -> Statement:
        if depth > MAX_DEPTH:
            self.fail(f"at most {MAX_DEPTH} levels of nesting")
        if (quantifier := self.next()) in ("SOME", "NO"):
            self.at += 1
            some = Some(self.variable(), self.part(depth + 1))
            return some if quantifier == "SOME" else Not(some)
        bound, number = ("EXACTLY", 1) if self.take("EITHER") else self.count()
        parts = [self.unit(depth)]
        joiner = "OR" if bound or self.next() == "OR" else "AND"
        while self.take(joiner):
            parts.append(self.unit(depth))
        if self.next() in ("AND", "OR"):
            self.fail("brackets that say how AND and OR are grouped")
        if bound:
            return count(bound, number, parts) if len(parts) > 1 else self.fail("OR")
        return any_of(*parts) if joiner == "OR" else all_of(*parts)

    def count(self) -> tuple[str, int]:
        if (bound := self.next()) not in COUNTS:
            return "", 0
        self.at += 1
        number = self.next() if re.fullmatch("[0-9]{1,4}", self.next()) else self.fail("a number")
        self.at += 1
        self.expect("OF")
        return bound, int(number)

    def unit(self, depth: int) -> Statement:
        if depth > MAX_DEPTH or self.next() in ("SOME", "NO", "EITHER", *COUNTS):
            return self.part(depth + 1)
        if self.take("NOT"):
            return Not(self.unit(depth + 1))
        if self.take("FOR ALL"):
            variable = self.variable()
            self.at += 1
            return Every(variable, self.unit(depth + 1))
        if self.take("("):
            inner = self.statement(depth + 1)
            self.expect(")")
            return inner
        start, brackets = self.at, 0
        while (token := self.next()) and token not in KEYWORDS and (brackets or token != ")"):
            brackets += {"(": 1, ")": -1}.get(token, 0)
            self.at += 1
        if not any(re.search(r"\w", token[0]) for token in self.tokens[start : self.at]):
            self.fail("a clause")
        if brackets:
            self.fail(")")
        return Clause(self.text[self.tokens[start].start() : self.tokens[self.at - 1].end()])


def _is_denial(part: Statement) -> bool:
    return isinstance(part, Not) and not isinstance(part.part, Some)


def write(statement: Statement, *, brackets: bool = True) -> str:
    """The inverse of `parse`. Without ``brackets``, the grouping is left unsaid."""

    def inner(part: Statement, *bare: type) -> str:
        text = whole(part)
        return (
            text
            if isinstance(part, (Clause, Every, *bare)) or _is_denial(part) or not brackets
            else f"({text})"
        )

    def side(part: Statement) -> str:
        return inner(part, And, Or, Count, Not, Some)

    def whole(part: Statement) -> str:
        match part:
            case Clause(text):
                return text
            case Not(Some() as some):
                return f"NO {whole(some.part)}"
            case Not(denied):
                return (
                    f"NOT {denied.text}" if isinstance(denied, Clause) else f"NOT ({whole(denied)})"
                )
            case Some(_, body):
                return f"SOME {whole(body)}"
            case Every(variable, body):
                return f"FOR ALL {variable} ({whole(body)})"
            case And(parts):
                return " AND ".join(map(inner, parts))
            case Or(parts):
                return " OR ".join(map(inner, parts))
            case Count(1, 1, parts):
                return "EITHER " + " OR ".join(map(inner, parts))
            case Count(parts=parts):
                return f"{how_many(part).upper()} OF " + " OR ".join(map(inner, parts))
            case If(condition, result):
                return f"IF {side(condition)} THEN {whole(result)}"
            case Iff(result, Not(exception)):
                return f"{side(result)} UNLESS {side(exception)}"
            case Iff(left, right):
                return f"{side(left)} EXACTLY WHEN {side(right)}"
        raise TypeError(f"Only statements made of clauses have a written form, not {part}.")

    return whole(statement)

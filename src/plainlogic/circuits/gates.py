"""The 16 gates of two inputs. A gate is its truth table: bit ``2*a + b`` is its output."""

import operator
from collections.abc import Callable
from typing import Any


def gate(function: Callable[[int, int], int]) -> int:
    """The gate that computes a function of two bits."""
    return sum(bool(function(a, b)) << (2 * a + b) for a in (0, 1) for b in (0, 1))


def output(table: int, a: int, b: int) -> int:
    """What a gate gives for two bits."""
    return table >> (2 * a + b) & 1


AND = gate(lambda a, b: a & b)
OR = gate(lambda a, b: a | b)
XOR = gate(lambda a, b: a ^ b)
FIRST = gate(lambda a, b: a)

#: The gates that a scorecard's rules are made of.
WORDS = {AND: "and", OR: "or", XOR: "xor"}
#: The same gates as functions of booleans, arrays of them, or packed words.
OPERATIONS: dict[int, Callable[[Any, Any], Any]] = {
    gate(function): function for function in (operator.and_, operator.or_, operator.xor)
}

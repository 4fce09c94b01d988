"""The words that compare: "at least", "older than", "or more"."""

from plainlogic.logic.statements import Operator
from plainlogic.reasoning.english import lexicon
from plainlogic.reasoning.english.quantities import quantities
from plainlogic.reasoning.english.words import (
    Words,
    find,
    length,
    phrase_at,
)
from plainlogic.reasoning.meaning import scales


def _table(**phrases: str) -> dict[str, Operator]:
    signs: dict[str, Operator] = {"lt": "<", "le": "<=", "eq": "=", "ge": ">=", "gt": ">"}
    return {
        phrase.strip(): signs[sign] for sign, text in phrases.items() for phrase in text.split(",")
    }


_BEFORE_AMOUNT = _table(
    gt="over, above, exceed, exceeding, in excess of, after, beyond, >",
    ge="at least, a minimum of, on or after, in or after, since, equal to or more than, >=, \u2265",
    lt="under, below, before, prior to, <",
    le="at most, up to, a maximum of, within, on or before, in or before, <=, \u2264",
    eq="exactly, equal to, precisely, only, just, =",
)
_BOTH_SIDES = [phrase for phrase in _BEFORE_AMOUNT if phrase.split()[1:2] == ["or"]]
_AFTER_AMOUNT = _table(
    ge="or over, or above, and over, and above, or after",
    le="or under, or below, and under, or before",
)


def comparator_before(words: Words, at: int) -> tuple[Operator, int, str] | None:
    """The comparison that ends at a position: its sign, its start and its scale."""
    while at > 1 and words[at - 1] in ("the", "year"):
        at -= 1
    inclusive = words[max(at - 3, 0) : at] == ("or", "equal", "to")
    if (degree := comparative(words, at - 1 - 3 * inclusive)) is not None:
        start, scale, high = degree
        if start and words[start - 1] in ("no", "not"):
            return "<=" if high else ">=", start - 1, scale
        return (">=" if high else "<=") if inclusive else (">" if high else "<"), start, scale
    for start in range(max(at - 5, 0), at):
        phrase = phrase_at(words[:at], start, _BEFORE_AMOUNT)
        if phrase and start + length(phrase) == at:
            return _BEFORE_AMOUNT[phrase], start, scales.AMOUNT
    return None


def comparator_after(words: Words, start: int) -> tuple[Operator, int, int, str] | None:
    """For "or more" and its like: the sign, the position, the length and the scale."""
    at = find(words, ("or", "and"), start)
    if at is None or at + 1 == len(words):
        return None
    if phrase := phrase_at(words, at, _AFTER_AMOUNT):
        return _AFTER_AMOUNT[phrase], at, 2, scales.AMOUNT
    if graded := scales.graded(words[at + 1], "er"):
        return ">=" if graded[1] else "<=", at, 2, graded[0]
    return None


def is_comparator(words: Words, at: int) -> bool:
    """Whether the "and" or "or" at a position is part of a comparison."""
    if (
        words[at + 1 : at + 3] == ("equal", "to")
        or phrase_at(words, at - 1, _BEFORE_AMOUNT) in _BOTH_SIDES
    ):
        return True
    amounts = quantities(words)
    follows_one = any(q.end <= at <= q.end + 3 for q in amounts)
    # "under 5 or over 60" is two comparisons.
    starts_another = "than" in words[at : at + 4] or any(q.start == at + 2 for q in amounts)
    return (
        words[at] in ("and", "or")
        and follows_one
        and not starts_another
        and bool(comparator_after(words, at))
    )


def comparative(words: Words, than: int) -> tuple[int, str, bool] | None:
    """The comparative that ends in "than": its start, its scale, and whether it says higher."""
    if than < 1 or words[than] != "than":
        return None
    if than > 1 and words[than - 2] in ("more", "less") and not lexicon.is_plural(words[than - 1]):
        scale, high = scales.pole(words[than - 1])
        return (
            than - 2,
            scales.measured_by(scale) or lexicon.stem(scale),
            high == (words[than - 2] == "more"),
        )
    graded = scales.graded(words[than - 1], "er")
    return (than - 1, *graded) if graded else None

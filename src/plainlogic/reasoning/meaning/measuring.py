"""What a clause measures, and how it compares that with an amount or with someone else's."""

from dataclasses import dataclass, replace

from plainlogic.logic.statements import Operator, Term
from plainlogic.reasoning.english import lexicon
from plainlogic.reasoning.english.quantities import TIMES, Quantity, quantities, unit_size
from plainlogic.reasoning.english.words import (
    AUXILIARIES,
    BE,
    Words,
    find,
    is_content,
    length,
    phrase_at,
    word_set,
)
from plainlogic.reasoning.meaning import scales
from plainlogic.reasoning.meaning.predication import SLOT, Predication

TOTALS = word_set("together total combined altogether sum")
RANKING_VERBS = word_set("finish rank place come list seed")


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
_AFTER_AMOUNT = _table(
    ge="or over, or above, and over, and above, or after",
    le="or under, or below, and under, or before",
)
_VAGUE = word_set("about around approximately roughly nearly almost up down by from to until ago")
_EXACT_GAPS = word_set("immediately directly just right much far slightly twice times next")
_NO_MEASURE = TOTALS | word_set(
    "number amount value add come equal total worth far further farther"
)
_OPPOSITE: dict[Operator, Operator] = {"<": ">", "<=": ">=", "=": "=", ">=": "<=", ">": "<"}


@dataclass(frozen=True)
class Gauge:
    """Something measured: the words that say what, and whose. A ``total`` adds up its terms'."""

    words: frozenset[str]
    terms: tuple[Term, ...]
    total: bool = False


@dataclass(frozen=True)
class Bounds:
    """Limits on one gauge. If it counts things, ``counted`` is where the clause's rest says so."""

    gauge: Gauge
    limits: tuple[tuple[Operator, Quantity], ...]
    counted: tuple[int, int] | None = None


@dataclass(frozen=True)
class Contrast:
    """One gauge against another. If not ``whole``, the clause says more, such as by how much."""

    left: Gauge
    operator: Operator
    right: Gauge
    whole: bool = True


def gauge_words(clause: Predication, others: Words, *named: str) -> frozenset[str]:
    """The words of the subject, the verb and ``others`` that say what is measured."""
    verb = () if clause.main in ("be", "have", "exceed", "") else (clause.main,)
    words = [
        w
        for w in (*clause.subject, *verb, *others)
        if is_content(w) or w in ("from", "not", "without")
    ]
    keys = {scales.measured_by(word) or lexicon.stem(word) for word in words}
    return frozenset({*keys, *clause.marks, *named} - _NO_MEASURE - {scales.AMOUNT})


def bounds(clause: Predication) -> Bounds | None:
    words = (clause.main, *clause.complement)
    found = [q for q in quantities(words) if not _is_label(words, q)]
    if not found or not clause.verb:
        return None
    compared = [q for q in found if _comparator_before(words, q.start)]
    amount = (compared or found)[0]
    start, end, scale = amount.start, amount.end, scales.AMOUNT
    limits: list[tuple[Operator, Quantity]] = [("=", amount)]
    upper = next((q for q in found if q.start == end + 1 and words[end] == "and"), None)
    if upper and words[start - 1] == "between":
        if not amount.dimension:
            amount = replace(
                amount, value=amount.value * unit_size(words, upper), dimension=upper.dimension
            )
        limits, start, end = [(">=", amount), ("<=", upper)], start - 1, upper.end
    elif before := _comparator_before(words, start):
        operator, start, scale = before
        limits = [(operator, amount)]
    elif words[start - 1] == "by" and amount.dimension in TIMES:
        limits = [("<=", amount)]
    elif words[start - 1] in _VAGUE - {"to"} or find(words, ("than", "ago"), end):
        return None
    others = [*words[1:start], *words[end:]]
    if after := _comparator_after(words, end):
        operator, at, size, scale = after
        limits, others = (
            [(operator, amount)],
            [*words[1:start], *words[end:at], *words[at + size :]],
        )
    if words[amount.start].endswith("-old"):
        scale = "age"
    if amount.dimension in TIMES:
        scale, others = scales.ORDER, [w for w in others if w != "year"]
    keys = gauge_words(clause, tuple(others), scale)
    if amount.dimension in ("", "duration") and not keys and clause.main == "be":
        keys = frozenset({"age"})
    if keys == {"age"} and not amount.dimension:
        limits = [(operator, replace(q, dimension="duration")) for operator, q in limits]
    several = clause.subject.count(SLOT) > 1
    if several and (len(clause.terms) > clause.subject.count(SLOT) or not _adds_up(clause)):
        return None
    noun_end = end
    while noun_end < len(words) and is_content(words[noun_end]):
        noun_end += 1
    counts = (
        not amount.dimension
        and noun_end > end
        and keys != {"age"}
        and clause.complement == clause.rest
    )
    counted = (max(start - 1, 0), noun_end - 1) if counts else None
    return Bounds(Gauge(keys, clause.terms, several), tuple(limits), counted)


def _adds_up(clause: Predication) -> bool:
    words = (*clause.subject, *clause.verb, clause.main, *clause.rest)
    return (
        bool(TOTALS & set(words)) or clause.main == "add" or ("between" in words and "them" in words)
    )


def _is_label(words: Words, quantity: Quantity) -> bool:
    """Whether a number names something, as in "room 12", and measures nothing."""
    before = words[quantity.start - 1]
    counts = quantity.end < len(words) and lexicon.is_plural(words[quantity.end])
    plain = not quantity.dimension and not counts and quantity.start > 1
    return (
        plain
        and lexicon.can_be_noun(before)
        and not (scales.measured_by(before) or before in ("least", "most", "score"))
    )


def _comparator_before(words: Words, at: int) -> tuple[Operator, int, str] | None:
    """The comparison that ends at a position: its sign, its start and its scale."""
    while at > 1 and words[at - 1] in ("the", "year"):
        at -= 1
    inclusive = words[max(at - 3, 0) : at] == ("or", "equal", "to")
    if (degree := _comparative(words, at - 1 - 3 * inclusive)) is not None:
        start, scale, high = degree
        if start and words[start - 1] in ("no", "not"):
            return "<=" if high else ">=", start - 1, scale
        return (">=" if high else "<=") if inclusive else (">" if high else "<"), start, scale
    for start in range(max(at - 5, 0), at):
        phrase = phrase_at(words[:at], start, _BEFORE_AMOUNT)
        if phrase and start + length(phrase) == at:
            return _BEFORE_AMOUNT[phrase], start, scales.AMOUNT
    return None


def _comparator_after(words: Words, start: int) -> tuple[Operator, int, int, str] | None:
    """ "or more" and its like: the sign, the position, the length and the scale."""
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
    after = _comparator_after(words, at)
    follows_amount = any(q.end <= at <= q.end + 3 for q in quantities(words))
    return (
        bool(
            after
            and follows_amount
            and not {"than"} & set(words[at : at + 4])
            and not any(q.start == at + 2 for q in quantities(words))
        )
        or words[at + 1 : at + 3] == ("equal", "to")
        or (phrase_at(words, at - 1, _BEFORE_AMOUNT) is not None
        and words[at - 1] in ("on", "in"))
    )


def _comparative(words: Words, than: int) -> tuple[int, str, bool] | None:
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


def contrast(clause: Predication) -> Contrast | None:
    """Read "is taller than Y", "has more cows than Y", "died before Y was born" and so on."""
    words = clause.complement
    if clause.subject.count(SLOT) != 1 or words.count(SLOT) != 1:
        return None
    at = words.index(SLOT)
    lead, tail = words[:at], words[at + 1 :]
    if not (found := _relation(clause, lead)):
        return None
    operator, scale, others = found
    if in_ranking(clause, scale, True)[0] != scale:
        operator, scale = _OPPOSITE[operator], scales.ORDER
    gaps = [i for q in quantities(others) for i in range(q.start, q.end)]
    kept = tuple(w for i, w in enumerate(others) if i not in gaps and w not in _EXACT_GAPS)
    if "times" in others or "half" in others:
        return None
    keys = right = gauge_words(clause, kept, scale)
    if tail[:1] == ("'s",) and len(tail) > 1:
        right = gauge_words(replace(clause, subject=()), (*kept, *tail), scale)
    elif (
        scale == scales.ORDER
        and tail
        and not set(tail) <= AUXILIARIES
        and lead[-1] in ("before", "after")
    ):
        passive = tail[0] in BE
        event = Predication((), ("is",) if passive else tail[:1], (), ())
        right = gauge_words(event, tail[1:], scale)
    elif not set(tail) <= AUXILIARIES | {"'s"}:
        keys = right = gauge_words(clause, (*kept, *tail), scale)
    left, other = clause.terms
    return Contrast(Gauge(keys, (left,)), operator, Gauge(right, (other,)), kept == others)


def _relation(clause: Predication, lead: Words) -> tuple[Operator, str, Words] | None:
    """The sign and scale that stand before the second individual, and the other words there."""
    lead = lead[:-2] if lead[-2:] == ("that", "of") else lead
    if not lead:
        return None
    if degree := _comparative(lead, len(lead) - 1):
        start, scale, high = degree
        if lead[start - 1 : start] == ("no",):
            return "<=" if high else ">=", scale, lead[: start - 1]
        return ">" if high else "<", scale, lead[:start]
    if lead[-1] == "than":
        for at, word in enumerate(lead):
            if graded := scales.graded(word, "er"):
                return ">" if graded[1] else "<", graded[0], lead[:at] + lead[at + 1 : -1]
    if lead[-1] == "as" and (at := find(lead[:-2], ("as",))) is not None:
        scale, high = scales.pole(lead[at + 1])
        before = tuple(word for word in lead[:at] if word not in ("at", "least"))
        exact = lead[at - 1 : at] in (("exactly",), ("just",))
        operator: Operator = "=" if exact else ">="
        others = (*before[: len(before) - exact], *lead[at + 2 : -1])
        return (
            None
            if "twice" in others
            else (operator if high else _OPPOSITE[operator], scale, others)
        )
    last = len(lead) - 1 - (lead[-1] == "of")
    word = lead[last] if last >= 0 else ""
    sided = lead[-1] == "of" and word in (*scales.DIRECTIONS[:6], "ahead", "front")
    if sided or lead[-1] in ("before", "after", "behind", "above", "below"):
        scale, high = scales.pole(word)
        others = tuple(w for w in lead[:last] if w != "somewhere")
        return ">" if high else "<", scale, others
    return None


def in_ranking(clause: Predication, scale: str, high: bool) -> tuple[str, bool]:
    """In a ranking, "higher" and "the top" point to the start of the order."""
    ranked = {clause.main, *map(lexicon.root, clause.complement[:1])} & RANKING_VERBS
    return (scales.ORDER, not high) if scale == scales.AMOUNT and ranked else (scale, high)

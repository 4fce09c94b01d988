"""Spelling out "and" and "or" inside a predicate, so that each part can stand alone."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

from plainlogic.logic.statements import Count, Statement, all_of, any_of
from plainlogic.reasoning.english import lexicon, verbs
from plainlogic.reasoning.english.quantities import quantities
from plainlogic.reasoning.english.words import (
    AUXILIARIES,
    BE,
    COORDINATORS,
    DETERMINERS,
    MODALS,
    PREPOSITIONS,
    Words,
    content_end,
    find,
    is_capitalised,
    is_content,
    word_set,
)
from plainlogic.reasoning.meaning.measuring import TOTALS, is_comparator

Join: TypeAlias = Callable[[Sequence[Statement]], list[Statement]]

MARKERS = {"either": "or", "neither": "nor", "both": "and"}
# With these words, "A and B" is one thing and not two statements.
COLLECTIVE = TOTALS | word_set("between same different alike equal similar mix mixture add")
_REPORTING = frozenset(
    map(
        lexicon.root,
        word_set("""
    say tell think believe claim hope fear deny doubt suspect allege report argue suppose assume
    imagine wish promise insist wonder ask dream pretend expect
"""),
    )
)
# These assert the clauses on both sides.
ALSO_AND = word_set("because so although though whereas")


def cuts(words: Words) -> list[int]:
    """Positions of the commas and conjunctions that may join statements."""
    inside = {i for found in quantities(words) for i in range(found.start, found.end)}
    found, brackets, between = [], 0, False
    for at, word in enumerate(words[:-1]):
        if _reports(words, at):
            break
        brackets += {"(": 1, ")": -1}.get(word, 0)
        between |= word == "between"
        if word == "and" and between:
            between = False
        elif (
            word in COORDINATORS | ALSO_AND | {",", ";", "and/or"}
            and at
            and not brackets
            and at not in inside
        ):
            if words[at + 1] not in COORDINATORS | ALSO_AND and not is_comparator(words, at):
                found.append(at)
    return found


def _reports(words: Words, at: int) -> bool:
    """Whether what follows is only said or thought, and so must stay in one piece."""
    if lexicon.root(words[at]) not in _REPORTING or (at and words[at - 1] in DETERMINERS):
        return False
    rest = words[at + 1 :]
    return bool({"that", "whether"} & set(rest[:3])) or (
        rest[0] not in COORDINATORS and verbs.is_clause(rest[: find(rest, COORDINATORS | {","})])
    )


def pieces(words: Words, at: Sequence[int]) -> list[Words]:
    parts = (words[start + 1 : end] for start, end in pairwise([-1, *at, len(words)]))
    return [part[:-1] if part[-1:] == (",",) else part for part in parts]


def joining(conjunctions: Sequence[str], *, exclusive: bool = False, flip: bool = False) -> Join:
    """How to join parts. Mixed "and" and "or" give both groupings; ``flip`` is De Morgan's."""
    kinds: list[bool] = []
    for word in reversed(conjunctions):
        # A comma stands for the conjunction that ends its list.
        kinds.insert(0, kinds[0] if word == "," and kinds else (word in ("or", "and/or")) != flip)

    def either(*parts: Statement) -> Statement:
        return Count(1, 1, parts) if exclusive and len(parts) > 1 else any_of(*parts)

    def runs(parts: Sequence[Statement], apart: bool) -> list[Sequence[Statement]]:
        breaks = [at + 1 for at, kind in enumerate(kinds) if kind == apart]
        return [parts[start:end] for start, end in pairwise([0, *breaks, len(parts)])]

    def join(parts: Sequence[Statement]) -> list[Statement]:
        or_outside = either(*(all_of(*run) for run in runs(parts, True)))
        and_outside = all_of(*(either(*run) for run in runs(parts, False)))
        return list(dict.fromkeys([or_outside, and_outside]))

    return join


def spelled_out(predicate: Words, *, exclusive: bool) -> Iterator[tuple[list[Words], Join]]:
    """Ways to read a predicate as several, each with the way to join them."""
    words = predicate
    if words[-2:] == ("or", "both"):
        words, exclusive = words[: -3 if words[-3] == "," else -2], False
    if words[-3:] == ("but", "not", "both"):
        words = words[: -4 if words[-4] == "," else -3]
    at = cuts(words)
    if ALSO_AND & {words[i] for i in at} or not any(words[i] != "," for i in at):
        return
    marker = find(words[: at[0]], MARKERS)
    if marker is not None and any(words[i] == MARKERS[words[marker]] for i in at):
        yield from _marked(words, marker, at, exclusive)
        return
    at = [i for i in at if words[i] != "," or any(words[j] != "," for j in at if j > i)]
    verbal = [i for i in at if _is_surely_verbal(words[i + 1 :], words)]
    first, *others = pieces(words, verbal or at)
    conjunctions = [words[i] for i in verbal or at]
    if not (verbs.starts_with_verb(first) and all(others)):
        return
    for prefix in [()] if verbal else _shared_prefixes(first, others[0]):
        denied = bool({"not", "never", "no"} & set(prefix))
        if "but" in conjunctions or others[0][0] == "not":
            prefix, denied = tuple(word for word in prefix if word != "not"), False
        parts = [first, *(_completed(prefix, other) for other in others)]
        if "nor" in conjunctions and not denied:
            parts = [first, *map(verbs.deny, parts[1:])]
        yield (
            parts,
            joining(["or" if c == "nor" and denied else c for c in conjunctions], flip=denied),
        )


def _marked(
    words: Words, marker: int, at: list[int], exclusive: bool
) -> Iterator[tuple[list[Words], Join]]:
    """Read "either", "neither" or "both", which shows where the shared words end."""
    kind, prefix = words[marker], words[:marker]
    closing = [i for i in at if words[i] == MARKERS[kind]]
    commas = [
        i for i in at if words[i] == "," and i < closing[0] and "and" not in words[: closing[0]]
    ]
    first, *others = pieces(words[marker + 1 :], [i - marker - 1 for i in (*commas, *closing)])
    denied, whole = "not" in prefix, (*prefix, *first)
    if not (first and verbs.starts_with_verb(whole) and all(others)):
        return
    shared = [prefix]
    if _is_surely_verbal(others[0], whole):
        shared = [()]
    elif not prefix or (others[0][0] in PREPOSITIONS) != (first[0] in PREPOSITIONS):
        shared = [p for p in _shared_prefixes(whole, others[0]) if len(p) >= len(prefix)] or shared
    for start in shared:
        parts = [
            whole,
            *(other if other[0] in AUXILIARIES else (*start, *other) for other in others),
        ]
        if not all(map(verbs.starts_with_verb, parts)):
            continue
        if kind == "neither":
            yield [verbs.deny(part) for part in parts], joining(["and"] * len(others))
        else:
            exactly_one = exclusive and kind == "either" and not denied
            yield parts, joining([MARKERS[kind]] * len(others), exclusive=exactly_one, flip=denied)


def _is_surely_verbal(part: Words, whole: Words) -> bool:
    """Whether the words after a conjunction are a predicate of their own."""
    at = verbs.skip_adverbs(part, 0)
    if at == len(part) or part[at] in AUXILIARIES:
        return at < len(part)
    forms, first = lexicon.verb_forms(part[at]), whole[verbs.skip_adverbs(whole, 0)]
    if not lexicon.is_known(part[at]):
        return False
    following = part[at + 1] if at + 1 < len(part) else "."
    takes_object = following in DETERMINERS or is_capitalised(following)
    if not forms & _agreeing(first) and not (
        takes_object and "VB" in forms and first not in AUXILIARIES
    ):
        return False
    # "is signed and dated" shares its "is"; "can sign and date" shares its "can".
    if first in AUXILIARIES and forms & {"VBN", "VB"} and first not in ("are", "have"):
        return False
    if first in BE and "VBN" in forms and not takes_object:
        return False
    return (
        takes_object
        or at > 0
        or not (lexicon.can_be_noun(part[at]) or lexicon.can_be_adjective(part[at]))
    )


def _agreeing(first: str) -> set[str]:
    """The forms that a second verb can have when it shares the first one's subject."""
    if first in MODALS or first in ("was", "were", "had", "did"):
        return {"VBZ", "VBD"}
    plural = first in ("are", "have", "do", "am") or "VB" in lexicon.verb_forms(first)
    past = "VBD" in lexicon.verb_forms(first)
    return {"VBD"} if past and not plural else {"VB" if plural else "VBZ", "VBD"}


def _shared_prefixes(first: Words, second: Words) -> list[Words]:
    """The beginnings of the first part that the second may leave unsaid."""
    group = verbs.verb_group_end(first, 0)
    forms = lexicon.verb_forms(second[0]) if lexicon.is_known(second[0]) else frozenset()
    if second[0] in PREPOSITIONS:
        same = [i for i in range(group, len(first)) if first[i] == second[0]]
        return [first[: (same or [find(first, PREPOSITIONS, group) or group])[-1]]]
    ends = [group] if group < len(first) else []
    ends += [i + 1 for i in range(group, len(first) - 1) if first[i] in PREPOSITIONS | {"no"}][-1:]
    be = find(first[:group], BE)
    if second[0] in ("a", "an", "someone") and be is not None:
        copula = be + 1 + (first[be + 1 : be + 2] == ("not",))
        ends = [copula] if first[copula : copula + 1] in (("a",), ("an",)) else [copula, *ends[1:]]
    elif is_capitalised(second[0]) and is_capitalised(first[-1]) and len(second) < 4:
        ends = ends[-1:]
    elif (
        be is not None
        and group < len(first)
        and lexicon.can_be_adjective(second[0])
        and (len(second) == 1 or second[1] in PREPOSITIONS)
    ):
        ends = ends[:1] if not lexicon.can_be_noun(second[0]) or len(second) > 1 else ends
    if (
        first[group : group + 1] in (("a",), ("an",))
        and ends[0] == group
        and first[group - 1] in BE
    ):
        noun = second[content_end(second, 0) - 1]
        bare = (
            is_content(second[0])
            and lexicon.can_be_noun(noun)
            and not lexicon.can_be_adjective(noun)
        )
        ends[0] += bare and not lexicon.is_plural(noun)
    main = first[group - 1]
    if main in BE and "VBD" in forms and second[1:2] and second[1] in DETERMINERS:
        ends = [*ends, 0]
    elif main not in BE and group > 1 and forms & (lexicon.verb_forms(main) or {"VB"}):
        # The same form of verb again, so only the auxiliaries are shared.
        nominal = len(second) == 1 and group < len(first) and lexicon.can_be_noun(second[0])
        ends = [*ends, group - 1] if nominal else [group - 1]
    elif forms & _agreeing(first[verbs.skip_adverbs(first, 0)]) - {"VBD"} and second[1:2] != (
        "of",
    ):
        ends = [0, *ends] if len(second) > 1 else [*ends, 0]
    return [first[:end] for end in dict.fromkeys(ends)]


def _completed(prefix: Words, part: Words) -> Words:
    return (
        verbs.deny((*prefix, *part[1:]))
        if part[0] == "not" and prefix and len(part) > 1
        else (*prefix, *part)
    )

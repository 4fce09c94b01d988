"""The readings that a sentence's own words allow, in their order. The model chooses among them.

Only function words and parts of speech are consulted: "if", "unless", "every", "or", "not".
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from plainlogic.logic.statements import (
    Every,
    If,
    Iff,
    Not,
    Statement,
    Variable,
    all_of,
)
from plainlogic.logic.syntax import VARIABLES, count, unless, written_variables
from plainlogic.reasoning.english import lexicon, verbs
from plainlogic.reasoning.english.lists import roster, split_list
from plainlogic.reasoning.english.numbers import cardinal
from plainlogic.reasoning.english.words import (
    COORDINATORS,
    DEFINITE,
    DETERMINERS,
    FILLERS,
    INDEFINITE,
    POSSESSIVES,
    PREPOSITIONS,
    SUBJECT_PRONOUNS,
    Words,
    find,
    is_capitalised,
    length,
    phrase_at,
)
from plainlogic.reasoning.translation import coordination, subjects
from plainlogic.reasoning.translation.links import DENIALS, LINKS, link_at
from plainlogic.reasoning.translation.predicates import (
    MOST_READINGS,
    Reading,
    clause,
    denial,
    described,
    predicate,
    some,
)
from plainlogic.reasoning.translation.scope import Scope

T = TypeVar("T")

_WEATHER = {"rain", "snow", "hail", "thunder", "sunny", "cloudy", "windy", "foggy", "rainy"}
_IMPERSONAL = {"possible", "impossible", "necessary", "likely", "clear", "important", "legal"}
_BOUNDS = {
    **{"at least": ("AT LEAST", 0), "": ("AT LEAST", 0), "more than": ("AT LEAST", 1)},
    **{"at most": ("AT MOST", 0), "no more than": ("AT MOST", 0), "fewer than": ("AT MOST", -1)},
    **{"exactly": ("EXACTLY", 0), "only": ("EXACTLY", 0)},
}
_DUTIES = ("must", "need to", "needs to", "have to", "has to", "will need to", "are required to")


def readings(words: Words, mentioned: Sequence[Words] = ()) -> list[Statement]:
    scope = Scope(words, tuple(mentioned))
    return list(dict.fromkeys(statement for statement, _ in _first(_sentence(words, scope))))


def _first(found: Iterable[T]) -> list[T]:
    return list(islice(found, MOST_READINGS))


def _trimmed(words: Words) -> Words:
    while words and (words[0] in FILLERS | {",", "then", "so", "but", "and", ":"}):
        words = words[1:]
    return words[:-1] if words[-1:] == (",",) else words


def _sentence(words: Words, scope: Scope) -> Iterator[Reading]:
    words = _trimmed(words)
    if not words:
        return
    if roster(words):
        yield clause(words), scope
    elif frame := phrase_at(words, 0, DENIALS):
        for said, after in _sentence(words[length(frame) :], scope):
            yield denial(_closed(said, scope)), scope
    elif link := link_at(words, 0):
        yield from _link_first(link, words[length(link) :], scope)
    elif words[0] == "to" or words[:3] == ("in", "order", "to"):
        yield from _first(_purpose(words[words.index("to") + 1 :], scope)) or [
            (clause(words), scope)
        ]
    elif (
        words[0] in PREPOSITIONS
        and (comma := find(words, (",",)))
        and not subjects.opening(words)
        and words[1] not in ("least", "most")
    ):
        main = _trimmed(words[comma:])
        # A setting goes with the first clause after it.
        at = next((i for i in range(len(main)) if link_at(main, i)), len(main))
        if at:
            yield from _sentence((*main[:at], *words[:comma], *main[at:]), scope)
    elif (
        (links := _links(words)) and subjects.opening(words) and len(_split(words[: links[0]])) == 0
    ):
        yield from _general(words, scope)
    elif links:
        yield from _link_after(words, links[-1], scope)
    else:
        yield from _clauses(words, scope, condition=False)


def _links(words: Words) -> list[int]:
    found: list[int] = []
    at = 1
    while at < len(words):
        link = link_at(words, at)
        found += [at] if link and verbs.is_clause(words[:at]) else []
        at += length(link) or 1
    return found


def _linked(link: str, result: Statement, condition: Statement) -> Statement:
    match LINKS[link]:
        case "only if":
            return If(result, condition)
        case "exactly when":
            return Iff(result, condition)
        case "unless" if isinstance(result, If):
            return If(result.condition, unless(result.result, condition))
        case "unless":
            return unless(result, condition)
    return If(condition, result)


def _link_first(link: str, words: Words, scope: Scope) -> Iterator[Reading]:
    """ "If A, B": the condition ends at "then", or else at a comma, or else anywhere."""
    ends = [i for i, word in enumerate(words) if word == "then" and words[i - 1] != "and"][:1]
    ends = ends or [
        i for i, word in enumerate(words[:-1]) if word == "," and words[i + 1] not in COORDINATORS
    ]
    ends = ends or [i for i in range(2, len(words) - 1) if _starts_subject(words, i)]
    for end in ends:
        first, second = _trimmed(words[:end]), _trimmed(words[end:])
        if not (verbs.is_clause(first) and second):
            continue
        for condition, between in _clauses(first, scope, condition=True):
            for result, after in _sentence(second, between):
                yield _linked(link, result, condition), after
        if len(ends) > 1 and verbs.is_clause(second) and _starts_subject(second, 0):
            return


def _link_after(words: Words, at: int, scope: Scope) -> Iterator[Reading]:
    link = link_at(words, at) or ""
    main, rest = _trimmed(words[:at]), _trimmed(words[at + length(link) :])
    if main[-1] in ("but", "and"):
        main = _trimmed(main[:-1])
    if main[0] == "you" and not scope.bound:
        scope = scope.bind()[1]
    for result, between in _sentence(main, scope):
        topic = verbs.predicate_start(main)
        if rest and not verbs.is_clause(rest) and topic:
            # "... if damaged", "... except for gift cards"
            parts = _elliptical(main[:topic], rest, between)
        else:
            parts = _first(_clauses(rest, between, condition=True)) if rest else []
        for condition, after in parts:
            for variable in VARIABLES[len(between.bound) : len(after.bound)] * (
                LINKS[link] != "if"
            ):
                condition = some(Variable(variable), condition)
            yield _linked(link, result, condition), between


def _elliptical(subject: Words, words: Words, scope: Scope) -> list[Reading]:
    if lexicon.is_plural(words[-1]) and words[0] not in PREPOSITIONS:
        return described(subject, words, scope) if subject[0] in VARIABLES else []
    return (
        []
        if is_capitalised(words[0])
        else predicate(subject, ("is", *words), scope, condition=True)
    )


def _purpose(words: Words, scope: Scope) -> Iterator[Reading]:
    """ "To qualify, you must be 60" makes being 60 a condition of qualifying."""
    at = next((i for i in range(2, len(words)) if phrase_at(words, i, _DUTIES)), None)
    if at is None:
        return
    start = (find(words[:at], (",",)) or at - 2) + 1
    goal, who = _trimmed(words[:start]), words[start:at]
    needed = words[at + length(phrase_at(words, at, _DUTIES)) :]
    if not (goal and who and needed):
        return
    kind: Statement | None = None
    if who == ("you",):
        variable, scope = scope.bind()
        who = (variable.name,)
    for general in _first(subjects.quantified((*who, "must", *needed), scope))[:1]:
        kind, who, scope = general.kind, (general.variable.name,), general.scope
    for reached, between in predicate(who, _finite(goal), scope, condition=True):
        for met, after in predicate(who, _finite(needed), between, condition=True):
            yield (If(kind, If(reached, met)) if kind else If(reached, met)), after


def _finite(infinitive: Words) -> Words:
    starts = {0, *(at + 1 for at in coordination.cuts(infinitive))}
    words = tuple(
        "are" if word == "be" and at in starts else word for at, word in enumerate(infinitive)
    )
    return verbs.deny(_finite(words[1:])) if words[0] == "not" and len(words) > 1 else words


def _general(words: Words, scope: Scope, *, condition: bool = False) -> Iterator[Reading]:
    """A clause whose subject speaks of a kind."""
    for found in subjects.quantified(words, scope):
        kind, force = [found.kind] if found.kind else [], found.force
        if not found.clause:
            exists = some(found.variable, all_of(*kind))
            yield (
                (all_of(*kind), found.scope)
                if condition and force == "some"
                else (Not(exists) if force == "no" else exists, scope)
            )
            continue
        binds = condition and force in ("a", "any", "some")
        parts = (
            _clauses(found.clause, found.scope, condition=True)
            if condition
            else _sentence(found.clause, found.scope)
        )
        for said, after in _first(parts):
            if binds:
                yield all_of(*kind, said), after
                continue
            for whole in _with_force(found, said):
                yield (_closed(whole, scope) if condition else whole), scope


def _with_force(found: subjects.Quantified, said: Statement) -> Iterator[Statement]:
    kind = [found.kind] if found.kind else []
    verb = found.clause[verbs.skip_adverbs(found.clause, 1)]
    past = verb in ("was", "were", "had") or lexicon.verb_forms(verb) & {"VB", "VBD"} == {"VBD"}
    if found.force == "some" or (found.force == "a" and past):
        yield some(found.variable, all_of(*kind, said))
    elif found.force == "not every":
        yield some(found.variable, all_of(*kind, denial(said)))
    elif found.force == "only" and kind:
        yield If(said, kind[0])
    else:
        if found.force == "no":
            said = _denied_result(said)
        said = unless(said, found.exception) if found.exception else said
        yield If(kind[0], said) if kind else said


def _denied_result(said: Statement) -> Statement:
    """ "No guest may enter unless invited" denies the entering, not the whole."""
    if isinstance(said, If):
        return If(said.condition, _denied_result(said.result))
    return Iff(denial(said.left), said.right) if isinstance(said, Iff) else denial(said)


def _closed(statement: Statement, before: Scope) -> Statement:
    """Bind the variables that a statement brought in, so that it can be part of another."""
    for variable in written_variables(statement):
        if variable.name not in VARIABLES[: len(before.bound)]:
            statement = Every(variable, statement)
    return statement


def _starts_subject(words: Words, at: int) -> bool:
    word = words[at]
    opens = word in SUBJECT_PRONOUNS | DETERMINERS | {
        "I",
        "you",
        "we",
        "there",
        "someone",
        "something",
        "everyone",
        "nobody",
        *VARIABLES,
    }
    plain = is_capitalised(word) or subjects.opening(words[at:]) is not None
    if at and words[at - 1] in DETERMINERS | PREPOSITIONS:
        return False
    return (opens or plain) and verbs.is_clause(words[at:])


def _split(words: Words) -> list[int]:
    """The conjunctions that have a whole clause on either side."""
    found: list[int] = []
    at = coordination.cuts(words)
    for place, cut in enumerate(at):
        left = words[found[-1] + 1 if found else 0 : cut]
        right = words[cut + 1 :]
        right = right[1:] if right[0] in (*coordination.MARKERS, *FILLERS, "if") else right
        start = verbs.predicate_start(right)
        # "not ... because" may deny the reason alone.
        if start is None or (words[cut] == "because" and "not" in left):
            continue
        later = next((c for c in at[place + 1 :] if words[c] == ","), len(words))
        relative = find(right[:start], ("who", "which", "that"), 1)
        if cut + start >= later or right[0] in ("who", "which") or not _starts_subject(right, 0):
            continue
        if (
            (right[0] in INDEFINITE
            and relative)
            or verbs.predicate_start(left[left[0] in coordination.MARKERS :]) is None
        ):
            continue
        if not verbs.starts_with_verb(right) or (
            lexicon.can_be_noun(right[0]) and start == 1 and subjects.opening(left)
        ):
            found.append(cut)
    return found


def _clauses(words: Words, scope: Scope, *, condition: bool) -> Iterator[Reading]:
    """Whole clauses joined by "and" or "or"."""
    at = _split(words)
    if not at:
        yield from _clause(words, scope, condition)
        return
    # "... or if ..." goes on with the same condition.
    parts = [part[part[0] == "if" :] for part in coordination.pieces(words, at)]
    conjunctions = [words[cut] for cut in at]
    marker = find(parts[0], ("either", "both"))
    marked = marker is not None and coordination.MARKERS[parts[0][marker]] in conjunctions
    marked = marked and coordination.MARKERS[parts[0][marker or 0]] not in parts[0]
    if marked and marker is not None:
        parts[0] = parts[0][:marker] + parts[0][marker + 1 :]
    join = coordination.joining(conjunctions, exclusive=marked and not condition)
    chains: list[tuple[tuple[Statement, ...], Scope]] = [((), scope)]
    for part in parts:
        chains = _first(
            ((*done, said if condition else _closed(said, before)), after)
            for done, before in chains
            for said, after in _clause(_trimmed(part), before, condition)
        )
    yield from ((whole, after) for done, after in chains for whole in join(done))


def _clause(words: Words, scope: Scope, condition: bool) -> Iterator[Reading]:
    start = verbs.predicate_start(words)
    if (
        words[0] == "either"
        and (inner := verbs.predicate_start(words[1:]))
        and "or" not in words[: inner + 1]
    ):
        # "Either Ann sings or dances"
        words, start = (*words[1 : inner + 1], "either", *words[inner + 1 :]), inner
    if counted := _so_many_of(words, scope, condition):
        yield from counted
    elif frame := phrase_at(words, 0, DENIALS):
        for said, after in _clauses(words[length(frame) :], scope, condition=True):
            yield denial(said), after
    elif start is None:
        yield clause(words), scope
    elif (
        words[0] not in coordination.MARKERS
        and subjects.opening(words)
        and not scope.referent(words, 0)
    ):
        yield from _general(words, scope, condition=condition)
    else:
        yield from _about(words[:start], words[start:], scope, condition)


def _so_many_of(words: Words, scope: Scope, condition: bool) -> list[Reading]:
    """ "At least two of Ann, Bo and Cy attend"."""
    of, start = find(words[:5], ("of",), 1), verbs.predicate_start(words)
    if of is None or start is None or (number := cardinal(words[of - 1])) is None:
        return []
    bound, shift = _BOUNDS.get(" ".join(words[: of - 1]).lower(), ("", 0))
    names = split_list(words[of + 1 : start], (",", "and", "or"))
    if (
        not bound
        or len(names) < 2
        or not all(is_capitalised(n[0]) or n[0] in DEFINITE for n in names)
    ):
        return []
    each = [
        predicate(name, verbs.in_singular(words[start:]), scope, condition=condition)
        for name in names
    ]
    return [
        (count(bound, int(number) + shift, [part for part, _ in parts]), scope)
        for parts in zip(*each, strict=False)
    ]


def _about(subject: Words, said: Words, scope: Scope, condition: bool) -> Iterator[Reading]:
    """A clause whose subject is one or several individuals, or stands for them."""
    if subject[-1] == "," and (comma := subject.index(",")) < len(subject) - 2:
        # "Ann, a nurse, ..." and "Ann, who is a nurse, ..."
        name, aside = subject[:comma], subject[comma + 1 : -1]
        aside = aside[1:] if aside[0] in ("who", "which") else ("is", *aside)
        for first, between in predicate(name, aside, scope.mention(name), condition=condition):
            for second, after in predicate(name, said, between, condition=condition):
                yield all_of(first, second), after
        return
    for names, joined in _individuals(subject, said, scope, condition):
        scope_now = scope
        if names == [("you",)] and condition and not scope.bound and not scope.is_full:
            variable, scope_now = scope.bind()
            names = [(variable.name,)]
        each = (
            verbs.in_singular(said)
            if len(names) > 1
            or (
                subject == ("they",)
                and not lexicon.is_plural(names[0][-1])
                and "and" not in names[0]
                and names[0] != subject
                and names[0][0] not in VARIABLES
            )
            else said
        )
        each = verbs.deny(each) if subject[0] == "neither" else each
        chains: list[tuple[tuple[Statement, ...], Scope]] = [((), scope_now)]
        for name in names:
            chains = _first(
                ((*done, part), after)
                for done, before in chains
                for part, after in predicate(name, each, before.mention(name), condition=condition)
            )
        yield from ((whole, after) for done, after in chains for whole in joined(done))


def _individuals(
    subject: Words, said: Words, scope: Scope, condition: bool
) -> Iterator[tuple[list[Words], coordination.Join]]:
    alone = coordination.joining([])
    first = subject[0]
    if referent := scope.referent(subject, 0):
        yield [(referent[0], *subject[referent[1] :])], alone
    elif first in POSSESSIVES | {"your"} and len(subject) > 1 and scope.meanings(first):
        yield from (([(*owner, "'s", *subject[1:])], alone) for owner in scope.meanings(first))
    elif len(subject) == 1 and first in SUBJECT_PRONOUNS | {"you"}:
        impersonal = _WEATHER & set(map(lexicon.root, said)) or (
            said[1:3] and said[1] in _IMPERSONAL and said[2:3] in (("to",), ("that",))
        )
        meanings = [] if first == "it" and impersonal else scope.meanings(first)
        for name in meanings:
            yield from _individuals(name, said, scope, condition)
        if not meanings or (first == "it" and not scope.bound):
            yield [subject], alone
    elif (at := coordination.cuts(subject)) and subject[at[-1]] != ",":
        marked = first in coordination.MARKERS
        names = split_list(subject[marked:], (",", *COORDINATORS))
        word = subject[at[-1]]
        plural = said[0] not in ("is", "was", "has", "does") and "VBZ" not in lexicon.verb_forms(
            said[0]
        )
        named = all(is_capitalised(name[0]) or name[0] in DEFINITE | {"I"} for name in names)
        collective = coordination.COLLECTIVE & {*subject, *said} or said[-2:] == ("each", "other")
        if named and (word != "and" or (plural and not collective)):
            conjunctions = ["or" if word == "or" else "and"] * (len(names) - 1)
            yield (
                names,
                coordination.joining(conjunctions, exclusive=first == "either" and not condition),
            )
        else:
            yield [subject], alone
    else:
        yield [subject], alone

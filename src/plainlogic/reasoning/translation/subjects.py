"""Subjects that speak of a kind: "every", "some", "no", "only" and bare plurals."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from plainlogic.logic.statements import Statement, Variable
from plainlogic.logic.syntax import VARIABLES
from plainlogic.reasoning.english import lexicon, verbs
from plainlogic.reasoning.english.numbers import cardinal
from plainlogic.reasoning.english.words import (
    ANYONE,
    AUXILIARIES,
    BE,
    EVERYONE,
    INDEFINITE,
    LIGHT_NOUNS,
    NOBODY,
    PREPOSITIONS,
    RELATIVES,
    SOMEONE,
    VAGUE_AMOUNTS,
    Words,
    content_end,
    find,
    is_capitalised,
    is_content,
    length,
    phrase_at,
)
from plainlogic.reasoning.translation.predicates import described
from plainlogic.reasoning.translation.scope import Scope

Force = Literal["every", "any", "a", "some", "no", "only", "not every"]

_FORCES: dict[str, Force] = {
    **dict.fromkeys(("all", "all the", "all of the", "every", "each", "each of the"), "every"),
    **dict.fromkeys(EVERYONE, "every"),
    **dict.fromkeys(("any", "those", *ANYONE), "any"),
    **dict.fromkeys(INDEFINITE, "a"),
    **dict.fromkeys(
        ("some", "some of the", "at least one", "at least one of the", *SOMEONE), "some"
    ),
    **dict.fromkeys(("no", "none of the", *NOBODY), "no"),
    **dict.fromkeys(("not all", "not every", "not everyone", "not everything"), "not every"),
    "only": "only",
}
_EXCEPT = ("except for", "except", "other than", "apart from")


@dataclass(frozen=True)
class Quantified:
    """ "All birds except penguins fly": for ``variable`` that fits ``kind``, ``clause`` holds."""

    force: Force
    variable: Variable
    kind: Statement | None
    exception: Statement | None
    clause: Words
    scope: Scope


def opening(words: Words) -> tuple[Force, int] | None:
    """The force of a clause's subject and the words that it takes, if the subject is general."""
    if words[0] == "there":
        end = verbs.verb_group_end(words, 1)
        if (
            not set(words[1:end]) & (BE | {"exists", "exist"})
            or end >= len(words) - 1
            or cardinal(words[end])
        ):
            return None
        force = phrase_at(words, end, _FORCES)
        if force is None and not lexicon.is_plural(words[content_end(words, end) - 1]):
            return None
        denied = (_FORCES.get(force or "") == "no") != ("not" in words[:end])
        return "no" if denied else "some", end + (0 if force in INDEFINITE else length(force))
    if force := phrase_at(words, 0, _FORCES):
        if (
            force == "only"
            and not _is_bare_plural(words[1:])
            and words[1] not in INDEFINITE | {"those"}
        ):
            return None
        return _FORCES[force], 0 if force in INDEFINITE else length(force)
    return ("any", 0) if _is_bare_plural(words) else None


def _is_bare_plural(words: Words) -> bool:
    start = verbs.predicate_start(words)
    first = words[0].lower() if words else ""
    if start is None or not is_content(words[0]) or words[0] in VARIABLES or words[0][0] == '"':
        return False
    if first in VAGUE_AMOUNTS or cardinal(first) is not None or "'s" in words[:start]:
        return False
    head = words[: find(words[:start], PREPOSITIONS | RELATIVES, 1) or start]
    verb = words[verbs.skip_adverbs(words, start)]
    if verb in ("is", "was", "has", "does") or lexicon.verb_forms(verb) & {"VB", "VBZ"} == {"VBZ"}:
        return False
    agrees = verb in ("are", "were", "have", "do") or "VB" in lexicon.verb_forms(verb)
    if (
        "and" in head
        and not head[-1].islower()
        and not (lexicon.is_known(head[-1]) and lexicon.is_plural(head[-1]))
    ):
        return False
    if agrees and all(map(is_capitalised, head)) and not lexicon.is_plural(head[-1]):
        return (
            len(head) == 1
            and (lexicon.is_known(head[0]) or head[0].endswith("men"))
            and verb in AUXILIARIES
        )
    if agrees:
        return "and" not in head or lexicon.is_plural(head[-1])
    # Without agreement to go by, "James can" must not pass for a plural.
    return any(
        lexicon.is_plural(w)
        and (
            w.islower()
            or (
                w == head[0]
                and lexicon.is_known(w)
                and (len(head) == 1 or not is_capitalised(head[1]))
            )
        )
        for w in head
    )


def quantified(words: Words, scope: Scope) -> Iterator[Quantified]:
    """The ways to read a clause with a general subject, which differ in where the subject ends."""
    if scope.is_full or not (found := opening(words)):
        return
    force, start = found
    if words[0] == "there":
        variable, inner = scope.bind()
        for kind, after in described((variable.name,), words[start:], inner):
            yield Quantified(force, variable, kind, None, (), after)
        return
    for end in verbs.predicate_starts(words)[:3]:
        phrase = _in_lower_case(tuple(w for w in words[start:end] if w != "other"), start, scope)
        cut = next((i for i in range(len(phrase)) if phrase_at(phrase, i, _EXCEPT)), len(phrase))
        excepted = tuple(
            w for w in phrase[cut + length(phrase_at(phrase, cut, _EXCEPT)) :] if w != ","
        )
        phrase = phrase[:cut]
        first = int(phrase[:1] != () and phrase[0] in INDEFINITE)
        nouns = [w for w in phrase[first : content_end(phrase, first)] if lexicon.can_be_noun(w)]
        variable, inner = scope.bind(nouns[-1] if nouns else "")
        subject = (variable.name,)
        exception = (
            next((s for s, _ in described(subject, excepted, inner)), None) if excepted else None
        )
        clause = (*subject, *words[end:])
        if (owned := find(phrase, ("'s",))) == content_end(phrase, first):
            phrase, clause = phrase[:owned], (*subject, *phrase[owned:], *words[end:])
        vacuous = not phrase or (
            len(phrase) == 1 and phrase[0] in LIGHT_NOUNS and phrase[0].startswith(("thing", "one"))
        )
        if excepted and (is_capitalised(excepted[-1]) or not exception):
            continue
        kinds = [(None, inner)] if vacuous else described(subject, phrase, inner)
        for narrowed, after in kinds:
            yield Quantified(force, variable, narrowed, exception, clause, after)


def _in_lower_case(phrase: Words, start: int, scope: Scope) -> Words:
    """Undo the capital that a word has only for starting the sentence."""
    if phrase and start == 0 and phrase[0] == scope.sentence[0] and phrase[0].istitle():
        if len(phrase) == 1 or not is_capitalised(phrase[1]):
            return (phrase[0].lower(), *phrase[1:])
    return phrase

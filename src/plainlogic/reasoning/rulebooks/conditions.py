"""Reading long sentences and bullet lists coarsely: each condition stays one quoted clause."""

import re
from dataclasses import dataclass

from plainlogic.errors import InputError
from plainlogic.logic.statements import Clause, Not, Statement, all_of, any_of
from plainlogic.logic.syntax import count
from plainlogic.reasoning.english import lexicon, verbs
from plainlogic.reasoning.english.numbers import cardinal
from plainlogic.reasoning.english.sentences import POINTER
from plainlogic.reasoning.english.words import (
    AUXILIARIES,
    BE,
    DETERMINERS,
    FILLERS,
    INDEFINITE,
    PREPOSITIONS,
    SUBJECT_PRONOUNS,
    Words,
    find,
    join,
    length,
    phrase_at,
    split_prose,
)
from plainlogic.reasoning.readings import boundaries
from plainlogic.reasoning.readings.coordination import cuts, joining, pieces
from plainlogic.reasoning.readings.ellipsis import is_surely_verbal
from plainlogic.reasoning.readings.links import LINKS, link_at
from plainlogic.reasoning.readings.sentences import DUTIES
from plainlogic.reasoning.rulebooks.outline import Item

_ANY = re.compile(
    r"\b(?:either|any|one|at least one)(?: one)?(?: of| or more of)? (?:the following|these)\b"
    r"|\beither:?$",
    re.IGNORECASE,
)
_ALL = re.compile(
    r"\b(?:all|both|each)(?: of)? (?:the following|these)\b|\b(?:both|all):?$", re.IGNORECASE
)
_HOW_MANY = re.compile(
    r"\b((?:at least|at most|exactly|any|but|than) |)"
    r"(none|most|several|some|\d+|one|two|three|four|five|six)"
    r"(?: or more)? of (?:the following|these)\b"
)
_BOUNDS = {
    "": "AT LEAST",
    "any ": "AT LEAST",
    "at least ": "AT LEAST",
    "at most ": "AT MOST",
    "exactly ": "EXACTLY",
}
_LAST_WORD = re.compile(r"[\s,;.:]*(?:\b(and|or)\b)?[\s,;.:]*$", re.IGNORECASE)
_IT_IS = ("this", "is")
GUESSED = 'The list does not say "and" or "or". It was read as "{}".'


@dataclass(frozen=True)
class Coarse:
    """An outcome, if the sentence names one, and how it depends on a condition."""

    outcome: Words
    link: str
    condition: Statement
    note: str = ""


def read_coarsely(item: Item) -> Coarse | None:
    lead = _words(POINTER.sub("", item.text.rstrip(": ")) if item.items else item.text)
    link, outcome, start = _divide(lead)
    if not item.items:
        return Coarse(outcome, link, _clauses(start)) if link and verbs.is_clause(start) else None
    if not link:
        # A list of things that the lead-in is true of.
        link, start = "if", _IT_IS
        if lead[:2] == ("the", "following") and (verb := verbs.predicate_start(lead)):
            # "The following are not covered"
            return Coarse(
                ("it", *lead[verb:]),
                link,
                _listed(item, ("X", "is"), alternatives=True, needed=False)[0],
            )
        lists = lead[-1:] in (("include",), ("includes",), ("are",)) and len(lead) > 1
        outcome = (
            (*_IT_IS, "among", *lead[:-1]) if lists else (*(w for w in lead if w != "your"), "this")
        )
    denied = bool({"not", "never"} & set(outcome)) or link == "unless"
    condition, note = _listed(item, start, alternatives=denied or None, needed=link == "only if")
    return Coarse(outcome, link, condition, note)


def _words(text: str) -> Words:
    """Without asides in brackets, and with "you" as the variable."""
    words = split_prose(re.sub(r"\s*\([^()]*\)", "", text) or text)
    words = tuple(word for word in words if word not in "()")
    if (
        words
        and words[0].istitle()
        and lexicon.is_known(words[0])
        and not any(map(str.istitle, words[1:2]))
    ):
        words = (words[0].lower(), *words[1:])
    return words


def _divide(words: Words) -> tuple[str, Words, Words]:
    """The kind of link, the words of the outcome, and those of the condition."""
    words = boundaries.trimmed(words)
    duty = next((at for at in range(1, len(words)) if phrase_at(words, at, DUTIES)), None)
    link = next((at for at in range(len(words)) if link_at(words, at)), None)
    if link == 0:
        phrase = link_at(words, 0) or ""
        rest = words[length(phrase) :]
        end = next(iter(boundaries.condition_ends(rest)[-1:]), len(rest))
        return LINKS[phrase], boundaries.trimmed(rest[end:]), boundaries.trimmed(rest[:end])
    purpose = phrase_at(words, 0, ("to", "in order to"))
    if duty and (purpose or link is None):
        needed = words[duty + length(phrase_at(words, duty, DUTIES)) :]
        who = (find(words[:duty], (",",)) or duty - 2) + 1 if purpose else 0
        goal = boundaries.trimmed(words[length(purpose) : who])
        subject = boundaries.trimmed(words[who:duty]) or ("you",)
        return "only if", ("you", *goal) if goal else (), (*subject, *needed)
    if link is None:
        return "", words, ()
    phrase = link_at(words, link) or ""
    return (
        LINKS[phrase],
        boundaries.trimmed(words[:link]),
        boundaries.trimmed(words[link + length(phrase) :]),
    )


def _listed(
    item: Item, start: Words, *, alternatives: bool | None, needed: bool
) -> tuple[Statement, str]:
    endings = [(_LAST_WORD.search(inner.text) or [""] * 2)[1] or "" for inner in item.items]
    said = {ending.lower() for ending in endings if ending}
    start = tuple(word for word in start if word not in ("either", "both"))
    parts, notes, nominal = [], [], True
    for inner in item.items:
        text = _LAST_WORD.sub("", inner.text, 1)
        words = _words(POINTER.sub("", f" {text}").strip() if inner.items else text)
        nominal &= not (words and (_is_predicate(words, start) or _is_whole(words)))
        whole = _completed(start, words)
        if inner.items:
            part, note = _listed(inner, whole, alternatives=None, needed=needed)
            notes.append(note)
        elif words:
            part = _clauses(whole)
        else:
            continue
        parts.append(part)
    stated = (
        True
        if _ANY.search(item.text) or said == {"or"}
        else False
        if _ALL.search(item.text) or said == {"and"}
        else None
    )
    if counted := _HOW_MANY.search(item.text):
        number = 0 if counted[2] == "none" else cardinal(counted[2])
        if number is None or counted[1] not in _BOUNDS:
            raise InputError(f'"{counted[0]}" does not say how many')
        if number != 1 or counted[1] in ("at most ", "exactly "):
            return (
                count(_BOUNDS[counted[1]], int(number), parts) if number else Not(any_of(*parts))
            ), ""
    if len(said) > 1:
        return joining([ending.lower() or "," for ending in endings[:-1]])(parts)[
            0
        ], 'The list mixes "and" and "or".'
    either = stated if stated is not None else alternatives or (nominal and not needed)
    if stated is None and len(parts) > 1 and not needed:
        notes.append(GUESSED.format("or" if either else "and"))
    return any_of(*parts) if either else all_of(*parts), next(filter(None, notes), "")


def _is_whole(words: Words) -> bool:
    opens = words[0] in SUBJECT_PRONOUNS | (DETERMINERS - INDEFINITE) | {"you", "there", "X"}
    start = verbs.predicate_start(words)
    return (
        opens
        and start is not None
        and not (
            lexicon.is_participle(words[start])
            and words[start + 1 : start + 2]
            and words[start + 1] in PREPOSITIONS
        )
    )


def _is_predicate(words: Words, start: Words) -> bool:
    waits = not start or not (verbs.is_clause(start) or start[-1] == "be")
    return waits and (words[0] == "be" or verbs.starts_with_verb(words[words[0] == "not" :]))


def _completed(start: Words, words: Words) -> Words:
    if not words:
        return start
    if (at := find(start, ("following",), 1)) and start[at - 1] == "the":
        return (*start[: at - 1], *words, *start[at + 1 :])
    if _is_whole(words) and (
        start in ((), _IT_IS, ("X", "is"))
        or start[-1] in ("meet", "satisfy")
        or not verbs.is_clause(start)
    ):
        return words
    if _is_predicate(words, start) or (start and (verbs.is_clause(start) or start[-1] == "be")):
        return (*(start or ("you",)), *words)
    return (*(start or ("X",)), "is", *words)


def _clauses(words: Words) -> Statement:
    """Split only where a whole clause or a new verb starts."""
    at = [
        i
        for i in boundaries.between_clauses(words)
        if words[i] != "," and _is_whole(words[i + 1 :])
    ]
    parts = pieces(words, at)
    start = verbs.predicate_start(_agreeing(words))
    if not at and start:
        said = words[start:]
        plain = [
            i
            for i in cuts(said)
            if said[i] in ("and", "or") and not {"who", "that", "which"} & set(said[:i])
        ]
        at = [
            start + i
            for i in plain
            if said[i + 1] == "be" or is_surely_verbal(said[i + 1 :], _agreeing(words)[start:])
        ]
        first, *others = pieces(words, at)
        parts = [first, *((*words[:start], *other) for other in others)]
    return joining([words[i] for i in at])([as_clause(part) for part in parts if part])[0]


def _agreeing(words: Words) -> Words:
    """After "must" is left out, "you be" is "you are"."""
    words = tuple(
        word for at, word in enumerate(words) if not (word in ("must", *FILLERS) and at == 1)
    )
    if words[1:2] == ("not",) and len(words) > 2:
        return (
            (words[0], "are", "not", *words[3:])
            if words[2] == "be"
            else (words[0], "do", *words[1:])
        )
    be = find(words, ("be",), 1)
    infinitive = (
        be
        and words[be - 1] not in AUXILIARIES | {"to", "not"}
        and not set(words[:be]) & (AUXILIARIES | BE)
    )
    return (
        (
            *words[:be],
            "are" if words[0] == "you" or lexicon.is_plural(words[be - 1]) else "is",
            *words[be + 1 :],
        )
        if be and infinitive
        else words
    )


def as_clause(words: Words) -> Clause:
    """A rule's "you", "it" and "they" are whatever case the rule is applied to."""
    words = _agreeing(boundaries.trimmed(words) or words)
    if words[0] in ("you", "it", "they") and len(words) > 1 and verbs.starts_with_verb(words[1:]):
        words = ("X", *verbs.in_singular(words[1:]))
    elif words[0] in ("your", "their", "its") and len(words) > 2:
        words = ("X", "'s", *words[1:])
    elif words[0] == "you":
        words = ("X", *words[1:])
    return Clause(join("their" if word == "your" else word for word in words))

"""Matching a person's wording with a policy's, by their words."""

from collections.abc import Sequence
from functools import lru_cache

from plainlogic.logic.statements import Not, Statement, clauses, walk
from plainlogic.reasoning.english import lexicon, verbs
from plainlogic.reasoning.english.quantities import quantities
from plainlogic.reasoning.english.topics import topics
from plainlogic.reasoning.english.words import (
    HEDGES,
    Words,
    phrase_at,
    split,
    split_prose,
    word_set,
)

# Ways of asking whether one gets whatever a policy is about.
ENTITLEMENT = frozenset(
    map(lexicon.root, word_set("qualify eligible entitled get receive claim obtain apply"))
)
_EMPTY = ENTITLEMENT | frozenset(
    map(
        lexicon.root,
        word_set("""
    able allowed permitted need required possible benefit program programme scheme item thing person
    among meet requirement include following "x" "y" "z" going want like currently
"""),
    )
)
_JUDGEMENTS = HEDGES | word_set("appropriate adequate satisfactory excessive unreasonable")
_DUTY = ("must", "need", "needs", "have to", "has to", "required to", "should")
_NEGATIVE_WORDS = word_set("exempt banned prohibited barred forbidden ineligible")


@lru_cache(maxsize=20_000)
def gist(text: str) -> frozenset[str]:
    """The words that tell one outcome or condition from another."""
    return (
        frozenset(
            part
            for topic in topics(text.replace('"', " ").replace("/", " "))
            for part in topic.split()
        )
        - _EMPTY
    )


def is_negative(text: str) -> bool:
    """Whether the main verb of a clause, or a short question, is denied."""
    words = split_prose(text) if text.endswith("?") else split(text)
    start = verbs.predicate_start(words) or 0
    end = verbs.verb_group_end(words, start) + 1 if not text.endswith("?") else 5
    return bool({"not", "never", "no"} & set(words[:end]))


def is_judgement(clause: str) -> bool:
    """Whether a condition is a matter of judgement, which is left for a person."""
    return bool(_JUDGEMENTS & set(split(clause)))


def is_reversed(question: str, outcome: str) -> bool:
    """Whether a question asks the opposite of an outcome, as "Must I pay?" does of "is exempt"."""
    flips = [
        is_negative(question),
        *(bool(_NEGATIVE_WORDS & set(split(t))) for t in (question, outcome)),
    ]
    return sum(flips) % 2 == 1


def closeness(question: str, outcome: str, setting: str) -> float:
    """From 0 to 1, how surely a question asks for an outcome, given the text around that."""
    asked, own = gist(question), gist(outcome)
    if _mood(split_prose(question)) != _mood(split(outcome)) and not _NEGATIVE_WORDS & set(
        split(outcome)
    ):
        return 0
    if (HEDGES & set(split(outcome))) and not (HEDGES | {"possible", "may"}) & set(
        split_prose(question)
    ):
        return 0
    if len(asked - own - gist(setting)) > len(asked) // 4 or _amounts(question) - _amounts(
        f"{outcome} {setting}"
    ):
        return 0
    if {lexicon.root(word) for word in split_prose(question)} & ENTITLEMENT or not asked:
        return (1 + len(asked & own)) / (2 + len(asked))
    return (
        len(asked & own) / len(asked)
        if 2 * len(asked & own) > len(asked) - 1 and predicate_gist(outcome) & asked
        else 0
    )


def predicate_gist(clause: str) -> frozenset[str]:
    """As `gist`, less the subject and any amount with what follows it."""
    words = split(clause)
    start = verbs.predicate_start(words) or 0
    end = next((found.start for found in quantities(words) if found.start > start), len(words))
    return gist(" ".join(words[start:end]))


def _mood(words: Words) -> str:
    """Whether something is a duty, or is told as past. Neither is the same as being allowed."""
    if any(phrase_at(words, at, _DUTY) for at in range(min(len(words), 5))):
        return "duty"
    return "past" if {"was", "were", "did"} & set(words[:2]) else ""


def _amounts(text: str) -> set[object]:
    return {(found.value, found.dimension) for found in quantities(split(text))}


def answered_parts(
    answers: Sequence[tuple[str, bool]], conditions: Sequence[Statement], setting: str
) -> list[Statement | None]:
    """For each question with its yes or no, what that says of the condition that it repeats."""
    parts = [
        part for condition in conditions for part in walk(condition) if not isinstance(part, Not)
    ]
    covered: dict[Statement, frozenset[str]] = {}
    found: list[Statement | None] = []
    for question, reply in answers:
        asked = gist(question)
        score, at = max(
            ((_overlap(question, part, setting), -at) for at, part in enumerate(parts)),
            default=(0, 0),
        )
        if not score:
            found.append(None)
            continue
        part = parts[-at]
        negative = all(is_negative(clause.text) for clause in clauses(part))
        lacking = not negative and _lacks(_text(part)) != _lacks(question)
        holds = reply == ((negative == is_negative(question)) != lacking)
        # One no defeats a long condition, but it takes a yes to a good part of it to meet it.
        covered[part] = covered.get(part, frozenset()) | asked
        own = gist(_text(part))
        found.append(
            Not(part) if not holds else part if 3 * len(covered[part] & own) >= len(own) else None
        )
    return found


def _text(part: Statement) -> str:
    return " ".join(clause.text for clause in clauses(part))


def _overlap(question: str, part: Statement, setting: str) -> float:
    """A question may borrow words from the rest of the policy, but may add few of its own."""
    asked, own = gist(question), gist(_text(part))
    shared = len(asked & own)
    if (
        not shared
        or len(asked - own - gist(setting)) > len(asked) // 3
        or _amounts(question) - _amounts(_text(part))
    ):
        return 0
    score = 2 * shared / (len(asked) + len(own))
    return (
        score if score > 0.5 or asked <= own or own <= asked or 3 * shared > 2 * len(asked) else 0
    )


def _lacks(text: str) -> bool:
    return "without" in split(text)

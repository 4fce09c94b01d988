"""Matching a person's wording with a policy's, by their words."""

from collections.abc import Iterator, Sequence

from plainlogic.logic.statements import Clause, Not, Statement, clauses, walk
from plainlogic.reasoning.english import lexicon, verbs
from plainlogic.reasoning.english.quantities import quantities
from plainlogic.reasoning.english.topics import topics
from plainlogic.reasoning.english.words import HEDGES, split, split_prose, word_set

# Ways of asking whether one gets whatever a policy is about.
ENTITLEMENT = frozenset(
    map(lexicon.root, word_set("qualify eligible entitled get receive claim obtain apply"))
)
_EMPTY = ENTITLEMENT | frozenset(
    map(
        lexicon.root,
        word_set("""
    able allowed permitted need required possible benefit program programme scheme item thing person
    meet requirement include following "x" "y" "z" going want like currently
"""),
    )
)
_JUDGEMENTS = HEDGES | word_set("appropriate adequate satisfactory excessive unreasonable")
_NEGATIVE_WORDS = word_set("exempt banned prohibited barred forbidden ineligible")


def gist(text: str) -> set[str]:
    """The words that tell one outcome or condition from another."""
    return {
        part for topic in topics(text.replace('"', " ").replace("/", " ")) for part in topic.split()
    } - _EMPTY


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
    """From 0 to 1, how surely a question asks for an outcome. ``setting`` is its part of the policy."""
    asked, own = gist(question), gist(outcome)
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
        if 2 * len(asked & own) > len(asked) - 1 and _predicate(outcome) & asked
        else 0
    )


def _predicate(clause: str) -> set[str]:
    words = split(clause)
    return gist(" ".join(words[verbs.predicate_start(words) or 0 :]))


def _amounts(text: str) -> set[object]:
    return {(found.value, found.dimension) for found in quantities(split(text))}


def parts_asked(
    question: str, conditions: Sequence[Statement], setting: str
) -> Iterator[Statement]:
    """The part of a policy's conditions that a question repeats, if any, affirmed as it asks."""
    asked, around = gist(question), gist(setting)
    best, chosen = 0.0, None
    for part in (p for condition in conditions for p in walk(condition) if not isinstance(p, Not)):
        text = " ".join(clause.text for clause in clauses(part))
        own = gist(text)
        shared = len(asked & own)
        # The question may borrow words from the rest of the policy, but may add few of its own.
        if (
            not shared
            or len(asked - own - around) > len(asked) // 3
            or _amounts(question) - _amounts(text)
        ):
            continue
        score = 2 * shared / (len(asked) + len(own))
        if score > best and (3 * shared >= len(own) or shared == len(asked)):
            best, chosen = score, part
    if chosen:
        negative = all(is_negative(clause.text) for clause in clauses(chosen))
        flipped = negative != is_negative(question) or (
            isinstance(chosen, Clause) and _lacks(chosen.text) != _lacks(question) and not negative
        )
        yield Not(chosen) if flipped else chosen


def _lacks(text: str) -> bool:
    return "without" in split(text)

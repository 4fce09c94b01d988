"""Sentences that may limit an outcome although no rule ties them to it.

An outcome in doubt gets no verdict until the sentence is corrected, or marked as reviewed.
"""

import difflib
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from plainlogic.logic.statements import clauses
from plainlogic.reasoning.rulebooks.document import RULE_LABELS, Entry
from plainlogic.reasoning.rulebooks.facts import identity
from plainlogic.reasoning.rulebooks.matching import gist, predicate_gist
from plainlogic.reasoning.rulebooks.policy import Outcome, Policy

NO_LOGIC = 'This sentence has no logic. Add a "Rule:" line, or "Not a rule:".'
_LIMITING = re.compile(
    r"\b(?:not|no|never|cannot|only|must|needs?|requires?|capped|excluded)\b|n't", re.IGNORECASE
)


@lru_cache(maxsize=64)
def doubts(policy: Policy) -> dict[Outcome, tuple[Entry, str]]:
    """For each outcome in doubt, a sentence and what is wrong."""
    sections: dict[Entry, int] = {}
    section = 0
    for entry in policy.document.entries:
        section += entry.head.label == "Section"
        sections[entry] = section
    found: dict[Outcome, tuple[Entry, str]] = {}
    for doubt in (_untranslated, _untied, _by_heading):
        for outcome, entry, problem in doubt(policy, sections):
            found.setdefault(outcome, (entry, problem))
    return found


def doubt_on(outcome: Outcome, policy: Policy) -> str | None:
    """Why an outcome, or one that it depends on, cannot be decided."""
    found = doubts(policy)
    for other in policy.behind([outcome]):
        if other in found:
            entry, problem = found[other]
            return f'The policy says "{entry.head.text}" {problem}'
    return None


_Doubts = Iterator[tuple[Outcome, Entry, str]]


def _untranslated(policy: Policy, sections: dict[Entry, int]) -> _Doubts:
    for entry in policy.document.of("Sentence"):
        if entry.all(*RULE_LABELS, "Not a rule"):
            continue
        for outcome in policy.outcomes:
            near = any(abs(sections[e] - sections[entry]) < 2 for _, e in outcome.provisions)
            if near or gist(entry.head.text) & gist(outcome.text):
                yield outcome, entry, NO_LOGIC


def _untied(policy: Policy, sections: dict[Entry, int]) -> _Doubts:
    """A limit that is worded apart from its outcome has become an outcome of its own."""
    granted = [
        (o, predicate_gist(o.text))
        for o in policy.outcomes
        if o.having("way", "requirement") and o.conditions()
    ]
    limits = [
        (other, e)
        for other in policy.outcomes
        for _, e in other.provisions
        if not e.reviewed and _LIMITING.search(f"{e.head.text} {e.get('Exception')}")
    ]
    for other, entry in limits:
        refusal = not other.having("way", "requirement")
        words = gist(f"{entry.head.text} {other.text}") if refusal else gist(other.text)
        for outcome, own in granted:
            if (
                outcome is other
                or any(e is entry for _, e in outcome.provisions)
                or _are_tiers(outcome, other, policy)
            ):
                continue
            alike = (
                refusal and difflib.SequenceMatcher(None, outcome.text, other.text).ratio() > 0.85
            )
            if (alike or (own and own <= words)) and outcome not in policy.behind([other]):
                problem = f'This may limit "{outcome.text}", but no rule ties it to that. '
                problem += "Use those words, or mark it as reviewed."
                yield outcome, entry, problem


def _are_tiers(one: Outcome, other: Outcome, policy: Policy) -> bool:
    return identity(one.text, policy) == identity(other.text, policy)


def _by_heading(policy: Policy, sections: dict[Entry, int]) -> _Doubts:
    """Two ways that differ only in their amounts, under two headings, each hold under its own."""
    for outcome in policy.outcomes:
        ways = [
            ({identity(c.text, policy) for part in p.scope for c in clauses(part)}, e)
            for p, e in outcome.having("way")
        ]
        for (one, first), (other, second) in combinations(ways, 2):
            if (
                one == other
                and sections[first] != sections[second]
                and not (first.reviewed and second.reviewed)
            ):
                yield (
                    outcome,
                    second,
                    "This may hold only for what its heading names. "
                    "Add that as a condition, or mark it as reviewed.",
                )

"""From a policy's text to its rulebook, keeping what a person has corrected."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from plainlogic.errors import InputError
from plainlogic.reasoning.premises import Translator
from plainlogic.reasoning.question import MAX_CHARACTERS
from plainlogic.reasoning.rulebooks.document import ONLY_WAYS, OTHER_WAYS, Document, Entry, Line
from plainlogic.reasoning.rulebooks.drafting import draft
from plainlogic.reasoning.rulebooks.facts import new_facts
from plainlogic.reasoning.rulebooks.outline import outline, read_item
from plainlogic.reasoning.rulebooks.policy import Outcome, Policy

_OPEN_LIST = re.compile(
    r"\b(?:for example|for instance|such as|includes?|including)\b|\be\.g\.", re.IGNORECASE
)
_OWN = ("Outcome", "Fact", "Example", "Reading")
_ROUNDING = Entry(Line("Rounding", "half up to 0.01"))
_GONE = "# This sentence is no longer in the policy. Its corrected lines are kept for reference."


def compile_policy(text: str, translator: Translator, previous: Document | None = None) -> Document:
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"The policy has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}."
        )
    parts = outline(text)
    if all(heading for heading, _ in parts):
        raise InputError("The policy has no sentences.")
    previous = previous or Document(())
    kept: dict[str, list[Entry]] = {}
    for entry in (*previous.of("Section"), *previous.of("Sentence")):
        kept.setdefault(f"{entry.head.label} {entry.head.text}", []).append(entry)
    entries = [
        (kept.get(f"{e.head.label} {e.head.text}") or [e]).pop(0)
        for e in _entries(parts, translator)
    ]
    gone = [entry for left in kept.values() for entry in left if entry.head.label == "Sentence"]
    comments = (*previous.closing_comments, *_corrections(gone, previous, translator))
    start = [*(previous.of("Rounding") or [_ROUNDING]), *entries]
    return with_vocabulary(
        Document((*start, *(e for e in previous.entries if e.head.label in _OWN)), comments)
    )


def with_vocabulary(document: Document) -> Document:
    """Add an entry for each outcome and fact that has none, and drop outcomes that no rule has."""
    policy = Policy(document)
    lines = {}
    for entry in document.of("Outcome"):
        try:
            lines[policy.outcome(entry.head.text).text] = entry
        except InputError:
            continue
    outcomes = [lines.get(outcome.text) or _outcome_entry(outcome) for outcome in policy.outcomes]
    rules = [entry for entry in document.entries if entry.head.label not in _OWN]
    rest = [
        *document.of("Fact"),
        *new_facts(policy),
        *document.of("Reading"),
        *document.of("Example"),
    ]
    return replace(document, entries=(*rules, *outcomes, *rest))


def _outcome_entry(outcome: Outcome) -> Entry:
    leads = (read_item(entry.head.text).text for _, entry in outcome.having("way"))
    is_open = not outcome.closed or any(map(_OPEN_LIST.search, leads))
    return Entry(
        Line("Outcome", outcome.text), (Line("Ways", OTHER_WAYS if is_open else ONLY_WAYS),)
    )


def _entries(parts: list[tuple[bool, str]], translator: Translator) -> Iterator[Entry]:
    runs = [
        (heading, [text for _, text in run])
        for heading, run in groupby(parts, key=lambda part: part[0])
    ]
    drafts = iter(draft([texts for heading, texts in runs if not heading], translator))
    for heading, texts in runs:
        if heading:
            yield from (Entry(Line("Section", text)) for text in texts)
        else:
            yield from (
                Entry(Line("Sentence", t), tuple(lines))
                for t, lines in zip(texts, next(drafts), strict=True)
            )


def _corrections(gone: list[Entry], previous: Document, translator: Translator) -> Iterator[str]:
    """As comments, the entries of vanished sentences that are not as the compiler wrote them."""
    if not gone:
        return
    parts = [
        (e.head.label == "Section", e.head.text)
        for e in previous.entries
        if e.head.label in ("Section", "Sentence")
    ]
    compiled = {entry.stamp() for entry in _entries(parts, translator)}
    for entry in gone:
        if entry.stamp() not in compiled or any(
            line.comments for line in (entry.head, *entry.lines)
        ):
            yield from (_GONE, *(f"# {line}" for line in entry.written()))

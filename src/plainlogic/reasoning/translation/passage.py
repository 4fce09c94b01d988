"""Preparing each sentence of a text for the model, with the text's vocabulary at hand."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from plainlogic.errors import InputError
from plainlogic.logic.statements import Count, Or, Some, Statement, clauses
from plainlogic.logic.syntax import VARIABLES, parse, variables_in, write
from plainlogic.reasoning.english import verbs
from plainlogic.reasoning.english.numbers import cardinal
from plainlogic.reasoning.english.quantities import quantities
from plainlogic.reasoning.english.words import (
    BE,
    INDEFINITE,
    OBJECT_PRONOUNS,
    POSSESSIVES,
    PREPOSITIONS,
    SUBJECT_PRONOUNS,
    Words,
    content_end,
    join,
    split,
    split_prose,
)
from plainlogic.reasoning.meaning.vocabulary import Vocabulary
from plainlogic.reasoning.premises import Problem
from plainlogic.reasoning.readings.building import clause, denial
from plainlogic.reasoning.readings.questions import as_statements
from plainlogic.reasoning.readings.scope import fitting
from plainlogic.reasoning.readings.sentences import readings
from plainlogic.reasoning.translation.checks import fault
from plainlogic.reasoning.translation.discourse import LEANS_ON_LAST, is_hedged, leans_on

MAX_SENTENCE_WORDS = 150
_LOOK_BACK = 3
_PRONOUNS = SUBJECT_PRONOUNS | OBJECT_PRONOUNS | POSSESSIVES
ANSWERED = re.compile(r"(.*\?)\s+(yes|no)[.!]?", re.IGNORECASE)


@dataclass(frozen=True)
class Job:
    """One sentence to translate.

    Attributes
    ----------
    shown : what the model reads: the sentence, after the one before it if it has a pronoun.
    words : the sentence as a statement.
    mentioned : the individuals that its pronouns may mean.
    options : its readings that pass the checks, by their text without brackets.
    problem : why it cannot be translated at all.
    """

    text: str
    shown: str
    words: Words
    mentioned: tuple[Words, ...] = ()
    options: dict[str, list[str]] = field(default_factory=dict, hash=False)
    problem: str = ""

    @property
    def logics(self) -> list[str]:
        return [logic for found in self.options.values() for logic in found]

    @property
    def verbatim(self) -> str | None:
        """The only reading, if it is the sentence itself. The model would have nothing to write."""
        text = next(iter(self.options), "")
        return (
            text
            if len(self.options) == 1
            and text in (join(split_prose(self.text)), write(whole(self.text)))
            else None
        )

    def rivals(self, pick: str) -> list[str]:
        """The options that differ from one only in who a pronoun means.

        A small model is often sure of the wrong person, so all of them are kept.
        """
        if not _PRONOUNS & set(self.words):
            return []
        same = [
            text
            for text in self.options
            if text != pick and _shape(self, text) == _shape(self, pick)
        ]
        return [text for text in same if "it" not in split(text)]

    @property
    def max_tokens(self) -> int:
        return max([40 + 3 * len(self.words), *map(len, self.options)])


def _shape(job: Job, option: str) -> list[Words]:
    """Each clause of an option, less its subject and any names."""
    said = (split(part.text) for part in clauses(parse(job.options[option][0])))
    borrowed = {word for name in job.mentioned for word in name} | set(VARIABLES)
    return [
        tuple(
            w
            for w in words[verbs.predicate_start(words) or 0 :]
            if w not in borrowed and not w.istitle()
        )
        for words in said
    ]


def jobs(problem: Problem) -> list[Job | None]:
    """A job for each premise and then each claim, or None for one that has its logic."""
    found: list[Job | None] = []
    said: list[Words] = []
    recent: list[tuple[str, tuple[Words, ...]]] = []

    def job_for(text: str, vocabulary: Vocabulary | None) -> Job:
        statements = _statements(text, vocabulary)
        alone = _job(text, text, (), statements, not vocabulary)
        pronouns = sorted(_PRONOUNS & set(split_prose(text)))
        if not pronouns or not recent:
            return alone
        # For each pronoun, the nearest sentence that has anyone for it to mean.
        nearest = (
            next(filter(None, (fitting(p, names) for _, names in recent[::-1])), recent[-1][1][:1])
            for p in pronouns
        )
        mentioned = tuple(dict.fromkeys(name for names in nearest for name in names))
        job = _job(text, f"({recent[-1][0]}) {text}", mentioned, statements, not vocabulary)
        # A sentence that looks only at itself is translated, and cached, without its setting.
        return alone if alone.options and job.options == alone.options else job

    last: Words = ()
    for sentence in problem.premises:
        job = None if sentence.logic else job_for(sentence.text, None)
        if job and leans_on(job.words, last):
            job = replace(job, options={}, problem=LEANS_ON_LAST)
        last = split_prose(sentence.text)
        found.append(job)
        logic = sentence.logic or next(iter(job.logics if job else ()), "")
        written = [split(part.text) for part in clauses(parse(logic))] if logic else []
        said += written
        if names := _individuals(tuple(written)):
            recent = [*recent, (sentence.text, names)][-_LOOK_BACK:]
    vocabulary = Vocabulary(said)
    for claim in problem.claims:
        job = None if claim.logic else job_for(claim.text, vocabulary)
        if job and not (job.options or job.problem or problem.premises):
            # With no text for it to connect to, a question can be asked as one whole.
            logic = write(whole(claim.text))
            job = replace(job, options={logic: [logic]})
        if job and not problem.premises:
            job = replace(job, options={text: logics[:1] for text, logics in job.options.items()})
        found.append(job)
    return found


@lru_cache(maxsize=5000)
def _individuals(written: tuple[Words, ...]) -> tuple[Words, ...]:
    """Those that a later pronoun may mean: subjects, then direct objects."""
    vocabulary = Vocabulary(written)
    found = []
    for name in vocabulary.names():
        before = {
            w[at - 1] for w in written for at in range(1, len(w)) if w[at : at + len(name)] == name
        }
        if name[0] not in ("I", "we", "you") and (
            join(name) in vocabulary.subjects or not before & (PREPOSITIONS | BE)
        ):
            found.append(name)
    # "Ann has a son. He ..." may be about the son.
    for words in written:
        at = verbs.verb_group_end(words, verbs.predicate_start(words) or len(words))
        introduced = at < len(words) and (
            words[at] in INDEFINITE or cardinal(words[at]) is not None
        )
        noun = words[at + 1 : content_end(words, at + 1)]
        if (
            introduced
            and noun
            and BE.isdisjoint(words[:at])
            and not variables_in(join(words))
            and not any(q.dimension for q in quantities(words))
        ):
            found.append(("the", *noun))
    return tuple(found)


def _statements(text: str, vocabulary: Vocabulary | None) -> tuple[Words, ...]:
    """The words of a sentence in the order of a statement. A bare question states nothing."""
    if answered := ANSWERED.fullmatch(text):
        asked = tuple({"you": "I", "your": "my"}.get(w, w) for w in split_prose(answered[1]))
        return tuple(as_statements(asked, lambda _: False))
    if vocabulary:
        return tuple(as_statements(split_prose(text), vocabulary.name))
    return () if text.endswith("?") else (split_prose(text),)


@lru_cache(maxsize=5000)
def _job(
    text: str, shown: str, mentioned: tuple[Words, ...], statements: tuple[Words, ...], stated: bool
) -> Job:
    words = statements[0] if statements else split_prose(text)
    if len(words) > MAX_SENTENCE_WORDS:
        problem = f"it has {len(words)} words, and the limit is {MAX_SENTENCE_WORDS}"
        return Job(text, shown, words, problem=problem)
    try:
        quantities(words)
    except InputError as error:
        return Job(text, shown, words, problem=str(error))
    found: list[Statement] = [
        reading
        for statement in statements
        for reading in readings(statement, mentioned)
        if not fault(reading, statement, mentioned)
    ]
    if not words or is_hedged(words) or (stated and not statements):
        found = [whole(text)]
    if (answered := ANSWERED.fullmatch(text)) and answered[2].lower() == "no":
        found = [denial(reading) for reading in found] or [whole(text)]
    if not stated and text.endswith("?") and words[-1:] != ("both",):
        # Whoever asks "Did either pass?" is satisfied if both did.
        found = [Or(r.parts) if isinstance(r, Count) and "either" in words else r for r in found]
    options: dict[str, list[str]] = {}
    for reading in filter(_reads_back, dict.fromkeys(found)):
        # No model is trusted to tell whether "a window" is some window or any.
        rival = options and isinstance(reading, Some) and words[0] in INDEFINITE
        flat = list(options)[-1] if rival else write(reading, brackets=False)
        options.setdefault(flat, []).append(write(reading))
    return Job(text, shown, words, mentioned, options)


def _reads_back(reading: Statement) -> bool:
    """A stray bracket in the user's words can make a reading's written form mean another."""
    try:
        return clauses(parse(write(reading))) == clauses(reading)
    except InputError:
        return False


def whole(text: str) -> Statement:
    """A sentence kept as one quoted fact, from which nothing else follows."""
    return clause('"' + " ".join(text.replace('"', "'").split()).rstrip(".?") + '"')

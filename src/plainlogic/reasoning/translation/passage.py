"""Preparing each sentence of a text for the model, with the text's vocabulary at hand."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from plainlogic.errors import InputError
from plainlogic.logic.statements import Statement, clauses
from plainlogic.logic.syntax import parse, write
from plainlogic.reasoning.english import verbs
from plainlogic.reasoning.english.quantities import quantities
from plainlogic.reasoning.english.words import (
    BE,
    HEDGES,
    OBJECT_PRONOUNS,
    POSSESSIVES,
    PREPOSITIONS,
    SUBJECT_PRONOUNS,
    VAGUE_AMOUNTS,
    Words,
    join,
    split,
    split_prose,
)
from plainlogic.reasoning.meaning.vocabulary import Vocabulary
from plainlogic.reasoning.premises import Problem
from plainlogic.reasoning.readings.building import clause, denial
from plainlogic.reasoning.readings.questions import as_statements
from plainlogic.reasoning.readings.sentences import readings
from plainlogic.reasoning.translation.checks import fault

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
    def verbatim(self) -> str | None:
        """The only reading, if it is the sentence itself. The model would have nothing to write."""
        text = next(iter(self.options), "")
        return (
            text
            if len(self.options) == 1
            and text in (join(split_prose(self.text)), write(whole(self.text)))
            else None
        )

    @property
    def max_tokens(self) -> int:
        return max([40 + 3 * len(self.words), *map(len, self.options)])


def jobs(problem: Problem) -> list[Job | None]:
    """A job for each premise and then each claim, or None for one that has its logic."""
    found: list[Job | None] = []
    said: list[Words] = []
    recent: list[tuple[str, tuple[Words, ...]]] = []

    def job_for(text: str, vocabulary: Vocabulary | None) -> Job:
        statements = _statements(text, vocabulary)
        if not _PRONOUNS & set(split_prose(text)) or not recent:
            return _job(text, text, (), statements, not vocabulary)
        mentioned = tuple(dict.fromkeys(name for _, names in recent[::-1] for name in names))
        alone = _job(text, text, (), statements, not vocabulary)
        job = _job(text, f"({recent[-1][0]}) {text}", mentioned, statements, not vocabulary)
        # A sentence that looks only at itself is translated, and cached, without its setting.
        return alone if alone.options and job.options == alone.options else job

    for sentence in problem.premises:
        job = None if sentence.logic else job_for(sentence.text, None)
        found.append(job)
        logic = sentence.logic or next(
            (o[0] for o in job.options.values()) if job else iter(()), ""
        )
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
    return tuple(found)


def _statements(text: str, vocabulary: Vocabulary | None) -> tuple[Words, ...]:
    """The words of a sentence in the order of a statement. A bare question states nothing."""
    if answered := ANSWERED.fullmatch(text):
        return tuple(as_statements(split_prose(answered[1]), lambda _: False))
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
    options: dict[str, list[str]] = {}
    for reading in dict.fromkeys(found):
        if _reads_back(reading):
            options.setdefault(write(reading, brackets=False), []).append(write(reading))
    return Job(text, shown, words, mentioned, options)


def _reads_back(reading: Statement) -> bool:
    """A stray bracket in the user's words can make a reading's written form mean another."""
    try:
        return clauses(parse(write(reading))) == clauses(reading)
    except InputError:
        return False


def is_hedged(words: Words) -> bool:
    """Whether the whole sentence is said with a "most" or a "usually"."""
    return (
        words[0].lower() in VAGUE_AMOUNTS | HEDGES
        and verbs.is_clause(words)
        and words[0].lower() != "might"
    )


def whole(text: str) -> Statement:
    """A sentence kept as one quoted fact, from which nothing else follows."""
    return clause('"' + " ".join(text.replace('"', "'").split()).rstrip(".?") + '"')

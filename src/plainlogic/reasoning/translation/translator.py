"""Stage 2: the model picks a sentence's logic from its readings, or else writes it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from plainlogic.errors import InputError
from plainlogic.language.grammar import Grammar
from plainlogic.language.model import LanguageModel, Reply, Request
from plainlogic.logic.statements import Clause, Statement, clauses
from plainlogic.logic.syntax import parse, write
from plainlogic.reasoning.english.verbs import is_clause
from plainlogic.reasoning.english.words import (
    HEDGES,
    OBJECT_PRONOUNS,
    POSSESSIVES,
    SUBJECT_PRONOUNS,
    VAGUE_AMOUNTS,
    Words,
    join,
    split,
    split_prose,
)
from plainlogic.reasoning.examples import load_prompt
from plainlogic.reasoning.premises import Problem, Sentence
from plainlogic.reasoning.translation import grammars
from plainlogic.reasoning.translation.checks import fault
from plainlogic.reasoning.translation.passage import Job, jobs

# Another reading survives unless the model finds it this many times less likely.
_CLEAR_MARGIN = math.log(4)
_MOST_RIVALS = 3


class ModelTranslator:
    """Translates sentence by sentence, so that time is linear and any length of text fits.

    Parameters
    ----------
    model : writes under each sentence's grammar.
    examples : a TOML file whose ``[translation]`` examples follow the built-in ones.
    """

    def __init__(self, model: LanguageModel, *, examples: str | Path | None = None) -> None:
        self.model = model
        self.prompt = load_prompt("translation", examples)

    def translate(self, problems: Sequence[Problem]) -> list[Problem]:
        plans = [jobs(problem) for problem in problems]
        done = self._run(list(dict.fromkeys(job for plan in plans for job in plan if job)))
        translated = []
        for problem, plan in zip(problems, plans, strict=True):
            sentences = [
                replace(done[job], text=sentence.text, origin=sentence.origin) if job else sentence
                for sentence, job in zip((*problem.premises, *problem.claims), plan, strict=True)
            ]
            cut = len(problem.premises)
            translated.append(replace(problem, premises=tuple(sentences[:cut]), claims=tuple(sentences[cut:])))
        return translated

    def _run(self, todo: list[Job]) -> dict[Job, Sentence]:
        done = {job: Sentence(job.shown, problem=job.problem) for job in todo if job.problem}
        # Where the grammar forces every token, there is nothing to ask.
        picks = {job: next(iter(job.options)) for job in todo if len(job.options) == 1}
        doubtful = [job for job in todo if len(job.options) > 1]
        replies = self._ask([(job, grammars.among(job.options)) for job in doubtful])
        picks |= {job: r.text for job, r in zip(doubtful, replies, strict=True) if r.text in job.options}
        rivals = self._rivals(doubtful, replies)
        for job, text in picks.items():
            first, *others = (logic for flat in (text, *rivals.get(job, ())) for logic in job.options[flat])
            done[job] = Sentence(job.shown, first, alternatives=tuple(others))
        return done | self._write_freely([job for job in todo if job not in done])

    def _rivals(self, doubtful: list[Job], replies: list[Reply]) -> dict[Job, list[str]]:
        """The readings that differ in who a pronoun means, and that the model finds as likely."""
        tried = [
            (job, text, reply.log_likelihood)
            for job, reply in zip(doubtful, replies, strict=True)
            if job.mentioned and (reply.probability or 0) < 0.8 and reply.text in job.options
            for text in [text for text in job.options if text != reply.text][:_MOST_RIVALS]
        ]
        found: dict[Job, list[str]] = {}
        scores = self._ask([(job, text) for job, text, _ in tried])
        for (job, text, best), score in zip(tried, scores, strict=True):
            if best is None or score.log_likelihood is None or best - score.log_likelihood < _CLEAR_MARGIN:
                found.setdefault(job, []).append(text)
        return found

    def _write_freely(self, todo: list[Job]) -> dict[Job, Sentence]:
        """Let the model write any statement. If a check fails, force each other form in turn."""
        done: dict[Job, Sentence] = {}
        for form in grammars.FORMS:
            todo = [job for job in todo if job not in done or done[job].logic is None]
            asked = [(job, grammars.any_statement(job.words, job.mentioned, form)) for job in todo]
            for job, reply in zip(todo, self._ask(asked), strict=True):
                problem = _problem(reply, job)
                if not problem or job not in done:
                    done[job] = Sentence(job.shown, None if problem else reply.text, problem=problem)
        return done

    def _ask(self, asked: list[tuple[Job, Grammar]]) -> list[Reply]:
        return self.model.write(
            [Request(self.prompt, job.shown, grammar, job.max_tokens) for job, grammar in asked]
        )


def _problem(reply: Reply, job: Job) -> str:
    if not reply.complete:
        return "the model did not finish its translation"
    try:
        return fault(parse(reply.text), job.words, job.mentioned) or ""
    except InputError as error:
        return str(error)

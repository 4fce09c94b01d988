"""Answering a file of questions, in a way that survives being killed."""

import hashlib
import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from plainlogic.errors import InputError
from plainlogic.reasoning.answer import Answer
from plainlogic.reasoning.question import Question

# The model is faster on several questions at once, and a kill loses no more than these.
_TOGETHER = 8


def run_batch(
    answer: Callable[[list[Question]], list[Answer]],
    source: Path,
    out: Path,
    context: str,
    rules: str,
    setup: object,
) -> int:
    """Append the answers that ``out`` lacks, and return the number of bad lines."""
    questions, bad = [], 0
    for number, line in enumerate(source.read_bytes().splitlines(), 1):
        try:
            questions += (
                [_question(line, number, context, rules)] if line.strip(b"\xef\xbb\xbf \t") else []
            )
        except InputError as error:
            print(f"{source}, line {number}: {error}", file=sys.stderr)
            bad += 1
    keys = [_fingerprint(question, setup) for question in questions]
    todo = list(_unanswered(questions, keys, out))
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with out.open("a", encoding="utf-8") as file, Progress(*columns, console=console) as progress:
        done = len(questions) - len(todo)
        task = progress.add_task("Answering", total=len(questions), completed=done)
        for start in range(0, len(todo), _TOGETHER):
            part = todo[start : start + _TOGETHER]
            answers = answer([question for question, _ in part])
            for found, (_, key) in zip(answers, part, strict=True):
                file.write(json.dumps({**found.to_dict(), "fingerprint": key}) + "\n")
            file.flush()
            progress.advance(task, len(part))
            if not console.is_terminal:
                print(f"{done + start + len(part)}/{len(questions)}", file=sys.stderr)
    return bad


def _question(line: bytes, number: int, context: str, rules: str) -> Question:
    try:
        fields = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"This is not a line of JSON in UTF-8: {error}") from error
    if not isinstance(fields, dict) or "question" not in fields:
        raise InputError('Expected an object with a "question".')
    given = {key: value for key, value in fields.items() if value is not None}
    own = Question(
        fields["question"],
        given.get("context", ""),
        given.get("rules") or rules,
        given.get("choices", ()),
        given.get("id", number),
    )
    return replace(own, context=f"{context}\n\n{own.context}".strip())


def _fingerprint(question: Question, setup: object) -> str:
    return hashlib.sha256(json.dumps([asdict(question), setup]).encode()).hexdigest()[:16]


def _may_be_cut_off(partial: bytes, questions: list[Question]) -> bool:
    """Whether a last line without its end is the start of an answer to one of the questions."""
    starts = (
        json.dumps({"id": q.id, "question": q.question})[:-1].encode() + b', "verdict": '
        for q in questions
    )
    return not partial or any(start[: len(partial)] == partial[: len(start)] for start in starts)


def _unanswered(
    questions: list[Question], keys: list[str], out: Path
) -> Iterator[tuple[Question, str]]:
    """Match what ``out`` holds against the questions, and cut off a line left half written."""
    kept = out.read_bytes() if out.is_file() else b""
    whole, _, partial = kept.rpartition(b"\n")
    try:
        answered = Counter(json.loads(line)["fingerprint"] for line in whole.splitlines())
    except (ValueError, KeyError, TypeError):
        answered = Counter([""])
    if answered - Counter(keys) or not _may_be_cut_off(partial, questions):
        raise InputError(
            f"{out} holds something other than answers to these questions from this model. "
            "Remove it, or choose another --out."
        )
    if partial:
        with out.open("r+b") as file:
            file.truncate(len(kept) - len(partial))
    for question, key in zip(questions, keys, strict=True):
        answered[key] -= 1
        if answered[key] < 0:
            yield question, key

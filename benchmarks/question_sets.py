"""Reading the question sets, and scoring answers against their labels."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from scipy.stats import binomtest

from plainlogic import Answer, Question
from plainlogic.language.model import DEFAULT_MODEL


def options(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="the folder of .jsonl sets")
    parser.add_argument("--model", default=DEFAULT_MODEL)
    return parser


def read(folder: Path, name: str, lines: int | None = None) -> list[dict]:
    rows = [json.loads(line) for line in (folder / f"{name}.jsonl").read_text("utf-8").splitlines()]
    return rows[:lines]


def question(row: dict) -> Question:
    return Question(
        row["question"], row["context"], row.get("rules", ""), row["choices"], row["id"]
    )


def given(answer: Answer) -> str:
    """The label that an answer amounts to. With choices, only a choice is one."""
    unpicked = answer.choices and answer.verdict in ("yes", "no")
    return answer.choice or ("unknown" if unpicked else answer.verdict)


def share(hits: Sequence[bool]) -> str:
    """A percentage with its 95% Wilson interval."""
    if not hits:
        return "none"
    low, high = binomtest(sum(hits), len(hits)).proportion_ci(method="wilson")
    return f"{100 * sum(hits) / len(hits):.1f} ({100 * low:.0f}-{100 * high:.0f})"
